package index

import (
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
)

// Range returns the bytes that spell the name in the real file, however deep its field is embedded.
// It counts in the file as that was last parsed, so ask before an edit or once the edits are rendered.
func (u Use) Range() text.Span {
	if u.Node.Exists() {
		return u.Node.SpanOfText(u.Span)
	}
	return u.Span
}

// Exactly is Finding for the name alone, rather than for the field that holds it.
func (u Use) Exactly() *diag.Finding {
	if !u.Node.Exists() {
		return u.File.FindingOver(u.Span)
	}
	f := u.Node.Document().Over(u.Range())
	f.Target = u.Node.Target()
	return f
}
