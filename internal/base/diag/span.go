package diag

import (
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// Span returns the bytes of the finding's file that an editor underlines.
func (f *Finding) Span(lines *text.Lines) text.Span {
	if f.Exact.End > 0 {
		return f.Exact
	}
	return f.AsRelated("").Span(lines)
}

// Span returns the bytes of the place's file that it covers.
func (r *Related) Span(lines *text.Lines) text.Span {
	start := lines.Offset(r.Line, r.Column)
	return text.Span{Start: start, End: max(start, lines.Offset(r.EndLine, r.EndColumn))}
}

// Suggested returns the name that DidYouMean put into a message, or "".
func Suggested(message string) string {
	_, ending, _ := strings.Cut(message, "; did you mean ")
	quoted, _ := strconv.QuotedPrefix(ending)
	name, _ := strconv.Unquote(quoted)
	return name
}
