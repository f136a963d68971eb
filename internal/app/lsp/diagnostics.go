package lsp

import (
	"context"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
)

// checkCommand finishes all checking, and is answered once the diagnostics are sent. Scripts and tests wait with it.
const checkCommand = "refold.check"

// isStuck reports whether even a fresh start has ended in a panic. The next change is the next try.
func (g *game) isStuck() bool { return g.panics > 1 }

func (g *game) hasWork() bool { return !g.isStuck() && (!g.isShown || !g.Settled()) }

// nextWork reports whether there is checking to do, and how long it should wait.
func (s *server) nextWork() (wait time.Duration, hasWork bool) {
	if s.isShutDown || len(s.due) > 0 {
		return 0, !s.isShutDown
	}
	for _, g := range s.projects {
		hasWork = hasWork || g.hasWork()
	}
	return time.Until(s.resume), hasWork
}

// work checks one open file or, when those are done, takes one step in the rest.
func (s *server) work() {
	var g *game
	err := s.guarded(func() error {
		if len(s.due) > 0 {
			d := s.due[0]
			if s.due, g = s.due[1:], s.projectOf(d.path); g != nil && !g.isStuck() {
				if findings, known := g.Early(d.path); known {
					s.publish(g, d.path, findings)
				}
				s.showSettled(g)
			}
			return nil
		}
		for _, g = range s.games() {
			if g.hasWork() {
				g.Step()
				s.showSettled(g)
				break
			}
		}
		return nil
	})
	if s.logFailure(err); err != nil && g != nil {
		g.panics, g.isShown = g.panics+1, false
	}
}

func (s *server) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (any, error) {
	if params.Command != checkCommand {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "no command %q; there is only %s", params.Command, checkCommand)
	}
	s.logFailure(s.takeDiskChanges())
	for _, hasWork := s.nextWork(); hasWork && ctx.Err() == nil; _, hasWork = s.nextWork() {
		s.work()
	}
	return nil, ctx.Err()
}

// showSettled sends what has changed in any file, once a project is settled.
func (s *server) showSettled(g *game) {
	if g.isShown = g.Settled(); !g.isShown {
		return
	}
	paths := slices.AppendSeq(slices.Collect(maps.Keys(g.shown)), maps.Keys(g.Findings()))
	for path := range s.documents {
		if s.projectOf(path) == g {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		s.publish(g, path, g.Findings()[path])
	}
}

// publish sends a file's findings, unless the editor has them.
func (s *server) publish(g *game, path string, findings []diag.Finding) {
	d := s.documents[path]
	if (d == nil || !d.isOwed) && (len(findings)+len(g.shown[path]) == 0 || reflect.DeepEqual(findings, g.shown[path])) {
		return
	}
	params := &protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: []protocol.Diagnostic{}}
	if d != nil {
		params.Version, d.isOwed = protocol.NewOptional(d.version), false
	}
	if delete(g.shown, path); len(findings) > 0 {
		g.shown[path] = findings
		places := s.newPlaces()
		for _, finding := range findings {
			params.Diagnostics = append(params.Diagnostics, places.diagnostic(g, path, finding))
		}
	}
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}

func (p places) diagnostic(g *game, path string, finding diag.Finding) protocol.Diagnostic {
	w := g.Index().Workspace
	d := protocol.Diagnostic{Severity: protocol.DiagnosticSeverityError, Source: protocol.NewOptional("refold"), Message: protocol.String(diag.Printable(finding.Message))}
	if finding.Severity == diag.Warning {
		d.Severity = protocol.DiagnosticSeverityWarning
	}
	if finding.Rule != "" {
		d.Code = protocol.String(finding.Rule)
	}
	if finding.Line > 0 {
		d.Range = p.ruler(path).rangeOf(finding.Span(p.lines(path)))
	}
	// A finding about a whole file would otherwise underline all of it.
	if d.Range.End.Line > d.Range.Start.Line && finding.Exact == (text.Span{}) {
		r := p.ruler(path)
		d.Range.End = r.position(r.offset(protocol.Position{Line: d.Range.Start.Line, Character: math.MaxUint32}))
	}
	if related := finding.Related; related != nil {
		if other := w.Abs(related.File); w.Exists(other) {
			d.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: p.location(other, related.Span(p.lines(other))), Message: diag.Printable(related.Message)}}
		} else { // it is inside a library's zip
			d.Message = protocol.String(diag.Printable(fmt.Sprintf("%s (%s: %s)", finding.Message, related.Place, related.Message)))
		}
	}
	return d
}
