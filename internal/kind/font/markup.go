package font

import "strings"

// A Tag is one opening tag of a style's markup.
type Tag struct {
	Name  string
	Value string // what follows =, as in <color=#ff6600>
}

// Tags reads a style's markup, and reports whether it is nothing but opening tags.
func Tags(markup string) (tags []Tag, ok bool) {
	for markup = strings.TrimSpace(markup); markup != ""; markup = strings.TrimSpace(markup) {
		inside, rest, closed := strings.Cut(markup, ">")
		inside, opened := strings.CutPrefix(inside, "<")
		if !opened || !closed || inside == "" || inside[0] == '/' || strings.Contains(inside, "<") {
			return nil, false
		}
		first, _, _ := strings.Cut(inside, " ")
		name, value, _ := strings.Cut(first, "=")
		tags, markup = append(tags, Tag{name, strings.Trim(value, `"'`)}), rest
	}
	return tags, true
}
