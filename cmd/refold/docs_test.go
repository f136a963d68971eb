package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/refold/refold/internal/app/cli"
	"github.com/refold/refold/internal/testutil/corpus"
)

// manualPages returns the Markdown files at the top of the repository and in docs.
func manualPages() []string {
	pages, _ := filepath.Glob("../../docs/*.md")
	top, _ := filepath.Glob("../../*.md")
	return append(top, pages...)
}

// TestDocs runs the console blocks of each page, in order, in a fresh example project.
// A command follows "$ " and is read as a shell would. Under it stands all that it prints,
// standard output and then standard error; a line "..." stands for any lines.
func TestDocs(t *testing.T) {
	for _, page := range manualPages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			steps := transcript(t, string(corpus.Read(t, page)))
			if len(steps) == 0 {
				return
			}
			sh := exampleShell(t)
			for _, step := range steps {
				if got, _ := sh.run(step.command); !matches(step.output, got) {
					t.Errorf("%s:%d: $ %s\ngot:\n%s\nwant:\n%s", filepath.Base(page), step.line, step.command, got, step.output)
				}
			}
		})
	}
}

type step struct {
	line            int
	command, output string
}

func transcript(t *testing.T, page string) (steps []step) {
	inBlock, inCommand, number := false, false, 0
	for line := range strings.Lines(page) {
		number++
		switch last := len(steps) - 1; {
		case !inBlock:
			inBlock = line == "```console\n"
			continue
		case inCommand:
			steps[last].command += line
		case strings.TrimSpace(line) == "```":
			inBlock = false
			continue
		case strings.HasPrefix(line, "$ "):
			steps = append(steps, step{line: number, command: line[2:]})
		case last < 0:
			t.Fatalf("line %d: output with no command", number)
		default:
			steps[last].output += line
			continue
		}
		inCommand = !isComplete(steps[len(steps)-1].command)
	}
	if inBlock {
		t.Fatal("a console block, or a command in it, does not end")
	}
	return steps
}

// isComplete reports whether a further line would be a command of its own, and not a part of this one.
func isComplete(command string) bool {
	program, err := parseShell(command + "next\n")
	return err == nil && int(program.Stmts[len(program.Stmts)-1].Pos().Offset()) == len(command)
}

func parseShell(command string) (*syntax.File, error) {
	return syntax.NewParser().Parse(strings.NewReader(command), "")
}

func matches(want, got string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(want) {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(got)
}

// A shell runs command lines the same way on every system, with refold and cat built in.
type shell struct {
	t              *testing.T
	runner         *interp.Runner
	stdout, stderr bytes.Buffer
}

// exampleShell starts a shell in a new example project.
func exampleShell(t *testing.T) *shell {
	sh := &shell{t: t}
	var err error
	if sh.runner, err = interp.New(interp.Dir(t.TempDir()), interp.StdIO(nil, &sh.stdout, &sh.stderr), interp.ExecHandlers(builtIn)); err != nil {
		t.Fatal(err)
	}
	// The pages have the project made at the repository's top, beside these files.
	if err := os.CopyFS(filepath.Join(sh.runner.Dir, "docs", "examples"), os.DirFS("../../docs/examples")); err != nil {
		t.Fatal(err)
	}
	if output, status := sh.run("refold init example demo && cd demo"); status != 0 {
		t.Fatal(output)
	}
	return sh
}

func (sh *shell) run(command string) (output string, status interp.ExitStatus) {
	sh.stdout.Reset()
	sh.stderr.Reset()
	program, err := parseShell(command)
	if err == nil {
		err = sh.runner.Run(sh.t.Context(), program)
	}
	if err != nil && !errors.As(err, &status) {
		sh.t.Fatalf("%s: %v", command, err)
	}
	return sh.stdout.String() + sh.stderr.String(), status
}

func builtIn(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		h := interp.HandlerCtx(ctx)
		stdin := h.Stdin
		if file, isFile := stdin.(*os.File); stdin == nil || isFile && file == nil {
			stdin = strings.NewReader("")
		}
		switch args[0] {
		case "refold":
			// The shell has a working directory of its own, from which a -C must start.
			if i := slices.Index(args[:len(args)-1], "-C"); i >= 0 {
				args[i+1] = filepath.Join(h.Dir, args[i+1])
			}
			if status := cli.Run(ctx, append([]string{"-C", h.Dir}, args[1:]...), stdin, h.Stdout, h.Stderr); status != 0 {
				return interp.ExitStatus(status)
			}
			return nil
		case "cat":
			return cat(h.Stdout, stdin, h.Dir, args[1:])
		}
		return next(ctx, args)
	}
}

func cat(out io.Writer, stdin io.Reader, dir string, names []string) error {
	if len(names) == 0 {
		_, err := io.Copy(out, stdin)
		return err
	}
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err == nil {
			_, err = out.Write(content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func TestTranscriptsAreReadAndCompared(t *testing.T) {
	steps := transcript(t, "text\n```console\n$ cat > a.json <<'END'\n$ {}\n```\nEND\n$ cat \\\n  a.json\n$ echo 'a\nb'\na\n...\n$ refold get none.go\n$ echo $?\n```\n$ not run\n")
	want := []string{"", "$ {}\n```\n", "a\nb\n", "...\n", "1\n"}
	if len(steps) != len(want) || steps[2].output != "a\n...\n" || steps[2].line != 9 {
		t.Fatalf("read %+v", steps)
	}
	sh := exampleShell(t)
	for i, step := range steps {
		if got, _ := sh.run(step.command); !matches(want[i], got) {
			t.Errorf("%s printed %q, want %q", step.command, got, want[i])
		}
	}
	if !matches("a\n...\nd\n", "a\nb\nc\nd\n") || matches("a\n...\nd\n", "a\nb\n") || matches("", "a\n") || matches("a.\n", "ab\n") {
		t.Error("output is not compared exactly")
	}
}
