package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A row whose command is refused fails the run, so this keeps every row working. It asserts nothing about speed.
func TestEveryRowIsMeasured(t *testing.T) {
	projects := t.TempDir()
	if err := os.WriteFile(filepath.Join(projects, "a.collection"), []byte(objects(3)["a.collection"]), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	b := &bench{out: &out, runs: 1, scale: 0.001, only: regexp.MustCompile("")}
	if err := b.run(projects); err != nil {
		t.Fatal(err)
	}
	const headings, peers = 3 * 2, 4
	const moveRows = 4 * 2
	want := headings + peers + moveRows + len(findLines()) + len(tilemapLines())
	if _, err := exec.LookPath("tiled"); err == nil {
		want++
	}
	for _, f := range append(families(), renameFamilies()...) {
		want += len(f.lines)
	}
	if got := strings.Count(out.String(), "|\n"); got != want {
		t.Errorf("%d rows, want %d:\n%s", got, want, out.String())
	}
}
