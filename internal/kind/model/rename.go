package model

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// CheckID refuses an id that could not be addressed afterwards.
func CheckID(at document.Node, id, forbidden string) error {
	if id == "" || id == "." {
		return at.Errorf("%q cannot be an id", id)
	}
	if i := strings.IndexAny(id, forbidden+"*"); i >= 0 {
		return at.Errorf("the id %q cannot have %q in it, which has a meaning in addresses", id, id[i:i+1])
	}
	if !utf8.ValidString(id) {
		return at.Errorf("the id %q is not UTF-8 text", id)
	}
	return nil
}

// FreeID returns the id if it is free, or else the first free one with a number at its end, as the editor does.
func FreeID(id string, taken func(string) bool) string { return FreeIDs(taken)(id) }

// FreeIDs is FreeID for many ids, each of which the caller takes. It does not count through the same numbers again.
func FreeIDs(taken func(string) bool) func(id string) string {
	type run struct{ first, last int }
	used := map[string]run{} // by what stands before the number
	return func(id string) string {
		if !taken(id) {
			return id
		}
		base := strings.TrimRight(id, "0123456789")
		start, _ := strconv.Atoi(id[len(base):])
		known, found := used[base], run{start + 1, start + 1}
		for ; taken(base + strconv.Itoa(found.last)); found.last++ {
			if found.last >= known.first && found.last <= known.last {
				found = run{min(found.first, known.first), known.last}
			}
		}
		used[base] = found
		return base + strconv.Itoa(found.last)
	}
}

// IsRename reports whether an assignment sets the field that names the thing, which Rename must do.
func IsRename(t Thing, a field.Assignment, key string) bool {
	return !t.IsFile() && a.Path.Is(key) && a.Mode == field.Replace && a.Value.IsScalar()
}

// Users calls visit with each file of these types in the project that may mention the text,
// the owner's own file included. One that does not parse is passed over with a note.
func Users(owner *project.File, mention string, extensions []string, visit func(*project.File, document.Node) error) error {
	files, err := projectFiles(owner)
	if err != nil {
		return err
	}
	for _, f := range files {
		if f.Type == nil || !slices.Contains(extensions, f.Type.Extension) || !f.Mentions(mention) || f.IsGoSource() {
			continue
		}
		root, err := f.Root()
		if err != nil {
			f.Workspace().Notef("%s may need the same change, but cannot be read: %v", f.Name, err)
		} else if err = visit(f, root); err != nil {
			return err
		}
	}
	return nil
}

func projectFiles(owner *project.File) ([]*project.File, error) {
	if owner.Resource() == "" {
		return []*project.File{owner}, nil
	}
	files, err := owner.Project().Files()
	if !slices.Contains(files, owner) {
		files = append(files, owner)
	}
	return files, err
}

// NoteLuaStrings lists the Lua strings that have the old id as one of their parts.
// Whether they mean this thing cannot be known, so they are never changed.
func NoteLuaStrings(owner *project.File, old string) error {
	files, err := projectFiles(owner)
	for _, f := range files {
		if !f.IsLua() || !f.Mentions(old) {
			continue
		}
		for _, s := range f.Script().Strings {
			parts := "/" + strings.NewReplacer("#", "/", ":", "/").Replace(s.Value) + "/"
			if strings.Contains(parts, "/"+old+"/") {
				NoteLuaString(f.FindingAt(s.Span.Start).Place, f, s.Value)
			}
		}
	}
	return err
}

// NoteLuaString lists one Lua string that may need changing by hand.
func NoteLuaString(place diag.Place, f *project.File, text string) {
	f.Workspace().Notef("%s: the Lua string %q may need the same change", place, text)
}
