package project

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/snapshot"
)

// Move is a staged move of a file or folder, by absolute paths.
type Move struct{ From, To string }

// Origin returns where the file is on the disk until staged moves are made.
func (f *File) Origin() string { return f.origin }

// Moves returns the staged moves, in order.
func (w *Workspace) Moves() []Move {
	return slices.DeleteFunc(slices.Clone(w.moves), func(m Move) bool { return m.From == "" || m.To == "" })
}

// Rearrangements is Moves with the removals, which have no To, and the new empty folders, which have no From.
func (w *Workspace) Rearrangements() []Move {
	return slices.DeleteFunc(slices.Clone(w.moves), func(m Move) bool { return m.From == "" && !w.IsFolder(m.To) })
}

// Move stages the move of a file or folder. The Files under it get their new paths.
func (w *Workspace) Move(from, to string) error {
	isFolder, exists := w.kind(from)
	if _, inside := Within(from, to); inside || !exists {
		return fmt.Errorf("%s cannot be moved to %s", w.Display(from), w.Display(to))
	}
	for _, path := range []string{from, to} {
		if p := w.ProjectAt(filepath.Dir(path)); p != nil && !w.staysIn(p, filepath.Dir(path)) {
			return fmt.Errorf("%s lies outside the project, behind a link", w.Display(path))
		}
	}
	if target, err := os.Readlink(w.moved.Origin(from)); err == nil && !filepath.IsAbs(target) && filepath.Dir(from) != filepath.Dir(to) {
		return fmt.Errorf("%s is a link to %s, and would lead elsewhere from another folder", w.Display(from), target)
	}
	onDisk := w.onDisk(from)
	entry, _ := w.list(filepath.Dir(from)).Get(filepath.Base(from))
	w.leave(from)
	w.enter(to, snapshot.Entry{IsFolder: isFolder, IsLink: entry.IsLink})
	if onDisk {
		w.moves = append(w.moves, Move{from, to})
		w.moved.Add(from, to)
	}
	w.changed(from)
	w.changed(to)
	return w.rekey(from, to)
}

// staysIn reports whether a folder is still in a project once links are followed.
func (w *Workspace) staysIn(p *Project, folder string) bool {
	key := [2]string{p.Root, w.placeOnDisk(folder)}
	if w.unlinked == nil {
		w.unlinked = map[[2]string]bool{}
	}
	w.unlinked[key] = w.unlinked[key] || reallyWithin(key[0], key[1])
	return w.unlinked[key]
}

// rekey gives all that is known at or below one path its place under another.
func (w *Workspace) rekey(from, to string) error {
	moving := w.takeKnown(from)
	for _, stale := range w.takeKnown(to) {
		w.forget(stale)
	}
	var files []*File
	for _, old := range moving {
		path, f, l := to+old[len(from):], w.files[old], w.listings[old]
		w.forget(old)
		w.known.add(path)
		if l != nil {
			w.listings[path] = l
		}
		if f != nil {
			w.files[path], files = f, append(files, f)
		}
	}
	for _, f := range files { // last, so that the observer finds the workspace whole
		if err := f.relocate(to + f.Path[len(from):]); err != nil {
			return err
		}
	}
	return nil
}

// takeKnown returns the paths at or below one of which the workspace knows anything.
func (w *Workspace) takeKnown(top string) []string {
	if w.known == nil {
		w.known = pathTree{}
		for _, paths := range []iter.Seq[string]{maps.Keys(w.files), maps.Keys(w.listings), maps.Keys(w.projects)} {
			for path := range paths {
				w.known.add(path)
			}
		}
	}
	return w.known.take(top)
}

func (w *Workspace) forget(path string) {
	delete(w.files, path)
	delete(w.listings, path)
	delete(w.projects, path)
}

// A pathTree has, for each folder, the paths directly below it. A nil one records nothing.
type pathTree map[string]map[string]bool

func (t pathTree) add(path string) {
	if t == nil {
		return
	}
	for folder := filepath.Dir(path); folder != path && !t[folder][path]; path, folder = folder, filepath.Dir(folder) {
		if t[folder] == nil {
			t[folder] = map[string]bool{}
		}
		t[folder][path] = true
	}
}

// take removes a path and all below it, and returns them.
func (t pathTree) take(path string) []string {
	delete(t[filepath.Dir(path)], path)
	taken := []string{path}
	for i := 0; i < len(taken); i++ {
		taken = append(taken, slices.Sorted(maps.Keys(t[taken[i]]))...)
		delete(t, taken[i])
	}
	return taken
}

// onDisk reports whether something will be at a path once the staged moves are made, and before any file is written.
func (w *Workspace) onDisk(path string) bool {
	_, exists := w.base.Kind(w.moved.Origin(path))
	return exists || w.moved.Makes(path)
}

func (f *File) relocate(path string) (err error) {
	w := f.workspace
	f.Path, f.Name = path, w.Display(path)
	if kind := f.typeAt(path); kind != f.Type {
		if f.doc != nil && f.doc.Edited() {
			var rendered []byte
			rendered, err = f.doc.Bytes()
			f.source = snapshot.Of(rendered)
		}
		f.Type = kind
		f.setDocument(nil)
	} else if f.doc != nil && !w.isView {
		f.doc.Name = f.Name
	}
	if f.doc == nil { // a document's nodes go along, and have no relative paths
		f.tell(document.Node{}, Replaced)
	}
	return err
}

// placeOnDisk returns the path through which links can be followed before the staged moves are made.
func (w *Workspace) placeOnDisk(path string) string {
	if place := w.moved.Origin(path); place != "" {
		return place
	}
	return w.placeOnDisk(filepath.Dir(path)) // a move has made room, so no link is left here
}
