package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/testutil/corpus"
)

// TestHelpExamples runs the examples of each verb, in order, in a fresh example project.
func TestHelpExamples(t *testing.T) {
	for _, op := range ops.Table() {
		t.Run(op.Name, func(t *testing.T) {
			if len(op.Examples) == 0 {
				t.Fatal("there is no example")
			}
			sh := shellFor(t, op.Name)
			for _, example := range op.Examples {
				before := corpus.Snapshot(t, sh.runner.Dir)
				// A verb that compares or checks may well exit with 1, but it has nothing to complain of.
				if output, status := sh.run("refold " + example); status > 1 || status == 1 && strings.Contains(sh.stderr.String(), "error: ") {
					t.Errorf("refold %s: exit %d\n%s", example, status, output)
				} else if op.Group == verb.Editing && output == "" && maps.Equal(before, corpus.Snapshot(t, sh.runner.Dir)) {
					t.Errorf("refold %s neither changes nor prints anything", example)
				}
			}
		})
	}
}

// shellFor starts a shell in an example project that has what a verb's examples need.
func shellFor(t *testing.T, verb string) *shell {
	sh := exampleShell(t)
	if verb == "import" {
		if err := os.CopyFS(filepath.Join(sh.runner.Dir, "art"), os.DirFS("../../docs/examples")); err != nil {
			t.Fatal(err)
		}
	}
	if verb == "diff" || verb == "init git" {
		if output, status := sh.run("git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm start"); status != 0 {
			t.Fatal(output)
		}
	}
	return sh
}
