package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// safeName makes any text fit to be an id, or a file's name on every system. If nothing is left, it is the fallback.
func safeName(name, fallback string) string {
	const longest = 48 // bytes, so that three names still make a file's
	words := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '-' && r != '_'
	})
	if name = strings.Join(words, "_"); len(name) > longest {
		name = strings.ToValidUTF8(name[:longest], "")
	}
	lower := strings.ToLower(name)
	isPort := len(lower) == 4 && (lower[:3] == "com" || lower[:3] == "lpt") && unicode.IsDigit(rune(lower[3]))
	if isPort || slices.Contains([]string{"con", "prn", "aux", "nul"}, lower) { // Windows keeps these for devices.
		return name + "_"
	}
	return cmp.Or(name, fallback)
}

// numbered returns the name itself for 1, and then name_2 and so on.
func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	return name + "_" + strconv.Itoa(n)
}

func isNumbered(id, name string) bool {
	digits, found := strings.CutPrefix(id, name+"_")
	return id == name || found && digits != "" && strings.Trim(digits, "0123456789") == ""
}

// A wish asks for an id. With a key, the thing keeps its id in later imports.
type wish struct{ key, name string }

// An idSet hands out distinct ids. A thing keeps its number when others of its name come and go,
// since what was done to it in Defold is found by its id.
type idSet struct {
	scope     string // what its keys start with in the record
	last, now map[string]string
	keys      map[string]int // how often each has been met in this import
	taken     map[string]bool
	retired   map[string]bool // numbered ids of the last import, which no other thing may inherit
	counts    map[string]int
}

func (j *job) newIDSet(scope string) *idSet {
	return &idSet{scope: scope, last: j.last.IDs, now: j.now.IDs, keys: j.keys, taken: map[string]bool{}, counts: map[string]int{}}
}

// assign returns an id for each wish, and makes their keys distinct.
func (s *idSet) assign(wishes ...wish) []string {
	ids := make([]string, len(wishes))
	for i, w := range wishes {
		if w.key != "" { // A source may give two things one key.
			s.keys[s.scope+w.key]++
			w.key = strings.TrimSuffix(w.key+" #"+strconv.Itoa(s.keys[s.scope+w.key]), " #1")
			wishes[i] = w
		}
		if id := s.last[s.scope+w.key]; w.key != "" && isNumbered(id, w.name) && !s.taken[id] {
			ids[i], s.taken[id] = id, true
		}
	}
	for i, w := range wishes {
		for ids[i] == "" {
			s.counts[w.name]++
			if id := numbered(w.name, s.counts[w.name]); !s.taken[id] && (id == w.name || !s.retired[id]) {
				ids[i], s.taken[id] = id, true
			}
		}
		if w.key != "" {
			s.now[s.scope+w.key] = ids[i]
		}
	}
	return ids
}

// retireLast keeps the ids of things that have gone from being given to new ones.
func (s *idSet) retireLast() {
	s.retired = map[string]bool{}
	for key, id := range s.last {
		if strings.HasPrefix(key, s.scope) {
			s.retired[id] = true
		}
	}
}
