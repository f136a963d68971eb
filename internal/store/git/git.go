// Package git asks the git program for what it alone knows. Nothing that a user
// typed is ever read by it as an option or as a pattern.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Folder runs git in a folder.
type Folder struct {
	Ctx context.Context
	Dir string
}

// A failure is git's own refusal.
type failure struct {
	status  int
	message string
}

func (f *failure) Error() string { return "git: " + f.message }

func (g Folder) run(stdin []byte, args ...string) ([]byte, error) {
	command := exec.CommandContext(g.Ctx, "git", append([]string{"--literal-pathspecs", "-c", "core.fsmonitor=false"}, args...)...)
	var stderr bytes.Buffer
	command.Dir, command.Stdin, command.Stderr = g.Dir, bytes.NewReader(stdin), &stderr
	out, err := command.Output()
	if g.Ctx.Err() != nil {
		return nil, g.Ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		message, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
		return out, &failure{exit.ExitCode(), strings.TrimPrefix(strings.TrimPrefix(message, "fatal: "), "error: ")}
	} else if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("this needs git, which is not on the PATH")
	}
	return out, err
}

func (g Folder) line(args ...string) (string, error) {
	out, err := g.run(nil, args...)
	return strings.TrimRight(string(out), "\r\n"), err
}

// ConfigPath returns the repository's own configuration file.
func (g Folder) ConfigPath() (string, error) {
	if inside, err := g.line("rev-parse", "--is-inside-work-tree"); err != nil {
		return "", err
	} else if inside != "true" {
		return "", errors.New("git: not in a working tree")
	}
	path, err := g.line("rev-parse", "--git-path", "config")
	if err != nil || filepath.IsAbs(path) {
		return filepath.Clean(path), err
	}
	dir, err := filepath.EvalSymlinks(g.Dir) // git's ".." is of the real folder
	return filepath.Join(dir, path), err
}

// Setting is a key of Git's configuration.
type Setting struct{ Key, Value string }

// WithSettings returns the text of a configuration file with those settings made.
func (g Folder) WithSettings(config []byte, settings []Setting) (changed []byte, err error) {
	err = inScratch([][]byte{config}, func(paths []string) error {
		for _, s := range settings {
			if _, err := g.run(nil, "config", "--file", paths[0], "--replace-all", "--", s.Key, s.Value); err != nil {
				return err
			}
		}
		changed, err = os.ReadFile(paths[0])
		return err
	})
	return changed, err
}

// MergeLines is Git's own merge of base, ours and theirs. Favour is "", "ours" or "theirs".
func (g Folder) MergeLines(base, ours, theirs []byte, favour string, markerSize int) (merged []byte, conflicts int, err error) {
	err = inScratch([][]byte{ours, base, theirs}, func(paths []string) error {
		args := []string{"merge-file", "--stdout", "--marker-size=" + strconv.Itoa(markerSize), "-L", "ours", "-L", "base", "-L", "theirs"}
		if favour != "" {
			args = append(args, "--"+favour)
		}
		merged, err = g.run(nil, append(append(args, "--"), paths...)...)
		if f, ok := errors.AsType[*failure](err); ok && f.status > 0 && f.status < 128 { // the number of conflicts
			conflicts, err = f.status, nil
		} else if ok && strings.Contains(f.message, "binary") {
			err = errors.New("binary files cannot be merged")
		}
		return err
	})
	return merged, conflicts, err
}

// inScratch puts the contents in files that last as long as use runs.
func inScratch(contents [][]byte, use func(paths []string) error) error {
	dir, err := os.MkdirTemp("", "refold")
	if err != nil {
		return fmt.Errorf("no place for temporary files: %w", err)
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	paths := make([]string, len(contents))
	for i, content := range contents {
		paths[i] = filepath.Join(dir, strconv.Itoa(i))
		if err := os.WriteFile(paths[i], content, 0o600); err != nil {
			return err
		}
	}
	return use(paths)
}
