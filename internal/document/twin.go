package document

import (
	"bytes"

	"github.com/refold/refold/internal/pbtext"
	"github.com/refold/refold/internal/text"
)

// IsNew reports whether an edit added the node, so that it has no place in the source.
func (n Node) IsNew() bool { return n.l != nil && n.l.IsNew(n.id) }

// In returns the node's twin in another document that was parsed from the same bytes.
// What an edit added has none.
func (n Node) In(other *Document) Node {
	if n.l == nil || n.IsNew() {
		return Node{}
	}
	root := other.Root()
	if n.l.host.Exists() {
		root = n.l.host.In(other).Opened()
	}
	if !root.Exists() {
		return Node{}
	}
	return Node{root.l, n.id}
}

// Comment is a comment of the source, in the file itself or in embedded data.
type Comment struct {
	text.Span        // in the real file
	Text      string // from its #, with nothing escaped
	Embedded  bool
}

// Comments returns the source's comments, layer by layer.
func (d *Document) Comments() (all []Comment) {
	if !bytes.ContainsRune(d.src, '#') {
		return nil
	}
	d.Root().Walk(func(n Node) bool {
		if n.id == pbtext.Root {
			for _, span := range n.l.Comments() {
				all = append(all, Comment{n.l.OuterSpan(span), string(n.l.Source()[span.Start:span.End]), n.l.host.Exists()})
			}
		}
		return true
	})
	return all
}
