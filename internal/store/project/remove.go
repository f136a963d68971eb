package project

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/snapshot"
)

// Remove stages the removal of a file, a link or a whole folder, none of which is read. Edits staged in them are dropped.
// It returns a change, with no contents, for each file that the workspace knew there.
func (w *Workspace) Remove(path string) (removed []Change, err error) {
	p := w.ProjectAt(filepath.Dir(path))
	if p == nil || !w.Exists(path) {
		return nil, fmt.Errorf("%s cannot be removed", w.Display(path))
	} else if !w.staysIn(p, filepath.Dir(path)) {
		return nil, fmt.Errorf("%s lies outside the project, behind a link", w.Display(path))
	}
	var files []*File
	known := w.takeKnown(path)
	for _, below := range known {
		if f := w.files[below]; f != nil && w.isFile(below) {
			files = append(files, f)
		}
	}
	if w.leave(path); w.onDisk(path) {
		w.moves = append(w.moves, Move{From: path})
		w.moved.Add(path, filepath.Join(p.Root, "\x00"+strconv.Itoa(len(w.moves)))) // no real path leads there
	}
	for _, below := range known {
		w.forget(below)
	}
	w.changed(path)
	for _, f := range files {
		f.original = w.base.Source("")
		f.source, f.loaded, f.existed, f.exists = f.original, true, false, false
		f.setDocument(nil)
		f.tell(document.Node{}, Replaced)
		removed = append(removed, Change{File: f, Deleted: true})
	}
	return removed, nil
}

// MakeFolder stages an empty folder. One that gets a file needs no call.
func (w *Workspace) MakeFolder(path string) error {
	if p := w.ProjectAt(filepath.Dir(path)); p != nil && !w.staysIn(p, filepath.Dir(path)) {
		return fmt.Errorf("%s lies outside the project, behind a link", w.Display(path))
	}
	w.enter(path, snapshot.Entry{IsFolder: true})
	w.moves = append(w.moves, Move{To: path})
	return nil
}
