// Package project is what an operation sees of a snapshot: files, the projects
// around them, their libraries, and the changes staged so far.
package project

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/moved"
	"github.com/refold/refold/internal/store/snapshot"
)

// Workspace is one transaction over a snapshot, or a read-only view of one. It shows staged
// changes as if they were made; nothing reaches the disk until they are committed.
// Reading is safe from many goroutines; staging is not.
type Workspace struct {
	// Dir is the absolute folder that relative paths start from.
	Dir string
	// Confine, if set, is a folder that no path may leave, not even through a link.
	Confine string
	// OnProject, if set, is called before anything in a project, or in a folder that is in none, is read.
	OnProject func(root string) error

	base   *snapshot.Snapshot
	oneOff bool       // the snapshot ends with this run, so memory counts for more than a second reading
	isView bool       // its documents are shared, and nothing may edit them
	after  *Workspace // the transaction that this view is the start of

	mutex    sync.Mutex
	files    map[string]*File
	order    []*File
	listings map[string]*listing
	projects map[string]*Project // by any folder that was asked about; nil outside projects
	notes    []string

	moves    []Move
	moved    moved.Paths
	known    pathTree           // the keys of the three maps above; nil until the first move
	unlinked map[[2]string]bool // a project's root, and a folder that no link leads out of it

	finishers []Finisher
	observer  func(*File, document.Node, Cause)
	owners    sync.Map // the file of each document
}

// NewWorkspace starts a transaction on the disk as it is now.
func NewWorkspace(dir string) *Workspace {
	w := Begin(snapshot.New(), dir)
	w.oneOff = true
	return w
}

// Begin starts a transaction on a snapshot. It edits documents of its own, so the snapshot stays as it is.
func Begin(base *snapshot.Snapshot, dir string) *Workspace {
	return &Workspace{Dir: dir, base: base, files: map[string]*File{}, listings: map[string]*listing{}, projects: map[string]*Project{}}
}

// View returns a workspace for reading alone. It shares parsed documents with all other views of the same sources.
func View(base *snapshot.Snapshot, dir string) *Workspace {
	w := Begin(base, dir)
	w.isView = true
	return w
}

// Before returns a view of the snapshot that the workspace started from. The view copies the documents that the
// workspace has parsed and not edited, so it must not be read at the very moment at which the workspace stages a change.
func (w *Workspace) Before() *Workspace {
	before := View(w.base, w.Dir)
	before.Confine, before.oneOff, before.after = w.Confine, w.oneOff, w
	return before
}

// Abs makes a user's path absolute.
func (w *Workspace) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(w.Dir, path)
}

// Display gives a path as messages show it: from the working folder where that is shorter.
func (w *Workspace) Display(path string) string {
	if relative, inside := Within(w.Dir, path); inside {
		return relative
	}
	if relative, err := filepath.Rel(w.Dir, path); err == nil && len(relative) < len(path) {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(path)
}

// Within returns a clean path's place under a folder, with slashes; the folder itself is ".".
func Within(folder, path string) (relative string, inside bool) {
	if path == folder {
		return ".", true
	}
	const separator = string(filepath.Separator)
	if rest, starts := strings.CutPrefix(path, strings.TrimSuffix(folder, separator)); starts && strings.HasPrefix(rest, separator) {
		return filepath.ToSlash(rest[1:]), true
	}
	return filepath.ToSlash(path), false
}

// enterLoose gets a folder ready that is in no project.
func (w *Workspace) enterLoose(folder string) error {
	if w.OnProject == nil {
		return nil
	}
	return w.OnProject(folder)
}

// File returns the file that a user named, which need not exist.
func (w *Workspace) File(path string) (*File, error) {
	f, err := w.Derived(path)
	if err == nil {
		f.named = true
	}
	return f, err
}

// Derived is File for a name that refold chose. A link in its place may not lead a write out of the project.
func (w *Workspace) Derived(path string) (*File, error) {
	located, err := w.Locate(path)
	if err != nil {
		return nil, err
	}
	return w.At(located), nil
}

// At returns the file at an absolute path, which need not exist.
func (w *Workspace) At(path string) *File {
	w.mutex.Lock()
	f := w.files[path]
	w.mutex.Unlock()
	if f != nil {
		return f
	}
	f = &File{Path: path, Name: w.Display(path), workspace: w, origin: w.moved.Origin(path)}
	f.Type = f.typeAt(path) // without the lock, as it may read an extension's files
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if earlier := w.files[path]; earlier != nil {
		return earlier
	}
	w.files[path] = f
	w.known.add(path)
	w.order = append(w.order, f)
	return f
}

// ProjectAt returns the nearest project at or above a path, or nil.
func (w *Workspace) ProjectAt(path string) *Project {
	w.mutex.Lock()
	p, known := w.projects[path]
	w.mutex.Unlock()
	if known {
		return p
	}
	if w.isFile(filepath.Join(path, SettingsName)) {
		p = &Project{Root: path, workspace: w}
		if w.OnProject != nil {
			p.err = w.OnProject(path)
		}
	} else if parent := filepath.Dir(path); parent != path && path != w.Confine {
		p = w.ProjectAt(parent)
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if earlier, known := w.projects[path]; known {
		return earlier
	}
	w.projects[path] = p
	w.known.add(path)
	return p
}

// Notef records something that the user should know. The same note is kept once.
func (w *Workspace) Notef(format string, args ...any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.notes = append(w.notes, fmt.Sprintf(format, args...))
}

// Notes returns what was recorded.
func (w *Workspace) Notes() []string {
	var notes []string
	seen := map[string]bool{}
	for _, note := range w.notes {
		if !seen[note] {
			notes, seen[note] = append(notes, note), true
		}
	}
	return notes
}

// FilesRead lists the files whose contents were asked for.
func (w *Workspace) FilesRead() []string {
	var names []string
	for _, f := range w.order {
		if f.loaded && f.existed {
			names = append(names, f.Name)
		}
	}
	return names
}

// reallyWithin reports whether a path is still under the folder once links are followed.
func reallyWithin(folder, path string) bool {
	_, inside := Within(realPath(folder, 0), realPath(path, 0))
	return inside
}
