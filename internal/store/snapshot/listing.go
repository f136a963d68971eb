package snapshot

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Listing is the names in a folder. Paths are judged by listings, not by opening them,
// so that letter case counts on every system.
type Listing struct {
	Err error // why the folder cannot be read

	entries map[string]Entry
	links   []string

	mutex  sync.Mutex
	sorted []string
	folded map[string][]string // the names by their lower case; made when a name is first missed
}

// Entry is what has a name in a folder. A link counts as what it leads to.
type Entry struct{ IsFolder, IsLink bool }

func readListing(folder string) *Listing {
	dir, err := openAtOnce(folder)
	if err != nil {
		return &Listing{Err: err}
	}
	defer dir.Close()
	found, err := dir.ReadDir(-1)
	l := &Listing{Err: err, entries: make(map[string]Entry, len(found))}
	for _, entry := range found {
		mode := entry.Type()
		isLink := mode&(fs.ModeSymlink|fs.ModeIrregular) != 0
		if isLink {
			target, err := os.Stat(filepath.Join(folder, entry.Name()))
			if err != nil {
				continue
			}
			mode, l.links = target.Mode().Type(), append(l.links, entry.Name())
		}
		if mode.IsDir() || mode.IsRegular() {
			l.entries[entry.Name()] = Entry{mode.IsDir(), isLink}
		}
	}
	return l
}

// Get looks a name up in its exact letter case.
func (l *Listing) Get(name string) (entry Entry, found bool) {
	entry, found = l.entries[name]
	return entry, found
}

// HasFolder reports whether a folder has the name.
func (l *Listing) HasFolder(name string) bool { return l.entries[name].IsFolder }

// Links returns the names that were links when the folder was read.
func (l *Listing) Links() []string { return l.links }

// Names returns every name, sorted. The caller must not change them.
func (l *Listing) Names() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.sorted == nil {
		l.sorted = slices.AppendSeq(make([]string, 0, len(l.entries)), maps.Keys(l.entries))
		slices.Sort(l.sorted)
	}
	return l.sorted
}

// InAnyCase returns the first name that differs from this one in letter case at most, or "".
func (l *Listing) InAnyCase(name string) (first string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.folded == nil {
		l.folded = make(map[string][]string, len(l.entries))
		for other := range l.entries {
			l.noteCase(other)
		}
	}
	for _, other := range l.folded[fold(name)] {
		_, present := l.entries[other]
		if present && strings.EqualFold(other, name) && (first == "" || other < first) { // fold alone takes ı for i
			first = other
		}
	}
	return first
}

func (l *Listing) noteCase(name string) {
	if key := fold(name); !slices.Contains(l.folded[key], name) {
		l.folded[key] = append(l.folded[key], name)
	}
}

// fold goes by way of the upper case, as a letter can have two lower ones.
func fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// Clone returns a listing that the caller may change, from one goroutine.
func (l *Listing) Clone() *Listing {
	clone := &Listing{Err: l.Err, links: l.links, entries: make(map[string]Entry, len(l.entries))}
	maps.Copy(clone.entries, l.entries)
	return clone
}

// Put adds a name to a clone.
func (l *Listing) Put(name string, entry Entry) {
	if l.entries[name], l.Err, l.sorted = entry, nil, nil; l.folded != nil {
		l.noteCase(name)
	}
}

// Remove takes a name from a clone.
func (l *Listing) Remove(name string) {
	delete(l.entries, name)
	l.sorted = nil
}

// with returns a listing that also has these names, of which it is given whether they are folders.
func (l *Listing) with(names map[string]bool) *Listing {
	result := l
	for name, isFolder := range names {
		if entry, found := l.entries[name]; !found || entry.IsFolder != isFolder {
			if result == l {
				result = l.Clone()
			}
			result.Put(name, Entry{IsFolder: isFolder})
		}
	}
	return result
}
