package project

import (
	"io"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/snapshot"
	"github.com/refold/refold/internal/syntax/gltf"
)

// This file has what is worked out from a file's bytes alone. The source keeps it, for every workspace that has those bytes.

// Memo is snapshot.Memo for the present version of a file. Compute gets no bytes if the file cannot be read.
func Memo[Key comparable, T any](f *File, key Key, compute func(content []byte) T) T {
	f.mutex.Lock()
	content, source := f.load(), f.source
	f.mutex.Unlock()
	return snapshot.Memo(source, key, func() T { return compute(content) })
}

// Lines returns the file's line table.
func (f *File) Lines() *text.Lines {
	type key struct{}
	return Memo(f, key{}, text.NewLines)
}

// FindingAt starts a finding at an offset of a file that is not in the text format.
func (f *File) FindingAt(offset int) *diag.Finding {
	return f.FindingOver(text.Span{Start: offset, End: offset})
}

// FindingOver starts a finding about a stretch of a file that is not in the text format.
func (f *File) FindingOver(span text.Span) *diag.Finding { return diag.Over(f.Name, f.Lines(), span) }

// Model returns the names and paths in a .gltf or .glb file.
func (f *File) Model() (*gltf.File, error) {
	type key struct{}
	type model struct {
		file *gltf.File
		err  error
	}
	read := snapshot.Memo(f.Source(), key{}, func() (m model) {
		var reader io.ReadCloser
		if reader, m.err = f.Reader(); m.err == nil {
			defer reader.Close()
			m.file, m.err = gltf.Read(io.LimitReader(reader, MaxFileSize))
		}
		return m
	})
	return read.file, read.err
}

// parse returns a document that only this file has or, in a view, the one that all views share.
func (f *File) parse() *document.Document {
	w := f.workspace
	if !w.isView {
		return document.Parse(f.Name, f.Type, f.load())
	}
	// A deferred catalog belongs to one workspace, so what is shared has a type that does not.
	if builtIn := schema.TypeByExtension(f.Type.Extension); builtIn != nil && builtIn.Library == "" {
		if doc := f.sharedAs(builtIn); !doc.EmbedsExtension() {
			return doc
		}
	}
	return f.sharedAs(f.Type.Catalog().Loaded().TypeByExtension(f.Type.Extension))
}

func (f *File) sharedAs(kind *schema.Type) *document.Document {
	type key struct {
		name string // findings carry it
		kind *schema.Type
	}
	return snapshot.Memo(f.source, key{f.Name, kind}, func() *document.Document {
		doc := f.workspace.after.copyOf(f)
		if doc == nil {
			doc = document.Parse(f.Name, kind, f.load())
		}
		doc.Observe(func(document.Node) { panic(f.Name + " was edited through a read-only view") })
		return doc
	})
}

// copyOf returns a copy of the workspace's document for a view's file, if it has one of the same bytes with no edit.
func (w *Workspace) copyOf(viewed *File) *document.Document {
	if w == nil || w.isView {
		return nil
	}
	w.mutex.Lock()
	f := w.files[w.moved.Destination(viewed.Path)]
	w.mutex.Unlock()
	if f == nil {
		return nil
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.source != viewed.source || f.doc == nil || f.Type.Message() != viewed.Type.Message() || f.doc.Edited() || f.doc.EmbedsExtension() {
		return nil
	}
	return f.doc.Clone(viewed.Name)
}
