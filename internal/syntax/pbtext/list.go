package pbtext

import (
	"bytes"
	"slices"

	"github.com/refold/refold/internal/base/text"
)

// This file renders edits to bracketed lists.

// A list is name: [a, b], as the source has it and as edits left it.
type list struct {
	originals []ID
	members   []ID // what now stands from its first element on
	last      ID   // where it ends in the sibling chain
	dissolved bool // the brackets go, and the members are written as fields
}

// listAt reads a list from its first element. New values of the same field behind it join it.
func (t *Tree) listAt(first ID) list {
	var l list
	survives, foreign, taken := false, false, 0
	for id := first; id != Root; id = t.nodes[id].next {
		n := &t.nodes[id]
		arrived, live := n.state&(fresh|moved) != 0, n.state&removed == 0
		if !arrived && n.name != t.nodes[first].name {
			break
		}
		if live {
			l.members = append(l.members, id)
			foreign = foreign || arrived && !t.joins(id, first)
		}
		if !arrived {
			l.originals = append(l.originals, id)
			survives, l.dissolved = survives || live, foreign
		}
		if !arrived || !foreign {
			l.last, taken = id, len(l.members)
		}
	}
	l.members, l.dissolved = l.members[:taken], l.dissolved || !survives
	return l
}

// joins reports whether a field can stand in the list of another. A list of blocks may lack the colon that scalars need.
func (t *Tree) joins(id, element ID) bool {
	return bytes.Equal(t.Name(id), t.Name(element)) && (t.Kind(id) == Block) == (t.Kind(element) == Block)
}

// list renders a list, and returns it as an item with the fields that still wait for a place.
func (r *renderer) list(l list, pending []ID) (item, []ID) {
	first, end := &r.nodes[l.originals[0]], int(r.nodes[l.originals[len(l.originals)-1]].end)
	whole := item{text.Span{Start: int(first.name), End: skipBlank(r.src, end) + 1}, l.dissolved}
	if l.dissolved {
		return whole, append(pending, l.members...)
	}
	waiting := len(pending)
	for waiting > 0 && r.joins(pending[waiting-1], l.originals[0]) {
		waiting--
	}
	if members := slices.Concat(pending[waiting:], l.members); !slices.Equal(members, l.originals) {
		r.replace(int(first.value), end, r.listMembers(members, l.originals))
	} else {
		for _, id := range members {
			r.inside(id)
		}
	}
	return whole, pending[:waiting]
}

func (r *renderer) listMembers(members, originals []ID) []byte {
	gaps, usual := map[ID][]byte{}, []byte(", ")
	for i, id := range originals[1:] {
		gap := r.src[r.nodes[originals[i]].end:r.nodes[id].value]
		gaps[originals[i]] = gap
		if !bytes.ContainsRune(gap, '#') {
			usual = gap
		}
	}
	var out []byte
	for i, id := range members {
		if r.IsNew(id) {
			out = r.printValue(out, id, "", true)
		} else {
			out = append(out, r.edited(id, int(r.nodes[id].value))...)
		}
		if gap, own := gaps[id]; own && i < len(members)-1 {
			out = append(out, gap...)
		} else if i < len(members)-1 {
			out = append(out, usual...)
		}
	}
	return out
}
