package check_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/corpus"
)

// checkFolder checks all under a folder, and names files relative to it, with slashes.
func checkFolder(t testing.TB, folder string) []diag.Finding {
	t.Helper()
	files, err := project.NewWorkspace(folder).FilesUnder(folder)
	if err != nil {
		t.Fatal(err)
	}
	report, err := check.Run(all.Index(t.Context(), files[0].Workspace()), nil, files)
	if err != nil {
		t.Fatal(err)
	}
	for i, f := range report.Findings {
		report.Findings[i].File = filepath.ToSlash(f.File)
	}
	return report.Findings
}

// The corpus is working games, so each finding here was read and is real. Any other is noise.
func TestCorpusHasOnlyItsKnownFaults(t *testing.T) {
	want := []string{
		"druid/example/examples/using_widgets/using_widgets.gui:26 missing-file",
		"druid/example/other/go_bindings/go_widget.gui:63 missing-file",
		"druid/example/other/go_bindings/go_widget.gui:65 missing-file",
		"examples/collection/proxy/example/level1.collection:1 shared-name",
		"examples/gui/localization/example/lang_ja.collection:1 shared-name",
		"examples/gui/healthbar/example/healthbar.atlas:2 missing-file",
		"examples/gui/healthbar/example/healthbar.atlas:5 missing-file",
		"examples/material/repeating_background/example/repeating_background.collection:6 id-characters",
		"games/Escape from Mars/game/levels/level3.tilemap:1 max-tile-count", // each is drawn whole, and has over 2,048 tiles
		"games/Escape from Mars/game/levels/level4.tilemap:1 max-tile-count",
		"texturepacker/examples/broken/missing_image.tpinfo:5 missing-file",                    // broken on purpose
		"texturepacker/texturepacker/editor/resources/templates/template.tpatlas:1 empty-path", // the blank for a new file
	}
	for i, line := range strings.Split(string(corpus.Read(t, corpus.Path(t, "corpus/projects/platformer/game.project"))), "\n") {
		if strings.HasPrefix(line, "app_icon_") {
			want = append(want, fmt.Sprintf("platformer/game.project:%d missing-bundle-file", i+1))
		}
	}
	byRule := map[string]int{}
	for _, f := range checkFolder(t, corpus.Path(t, "corpus/projects")) {
		if byRule[f.Rule]++; f.Rule == "unfetched-library" { // the corpus comes without its libraries
			continue
		}
		i := slices.Index(want, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Rule))
		if i < 0 {
			t.Errorf("a finding that is not known to be real:\n%s", f.Text(nil))
			continue
		}
		if want = slices.Delete(want, i, i+1); f.Severity != diag.Warning {
			t.Errorf("an error, though the game builds:\n%s", f.Text(nil))
		}
	}
	for _, missed := range want {
		t.Errorf("not found: %s", missed)
	}
	t.Log("findings by rule:", byRule)
}

func TestCorpusBrokenReferencesAreErrorsInANamedFile(t *testing.T) {
	for name, count := range map[string]int{
		"druid/example/examples/using_widgets/using_widgets.gui": 1,
		"druid/example/other/go_bindings/go_widget.gui":          2,
		"examples/gui/healthbar/example/healthbar.atlas":         2,
	} {
		f, err := project.NewWorkspace(corpus.Path(t, "corpus/projects")).File(name)
		if err != nil {
			t.Fatal(err)
		}
		report, err := check.Run(all.Index(t.Context(), f.Workspace()), []*project.File{f}, nil)
		if err != nil {
			t.Fatal(err)
		}
		isOther := func(f diag.Finding) bool { return f.Severity != diag.Error || f.Rule != "missing-file" }
		if len(report.Findings) != count || slices.ContainsFunc(report.Findings, isOther) {
			t.Errorf("%s: want %d missing-file errors, got %+v", name, count, report.Findings)
		}
	}
}

func BenchmarkCheckCorpus(b *testing.B) {
	folder := corpus.Path(b, "corpus", "projects")
	for b.Loop() {
		checkFolder(b, folder)
	}
}
