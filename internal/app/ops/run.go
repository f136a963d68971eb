package ops

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/safefile"
	"github.com/refold/refold/internal/store/snapshot"
)

// Options is how a call is run, whatever its operation.
type Options struct {
	Dir     string // absolute
	Confine string // a folder that no path may leave, or empty
	Stdin   io.Reader
	DryRun  bool
	Strict  bool // refuse an edit that has any new finding
	Diffs   bool // report diffs even when the changes are made
	// Snapshot, if set, is what the call starts from instead of the disk. That makes it a dry run, which takes no lock.
	Snapshot *snapshot.Snapshot
	// Prepare, if set, is called on each new workspace.
	Prepare func(*project.Workspace)
}

// Run makes one call as a transaction. When ctx is done it returns at once, having written nothing,
// unless the call is already writing: then that is undone or completed first.
func Run(ctx context.Context, options Options, op *verb.Op, args []value.Member) (*Outcome, error) {
	s := newTransaction(ctx, options)
	s.writing.Store(op.Effect == verb.Downloads) // It writes from the start, and tidies up when ctx is done.
	var outcome *Outcome
	var err error
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		defer func() { // A panic must neither end a server nor pass for wrong usage.
			if fault := recover(); fault != nil {
				err = fmt.Errorf("internal error, please report it: %v\n%s", fault, debug.Stack())
			}
		}()
		outcome, err = s.run(op, args)
	}()
	select {
	case <-finished:
	case <-ctx.Done():
		// Not every loop looks at ctx, and a read cannot, so the goroutine is abandoned. It can no longer start to write.
		if !s.writing.Load() {
			return nil, ctx.Err()
		}
		<-finished
	}
	return outcome, err
}

func (s *transaction) run(op *verb.Op, args []value.Member) (outcome *Outcome, err error) {
	defer s.locks.release()
	// If another program writes first, the call starts over on what that one wrote. The locks
	// are kept from then on, so only a program that ignores them can cause a third try.
	const tries = 3
	for try := 1; ; try++ {
		recovered := len(s.locks.recovered)
		result, err := s.call.Do(op, args)
		if errors.Is(err, errStartOver) {
			s.reset()
			try--
			continue
		}
		if len(s.locks.recovered) > recovered && try < tries { // A commit was recovered, and folders may have been listed before that.
			s.reset()
			continue
		}
		if err == nil {
			outcome, err = s.finish()
		}
		if _, changed := errors.AsType[*safefile.ChangedError](err); changed && try < tries {
			continue
		} else if err != nil && len(s.locks.recovered) > 0 {
			return nil, &notedError{err, s.locks.recovered}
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
	call    *verb.Call
	streams verb.Streams
	claims  bool // Some operation of the call must have its project to itself.
	locks   locks
	writing atomic.Bool // set before the last look at ctx that precedes a write
}

func newTransaction(ctx context.Context, options Options) *transaction {
	options.DryRun = options.DryRun || options.Snapshot != nil
	s := &transaction{ctx: ctx, options: options, streams: verb.Streams{Stdin: options.Stdin}}
	s.reset()
	return s
}

// reset forgets all that was read and staged.
func (s *transaction) reset() { s.call, s.claims = s.newCall(), false }

func (s *transaction) newCall() *verb.Call {
	w := project.NewWorkspace(s.options.Dir)
	w.OnProject = func(root string) error { return s.locks.settle(s.ctx, root) }
	if s.options.Snapshot != nil {
		w = project.Begin(s.options.Snapshot, s.options.Dir)
	}
	w.Confine = s.options.Confine
	if s.options.Prepare != nil {
		s.options.Prepare(w)
	}
	c := verb.NewCall(s.ctx, w, Table())
	c.Streams, c.Claim, c.DryRun = &s.streams, s.claim, s.options.DryRun
	return c
}

// judge returns the staged changes, unless they are refused.
func (s *transaction) judge(c *verb.Call) ([]project.Change, error) {
	changes, err := c.Changes()
	if err != nil || !c.Edited {
		return changes, err
	}
	warnings, err := check.Judge(c.Index, slices.Concat(changes, c.Removed), check.Policy{Strict: s.options.Strict, Forced: c.Forced})
	if err == nil && s.options.Strict && len(c.Leftovers) > 0 {
		refusal := &check.Refusal{Findings: slices.Clone(c.Leftovers)}
		for i := range refusal.Findings {
			refusal.Findings[i].Severity = diag.Error
		}
		return nil, refusal
	}
	announced := map[diag.Place]bool{}
	for _, f := range warnings {
		announced[f.Place] = true
	}
	c.Findings = slices.Concat(c.Findings, warnings, slices.DeleteFunc(slices.Clone(c.Leftovers), func(f diag.Finding) bool { return announced[f.Place] }))
	return changes, err
}

// finish judges the staged changes and, unless this is a dry run, writes them. Then the transaction starts afresh.
func (s *transaction) finish() (*Outcome, error) {
	c := s.call
	defer s.reset()
	changes, err := s.judge(c)
	if err != nil {
		return nil, s.blame(c, err)
	}
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	described := describeChanges(c.Workspace, changes, s.options.DryRun || s.options.Diffs)
	if !s.options.DryRun {
		if err := s.commit(c, changes); err != nil {
			return nil, err
		}
	}
	diag.Sort(c.Findings)
	notes := append(append([]string{}, s.locks.recovered...), c.Notes()...)
	s.locks.recovered = nil
	return &Outcome{
		Changes:  described,
		Staged:   changes,
		Moves:    c.Moves(),
		Findings: append([]diag.Finding{}, c.Findings...),
		Notes:    notes,
		DryRun:   s.options.DryRun,
	}, nil
}

func (s *transaction) commit(call *verb.Call, changes []project.Change) error {
	w := call.Workspace
	var writes []safefile.Change
	for _, move := range w.Rearrangements() {
		switch {
		case move.To == "":
			writes = append(writes, safefile.Change{Path: move.From, Discard: true})
		case move.From == "":
			writes = append(writes, safefile.Change{Path: move.To, Folder: true})
		default:
			writes = append(writes, safefile.Change{From: move.From, Path: move.To})
		}
	}
	for _, c := range changes {
		writes = append(writes, safefile.Change{Path: c.File.Path, Old: c.Old, Existed: !c.Created, New: c.New, Delete: c.Deleted, Mode: call.Modes[c.File]})
	}
	if len(writes) == 0 {
		return nil
	}
	byRoot := byCommitRoot(project.NewWorkspace(w.Dir), writes)
	readUnlocked := len(s.locks.roots) == 0
	if err := s.locks.hold(s.ctx, slices.Sorted(maps.Keys(byRoot))); err != nil {
		return err
	}
	if readUnlocked { // Another refold may have moved what a new reference names.
		if gone := w.Vanished(); gone != nil {
			return &safefile.ChangedError{Path: gone.Path}
		}
	}
	s.writing.Store(true)
	err := safefile.Commit(s.ctx, byRoot)
	s.writing.Store(err == nil)
	return err
}

// byCommitRoot lists changes, of which the moves come first, by the real path of the folder to lock.
func byCommitRoot(disk *project.Workspace, changes []safefile.Change) map[string][]safefile.Change {
	byRoot, realPaths := map[string][]safefile.Change{}, map[string]string{}
	var moving []string // a project inside one of these may not stay where it is
	for _, change := range changes {
		root := commitRoot(disk, change.Path)
		for _, outer := range moving {
			if _, inside := project.Within(outer, root); inside {
				root = outer
			}
		}
		if change.From != "" && !slices.Contains(moving, root) {
			moving = append(moving, root)
		}
		if realPaths[root] == "" { // Locking one folder under two names would wait for ever.
			resolved, _ := filepath.EvalSymlinks(root)
			realPaths[root] = cmp.Or(resolved, root)
		}
		byRoot[realPaths[root]] = append(byRoot[realPaths[root]], change)
	}
	return byRoot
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
