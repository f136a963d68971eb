package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/verb"
)

// report prints an outcome: the result on standard output, and messages on standard error.
func (v *invocation) report(op *verb.Op, outcome *ops.Outcome) {
	if outcome.Failed() {
		v.status = exitRefused
	}
	if op.Compares && len(outcome.Findings) > 0 { // some file could not be compared
		v.status = exitUsage
	}
	var err error
	var text string
	if outcome.Result != nil && !v.json {
		text = outcome.Result.Text()
	}
	if fuller, has := outcome.Result.(interface{ OnTerminal() string }); has && v.out.terminal && !v.json {
		text = fuller.OnTerminal()
	}
	findings, isCheck := outcome.Result.(*check.Findings)
	tally, isTally := outcome.Result.(verb.Tally)
	switch {
	case v.json:
		err = v.out.json(outcome.JSON(op))
	case isTally && !outcome.DryRun:
		for _, change := range outcome.Changes {
			err = errors.Join(err, v.out.text(change.Line(false)))
		}
		err = errors.Join(err, v.out.text(text))
	case outcome.DryRun && (len(outcome.Changes) > 0 || isTally):
		for _, change := range outcome.Changes {
			err = errors.Join(err, v.out.diff(cmp.Or(change.Diff, change.Line(true))))
		}
	case isCheck && v.out.colour:
		_, err = io.WriteString(v.out, findings.Painted(v.out.label))
	case text != "" || isCheck:
		err = v.out.text(text)
	case len(outcome.Changes) > 1: // more than the user named
		for _, change := range outcome.Changes {
			err = errors.Join(err, v.out.text(change.Line(false)))
		}
	}
	for i := range outcome.Findings {
		v.errors.finding(&outcome.Findings[i])
	}
	for _, note := range outcome.Notes {
		v.errors.line("note", note)
	}
	if isTally && !v.json && outcome.DryRun { // Standard output stays a patch.
		v.errors.line("note", tally.Preview())
	}
	if isCheck && !v.json && (v.errors.terminal || len(findings.Findings) > 0) {
		fmt.Fprintln(v.errors, findings.Summary())
	}
	if err != nil {
		v.errors.line("error", "cannot write the result: "+err.Error())
		v.status = exitRefused
	}
}

// fail prints an error and sets the exit status.
func (v *invocation) fail(command *cobra.Command, err error) {
	_, usage := errors.AsType[*diag.UsageError](err)
	if _, inBatch := errors.AsType[*ops.StepError](err); inBatch {
		usage = false // the command line was right; its input was refused
	}
	_, partly := errors.AsType[verb.Interrupted](err)
	switch v.status = exitRefused; {
	case partly:
		v.status = exitInterrupted
	case errors.Is(err, context.Canceled):
		v.status, err = exitInterrupted, errors.New("interrupted; nothing was written")
	case usage:
		v.status = exitUsage
	}
	failure := ops.Describe(err)
	if v.json {
		_ = v.out.json(failure) // the message below says it all if this is lost
	}
	for _, note := range failure.Notes {
		v.errors.line("note", note)
	}
	for i := range failure.Findings {
		v.errors.finding(&failure.Findings[i])
	}
	if refusal, refused := errors.AsType[*check.Refusal](err); refused && refusal.Advice != "" {
		v.errors.line("note", refusal.Advice)
	} else if refused {
		v.errors.line("note", "the edit was refused and nothing was written; the lines above are where it would have put things")
	}
	if usage && command.HasParent() && !command.HasSubCommands() {
		fmt.Fprintf(v.errors, "usage: %s\n", strings.TrimSuffix(command.UseLine(), " [flags]"))
	}
	if usage {
		fmt.Fprintf(v.errors, "See '%s --help'.\n", command.CommandPath())
	}
}
