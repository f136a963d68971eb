package cli

import (
	"github.com/spf13/cobra"

	"github.com/refold/refold/internal/app/lsp"
	"github.com/refold/refold/internal/app/version"
	"github.com/refold/refold/internal/feature/verb"
)

func (v *invocation) lspCommand() *cobra.Command {
	var noRename bool
	command := &cobra.Command{
		Use: "lsp", Short: "Serve a text editor over standard input and output", GroupID: verb.Setup, Args: cobra.NoArgs,
		Long: "Serve a text editor over standard input and output, with the Language Server Protocol.\n\n" +
			"It checks, completes, finds and renames the names in Lua, Defold's text formats and game.project. It never writes a file.",
		Example: "  refold lsp",
		Run: func(command *cobra.Command, _ []string) {
			if err := lsp.Serve(command.Context(), lsp.Options{Version: version.Current().Version, NoRename: noRename}, v.stdin, v.out); err != nil {
				v.fail(command, err)
			}
		},
	}
	command.Flags().BoolVar(&noRename, "no-rename", false, "do not offer rename, for an editor that would apply only a part of it")
	command.Flags().Bool("stdio", true, "changes nothing; some editors pass it")
	return command
}
