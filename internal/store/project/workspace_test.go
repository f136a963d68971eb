package project

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/snapshot"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// build makes a project of the files, and returns its root.
func build(t testing.TB, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	files[SettingsName] = ""
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o666))
	}
	return root
}

func rootOf(t testing.TB, w *Workspace, name string) document.Node {
	t.Helper()
	root, err := w.At(w.Abs(name)).Root()
	must(t, err)
	return root
}

const labelled = "embedded_components {\n  id: \"a\"\n  type: \"label\"\n  data: \"text: \\\"old\\\"\\n\"\n}\n"

func TestViewsShareDocumentsThatNoTransactionCanChange(t *testing.T) {
	root, base := build(t, map[string]string{"a.go": labelled}), snapshot.New()
	var docs [4]*document.Document
	var group sync.WaitGroup
	for i := range docs {
		group.Go(func() {
			view := View(base.WithText(filepath.Join(root, "other.lua"), []byte{byte(i)}), root)
			docs[i], _ = view.At(view.Abs("a.go")).Parsed()
		})
	}
	group.Wait()
	if docs[0] == nil || len(slices.Compact(docs[:])) != 1 {
		t.Fatal("the views did not share one document")
	}
	w := Begin(base, root)
	rootOf(t, w, "a.go").First("embedded_components").Remove()
	if changes, err := w.Changes(); err != nil || len(changes) != 1 || string(changes[0].Old) != labelled {
		t.Fatalf("the changes are %v, %v", changes, err)
	}
	if docs[0].Edited() || rootOf(t, w.Before(), "a.go").Document() != docs[0] {
		t.Error("the transaction touched the shared document")
	}
}

func TestBeforeCopiesWhatWasParsedAndOutlivesLaterEdits(t *testing.T) {
	root := build(t, map[string]string{"a.go": strings.Repeat(labelled, 500)})
	w := NewWorkspace(root)
	first := rootOf(t, w, "a.go").First("embedded_components")
	must(t, w.Move(w.Abs("a.go"), w.Abs("b/c.go")))
	must(t, os.WriteFile(w.Abs("a.go"), nil, 0o666))

	view := w.Before()
	if w.copyOf(&File{Path: w.Abs("a.go"), Type: first.Document().Type, source: view.At(w.Abs("a.go")).Source()}) == nil {
		t.Error("the document would be parsed again")
	}
	before := rootOf(t, view, "a.go")
	first.Data().Get("text").Remove()
	first.Remove()
	twin := before.First("embedded_components")
	if twin.Data().String("text") != "old" || twin.Data().Parent() != twin || before.Count("embedded_components") != 500 || before.Document().Edited() {
		t.Error("a later edit shows in the view")
	}
	if before.Document().Name != "a.go" || view.Exists(w.Abs("b")) {
		t.Error("the move shows in the view")
	}
}

func TestUnsavedTextIsPartOfTheProject(t *testing.T) {
	root := build(t, map[string]string{"a.lua": "saved"})
	base := snapshot.New().WithText(filepath.Join(root, "new", "b.lua"), []byte("b")).WithText(filepath.Join(root, "a.lua"), []byte("typed"))
	files, err := View(base, root).ProjectAt(root).Files()
	must(t, err)
	var got []string
	for _, f := range files {
		content, err := f.Bytes()
		must(t, err)
		got = append(got, f.Resource()+"="+string(content))
	}
	if want := []string{"/a.lua=typed", "/game.project=", "/new/b.lua=b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMovesKeepTheProjectAndCarryFiles(t *testing.T) {
	w := NewWorkspace(build(t, map[string]string{"a/x.lua": "x", "a/sub/y.lua": "y", "z.lua": "z", "ignore": "/c"}))
	p, x := w.ProjectAt(w.Dir), w.At(w.Abs("a/x.lua"))
	for _, m := range [][2]string{{"a", "b"}, {"z.lua", "a/z.lua"}, {"b/sub", "c"}, {"b/x.lua", "c/X.lua"}} {
		must(t, w.Move(w.Abs(m[0]), w.Abs(m[1])))
	}
	for resource, want := range map[string]string{"/a/z.lua": "z", "/c/y.lua": "y", "/c/X.lua": "x"} {
		f, err := p.Open(resource)
		must(t, err)
		if content, _ := f.Bytes(); string(content) != want {
			t.Errorf("%s holds %q", resource, content)
		}
	}
	if p.Resolve("/c/X.lua").File != x || p.Resolve("/c/x.lua").Status != WrongCase || p.Resolve("/a/x.lua").Status != Missing || w.ProjectAt(w.Abs("c")) != p {
		t.Error("a file, a listing or the project was lost")
	}
	must(t, w.Move(w.Abs("ignore"), w.Abs(IgnoreName)))
	if !w.ProjectAt(w.Dir).Ignored("/c") {
		t.Error("the ignore rules are stale")
	}
}

func TestIsProjectPath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no disk path starts with a slash here")
	}
	root := build(t, map[string]string{"main/a.go": "", "etc/a.go": ""})
	p := NewWorkspace(root).ProjectAt(root)
	for given, want := range map[string][2]bool{ // with any path expected, and with a project path
		"main/a.go": {false, false}, "/main/a.go": {true, true}, "/new.go": {true, true}, "/": {true, true},
		"/etc/new.go": {true, true}, "/usr/new.go": {false, true}, "/usr/bin/new.go": {false, false},
		root: {false, false}, root + "/main/new.go": {false, false}, root + "/../beside.go": {false, false},
	} {
		if got := [2]bool{p.IsProjectPath(given, AnyPath), p.IsProjectPath(given, ProjectPath)}; got != want {
			t.Errorf("%s: got %v, want %v", given, got, want)
		}
	}
}

// BenchmarkMove renames every file of one folder, with the look-ups that mv makes.
func BenchmarkMove(b *testing.B) {
	for _, count := range []int{2000, 20000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			files := map[string]string{}
			for i := range count {
				files[fmt.Sprintf("all/%d.lua", i)] = ""
			}
			root := build(b, files)
			for b.Loop() {
				w := NewWorkspace(root)
				_, err := w.ProjectAt(root).Files()
				must(b, err)
				for i := range count {
					from, to, p := fmt.Sprintf("/all/%d.lua", i), fmt.Sprintf("/all/new%d.lua", i), w.ProjectAt(root)
					if p.Resolve(from).Status != Found || p.Resolve(to).Status != Missing {
						b.Fatal("cannot move", from)
					}
					must(b, w.Move(p.Path(from), p.Path(to)))
				}
			}
		})
	}
}
