//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/refold/refold/internal/testutil/corpus"
)

// patience ends a process that hangs. It is no measure of speed.
const patience = 2 * time.Minute

// A game is an example project, on which refold runs as a real process.
type game struct {
	*testing.T
	dir string
}

func newGame(t *testing.T) game { return game{t, exampleShell(t).runner.Dir} }

func (g game) must(err error) {
	if err != nil {
		g.Helper()
		g.Fatal(err)
	}
}

func (g game) path(name string) string { return filepath.Join(g.dir, name) }
func (g game) read(name string) string { return string(corpus.Read(g.T, g.path(name))) }
func (g game) write(name, text string) { corpus.Write(g.T, g.path(name), []byte(text)) }

func (g game) command(program string, args ...string) *exec.Cmd {
	ctx, stop := context.WithTimeout(g.Context(), patience)
	g.Cleanup(stop)
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = g.dir
	return command
}

// limited is refold under a shell's ulimit, such as "-f 1".
func (g game) limited(limit string, args ...string) *exec.Cmd {
	return g.command("sh", append([]string{"-c", "ulimit " + limit + ` && exec refold "$@"`, "sh"}, args...)...)
}

func (g game) status(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	g.must(err)
	return 0
}

// ended returns the exit status of a command, which must not have crashed or been killed.
func (g game) ended(command *exec.Cmd, printed []byte, err error) int {
	g.Helper()
	status := g.status(err)
	if status < 0 || bytes.Contains(printed, []byte("\ngoroutine ")) {
		g.Fatalf("%q crashed or hung: %v\n%.1000s", command.Args, err, printed)
	}
	return status
}

// finish runs a command, and returns all that it printed.
func (g game) finish(command *exec.Cmd) (output string, status int) {
	g.Helper()
	printed, err := command.CombinedOutput()
	return string(printed), g.ended(command, printed, err)
}

func (g game) expect(command *exec.Cmd, status int, part string) {
	g.Helper()
	if output, got := g.finish(command); got != status || !strings.Contains(output, part) {
		g.Errorf("%q: exit %d, want %d and %q\n%.1000s", command.Args, got, status, part, output)
	}
}

// refold takes a command line with no quoting.
func (g game) refold(line string) *exec.Cmd { return g.command("refold", strings.Fields(line)...) }

func (g game) git(line string) string {
	g.Helper()
	output, status := g.finish(g.command("git", strings.Fields("-c user.name=test -c user.email=test@example.com -c core.fsync=none "+line)...))
	if status != 0 {
		g.Fatalf("git %s: %s", line, output)
	}
	return output
}

// state describes everything in the folder but Git's own, empty folders and modes included.
func (g game) state() map[string]string {
	state := map[string]string{}
	g.must(filepath.WalkDir(g.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		} else if entry.Name() == ".git" {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		name := path[len(g.dir):]
		target, _ := os.Readlink(path)
		if state[name] = info.Mode().String() + target; info.Mode().IsRegular() {
			state[name] += g.read(name)
		}
		return nil
	}))
	return state
}

func (g game) expectState(want map[string]string) {
	g.Helper()
	got := g.state()
	all := maps.Clone(got)
	maps.Copy(all, want)
	for name := range all {
		if got[name] != want[name] {
			g.Fatalf("%s is %.200q, want %.200q", name, got[name], want[name])
		}
	}
}
