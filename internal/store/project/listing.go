package project

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A listing is the names in a folder, with staged changes made. Paths are judged by
// listings, not by opening them, so that letter case counts on every system.
type listing struct {
	once     sync.Once
	isFolder map[string]bool
	links    map[string]bool
	err      error
	folded   atomic.Pointer[map[string]string] // the names by their lower case; made when a name is first missed
}

// inAnyCase returns the first name that differs from this one in letter case at most, or "".
func (l *listing) inAnyCase(name string) string {
	folded := l.folded.Load()
	if folded == nil {
		names := make(map[string]string, len(l.isFolder))
		for other := range l.isFolder {
			if key := fold(other); names[key] == "" || other < names[key] {
				names[key] = other
			}
		}
		folded = &names
		l.folded.Store(folded)
	}
	if other := (*folded)[fold(name)]; strings.EqualFold(other, name) { // fold alone takes ı for i
		return other
	}
	return ""
}

// fold goes by way of the upper case, as a letter can have two lower ones.
func fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }

func (w *Workspace) list(folder string) *listing {
	w.mutex.Lock()
	l := w.listings[folder]
	if l == nil {
		l = &listing{}
		w.listings[folder] = l
	}
	w.mutex.Unlock()
	l.once.Do(func() { l.read(w.diskPath(folder), w.Confine) })
	return l
}

func (l *listing) read(folder, confine string) {
	l.isFolder = map[string]bool{}
	dir, err := openAtOnce(folder)
	if err != nil {
		l.err = err
		return
	}
	defer dir.Close()
	var entries []fs.DirEntry
	entries, l.err = dir.ReadDir(-1)
	for _, entry := range entries {
		mode := entry.Type()
		if mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			path := filepath.Join(folder, entry.Name())
			target, err := os.Stat(path)
			if err != nil || confine != "" && !reallyWithin(confine, path) {
				continue
			}
			if l.links == nil {
				l.links = map[string]bool{}
			}
			mode, l.links[entry.Name()] = target.Mode().Type(), true
		}
		if mode.IsDir() || mode.IsRegular() {
			l.isFolder[entry.Name()] = mode.IsDir()
		}
	}
}

// Entries returns the names in a folder, sorted.
func (w *Workspace) Entries(folder string) []string {
	listed := w.list(folder).isFolder
	names := slices.AppendSeq(make([]string, 0, len(listed)), maps.Keys(listed))
	slices.Sort(names)
	return names
}

// kind looks a path up in its folder's listing if that has been read, which any staged
// change sees to, and otherwise asks the disk.
func (w *Workspace) kind(path string) (isFolder, exists bool) {
	parent := filepath.Dir(path)
	w.mutex.Lock()
	_, listed := w.listings[parent]
	w.mutex.Unlock()
	if listed && parent != path {
		isFolder, exists = w.list(parent).isFolder[filepath.Base(path)]
		return isFolder, exists
	}
	info, err := os.Stat(w.diskPath(path))
	return err == nil && info.IsDir(), err == nil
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
func (w *Workspace) enter(path string, isFolder bool) {
	parent := filepath.Dir(path)
	if parent == path {
		return
	}
	if !w.IsFolder(parent) {
		w.enter(parent, true)
	}
	l := w.list(parent)
	l.isFolder[filepath.Base(path)], l.err = isFolder, nil
	l.folded.Store(nil)
}

func (w *Workspace) leave(path string) {
	l := w.list(filepath.Dir(path))
	delete(l.isFolder, filepath.Base(path))
	l.folded.Store(nil)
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
