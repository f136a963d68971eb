package lsp

import (
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/navigate"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/snapshot"
)

// places turns spans into the editor's terms for one answer, and measures each file once.
type places struct {
	server *server
	rulers map[string]*ruler
}

func (s *server) newPlaces() places { return places{s, map[string]*ruler{}} }

func (p places) ruler(path string) *ruler {
	if p.rulers[path] == nil {
		p.rulers[path] = p.server.rulerOf(path)
	}
	return p.rulers[path]
}

// lines returns the lines that findings count.
func (p places) lines(path string) *text.Lines {
	type key struct{}
	return snapshot.Memo(p.server.snapshot.Source(path), key{}, func() *text.Lines { return text.NewLines(p.ruler(path).text) })
}

func (p places) location(path string, span text.Span) protocol.Location {
	location := protocol.Location{URI: p.server.uriOf(path)}
	if span.End > 0 { // The start of an image needs no reading.
		location.Range = p.ruler(path).rangeOf(span)
	}
	return location
}

// onDisk returns "" for a file inside a library's zip, which an editor cannot open.
func onDisk(f *project.File) string {
	if w := f.Workspace(); w.Exists(w.Abs(f.Name)) {
		return w.Abs(f.Name)
	}
	return ""
}

func (p places) locations(found []navigate.Place) protocol.LocationSlice {
	locations := protocol.LocationSlice{}
	for _, place := range found {
		if path := onDisk(place.File); path != "" {
			locations = append(locations, p.location(path, place.Span))
		}
	}
	return locations
}

// workspaceEdit gives the versions of open files where the editor takes them, so that it refuses an edit that comes too late.
func (s *server) workspaceEdit(files []check.FileEdits) (*protocol.WorkspaceEdit, error) {
	result := &protocol.WorkspaceEdit{}
	if !s.client.takesVersions {
		result.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	for _, f := range files {
		edits, err := s.rulerOf(f.Path).edits(f.Splices)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path, err)
		} else if !s.client.takesVersions {
			result.Changes[s.uriOf(f.Path)] = edits
			continue
		}
		change := &protocol.TextDocumentEdit{}
		if change.TextDocument.URI = s.uriOf(f.Path); s.documents[f.Path] != nil {
			change.TextDocument.Version = new(s.documents[f.Path].version)
		}
		for i := range edits {
			change.Edits = append(change.Edits, &edits[i])
		}
		result.DocumentChanges = append(result.DocumentChanges, change)
	}
	return result, nil
}
