// Package ini reads and edits game.project without disturbing its other bytes.
//
// The dialect is Defold's: sections, key = value lines and blank lines, with no comments, quotes or escapes.
package ini

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
)

// File is a parsed file. An edit invalidates the spans that were read before it.
type File struct {
	src    []byte
	lines  []line
	faults []Fault
}

// Entry is one key = value line. The spans leave out the white space around the key and the value.
type Entry struct {
	Section, Key, Value string
	KeySpan, ValueSpan  text.Span
}

// Fault is a line that Defold would refuse or misread.
type Fault struct {
	Offset  int
	Message string
	Fatal   bool // the other lines cannot be trusted either
}

type lineKind uint8

const (
	blankLine lineKind = iota
	headerLine
	entryLine
	faultyLine
)

type line struct {
	kind lineKind
	// The line's ending lies between end and next. It is empty only on the last line.
	start, end, next int
	// Every line has its Section. Only an entryLine has the rest.
	Entry
}

// Parse reads src, which it keeps and never changes. What it cannot read is listed by Faults.
func Parse(src []byte) *File {
	f := &File{src: src}
	if text.IsUTF16(src) {
		f.faults = []Fault{{0, utf16Message, true}}
		return f
	}
	const usualLines = 1000 // more are not reserved for a file of blank lines
	f.lines = make([]line, 0, min(bytes.Count(src, []byte{'\n'})+1, usualLines))
	p := parser{File: f}
	for at := text.BOMLength(src); at < len(src); {
		l := lineAt(src, at)
		p.classify(&l)
		l.Section = p.section
		f.lines = append(f.lines, l)
		at = l.next
	}
	return f
}

const utf16Message = "the file is UTF-16; save it as UTF-8"

// lineAt also ends a line at a lone carriage return, as Defold does.
func lineAt(src []byte, start int) line {
	length := slices.IndexFunc(src[start:], func(c byte) bool { return c == '\r' || c == '\n' })
	if length < 0 {
		return line{start: start, end: len(src), next: len(src)}
	}
	end := start + length
	if bytes.HasPrefix(src[end:], []byte("\r\n")) {
		return line{start: start, end: end, next: end + 2}
	}
	return line{start: start, end: end, next: end + 1}
}

type parser struct {
	*File
	section   string
	inSection bool
}

func (p *parser) classify(l *line) {
	span := p.trim(l.start, l.end)
	content := p.slice(span)
	fault := func(message string) {
		l.kind = faultyLine
		p.faults = append(p.faults, Fault{span.Start, message, isConflictMarker(content)})
	}
	equals := strings.IndexByte(content, '=')
	switch {
	case content == "":
		l.kind = blankLine
	case isConflictMarker(content):
		fault(diag.ConflictMarker)
	case text.IsUTF16(p.src[l.start:l.end]): // as PowerShell's >> appends
		fault("this line is UTF-16; save the file as UTF-8")
	case content[0] == '[':
		// A damaged header still starts a section, so that one mistake is one fault.
		name, _, _ := strings.Cut(content[1:], "]")
		if content[len(content)-1] != ']' {
			fault("a section's line must end with ]")
		}
		l.kind, p.section, p.inSection = headerLine, name, true
	case content[0] == '#', equals < 0 && hasAnyPrefix(content, ";", "//", "--"):
		fault("game.project cannot hold comments")
	case equals < 0:
		fault("expected [section] or key = value")
	case equals == 0:
		fault("a key is missing before =")
	case !p.inSection:
		fault("this key comes before any [section]")
	default:
		l.kind = entryLine
		l.KeySpan, l.ValueSpan = p.trim(span.Start, span.Start+equals), p.trim(span.Start+equals+1, l.end)
		l.Key, l.Value = p.slice(l.KeySpan), p.slice(l.ValueSpan)
	}
}

func isConflictMarker(content string) bool {
	return hasAnyPrefix(content, "<<<<<<<", "|||||||", "=======", ">>>>>>>")
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// isSpace counts control characters too, as Java's trim does.
func isSpace(c byte) bool { return c <= ' ' }

// trim drops outer white space. An empty result lies at end, where a value would be typed.
func (f *File) trim(start, end int) text.Span {
	for start < end && isSpace(f.src[start]) {
		start++
	}
	for start < end && isSpace(f.src[end-1]) {
		end--
	}
	return text.Span{Start: start, End: end}
}

func (f *File) slice(s text.Span) string { return string(f.src[s.Start:s.End]) }
