package index

import (
	"slices"

	"github.com/refold/refold/internal/store/project"
)

// This file brings libraries into the index, to be read and never changed.

// openLibraries is enterLibraries for the project that a file is in. It takes the mutex.
func (x *Index) openLibraries(near *project.File) error {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	t, err := x.tableOf(near)
	if err != nil {
		return err
	}
	return x.enterLibraries(t, near.Project())
}

// enterLibraries lists the files of libraries that the project's own lead to, at any depth. The others are no part
// of the game, so what they name does not count, and they are never unpacked. The mutex must be held.
func (x *Index) enterLibraries(t *table, p *project.Project) error {
	if t.followed == nil {
		t.followed, t.libraryFolders = map[string]int{}, p.LibraryFolders()
	}
	mayLeadThere := func(f *project.File) bool {
		return f.InLibrary() || f.Type == nil && !f.IsLua() || slices.ContainsFunc(t.libraryFolders, f.Mentions)
	}
	for grew := len(t.libraryFolders) > 0; grew; {
		if !t.knowsLibraries {
			if err := x.enterWhere(t, paths, mayLeadThere); err != nil {
				return err
			}
		}
		t.knowsLibraries, grew = true, false
		for _, folder := range t.libraryFolders {
			key := pathKey(folder)
			entries := t.live(t.byPath[key][t.followed[key]:])
			t.followed[key] = len(t.byPath[key])
			for _, u := range x.pathsAt(entries) {
				if target := u.Target(); target != nil && target.InLibrary() && t.versions[target] == 0 {
					t.await(target)
					grew = true
				}
			}
		}
	}
	return nil
}

// Changeable returns the uses that an edit can rewrite. A library that surely has one makes it an error, with its place.
// What the edit would do is given as in "renamed".
func Changeable(uses []Use, done string) ([]Use, error) {
	for _, u := range uses {
		if !u.File.InLibrary() {
			continue
		}
		if u.Certainty != Possible {
			return nil, u.refusal("a library uses %q here, and libraries are never changed, so it cannot be %s", u.Name, done)
		}
		u.File.Workspace().Notef("%s: a library may use %q here, and libraries are never changed", u.Finding().Place, u.Name)
	}
	return slices.DeleteFunc(uses, func(u Use) bool { return u.File.InLibrary() }), nil
}
