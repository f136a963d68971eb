package pbtext

import "github.com/refold/refold/internal/base/text"

// SpanInValue returns where a part of a string's value is spelled in this layer's source.
// For a value that is not a string, or that an edit has set, it is all of ValueSpan.
func (t *Tree) SpanInValue(id ID, part text.Span) text.Span {
	whole := t.ValueSpan(id)
	if t.Kind(id) != String || t.nodes[id].state&(fresh|changed) != 0 {
		return whole
	}
	cursor := newCursor(t.src, whole)
	start := cursor.seek(part.Start).before
	return text.Span{Start: start, End: max(start, cursor.seek(part.End).after)}
}
