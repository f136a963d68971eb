package project

import (
	"archive/zip"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/ini"
)

// Limits on a library archive. Nothing is unpacked to the disk, and each file in it is held to MaxFileSize.
const (
	MaxLibrarySize  = 2 << 30 // of the archive, and of what it shares once unpacked
	MaxLibraryFiles = 200_000
	maxLibraryIndex = 32 << 20 // the list of files, which is read whole before it can be counted
	maxLibraryName  = 1024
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

// An archiveFile is opened for each read, so that no handle outlives its use.
type archiveFile struct {
	path    string
	indexed bool
	read    int // until it is indexed
}

func (a *archiveFile) ReadAt(buffer []byte, offset int64) (int, error) {
	if !a.indexed {
		if a.read += len(buffer); a.read > maxLibraryIndex {
			return 0, fmt.Errorf("its list of files is larger than %d MiB", maxLibraryIndex>>20)
		}
	}
	file, err := openAtOnce(a.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(buffer, offset)
}

func openArchive(path string) (*zip.Reader, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxLibrarySize {
		return nil, fmt.Errorf("it is larger than %d GiB", MaxLibrarySize>>30)
	}
	file := &archiveFile{path: path}
	reader, err := zip.NewReader(file, info.Size())
	if reader == nil { // with a reader, the error is only about odd names, which are passed over
		return nil, err
	}
	if file.indexed = true; len(reader.File) > MaxLibraryFiles {
		return nil, fmt.Errorf("it has more than %d files", MaxLibraryFiles)
	}
	return reader, nil
}

// opener can trust the size that an entry claims, as package zip fails rather than unpack more.
func opener(entry *zip.File) func() (contents, error) {
	return func() (contents, error) {
		reader, err := entry.Open()
		return contents{reader, entry.UncompressedSize64}, err
	}
}

func (l *libraries) mount(p *Project, archive *File) error {
	reader, err := openArchive(archive.origin)
	if err != nil {
		return err
	}
	prefix, shared, err := sharedFolders(reader)
	if err != nil {
		return err
	}
	isShared := map[string]bool{}
	for _, folder := range shared {
		isShared[path.Join("/", folder)] = true
	}
	var unpacked uint64
	entries := slices.DeleteFunc(reader.File, func(entry *zip.File) bool {
		rest, inside := strings.CutPrefix(entry.Name, prefix)
		resource := "/" + rest
		// A backslash would lead out of the project on Windows.
		if !inside || len(rest) > maxLibraryName || path.Clean(resource) != resource || strings.Contains(rest, `\`) {
			return true
		}
		for !isShared[resource] && resource != "/" {
			resource = resource[:max(strings.LastIndexByte(resource, '/'), 1)]
		}
		return !isShared[resource]
	})
	for _, entry := range entries {
		if unpacked += min(entry.UncompressedSize64, MaxLibrarySize+1); unpacked > MaxLibrarySize {
			return fmt.Errorf("it unpacks to more than %d GiB", MaxLibrarySize>>30)
		}
	}
	for _, entry := range entries {
		if resource := "/" + entry.Name[len(prefix):]; l.files[resource] == nil {
			l.add(p, resource, archive.Name+resource, opener(entry))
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
	content, err := readContents(opener(settings)())
	return strings.TrimSuffix(settings.Name, SettingsName), SplitList(ini.Parse(content).Get("library", "include_dirs")), err
}

func (l *libraries) add(p *Project, resource, name string, open func() (contents, error)) *File {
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
			return Resolution{Status: Found, File: l.add(p, resource, p.workspace.Display(onDisk), func() (contents, error) { return openOrdinary(onDisk) })}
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
