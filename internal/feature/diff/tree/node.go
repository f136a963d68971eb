// Package tree reads a Defold file into a tree that has its meaning and none of its spelling, and finds
// the same things in two or three such trees. Diff and merge are both built on it.
package tree

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

type Form uint8

const (
	Word Form = iota
	Quoted
	Block
	List
)

// A Node is a value, a block of fields, or all the entries of one list. A field at its default has none.
// Nodes are shared between trees, and never change once they are sealed.
//
// The tree differs from the file where the file spreads one fact out: an object has its "parent",
// a shape has its "data", a tile is one value, and an override is a field that is present.
type Node struct {
	Name   string
	Text   string // of a value
	Key    string // of a list's entry: what tells it from the others, if anything does
	Kids   []*Node
	Sum    uint64 // equal for nodes that mean the same
	Field  *schema.Field
	Src    document.Node // where it was read
	Origin *Node         // for a copy or a merged node, one of the nodes that were read
	Form   Form
	// Overrides marks a stub or a layout's node, in which a field at its default still says something.
	Overrides bool
	// Guessed marks an entry that may not be the one of the base that it is paired with.
	Guessed bool
}

// These lists each gather several lists of the file, since an id is unique across those.
const (
	Objects    = "objects"
	components = "components"
)

var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// Seal computes the node's hash. Its kids must be sealed first.
func (n *Node) Seal() *Node {
	var inside uint64
	switch {
	case n.IsValue():
		inside = maphash.String(seed, n.Text) + maphash.String(seed, n.Key)<<1
	case n.Form == Block || n.Orderless():
		for _, kid := range n.Kids {
			inside += kid.Sum
		}
	default:
		for _, kid := range n.Kids {
			inside = mix(inside, kid.Sum)
		}
	}
	n.Sum = mix(maphash.String(seed, n.Name)+uint64(n.Form), inside)
	return n
}

func Same(a, b *Node) bool { return a == b || a != nil && b != nil && a.Sum == b.Sum }

// Copy returns a node to change and seal.
func (n *Node) Copy() *Node {
	copied := *n
	copied.Origin = n.Identity()
	return &copied
}

func (n *Node) WithKids(kids []*Node) *Node {
	copied := n.Copy()
	copied.Kids = kids
	return copied.Seal()
}

// Identity returns the node that was read from the file, which is the same for a node and all its copies.
func (n *Node) Identity() *Node { return cmp.Or(n.Origin, n) }

func (n *Node) IsValue() bool { return n.Form == Word || n.Form == Quoted }

// All returns the kids of a node that may be absent.
func (n *Node) All() []*Node {
	if n == nil {
		return nil
	}
	return n.Kids
}

func (n *Node) Get(name string) *Node {
	for _, kid := range n.All() {
		if kid.Name == name {
			return kid
		}
	}
	return nil
}

func (n *Node) TextOf(name string) string {
	if kid := n.Get(name); kid != nil {
		return kid.Text
	}
	return ""
}

// Kind returns the name of a block's message, or "".
func (n *Node) Kind() string {
	if n == nil || n.Form != Block {
		return ""
	}
	if message := n.Src.Message(); message != nil {
		return message.Name
	}
	return ""
}

// Is reports whether the node is that field of that message.
func (n *Node) Is(message, name string) bool {
	return n.Field != nil && n.Field.Name == name && n.Field.Owner().Name == message
}

func (n *Node) Has(trait schema.Trait) bool { return n.Field != nil && n.Field.Is(trait) }

// KeyField returns the field that holds an entry's key, or "".
func (n *Node) KeyField() string {
	switch {
	case n.Form != Block:
		return ""
	case n.Field != nil:
		return n.Field.Key
	case n.Get("id") == nil && n.Get("name") != nil:
		return "name"
	}
	return "id"
}

// ID returns an entry's name. It differs from the key while a rename is undone for matching.
func (n *Node) ID() string {
	switch {
	case n.Form != Block:
		return n.Key
	case n.Is("Atlas", "images"): // it stays the same image in another folder
		return document.Stem(n.TextOf("image"))
	}
	return n.TextOf(n.KeyField())
}

func (n *Node) IsStub() bool { return n.Overrides && n.Get("template_node_child") != nil }

// FieldNames returns the names that any of the blocks has, in the editor's order.
func FieldNames(blocks ...*Node) []string {
	var fields []*Node
	for _, b := range blocks {
		for _, kid := range b.All() {
			if !slices.ContainsFunc(fields, func(f *Node) bool { return f.Name == kid.Name }) {
				fields = append(fields, kid)
			}
		}
	}
	slices.SortStableFunc(fields, byField)
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

// byField orders nodes as the editor orders fields, with unknown ones last.
func byField(a, b *Node) int {
	rank := func(n *Node) int {
		if n.Field == nil {
			return 1 << 16
		}
		return int(n.Field.Index)
	}
	return rank(a) - rank(b)
}

// ByKey indexes a list. Of two entries with one key, the first counts.
func ByKey(l *Node) map[string]*Node {
	index := make(map[string]*Node, len(l.All()))
	for _, entry := range slices.Backward(l.All()) {
		index[entry.Key] = entry
	}
	return index
}
