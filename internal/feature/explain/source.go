package explain

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

//go:embed source/*.txt
var source embed.FS

// A record is one declaration of source/, whose README has the format.
type record struct {
	words   []string // of its first line
	without []string
	text    []string
	setup   []string // whole command lines
	more    []string
}

var records = sync.OnceValue(func() (all []*record) {
	names, _ := fs.Glob(source, "source/*.txt")
	for _, name := range names {
		content, _ := source.ReadFile(name) // embedded, so it is there
		for line := range strings.Lines(string(content)) {
			mark, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			switch last := len(all) - 1; mark {
			case "", "#":
			case "|":
				all[last].text = append(all[last].text, rest)
			case "$":
				all[last].setup = append(all[last].setup, "refold "+rest)
			case "!":
				all[last].setup = append(all[last].setup, rest)
			case ">":
				all[last].more = append(all[last].more, "refold "+rest)
			default:
				rest, without, _ := strings.Cut(rest, " without=")
				all = append(all, &record{words: strings.Fields(mark + " " + rest), without: strings.Split(without, ",")})
			}
		}
	}
	return all
})

// recordsOf returns the records whose first line starts with these words.
func recordsOf(words ...string) (found []*record) {
	for _, r := range records() {
		if len(r.words) >= len(words) && slices.Equal(r.words[:len(words)], words) {
			found = append(found, r)
		}
	}
	return found
}

// recordOf returns the first such record, or an empty one.
func recordOf(words ...string) *record { return append(recordsOf(words...), &record{})[0] }

// word returns a word of the first line, or "".
func (r *record) word(i int) string {
	if i >= len(r.words) {
		return ""
	}
	return r.words[i]
}

// These read a kind or an entry.
func (r *record) kind() string   { return r.word(2) }
func (r *record) list() string   { return r.word(3) }
func (r *record) target() string { return r.word(4) }
