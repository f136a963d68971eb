package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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
	"github.com/refold/refold/internal/syntax/luascan"
)

// File is one file of a workspace.
type File struct {
	Path string       // absolute; for a file in a library, where it appears to be
	Name string       // as messages show it
	Type *schema.Type // nil unless it is a text-format file

	workspace *Workspace
	origin    string                   // where it is on the disk, which a staged move leaves behind
	open      func() (contents, error) // set for a file in a library
	named     bool                     // the user gave its path

	mutex            sync.Mutex
	loaded           bool
	assumed          bool // its contents were given, so they cannot be read again
	err              error
	original, source []byte
	existed, exists  bool
	doc              *document.Document
	script           *luascan.Script
	lines            *text.Lines
	written          bool // new contents were staged

	model    atomic.Pointer[readModel]
	resolved atomic.Bool // a project path has led to it
	kept     atomic.Bool
}

// Workspace returns the transaction that the file belongs to.
func (f *File) Workspace() *Workspace { return f.workspace }

// InLibrary reports whether the file comes from a dependency, and so cannot be changed.
func (f *File) InLibrary() bool { return f.open != nil }

// Project returns the project that the file's paths resolve in: the nearest above
// the file, or else above the working folder. It is nil when there is neither.
func (f *File) Project() *Project {
	if p := f.workspace.ProjectAt(filepath.Dir(f.Path)); p != nil {
		return p
	}
	return f.workspace.ProjectAt(f.workspace.Dir)
}

// Resource returns the file's project path, or "" when it is in no project.
func (f *File) Resource() string { return f.Project().Resource(f.Path) }

func (f *File) load() {
	if f.loaded {
		return
	}
	f.loaded = true
	f.original, f.err = readContents(f.reader())
	f.source, f.exists, f.existed = f.original, f.err == nil, f.err == nil
}

func (f *File) reader() (contents, error) {
	if f.open != nil {
		return f.open()
	}
	return openOrdinary(f.origin)
}

// Exists reports whether the file is there, staged changes included.
func (f *File) Exists() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.loaded {
		return f.exists || f.err != nil && !errors.Is(f.err, fs.ErrNotExist)
	}
	return f.open != nil || f.workspace.Exists(f.Path)
}

// Errorf makes an error about the whole file.
func (f *File) Errorf(format string, args ...any) error {
	return &diag.Finding{Place: diag.Place{File: f.Name}, Severity: diag.Error, Message: fmt.Sprintf(format, args...)}
}

func (f *File) readError() error {
	if f.exists {
		return nil
	}
	if f.err == nil || errors.Is(f.err, fs.ErrNotExist) {
		if resource := f.Resource(); builtin(resource, Missing).Status == Builtin {
			return f.Errorf("%s", f.Project().Explain(resource, Resolution{Status: Builtin}))
		}
		name := filepath.Base(f.Path)
		return f.Errorf("no such file%s", diag.DidYouMean(diag.NearMiss(name, f.workspace.Entries(filepath.Dir(f.Path)))))
	}
	if f.workspace.IsFolder(f.Path) {
		return f.Errorf("is a folder, not a file")
	}
	cause := f.err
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
	return f.source, nil
}

// Reader streams the file, for when only its start is needed.
func (f *File) Reader() (io.ReadCloser, error) {
	f.mutex.Lock()
	loaded := f.loaded
	f.mutex.Unlock()
	if !loaded {
		if reader, err := f.reader(); err == nil {
			return reader, nil
		}
	}
	content, err := f.Bytes()
	return io.NopCloser(bytes.NewReader(content)), err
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
		f.setDocument(document.Parse(f.Name, f.Type, f.source))
	}
	return f.doc, nil
}

// UnknownType is the error for a file that is not in Defold's text format.
func (f *File) UnknownType() error {
	var extensions []string
	for _, kind := range schema.Types() {
		extensions = append(extensions, kind.Extension)
	}
	extension := schema.Extension(f.Path)
	advice := diag.DidYouMean(diag.NearMiss(extension, extensions))
	switch {
	case f.IsSettings():
		return f.Errorf("has keys, not things: use get, set and unset, as in set %s project.dependencies+=URL", f.Name)
	case schema.TypeOf(f.Path) != nil:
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
	f.source, f.exists, f.script, f.lines = content, true, nil, nil
	f.setDocument(nil)
	f.written = true
	f.model.Store(nil)
	if !f.existed {
		f.workspace.enter(f.Path, false)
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
	f.source, f.exists, f.script, f.lines = nil, false, nil, nil
	f.setDocument(nil)
	f.workspace.leave(f.Path)
	f.tell(document.Node{}, Replaced)
}

// ManyFiles is the number of files above which releasing each one is worth reading some of them twice.
const ManyFiles = 4000

// Release frees the memory of a file that was only read. It is read again if needed.
func (f *File) Release() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.kept.Load() || f.doc != nil && f.doc.Edited() {
		return
	}
	f.setDocument(nil)
	f.lines = nil
	defer reclaim(len(f.source))
	if f.existed && f.exists && !f.assumed && bytes.Equal(f.source, f.original) {
		f.loaded, f.original, f.source = false, nil, nil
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
	f.load()
	escapable := strings.ContainsFunc(plain, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\'' || r == '\\' })
	return escapable || f.doc != nil && f.doc.Edited() || bytes.Contains(text.Searchable(f.source), []byte(plain))
}

// Script returns what a Lua file declares and mentions; nothing, if it cannot be read.
func (f *File) Script() *luascan.Script {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.script == nil {
		f.load()
		f.script = luascan.Scan(f.source)
	}
	return f.script
}

// IsLua reports whether the file is a script or a Lua module.
func (f *File) IsLua() bool {
	switch schema.Extension(f.Path) {
	case "script", "gui_script", "render_script", "editor_script", "lua":
		return true
	}
	return false
}

// FindingAt starts a finding at an offset of a file that is not in the text format.
func (f *File) FindingAt(offset int) *diag.Finding {
	return f.FindingOver(text.Span{Start: offset, End: offset})
}

// FindingOver starts a finding about a stretch of a file that is not in the text format.
func (f *File) FindingOver(span text.Span) *diag.Finding {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.load(); f.lines == nil {
		f.lines = text.NewLines(f.source)
	}
	return diag.Over(f.Name, f.lines, span)
}

// IsSettings reports whether the file is a game.project.
func (f *File) IsSettings() bool { return schema.Extension(f.Path) == "project" }
