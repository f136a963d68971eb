package pbtext

import (
	"bytes"

	"github.com/refold/refold/internal/align"
)

// Insert adds a field to a block, behind the sibling after, or first when that is Root.
// The value is a word, a decoded string, or nil for a block.
func (t *Tree) Insert(parent, after ID, name string, kind Kind, value []byte) ID {
	n := node{name: uint32(len(t.added)), parent: parent, kind: kind, state: fresh}
	t.added = append(t.added, name...)
	n.value = uint32(len(t.added))
	t.added = append(t.added, value...)
	n.end = uint32(len(t.added))
	id, link := ID(len(t.nodes)), t.link(parent, after)
	n.next, *link = *link, id
	t.nodes = append(t.nodes, n)
	t.touch(id)
	return id
}

func (t *Tree) link(parent, after ID) *ID {
	if after == Root {
		return &t.nodes[parent].first
	}
	return &t.nodes[after].next
}

// SetValue gives a word or a string a new value. A layer that was open in it is dropped.
func (t *Tree) SetValue(id ID, kind Kind, value []byte) {
	n := &t.nodes[id]
	if n.state&fresh != 0 {
		name := t.Name(id)
		n.name = uint32(len(t.added))
		n.value = n.name + uint32(len(name))
		t.added = append(append(t.added, name...), value...)
		n.end = uint32(len(t.added))
	} else {
		if t.values == nil {
			t.values = map[ID][]byte{}
		}
		t.values[id] = bytes.Clone(value)
		n.state |= changed
	}
	n.kind = kind
	delete(t.layers, id)
	t.touch(id)
}

// Remove takes a field out of its block.
func (t *Tree) Remove(id ID) {
	t.nodes[id].state |= removed
	t.touch(id)
}

// Reorder puts siblings in the given order, moving as few as it can.
func (t *Tree) Reorder(order []ID) {
	if len(order) < 2 {
		return
	}
	parent := t.nodes[order[0]].parent
	rank := make(map[ID]int, len(order))
	for i, id := range order {
		rank[id] = i
	}
	var chain []ID
	var ranks []int
	for id := t.nodes[parent].first; id != Root; id = t.nodes[id].next {
		chain = append(chain, id)
		if r, listed := rank[id]; listed {
			ranks = append(ranks, r)
		}
	}
	stays := make([]bool, len(order)) // by rank
	for i, rising := range align.Rising(ranks) {
		stays[ranks[i]] = rising
	}
	// A node that leaves is replaced by a removed copy, which deletes its old text.
	for i, id := range chain {
		if r, listed := rank[id]; listed && !stays[r] {
			vacated := t.nodes[id]
			vacated.state |= removed
			chain[i] = ID(len(t.nodes))
			t.nodes = append(t.nodes, vacated)
			t.nodes[id].state |= moved
			t.touch(id)
		}
	}
	last, placed := Root, 0
	add := func(id ID) { *t.link(parent, last), t.nodes[id].next, last = id, Root, id }
	for _, id := range chain {
		if _, listed := rank[id]; !listed {
			add(id)
			continue
		}
		for ; placed < len(order) && (order[placed] == id || !stays[placed]); placed++ {
			add(order[placed])
		}
	}
}

// touch marks the way from the file down to an edit, so that Render visits nothing else.
func (t *Tree) touch(id ID) {
	for t != nil && t.nodes[id].state&dirty == 0 {
		t.nodes[id].state |= dirty
		if id == Root {
			t, id = t.outer, t.host
		} else {
			id = t.nodes[id].parent
		}
	}
}
