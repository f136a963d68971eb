package ops

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/refold/refold/internal/diag"
	"github.com/refold/refold/internal/project"
	"github.com/refold/refold/internal/safefile"
	"github.com/refold/refold/internal/value"
)

// Options is how a call is run, whatever its operation.
type Options struct {
	Dir     string // absolute
	Confine string // a folder that no path may leave, or empty
	Stdin   io.Reader
	DryRun  bool
	Strict  bool // refuse an edit that has any new finding
	Diffs   bool // report diffs even when the changes are made
	// Prepare, if set, is called on each new workspace.
	Prepare func(*project.Workspace)
}

// Run makes one call as a transaction.
func Run(ctx context.Context, options Options, op *Op, args []value.Member) (*Outcome, error) {
	s := newTransaction(ctx, options)
	defer s.locks.release()
	// If another program writes first, the call starts over on what that one wrote. The locks
	// are kept from then on, so only a program that ignores them can cause a third try.
	const tries = 3
	for try := 1; ; try++ {
		result, err := s.call.do(op, args)
		if err != nil {
			return nil, err
		}
		outcome, err := s.finish()
		if _, changed := errors.AsType[*safefile.ChangedError](err); changed && try < tries {
			continue
		} else if err != nil {
			return nil, err
		}
		outcome.Result = result
		return outcome, nil
	}
}

// A transaction stages any number of calls, and commits them as one change.
type transaction struct {
	ctx     context.Context
	options Options
	call    *call
	stdin   []byte // kept for a second try
	locks   locks
}

func newTransaction(ctx context.Context, options Options) *transaction {
	s := &transaction{ctx: ctx, options: options}
	s.reset()
	return s
}

// reset forgets all that was read and staged.
func (s *transaction) reset() { s.call = s.newCall() }

// judged returns the staged changes, unless they are refused.
func (c *call) judged() ([]project.Change, error) {
	changes, err := c.Changes()
	if err != nil {
		return nil, err
	}
	return changes, c.judge(changes)
}

// finish judges the staged changes and, unless this is a dry run, writes them. Then the transaction starts afresh.
func (s *transaction) finish() (*Outcome, error) {
	c := s.call
	defer s.reset()
	changes, err := c.judged()
	if err != nil {
		return nil, c.blame(err)
	}
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	if !s.options.DryRun {
		if err := s.commit(c.Workspace, changes); err != nil {
			return nil, err
		}
	}
	diag.Sort(c.findings)
	return &Outcome{
		Changes:  describeChanges(c.Workspace, changes, s.options.DryRun || s.options.Diffs),
		Findings: append([]diag.Finding{}, c.findings...),
		Notes:    append([]string{}, c.Notes()...),
		DryRun:   s.options.DryRun,
	}, nil
}

func (s *transaction) commit(w *project.Workspace, changes []project.Change) error {
	var writes []safefile.Change
	for _, move := range w.Moves() {
		writes = append(writes, safefile.Change{From: move.From, Path: move.To})
	}
	for _, c := range changes {
		writes = append(writes, safefile.Change{Path: c.File.Path, Old: c.Old, Existed: !c.Created, New: c.New, Delete: c.Deleted})
	}
	if len(writes) == 0 {
		return nil
	}
	disk := project.NewWorkspace(w.Dir)
	roots := make([]string, len(writes))
	for i, write := range writes {
		roots[i] = commitRoot(disk, write.Path)
	}
	slices.Sort(roots)
	roots = slices.Compact(roots)
	if err := s.locks.hold(s.ctx, roots, w.Notef); err != nil {
		return err
	}
	return safefile.Commit(roots[0], writes)
}

// commitRoot returns the folder to lock for a path: its project, or else the nearest folder that exists.
func commitRoot(disk *project.Workspace, path string) string {
	if p := disk.ProjectAt(filepath.Dir(path)); p != nil {
		return p.Root
	}
	folder := filepath.Dir(path)
	for !disk.IsFolder(folder) && filepath.Dir(folder) != folder {
		folder = filepath.Dir(folder)
	}
	return folder
}
