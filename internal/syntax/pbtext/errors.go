package pbtext

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
)

// Cause names the mistake behind a syntax error.
type Cause uint8

// The mistakes that are told apart.
const (
	Malformed Cause = iota
	DoubledBackslash
	ConflictMarker
	JSON
	ForeignComment
	LineBreakInString
	DecimalComma
	WideEncoding
	TooLarge
)

// Error is a syntax error. For DoubledBackslash, its span is the bytes to delete.
type Error struct {
	Span    text.Span
	Cause   Cause
	Message string
}

func (e *Error) Error() string { return e.Message }

var conflictMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^<{7}(?: |\r?$)`) })

func (p *parser) fail(at int, cause Cause, format string, args ...any) {
	// These two derail the parser at some later or earlier place, so they are looked for first.
	if marker := conflictMarker().FindIndex(p.src); marker != nil {
		at, cause, format, args = marker[0], ConflictMarker, diag.ConflictMarker, nil
	} else if text.IsUTF16(p.src) {
		at, cause, format, args = 0, WideEncoding, "the file is saved as UTF-16; Defold reads only UTF-8", nil
	}
	p.err = &Error{text.Span{Start: at, End: min(at+1, len(p.src))}, cause, fmt.Sprintf(format, args...)}
}

func (p *parser) notAField(at int, closer byte) {
	src := p.src
	switch c := src[at]; {
	case (c == '{' || c == '[') && len(p.nodes) == 1:
		p.fail(at, JSON, `this is JSON; Defold files are protobuf text, such as name: "main"`)
	case isDigit(c) && at >= 2 && src[at-1] == ',' && isDigit(src[at-2]):
		p.fail(at-1, DecimalComma, "a decimal comma: write numbers with a point, such as 1.5")
	case (c == '}' || c == '>') && closer == 0:
		p.fail(at, Malformed, "%q closes a block that was never opened", string(c))
	case closer != 0:
		p.unexpected(at, fmt.Sprintf("a field name or %q", string(closer)))
	default:
		p.unexpected(at, "a field name")
	}
}

func (p *parser) noColon(name, at int) {
	if at < len(p.src) && p.src[at] == '=' {
		p.fail(at, Malformed, `a field takes ":", not "="`)
		return
	}
	p.unexpected(at, fmt.Sprintf(`":" or "{" after %s`, p.src[name:nameEnd(p.src, name)]))
}

func (p *parser) unexpected(at int, wanted string) {
	rest := p.src[at:]
	starts := func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) }
	switch {
	case len(rest) == 0:
		p.fail(at, Malformed, "expected %s, but the %s ends", wanted, p.whole())
	case starts("//") || starts("--") || starts("/*"):
		p.fail(at, ForeignComment, "%s does not start a comment here; only # does", rest[:2])
	case starts(`\n`) && p.outer != nil && at > 0 && p.src[at-1] == '"':
		p.fail(at, DoubledBackslash, `a doubled backslash after the inner closing quote: this line must end in \"\n", not \"\\n"`)
		p.blameBackslash(at)
	case starts(`\n`) && p.outer != nil:
		p.fail(at, DoubledBackslash, `a doubled backslash: this line break is outside the inner string, so it has too many backslashes`)
		p.blameBackslash(at)
	case starts("“") || starts("”") || starts("‘"):
		p.fail(at, Malformed, `expected %s, found a curly quote; strings take straight quotes (")`, wanted)
	default:
		p.fail(at, Malformed, "expected %s, found %s", wanted, token(rest))
	}
}

// blameBackslash moves the error out to the string that holds this layer, where the
// stray backslash is spelled with two, and only the first of those is too many.
func (p *parser) blameBackslash(at int) {
	if p.err.Cause != DoubledBackslash || p.outer.nodes[p.host].state&(fresh|changed) != 0 {
		return
	}
	start := newCursor(p.outer.src, p.outer.ValueSpan(p.host)).seek(at).before
	p.err.Span, p.outside = p.outer.OuterSpan(text.Span{Start: start, End: start + 1}), true
}

func (p *parser) unclosed(block ID) {
	p.fail(int(p.nodes[block].name), Malformed, "the block %s is never closed: the %s ends first", p.Name(block), p.whole())
}

func (p *parser) unterminated(open, at int) {
	if at == len(p.src) {
		p.fail(open, Malformed, "the string is never closed: the %s ends first", p.whole())
	} else if p.outer != nil {
		p.fail(at, LineBreakInString, `a line break inside an inner string: a closing quote is missing, or this \n needs its backslash doubled`)
	} else {
		p.fail(open, LineBreakInString, `a line break inside a string: close the quote on this line, and write a break as \n`)
	}
}

func (p *parser) badEscape(open, at int) {
	if next := at + 1; next == len(p.src) || p.src[next] == '\n' || p.src[next] == '\r' {
		p.unterminated(open, next)
		return
	}
	r, _ := utf8.DecodeRune(p.src[at+1:])
	p.fail(at, Malformed, `a backslash before %s is not a valid escape; a plain backslash is written \\`, strconv.QuoteRune(r))
}

func (p *parser) whole() string {
	if p.outer != nil {
		return "embedded data"
	}
	return "file"
}

func token(rest []byte) string {
	_, end := utf8.DecodeRune(rest)
	for class[rest[0]]&wordByte != 0 && end < min(len(rest), 40) && class[rest[end]]&wordByte != 0 {
		end++
	}
	return strconv.Quote(string(rest[:end]))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
