package model

import (
	"slices"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// Reparent changes a block's transform so that it stays where it is in the world when its
// ancestors change. Both lists run from the nearest ancestor outwards.
func Reparent(s Scope, block document.Node, from, to []document.Node) {
	// Ancestors that stay cancel out, and leaving them out keeps the numbers exact.
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	t, exact, flat := field.Transform(block), true, false
	for _, ancestor := range from {
		var ok bool
		t, ok = field.Transform(ancestor).Compose(t)
		exact = exact && ok
	}
	for _, ancestor := range slices.Backward(to) {
		var ok bool
		above := field.Transform(ancestor)
		t, ok = above.Relative(t)
		exact, flat = exact && ok, flat || above.Scale[0] == 0 || above.Scale[1] == 0
	}
	if field.SetTransform(block, t); flat {
		s.Notef("%s: %s cannot keep its place under a parent with a scale of 0", s.Owner.Name, block.Target())
	} else if !exact {
		s.Notef("%s: %s keeps its place, but not its exact shape: a parent's uneven or zero scale has no equal in one transform", s.Owner.Name, block.Target())
	}
}
