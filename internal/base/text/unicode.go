package text

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
)

// DecodeUnicode returns input as UTF-8 with no byte-order mark. It is for text that is
// only read, such as JSON, which PowerShell and spreadsheets often save as UTF-16.
func DecodeUnicode(src []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(src, []byte("\xff\xfe")):
		order = binary.LittleEndian
	case bytes.HasPrefix(src, []byte("\xfe\xff")):
		order = binary.BigEndian
	default:
		return src[BOMLength(src):]
	}
	units := make([]uint16, 0, len(src)/2)
	for at := 2; at+1 < len(src); at += 2 {
		units = append(units, order.Uint16(src[at:]))
	}
	return []byte(string(utf16.Decode(units)))
}

// IsUTF16 reports whether text starts as UTF-16 does: with its byte-order mark, or with every other byte zero.
func IsUTF16(src []byte) bool {
	return bytes.HasPrefix(src, []byte("\xff\xfe")) || bytes.HasPrefix(src, []byte("\xfe\xff")) ||
		len(src) >= 4 && (src[0]|src[2] == 0) != (src[1]|src[3] == 0)
}

// Searchable returns text in which a path can be looked for, even if it was saved as UTF-16. Offsets into that do not hold.
func Searchable(src []byte) []byte {
	if !IsUTF16(src) {
		return src
	}
	return bytes.ReplaceAll(DecodeUnicode(src), []byte{0}, nil)
}
