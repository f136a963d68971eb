package luascan

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// literal decodes a string token.
func (l *lexer) literal(t token) String {
	raw := l.bytes(t)
	if t.kind == longToken {
		return String{decodeLong(raw), t.Span}
	}
	return String{decodeQuoted(raw), t.Span}
}

// decodeLong drops a first line break and reads every other kind as \n.
func decodeLong(raw []byte) string {
	raw = raw[lineBreakLength(raw):]
	out := make([]byte, 0, len(raw))
	for len(raw) > 0 {
		if n := lineBreakLength(raw); n > 0 {
			out, raw = append(out, '\n'), raw[n:]
		} else {
			out, raw = append(out, raw[0]), raw[1:]
		}
	}
	return string(out)
}

func lineBreakLength(b []byte) int {
	switch {
	case len(b) == 0 || !isLineBreak(b[0]):
		return 0
	case len(b) > 1 && isLineBreak(b[1]) && b[1] != b[0]:
		return 2
	}
	return 1
}

func decodeQuoted(raw []byte) string {
	if bytes.IndexByte(raw, '\\') < 0 {
		return string(raw)
	}
	out := make([]byte, 0, len(raw))
	for len(raw) > 0 {
		if raw[0] != '\\' {
			out, raw = append(out, raw[0]), raw[1:]
			continue
		}
		n := escapeLength(raw)
		out, raw = appendEscape(out, raw[1:n]), raw[n:]
	}
	return string(out)
}

// escapeLength measures the escape at the start of b, backslash included.
func escapeLength(b []byte) int {
	run := func(from, limit int, in func(byte) bool) int {
		for from < min(limit, len(b)) && in(b[from]) {
			from++
		}
		return from
	}
	switch {
	case len(b) == 1:
		return 1
	case isLineBreak(b[1]):
		return 1 + lineBreakLength(b[1:])
	case isDigit(b[1]):
		return run(1, 4, isDigit)
	case b[1] == 'x':
		return run(2, 4, isHex)
	case b[1] == 'z':
		return run(2, len(b), func(c byte) bool { return c <= ' ' })
	case bytes.HasPrefix(b[1:], []byte("u{")):
		if end := run(3, len(b), isHex); end < len(b) && b[end] == '}' {
			return end + 1
		}
	}
	return 2
}

// appendEscape decodes what follows a backslash. Like Lua 5.1, it reads an unknown escape as itself.
func appendEscape(out, body []byte) []byte {
	if len(body) == 0 || body[0] == 'z' {
		return out
	}
	c := body[0]
	if i := strings.IndexByte("abfnrtv\n\r", c); i >= 0 {
		return append(out, "\a\b\f\n\r\t\v\n\n"[i])
	}
	switch {
	case isDigit(c):
		if n, err := strconv.ParseUint(string(body), 10, 8); err == nil {
			return append(out, byte(n))
		}
	case c == 'x' && len(body) == 3:
		if n, err := strconv.ParseUint(string(body[1:]), 16, 8); err == nil {
			return append(out, byte(n))
		}
	case c == 'u' && len(body) > 3:
		if n, err := strconv.ParseInt(string(body[2:len(body)-1]), 16, 32); err == nil {
			return utf8.AppendRune(out, rune(n))
		}
	}
	return append(out, body...)
}

func isHex(c byte) bool { return isDigit(c) || 'a' <= lower(c) && lower(c) <= 'f' }

// parseNumber reads a number token. LuaJIT's 64-bit and imaginary literals are not Lua numbers.
func parseNumber(literal string) (float64, bool) {
	literal = strings.ToLower(literal)
	if strings.Contains(literal, "_") {
		return 0, false
	}
	if digits, ok := strings.CutPrefix(literal, "0b"); ok {
		n, err := strconv.ParseUint(digits, 2, 64)
		return float64(n), err == nil
	}
	if strings.HasPrefix(literal, "0x") && !strings.Contains(literal, "p") {
		literal += "p0"
	}
	n, err := strconv.ParseFloat(literal, 64)
	return n, err == nil
}

func formatNumber(n float64) string {
	if size := math.Abs(n); size != 0 && (size < 1e-7 || size >= 1e21) {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
