package project

import "github.com/refold/refold/internal/schema/document"

// Cause is why an observer is told of a file.
type Cause uint8

// The causes.
const (
	Edited   Cause = iota // one field was added, changed or removed
	Replaced              // the file has other contents or another path, or is gone
	Rendered              // it says what it did, but is parsed afresh, so that its earlier nodes are stale
)

// Observe has a function called after each staged change. The node is absent unless the cause is Edited.
func (w *Workspace) Observe(observer func(*File, document.Node, Cause)) { w.observer = observer }

func (f *File) tell(n document.Node, cause Cause) {
	if observer := f.workspace.observer; observer != nil {
		observer(f, n, cause)
	}
}

// setDocument makes a document, or none, the one that the file's edits go to.
func (f *File) setDocument(doc *document.Document) {
	if f.doc != nil {
		f.workspace.owners.Delete(f.doc)
	}
	if f.doc = doc; doc != nil {
		f.workspace.owners.Store(doc, f)
		if !f.workspace.isView {
			doc.Observe(func(n document.Node) { f.tell(n, Edited) })
		}
	}
}

// FileOf returns the file that a node is in, or nil if the node is absent or stale.
func (w *Workspace) FileOf(n document.Node) *File {
	if n.Exists() {
		if f, known := w.owners.Load(n.Document()); known {
			return f.(*File)
		}
	}
	return nil
}

// Holds reports whether a node is of the file as it is now.
func (f *File) Holds(n document.Node) bool { return f.workspace.FileOf(n) == f }

// Keep stops Release from dropping the file's document, for a caller that holds on to its nodes.
func (f *File) Keep() { f.kept.Store(true) }
