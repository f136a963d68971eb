package ops

import (
	"errors"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/store/project"
)

// Outcome is all that a call gives back.
type Outcome struct {
	Result   Result         `json:"result,omitempty"`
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
	v, ok := o.Result.(verdict)
	return ok && v.Failed() || slices.ContainsFunc(o.Findings, func(f diag.Finding) bool { return f.Severity == diag.Error })
}

// JSON returns what to encode for the call: a reading verb's result by itself, or the whole outcome.
func (o *Outcome) JSON(op *Op) any {
	if findings, ok := o.Result.(*Findings); ok {
		findings.Changes = o.Changes
		return findings
	}
	if op.Effect == Reads {
		return o.Result
	}
	return o
}

// EncodeJSON gives a result as one line.
func EncodeJSON(result any) []byte {
	encoded, _ := diag.JSON(result, false) // results are plain data
	return encoded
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
	failure := Failure{Error: err.Error()}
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
	} else if finding, ok := errors.AsType[*diag.Finding](err); ok {
		failure.Findings = []diag.Finding{*finding}
	} else {
		failure.Findings = []diag.Finding{{Severity: diag.Error, Message: err.Error()}}
	}
	return failure
}
