package atlas_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/kind/imported"
	"github.com/refold/refold/internal/store/project"
)

func TestAnimations(t *testing.T) {
	cases := []struct {
		file, text string
		want       []string
		complete   bool
	}{
		{"a.atlas", `images { image: "/x/cat_blue.png" } images { image: "" } rename_patterns: "_blue=,cat=dog"
			animations { id: "run_blue" images { image: "/x/frame.png" } }`, []string{"run_blue", "dog"}, true},
		{"a.tilesource", `animations { id: "anim" }`, []string{"anim"}, true},
		{"a.tpatlas", `file: "/a.tpinfo" rename_patterns: "sq=square" animations { id: "all" }`, []string{"all", "square1", "dir/b.c"}, true},
		{"b.tpatlas", `file: "/absent.tpinfo" animations { id: "all" }`, []string{"all"}, false},
		{"a.cubemap", ``, nil, false},
	}
	dir := t.TempDir()
	files := map[string]string{"game.project": "", "a.tpinfo": `pages { name: "a.png" sprites { name: "sq1" } } pages { sprites { name: "dir/b.c" } }`}
	for _, c := range cases {
		files[c.file] = c.text
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p := project.NewWorkspace(dir).ProjectAt(dir)
	x := index.New(t.Context(), p.Workspace(), atlas.Reader{}, imported.Reader{})
	for _, c := range cases {
		offer := x.Offered(index.Animation, index.ScopeAt(p, "/"+c.file))
		var names []string
		for _, d := range offer.Definitions {
			names = append(names, d.Name)
		}
		if complete := offer.Complete; !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(c.want))) || complete != c.complete {
			t.Errorf("%s: got %q, %v; want %q, %v", c.file, names, complete, c.want, c.complete)
		}
	}
	if _, root := p.Peek("/a.atlas"); index.NameAfter(root, "/y/cat.2.png") != "dog.2" {
		t.Errorf("got %q, want dog.2", index.NameAfter(root, "/y/cat.2.png"))
	}
}
