package lsp

import (
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refold/refold/internal/store/project"
)

// A document is a file that the editor has open. Its text counts, whatever the disk has.
type document struct {
	*ruler
	path    string
	uri     uri.URI // as the editor spells it
	version int32
	isOwed  bool // the editor has had no diagnostics for this version
}

// pathOf returns "" for what is not a file, such as a buffer with no name or a side of a diff.
func pathOf[URI ~string](address URI) string {
	parsed, err := uri.Parse(string(address))
	if err != nil || !parsed.IsFile() || !filepath.IsAbs(parsed.FsPath()) {
		return ""
	}
	return filepath.Clean(parsed.FsPath())
}

func (s *server) uriOf(path string) uri.URI {
	if d := s.documents[path]; d != nil {
		return d.uri
	}
	return uri.File(path)
}

// opened is the protocol's DidOpenTextDocumentParams, with the URI as it was spelled.
type opened struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *opened) error {
	given := params.TextDocument
	if path := pathOf(given.URI); path != "" {
		s.documents[path] = &document{ruler: newRuler([]byte(given.Text), 0, s.client.countsBytes), path: path, uri: uri.URI(given.URI)}
		s.takeText(s.documents[path], given.Version)
		if s.projectOf(path) == nil || s.rootOf(path) != s.projectOf(path).top {
			s.findProjects()
		}
	}
	return nil
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	d := s.documents[path]
	if path == "" {
		return nil
	} else if d == nil {
		return fmt.Errorf("%s changed, but is not open", path)
	}
	for _, change := range params.ContentChanges {
		content := d.text
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			content = []byte(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			span := d.span(change.Range)
			content = slices.Concat(content[:span.Start], []byte(change.Text), content[span.End:])
		}
		d.ruler = newRuler(content, 0, s.client.countsBytes)
	}
	s.takeText(d, params.TextDocument.Version)
	return nil
}

func (s *server) takeText(d *document, version int32) {
	d.version, d.isOwed = version, true
	s.snapshot = s.snapshot.WithText(d.path, d.text)
	s.changed(d.path)
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) error {
	s.changedOnDisk(pathOf(params.TextDocument.URI))
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	if s.documents[path] == nil {
		return nil
	}
	if g := s.projects[path]; g != nil {
		s.drop(g)
	}
	delete(s.documents, path)
	s.snapshot = s.snapshot.WithoutText(path).WithChanged(path)
	s.changed(path)
	return nil
}

// A subject is the file that a request is about.
type subject struct {
	*game
	*ruler
	file *project.File
}

// subjectOf reports false for a file that is none of the server's business.
func (s *server) subjectOf(id protocol.TextDocumentIdentifier) (subject, bool) {
	path := pathOf(id.URI)
	g := s.projectOf(path)
	if g == nil {
		return subject{}, false
	}
	f := g.Index().Workspace.At(path)
	if _, err := f.Bytes(); err != nil || f.IsGoSource() || f.IsIgnored() {
		return subject{}, false
	}
	return subject{g, s.rulerOf(path), f}, true
}
