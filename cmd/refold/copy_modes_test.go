//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestCopiesKeepPermissions(t *testing.T) {
	dir := t.TempDir()
	corpus.Write(t, filepath.Join(dir, "game.project"), nil)
	for name, mode := range map[string]fs.FileMode{"tools/build.sh": 0o777, "tools/key": 0o600, "tools/locked": 0o444} {
		corpus.Write(t, filepath.Join(dir, name), []byte(name))
		if err := os.Chmod(filepath.Join(dir, name), mode); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.CommandContext(t.Context(), "sh", "-c", "umask 022 && refold cp tools/key alone && refold apply")
	run.Dir, run.Stdin = dir, strings.NewReader(`[{"op": "cp", "old": "tools", "new": "a"}, {"op": "cp", "old": "a", "new": "b"}, {"op": "mv", "old": "b", "new": "c"}]`)
	if said, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	for name, want := range map[string]fs.FileMode{"alone": 0o600, "a/build.sh": 0o755, "a/locked": 0o644, "c/build.sh": 0o755, "c/key": 0o600} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		} else if info.Mode().Perm() != want {
			t.Errorf("%s has %v, want %v", name, info.Mode().Perm(), want)
		}
	}
}
