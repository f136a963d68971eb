package pbtext

import (
	"bytes"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/text"
)

// unescaped maps the letter after a backslash to its byte.
var unescaped = [256]byte{
	'a': '\a', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v',
	'\\': '\\', '\'': '\'', '"': '"', '?': '?',
}

// escapeLetter maps a byte to what follows its backslash: 0 for no escape, '0' for octal digits.
var escapeLetter = func() (table [256]byte) {
	for c := range table {
		if c < ' ' || c >= 0x7f {
			table[c] = '0'
		}
	}
	for letter, c := range unescaped {
		if c != 0 && c != '?' {
			table[c] = byte(letter)
		}
	}
	return table
}()

// numericEscape reads the octal, \x, \u or \U escape that s starts with. The size is 0 if there is none.
func numericEscape(s []byte) (value rune, isRune bool, size int) {
	if len(s) < 2 {
		return 0, false, 0
	}
	start, base, most := 2, int64(16), 2
	switch s[1] {
	case 'x':
	case 'u':
		most, isRune = 4, true
	case 'U':
		most, isRune = 8, true
	default:
		start, base, most = 1, 8, 3
	}
	var number int64
	for size = start; size < min(len(s), start+most) && digitValue(s[size]) < base; size++ {
		number = number*base + digitValue(s[size])
	}
	if size == start || isRune && (size < start+most || number > utf8.MaxRune || !utf8.ValidRune(rune(number))) {
		return 0, false, 0
	}
	return rune(number), isRune, size
}

func digitValue(c byte) int64 {
	switch lower := c | 0x20; {
	case isDigit(c):
		return int64(c - '0')
	case lower >= 'a' && lower <= 'f':
		return int64(lower-'a') + 10
	}
	return 16
}

// decode appends the contents of a run of literals that the parser has accepted.
func decode(dst, raw []byte) []byte {
	for at := 0; at < len(raw); at = skipBlank(raw, at+1) {
		quote := raw[at]
		for at++; raw[at] != quote; {
			c := raw[at]
			if c != '\\' {
				start := at
				for at++; class[raw[at]]&stringStopByte == 0; at++ {
				}
				dst = append(dst, raw[start:at]...)
			} else if c = unescaped[raw[at+1]]; c != 0 {
				dst = append(dst, c)
				at += 2
			} else {
				value, isRune, size := numericEscape(raw[at:])
				if isRune {
					dst = utf8.AppendRune(dst, value)
				} else {
					dst = append(dst, byte(value))
				}
				at += size
			}
		}
	}
	return dst
}

// EditorBreak is what the editor puts after every backslash-n pair: it closes the
// literal and opens another on the next line.
const EditorBreak = "\"\n  \""

// AppendQuoted appends a string as the editor spells it. The text of split, which may
// be empty, follows each backslash-n pair.
func AppendQuoted(dst, value []byte, split string) []byte {
	return append(appendEscaped(append(dst, '"'), value, split, split), '"')
}

// appendEscaped puts afterBreak behind each line break, and afterPair behind each
// backslash that is followed by an n, which the editor mistakes for one.
func appendEscaped(dst, value []byte, afterBreak, afterPair string) []byte {
	start := 0
	for at := 0; at < len(value); at++ {
		c := value[at]
		letter := escapeLetter[c]
		if letter == 0 {
			continue
		}
		dst = append(dst, value[start:at]...)
		switch {
		case c == '\n':
			dst = append(append(dst, '\\', 'n'), afterBreak...)
		case c == '\\' && at+1 < len(value) && value[at+1] == 'n':
			dst = append(append(dst, '\\', '\\', 'n'), afterPair...)
			at++
		case letter == '0':
			dst = append(dst, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
		default:
			dst = append(dst, '\\', letter)
		}
		start = at + 1
	}
	return append(dst, value[start:]...)
}

// A cursor walks a run of literals forwards, from decoded offsets to raw ones.
type cursor struct {
	src     []byte
	end     int
	decoded int
	place
}

// A place is one decoded offset. Its two raw offsets differ where one literal ends and another starts.
type place struct {
	after, before           int // behind the previous character; in front of the next
	afterQuote, beforeQuote byte
	afterShortEscape        bool // the previous character is an escape such as \0, which a digit would lengthen
}

func newCursor(src []byte, run text.Span) *cursor {
	c := &cursor{src: src[:run.End], end: run.End}
	c.before, c.beforeQuote = run.Start+1, src[run.Start]
	c.settle()
	return c
}

// settle moves before out of exhausted literals, stopping in the last.
func (c *cursor) settle() {
	c.after, c.afterQuote = c.before, c.beforeQuote
	for c.src[c.before] == c.beforeQuote && c.before+1 < c.end {
		open := skipBlank(c.src, c.before+1)
		c.before, c.beforeQuote = open+1, c.src[open]
	}
}

func (c *cursor) seek(offset int) place {
	for c.decoded < offset && c.before+1 < c.end {
		raw, decoded := 1, 1
		c.afterShortEscape = false
		if c.src[c.before] == '\\' {
			raw = 2
			if value, isRune, size := numericEscape(c.src[c.before:]); size > 0 {
				c.afterShortEscape = size < len(`\000`)
				if raw = size; isRune {
					decoded = utf8.RuneLen(value)
				}
			}
		}
		c.before += raw
		c.decoded += decoded
		c.settle()
	}
	return c.place
}

// literalStyle is how a string with line breaks is laid out.
type literalStyle struct {
	gap        string // what stands between literals; empty when the string is one literal
	splitPairs bool   // also split after \\n, as the editor does
	emptyLast  bool   // a final line break is followed by ""
}

// literalStyleOf learns the style of a run. It reports false when the run has no line break to learn from.
func literalStyleOf(raw []byte) (style literalStyle, known bool) {
	style.splitPairs = true
	style.emptyLast = !bytes.HasSuffix(raw[:len(raw)-1], []byte(`\n`))
	for at := 1; at < len(raw)-1; at++ {
		if raw[at] != '\\' {
			continue
		}
		at++
		isBreak, isPair := raw[at] == 'n', raw[at] == '\\' && raw[at+1] == 'n'
		if isPair {
			at++
		} else if !isBreak {
			continue
		}
		known = true
		next := min(at+2, len(raw))
		gap := raw[next:skipSpace(raw, next)]
		closed := raw[at+1] == raw[0] && (len(gap) > 0 || next == len(raw))
		if closed && style.gap == "" {
			style.gap = string(gap)
		}
		if isPair {
			style.splitPairs = closed
			if style.gap != "" {
				break
			}
		}
	}
	return style, known
}

func skipSpace(src []byte, at int) int {
	for at < len(src) && class[src[at]]&spaceByte != 0 {
		at++
	}
	return at
}

// escape spells value for the inside of a literal. AtEnd says that nothing follows it.
func (s literalStyle) escape(dst, value []byte, quote byte, atEnd bool) []byte {
	var afterBreak, afterPair string
	if s.gap != "" {
		afterBreak = string(quote) + s.gap + string(quote)
	}
	if s.splitPairs {
		afterPair = afterBreak
	}
	dst = appendEscaped(dst, value, afterBreak, afterPair)
	if atEnd && !s.emptyLast && bytes.HasSuffix(value, []byte{'\n'}) {
		dst = dst[:len(dst)-len(afterBreak)]
	}
	return dst
}

// carryOut turns sorted splices of a decoded string into splices of its run of literals.
func (s literalStyle) carryOut(src []byte, run text.Span, decoded []byte, inner []text.Splice) []text.Splice {
	outer := make([]text.Splice, 0, len(inner))
	cursor := newCursor(src, run)
	for _, splice := range inner {
		from, to := cursor.seek(splice.Start), cursor.seek(splice.End)
		start, quote := from.before, from.beforeQuote
		atEnd := splice.End == len(decoded)
		var replacement []byte
		if atEnd && !s.emptyLast && s.gap != "" && splice.Start > 0 && decoded[splice.Start-1] == '\n' {
			// With no closing "", the gap goes with the line after it rather than the line before.
			start, quote = from.after, from.afterQuote
			if len(splice.Text) > 0 {
				replacement = append(append(append(replacement, quote), s.gap...), quote)
			}
		}
		replacement = s.escape(replacement, splice.Text, quote, atEnd)
		if quote != to.beforeQuote {
			replacement = append(replacement, quote, ' ', to.beforeQuote)
		}
		next := src[to.before]
		if len(replacement) > 0 {
			next = replacement[0]
		}
		if from.afterShortEscape && start == from.after && digitValue(next) < 16 {
			replacement = append([]byte{quote, ' ', quote}, replacement...)
		}
		outer = append(outer, text.Splice{Start: start, End: to.before, Text: replacement})
	}
	return outer
}
