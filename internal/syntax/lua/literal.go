package lua

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/text"
)

type escapeFault uint8

const (
	goodEscape escapeFault = iota
	unknownEscape
	largeEscape
)

func lineBreakLength(s string) int {
	switch {
	case !isLineBreak(at(s, 0)):
		return 0
	case isLineBreak(at(s, 1)) && s[1] != s[0]:
		return 2
	}
	return 1
}

// escape decodes the escape that s starts with. Like Lua 5.1, it reads an unknown one as its letter.
func escape(s string) (value string, size int, fault escapeFault) {
	if len(s) == 1 {
		return "", 1, goodEscape
	}
	c := s[1]
	if i := strings.IndexByte(`abfnrtv\"'`, c); i >= 0 {
		return "\a\b\f\n\r\t\v\\\"'"[i : i+1], 2, goodEscape
	}
	switch {
	case isLineBreak(c):
		return "\n", 1 + lineBreakLength(s[1:]), goodEscape
	case c == 'z':
		return "", skip(s, 2, isSpace), goodEscape
	case isDigit(c):
		size = skip(s[:min(len(s), 4)], 1, isDigit)
		n, err := strconv.ParseUint(s[1:size], 10, 8)
		if err != nil {
			fault = largeEscape
		}
		return string([]byte{byte(n)}), size, fault
	case c == 'x' && isHex(at(s, 2)) && isHex(at(s, 3)):
		n, _ := strconv.ParseUint(s[2:4], 16, 8)
		return string([]byte{byte(n)}), 4, goodEscape
	case c == 'u' && at(s, 2) == '{':
		end := skip(s, 3, isHex)
		if n, err := strconv.ParseInt(s[3:end], 16, 32); err == nil && at(s, end) == '}' && utf8.ValidRune(rune(n)) {
			return string(rune(n)), end + 1, goodEscape
		}
	}
	return s[1:2], 2, unknownEscape
}

// A unitReader decodes the first byte, escape or line break of a literal's body.
type unitReader func(body string) (value string, size int)

func quotedUnit(body string) (string, int) {
	if body[0] != '\\' {
		return body[:1], 1
	}
	value, size, _ := escape(body)
	return value, size
}

func longUnit(body string) (string, int) {
	if size := lineBreakLength(body); size > 0 {
		return "\n", size
	}
	return body[:1], 1
}

func decode(body string, read unitReader) string {
	out := make([]byte, 0, len(body))
	for body != "" {
		value, size := read(body)
		out, body = append(out, value...), body[size:]
	}
	return string(out)
}

// literal is the source of a String or a Word, taken apart.
type literal struct {
	open, body, close string
	read              unitReader
}

func split(source string) literal {
	if c := at(source, 0); c == '"' || c == '\'' {
		end := 1
		for end < len(source) && source[end] != c {
			size := 1
			if source[end] == '\\' {
				_, size, _ = escape(source[end:])
			}
			end += size
		}
		return literal{source[:1], source[1:end], source[end:], quotedUnit}
	}
	if size := longBracket(source, 0); size > 0 {
		start := size + lineBreakLength(source[size:])
		end := start + len(strings.TrimSuffix(source[start:], closingBracket(size)))
		return literal{source[:start], source[start:end], source[end:], longUnit}
	}
	start := len(source)
	for start > 0 && isNamePart(source[start-1]) {
		start--
	}
	return literal{source[:start], source[start:], "", longUnit}
}

// locate returns the bytes of the body that spell a part of the value, and whether they spell nothing more.
func (l literal) locate(part text.Span) (found text.Span, exact bool) {
	found, exact = text.Span{Start: len(l.body), End: len(l.body)}, true
	for i, offset := 0, 0; i < len(l.body); {
		value, size := l.read(l.body[i:])
		end := offset + len(value)
		if offset <= part.Start && part.Start < end {
			found.Start, exact = i, exact && offset == part.Start
		}
		if offset < part.End && part.End <= end {
			found.End, exact = i+size, exact && end == part.End
		}
		i, offset = i+size, end
	}
	if part.Start == part.End {
		found.End = found.Start
	}
	return found, exact
}

// Locate returns the bytes of src that spell a part of the value of the String or Word at node.
func Locate(src []byte, node, part text.Span) text.Span {
	l := split(string(src[node.Start:node.End]))
	found, _ := l.locate(part)
	start := node.Start + len(l.open)
	return text.Span{Start: start + found.Start, End: start + found.End}
}

// Rewrite returns the splice of src that makes changes to the value of the String or Word at node.
// The changes count bytes of the value. The quoting and the spelling of all else stay, unless they cannot hold
// the new value: then a long string becomes a quoted one, and a key that is no name becomes ["key"].
func Rewrite(src []byte, node text.Span, changes ...text.Splice) (text.Splice, error) {
	l := split(string(src[node.Start:node.End]))
	changed, err := text.Apply([]byte(decode(l.body, l.read)), slices.Clone(changes))
	if err != nil {
		return text.Splice{}, err
	}
	value, first := string(changed), at(l.open, 0)
	var source string
	switch {
	case first == '"' || first == '\'' || first == '[':
		if source = l.respell(changes); !spells(source, value) {
			source = Quote(value)
			if first == '\'' {
				source = "'" + escaped(value, first) + "'"
			}
		}
	case IsName(value):
		source = l.open + value
	case first == ':':
		return text.Splice{}, errors.New("a method cannot be named " + Quote(value))
	default:
		source = strings.TrimPrefix(l.open, ".") + "[" + Quote(value) + "]"
	}
	return text.Splice{Start: node.Start, End: node.End, Text: []byte(source)}, nil
}

// respell makes the changes in place. It returns "" where one of them would cut an escape in two.
func (l literal) respell(changes []text.Splice) string {
	var splices []text.Splice
	for _, change := range changes {
		found, exact := l.locate(text.Span{Start: change.Start, End: change.End})
		spelled := string(change.Text)
		if l.open[0] != '[' {
			spelled = escaped(spelled, l.open[0])
		} else if escaped(spelled, 0) != strings.ReplaceAll(spelled, `\`, `\\`) || strings.Contains(spelled, "[[") {
			// A long string has no escapes for control characters, and Lua 5.1 refuses [[ inside one.
			return ""
		}
		if !exact {
			return ""
		}
		splices = append(splices, text.Splice{Start: found.Start, End: found.End, Text: []byte(spelled)})
	}
	body, err := text.Apply([]byte(l.body), splices)
	if err != nil {
		return ""
	}
	return l.open + string(body) + l.close
}

// spells reports whether source is one string with this value. New text can join what stands beside it, as 1 does after \9.
func spells(source, value string) bool {
	l := lexer{src: source, file: &File{}}
	l.next()
	parts := split(source)
	return l.token == tokenString && l.End == len(source) && len(l.file.Errors) == 0 && decode(parts.body, parts.read) == value
}

// Quote returns a string literal that has this value in every version of Lua.
func Quote(value string) string { return `"` + escaped(value, '"') + `"` }

func escaped(value string, quote byte) string {
	var out []byte
	for value != "" {
		r, size := utf8.DecodeRuneInString(value)
		switch c := value[0]; {
		case c == '\n':
			out = append(out, `\n`...)
		case c < ' ' || c == 0x7f || r == utf8.RuneError && size == 1:
			out = fmt.Appendf(out, `\%03d`, c)
		case c == quote || c == '\\':
			out = append(out, '\\', c)
		default:
			out = append(out, value[:size]...)
		}
		value = value[size:]
	}
	return string(out)
}
