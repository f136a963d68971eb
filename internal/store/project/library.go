package project

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/snapshot"
)

// libraries is what a project's dependencies add to it: the zips that the editor
// fetched into .internal/lib, and copies unpacked into .deps.
type libraries struct {
	mounts      []mount
	unpacked    string
	unpackedTop map[string]bool
	unfetched   bool
	faults      []error

	mutex sync.Mutex
	files map[string]*File // those that were asked for
}

// A mount is an archive, and its name in messages.
type mount struct {
	*archive
	name string
}

// Dependencies returns the URLs of the project's libraries.
func (p *Project) Dependencies() []string {
	urls := SplitList(p.Settings().Get("project", "dependencies"))
	for _, entry := range p.Settings().List("project", "dependencies") {
		if entry.Value != "" {
			urls = append(urls, entry.Value)
		}
	}
	return urls
}

// SplitList splits a setting on commas and spaces.
func SplitList(setting string) []string {
	return strings.FieldsFunc(setting, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
}

// TopFolders returns the names at the project's root, with the folders that its libraries add.
func (p *Project) TopFolders() []string {
	names, l := p.workspace.Entries(p.Root), p.loadLibraries()
	added := map[string]bool{}
	maps.Copy(added, l.unpackedTop)
	for _, m := range l.mounts {
		maps.Copy(added, m.folders)
	}
	for folder := range added {
		if path.Dir(folder) == "/" {
			names = append(names, folder[1:])
		}
	}
	return names
}

// LibraryFaults returns an error for each library archive that cannot be used.
func (p *Project) LibraryFaults() []error { return p.loadLibraries().faults }

func (p *Project) loadLibraries() *libraries {
	l, w := &p.libraries, p.workspace
	p.libraryOnce.Do(func() {
		l.files, l.unpackedTop = map[string]*File{}, map[string]bool{}
		fetched, top := 0, w.list(p.Root)
		if top.HasFolder(".internal") {
			for _, name := range w.Entries(p.Path("/.internal/lib")) {
				if schema.Extension(name) != "zip" {
					continue
				}
				f := w.At(p.Path("/.internal/lib/" + name))
				if a := archiveOf(f.Source()); a.err != nil {
					l.faults = append(l.faults, f.Errorf("cannot be used as a library: %v", a.err))
				} else {
					l.mounts = append(l.mounts, mount{a, f.Name})
					fetched++
				}
			}
		}
		if top.HasFolder(".deps") {
			l.unpacked = p.Path("/.deps")
			for _, name := range w.Entries(l.unpacked) {
				if l.unpackedTop["/"+name] = true; name != "builtins" && w.IsFolder(filepath.Join(l.unpacked, name)) {
					fetched++
				}
			}
		}
		l.unfetched = fetched < len(p.Dependencies())
	})
	return l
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
		for other := range m.files {
			if strings.EqualFold(other, resource) {
				return Resolution{Status: WrongCase, Actual: other}
			}
		}
	}
	return Resolution{}
}
