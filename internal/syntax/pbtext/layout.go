package pbtext

import "bytes"

// This file answers questions about the lines of the source.

// lineStart returns the start of the line, and whether only indentation comes before the offset.
func (t *Tree) lineStart(at int) (start int, first bool) {
	for at > 0 && (t.src[at-1] == ' ' || t.src[at-1] == '\t') {
		at--
	}
	return at, at == t.start() || t.src[at-1] == '\n'
}

// nextLine returns the start of the next line, if only blanks or a comment follow the offset.
// After a last line with no ending, that is one past the end of the source.
func (t *Tree) nextLine(at int) (start int, last bool) {
	if at = t.skipIndent(at); at < len(t.src) && t.src[at] == '#' {
		at = lineEnd(t.src, at)
	}
	if at+1 < len(t.src) && t.src[at] == '\r' {
		at++
	}
	return at + 1, at == len(t.src) || t.src[at] == '\n'
}

func (t *Tree) skipIndent(at int) int {
	for at < len(t.src) && (t.src[at] == ' ' || t.src[at] == '\t') {
		at++
	}
	return at
}

// afterSeparator passes the "," or ";" that may follow a field.
func (t *Tree) afterSeparator(end int) int {
	if at := skipBlank(t.src, end); at < len(t.src) && (t.src[at] == ',' || t.src[at] == ';') {
		return at + 1
	}
	return end
}

func (t *Tree) sameLine(from, to int) bool { return bytes.IndexByte(t.src[from:to], '\n') < 0 }

// indentAt returns the indentation of the line that holds the offset.
func (t *Tree) indentAt(at int) string {
	start := max(bytes.LastIndexByte(t.src[:at], '\n')+1, t.start())
	return string(t.src[start:t.skipIndent(start)])
}

// aboveComments moves from a line's start up past the comment lines that describe it.
// Comments that open the source are its heading, and nothing goes above those.
func (t *Tree) aboveComments(line int) int {
	for at := line; at > t.start(); {
		above := max(bytes.LastIndexByte(t.src[:at-1], '\n')+1, t.start())
		if t.src[t.skipIndent(above)] != '#' || lineEnd(t.src, above) < at-len("\r\n") {
			return at
		}
		at = above
	}
	return line
}
