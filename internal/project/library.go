package project

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/refold/refold/internal/ini"
	"github.com/refold/refold/internal/schema"
)

// Limits on a library archive. Nothing is unpacked to the disk, and each file in it is held to MaxFileSize.
const (
	MaxLibrarySize  = 2 << 30
	MaxLibraryFiles = 200_000
)

// libraries is what a project's dependencies add to it: the zips that the editor
// fetched into .internal/lib, and copies unpacked into .deps.
type libraries struct {
	files     map[string]*File
	folders   map[string]bool
	unpacked  string
	unfetched bool
	faults    []error

	mutex sync.Mutex // files also gains those of unpacked, as they are asked for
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
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for folder := range l.folders {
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
		l.files, l.folders = map[string]*File{}, map[string]bool{}
		fetched, top := 0, w.list(p.Root).isFolder
		if top[".internal"] {
			for _, name := range w.Entries(p.Path("/.internal/lib")) {
				if schema.Extension(name) != "zip" {
					continue
				}
				archive := w.At(p.Path("/.internal/lib/" + name))
				if err := l.mount(p, archive); err != nil {
					l.faults = append(l.faults, archive.Errorf("cannot be used as a library: %v", err))
				} else {
					fetched++
				}
			}
		}
		if top[".deps"] {
			l.unpacked = p.Path("/.deps")
			for _, name := range w.Entries(l.unpacked) {
				if l.folders["/"+name] = true; name != "builtins" && w.IsFolder(filepath.Join(l.unpacked, name)) {
					fetched++
				}
			}
		}
		l.unfetched = fetched < len(p.Dependencies())
	})
	return l
}

// fileAt opens the archive for each read, so that no handle outlives its use.
type fileAt string

func (name fileAt) ReadAt(buffer []byte, offset int64) (int, error) {
	file, err := os.Open(string(name))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(buffer, offset)
}

func (l *libraries) mount(p *Project, archive *File) error {
	info, err := os.Stat(archive.origin)
	if err != nil {
		return err
	}
	if info.Size() > MaxLibrarySize {
		return fmt.Errorf("it is larger than %d GiB", MaxLibrarySize>>30)
	}
	reader, err := zip.NewReader(fileAt(archive.origin), info.Size())
	if reader == nil { // with a reader, the error is only about odd names, which are passed over below
		return err
	}
	if len(reader.File) > MaxLibraryFiles {
		return fmt.Errorf("it has more than %d files", MaxLibraryFiles)
	}
	prefix, shared, err := sharedFolders(reader)
	if err != nil {
		return err
	}
	for _, entry := range reader.File {
		rest, inside := strings.CutPrefix(entry.Name, prefix)
		resource := "/" + rest
		if !inside || path.Clean(resource) != resource || l.files[resource] != nil {
			continue
		}
		for _, folder := range shared {
			if Under(path.Join("/", folder), resource) {
				l.add(p, resource, archive.Name+resource, entry.Open)
			}
		}
	}
	return nil
}

// sharedFolders finds a library's own game.project and reads what it shares.
func sharedFolders(archive *zip.Reader) (prefix string, folders []string, err error) {
	var settings *zip.File
	for _, entry := range archive.File {
		if path.Base(entry.Name) == SettingsName && (settings == nil || len(entry.Name) < len(settings.Name)) {
			settings = entry
		}
	}
	if settings == nil {
		return "", nil, fmt.Errorf("it has no %s", SettingsName)
	}
	content, err := (&File{open: settings.Open}).readAll()
	return strings.TrimSuffix(settings.Name, SettingsName), SplitList(ini.Parse(content).Get("library", "include_dirs")), err
}

func (l *libraries) add(p *Project, resource, name string, open func() (io.ReadCloser, error)) *File {
	f := &File{Path: p.Path(resource), Name: name, Type: schema.TypeOf(resource), workspace: p.workspace, open: open}
	l.files[resource] = f
	for folder := path.Dir(resource); folder != "/" && !l.folders[folder]; folder = path.Dir(folder) {
		l.folders[folder] = true
	}
	p.workspace.mutex.Lock()
	defer p.workspace.mutex.Unlock()
	p.workspace.order = append(p.workspace.order, f) // so that an edit to it is refused, not lost
	return f
}

func (l *libraries) hasFolder(resource string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.folders[resource]
}

func (l *libraries) resolve(p *Project, resource string) Resolution {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if f := l.files[resource]; f != nil {
		return Resolution{Status: Found, File: f}
	}
	if l.folders[resource] {
		return Resolution{Status: Folder}
	}
	if l.unpacked != "" {
		switch actual, isFolder, found := p.spelling(l.unpacked, resource); {
		case found && actual != resource:
			return Resolution{Status: WrongCase, Actual: actual}
		case found && isFolder:
			return Resolution{Status: Folder}
		case found:
			onDisk := filepath.Join(l.unpacked, filepath.FromSlash(resource))
			return Resolution{Status: Found, File: l.add(p, resource, p.workspace.Display(onDisk), func() (io.ReadCloser, error) { return os.Open(onDisk) })}
		}
	}
	if top, _, _ := strings.Cut(resource[1:], "/"); l.folders["/"+top] || l.folders["/"+strings.ToLower(top)] {
		for other := range l.files {
			if strings.EqualFold(other, resource) {
				return Resolution{Status: WrongCase, Actual: other}
			}
		}
	}
	return Resolution{}
}
