package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// opCommand makes the command for one operation.
func (v *invocation) opCommand(op *verb.Op) *cobra.Command {
	usage := op.Usage()
	command := &cobra.Command{
		Use:   usage[strings.IndexByte(op.Name, ' ')+1:],
		Short: op.Summary,
		Long:  strings.TrimSpace(op.Summary + ".\n\n" + op.Details),
		Args:  cobra.ArbitraryArgs,
	}
	if len(op.Examples) > 0 {
		command.Example = "  refold " + strings.Join(op.Examples, "\n  refold ")
	}
	flags := command.Flags()
	flags.SortFlags = false
	var named []value.Member
	op.AddFlags(flags, &named)
	v.offerCompletions(command, op, &named)
	var options ops.Options
	if op.Effect != verb.Reads {
		flags.BoolVar(&options.DryRun, "dry-run", false, "write nothing; print the unified diff")
	}
	if op.Effect == verb.Edits {
		flags.BoolVar(&options.Strict, "strict", false, "refuse an edit that would be written with a warning")
	}
	command.Run = func(command *cobra.Command, words []string) {
		args, err := op.Positionals(words, named...)
		if err == nil {
			err = missingFlags(op, command.Flags(), v.json)
		}
		if err == nil {
			err = mangledByShell(words, named)
		}
		if err == nil {
			options.Dir, err = v.workingDir()
		}
		var outcome *ops.Outcome
		if err == nil {
			if op.Effect != verb.Reads && !options.DryRun {
				v.catchInterrupts()
			}
			ctx, stdin, done := v.watch(command.Context(), op.Name)
			options.Stdin = stdin
			outcome, err = ops.Run(ctx, options, op, append(args, named...))
			done()
		}
		if err != nil {
			if v.fail(command, err); op.Compares && v.status == exitRefused {
				v.status = exitUsage
			}
			return
		}
		v.report(op, outcome)
	}
	return command
}

// missingFlags refuses a command line that lacks a required flag, or one without which only JSON would have anything to show.
func missingFlags(op *verb.Op, flags *pflag.FlagSet, json bool) error {
	for _, p := range op.Params() {
		switch {
		case p.Positional || flags.Changed(p.Flag()):
		case p.Implied && !json:
			return diag.Usagef("%s needs --%s %s (%s), or --json", op.Name, p.Flag(), p.Placeholder, p.Help)
		case p.Required && !p.Implied:
			return diag.Usagef("%s needs --%s %s: %s", op.Name, p.Flag(), p.Placeholder, p.Help)
		}
	}
	return nil
}

// mangledByShell looks at every word, since a target, a setting or a URL may start with a slash as a path does.
func mangledByShell(words []string, flags []value.Member) error {
	for _, flag := range flags {
		words = append(slices.Clip(words), flag.Value.Text)
	}
	for _, word := range words {
		_, assigned, _ := strings.Cut(word, "=")
		if err := cmp.Or(project.GitBashFault(word), project.GitBashFault(assigned)); err != nil {
			return err
		}
	}
	return nil
}

func flagError(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		return fmt.Errorf("no flag -%s; put -- before an argument that starts with a dash", short)
	}
	var names []string
	command.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	name := "--" + unknown.GetSpecifiedName()
	return fmt.Errorf("no flag %s%s", name, diag.Suggest(name, names))
}
