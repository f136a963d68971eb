package project

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/snapshot"
)

// Change is what a transaction does to one file's contents.
type Change struct {
	File     *File
	Old, New []byte
	Created  bool
	Deleted  bool
}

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
			f.source = snapshot.Of(rendered)
			f.setDocument(nil)
			f.kept.Store(false)
			f.tell(document.Node{}, Rendered)
			reclaim(len(rendered))
		}
		if f.source == f.original {
			continue
		}
		old, _ := f.original.Bytes() // writable reports a failure
		content := f.load()
		if f.exists == f.existed && bytes.Equal(content, old) {
			continue
		}
		if err := f.writable(); err != nil {
			return nil, err
		}
		changes = append(changes, Change{f, old, content, !f.existed, !f.exists})
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.File.Path, b.File.Path) })
	return changes, nil
}

func (f *File) writable() error {
	w := f.workspace
	switch p := w.ProjectAt(filepath.Dir(f.Path)); {
	case f.InLibrary():
		return f.Errorf("belongs to a library and cannot be changed")
	case w.isView:
		return f.Errorf("is open for reading only")
	case f.failure() != nil:
		return f.Errorf("cannot be replaced: %v", f.failure())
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

// Assume puts contents into the snapshot's overlay, so that the file has had them from the start.
func (f *File) Assume(content []byte) {
	w := f.workspace
	w.base = w.base.WithText(f.origin, content)
	f.loaded, f.original, f.source = false, nil, nil
	f.load()
	f.setDocument(nil)
	w.enter(f.Path, snapshot.Entry{})
}

// changed forgets what was learnt from a file or folder that now says something else.
func (w *Workspace) changed(path string) {
	name, slashed := filepath.Base(path), filepath.ToSlash(path)+"/"
	if name == SettingsName || name == IgnoreName || name == ConfigName || strings.Contains(slashed, "/.internal/") || strings.Contains(slashed, "/.deps/") {
		clear(w.projects)
	}
}
