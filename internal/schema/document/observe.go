package document

import "github.com/refold/refold/internal/schema"

// Observe has a function called with each field that an edit adds, changes or removes, once that is done.
func (d *Document) Observe(observer func(Node)) { d.observer = observer }

func (n Node) tellObserver() {
	if observer := n.l.doc.observer; observer != nil {
		observer(n)
	}
}

// IsShared reports whether other files may depend on the node or on anything below it.
// A field that the schema lacks may be anything.
func (n Node) IsShared() (shared bool) {
	n.Walk(func(n Node) bool {
		f := n.Field()
		shared = shared || f == nil && n.IsQuoted() || f != nil && f.Is(schema.Shared)
		return !shared
	})
	return shared
}
