package lsp

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/refold/refold/internal/base/text"
)

// A ruler turns offsets in a text into the editor's positions, and back.
type ruler struct {
	text        []byte
	starts      []int // of the lines, which for an editor also end at a lone CR
	countsBytes bool
}

// newRuler is given where the text starts for the editor, which drops the byte-order mark of a file that it loads.
func newRuler(content []byte, start int, countsBytes bool) *ruler {
	r := &ruler{content, []int{start}, countsBytes}
	for i, c := range content {
		if c == '\n' || c == '\r' && (i+1 == len(content) || content[i+1] != '\n') {
			r.starts = append(r.starts, i+1)
		}
	}
	return r
}

// width returns the size of the first character, in bytes and in the editor's units.
func (r *ruler) width(rest []byte) (size, units int) {
	c, size := utf8.DecodeRune(rest)
	if r.countsBytes {
		return size, size
	}
	return size, utf16.RuneLen(c)
}

// offset takes a position beyond its line, or beyond the text, for the end of that.
func (r *ruler) offset(p protocol.Position) int {
	if int64(p.Line) >= int64(len(r.starts)) {
		return len(r.text)
	}
	at := r.starts[p.Line]
	for left := int64(p.Character); at < len(r.text) && r.text[at] != '\n' && r.text[at] != '\r'; {
		size, units := r.width(r.text[at:])
		if left -= int64(units); left < 0 {
			break
		}
		at += size
	}
	return at
}

func (r *ruler) position(offset int) protocol.Position {
	offset = min(max(offset, r.starts[0]), len(r.text))
	line, _ := slices.BinarySearch(r.starts, offset+1)
	p := protocol.Position{Line: uint32(line - 1)}
	for rest := r.text[r.starts[p.Line]:offset]; len(rest) > 0; {
		size, units := r.width(rest)
		rest, p.Character = rest[size:], p.Character+uint32(units)
	}
	return p
}

func (r *ruler) span(given protocol.Range) text.Span {
	start := r.offset(given.Start)
	return text.Span{Start: start, End: max(start, r.offset(given.End))}
}

func (r *ruler) rangeOf(span text.Span) protocol.Range {
	return protocol.Range{Start: r.position(span.Start), End: r.position(span.End)}
}

// edits returns splices as the editor takes them, each cut down to what it changes so that cursors and marks stay.
func (r *ruler) edits(splices []text.Splice) ([]protocol.TextEdit, error) {
	edits := []protocol.TextEdit{}
	for _, s := range splices {
		old, now := r.text[s.Start:s.End], s.Text
		head, tail := 0, 0
		for head < min(len(old), len(now)) && old[head] == now[head] {
			head++
		}
		for head > 0 && (!isBoundary(old, head) || !isBoundary(now, head)) {
			head--
		}
		for head+tail < min(len(old), len(now)) && old[len(old)-1-tail] == now[len(now)-1-tail] {
			tail++
		}
		for tail > 0 && (!isBoundary(old, len(old)-tail) || !isBoundary(now, len(now)-tail)) {
			tail--
		}
		edit := protocol.TextEdit{Range: r.rangeOf(text.Span{Start: s.Start + head, End: s.End - tail}), NewText: string(now[head : len(now)-tail])}
		if !utf8.ValidString(edit.NewText) {
			return nil, fmt.Errorf("line %d is not UTF-8, so an editor cannot be given the change; make it on the command line", edit.Range.Start.Line+1)
		} else if edit.NewText != "" || edit.Range.Start != edit.Range.End {
			edits = append(edits, edit)
		}
	}
	return edits, nil
}

// isBoundary reports whether an offset splits neither a character nor a CRLF.
func isBoundary(content []byte, at int) bool {
	return at == 0 || at == len(content) || utf8.RuneStart(content[at]) && !bytes.HasPrefix(content[at-1:], []byte("\r\n"))
}

// rulerOf returns the ruler of a file as the editor has it, or would load it.
func (s *server) rulerOf(path string) *ruler {
	if d := s.documents[path]; d != nil {
		return d.ruler
	}
	content, _ := s.snapshot.Source(path).Bytes() // a file that cannot be read has only a start
	return newRuler(content, text.BOMLength(content), s.client.countsBytes)
}
