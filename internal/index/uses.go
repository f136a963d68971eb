package index

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file answers who uses a thing.

// candidates returns the entries that a table lists under a key, from a position in that list on, and the list's length.
func (x *Index) candidates(near *project.File, p part, mention, key string, from int) (*table, []entry, int, error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	t, err := x.tableOf(near)
	// The referrers of one file are found without opening a library, unless the caller has done that.
	if err == nil && (p == words || mention == "") && near.Resource() != "" {
		err = x.enterLibraries(t, near.Project())
	}
	if err == nil {
		err = x.enter(t, p, mention)
	}
	if err != nil {
		return nil, nil, 0, err
	}
	entries := t.byPath[key]
	if p == words {
		entries = t.byWord[key]
	}
	return t, t.live(entries[min(from, len(entries)):]), len(entries), nil
}

// PathsUnder returns the uses of a project path, or of anything below it, also those with a slip in letter case.
// Nothing need be there.
func (x *Index) PathsUnder(p *project.Project, resource string) ([]Use, error) {
	return x.paths(p.SettingsFile(), "", resource, func(u Use) bool {
		if project.Under(resource, u.Name) {
			return true
		}
		found := p.Resolve(u.Name)
		return found.Status == project.WrongCase && project.Under(resource, found.Actual)
	})
}

// Referrers returns the uses in the game that name a file exactly. Unlike PathsUnder, it parses only the files that mention it,
// and has the uses in libraries only for a file of a library.
func (x *Index) Referrers(f *project.File) ([]Use, error) { return x.referrers(f, f.InLibrary()) }

func (x *Index) referrers(f *project.File, inLibraries bool) ([]Use, error) {
	resource := f.Resource()
	if resource == "" {
		return nil, nil
	} else if inLibraries {
		if err := x.openLibraries(f); err != nil {
			return nil, err
		}
	}
	return x.paths(f, resource, resource, func(u Use) bool {
		return project.Under(resource, u.Name) && (u.File == f || !u.File.IsIgnored()) && (inLibraries || !u.File.InLibrary())
	})
}

func (x *Index) paths(near *project.File, mention, resource string, wanted func(Use) bool) ([]Use, error) {
	_, entries, _, err := x.candidates(near, paths, mention, pathKey(resource), 0)
	return inOrder(slices.DeleteFunc(x.pathsAt(entries), func(u Use) bool { return u.Name == "" || !wanted(u) })), err
}

// pathsAt returns the paths that a table's entries stand for.
func (x *Index) pathsAt(entries []entry) (uses []Use) {
	for _, e := range entries {
		if e.path != nil {
			uses = append(uses, *e.path)
		} else {
			uses = append(uses, x.Paths(e.Site)...)
		}
	}
	return uses
}

// inOrder sorts uses by their files. Within one they stay in the order found, which is the file's own until it is edited.
func inOrder(uses []Use) []Use {
	slices.SortStableFunc(uses, func(a, b Use) int { return cmp.Compare(a.File.Path, b.File.Path) })
	return uses
}

// identity is what stays the same about a definition when its file is edited elsewhere.
type identity struct {
	kind Kind
	name string
	file *project.File
	node document.Node
}

func (d Definition) identity() identity { return identity{d.Kind, d.Name, d.File, d.Node} }

// Is reports whether two definitions are of the same thing.
func (d Definition) Is(other Definition) bool { return d.identity() == other.identity() }

// A spelling is a stretch of text, which may be several uses.
type spelling struct {
	Site
	span text.Span
}

func (u Use) spelling() spelling { return spelling{u.Site, u.Span} }

// meanings sorts the sites of one word by what it means there. Without it, renaming
// a thousand components that are all called sprite would resolve a million uses.
type meanings struct {
	byThing map[identity][]Site
	entered int // how many of the word's entries are sorted in
}

func (x *Index) meaningsOf(d Definition) (*meanings, error) {
	word := firstWord(d.Name)
	t, _, _, err := x.candidates(d.File, words, word, "", 0)
	if err != nil {
		return nil, err
	}
	m := t.meanings[word]
	if m == nil {
		m = &meanings{byThing: map[identity][]Site{}}
		t.meanings[word] = m
	}
	var entries []entry
	if _, entries, m.entered, err = x.candidates(d.File, words, word, word, m.entered); err != nil {
		return nil, err
	}
	for _, e := range entries {
		site := e.Site
		for _, u := range x.Names(site) {
			if firstWord(u.Name) != word {
				continue
			}
			if meant, answer := x.Resolve(u); answer == Found {
				if known := m.byThing[meant.identity()]; len(known) == 0 || known[len(known)-1] != site {
					m.byThing[meant.identity()] = append(known, site)
				}
			}
		}
	}
	for _, f := range t.broken {
		if _, err := f.Root(); err != nil && f.Exists() && f.Mentions(word) {
			x.Workspace.Notef("%s may need the same change, but cannot be read: %v", f.Name, err)
		}
	}
	return m, nil
}

// Uses returns the uses that mean a thing, one for each place. Only one goroutine may ask this at a time.
func (x *Index) Uses(d Definition) ([]Use, error) {
	uses, err := x.UsesInFields(d)
	if err != nil || d.File == nil || firstWord(d.Name) == "" {
		return nil, err
	}
	s, err := x.surveyed(d.File, d.Name)
	if err != nil {
		return nil, err
	}
	for _, u := range s.byThing[d.identity()] {
		uses = append(uses, u.Use)
	}
	return oneForEachPlace(uses), nil
}

// UsesInFields is Uses without Lua.
func (x *Index) UsesInFields(d Definition) (uses []Use, err error) {
	if d.File == nil || firstWord(d.Name) == "" {
		return nil, nil
	}
	m, err := x.meaningsOf(d)
	if err != nil {
		return nil, err
	}
	for _, site := range m.byThing[d.identity()] {
		if site.Node.Removed() {
			continue
		}
		for _, u := range x.Names(site) {
			if u.Name != d.Name {
				continue
			} else if meant, _ := x.Resolve(u); meant.Is(d) {
				uses = append(uses, u)
			}
		}
	}
	return oneForEachPlace(uses), nil
}

// oneForEachPlace keeps the most certain of the uses that share their text.
func oneForEachPlace(all []Use) (uses []Use) {
	position := map[spelling]int{}
	for _, u := range all {
		if i, listed := position[u.spelling()]; !listed {
			position[u.spelling()], uses = len(uses), append(uses, u)
		} else if u.Certainty < uses[i].Certainty {
			uses[i] = u
		}
	}
	return inOrder(uses)
}

// rivals returns the uses that have the very text of one of a thing's fields, but surely mean another thing.
func (x *Index) rivals(d Definition, u Use) []Use {
	return slices.DeleteFunc(slices.Clone(x.Names(u.Site)), func(other Use) bool {
		if other.Span != u.Span || other.Certainty != Certain {
			return true
		}
		meant, answer := x.Resolve(other)
		return answer != Found || meant.Is(d)
	})
}

// Dependents returns the files, and all that lead to them through paths, also by way of a library.
func (x *Index) Dependents(files []*project.File, through func(Use) bool) (all []*project.File, err error) {
	all, _ = Reach(files, func(f *project.File) (users []*project.File) {
		uses, failed := x.referrers(f, true)
		err = cmp.Or(err, failed)
		for _, u := range uses {
			if through(u) {
				users = append(users, u.File)
			}
		}
		return users
	})
	return all, err
}

// Reach returns every file that the roots lead to, themselves included, in the order found.
func Reach(roots []*project.File, next func(*project.File) []*project.File) (order []*project.File, reached map[*project.File]bool) {
	reached = map[*project.File]bool{}
	add := func(files []*project.File) {
		for _, f := range files {
			if !reached[f] {
				order, reached[f] = append(order, f), true
			}
		}
	}
	add(roots)
	for i := 0; i < len(order); i++ {
		add(next(order[i]))
	}
	return order, reached
}
