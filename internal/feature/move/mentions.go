package move

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file lists the text that may mean an old path, but is no reference.

// noteMentions reads each script and data file once, however many moves there were.
func noteMentions(x *index.Index, p *project.Project, routes []route) error {
	files, err := p.Files()
	if err != nil {
		return err
	}
	old := newOldPaths(routes)
	for _, f := range files {
		if err := x.Context().Err(); err != nil {
			return err
		}
		switch fault := paths.ReadFault(f); {
		case fault != nil && !isReadable(f):
			x.Workspace.Notef("%v; if it names %s, that is not changed", fault, routes[0].from)
		case f.IsLua():
			noteLuaStrings(x, f, old)
		case isData(f):
			noteData(f, old)
		}
	}
	return nil
}

func isReadable(f *project.File) bool {
	reader, err := f.Reader()
	return err == nil && reader.Close() == nil
}

func noteLuaStrings(x *index.Index, f *project.File, old oldPaths) {
	for _, s := range doubtfulStrings(x, f, old) {
		model.NoteLuaString(f.FindingAt(s.Span.Start).Place, f, s.Value)
	}
}

// doubtfulStrings returns the strings of a Lua file that may mean an old path, and are not known as references.
func doubtfulStrings(x *index.Index, f *project.File, old oldPaths) (found []script.String) {
	var references map[int]bool
	for _, s := range script.Of(f).Strings() {
		if !old.mayBeMeantBy(s.Value) {
			continue
		}
		if references == nil {
			references = map[int]bool{}
			for _, u := range x.PathsIn(f) {
				references[u.Span.Start] = references[u.Span.Start] || u.Target() != nil || u.Certainty == index.Certain && !f.IsIgnored()
			}
		}
		if !references[s.Span.Start] {
			found = append(found, s)
		}
	}
	return found
}

// isData reports whether the file is text in which games and their tools keep paths.
func isData(f *project.File) bool {
	switch schema.Extension(f.Path) {
	case "json", "yaml", "yml", "toml", "ini", "csv", "xml", "manifest", "appmanifest", "properties":
		return true
	}
	return false
}

func noteData(f *project.File, old oldPaths) {
	content, _ := f.Bytes() // one that cannot be read mentions nothing
	noted := map[string]bool{}
	for offset, from := range old.in(string(content)) {
		if !noted[from] {
			noted[from] = true
			f.Workspace().Notef("%s: this mentions %s, and may need the same change", f.FindingAt(offset).Place, from)
		}
	}
	f.Release()
}

// oldPaths finds the starts of routes in text, at a cost that does not grow with their number.
type oldPaths struct {
	bySpelling map[string]string  // each start, by itself and by its built path
	sorted     []string           // those spellings
	byFolder   map[string][]route // sorted by their starts
}

func newOldPaths(routes []route) oldPaths {
	old := oldPaths{bySpelling: map[string]string{}, byFolder: map[string][]route{}}
	for _, r := range routes {
		if old.bySpelling[r.from] = r.from; path.Ext(r.from) != "" {
			old.bySpelling[r.from+"c"], old.bySpelling[paths.Built(r.from)] = r.from, r.from
		}
		old.byFolder[path.Dir(r.from)] = append(old.byFolder[path.Dir(r.from)], r)
	}
	for _, siblings := range old.byFolder {
		slices.SortFunc(siblings, func(a, b route) int { return strings.Compare(a.from, b.from) })
	}
	old.sorted = slices.Sorted(maps.Keys(old.bySpelling))
	return old
}

func isMentioned(text, resource string) bool {
	return strings.Contains(text, document.Stem(resource)) && newOldPaths([]route{{from: resource}}).isIn(text)
}

func (o oldPaths) isIn(text string) bool {
	for range o.in(text) {
		return true
	}
	return false
}

// in yields each offset at which text has a whole old path, or one below it, with that path.
func (o oldPaths) in(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := range len(text) {
			if text[start] != '/' || start > 0 && (inName(text[start-1]) || text[start-1] == '/') {
				continue
			}
			for end := start + 2; end <= len(text); end++ {
				if end < len(text) && inName(text[end]) {
					continue
				}
				i, found := slices.BinarySearch(o.sorted, text[start:end])
				if found && !yield(start, o.bySpelling[o.sorted[i]]) {
					return
				} else if i == len(o.sorted) || !strings.HasPrefix(o.sorted[i], text[start:end]) {
					break
				}
			}
		}
	}
}

// mayBeMeantBy reports whether a Lua string has an old path in it, spells one as a
// module or without its leading "/", or is a start from which a script could build one.
func (o oldPaths) mayBeMeantBy(s string) bool {
	switch {
	case !strings.ContainsAny(s, "/."), strings.Contains(s, "#"): // a bare word is more likely an id, and the other an address
		return false
	case o.isIn(s):
		return true
	case !strings.Contains(s, "/"):
		if o.bySpelling["/"+s] != "" {
			return true
		}
		s = strings.ReplaceAll(s, ".", "/")
	}
	s, _, _ = strings.Cut("/"+strings.TrimPrefix(strings.TrimPrefix(s, "./"), "/"), "%")
	for above := range project.Upwards(s) {
		if o.bySpelling[above] != "" {
			return true
		}
	}
	return o.bySpelling[s+".lua"] != "" || o.losesStart(s)
}

// losesStart reports whether an old path has a start that names its folder, and the new one has not.
func (o oldPaths) losesStart(start string) bool {
	siblings := o.byFolder[start[:strings.LastIndexByte(start, '/')]]
	first, _ := slices.BinarySearchFunc(siblings, start, func(r route, start string) int { return strings.Compare(r.from, start) })
	for _, r := range siblings[first:] {
		if !strings.HasPrefix(r.from, start) {
			break
		} else if !strings.HasPrefix(r.to, start) {
			return true
		}
	}
	return false
}

func inName(c byte) bool {
	return c >= 0x80 || c == '_' || c == '-' || c == '.' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
