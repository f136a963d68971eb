package refold_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold"
	"github.com/refold/refold/internal/testutil/corpus"
)

func requireTargets(t *testing.T, f *refold.File, want ...string) {
	t.Helper()
	if got, err := f.Targets(); err != nil || !slices.Equal(got, want) {
		t.Fatalf("targets %q (%v), want %q", got, err, want)
	}
}

func TestAFailedCallStagesNothing(t *testing.T) {
	game, _, remove := newGame()
	defer remove()
	inProject, err := game.Create("a.collection")
	must(err)
	inMemory, err := refold.Parse("a.collection", []byte("name: \"a\"\r\n"))
	must(err)
	for _, f := range []*refold.File{inProject, inMemory} {
		must(f.Add("object", "kept"))
		if err := f.Add("object", "half", "position.x=1", "posittion.y=2"); err == nil || !strings.Contains(err.Error(), "position") {
			t.Fatalf("got %v, want the nearest field", err)
		}
		requireTargets(t, f, "kept")
	}
	err = game.Apply([]byte(`[{"op": "rm", "file": "a.collection", "target": "kept"}, {"op": "rm", "file": "a.collection", "target": "none"}]`))
	if err == nil || !strings.Contains(err.Error(), "operation 2") {
		t.Fatalf("got %v, want the second operation", err)
	}
	requireTargets(t, inProject, "kept")
}

func TestCommitKeepsWhatAnotherProgramWrote(t *testing.T) {
	game, dir, remove := newGame()
	defer remove()
	coin, theirs := game.File("coin.go"), "embedded_components { id: \"theirs\" type: \"camera\" data: \"aspect_ratio: 1 fov: 1 near_z: 1 far_z: 2\" }\n"
	must(coin.Add("camera", "ours"))
	corpus.Write(t, filepath.Join(dir, "coin.go"), []byte(theirs))
	if _, err := game.Commit(); err == nil || string(corpus.Read(t, filepath.Join(dir, "coin.go"))) != theirs {
		t.Fatalf("the other program's file was overwritten (%v)", err)
	}
	_, err := game.Commit()
	must(err)
	again, err := refold.Open(dir)
	must(err)
	requireTargets(t, again.File("/coin.go"), "theirs", "ours")
}

func TestARefusedCommitCanBeMended(t *testing.T) {
	game, dir, remove := newGame()
	defer remove()
	level, err := game.Create("a.collection")
	must(err)
	must(level.Add("collection", "self", "collection=/a.collection"))
	_, unwritten := level.Bytes()
	_, err = game.Commit()
	if fault, ok := errors.AsType[*refold.Error](err); !ok || fault.Line == 0 || fault.Rule == "" || unwritten == nil {
		t.Fatalf("got %v and %v, want refusals with a line and a rule", err, unwritten)
	}
	if _, err := os.Stat(filepath.Join(dir, "a.collection")); err == nil {
		t.Fatal("the file was written")
	}
	must(level.Remove("self"))
	must(level.Add("object", "coin", "prototype=/none.go"))
	if warnings, err := game.Commit(); err != nil || len(warnings) != 1 || warnings[0].Rule != "missing-file" {
		t.Fatalf("got %v and %v, want one warning", warnings, err)
	}
}

func TestParseRefusesWhatItCannotRead(t *testing.T) {
	for name, want := range map[string]string{"dir/a.go": "dir/a.go:1:", "a.txt": "a.txt: ", "": "text"} {
		if _, err := refold.Parse(name, []byte("components {")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
	if _, err := refold.Open(t.TempDir()); err == nil {
		t.Error("a folder with no game.project was opened")
	}
}

func TestParseTakesSettingsAndText(t *testing.T) {
	settings, err := refold.Parse("game.project", []byte("[display]\r\nwidth = 1\r\n"))
	must(err)
	must(settings.Set(".", "display.width=640"))
	if got, err := settings.Bytes(); err != nil || string(got) != "[display]\r\nwidth = 640\r\n" {
		t.Errorf("got %q, %v", got, err)
	}
	label, err := refold.Parse("a.label", nil)
	must(err)
	const awkward = "[1, \"é\"] a=b\\n\n"
	must(label.Set(".", "text="+awkward))
	if got, err := label.Get(".", "text"); err != nil || got != awkward {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCorpusFilesPassThroughParse(t *testing.T) {
	for _, f := range corpus.Files(t, corpus.Path(t, "corpus", "projects")) {
		parsed, err := refold.Parse(f.Relative, f.Source)
		must(err)
		_, err = parsed.Targets()
		if got, unwritten := parsed.Bytes(); err != nil || unwritten != nil || string(got) != string(f.Source) {
			t.Errorf("%s: %v, %v", f.Relative, err, unwritten)
		}
	}
}
