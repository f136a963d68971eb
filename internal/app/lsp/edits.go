package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/store/project"
)

// This file has the requests that are answered with edits.

// dryRun runs command lines as one call on the editor's text. It returns the edits by the paths that the files have before any move.
func (s *server) dryRun(ctx context.Context, g *game, lines ...[]string) (edits []check.FileEdits, outcome *ops.Outcome, err error) {
	session := ops.NewSession(ctx, ops.Options{Dir: g.Index().Workspace.Dir, Snapshot: s.snapshot})
	for _, words := range lines {
		op, args, err := ops.Parse(slices.Insert(words, 1, "--"))
		if err == nil {
			_, err = session.Do(op, args)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	if outcome, err = session.Finish(); err != nil {
		return nil, nil, err
	}
	for _, change := range outcome.Staged {
		if change.Created || change.Deleted {
			return nil, nil, fmt.Errorf("%s would have to be made or removed; run refold %s instead", change.File.Name, lines[0][0])
		}
		edits = append(edits, check.FileEdits{Path: change.File.Origin(), Splices: align.Splices(change.Old, change.New)})
	}
	return edits, outcome, nil
}

// tell shows what the command line would print beside the changes.
func (s *server) tell(outcome *ops.Outcome) {
	const most = 10
	var lines []string
	for _, finding := range outcome.Findings {
		lines = append(lines, finding.Error())
	}
	if lines = append(lines, outcome.Notes...); len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	if len(lines) > 0 {
		s.warn(strings.Join(lines, "\n"))
	}
}

func (s *server) prepareRename(_ context.Context, params *protocol.PrepareRenameParams) (*protocol.PrepareRenamePlaceholder, error) {
	subject, spot, isName := s.spotAt(params.TextDocumentPositionParams)
	if !isName { // It may be another server's to rename.
		return nil, nil
	} else if _, _, err := spot.Target(); err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: subject.rangeOf(spot.Span), Placeholder: diag.Printable(spot.Name)}, nil
}

func (s *server) rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	subject, spot, isName := s.spotAt(params.TextDocumentPositionParams)
	if !isName {
		return nil, nil
	}
	f, target, err := spot.Target()
	if err != nil {
		return nil, err
	}
	edits, outcome, err := s.dryRun(ctx, subject.game, []string{"rename", f.Name, target, params.NewName})
	if err != nil {
		return nil, err
	} else if len(outcome.Moves) > 0 {
		return nil, errors.New("this would move files; run refold rename instead")
	}
	s.tell(outcome)
	return s.workspaceEdit(edits)
}

// willRenameFiles cannot stop the move, so a refusal is only shown. Check then reports the references that were left.
func (s *server) willRenameFiles(ctx context.Context, params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	var all []check.FileEdits
	for _, g := range s.games() {
		var lines [][]string
		for _, f := range params.Files {
			from, to, w := pathOf(f.OldURI), pathOf(f.NewURI), g.Index().Workspace
			if from != g.top && to != "" && s.projectOf(from) == g && !w.At(from).IsGoSource() {
				lines = append(lines, []string{"mv", w.Display(from), w.Display(to)})
			}
		}
		if len(lines) == 0 {
			continue
		}
		edits, outcome, err := s.dryRun(ctx, g, lines...)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			s.warn("the references do not follow: " + err.Error())
			continue
		}
		s.tell(outcome)
		all = append(all, edits...)
	}
	if len(all) == 0 {
		return nil, nil
	}
	return s.workspaceEdit(all)
}

// format leaves a file alone that does not parse, as its diagnostics say why.
func (s *server) format(ctx context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	subject, isServed := s.subjectOf(params.TextDocument)
	if !isServed || subject.file.Type == nil {
		return nil, nil
	}
	edits, _, err := s.dryRun(ctx, subject.game, []string{"fmt", subject.file.Name})
	if _, isFault := errors.AsType[*diag.Finding](err); isFault {
		return nil, nil
	} else if err != nil || len(edits) == 0 {
		return nil, err
	}
	return subject.edits(edits[0].Splices)
}

const fixAll = protocol.CodeActionKindSourceFixAll + ".refold"

func (s *server) codeActions(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	subject, isServed := s.subjectOf(params.TextDocument)
	if !isServed {
		return actions, nil
	}
	findings, known := subject.Early(subject.file.Path)
	for ; !known; findings, known = subject.Early(subject.file.Path) {
		if subject.Step(); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	isWanted := func(kind protocol.CodeActionKind) bool {
		only := params.Context.Only
		return len(only) == 0 || slices.ContainsFunc(only, func(wanted protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(kind)+".", string(wanted)+".")
		})
	}
	add := func(fix check.Fix, action protocol.CodeAction) {
		edit, err := s.workspaceEdit(fix.Files)
		if s.logFailure(err); err == nil && len(fix.Files) > 0 {
			action.Title, action.Edit = diag.Printable(fix.Title), edit
			actions = append(actions, &action)
		}
	}
	const mostRemedied = 20 // each is tried out, and a selection may cover thousands
	places, asked, remedied := s.newPlaces(), params.Range, 0
	for _, finding := range findings {
		d := places.diagnostic(subject.game, subject.file.Path, finding)
		if d.Range.Start.Line > asked.End.Line || d.Range.End.Line < asked.Start.Line || remedied == mostRemedied || !isWanted(protocol.CodeActionKindQuickFix) {
			continue
		}
		remedied++
		fixes, err := subject.Remedies(ctx, finding)
		if err != nil {
			return nil, err
		}
		for i, fix := range fixes {
			add(fix, protocol.CodeAction{Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{d}, IsPreferred: new(i == 0 && finding.FixTitle != "")})
		}
	}
	if isWanted(fixAll) && slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.FixTitle != "" }) {
		fix, _, err := check.FixAll(ctx, subject.Index().Workspace, []*project.File{subject.file}, nil)
		if err != nil {
			return nil, err
		}
		add(fix, protocol.CodeAction{Kind: new(fixAll)})
	}
	return actions, nil
}
