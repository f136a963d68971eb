package index

import (
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A table lists the sites of one project by the words and paths that stand in them. Edits only
// add to it, so it gives candidates, and each is read again before it counts.
type table struct {
	byWord, byPath map[string][]entry
	meanings       map[string]*meanings // by word
	versions       map[*project.File]int
	broken         []*project.File // text-format files that do not parse, whose names cannot be told
	byExtension    map[string][]*project.File
	hasIgnored     bool // the files that .defignore covers are listed too

	unread   [2][]*project.File // by the part of them that is still to be entered
	searched [2]map[string]bool
	searches int

	libraryFolders []string
	followed       map[string]int // for each of those, how many of the entries under it have been followed
	knowsLibraries bool           // no unread file can lead into a library
}

// A part is one of the two things that a table lists.
type part uint8

const (
	paths part = iota
	words
)

// An entry is a site in one version of its file.
type entry struct {
	Site
	version int
	// path is set when the site is a whole file, which may name thousands of others and so is not read again.
	path *Use
}

// mostSearches is how often the unread files are searched for a text. After that, parsing them all is cheaper.
const mostSearches = 24

// tableOf returns the table of the project that a file is in, with the edits so far. The mutex must be held.
func (x *Index) tableOf(f *project.File) (*table, error) {
	x.catchUp()
	t := x.tables[tableKey(f)]
	if t == nil {
		t = &table{byWord: map[string][]entry{}, byPath: map[string][]entry{}, meanings: map[string]*meanings{},
			byExtension: map[string][]*project.File{}, versions: map[*project.File]int{}, searched: [2]map[string]bool{{}, {}}}
		if f.Resource() != "" {
			files, err := f.Project().Files()
			if err != nil {
				return nil, err
			}
			for _, other := range files {
				t.await(other)
			}
		}
		x.tables[tableKey(f)] = t
	}
	if _, listed := t.versions[f]; !listed { // it is ignored, or in no project
		t.await(f)
	}
	return t, nil
}

func tableKey(f *project.File) string {
	if f.Resource() == "" {
		return f.Path
	}
	return f.Project().Root
}

// await lists a file as unread, and makes all that was entered of it stale. A text-format file is entered in one go.
func (t *table) await(f *project.File) {
	t.versions[f]++
	t.knowsLibraries = false
	if extension := schema.Extension(f.Path); !f.InLibrary() {
		t.byExtension[extension] = append(t.byExtension[extension], f)
	}
	if t.unread[paths] = append(t.unread[paths], f); f.Type == nil {
		t.unread[words] = append(t.unread[words], f)
	}
	clear(t.searched[paths])
	clear(t.searched[words])
}

func (x *Index) catchUp() {
	for _, edit := range x.edits {
		t := x.tables[tableKey(edit.File)]
		switch {
		case t == nil:
		case !edit.Node.Exists():
			if t.versions[edit.File] > 0 || t.hasIgnored || !edit.File.Project().Ignored(edit.File.Resource()) {
				t.await(edit.File)
			}
		case t.versions[edit.File] > 0 && edit.File.Holds(edit.Node):
			x.enterEdit(t, edit)
		}
	}
	x.edits = x.edits[:0]
	for _, t := range x.tables {
		if x.loose {
			clear(t.meanings)
		}
	}
	x.loose = false
}

func (x *Index) enterEdit(t *table, edit Site) {
	if edit.Node.Removed() {
		return
	}
	edit.File.Keep()
	var found harvest
	eachText(edit.Node, func(n document.Node) { found.field(x, Site{edit.File, n}) })
	t.add(edit.File, found)
	if d, defines := DefinitionAt(edit.File, edit.Node.Parent()); defines && isKey(edit.Node) {
		delete(t.meanings, firstWord(d.Name)) // uses of that name may mean this thing now
	}
}

// A harvest is what was found in one file, to be added to a table.
type harvest struct {
	keys    [2][]string
	entries [2][]entry // each lacks its file and version
	broken  bool
}

func (f *harvest) add(p part, key string, e entry) {
	f.keys[p], f.entries[p] = append(f.keys[p], key), append(f.entries[p], e)
}

func (f *harvest) field(x *Index, at Site) {
	f.paths(x.Paths(at), at.Node)
	if relation, _ := relationAt(at.Node); relation != nil {
		f.words(at.Node.Text(), at.Node)
	}
}

// paths lists a site under each path and the folders above it, in lower case, as a slip in case is followed too.
func (f *harvest) paths(uses []Use, n document.Node) {
	for i, u := range uses {
		if u.Name == "" {
			continue
		}
		e := entry{Site: Site{Node: n}}
		if !n.Exists() {
			e.path = &uses[i]
		}
		for key := range project.Upwards(pathKey(u.Name)) {
			f.add(paths, key, e)
		}
	}
}

func pathKey(resource string) string { return strings.ToLower(path.Join("/", resource)) }

func (f *harvest) words(text string, n document.Node) {
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		f.add(words, word, entry{Site: Site{Node: n}})
	}
}

func isSeparator(r rune) bool { return r == '/' || r == '#' || r == ':' }

// firstWord returns what a name is listed under. An id may itself have separators in it.
func firstWord(name string) string {
	for word := range strings.FieldsFuncSeq(name, isSeparator) {
		return word
	}
	return ""
}

func (t *table) add(f *project.File, found harvest) {
	version := t.versions[f]
	for p, list := range [2]map[string][]entry{paths: t.byPath, words: t.byWord} {
		for i, key := range found.keys[p] {
			e := found.entries[p][i]
			e.File, e.version = f, version
			if entries := list[key]; len(entries) == 0 || entries[len(entries)-1] != e {
				list[key] = append(entries, e)
			}
		}
	}
	if found.broken && !f.InLibrary() && !slices.Contains(t.broken, f) {
		t.broken = append(t.broken, f)
	}
}

// scan reads one part of a file; of a text-format file, both.
func (x *Index) scan(f *project.File, p part) (found harvest) {
	switch {
	case !f.Exists(), f.IsGoSource():
	case f.Type != nil:
		root, err := f.Root()
		if found.broken = err != nil; found.broken {
			found.paths(x.PathsIn(f), document.Node{})
			break
		}
		f.Keep()
		eachText(root, func(n document.Node) { found.field(x, Site{f, n}) })
	case p == paths:
		found.paths(x.PathsIn(f), document.Node{})
	case f.IsLua():
		found.add(words, luaWord(""), entry{})
		for _, r := range x.readers {
			for _, text := range r.Spellings(f) {
				for word := range strings.FieldsFuncSeq(text, isSeparator) {
					found.add(words, luaWord(word), entry{})
				}
			}
		}
	}
	return found
}

// enter adds the unread files that may have a text to the table: all of them, if the text is empty.
func (x *Index) enter(t *table, p part, text string) error {
	if t.searched[p][text] || t.searched[p][""] {
		return nil
	}
	if t.searches++; t.searches > mostSearches {
		text = ""
	}
	t.searched[p][text] = true
	// A script may put a name together, and a module or an include spells only part of its path.
	err := x.enterWhere(t, paths, func(f *project.File) bool {
		switch {
		case text == "":
			return true
		case p == words:
			return f.Type != nil && f.Mentions(text)
		case !mayName(f, schema.Extension(text)):
			return false
		case f.Type != nil:
			return f.Mentions(text)
		}
		return !f.IsLua() || f.Mentions(asInLua(text))
	})
	if err == nil && p == words {
		err = x.enterWhere(t, words, func(*project.File) bool { return true })
	}
	return err
}

// asInLua returns a part of a path that all Lua spells which names it. A module's name has dots for slashes and no
// extension, and a built path has another extension.
func asInLua(resource string) string {
	if extension := schema.Extension(resource); extension == "lua" || extension == "" {
		return document.Stem(resource)
	}
	return "/" + document.Stem(resource) + "."
}

// mayName reports whether a file is of a type that can name one with the extension. It spares reading the others.
func mayName(f *project.File, extension string) bool {
	if f.Type != nil {
		return takes(f.Type.Message(), extension, 0)
	}
	kind := schema.TypeByExtension(extension)
	return f.HoldsSettings() || kind == nil || kind.Role == schema.NotComponent && extension != "go" && extension != "collection"
}

func takes(message *schema.Message, extension string, depth int) bool {
	const deepestPath = 4 // some messages hold themselves
	for i := range message.Fields {
		switch f := &message.Fields[i]; {
		case f.Is(schema.RuntimeOnly):
		case f.Is(schema.EmbedsObject | schema.EmbedsComponent),
			f.Is(schema.Resource) && (len(f.Extensions) == 0 || slices.Contains(f.Extensions, extension)),
			f.Kind == schema.Block && depth < deepestPath && takes(f.Message(), extension, depth+1):
			return true
		}
	}
	return false
}

func (x *Index) enterWhere(t *table, p part, wanted func(*project.File) bool) error {
	files := t.unread[p]
	found := make([]*harvest, len(files))
	err := parallel.Each(x.ctx, "finding references", len(files), func(i int) {
		if wanted(files[i]) {
			found[i] = new(x.scan(files[i], p))
		}
	})
	t.unread[p] = nil
	for i, f := range files {
		if found[i] == nil {
			t.unread[p] = append(t.unread[p], f)
		} else {
			t.add(f, *found[i])
		}
	}
	return err
}

// live returns the entries that are still in their files, each once.
func (t *table) live(entries []entry) (present []entry) {
	seen := make(map[entry]bool, len(entries))
	for _, e := range entries {
		if e.version == t.versions[e.File] && !seen[e] && (!e.Node.Exists() || e.File.Holds(e.Node) && !e.Node.Removed()) {
			present, seen[e] = append(present, e), true
		}
	}
	return present
}
