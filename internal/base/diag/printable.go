package diag

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// steers is true of control characters, line separators, and what makes a line be shown in another order.
func steers(r rune) bool {
	return r != '\t' && unicode.IsControl(r) || r >= '\u2028' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// Printable spells out control characters and bytes that are not UTF-8, so that a name cannot start a line or steer a terminal.
func Printable(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r == utf8.RuneError || steers(r) }) {
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if steers(r) || r == utf8.RuneError && size == 1 {
			out.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

// JSON encodes data, on one line unless indented, and ends it with a line break.
// It also escapes the steering characters that JSON would allow in a string.
func JSON(data any, indented bool) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if indented {
		encoder.SetIndent("", "  ")
	}
	err := encoder.Encode(data)
	return escapeSteering(encoded.Bytes()), err
}

func escapeSteering(encoded []byte) []byte {
	var out []byte
	for {
		at := bytes.IndexFunc(encoded, func(r rune) bool { return r > '~' && steers(r) })
		if at < 0 && out == nil {
			return encoded
		} else if at < 0 {
			return append(out, encoded...)
		}
		r, size := utf8.DecodeRune(encoded[at:])
		out, encoded = fmt.Appendf(append(out, encoded[:at]...), `\u%04x`, r), encoded[at+size:]
	}
}
