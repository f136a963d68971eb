package refold

import (
	"errors"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/diag"
)

// Finding is a fault or a doubt, and where it is.
type Finding struct {
	File string
	// Line and Column count from 1 in the real file, however deep the fault is embedded. They are 0 when there is no place.
	Line, Column int
	Severity     string // "error" or "warning"
	Rule         string // the id of a rule of check, or empty
	Target       string
	Message      string
	// EndLine and EndColumn are the place after the last character at fault. They are 0 when no end is known.
	EndLine, EndColumn int
}

// String gives the finding on one line, as the command line does.
func (f Finding) String() string {
	place := diag.Place{File: f.File, Line: f.Line, Column: f.Column}
	return (&diag.Finding{Place: place, Severity: diag.Severity(f.Severity), Rule: f.Rule, Target: f.Target, Message: f.Message}).Error()
}

// Error is the reason for a refusal; errors.As finds it. Several reasons are joined, as by errors.Join.
type Error struct{ Finding }

func (e *Error) Error() string { return e.String() }

func findings(found []diag.Finding) []Finding {
	var all []Finding
	for _, f := range found {
		all = append(all, Finding{f.File, f.Line, f.Column, string(f.Severity), f.Rule, f.Target, f.Message, f.EndLine, f.EndColumn})
	}
	return all
}

func located(err error) error {
	if err == nil {
		return nil
	}
	var reasons []error
	for _, f := range findings(ops.Describe(err).Findings) {
		reasons = append(reasons, &Error{f})
	}
	if len(reasons) == 1 {
		return reasons[0]
	}
	return errors.Join(reasons...)
}
