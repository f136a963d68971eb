package document

import (
	"bytes"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/syntax/pbtext"
)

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
				all = append(all, n.l.comment(span))
			}
		}
		return true
	})
	return all
}

func (l *layer) comment(span text.Span) Comment {
	return Comment{l.OuterSpan(span), string(l.Source()[span.Start:span.End]), l.host.Exists()}
}
