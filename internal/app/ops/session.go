package ops

import (
	"bytes"
	"context"
	"errors"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/safefile"
)

// Session is a transaction for a program that may go on after an error: a call that fails leaves no trace.
// It undoes one by running the calls before it again.
type Session struct {
	transaction *transaction
	kept        []verb.Step
	stale       bool // the transaction does not hold exactly the kept steps
}

// NewSession starts a transaction. It holds no lock between calls.
func NewSession(ctx context.Context, options Options) *Session {
	s := &Session{transaction: newTransaction(ctx, options)}
	s.transaction.locks.deferred = true
	return s
}

func (s *Session) current() (*verb.Call, error) {
	if s.stale {
		s.transaction.reset()
		for _, kept := range s.kept {
			if _, err := s.transaction.call.DoStep(kept); err != nil {
				return nil, err
			}
		}
		s.stale = false
	}
	return s.transaction.call, nil
}

// Refresh has the next call read the files afresh, and make the staged edits on them again.
func (s *Session) Refresh() { s.stale = true }

// Do runs one operation on the staged state.
func (s *Session) Do(op *verb.Op, args []value.Member) (result verb.Result, err error) {
	c, err := s.current()
	switch {
	case err != nil:
		return nil, err
	case op.Effect == verb.Reads:
		return c.Do(op, args)
	case op.Name == "apply": // which records its own steps
		result, err = c.Do(op, args)
	default:
		result, err = c.DoStep(verb.Step{Op: op, Args: args})
	}
	if s.stale = err != nil; !s.stale {
		s.kept = c.Steps
	}
	return result, err
}

// Bytes returns a file with the staged edits made, unless committing those would be refused.
func (s *Session) Bytes(path string) ([]byte, error) {
	c, err := s.current()
	if err != nil {
		return nil, err
	}
	f, err := c.File(path)
	if err != nil {
		return nil, err
	}
	defer func(before []diag.Finding) { c.Findings = before }(c.Findings)
	if _, err := s.transaction.judge(c); err != nil {
		return nil, err
	}
	return f.Bytes()
}

// redoClaims runs the calls again under the project's lock, if one of them needs that.
func (s *Session) redoClaims() error {
	c, err := s.current()
	if err != nil || !s.transaction.claims || s.transaction.options.DryRun {
		return err
	}
	staged, err := c.Changes()
	if err != nil {
		return err
	}
	s.transaction.locks.deferred = false
	defer func() { s.transaction.locks.deferred = true }()
	for err = errStartOver; errors.Is(err, errStartOver); c, err = s.current() {
		s.stale = true
	}
	if err != nil {
		return err
	}
	// The caller may have acted on what these files said, so a change to one still fails the commit.
	disk := project.NewWorkspace(c.Dir)
	for _, change := range staged {
		if now, _ := disk.At(change.File.Origin()).Bytes(); !change.Created && !bytes.Equal(now, change.Old) {
			return &safefile.ChangedError{Path: change.File.Origin()}
		}
	}
	return nil
}

// Finish judges the staged changes and, unless this is a dry run, writes them. If it fails, they stay staged.
func (s *Session) Finish() (*Outcome, error) {
	defer s.transaction.locks.release()
	var outcome *Outcome
	err := s.redoClaims()
	if err == nil {
		outcome, err = s.transaction.finish()
	}
	if s.stale = err != nil; !s.stale {
		s.kept = nil
	}
	if step, ok := errors.AsType[*StepError](err); ok {
		err = step.Err // its position counts calls that the caller never numbered
	}
	return outcome, err
}
