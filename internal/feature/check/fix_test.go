package check_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/snapshot"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestTheFixOfOneFindingIsTextEdits(t *testing.T) {
	dir, base := t.TempDir(), snapshot.New()
	unsaved := map[string]string{
		"game.project": "", "coin.png": "", "other.png": "",
		"a.atlas":  "images {\n  image: \"/Coin.png\"\n}\nimages {\n  image: \"/Other.png\"\n}\n",
		"a.sprite": "tile_set: \"/a.atlas\"\r\ndefault_animation: \"Coin\"\r\n",
	}
	for name, content := range unsaved {
		base = base.WithText(filepath.Join(dir, name), []byte(content))
	}
	view := project.View(base, dir)
	finding := check.Alone(all.Index(t.Context(), view), view.At(filepath.Join(dir, "a.atlas")))[0]
	fix, err := check.FixOf(t.Context(), view, finding)
	noError(t, err)
	got := map[string]string{}
	for _, edits := range fix.Files {
		name := filepath.Base(edits.Path)
		for _, s := range edits.Splices {
			got[name] += unsaved[name][s.Start:s.End] + "becomes " + string(s.Text)
		}
	}
	want := map[string]string{
		"a.atlas":  "  image: \"/Coin.png\"\nbecomes   image: \"/coin.png\"\n",
		"a.sprite": "default_animation: \"Coin\"\r\nbecomes default_animation: \"coin\"\r\n",
	}
	if fix.Title != "Change to /coin.png" || !maps.Equal(got, want) {
		t.Errorf("%q makes %q", fix.Title, got)
	}
	if content, _ := view.At(filepath.Join(dir, "a.sprite")).Bytes(); string(content) != unsaved["a.sprite"] {
		t.Errorf("working out the fix changed the view to %q", content)
	}
	finding.Line++
	if stale, err := check.FixOf(t.Context(), view, finding); err != nil || len(stale.Files) > 0 {
		t.Errorf("a finding that is out of date gives %v, %v", stale, err)
	}
}

func TestAFixInABatchSeesTheEarlierSteps(t *testing.T) {
	dir := t.TempDir()
	corpus.Write(t, filepath.Join(dir, "game.project"), nil)
	corpus.Write(t, filepath.Join(dir, "old", "a.factory"), []byte("prototype: \"/Hero.go\"\n"))
	corpus.Write(t, filepath.Join(dir, "old", "b.factory"), []byte("prototype: \"/Hero.go\"\n"))
	calls.Apply(t, ops.Options{Dir: dir}, `{"op": "new", "file": "hero.go"} {"op": "mv", "old": "old", "new": "new"}
		{"op": "set", "file": "new/b.factory", "fields": {"load_dynamically": true}} {"op": "check", "fix": true, "paths": "new"}`)
	want := map[string]string{"game.project": "", "hero.go": "", "new/a.factory": "prototype: \"/hero.go\"\n", "new/b.factory": "prototype: \"/hero.go\"\nload_dynamically: true\n"}
	if got := corpus.Snapshot(t, dir); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkFixManyFaults(b *testing.B) {
	for name, entry := range map[string]string{
		"case.collection":  "instances {\n  id: \"o%d\"\n  prototype: \"/Hero.go\"\n}\n",
		"child.collection": "instances {\n  id: \"o%d\"\n  prototype: \"/hero.go\"\n  children: \"gone\"\n}\n",
		"stubs.gui":        "nodes {\n  type: TYPE_TEMPLATE\n  id: \"t%d\"\n  template: \"/button.gui\"\n}\n",
		"slash.lua":        "require \"/module\" -- %d\n",
		"images.atlas":     "images {\n  image: \"/Image%d.png\"\n}\n",
	} {
		for _, count := range []int{1000, 10000} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				dir := b.TempDir()
				var content strings.Builder
				for i := range count {
					if fmt.Fprintf(&content, entry, i); name == "images.atlas" {
						corpus.Write(b, filepath.Join(dir, fmt.Sprintf("image%d.png", i)), nil)
					}
				}
				for path, text := range map[string]string{"game.project": "", "hero.go": "", "module.lua": "", "button.gui": `nodes { type: TYPE_BOX id: "face" }`, name: content.String()} {
					corpus.Write(b, filepath.Join(dir, path), []byte(text))
				}
				op, args, _ := ops.Parse([]string{"check", "--fix", name})
				for b.Loop() {
					outcome, err := ops.Run(b.Context(), ops.Options{Dir: dir, DryRun: true}, op, args)
					if err != nil {
						b.Fatal(err)
					} else if fixed := len(outcome.Result.(*check.Findings).Fixed); fixed != count {
						b.Fatalf("%d were fixed", fixed)
					}
				}
			})
		}
	}
}
