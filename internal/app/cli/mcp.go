package cli

import (
	"github.com/spf13/cobra"

	"github.com/refold/refold/internal/app/mcpserver"
	"github.com/refold/refold/internal/app/version"
	"github.com/refold/refold/internal/feature/verb"
)

func (v *invocation) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use: "mcp", Short: "Serve coding agents over standard input and output", GroupID: verb.Setup, Args: cobra.NoArgs,
		Long:    "Serve coding agents over standard input and output, with the Model Context Protocol.\n\nNo path may leave the project around the working folder. \"refold init agents\" tells agents of the server.",
		Example: "  refold mcp -C path/to/game",
		Run: func(command *cobra.Command, _ []string) {
			v.catchInterrupts()
			dir, err := v.workingDir()
			if err == nil {
				err = mcpserver.Serve(command.Context(), dir, version.Current().Version, v.stdin, v.out)
			}
			if err != nil {
				v.fail(command, err)
			}
		},
	}
}
