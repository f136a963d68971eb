// Package snapshot is the files at one moment: the disk, under an overlay of unsaved text.
//
// Each file and folder is read on first use and never again. Everything here is safe from many
// goroutines, and all paths are clean and absolute.
package snapshot

import (
	"maps"
	"os"
	"path/filepath"
	"sync"
)

// Snapshot never changes its answer about a path. One that is derived from it shares all that did not change.
type Snapshot struct {
	disk    *disk
	overlay map[string]*Source
	implied map[string]func() *Listing // the folders above the overlay's files, with those files in them
}

// disk is what has been asked of the file system so far.
type disk struct {
	mutex    sync.Mutex
	sources  map[string]*Source
	listings map[string]func() *Listing
	kinds    map[string]func() (isFolder, exists bool)
}

// New returns a snapshot of the disk, of which nothing is read yet.
func New() *Snapshot {
	return &Snapshot{disk: &disk{sources: map[string]*Source{}, listings: map[string]func() *Listing{}, kinds: map[string]func() (bool, bool){}}}
}

// WithText returns a snapshot in which a file holds the text, whatever the disk has. The caller must not change the text.
func (s *Snapshot) WithText(path string, text []byte) *Snapshot {
	overlay := map[string]*Source{}
	maps.Copy(overlay, s.overlay)
	overlay[path] = Of(text)
	return stack(s.disk, overlay)
}

// WithoutText returns a snapshot in which a file is the disk's again.
func (s *Snapshot) WithoutText(path string) *Snapshot {
	overlay := maps.Clone(s.overlay)
	delete(overlay, path)
	return stack(s.disk, overlay)
}

// WithChanged returns a snapshot that reads these paths, and all below them, afresh. The overlay stays.
// A file that is also reached through a link must be given under each of its paths.
func (s *Snapshot) WithChanged(paths ...string) *Snapshot {
	changed, above := map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		changed[path] = true
		for ; filepath.Dir(path) != path; path = filepath.Dir(path) {
			above[filepath.Dir(path)] = true // it may have come or gone with the file
		}
	}
	isStale := func(path string) bool {
		if above[path] {
			return true
		}
		for end := len(path); end > 0; end-- {
			if (end == len(path) || os.IsPathSeparator(path[end]) || os.IsPathSeparator(path[end-1])) && changed[path[:end]] {
				return true
			}
		}
		return false
	}
	d := s.disk
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return stack(&disk{sources: without(d.sources, isStale), listings: without(d.listings, isStale), kinds: without(d.kinds, isStale)}, s.overlay)
}

func without[T any](byPath map[string]T, isStale func(string) bool) map[string]T {
	kept := maps.Clone(byPath)
	maps.DeleteFunc(kept, func(path string, _ T) bool { return isStale(path) })
	return kept
}

// stack makes a snapshot of an overlay on a disk.
func stack(d *disk, overlay map[string]*Source) *Snapshot {
	names := map[string]map[string]bool{} // by folder: whether each is a folder itself
	for path := range overlay {
		for isFolder := false; filepath.Dir(path) != path; path, isFolder = filepath.Dir(path), true {
			if names[filepath.Dir(path)] == nil {
				names[filepath.Dir(path)] = map[string]bool{}
			}
			names[filepath.Dir(path)][filepath.Base(path)] = isFolder
		}
	}
	next := &Snapshot{disk: d, overlay: overlay, implied: make(map[string]func() *Listing, len(names))}
	for folder, added := range names {
		next.implied[folder] = sync.OnceValue(func() *Listing { return d.list(folder).with(added) })
	}
	return next
}

// entry returns what one of the disk's maps has for a path, adding it if need be.
func entry[T any](d *disk, byPath map[string]T, path string, create func() T) T {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	found, known := byPath[path]
	if !known {
		found = create()
		byPath[path] = found
	}
	return found
}

// Source returns the contents of a file, which need not exist. It reads nothing yet.
func (s *Snapshot) Source(path string) *Source {
	if source := s.overlay[path]; source != nil {
		return source
	}
	return entry(s.disk, s.disk.sources, path, func() *Source { return &Source{path: path} })
}

// HasText reports whether a file is in the overlay.
func (s *Snapshot) HasText(path string) bool { return s.overlay[path] != nil }

// List returns what a folder holds. The caller must not change it.
func (s *Snapshot) List(folder string) *Listing {
	if listing := s.implied[folder]; listing != nil {
		return listing()
	}
	return s.disk.list(folder)
}

func (d *disk) list(folder string) *Listing {
	return entry(d, d.listings, folder, func() func() *Listing {
		return sync.OnceValue(func() *Listing { return readListing(folder) })
	})()
}

// Kind says what is at a path, without listing its folder. Letter case counts only where the system has it so.
func (s *Snapshot) Kind(path string) (isFolder, exists bool) {
	if s.HasText(path) || s.implied[path] != nil {
		return !s.HasText(path), true
	}
	return entry(s.disk, s.disk.kinds, path, func() func() (bool, bool) {
		return sync.OnceValues(func() (bool, bool) {
			info, err := os.Stat(path)
			return err == nil && info.IsDir(), err == nil
		})
	})()
}

// Forget frees a file's memory, at the price of reading it again. As that may give another answer,
// it is only for a caller that made the snapshot and has shared it with nobody.
func (s *Snapshot) Forget(path string) {
	s.disk.mutex.Lock()
	defer s.disk.mutex.Unlock()
	delete(s.disk.sources, path)
}
