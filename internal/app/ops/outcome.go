package ops

import (
	"errors"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// Outcome is all that a call gives back.
type Outcome struct {
	Result   verb.Result    `json:"result,omitempty"`
	Changes  []FileChange   `json:"changes"`
	Findings []diag.Finding `json:"findings"`
	Notes    []string       `json:"notes"`
	DryRun   bool           `json:"dry_run"`

	// The changes with their bytes, for a caller that makes them itself. The moves come first.
	Staged []project.Change `json:"-"`
	Moves  []project.Move   `json:"-"`
}

// Failed reports whether the call ran but found errors, differences or conflicts.
func (o *Outcome) Failed() bool {
	return verb.Failed(o.Result) || slices.ContainsFunc(o.Findings, func(f diag.Finding) bool { return f.Severity == diag.Error })
}

// JSON returns what to encode for the call: a reading verb's result by itself, or the whole outcome.
func (o *Outcome) JSON(op *verb.Op) any {
	if findings, ok := o.Result.(*check.Findings); ok {
		return struct {
			*check.Findings
			Changes []FileChange `json:"changes,omitempty"`
		}{findings, o.Changes}
	}
	if op.Effect == verb.Reads {
		return o.Result
	}
	return o
}

// Failure is an error in the form that JSON output has.
type Failure struct {
	Error     string         `json:"error"`
	Operation int            `json:"operation,omitempty"` // in a batch, the position of the one that failed, from 1
	Findings  []diag.Finding `json:"findings"`
	Notes     []string       `json:"notes,omitempty"`
}

// A notedError is the failure of a call that did something which the user must still be told.
type notedError struct {
	error
	notes []string
}

func (e *notedError) Unwrap() error { return e.error }

// Describe gives an error's places, or a finding with no place when it has none.
func Describe(err error) Failure {
	failure := Failure{Error: text.WithoutSecrets(err.Error())}
	if noted, ok := errors.AsType[*notedError](err); ok {
		failure.Notes = noted.notes
	}
	if step, ok := errors.AsType[*StepError](err); ok {
		failure.Operation, failure.Findings = step.Position, Describe(step.Err).Findings
		failure.Findings[0].Message = step.label() + ": " + failure.Findings[0].Message
		return failure
	}
	if refusal, ok := errors.AsType[*check.Refusal](err); ok {
		failure.Findings = slices.Clone(refusal.Findings)
	} else {
		failure.Findings = []diag.Finding{verb.FindingOf(err)}
		failure.Findings[0].Message = text.WithoutSecrets(failure.Findings[0].Message)
	}
	return failure
}
