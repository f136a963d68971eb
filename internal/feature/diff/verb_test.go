package diff_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestAConfinedDiffShowsNothingFromOutside(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	repository := t.TempDir()
	game := filepath.Join(repository, "game")
	write := func(gain string) {
		corpus.Write(t, filepath.Join(game, "game.project"), nil)
		corpus.Write(t, filepath.Join(game, "a.sound"), []byte("gain: "+gain))
		corpus.Write(t, filepath.Join(repository, "private", "a.sound"), []byte(`group: "secret`+gain+`"`))
	}
	write("2")
	for _, line := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm start"} {
		if out, err := exec.Command("git", append([]string{"-C", repository}, strings.Fields(line)...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	write("3")
	linked := os.Symlink("../private/a.sound", filepath.Join(game, "link.sound")) == nil && os.Symlink("../private", filepath.Join(game, "folder")) == nil
	run := func(line string) (string, error) {
		op, args, err := ops.Parse(strings.Fields(line))
		if err != nil {
			t.Fatal(err)
		}
		outcome, err := ops.Run(t.Context(), ops.Options{Dir: game, Confine: game}, op, args)
		if err != nil {
			return "", err
		}
		return outcome.Result.Text(), nil
	}
	if text, err := run("diff"); err != nil || text != "a.sound\n  .  gain: 2.0 -> 3.0\n" {
		t.Errorf("got %q, %v", text, err)
	}
	refused := []string{"diff ..", "diff ../private/a.sound", "diff a.sound ../private/a.sound", "diff --textconv ../private/a.sound", "diff --rev HEAD:private",
		"merge a.sound a.sound ../private/a.sound", "merge a.sound a.sound a.sound -o ../b.sound", "init git"}
	if linked {
		refused = append(refused, "diff folder", "diff a.sound link.sound")
	}
	for _, line := range refused {
		if text, err := run(line); err == nil {
			t.Errorf("%s gave %q", line, text)
		}
	}
}
