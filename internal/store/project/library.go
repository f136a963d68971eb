package project

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/store/snapshot"
)

// libraries is what a project's dependencies add to it: the zips of the declared URLs
// in .internal/lib, and copies unpacked into .deps.
type libraries struct {
	declared    []Library
	mounts      []mount
	unpacked    string
	unpackedTop map[string]bool
	unfetched   bool

	mutex sync.Mutex
	files map[string]*File // those that were asked for
}

// A mount is an archive, and its name in messages.
type mount struct {
	*archive
	name string
}

// Libraries returns the project's dependencies, in the order declared. The caller must not change them.
func (p *Project) Libraries() []Library { return p.loadLibraries().declared }

// TopFolders returns the names at the project's root, with the folders that its libraries add.
func (p *Project) TopFolders() []string {
	return append(p.workspace.Entries(p.Root), p.LibraryFolders()...)
}

// LibraryFolders returns the names of the top folders that the project's libraries add, sorted.
func (p *Project) LibraryFolders() (names []string) {
	l := p.loadLibraries()
	for folder := range l.unpackedTop {
		names = append(names, folder[1:])
	}
	for _, m := range l.mounts {
		names = append(names, m.shared...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *Project) loadLibraries() *libraries {
	l, w := &p.libraries, p.workspace
	p.libraryOnce.Do(func() {
		l.files, l.unpackedTop, l.declared = map[string]*File{}, map[string]bool{}, p.declared()
		top := w.list(p.Root)
		if len(l.declared) > 0 && top.HasFolder(".internal") {
			l.mount(p)
		}
		fetched := len(l.mounts)
		if top.HasFolder(".deps") {
			l.unpacked = p.Path("/.deps")
			for _, name := range w.Entries(l.unpacked) {
				if l.unpackedTop["/"+name] = true; name != "builtins" && w.IsFolder(filepath.Join(l.unpacked, name)) {
					fetched++
				}
			}
		}
		l.unfetched = fetched < len(l.declared)
	})
	return l
}

// mount opens the zip of each declared library. One that Defold would leave out, for a collision or for its version,
// is mounted all the same: check reports that cause once, and not every path that it breaks.
func (l *libraries) mount(p *Project) {
	cached := p.workspace.Entries(p.Path(LibraryCache))
	archives := make([]*archive, len(l.declared))
	var group sync.WaitGroup
	for i := range l.declared {
		if name, tag := findCached(l.declared[i].URL, cached); name != "" {
			zip := p.workspace.At(p.Path(LibraryCache + "/" + name))
			l.declared[i].Zip, l.declared[i].Tag = zip, tag
			group.Go(func() { archives[i] = archiveOf(zip.Source()) })
		}
	}
	group.Wait()
	for i, a := range archives {
		switch library := &l.declared[i]; {
		case a == nil:
		case a.err != nil:
			library.Err = a.err
		default:
			library.archive, l.mounts = a, append(l.mounts, mount{a, library.Zip.Name})
		}
	}
}

// file returns the workspace's one File for a library's.
func (l *libraries) file(p *Project, resource, name string, source *snapshot.Source) Resolution {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	f, w := l.files[resource], p.workspace
	if f == nil {
		f = &File{Path: p.Path(resource), Name: name, Type: p.Schemas().TypeOf(resource), workspace: w, inLibrary: true, original: source, source: source}
		l.files[resource] = f
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.order = append(w.order, f) // so that an edit to it is refused, not lost
	}
	return Resolution{Status: Found, File: f}
}

func (l *libraries) hasFolder(resource string) bool {
	return l.unpackedTop[resource] || slices.ContainsFunc(l.mounts, func(m mount) bool { return m.folders[resource] })
}

func (l *libraries) resolve(p *Project, resource string) Resolution {
	for _, m := range l.mounts {
		if source := m.files[resource]; source != nil {
			return l.file(p, resource, m.name+resource, source)
		}
	}
	if l.hasFolder(resource) {
		return Resolution{Status: Folder}
	}
	if l.unpacked != "" {
		switch actual, isFolder, found := p.spelling(l.unpacked, resource); {
		case found && actual != resource:
			return Resolution{Status: WrongCase, Actual: actual}
		case found && isFolder:
			return Resolution{Status: Folder}
		case found:
			w, onDisk := p.workspace, below(l.unpacked, resource)
			return l.file(p, resource, w.Display(onDisk), w.base.Source(w.moved.Origin(onDisk)))
		}
	}
	top, _, _ := strings.Cut(resource[1:], "/")
	for _, m := range l.mounts {
		if !m.folders["/"+top] && !m.folders["/"+strings.ToLower(top)] {
			continue
		}
		for _, other := range m.order {
			if strings.EqualFold(other, resource) {
				return Resolution{Status: WrongCase, Actual: other}
			}
		}
	}
	return Resolution{}
}
