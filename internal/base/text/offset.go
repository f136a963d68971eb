package text

import "unicode/utf8"

// Offset is the reverse of Position. A column beyond the end of its line gives that end.
func (l *Lines) Offset(line, column int) int {
	if line > len(l.starts) {
		return len(l.src)
	}
	at := max(int(l.starts[max(line, 1)-1]), BOMLength(l.src))
	for ; column > 1 && at < len(l.src) && l.src[at] != '\n'; column-- {
		_, size := utf8.DecodeRune(l.src[at:])
		at += size
	}
	return at
}

// Touches reports whether a cursor at an offset is inside the span, or at one of its ends.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }
