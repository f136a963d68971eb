// Package pbtext reads and edits protobuf text without knowing any schema.
//
// The source bytes are the document. A Tree is a flat index of spans over them;
// edits are recorded beside the spans, and Render turns them into splices.
// A string that holds another message opens as a Tree of its own, to any depth.
package pbtext

import (
	"sort"

	"github.com/refold/refold/internal/base/text"
)

// ID names a node of a Tree. It stays valid through every edit.
type ID int32

// Root is the message that the whole source holds. As a child or sibling, it means "none".
const Root ID = 0

// Kind is the form of a node's value.
type Kind uint8

// The forms of a value.
const (
	Block  Kind = iota // { … } or < … >
	String             // one or more adjacent literals
	Word               // a number, a boolean or an enum name
)

type state uint8

const (
	inList  state = 1 << iota // an element of name: [a, b]
	escaped                   // a string that is more than one plain literal
	fresh                     // added by an edit; its offsets are in Tree.added
	removed                   // kept in its sibling chain so that Render can delete it
	moved                     // no longer where its span is
	changed                   // has a new value in Tree.values
	dirty                     // something at or below it was edited
)

type node struct {
	name, value, end    uint32
	parent, first, next ID
	tag                 uint16
	kind                Kind
	state               state
}

// Tree is one layer of text: a file, or the decoded contents of one of its strings.
type Tree struct {
	src        []byte
	nodes      []node
	comments   []text.Span
	emptyLists []EmptyList
	tidy       bool
	room       *Room

	added  []byte        // names and decoded values of fresh nodes
	values map[ID][]byte // decoded values that replace the source's

	remarks map[Anchor][][]byte // comments of fresh nodes
	taken   map[ID]text.Span    // fields that take their comments along when removed
	pasted  map[ID]original

	appended int  // how many nodes edits have made
	removals bool // spares a file that is only read a look at each next node
	previous []ID // of each node; made when first needed

	outer  *Tree
	host   ID
	layers map[ID]*Tree

	// KeepStringsWhole says that new strings here are not split after each \n.
	KeepStringsWhole bool
}

// Source returns the text that was parsed, without later edits.
func (t *Tree) Source() []byte { return t.src }

// Len returns one more than the highest ID. Parents have lower IDs than their children.
func (t *Tree) Len() int { return len(t.nodes) }

// Comments returns the spans of the source's comments, without their line endings.
func (t *Tree) Comments() []text.Span { return t.comments }

// EmptyList is a field written as name: [], which has no node.
type EmptyList struct {
	Parent ID
	Name   text.Span
	Colon  bool
}

// EmptyLists returns the source's empty lists. Only a schema can tell whether they are allowed.
func (t *Tree) EmptyLists() []EmptyList { return t.emptyLists }

// Edited reports whether this layer or one inside it has been edited.
func (t *Tree) Edited() bool { return t.nodes[Root].state&dirty != 0 }

// Kind returns the form of a node's value.
func (t *Tree) Kind(id ID) Kind { return t.nodes[id].kind }

// Tag returns the number that the caller attached to a node, at first 0.
func (t *Tree) Tag(id ID) uint16 { return t.nodes[id].tag }

// SetTag attaches a number to a node.
func (t *Tree) SetTag(id ID, tag uint16) { t.nodes[id].tag = tag }

// Parent returns the block that holds a node.
func (t *Tree) Parent(id ID) ID { return t.nodes[id].parent }

// First returns a block's first field, or Root.
func (t *Tree) First(id ID) ID { return t.live(t.nodes[id].first) }

// Next returns the field after a node, or Root. It also works from a removed node.
func (t *Tree) Next(id ID) ID { return t.live(t.nodes[id].next) }

func (t *Tree) live(id ID) ID {
	for t.removals && t.nodes[id].state&removed != 0 {
		id = t.nodes[id].next
	}
	return id
}

// Removed reports whether the node itself was removed.
func (t *Tree) Removed(id ID) bool { return t.nodes[id].state&removed != 0 }

// InList reports whether the node is an element of a bracketed list.
func (t *Tree) InList(id ID) bool { return t.nodes[id].state&inList != 0 }

// IsNew reports whether an edit added the node, so that it has no place in the source.
func (t *Tree) IsNew(id ID) bool { return t.nodes[id].state&fresh != 0 }

// Name returns a node's field name.
func (t *Tree) Name(id ID) []byte {
	n := &t.nodes[id]
	if n.state&fresh != 0 {
		return t.added[n.name:n.value]
	}
	if !t.tidy {
		return t.src[n.name:nameEnd(t.src, int(n.name))]
	}
	if t.src[n.value] == '{' {
		return t.src[n.name : n.value-1]
	}
	return t.src[n.name : n.value-2]
}

// HasName reports whether a node has that name.
func (t *Tree) HasName(id ID, name string) bool { return string(t.Name(id)) == name }

// Value returns a word, or a string decoded. The caller must not change it.
// For a string opened as a layer it is the text before that layer's edits.
func (t *Tree) Value(id ID) []byte {
	n := &t.nodes[id]
	switch {
	case n.state&changed != 0:
		return t.values[id]
	case n.kind == Block:
		return nil
	case n.state&fresh != 0:
		return t.added[n.value:n.end]
	case n.kind == Word:
		return t.src[n.value:n.end]
	case n.state&escaped == 0:
		return t.src[n.value+1 : n.end-1]
	}
	return decode(t.room.forText(int(n.end-n.value)), t.src[n.value:n.end])
}

// Word returns a word as the source has it, or nil for any other node and for an edited one. It is faster than Value.
func (t *Tree) Word(id ID) []byte {
	if n := &t.nodes[id]; n.kind == Word && n.state == 0 {
		return t.src[n.value:n.end]
	}
	return nil
}

// Span returns where a node stands in the source, from its name to the end of its value.
// A new node gets the place of the nearest block that was there.
func (t *Tree) Span(id ID) text.Span {
	n := t.placed(id)
	if n.state&inList != 0 {
		return text.Span{Start: int(n.value), End: int(n.end)}
	}
	return text.Span{Start: int(n.name), End: int(n.end)}
}

// ValueSpan returns where a node's value stands in the source, with its quotes or braces.
func (t *Tree) ValueSpan(id ID) text.Span {
	n := t.placed(id)
	return text.Span{Start: int(n.value), End: int(n.end)}
}

func (t *Tree) placed(id ID) *node {
	for t.nodes[id].state&fresh != 0 {
		id = t.nodes[id].parent
	}
	return &t.nodes[id]
}

// CommentsIn returns the spans of the comments that stand inside the node.
func (t *Tree) CommentsIn(id ID) []text.Span {
	n := &t.nodes[id]
	if n.state&fresh != 0 {
		return nil
	}
	firstFrom := func(offset uint32) int {
		return sort.Search(len(t.comments), func(i int) bool { return t.comments[i].Start >= int(offset) })
	}
	return t.comments[firstFrom(n.name):firstFrom(n.end)]
}

// HasComment reports whether a comment stands inside the node.
func (t *Tree) HasComment(id ID) bool { return len(t.CommentsIn(id)) > 0 }

// Open parses a string as a message. Edits to the result are written back into the string.
// The offset of an error is in the outermost source.
func (t *Tree) Open(id ID) (*Tree, *Error) {
	if inner := t.layers[id]; inner != nil {
		return inner, nil
	}
	inner := &Tree{src: t.Value(id), room: t.room, outer: t, host: id}
	if err := inner.parse(); err != nil {
		return nil, err
	}
	if t.layers == nil {
		t.layers = map[ID]*Tree{}
	}
	t.layers[id] = inner
	return inner, nil
}

// Layer returns the tree that Open gave for a string, or nil.
func (t *Tree) Layer(id ID) *Tree { return t.layers[id] }

// Host returns the tree and the string that hold this layer; the tree is nil for a file.
func (t *Tree) Host() (*Tree, ID) { return t.outer, t.host }

// OuterSpan carries a span of this layer out to the file.
func (t *Tree) OuterSpan(span text.Span) text.Span {
	for ; t.outer != nil; t = t.outer {
		host := t.outer.ValueSpan(t.host)
		if t.outer.nodes[t.host].state&(fresh|changed) != 0 {
			span = host
			continue
		}
		cursor := newCursor(t.outer.src, host)
		start := cursor.seek(span.Start).before
		span = text.Span{Start: start, End: max(start, cursor.seek(span.End).after)}
	}
	return span
}

func (t *Tree) raw(id ID) []byte { return t.src[t.nodes[id].value:t.nodes[id].end] }
