package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema/document"
)

// Change is what a transaction does to one file's contents.
type Change struct {
	File     *File
	Old, New []byte
	Created  bool
	Deleted  bool
}

// Move is a staged move of a file or folder, by absolute paths.
type Move struct{ From, To string }

// Changes renders and verifies every staged edit, and returns those that alter a file, by path.
// Documents that were edited are read afresh afterwards, so earlier nodes must not be used again.
func (w *Workspace) Changes() ([]Change, error) {
	if err := w.finish(); err != nil {
		return nil, err
	}
	var changes []Change
	for _, f := range w.order {
		if f.doc != nil && f.doc.Edited() {
			rendered, err := f.doc.Bytes()
			if err != nil {
				return nil, err
			}
			f.source = rendered
			f.setDocument(nil)
			f.kept.Store(false)
			f.tell(document.Node{}, Rendered)
			reclaim(len(rendered))
		}
		if f.exists == f.existed && bytes.Equal(f.source, f.original) {
			continue
		}
		if err := f.writable(); err != nil {
			return nil, err
		}
		changes = append(changes, Change{f, f.original, f.source, !f.existed, !f.exists})
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.File.Path, b.File.Path) })
	return changes, nil
}

func (f *File) writable() error {
	w := f.workspace
	switch p := w.ProjectAt(filepath.Dir(f.Path)); {
	case f.InLibrary():
		return f.Errorf("belongs to a library and cannot be changed")
	case f.err != nil && !errors.Is(f.err, fs.ErrNotExist):
		return f.Errorf("cannot be replaced: %v", f.err)
	case w.Confine != "" && !reallyWithin(w.Confine, w.placeOnDisk(f.Path)), !f.named && p != nil && !p.holds(w.placeOnDisk(f.Path)):
		return f.Errorf("would have to change, but it lies outside the project, behind a link")
	}
	return nil
}

// holds reports whether a path, once links are followed, is in the project but not in Git's folder.
func (p *Project) holds(path string) bool {
	relative, inside := Within(realPath(p.Root, 0), realPath(path, 0))
	return inside && !strings.Contains("/"+strings.ToLower(relative)+"/", "/.git/")
}

func (f *File) assume(content []byte) {
	f.assumed, f.loaded, f.existed, f.exists, f.original, f.source = true, true, true, true, content, content
}

// Assume takes a file to be on the disk with these contents, without looking.
func (f *File) Assume(content []byte) {
	f.assume(content)
	f.workspace.enter(f.Path, false)
}

// Before returns a workspace in which nothing is staged, and every file that this one read is as it was then.
func (w *Workspace) Before() *Workspace {
	before := NewWorkspace(w.Dir)
	before.Confine = w.Confine
	for _, f := range w.order {
		if f.loaded && f.existed && !f.InLibrary() {
			before.At(f.origin).assume(f.original)
		}
	}
	return before
}

// Origin returns where the file is on the disk until staged moves are made.
func (f *File) Origin() string { return f.origin }

// Moves returns the staged moves, in order.
func (w *Workspace) Moves() []Move { return w.moves }

// Move stages the move of a file or folder. The Files under it get their new paths.
func (w *Workspace) Move(from, to string) error {
	isFolder, exists := w.kind(from)
	if _, inside := Within(from, to); inside || !exists {
		return fmt.Errorf("%s cannot be moved to %s", w.Display(from), w.Display(to))
	}
	for _, path := range []string{from, to} {
		if p := w.ProjectAt(filepath.Dir(path)); p != nil && !reallyWithin(p.Root, w.placeOnDisk(filepath.Dir(path))) {
			return fmt.Errorf("%s lies outside the project, behind a link", w.Display(path))
		}
	}
	if target, err := os.Readlink(w.diskPath(from)); err == nil && !filepath.IsAbs(target) && filepath.Dir(from) != filepath.Dir(to) {
		return fmt.Errorf("%s is a link to %s, and would lead elsewhere from another folder", w.Display(from), target)
	}
	onDisk, isLink := w.onDisk(from), w.list(filepath.Dir(from)).links[filepath.Base(from)]
	w.leave(from)
	w.enter(to, isFolder)
	if l := w.list(filepath.Dir(to)); isLink {
		if l.links == nil {
			l.links = map[string]bool{}
		}
		l.links[filepath.Base(to)] = true
	}
	moved := map[string]*listing{}
	for path, l := range w.listings {
		if rest, inside := Within(from, path); inside {
			moved[filepath.Join(to, rest)] = l
			delete(w.listings, path)
		} else if _, stale := Within(to, path); stale {
			delete(w.listings, path)
		}
	}
	for path, l := range moved {
		w.listings[path] = l
	}
	maps.DeleteFunc(w.files, func(path string, _ *File) bool {
		_, stale := Within(to, path)
		return stale
	})
	for _, f := range w.order {
		if rest, inside := Within(from, f.Path); inside && w.files[f.Path] == f {
			if err := f.relocate(filepath.Join(to, rest)); err != nil {
				return err
			}
		}
	}
	if onDisk {
		w.moves = append(w.moves, Move{from, to})
	}
	clear(w.projects)
	return nil
}

// onDisk reports whether something will be at a path once the staged moves are made, and before any file is written.
func (w *Workspace) onDisk(path string) bool {
	for _, move := range slices.Backward(w.moves) {
		if rest, inside := Within(move.To, path); inside {
			path = filepath.Join(move.From, rest)
		} else if _, above := Within(path, move.To); above {
			return true
		} else if _, vacated := Within(move.From, path); vacated {
			return false
		}
	}
	_, err := os.Lstat(path)
	return err == nil
}

func (f *File) relocate(path string) (err error) {
	w := f.workspace
	delete(w.files, f.Path)
	f.Path, f.Name, w.files[path] = path, w.Display(path), f
	if kind := f.typeAt(path); kind != f.Type {
		if f.doc != nil && f.doc.Edited() {
			f.source, err = f.doc.Bytes()
		}
		f.Type = kind
		f.setDocument(nil)
	} else if f.doc != nil {
		f.doc.Name = f.Name
	}
	if f.doc == nil { // a document's nodes go along, and have no relative paths
		f.tell(document.Node{}, Replaced)
	}
	return err
}

// placeOnDisk returns the path through which links can be followed before the staged moves are made.
func (w *Workspace) placeOnDisk(path string) string {
	if place := w.diskPath(path); place != "" {
		return place
	}
	return w.placeOnDisk(filepath.Dir(path)) // a move has made room, so no link is left here
}

// diskPath undoes the staged moves. It returns "" for a path that they vacated.
func (w *Workspace) diskPath(path string) string {
	for _, move := range slices.Backward(w.moves) {
		if rest, inside := Within(move.To, path); inside {
			path = filepath.Join(move.From, rest)
		} else if _, vacated := Within(move.From, path); vacated {
			return ""
		}
	}
	return path
}

// changed forgets what was learnt from a file that now says something else.
func (w *Workspace) changed(path string) {
	if name := filepath.Base(path); name == SettingsName || name == IgnoreName || name == ConfigName {
		clear(w.projects)
	}
}
