package gui_test

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/corpus"
)

// stage runs command lines, whose flags are spelled --name=value, in a session.
func stage(s *ops.Session, lines ...string) error {
	for _, line := range lines {
		words := strings.Fields(line)
		var flags []value.Member
		words = slices.DeleteFunc(words, func(word string) bool {
			name, text, _ := strings.Cut(word, "=")
			name, isFlag := strings.CutPrefix(name, "--")
			if isFlag {
				flags = append(flags, value.Field(name, value.Text(text)))
			}
			return isFlag
		})
		op, err := ops.Lookup(words[0])
		if err != nil {
			return err
		}
		args, err := op.Positionals(words[1:])
		if err == nil {
			_, err = s.Do(op, append(args, flags...))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", line, err)
		}
	}
	return nil
}

// try runs command lines as one change.
func try(t testing.TB, dir string, lines ...string) error {
	s := ops.NewSession(t.Context(), ops.Options{Dir: dir})
	err := stage(s, lines...)
	if err == nil {
		_, err = s.Finish()
	}
	return err
}

func run(t testing.TB, dir string, lines ...string) {
	t.Helper()
	if err := try(t, dir, lines...); err != nil {
		t.Fatal(err)
	}
}

func newProject(t testing.TB, lines ...string) string {
	dir := t.TempDir()
	corpus.Write(t, filepath.Join(dir, "game.project"), nil)
	run(t, dir, lines...)
	return dir
}

func open(dir, name string) *project.File {
	return project.NewWorkspace(dir).At(filepath.Join(dir, name))
}

func expand(t testing.TB, dir, name, layout string) map[string]gui.Node {
	nodes, err := gui.Expand(open(dir, name), layout)
	if err != nil {
		t.Fatal(err)
	}
	byID := map[string]gui.Node{}
	for _, n := range nodes {
		byID[n.ID] = n
	}
	return byID
}

var nested = []string{
	"new a.gui", "add a.gui box bg", "add a.gui text label text=a --parent=bg",
	"new b.gui", "add b.gui template a template=/a.gui", "add b.gui layout Tall",
	"new c.gui", "add c.gui template b template=/b.gui", "add c.gui layout Tall", "add c.gui layout Wide",
}

func TestValuesAndNamesComeFromTheRightScene(t *testing.T) {
	dir := newProject(t, nested...)
	run(t, dir, "set b.gui a/label text=b", "set b.gui a/label text=b-tall --layout=Tall", "set c.gui b/a/label text=c font=/c.font")
	for layout, want := range map[string]string{"": "c /c.font c.gui", "Wide": "c /c.font c.gui", "Tall": "b-tall /builtins/fonts/default.font a.gui"} {
		n := expand(t, dir, "c.gui", layout)["b/a/label"]
		if got := fmt.Sprint(n.Effective().String("text"), " ", n.Resource("font").String("font"), " ", n.Scene("font").Document().Name); got != want {
			t.Errorf("in layout %q: got %s, want %s", layout, got, want)
		}
	}
}

func TestStubsAreComparedAndSynced(t *testing.T) {
	dir := newProject(t, nested...)
	corpus.Write(t, filepath.Join(dir, "a.gui"), []byte(`nodes { id: "label" } nodes { id: "new" }`))
	f := open(dir, "c.gui")
	root, _ := f.Root()
	nodes, err := gui.Expand(f, "")
	stubs := gui.CompareStubs(root, nodes)
	if err != nil || len(stubs.Missing) != 1 || len(stubs.Outdated) != 1 || len(stubs.Stale) != 1 {
		t.Fatalf("got %+v, %v", stubs, err)
	}
	if got := []string{stubs.Missing[0].ID, stubs.Outdated[0].ID, stubs.Stale[0].Key()}; !slices.Equal(got, []string{"b/a/new", "b/a/label", "b/a/bg"}) {
		t.Errorf("got %v", got)
	}
	if err := errors.Join(gui.SyncStubs(f), upToDate(f)); err != nil {
		t.Error(err)
	}
}

// upToDate checks that a scene's list of nodes is exactly its expansion.
func upToDate(f *project.File) error {
	nodes, err := gui.Expand(f, "")
	if err != nil {
		return err
	}
	scene, _ := f.Root()
	if stubs := gui.CompareStubs(scene, nodes); len(stubs.Missing)+len(stubs.Outdated)+len(stubs.Stale) > 0 {
		return fmt.Errorf("%s: %d stubs missing, %d outdated, %d stale", f.Name, len(stubs.Missing), len(stubs.Outdated), len(stubs.Stale))
	}
	root, _ := f.Root()
	if !slices.EqualFunc(nodes, root.List("nodes"), func(n gui.Node, block document.Node) bool { return n.Entry == block }) {
		return fmt.Errorf("%s: out of order: %v", f.Name, root.Keys("nodes"))
	}
	for layout := range root.Each("layouts") {
		for block := range layout.Each("nodes") {
			if own := root.Find("nodes", block.Key()); !own.Exists() || own.String("parent") != block.String("parent") {
				return fmt.Errorf("%s: %s in layout %s does not match the scene", f.Name, block.Key(), layout.Key())
			}
		}
	}
	return nil
}

func TestCyclesAndRunawayTemplatesEnd(t *testing.T) {
	dir := newProject(t)
	write := func(name, template string) {
		corpus.Write(t, filepath.Join(dir, name), fmt.Appendf(nil, `nodes { type: TYPE_TEMPLATE id: "a" template: %q } nodes { type: TYPE_TEMPLATE id: "b" template: %[1]q }`, template))
	}
	write("self.gui", "/self.gui")
	if _, isCycle := errors.AsType[*gui.CycleError](expand(t, dir, "self.gui", "")["a"].Fault); !isCycle {
		t.Error("the cycle was not reported")
	}
	run(t, dir, "add self.gui box c", "rename self.gui a z", "rm self.gui b")
	for i := range 40 {
		write(fmt.Sprint(i, ".gui"), fmt.Sprint("/", i+1, ".gui"))
	}
	if _, err := gui.Expand(open(dir, "0.gui"), ""); err == nil || !strings.Contains(err.Error(), "the most that refold follows") {
		t.Errorf("got %v", err)
	}
	run(t, dir, "add 0.gui box unrelated")
}

// Whatever is edited, the stubs stay right, and it does not matter whether the edits are one change or many.
func TestRandomEditsKeepStubsRight(t *testing.T) {
	files := []string{"a.gui", "b.gui", "c.gui"}
	corpus.Check(t, func(rt *rapid.T) {
		single, batch := newProject(t, nested...), newProject(t, nested...)
		var accepted []string
		for i := range 8 {
			file := rapid.SampledFrom(files).Draw(rt, "file")
			ids := append(slices.Sorted(maps.Keys(expand(t, single, file, ""))), ".")
			line := strings.NewReplacer("FILE", file, "NEW", fmt.Sprint("n", i, "x"),
				"ONE", rapid.SampledFrom(ids).Draw(rt, "one"), "TWO", rapid.SampledFrom(ids).Draw(rt, "two"),
			).Replace(rapid.SampledFrom([]string{
				"add FILE box NEW position=1,2 --parent=ONE", "add FILE pie NEW --before=ONE", "add FILE box NEW --after=ONE",
				"add FILE template NEW template=/a.gui --parent=ONE", "rm FILE ONE", "rm FILE ONE --recursive=true",
				"rename FILE ONE NEW", "copy FILE ONE NEW", "parent FILE ONE TWO --keep_world=true", "parent FILE ONE --before=TWO",
				"parent FILE ONE --after=TWO", "set FILE ONE alpha=0.5", "set FILE ONE position.x=3 --layout=Tall",
			}).Draw(rt, "edit"))
			if try(t, single, line) == nil {
				accepted = append(accepted, line)
			}
		}
		if err := try(t, batch, accepted...); err != nil {
			rt.Fatal(accepted, err)
		}
		for _, file := range files {
			if err := upToDate(open(single, file)); err != nil {
				rt.Fatal(accepted, err)
			}
			if got, want := corpus.Read(t, filepath.Join(batch, file)), corpus.Read(t, filepath.Join(single, file)); string(got) != string(want) {
				rt.Fatalf("%q as one change:\n%s\none by one:\n%s", accepted, got, want)
			}
		}
	})
}

func BenchmarkAddsToATemplate(b *testing.B) {
	for _, count := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir := newProject(b, append(slices.Clone(nested), "add a.gui box last")...)
			for b.Loop() {
				s := ops.NewSession(b.Context(), ops.Options{Dir: dir, DryRun: true})
				for i := range count {
					if err := stage(s, fmt.Sprintf("add a.gui text n%d position=%[1]d,0 --parent=bg", i)); err != nil {
						b.Fatal(err)
					}
				}
				if _, err := s.Finish(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
