package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/complete"
	"github.com/refold/refold/internal/feature/verb"
)

// addCompletionVerb adds cobra's verb, which by itself takes an unknown shell for a call for help.
func addCompletionVerb(root *cobra.Command) {
	root.SetCompletionCommandGroupID(verb.Setup)
	root.InitDefaultCompletionCmd()
	if command, _, err := root.Find([]string{"completion"}); err == nil {
		command.Short, command.Example = "Print a shell's script for completing targets, fields and values", "  source <(refold completion bash)"
		command.Args, command.RunE = cobra.ArbitraryArgs, unknownVerb
	}
	if zsh, _, err := root.Find([]string{"completion", "zsh"}); err == nil {
		zsh.RunE = printZshScript
	}
}

// printZshScript mends cobra's script, which evaluates the command line where player#sprite and textures[0] are patterns.
func printZshScript(command *cobra.Command, _ []string) error {
	generate := command.Root().GenZshCompletion
	if bare, _ := command.Flags().GetBool("no-descriptions"); bare {
		generate = command.Root().GenZshCompletionNoDesc
	}
	var script strings.Builder
	if err := generate(&script); err != nil {
		return err
	}
	_, err := io.WriteString(command.OutOrStdout(), strings.ReplaceAll(script.String(), "$(eval ${requestComp}", "$(set -o noglob; eval ${requestComp}"))
	return err
}

// offerCompletions lets a shell complete the command's words, and the values of its flags.
func (v *invocation) offerCompletions(command *cobra.Command, op *verb.Op, flags *[]value.Member) {
	completer := func(flag string) cobra.CompletionFunc {
		return func(command *cobra.Command, words []string, partial string) ([]cobra.Completion, cobra.ShellCompDirective) {
			dir, err := v.workingDir()
			if err != nil {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return forShell(complete.Word(command.Context(), dir, ops.Table(), op, complete.Typed{Words: words, Flags: *flags, Flag: flag, Partial: partial}))
		}
	}
	command.ValidArgsFunction = completer("")
	for _, p := range op.Params() {
		if !p.Positional && p.Type != verb.SwitchType {
			_ = command.RegisterFlagCompletionFunc(p.Flag(), completer(p.Name)) // the flag was made from the same list
		}
	}
}

func forShell(c complete.Completion) (words []cobra.Completion, directive cobra.ShellCompDirective) {
	if !c.Files {
		directive |= cobra.ShellCompDirectiveNoFileComp
	}
	// A shell adds a space after all of the choices or after none, and a missing space is the easier to mend.
	if slices.ContainsFunc(c.Choices, complete.Choice.Unfinished) {
		directive |= cobra.ShellCompDirectiveNoSpace
	}
	for _, choice := range c.Choices {
		if choice.Help != "" {
			choice.Word = cobra.CompletionWithDesc(choice.Word, choice.Help)
		}
		words = append(words, choice.Word)
	}
	return words, directive
}
