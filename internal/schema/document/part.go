package document

import "github.com/refold/refold/internal/base/text"

// SpanOfText returns where a part of a string's text is spelled in the real file, with any escapes that it has there.
func (n Node) SpanOfText(part text.Span) text.Span {
	return n.l.OuterSpan(n.l.SpanInValue(n.id, part))
}
