package lua

import "strings"

// Escape spells a value as it stands inside a string that opens with the given byte.
func Escape(value string, opening byte) string {
	if opening == '[' {
		return value
	}
	quoted := Quote(value)
	if quoted = quoted[1 : len(quoted)-1]; opening == '\'' {
		return strings.ReplaceAll(quoted, "'", `\'`)
	}
	return quoted
}
