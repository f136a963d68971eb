package merge_test

import (
	"path/filepath"
	"testing"

	"github.com/refold/refold/internal/feature/diff"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/store/project"
)

// Nothing panics, and either side of the markers parses.
func FuzzMerge(f *testing.F) {
	stub := node("t/a", under("t"), "template_node_child: true alpha: 0.5 overridden_fields: 30")
	f.Add(uint8(0), scene(object("a", children("b")), object("b")), scene(object("a", overrides("hp=1"))), scene(object("z", children("b")), embedded("b", component("s", "sound", "gain: 2"))))
	f.Add(uint8(1), node("t")+stub, node("u")+`layouts { name: "a" `+stub+"}", node("t")+stub+node("b", under("t"))+"# c\nx { id: 1 }")
	f.Add(uint8(2), `layers { cell { x: 1 } }`, `layers { id: "a" cell { x: 1 tile: 2 q: 1 } }`, `layers { cell { x: 2 } cell { x: 1 } }`)
	f.Add(uint8(3), `mask: "a"`, `embedded_collision_shape { shapes { count: 1 } data: 1 }`, `embedded_collision_shape { shapes { id: "a" count: 1 } data: 2 }`)
	f.Add(uint8(4), "[a]\nb = 1\n", "[a]\nb#0 = 1\n", "[project]\ndependencies = a,b\n")
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, kind uint8, base, ours, theirs string) {
		name := []string{"a.collection", "a.gui", "a.tilemap", "a.collisionobject", "game.project"}[kind%5]
		for _, content := range []string{base, ours, theirs} {
			if _, err := tree.Read(tree.File{Content: []byte(content)}, name); err != nil {
				return
			}
			f := project.NewWorkspace(folder).At(filepath.Join(folder, name))
			f.Assume([]byte(content))
			if _, err := diff.List(f); err != nil {
				t.Fatal(err)
			}
		}
		changesOf(t, name, []byte(ours), []byte(theirs))
		result, err := merge.Bytes([]byte(base), []byte(ours), []byte(theirs), merge.Options{Name: name})
		if err != nil {
			return // it gets Git's line merge
		}
		for _, takeTheirs := range []bool{false, true} {
			if _, err := tree.Read(tree.File{Content: keep(result.Content, func() bool { return takeTheirs })}, name); err != nil {
				t.Fatalf("%v in\n%s", err, result.Content)
			}
		}
	})
}
