package model

import (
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

// NoteLuaString lists one Lua string that may need changing by hand.
func NoteLuaString(place diag.Place, f *project.File, text string) {
	f.Workspace().Notef("%s: the Lua string %q may need the same change", place, text)
}
