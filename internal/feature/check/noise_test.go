package check_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

// Published games and libraries do these things, and work.
func TestHabitsOfWorkingGames(t *testing.T) {
	const (
		settings = "[bootstrap]\nmain_collection = /main.collectionc\n[input]\ngame_binding = /builtins/input/all.input_bindingc\n"
		view     = `vertex_constants { name: "view" type: CONSTANT_TYPE_VIEW }`
		spare    = `vertex_constants { name: "world" type: CONSTANT_TYPE_WORLD }`
	)
	material := func(constants, vertexProgram string) map[string]string {
		return map[string]string{
			"a.material": `name: "a" vertex_program: "/a.vp" fragment_program: "/a.fp" ` + constants,
			"a.vp":       vertexProgram + " void main() {}",
			"a.fp":       "void main() {}",
		}
	}
	library := func(name string) map[string]string {
		return map[string]string{"game.project": settings + "[library]\ninclude_dirs = rive\n", "rive/ext.manifest": "", "rive/assets/" + name: `scene: ""`}
	}
	for _, test := range []struct {
		name  string
		files map[string]string
		want  []string
	}{
		{"a spare matrix", material(view+spare, "uniform mat4 view;"), nil},
		{"a spare matrix beside a block", material(view+spare, "uniform vs { mat4 view; };"), nil},
		{"a matrix under another name", material(view+spare, "uniform vs { mat4 view; mat4 model; };"), []string{"warning shader-undeclared"}},
		{"a spare value of the user's", material(view+`vertex_constants { name: "tint" type: CONSTANT_TYPE_USER }`, "uniform mat4 view;"), []string{"warning shader-undeclared"}},
		{"a constant that was never named", material(view+`vertex_constants { name: "" type: CONSTANT_TYPE_USER }`, "uniform mat4 view;"), nil},
		{"an icon of the wrong type", map[string]string{"game.project": settings + "[osx]\napp_icon = /icon.png\n", "icon.png": ""}, []string{"warning missing-bundle-file"}},
		{"an extension's blank form", library("template.rivescene"), []string{"warning empty-path"}},
		{"a blank file that a library shares", library("hero.rivescene"), []string{"error empty-path"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			root := t.TempDir()
			corpus.Write(t, filepath.Join(root, "game.project"), []byte(settings))
			corpus.Write(t, filepath.Join(root, "main.collection"), []byte(`name: "main"`))
			for name, content := range test.files {
				corpus.Write(t, filepath.Join(root, name), []byte(content))
			}
			var got []string
			findings := checkFolder(t, root)
			for _, f := range findings {
				got = append(got, string(f.Severity)+" "+f.Rule)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("want %q, got %+v", test.want, findings)
			}
		})
	}
}
