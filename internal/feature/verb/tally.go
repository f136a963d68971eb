package verb

import (
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
)

// A Tally is a result whose text sums up the changed files rather than replacing their list.
type Tally interface {
	Result
	// Preview is the sum for a dry run, as one line with no line break.
	Preview() string
}

// Brief gives a value on one line, as it could be typed.
func Brief(v value.Value) string {
	text := v.Text
	if text == "" && v.Kind == value.List {
		parts := make([]string, len(v.Items))
		for i, item := range v.Items {
			parts[i] = Brief(item)
		}
		return strings.Join(parts, ",")
	} else if text == "" && v.Kind == value.Object {
		return string(v.AppendJSON(nil))
	}
	if text == "" || strings.ContainsAny(text, " \t\n") {
		text = `"` + text + `"`
	}
	return diag.Printable(text)
}
