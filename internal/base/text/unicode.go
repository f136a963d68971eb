package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeUnicode returns input as UTF-8 with no byte-order mark. It is for text that is
// only read, such as JSON, which PowerShell and spreadsheets often save as UTF-16.
func DecodeUnicode(src []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), src) // what is malformed becomes U+FFFD
	return decoded
}

// IsUTF16 reports whether the first two bytes are one character: a byte-order mark, or ASCII beside a zero.
func IsUTF16(src []byte) bool {
	return len(src) >= 2 && (bytes.Count(src[:2], []byte{0}) == 1 || src[0] >= utf8.RuneSelf && len(DecodeUnicode(src[:2])) == 0)
}

// Searchable returns text in which a path can be looked for, even if it was saved as UTF-16. Offsets into that do not hold.
func Searchable(src []byte) []byte {
	if !IsUTF16(src) {
		return src
	}
	return bytes.ReplaceAll(DecodeUnicode(src), []byte{0}, nil)
}
