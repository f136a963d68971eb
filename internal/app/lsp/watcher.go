package lsp

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/refold/refold/internal/store/project"
)

// A watcher notices changes on disk, which many editors never report.
type watcher struct {
	ready chan struct{} // has a value when there is something to take
	inner *fsnotify.Watcher

	mutex   sync.Mutex
	roots   []string
	changed map[string]bool
}

// quiet is how long changes gather. A save or a checkout is many events.
const quiet = 30 * time.Millisecond

func newWatcher() *watcher {
	return &watcher{ready: make(chan struct{}, 1), changed: map[string]bool{}}
}

// isOutput reports whether a folder holds only what tools write for themselves. The libraries are not that.
func isOutput(root, folder string) bool {
	relative, _ := project.Within(root, folder)
	top, _, _ := strings.Cut(relative, "/")
	return top == "build" || top == ".editor_settings" || slices.Contains(strings.Split(relative, "/"), ".git") ||
		top == ".internal" && relative != top && relative != ".internal/lib"
}

// watch starts to watch a project.
func (w *watcher) watch(root string) (err error) {
	if w.inner == nil {
		if w.inner, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		go w.listen()
	}
	w.mutex.Lock()
	w.roots = append(w.roots, root)
	w.mutex.Unlock()
	return w.add(root, root, map[string]bool{})
}

// add watches a folder and those below it, as a watch does not go down by itself. It does nothing for a file.
func (w *watcher) add(root, folder string, followed map[string]bool) error {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || isOutput(root, folder) {
		return nil
	}
	if err := w.inner.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		return err
	}
	entries, _ := os.ReadDir(folder) // check reports a folder that cannot be listed
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.Type().IsRegular() {
			continue
		} else if !entry.IsDir() { // A link that leads back would be followed for ever.
			target, _ := filepath.EvalSymlinks(path)
			realRoot, _ := filepath.EvalSymlinks(root)
			_, isInside := project.Within(realRoot, target)
			if _, isAbove := project.Within(target, realRoot); isInside || isAbove || followed[target] {
				continue
			}
			followed[target] = true
		}
		if err := w.add(root, path, followed); err != nil {
			return err
		}
	}
	return nil
}

func (w *watcher) listen() {
	for isOpen := true; isOpen; {
		var event fsnotify.Event
		select {
		case event, isOpen = <-w.inner.Events:
		case _, isOpen = <-w.inner.Errors:
		}
		w.mutex.Lock()
		if len(w.changed) == 0 {
			time.AfterFunc(quiet, w.signal)
		}
		if event.Name == "" { // Events were lost, so anything may have changed.
			for _, root := range w.roots {
				w.changed[root] = true
			}
		} else if info, err := os.Stat(event.Name); err != nil || !info.IsDir() || event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
			w.changed[filepath.Clean(event.Name)] = true
		}
		w.mutex.Unlock()
	}
}

func (w *watcher) signal() {
	select {
	case w.ready <- struct{}{}:
	default:
	}
}

// take returns the paths that have changed, and watches the folders among them before anyone reads those.
func (w *watcher) take() (paths []string, err error) {
	w.mutex.Lock()
	changed, roots := w.changed, w.roots
	w.changed = map[string]bool{}
	w.mutex.Unlock()
	if len(changed) == 0 {
		return nil, nil
	}
	// The watches below a folder that has moved would go on giving its old name.
	for _, folder := range w.inner.WatchList() {
		for above := folder; above != filepath.Dir(above); above = filepath.Dir(above) {
			if changed[above] {
				_ = w.inner.Remove(folder) // it may have ended by itself
			}
		}
	}
	paths = slices.Sorted(maps.Keys(changed))
	for _, path := range paths {
		for _, root := range roots {
			if _, isInside := project.Within(root, path); isInside && err == nil {
				err = w.add(root, path, map[string]bool{})
			}
		}
	}
	return paths, err
}

func (w *watcher) close() {
	if w.inner != nil {
		_ = w.inner.Close() // nothing was written
	}
}
