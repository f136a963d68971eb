package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/corpus"
)

// sharedScript writes a game in which some objects run one script, and only the last has a #shield.
func sharedScript(t testing.TB, objects int, source string) (root string) {
	root = t.TempDir()
	collection := []byte("name: \"main\"\n")
	for i := range objects {
		data := "components { id: 'script' component: '/a.script' }"
		if i == objects-1 {
			data += " components { id: 'shield' component: '/b.script' }"
		}
		collection = fmt.Appendf(collection, "embedded_instances { id: \"guard%d\" data: %q }\n", i, data)
	}
	for name, content := range map[string]string{
		"game.project":    "[bootstrap]\nmain_collection = /main.collectionc\n[input]\ngame_binding = /builtins/input/all.input_bindingc\n[collection]\nmax_instances = 9000\n",
		"main.collection": string(collection), "a.script": source, "b.script": "go.property('speed', 1)",
	} {
		corpus.Write(t, filepath.Join(root, name), []byte(content))
	}
	return root
}

func TestFixturesOfLua(t *testing.T) {
	runFixtures(t, "testdata/lua.txtar", func(diag.Finding) bool { return true })
}

func TestRewriteKeepsTheQuotingOfLua(t *testing.T) {
	root := sharedScript(t, 2, "go.delete('/gu\\97rd1') -- guard1\r\nmsg.post([[guard1#shield]], 'enable') print('guard1') go.delete(\"main:/guard1\")")
	w := project.NewWorkspace(root)
	x, f := all.Index(t.Context(), w), w.At(filepath.Join(root, "a.script"))
	d, _ := x.Lookup(index.Object, index.ScopeAt(f.Project(), "/main.collection"), "guard1")
	stale, err := x.Uses(d)
	noError(t, err)
	noError(t, x.Rename(d, "it's"))
	_, err = w.Changes()
	noError(t, err)
	got, err := f.Bytes()
	noError(t, err)
	if want := "go.delete('/it\\'s') -- guard1\r\nmsg.post([[it's#shield]], 'enable') print('guard1') go.delete(\"main:/it's\")"; string(got) != want {
		t.Errorf("got %q", got)
	}
	if err := index.Rewrite(stale, func(index.Use) string { return "other" }); err == nil {
		t.Error("uses that were found before the file changed were rewritten")
	}
}

func TestAnEditAnnouncesWhatItTakesFromOneOwner(t *testing.T) {
	root := sharedScript(t, 2, "\nmsg.post('#script', 'enable')\nif go.exists('/guard0') then go.delete('/guard0') end")
	w := project.NewWorkspace(root)
	x := all.Index(t.Context(), w)
	d, _ := x.Lookup(index.Object, index.ScopeAt(w.ProjectAt(root), "/main.collection"), "guard0")
	d.Node.Remove()
	changes, err := w.Changes()
	noError(t, err)
	warnings, err := check.Judge(x, changes, check.Policy{})
	noError(t, err)
	if len(warnings) != 1 || warnings[0].Line != 3 || warnings[0].Rule != "lua-address" {
		t.Errorf("got %+v", warnings)
	}
}

func checkAll(b *testing.B, root string) (findings int) {
	w := project.NewWorkspace(root)
	files, err := w.FilesUnder(root)
	if err != nil {
		b.Fatal(err)
	}
	report, err := check.Run(all.Index(b.Context(), w), nil, files)
	if err != nil {
		b.Fatal(err)
	}
	return len(report.Findings)
}

// BenchmarkSharedScript is the worst case: each name is tried for every owner.
func BenchmarkSharedScript(b *testing.B) {
	for _, objects := range []int{500, 2000, 8000} {
		b.Run(fmt.Sprint(objects), func(b *testing.B) {
			root := sharedScript(b, objects, strings.Repeat("go.set('#shield', 'speed', 2) go.delete('/guard1')\n", 10)+"go.delete('/nobody')")
			for b.Loop() {
				if findings := checkAll(b, root); findings != 1 {
					b.Fatalf("%d findings", findings)
				}
			}
		})
	}
}

// BenchmarkRealLua compares check with reading the same projects, in the folder that REFOLD_LUA names.
func BenchmarkRealLua(b *testing.B) {
	root := os.Getenv("REFOLD_LUA")
	if root == "" {
		b.Skip("REFOLD_LUA is not set")
	}
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			files, err := project.NewWorkspace(root).FilesUnder(root)
			for i := 0; err == nil && i < len(files); i++ {
				_, err = os.ReadFile(files[i].Path)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			checkAll(b, root)
		}
	})
}
