package scene_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/corpus"
)

// corpusScenes returns every collection and game object, in a writable copy of the corpus.
func corpusScenes(t *testing.T) []corpus.File {
	return corpus.Files(t, corpus.Copy(t, corpus.Path(t, "corpus", "projects")), "collection", "go")
}

func beside(t *testing.T, file corpus.File) (folder, string) {
	return folder{t, filepath.Dir(file.Path)}, filepath.Base(file.Path)
}

// levelDepth makes a level of data count for more than any nesting of blocks.
const levelDepth = 100

// deepest finds the number or one-line text that lies under the most levels of data, and then of blocks.
func deepest(block document.Node, prefix string) (path string, found document.Node, depth int) {
	positions := map[string]int{}
	for n := range block.Children() {
		f, here := n.Field(), prefix+n.Name()
		if f == nil {
			continue
		} else if f.Is(schema.Repeated) {
			here += fmt.Sprintf("[%d]", positions[f.Name])
			positions[f.Name]++
		}
		leaf, d := n, 1
		if n.IsBlock() {
			here, leaf, d = deepest(n, here+".")
			d++
		} else if n.Opened().Exists() {
			here, leaf, d = deepest(n.Opened(), here+".")
			d += levelDepth
		} else if isText := f.Kind == schema.String && f.Name != "children" && !strings.Contains(n.Text(), "\n"); !isText && !f.Kind.IsFloat() ||
			f.Name == "type" || f.Name == "scale" || f.Name == "data" && isText { // one change to these is more than one in the file
			continue
		}
		if leaf.Exists() && d > depth {
			path, found, depth = here, leaf, d
		}
	}
	return path, found, depth
}

// leaves lists each value of a JSON tree under its path.
func leaves(t *testing.T, tree json.RawMessage) map[string]string {
	all := map[string]string{}
	var walk func(path string, node json.RawMessage)
	walk = func(path string, node json.RawMessage) {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if json.Unmarshal(node, &object) != nil && json.Unmarshal(node, &list) != nil {
			all[path[1:]] = string(node)
		}
		for name, member := range object {
			walk(path+"."+name, member)
		}
		for i, item := range list {
			walk(fmt.Sprintf("%s[%d]", path, i), item)
		}
	}
	if len(tree) == 0 {
		t.Fatal("the oracle gave no meaning")
	}
	walk("", tree)
	return all
}

func TestCorpusOneDeepValueIsOneLine(t *testing.T) {
	files := corpusScenes(t)
	before := corpus.Oracle(t, "meaning", corpus.Paths(files))
	wanted, levels := make([]map[string]string, len(files)), map[int]int{}
	for i, file := range files {
		f, name := beside(t, file)
		wanted[i] = leaves(t, before[i].Meaning)
		path, n, depth := deepest(f.parse(name).Root(), "")
		if !n.Exists() {
			if strings.TrimSpace(string(file.Source)) != "" {
				t.Errorf("%s has no value to change", file.Relative)
			}
			continue
		}
		levels[1+depth/levelDepth]++
		given, inJSON := "12.25", "12.25"
		if n.Field().Is(schema.Resource) {
			given = "/other" + n.Text()
			inJSON = strconv.Quote(given)
		} else if n.IsQuoted() {
			given, inJSON = "other", `"other"`
		}
		wasInForm := f.inEditorForm(name)
		f.run("set", name, path+"="+given)
		wanted[i][path] = inJSON
		old, now := strings.Split(string(file.Source), "\n"), strings.Split(f.read(name), "\n")
		changed := 0
		for line := range min(len(old), len(now)) {
			if old[line] != now[line] {
				changed++
			}
		}
		if changed != 1 || len(old) != len(now) {
			t.Errorf("%s: setting %s changed %d lines, and made %d of %d", file.Relative, path, changed, len(now), len(old))
		}
		if wasInForm && !f.inEditorForm(name) {
			t.Errorf("%s: setting %s left editor form", file.Relative, path)
		}
	}
	for i, after := range corpus.Oracle(t, "meaning", corpus.Paths(files)) {
		if got := leaves(t, after.Meaning); !maps.Equal(got, wanted[i]) {
			t.Errorf("%s: the oracle reads\n%v\nwant\n%v", files[i].Relative, got, wanted[i])
		}
	}
	t.Logf("%d files; by level of data: %v", len(files), levels)
}

func TestCorpusAddThenRemoveRestoresTheBytes(t *testing.T) {
	var between []string
	kept := t.TempDir()
	for _, file := range corpusScenes(t) {
		f, name := beside(t, file)
		wasInForm, root := f.inEditorForm(name), f.parse(name).Root()
		additions, owner := [][]string{}, ""
		if root.Is("Collection") {
			additions = append(additions, []string{"object", "zz", "position=1,2"}, []string{"collection", "zz", "collection=/zz.collection"})
			if i := slices.IndexFunc(scene.Instances(root), scene.IsObject); i >= 0 {
				additions = append(additions, []string{"object", "a0", "prototype=/zz.go", "--parent", scene.Instances(root)[i].Key()})
			}
			for object := range root.Each("embedded_instances") {
				owner = object.Key() + "#"
			}
		}
		if owner != "" || root.Is("GameObject") {
			additions = append(additions, []string{"label", owner + "zz", "text=two\n\"lines\""}, []string{"component", owner + "zz", "component=/zz.script"})
		}
		for _, addition := range additions {
			f.run(append([]string{"add", name}, addition...)...)
			if wasInForm && !f.inEditorForm(name) {
				t.Errorf("%s: adding %q left editor form", file.Relative, addition)
			}
			between = append(between, filepath.Join(kept, strconv.Itoa(len(between))+name))
			corpus.Write(t, between[len(between)-1], []byte(f.read(name)))
			if f.run("rm", name, addition[1]); f.read(name) != string(file.Source) {
				t.Errorf("%s: adding %q and removing it changed the file", file.Relative, addition)
				f.write(name, string(file.Source))
			}
		}
	}
	corpus.Oracle(t, "meaning", between)
	t.Logf("%d additions", len(between))
}

// Each verb is tried on the last embedded thing of every file that is in editor form.
func TestCorpusInEditorFormStaysSo(t *testing.T) {
	var edited []string
	for _, file := range corpusScenes(t) {
		f, name := beside(t, file)
		root := f.parse(name).Root()
		things := append(root.List("embedded_instances"), root.List("embedded_components")...)
		if len(things) == 0 || !f.inEditorForm(name) {
			continue
		}
		last, extension := things[len(things)-1], "go"
		if root.Is("GameObject") {
			extension = last.String("type")
		}
		for _, command := range [][]string{
			{"copy", last.Key(), "zz"}, {"set", "zz", "position=1,0.0001,1e8", "euler.z=30", "scale=2"}, {"rename", "zz", "a0"}, {"unset", "a0", "position"},
			{"extract", "a0", name + ".zz." + extension}, {"embed", "a0"}, {"rm", last.Key()},
		} {
			if f.run(slices.Insert(command, 1, name)...); !f.inEditorForm(name) {
				t.Fatalf("%s: %q left editor form", file.Relative, command)
			}
		}
		if copied := scene.Instance(f.parse(name).Root(), "a0").Or(scene.Component(f.parse(name).Root(), "a0")); copied.String("data") != last.String("data") {
			t.Errorf("%s: the data of %s changed on its way through copy, extract and embed", file.Relative, last.Key())
		}
		edited = append(edited, file.Path)
	}
	corpus.Oracle(t, "meaning", edited)
	t.Logf("%d files", len(edited))
}
