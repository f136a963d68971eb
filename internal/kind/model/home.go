package model

import "github.com/refold/refold/internal/schema/document"

// Home is one list in which a family keeps things of a kind.
type Home struct {
	Kind string
	Path []string // the fields from the file's root to the list
	// Is picks the entries that are meant, where the list holds several kinds. It may be nil.
	Is func(entry document.Node) bool

	Start []string               // the assignments that make a blank entry one of these things
	Extra []string               // the fields that the family adds to the schema's
	Lacks func(name string) bool // true of the schema's fields that these things do without; may be nil
}

// Keeper is a Family that has things in it, and says where.
type Keeper interface {
	Homes() []Home
}
