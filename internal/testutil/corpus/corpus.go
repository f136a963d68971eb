// Package corpus gives tests real Defold projects and an independent judge.
// Both live outside the repository, in the folder that REFOLD_SHARED names;
// without it, the tests that need them are skipped.
package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema"
)

// Path returns a path under the shared folder, or skips the test.
func Path(t testing.TB, parts ...string) string {
	t.Helper()
	root := os.Getenv("REFOLD_SHARED")
	if root == "" {
		t.Skip("REFOLD_SHARED is not set")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}

// File is a text-format file of the corpus.
type File struct {
	Path     string
	Relative string // to the folder that was asked for, with slashes
	Type     *schema.Type
	Source   []byte
}

// Files reads the text-format files under a folder; with extensions, only those.
func Files(t testing.TB, folder string, extensions ...string) []File {
	t.Helper()
	var files []File
	walk(t, folder, func(path, relative string) {
		kind := schema.TypeOf(path)
		if kind == nil || len(extensions) > 0 && !strings.Contains(" "+strings.Join(extensions, " ")+" ", " "+kind.Extension+" ") {
			return
		}
		files = append(files, File{path, relative, kind, Read(t, path)})
	})
	if len(files) == 0 {
		t.Fatalf("no files under %s", folder)
	}
	return files
}

// Projects returns every folder under this one that has a game.project.
func Projects(t testing.TB, folder string) []string {
	t.Helper()
	var roots []string
	walk(t, folder, func(path, _ string) {
		if filepath.Base(path) == "game.project" {
			roots = append(roots, filepath.Dir(path))
		}
	})
	return roots
}

// Copy makes a writable copy of a folder.
func Copy(t testing.TB, folder string) string {
	t.Helper()
	copied := t.TempDir()
	walk(t, folder, func(path, relative string) { Write(t, filepath.Join(copied, relative), Read(t, path)) })
	return copied
}

// Snapshot reads every file under a folder, by its relative path.
func Snapshot(t testing.TB, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	walk(t, folder, func(path, relative string) { files[relative] = string(Read(t, path)) })
	return files
}

func walk(t testing.TB, folder string, visit func(path, relative string)) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			visit(path, filepath.ToSlash(path[len(filepath.Clean(folder))+1:]))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Read reads a file or fails the test.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// Write writes a file, and its folders, or fails the test.
func Write(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644)); err != nil {
		t.Fatal(err)
	}
}

// Verdict is what the oracle says of one file.
type Verdict struct {
	Path    string
	Error   string
	Meaning json.RawMessage
	Text    string
}

// Oracle runs "meaning" or "print" on the files and returns a verdict for each, in order.
// A file that it rejects fails the test.
func Oracle(t testing.TB, mode string, paths []string) []Verdict {
	t.Helper()
	verdicts := Judge(t, mode, paths)
	for _, v := range verdicts {
		if v.Error != "" {
			t.Errorf("the oracle rejects %s: %s", v.Path, v.Error)
		}
	}
	return verdicts
}

// Judge is Oracle for files that may be rejected.
func Judge(t testing.TB, mode string, paths []string) []Verdict {
	t.Helper()
	command := exec.Command("bash", Path(t, "oracle", "oracle"), mode, "-")
	command.Stdin = strings.NewReader(strings.Join(paths, "\n"))
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	var verdicts []Verdict
	for line := range bytes.Lines(out) {
		var v Verdict
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatalf("oracle: %v in %s", err, line)
		}
		verdicts = append(verdicts, v)
	}
	if len(verdicts) != len(paths) {
		t.Fatalf("oracle: %d verdicts for %d files: %v\n%s", len(verdicts), len(paths), err, stderr.String())
	}
	return verdicts
}

// Paths returns the path of each file.
func Paths(files []File) []string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.Path
	}
	return paths
}
