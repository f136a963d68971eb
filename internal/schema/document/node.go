package document

import (
	"iter"
	"slices"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Node is a field of a document, or the message of a layer. It stays valid through edits.
// The zero Node stands for something absent: reading from it gives nothing, and is safe.
type Node struct {
	l  *layer
	id pbtext.ID
}

// Exists reports whether the node is anything but the zero Node.
func (n Node) Exists() bool { return n.l != nil }

// Document returns the file that holds the node.
func (n Node) Document() *Document { return n.l.doc }

// Field returns the node's place in the schema: nil for a layer's message or an unknown field.
func (n Node) Field() *schema.Field {
	if n.l == nil {
		return nil
	}
	return n.l.catalog.FieldByID(n.l.Tag(n.id))
}

// Name returns the field name as the file has it.
func (n Node) Name() string {
	if f := n.Field(); f != nil {
		return f.Name
	}
	if n.l == nil || n.id == pbtext.Root {
		return ""
	}
	return string(n.l.Name(n.id))
}

// IsBlock reports whether the node holds fields.
func (n Node) IsBlock() bool { return n.l != nil && n.l.Kind(n.id) == pbtext.Block }

// IsQuoted reports whether the node holds a string.
func (n Node) IsQuoted() bool { return n.l != nil && n.l.Kind(n.id) == pbtext.String }

// Message returns the type of a block, or nil if the schema lacks it.
func (n Node) Message() *schema.Message {
	if n.l != nil && n.id == pbtext.Root {
		return n.l.message
	}
	if f := n.Field(); f != nil && n.IsBlock() {
		return f.Message()
	}
	return nil
}

// Is reports whether the node is a block of the message with that name.
func (n Node) Is(message string) bool {
	m := n.Message()
	return m != nil && m.Name == message
}

// Parent returns the block that holds the node. For embedded data, that is the
// object or component whose data it is.
func (n Node) Parent() Node {
	switch {
	case n.l == nil:
		return n
	case n.id == pbtext.Root:
		return n.l.host.Parent()
	}
	return Node{n.l, n.l.Parent(n.id)}
}

// Removed reports whether the node, or something that holds it, has been removed.
func (n Node) Removed() bool {
	for ; n.Exists(); n = n.Parent() {
		if n.l.Removed(n.id) {
			return true
		}
	}
	return false
}

// Opened returns the message in a data string, if the node is one and it parses.
func (n Node) Opened() Node {
	if n.l == nil || n.l.inner[n.id] == nil {
		return Node{}
	}
	return Node{n.l.inner[n.id], pbtext.Root}
}

// Data returns the message inside an embedded object or component.
func (n Node) Data() Node { return n.Get("data").Opened() }

func (n Node) field(name string) *schema.Field {
	if m := n.Message(); m != nil {
		return m.Field(name)
	}
	return nil
}

// Children yields a block's fields in file order. They may be removed on the way.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.IsBlock() {
			return
		}
		parts := []pbtext.ID{n.id}
		if n.l.repeats {
			parts = n.parts()
		}
		for _, part := range parts {
			for id := n.l.First(part); id != pbtext.Root; id = n.l.Next(id) {
				if !yield(Node{n.l, id}) {
					return
				}
			}
		}
	}
}

// parts returns the blocks that merge into this one: a singular block may be given twice.
func (n Node) parts() []pbtext.ID {
	f := n.Field()
	if f == nil || f.Is(schema.Repeated) || !n.IsBlock() || n.Removed() {
		return []pbtext.ID{n.id}
	}
	var parts []pbtext.ID
	for _, parent := range n.Parent().parts() {
		for id := n.l.First(parent); id != pbtext.Root; id = n.l.Next(id) {
			if n.l.Tag(id) == f.ID && n.l.Kind(id) == pbtext.Block {
				parts = append(parts, id)
			} else if other := n.l.catalog.FieldByID(n.l.Tag(id)); f.Is(schema.Oneof) && other != nil && other.Is(schema.Oneof) {
				// Another choice wipes out the blocks before it.
				if slices.Contains(parts, n.id) {
					return parts
				}
				parts = nil
			}
		}
	}
	return parts
}

// Each yields the values of one field, which the schema need not know.
func (n Node) Each(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		var tag uint16
		if f := n.field(name); f != nil {
			tag = f.ID
			if ix := n.index(); ix != nil && !n.l.repeats {
				ix.each(n, f, yield)
				return
			}
		}
		for child := range n.Children() {
			if n.l.Tag(child.id) == tag && (tag != 0 || n.l.HasName(child.id, name)) && !yield(child) {
				return
			}
		}
	}
}

// List returns the values of one field.
func (n Node) List(name string) []Node {
	if n.index() != nil { // a long list would leave much garbage as it grew
		return slices.AppendSeq(slices.Grow([]Node(nil), n.Count(name)), n.Each(name))
	}
	return slices.Collect(n.Each(name))
}

// Count returns how many values a field has.
func (n Node) Count(name string) (count int) {
	for range n.Each(name) {
		count++
	}
	return count
}

// First returns the first value of a list.
func (n Node) First(list string) Node {
	for entry := range n.Each(list) {
		return entry
	}
	return Node{}
}

// Get returns a singular field. Given twice, the last counts.
func (n Node) Get(name string) Node {
	if f := n.field(name); f != nil {
		return n.get(f)
	}
	var last Node
	for last = range n.Each(name) {
	}
	return last
}

func (n Node) get(f *schema.Field) (last Node) {
	if n.l.repeats {
		for child := range n.Children() {
			if n.l.Tag(child.id) == f.ID {
				last = child
			}
		}
		return last
	}
	if ix := n.index(); ix != nil && !f.Is(schema.Repeated) {
		if id := ix.last[f.Index]; id != pbtext.Root && !n.l.Removed(id) {
			return Node{n.l, id}
		}
		return Node{}
	}
	for id := n.l.First(n.id); id != pbtext.Root; id = n.l.Next(id) {
		if n.l.Tag(id) == f.ID {
			if last = (Node{n.l, id}); !f.Is(schema.Repeated) {
				break
			}
		}
	}
	return last
}

// Has reports whether the file spells the field out.
func (n Node) Has(name string) bool { return n.Get(name).Exists() }

// Or returns the node, or the other if this one is absent.
func (n Node) Or(other Node) Node {
	if n.Exists() {
		return n
	}
	return other
}

// Key returns what tells a list entry from the others: a block's id or name, or a plain value itself.
func (n Node) Key() string {
	f := n.Field()
	switch {
	case !n.IsBlock():
		return n.Text()
	case f == nil:
		return n.Get("id").Or(n.Get("name")).Text()
	case f.Key == "":
		return ""
	}
	return n.String(f.Key)
}

// Keys returns the key of every entry of a list.
func (n Node) Keys(list string) []string {
	var keys []string
	for entry := range n.Each(list) {
		keys = append(keys, entry.Key())
	}
	return keys
}

// Position returns the place of an entry in its list, from 0.
func (n Node) Position() int {
	position := 0
	for entry := range n.Parent().Each(n.Name()) {
		if entry == n {
			break
		}
		position++
	}
	return position
}

// Walk visits the node and all below it, embedded data included. Visit returns false to skip what is below.
func (n Node) Walk(visit func(Node) bool) {
	if !n.Exists() || !visit(n) {
		return
	}
	if n.l.inner != nil {
		n.Opened().Walk(visit)
	}
	for id := n.l.First(n.id); id != pbtext.Root; id = n.l.Next(id) {
		Node{n.l, id}.Walk(visit)
	}
}
