package document

import (
	"slices"

	"github.com/refold/refold/internal/schema"
)

// Same reports whether two nodes of one type mean the same, however they are spelled.
// An absent node is the same as one at its default, and the order of a map does not count.
func Same(a, b Node) bool {
	if !a.Exists() || !b.Exists() {
		n := a.Or(b)
		return !n.Exists() || n.IsDefault() && !n.Field().Is(schema.Repeated|schema.Oneof) && !n.masksScale()
	}
	if a.Opened().Message() != nil && b.Opened().Message() != nil {
		return Same(a.Opened(), b.Opened())
	}
	if a.IsBlock() != b.IsBlock() || a.IsQuoted() != b.IsQuoted() {
		return false
	}
	if !a.IsBlock() {
		return a.currentText() == b.currentText() || a.Field() != nil && a.Field().Kind.IsFloat() && a.Number() == b.Number()
	}
	var buffer [24]string
	names := buffer[:0]
	for _, block := range [...]Node{a, b} {
		for child := range block.Children() {
			if name := child.Name(); !slices.Contains(names, name) {
				if names = append(names, name); !SameField(a, b, name) {
					return false
				}
			}
		}
	}
	return true
}

// SameField is Same for one field of two blocks.
func SameField(a, b Node, name string) bool {
	f := a.Or(b).field(name)
	if f != nil && !f.Is(schema.Repeated) {
		counting := func(block Node) Node {
			if n := block.Get(name); !f.Is(schema.Oneof) || n.Counts() {
				return n
			}
			return Node{}
		}
		return Same(counting(a), counting(b))
	}
	first, second := a.List(name), b.List(name)
	if f != nil && f.Is(schema.Map) {
		byKey := func(a, b Node) int { return CompareKeys(f, a.Key(), b.Key()) }
		slices.SortStableFunc(first, byKey)
		slices.SortStableFunc(second, byKey)
	}
	return slices.EqualFunc(first, second, Same)
}
