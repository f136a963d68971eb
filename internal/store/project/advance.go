package project

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/store/snapshot"
)

// This file lets a view follow a project that is being edited, instead of starting again for each key.

// Difference is how a later snapshot differs from a view at one path.
type Difference uint8

// The differences.
const (
	Unnoticed  Difference = iota // in nothing that the view has read
	InContents                   // a text-format or Lua file says something else
	InSetup                      // something came or went, or a file changed that decides how others are read
)

// Snapshot returns what the workspace started from, or was last advanced to.
func (w *Workspace) Snapshot() *snapshot.Snapshot { return w.base }

// Compare tells how a later snapshot differs at a path below the view's folder.
func (w *Workspace) Compare(next *snapshot.Snapshot, path string) Difference {
	relative, inside := Within(w.Dir, path)
	if !inside || relative == "." || strings.HasPrefix(relative, ".deps/") {
		return InSetup
	}
	for at := path; at != w.Dir; at = filepath.Dir(at) {
		wasFolder, existed := w.kind(at)
		entry, exists := next.List(filepath.Dir(at)).Get(filepath.Base(at))
		if exists != existed || entry.IsFolder != wasFolder || at == path && wasFolder {
			return InSetup
		}
	}
	f := w.files[path]
	if f == nil || f.source == nil || f.source == next.Source(path) {
		return Unnoticed
	} else if !f.loaded { // only its start was read, which is not kept
		return InSetup
	}
	old, oldErr := f.source.Bytes()
	now, err := next.Source(path).Bytes()
	switch {
	case oldErr != nil || err != nil:
		return InSetup
	case bytes.Equal(old, now):
		return Unnoticed
	case f.IsLua(), f.Type != nil && !f.Type.FreeForm:
		return InContents
	}
	return InSetup
}

// Advance moves a view on to a later snapshot, from which it reads the given files again. The others stay as they were
// read, so the snapshot must not differ InSetup. Nothing may use the view meanwhile.
func (w *Workspace) Advance(next *snapshot.Snapshot, changed ...*File) {
	w.base = next
	for _, f := range changed {
		f.loaded, f.original, f.source = false, nil, nil
		f.load()
		f.setDocument(nil)
	}
}
