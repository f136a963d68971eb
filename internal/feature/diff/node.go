// Package diff compares and merges Defold files by what they mean.
//
// Each version is upgraded in memory and read into a tree that has no spelling left in it. A diff
// pairs the entries of two trees. A merge builds a third tree, edits OURS until it reads as that
// tree, and reads the result again to prove it.
package diff

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

type form uint8

const (
	word form = iota
	quoted
	block
	list
)

// A node is a value, a block of fields, or all the entries of one list. A field at its default has none.
// Nodes are shared between trees, and never change once they are sealed.
//
// The tree differs from the file where the file spreads one fact out: an object has its "parent",
// a shape has its "data", a tile is one value, and an override is a field that is present.
type node struct {
	name   string
	text   string // of a value
	key    string // of a list's entry: what tells it from the others, if anything does
	kids   []*node
	sum    uint64 // equal for nodes that mean the same
	field  *schema.Field
	src    document.Node // where it was read
	origin *node         // for a copy or a merged node, one of the nodes that were read
	form   form
	// overrides marks a stub or a layout's node, in which a field at its default still says something.
	overrides bool
	// guessed marks an entry that may not be the one of the base that it is paired with.
	guessed bool
}

// The lists that gather several of the file's, since an id is unique across them.
const (
	objects    = "objects"
	components = "components"
)

var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// seal works out the sum, once the kids have theirs.
func (n *node) seal() *node {
	var inside uint64
	switch {
	case n.isValue():
		inside = maphash.String(seed, n.text) + maphash.String(seed, n.key)<<1
	case n.form == block || n.orderless():
		for _, kid := range n.kids {
			inside += kid.sum
		}
	default:
		for _, kid := range n.kids {
			inside = mix(inside, kid.sum)
		}
	}
	n.sum = mix(maphash.String(seed, n.name)+uint64(n.form), inside)
	return n
}

func same(a, b *node) bool { return a == b || a != nil && b != nil && a.sum == b.sum }

// copy returns a node to change and seal.
func (n *node) copy() *node {
	copied := *n
	copied.origin = n.identity()
	return &copied
}

func (n *node) withKids(kids []*node) *node {
	copied := n.copy()
	copied.kids = kids
	return copied.seal()
}

// identity is the same for a node and all that are made from it.
func (n *node) identity() *node { return cmp.Or(n.origin, n) }

func (n *node) isValue() bool { return n.form == word || n.form == quoted }

// all returns the kids of a node that may be absent.
func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.kids
}

func (n *node) get(name string) *node {
	for _, kid := range n.all() {
		if kid.name == name {
			return kid
		}
	}
	return nil
}

func (n *node) textOf(name string) string {
	if kid := n.get(name); kid != nil {
		return kid.text
	}
	return ""
}

// kind returns the name of a block's message, or "".
func (n *node) kind() string {
	if n == nil || n.form != block {
		return ""
	}
	if message := n.src.Message(); message != nil {
		return message.Name
	}
	return ""
}

// is reports whether the node is that field of that message.
func (n *node) is(message, name string) bool {
	return n.field != nil && n.field.Name == name && n.field.Owner().Name == message
}

func (n *node) has(trait schema.Trait) bool { return n.field != nil && n.field.Is(trait) }

// keyField returns the field that holds an entry's key, or "".
func (n *node) keyField() string {
	switch {
	case n.form != block:
		return ""
	case n.field != nil:
		return n.field.Key
	case n.get("id") == nil && n.get("name") != nil:
		return "name"
	}
	return "id"
}

// id returns an entry's name. It differs from the key while a rename is undone for matching.
func (n *node) id() string {
	switch {
	case n.form != block:
		return n.key
	case n.is("Atlas", "images"): // it stays the same image in another folder
		return document.Stem(n.textOf("image"))
	}
	return n.textOf(n.keyField())
}

func (n *node) isStub() bool { return n.overrides && n.get("template_node_child") != nil }

// fieldNames returns the names that any of the blocks has, in the editor's order.
func fieldNames(blocks ...*node) []string {
	var fields []*node
	for _, b := range blocks {
		for _, kid := range b.all() {
			if !slices.ContainsFunc(fields, func(f *node) bool { return f.name == kid.name }) {
				fields = append(fields, kid)
			}
		}
	}
	slices.SortStableFunc(fields, byField)
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	return names
}

// byField orders nodes as the editor orders fields, with unknown ones last.
func byField(a, b *node) int {
	rank := func(n *node) int {
		if n.field == nil {
			return 1 << 16
		}
		return int(n.field.Index)
	}
	return rank(a) - rank(b)
}

// byKey indexes a list. Of two entries with one key, the first counts.
func byKey(l *node) map[string]*node {
	index := make(map[string]*node, len(l.all()))
	for _, entry := range slices.Backward(l.all()) {
		index[entry.key] = entry
	}
	return index
}
