package text

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// Lines turns byte offsets into lines and columns.
type Lines struct {
	src    []byte
	starts []uint32
}

// NewLines indexes src.
func NewLines(src []byte) *Lines {
	starts := make([]uint32, 1, bytes.Count(src, []byte{'\n'})+1)
	for at := 0; ; {
		i := bytes.IndexByte(src[at:], '\n')
		if i < 0 {
			return &Lines{src, starts}
		}
		at += i + 1
		starts = append(starts, uint32(at))
	}
}

// Position returns the line and column of an offset, both from 1. Columns count characters.
func (l *Lines) Position(offset int) (line, column int) {
	offset = min(max(offset, 0), len(l.src))
	line, found := slices.BinarySearch(l.starts, uint32(offset))
	if found {
		line++
	}
	start := min(max(int(l.starts[line-1]), BOMLength(l.src)), offset)
	return line, utf8.RuneCount(l.src[start:offset]) + 1
}

// Text returns a line without its ending.
func (l *Lines) Text(line int) []byte {
	rest := l.src[max(int(l.starts[line-1]), BOMLength(l.src)):]
	rest, _, _ = bytes.Cut(rest, []byte{'\n'})
	return bytes.TrimSuffix(rest, []byte{'\r'})
}

// BOMLength returns the length of the byte-order mark that src starts with, or 0.
func BOMLength(src []byte) int {
	if len(src) >= len(BOM) && string(src[:len(BOM)]) == BOM {
		return len(BOM)
	}
	return 0
}

// LineEnding returns the ending of the first line, or "\n" when there is none.
func LineEnding(src []byte) string {
	if i := bytes.IndexByte(src, '\n'); i > 0 && src[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
