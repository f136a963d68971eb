package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/snapshot"
)

// File is one file of a workspace.
type File struct {
	Path string       // absolute; for a file in a library, where it appears to be
	Name string       // as messages show it
	Type *schema.Type // nil unless it is a text-format file

	workspace *Workspace
	origin    string // where it is in the snapshot, which a staged move leaves behind
	inLibrary bool
	named     bool // the user gave its path

	mutex            sync.Mutex
	original, source *snapshot.Source // the snapshot's version and the staged one; nil until first needed
	loaded           bool             // the bytes were asked for, so that existed and exists are known
	existed, exists  bool
	doc              *document.Document // parsed from source; it holds the edits that are not yet rendered
	written          bool               // new contents were staged

	resolved atomic.Bool // a project path has led to it
	kept     atomic.Bool
}

// Workspace returns the transaction that the file belongs to.
func (f *File) Workspace() *Workspace { return f.workspace }

// InLibrary reports whether the file comes from a dependency, and so cannot be changed.
func (f *File) InLibrary() bool { return f.inLibrary }

// Project returns the project that the file's paths resolve in: the nearest above
// the file, or else above the working folder. It is nil when there is neither.
func (f *File) Project() *Project { return f.workspace.projectOf(f.Path) }

// folderOf is filepath.Dir for a clean path, which needs no second cleaning.
func folderOf(path string) string {
	if end := strings.LastIndexByte(path, filepath.Separator); end > len(filepath.VolumeName(path)) {
		return path[:end]
	}
	return filepath.Dir(path)
}

func (w *Workspace) projectOf(path string) *Project {
	if p := w.ProjectAt(folderOf(path)); p != nil {
		return p
	}
	return w.ProjectAt(w.Dir)
}

// Resource returns the file's project path, or "" when it is in no project.
func (f *File) Resource() string { return f.Project().Resource(f.Path) }

// Source returns the file's present version, without the edits that its document has yet to render.
// It is where snapshot.Memo keeps what is worked out from the bytes.
func (f *File) Source() *snapshot.Source {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.version()
}

func (f *File) version() *snapshot.Source {
	if f.source == nil {
		f.original = f.workspace.base.Source(f.origin)
		f.source = f.original
	}
	return f.source
}

// load returns the bytes of the present version, and nil if there are none.
func (f *File) load() []byte {
	content, err := f.version().Bytes()
	if !f.loaded {
		f.loaded, f.exists, f.existed = true, err == nil, err == nil
	}
	return content
}

// failure returns why a file that is there could not be read, or nil.
func (f *File) failure() error {
	if _, err := f.original.Bytes(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Exists reports whether the file is there, staged changes included.
func (f *File) Exists() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.loaded {
		return f.exists || f.failure() != nil
	}
	return f.inLibrary || f.workspace.Exists(f.Path)
}

// Errorf makes an error about the whole file.
func (f *File) Errorf(format string, args ...any) error {
	return &diag.Finding{Place: diag.Place{File: f.Name}, Severity: diag.Error, Message: fmt.Sprintf(format, args...)}
}

func (f *File) readError() error {
	if f.exists {
		return nil
	}
	cause := f.failure()
	if cause == nil {
		if resource := f.Resource(); builtin(resource, Missing).Status == Builtin {
			return f.Errorf("%s", f.Project().Explain(resource, Resolution{Status: Builtin}))
		}
		name := filepath.Base(f.Path)
		return f.Errorf("no such file%s", diag.DidYouMean(diag.NearMiss(name, f.workspace.Entries(filepath.Dir(f.Path)))))
	}
	if f.workspace.IsFolder(f.Path) {
		return f.Errorf("is a folder, not a file")
	}
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathError.Err
	}
	return f.Errorf("cannot be read: %v", cause)
}

// Bytes returns the file's contents with every staged edit made. The caller must not change them.
func (f *File) Bytes() ([]byte, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.load(); !f.exists {
		return nil, f.readError()
	}
	if f.doc != nil && f.doc.Edited() {
		return f.doc.Bytes()
	}
	return f.source.Bytes()
}

// Parsed returns the file as a document, which may have syntax errors.
func (f *File) Parsed() (*document.Document, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.load(); !f.exists {
		return nil, f.readError()
	}
	if f.Type == nil {
		return nil, f.UnknownType()
	}
	if f.doc == nil {
		f.setDocument(f.parse())
	}
	return f.doc, nil
}

// UnknownType is the error for a file that is not in Defold's text format.
func (f *File) UnknownType() error {
	var extensions []string
	schemas := f.workspace.schemasAt(f.Path)
	for _, kind := range schemas.Types() {
		extensions = append(extensions, kind.Extension)
	}
	extension := schema.Extension(f.Path)
	advice := diag.DidYouMean(diag.NearMiss(extension, extensions))
	switch {
	case f.IsSettings():
		return f.Errorf("has keys, not things: use get, set and unset, as in set %s project.dependencies+=URL", f.Name)
	case schemas.TypeOf(f.Path) != nil:
		return f.Errorf("does not start as Defold's .%s files do, so it is taken for another tool's and left alone", extension)
	case f.IsLua(), slices.Contains([]string{"vp", "fp", "cp", "glsl"}, extension):
		advice = "; scripts and shaders are plain text, for any editor"
	}
	return f.Errorf("%q is not one of Defold's text-format file types%s", "."+extension, advice)
}

// Root returns the message of a file that parses at every depth. Edits to it are staged.
func (f *File) Root() (document.Node, error) {
	doc, err := f.Parsed()
	if err != nil {
		return document.Node{}, err
	}
	if f.IsGoSource() {
		return document.Node{}, f.Errorf("this is Go source code, not a Defold game object")
	}
	return doc.Root(), doc.Err()
}

// IsGoSource reports whether a .go file is a program rather than a game object.
func (f *File) IsGoSource() bool {
	if f.Type == nil || f.Type.Extension != "go" {
		return false
	}
	doc, err := f.Parsed()
	return err == nil && !doc.Root().Exists() && IsGoSource(doc.Source())
}

// Write stages new contents, creating the file if need be.
func (f *File) Write(content []byte) {
	f.load()
	f.source, f.exists = snapshot.Of(content), true
	f.setDocument(nil)
	f.written = true
	if !f.existed {
		f.workspace.enter(f.Path, snapshot.Entry{})
	}
	f.workspace.changed(f.Path)
	f.tell(document.Node{}, Replaced)
}

// Create stages a new text-format file with only the fields that must be written, and returns its message.
func (f *File) Create() document.Node {
	f.Write(nil)
	f.setDocument(document.New(f.Name, f.Type))
	return f.doc.Root()
}

// Delete stages the file's removal.
func (f *File) Delete() {
	f.load()
	f.source, f.exists = snapshot.Of(nil), false
	f.setDocument(nil)
	f.workspace.leave(f.Path)
	f.tell(document.Node{}, Replaced)
}

// ManyFiles is the number of files above which releasing each one is worth reading some of them twice.
const ManyFiles = 4000

// Release frees the memory of a file that was only read. It is read again if needed.
// A snapshot that the workspace was given keeps what it has, for the next one.
func (f *File) Release() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if !f.loaded || f.kept.Load() || f.doc != nil && f.doc.Edited() {
		return
	}
	f.setDocument(nil)
	if w := f.workspace; w.oneOff {
		defer reclaim(len(f.load()))
		f.source.Shed()
		// A view leaves the bytes, as its transaction may have built on them.
		if f.exists && f.source == f.original && !f.inLibrary && !w.isView {
			w.base.Forget(f.origin)
			f.loaded, f.original, f.source = false, nil, nil
		}
	}
}

// reclaim frees a huge file's index at once. It would otherwise still be there when the next one is made.
func reclaim(fileSize int) {
	if fileSize > 16<<20 {
		runtime.GC()
	}
}

// Mentions reports whether the file may hold the text, without parsing it. Text that a
// file could spell with escapes is assumed to be there.
func (f *File) Mentions(plain string) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	content := f.load()
	escapable := strings.ContainsFunc(plain, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\'' || r == '\\' })
	return escapable || f.doc != nil && f.doc.Edited() || bytes.Contains(text.Searchable(content), []byte(plain))
}

// IsLua reports whether the file is a script or a Lua module.
func (f *File) IsLua() bool {
	switch schema.Extension(f.Path) {
	case "script", "gui_script", "render_script", "editor_script", "lua":
		return true
	}
	return false
}

// IsSettings reports whether the file is a game.project.
func (f *File) IsSettings() bool { return schema.Extension(f.Path) == "project" }
