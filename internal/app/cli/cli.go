// Package cli is the command line: it turns words and flags into calls of the
// operation table, and their outcomes into text, JSON and an exit status.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
)

// The exit statuses.
const (
	exitDone        = 0
	exitRefused     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// Main runs the process's command line and returns its exit status.
func Main() int {
	ctx, catch := interruptible()
	return run(ctx, catch, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// An invocation is one run of the command line.
type invocation struct {
	stdin       io.Reader
	out, errors stream
	dir         string
	json        bool
	status      int

	catchInterrupts func() // to call before anything is written
}

// Run runs a command line and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return run(ctx, func() {}, args, stdin, stdout, stderr)
}

func run(ctx context.Context, catchInterrupts func(), args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	v := &invocation{stdin: stdin, out: newStream(stdout), errors: newStream(stderr), catchInterrupts: catchInterrupts}
	table, all := neededOps(args)
	root := v.rootCommand(table)
	root.SetArgs(append([]string{}, args...))
	root.SetOut(stdout)
	root.SetErr(stderr)
	if root.CompletionOptions.DisableDefaultCmd = !all; all {
		addCompletionVerb(root) // it keeps the output that is set now
	}
	// Commands report their own failures, so what arrives here is a mistake in the command line.
	if command, err := root.ExecuteContextC(ctx); err != nil {
		v.fail(command, diag.Usagef("%v", err))
	}
	return v.status
}

// neededOps returns the operations of the verb that the command line starts with, or else all.
// Making a command of each takes longer than a small edit does.
func neededOps(args []string) (needed []*verb.Op, all bool) {
	for len(args) > 2 && (args[0] == "-C" || args[0] == "--directory") {
		args = args[2:]
	}
	table := ops.Table()
	isOther := func(op *verb.Op) bool {
		first, _, _ := strings.Cut(op.Name, " ")
		return len(args) == 0 || first != args[0]
	}
	if named := slices.DeleteFunc(slices.Clone(table), isOther); len(named) > 0 {
		return named, false
	}
	return table, true
}

func init() { cobra.EnableCommandSorting = false }

func (v *invocation) rootCommand(table []*verb.Op) *cobra.Command {
	root := &cobra.Command{
		Use:           "refold",
		Short:         "Create, edit and check the files of a Defold project",
		Long:          overview,
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs,
	}
	root.FParseErrWhitelist.UnknownFlags = true // so that a misspelled verb is named, not its flags
	root.PersistentFlags().StringVarP(&v.dir, "directory", "C", "", "work as if started in `DIR`")
	root.PersistentFlags().BoolVar(&v.json, "json", false, "print the result, or the error, as JSON")
	root.SetFlagErrorFunc(flagError)
	parents := map[string]*cobra.Command{}
	for _, op := range table {
		if !root.ContainsGroup(op.Group) {
			root.AddGroup(&cobra.Group{ID: op.Group, Title: op.Group + ":"})
		}
		command := v.opCommand(op)
		first, _, twoWords := strings.Cut(op.Name, " ")
		if !twoWords {
			command.GroupID = op.Group
			root.AddCommand(command)
			continue
		}
		if parents[first] == nil {
			parents[first] = &cobra.Command{Use: first, Short: cmp.Or(verbGroups[first], op.Summary), GroupID: op.Group, Args: cobra.ArbitraryArgs, RunE: unknownVerb}
			parents[first].FParseErrWhitelist.UnknownFlags = true
			root.AddCommand(parents[first])
		}
		parents[first].AddCommand(command)
	}
	if !root.ContainsGroup(verb.Setup) {
		root.AddGroup(&cobra.Group{ID: verb.Setup})
	}
	root.AddCommand(v.mcpCommand(), v.lspCommand())
	addVersionFlag(root)
	root.SetHelpCommandGroupID(verb.Setup)
	return root
}

// addVersionFlag makes --version another spelling of the verb, which cobra's own flag would print without regard to --json.
func addVersionFlag(root *cobra.Command) {
	asked := root.Flags().Bool("version", false, "print the version")
	root.RunE = func(command *cobra.Command, args []string) error {
		if !*asked {
			return unknownVerb(command, args)
		}
		verb, _, err := root.Find([]string{"version"})
		if err == nil {
			verb.SetContext(command.Context())
			verb.Run(verb, args)
		}
		return err
	}
}

const overview = `refold creates, edits and checks the files of a Defold project, without the editor.

Most verbs take FILE TARGET FIELD=VALUE. A target is an id, as in Defold's URLs:
player, player#sprite, level/enemy#script. "refold tree FILE" lists a file's targets,
and "refold explain TYPE" the fields of a type.

  refold init example demo
  refold -C demo tree main/main.collection
  refold -C demo set main/main.collection player position=200,100 --dry-run`

// verbGroups describes the verbs that take a second word.
var verbGroups = map[string]string{
	"atlas": "Make an atlas match folders of images, or move images to another atlas",
	"image": "Read the size of images",
	"shape": "Make a collision shape from an image or a sprite",
	"tiles": "Read and paint the layers of a tilemap, or give tiles a collision group",
	"init":  "Start an empty or an example project, or set one up for Git, agents or the Defold editor",
}

func unknownVerb(command *cobra.Command, args []string) error {
	var names []string
	for _, sub := range command.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	switch synonyms := ops.Table().Synonyms(); {
	case len(args) == 0 && !command.HasParent():
		return command.Help()
	case len(args) == 0:
		return errors.New(command.Name() + " needs one of: " + diag.List(names))
	case command.HasParent() && synonyms[command.Name()+" "+args[0]] != "":
		return diag.Usagef("no verb %q%s", args[0], diag.DidYouMean(synonyms[command.Name()+" "+args[0]]))
	case !command.HasParent() && synonyms[args[0]] != "":
		return diag.Usagef("no verb %q%s", args[0], diag.DidYouMean(synonyms[args[0]]))
	}
	return diag.Usagef("no verb %q%s", args[0], diag.Suggest(args[0], names))
}

// workingDir returns the absolute folder that -C asks for, or the process's own.
func (v *invocation) workingDir() (string, error) {
	dir, err := filepath.Abs(v.dir)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", diag.Usagef("-C %s: no such folder", v.dir)
	}
	return dir, nil
}
