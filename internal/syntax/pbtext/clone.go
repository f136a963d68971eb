package pbtext

import "slices"

// Clone copies a tree that has no edit, with its layers, for less than a parse costs.
// Edits to either tree leave the other as it is.
func (t *Tree) Clone() *Tree {
	clone := &Tree{
		src: t.src, nodes: slices.Clone(t.nodes), comments: slices.Clip(t.comments), emptyLists: slices.Clip(t.emptyLists),
		tidy: t.tidy, host: t.host, KeepStringsWhole: t.KeepStringsWhole,
	}
	if t.layers != nil {
		clone.layers = make(map[ID]*Tree, len(t.layers))
	}
	for id, layer := range t.layers {
		clone.layers[id] = layer.Clone()
		clone.layers[id].outer = clone
	}
	return clone
}
