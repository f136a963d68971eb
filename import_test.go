package refold_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestImport(t *testing.T) {
	dir := t.TempDir()
	calls.Run(t, dir, "init example", "dir", ".")
	source, _ := filepath.Abs("docs/examples/cave.tmx")
	p, err := refold.Open(dir)
	if err == nil {
		err = p.Import(source, "levels", "coin=/main/coin.go")
	}
	if err != nil {
		t.Fatal(err)
	}
	if warnings, err := p.Commit(); err != nil || len(warnings) != 1 || !strings.Contains(warnings[0].Message, "parallax") {
		t.Fatalf("got %v, %v", warnings, err)
	}
	if level := string(corpus.Read(t, filepath.Join(dir, "levels", "cave.collection"))); !strings.Contains(level, `prototype: "/main/coin.go"`) {
		t.Errorf("no instance in:\n%s", level)
	}
}
