package document

import (
	"slices"

	"github.com/refold/refold/internal/syntax/pbtext"
)

// Clone copies a document that has no edit, for less than a parse costs. Edits to either leave the other as it is.
func (d *Document) Clone(name string) *Document {
	clone := &Document{Name: name, Type: d.Type, src: d.src, faults: slices.Clip(d.faults), extended: d.extended}
	if d.root.Tree != nil {
		clone.root = layer{Tree: d.root.Clone(), doc: clone}
		clone.root.bindAs(&d.root)
	}
	return clone
}

// bindAs gives a layer, whose tree is a clone of the other's, all that binding the other found.
func (l *layer) bindAs(other *layer) {
	l.catalog, l.message, l.unsorted, l.repeats = other.catalog, other.message, other.unsorted, other.repeats
	if other.indexes != nil {
		l.indexes = make(map[pbtext.ID]*index, len(other.indexes))
	}
	for id, ix := range other.indexes {
		l.indexes[id] = &index{first: slices.Clone(ix.first), last: slices.Clone(ix.last)}
	}
	if other.inner != nil {
		l.inner = make(map[pbtext.ID]*layer, len(other.inner))
	}
	for id, inner := range other.inner {
		l.inner[id] = &layer{Tree: l.Layer(id), doc: l.doc, host: Node{l, id}}
		l.inner[id].bindAs(inner)
	}
}
