package project

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/refold/refold/internal/store/snapshot"
)

// A listing is a folder as the workspace has it: the snapshot's own, until a change is staged in it.
type listing struct {
	*snapshot.Listing
	once   sync.Once
	cloned bool
}

func (l *listing) forChange() *snapshot.Listing {
	if !l.cloned {
		l.Listing, l.cloned = l.Clone(), true
	}
	return l.Listing
}

func (w *Workspace) list(folder string) *listing {
	w.mutex.Lock()
	l := w.listings[folder]
	if l == nil {
		l = &listing{}
		w.listings[folder] = l
		w.known.add(folder)
	}
	w.mutex.Unlock()
	l.once.Do(func() {
		origin := w.moved.Origin(folder)
		l.Listing = w.base.List(origin)
		for _, link := range l.Links() {
			if w.Confine != "" && !reallyWithin(w.Confine, filepath.Join(origin, link)) {
				l.forChange().Remove(link)
			}
		}
	})
	return l
}

// Entries returns the names in a folder, sorted.
func (w *Workspace) Entries(folder string) []string { return slices.Clone(w.list(folder).Names()) }

// MindCase reads a folder's listing, after which Exists and IsFolder tell letter case apart there on every system.
func (w *Workspace) MindCase(folder string) { w.list(folder) }

// kind looks a path up in its folder's listing if that has been read, which any staged
// change sees to, and otherwise asks the snapshot.
func (w *Workspace) kind(path string) (isFolder, exists bool) {
	parent := filepath.Dir(path)
	w.mutex.Lock()
	_, listed := w.listings[parent]
	w.mutex.Unlock()
	if listed && parent != path {
		entry, found := w.list(parent).Get(filepath.Base(path))
		return entry.IsFolder, found
	}
	return w.base.Kind(w.moved.Origin(path))
}

// Exists reports whether a file or folder is at an absolute path.
func (w *Workspace) Exists(path string) bool {
	_, exists := w.kind(path)
	return exists
}

// IsFolder reports whether a folder is at an absolute path.
func (w *Workspace) IsFolder(path string) bool {
	isFolder, _ := w.kind(path)
	return isFolder
}

func (w *Workspace) isFile(path string) bool {
	isFolder, exists := w.kind(path)
	return exists && !isFolder
}

// enter adds a staged path, and the folders above it, to the listings.
func (w *Workspace) enter(path string, entry snapshot.Entry) {
	parent := filepath.Dir(path)
	if parent == path {
		return
	}
	if !w.IsFolder(parent) {
		w.enter(parent, snapshot.Entry{IsFolder: true})
	}
	w.list(parent).forChange().Put(filepath.Base(path), entry)
}

func (w *Workspace) leave(path string) {
	w.list(filepath.Dir(path)).forChange().Remove(filepath.Base(path))
}

// realPath follows links, also in a path whose end does not exist yet.
func realPath(path string, hops int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	parent = realPath(parent, hops)
	const mostHops = 40
	if target, err := os.Readlink(path); err == nil && hops < mostHops {
		if !filepath.IsAbs(target) {
			target = filepath.Join(parent, target)
		}
		return realPath(filepath.Clean(target), hops+1)
	}
	return filepath.Join(parent, filepath.Base(path))
}
