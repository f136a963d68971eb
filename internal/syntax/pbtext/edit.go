package pbtext

import (
	"bytes"
	"slices"

	"github.com/refold/refold/internal/base/align"
)

// Insert adds a field to a block, behind the sibling after, or first when that is Root.
// The value is a word, a decoded string, or nil for a block.
func (t *Tree) Insert(parent, after ID, name string, kind Kind, value []byte) ID {
	n := node{name: uint32(len(t.added)), parent: parent, kind: kind, state: fresh}
	t.added = append(t.added, name...)
	n.value = uint32(len(t.added))
	t.added = append(t.added, value...)
	n.end = uint32(len(t.added))
	id := t.appendNode(n)
	t.chain(id, after)
	t.touch(id)
	return id
}

func (t *Tree) appendNode(n node) ID {
	if t.appended++; len(t.nodes) == cap(t.nodes) { // append alone grows a long slice in many small steps
		t.nodes = slices.Grow(t.nodes, t.appended)
	}
	if t.nodes = append(t.nodes, n); t.previous != nil {
		t.previous = append(t.previous, Root)
	}
	return ID(len(t.nodes) - 1)
}

// chain links a node in behind a sibling.
func (t *Tree) chain(id, after ID) {
	link := t.link(t.nodes[id].parent, after)
	if t.nodes[id].next, *link = *link, id; t.previous != nil {
		t.previous[id], t.previous[t.nodes[id].next] = after, id
	}
}

// Previous returns the sibling before a node, which may be a removed one, or Root.
func (t *Tree) Previous(id ID) ID {
	if t.previous == nil {
		t.previous = make([]ID, len(t.nodes))
		for at := range t.nodes {
			t.previous[t.nodes[at].next] = ID(at)
		}
	}
	return t.previous[id]
}

// vacate marks a node as moved, and returns a removed copy of it, which deletes the old text where it is linked in.
func (t *Tree) vacate(id ID) ID {
	vacated := t.nodes[id]
	vacated.state |= removed
	t.nodes[id].state |= moved
	t.removals = true
	t.touch(id)
	return t.appendNode(vacated)
}

// Move puts a node behind another sibling, or first when that is Root. It returns the removed node that marks the old place.
func (t *Tree) Move(id, after ID) (vacated ID) {
	before := t.Previous(id)
	vacated = t.vacate(id)
	*t.link(t.nodes[id].parent, before) = t.nodes[id].next
	t.chain(vacated, before)
	t.chain(id, after)
	return vacated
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
	t.removals = true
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
	t.previous = nil
	for i, id := range chain {
		if r, listed := rank[id]; listed && !stays[r] {
			chain[i] = t.vacate(id)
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
