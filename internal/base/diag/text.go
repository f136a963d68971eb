package diag

import (
	"slices"
	"strings"
)

// Text gives the finding for people: a headline, the source line with a caret, and the related place.
// Paint, which may be nil, decorates the words "error", "warning" and "note".
func (f *Finding) Text(paint func(label string) string) string {
	if paint == nil {
		paint = func(label string) string { return label }
	}
	parts := []string{Printable(f.String()), paint(string(f.Severity)), Printable(f.Target), Printable(f.Message)}
	text := strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": ")
	if strings.HasPrefix(strings.TrimSpace(text), "::") { // GitHub Actions would run a line of its log that starts so
		text = "./" + text
	}
	if f.Rule != "" {
		text += " [" + f.Rule + "]"
	}
	if text += "\n"; strings.TrimSpace(f.Source) != "" {
		source := []rune(f.Source)
		blank := func(r rune) rune { return map[bool]rune{true: '\t', false: ' '}[r == '\t'] }
		text += "    | " + Printable(f.Source) + "\n    | " + strings.Map(blank, Printable(string(source[:min(f.Caret, len(source))]))) + "^\n"
	}
	if f.Related != nil {
		text += "    " + paint("note") + ": " + Printable(f.Related.String()+": "+f.Related.Message) + "\n"
	}
	return text
}
