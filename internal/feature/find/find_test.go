package find_test

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/feature/find"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestEveryKindOfAddAndEveryFieldOfItCanBeSearchedFor(t *testing.T) {
	dir := t.TempDir()
	corpus.Write(t, filepath.Join(dir, "game.project"), nil)
	w, kinds := project.NewWorkspace(dir), find.Kinds(nil)
	for i, kind := range schema.Types() {
		scope := model.Scope{Owner: w.At(filepath.Join(dir, "a."+kind.Extension)), Type: &schema.Types()[i]}
		for _, added := range all.FamilyOf(scope.Type).Kinds(scope) {
			if alias := schema.TypeByExtension(added); !slices.Contains(kinds, added) && (alias == nil || alias.AliasOf == "") {
				t.Errorf("a %s takes %s, which find does not", kind.Extension, added)
			}
		}
	}
	for _, kind := range kinds {
		args := []string{"kind", kind}
		for _, name := range find.Fields(nil, kind) {
			args = append(args, "show", name)
		}
		if found := calls.Run(t, dir, "find", args...).Result.(find.Matches); len(found.Matches) > 0 {
			t.Errorf("an empty project has a %s", kind)
		}
	}
}

type block = map[string]any

func blocksOf(holder any, list string) (blocks []block) {
	parent, _ := holder.(block)
	entries, _ := parent[list].([]any)
	for _, entry := range entries {
		blocks = append(blocks, entry.(block))
	}
	return blocks
}

// thingsOf returns the blocks that hold the fields of each thing of a kind, in what the oracle says of a file.
func thingsOf(kind, extension string, file block) (things []block) {
	switch {
	case kind == "object" && extension == "collection":
		return slices.Concat(blocksOf(file, "instances"), blocksOf(file, "embedded_instances"))
	case kind == "text" && extension == "gui":
		return slices.DeleteFunc(blocksOf(file, "nodes"), func(n block) bool { return n["type"] != "TYPE_TEXT" || n["template_node_child"] == true })
	case kind == "sprite" && extension == "sprite":
		return []block{file}
	case kind == "sprite":
		components := blocksOf(file, "embedded_components")
		for _, object := range blocksOf(file, "embedded_instances") {
			components = append(components, blocksOf(object["data"], "embedded_components")...)
		}
		for _, component := range components {
			if component["type"] == "sprite" {
				things = append(things, component["data"].(block))
			}
		}
	}
	return things
}

func meanings(t *testing.T, files []corpus.File) []block {
	all := make([]block, len(files))
	for i, verdict := range corpus.Oracle(t, "meaning", corpus.Paths(files)) {
		if err := json.Unmarshal(verdict.Meaning, &all[i]); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func TestCorpusCountsAndEditsAgreeWithTheOracle(t *testing.T) {
	top := corpus.Copy(t, corpus.Path(t, "corpus", "projects"))
	read := func() []corpus.File { return corpus.Files(t, top, "collection", "go", "sprite", "gui") }
	before := read()
	wanted, roots := meanings(t, before), corpus.Projects(t, top)
	slices.SortFunc(roots, func(a, b string) int { return len(b) - len(a) }) // a project inside another comes first
	edits := []struct {
		kind, assignment string
		apply            func(block)
	}{
		{"sprite", "playback_rate=0.375", func(b block) { b["playback_rate"] = 0.375 }},
		{"text", "text_leading=0.375", func(b block) { b["text_leading"] = 0.375 }},
		{"object", "position.z=0.375", func(b block) {
			position := block{}
			old, _ := b["position"].(block)
			maps.Copy(position, old)
			position["z"], b["position"] = 0.375, position
		}},
	}
	for _, edit := range edits {
		counts, total := map[string]int{}, 0
		for i, f := range before {
			if owner := slices.IndexFunc(roots, func(root string) bool { return strings.HasPrefix(f.Path, root+string(filepath.Separator)) }); owner >= 0 {
				for _, thing := range thingsOf(edit.kind, f.Type.Extension, wanted[i]) {
					edit.apply(thing)
					counts[roots[owner]]++
				}
			}
		}
		for _, root := range roots {
			found := calls.Run(t, root, "find", "kind", edit.kind).Result.(find.Matches)
			if total += counts[root]; len(found.Matches) != counts[root] {
				t.Errorf("%s: %d of the kind %s, and the oracle has %d", root, len(found.Matches), edit.kind, counts[root])
			} else if counts[root] > 0 {
				name, value, _ := strings.Cut(edit.assignment, "=")
				batch, _ := json.Marshal(block{"op": "set", "each": edit.kind, "fields": block{name: value}})
				outcome := calls.Apply(t, ops.Options{Dir: root}, string(batch))
				if edited := outcome.Result.(ops.Results)[0].Result.(*find.Edited); edited.Changed != counts[root] {
					t.Errorf("%s: %s", root, edited.Text())
				}
			}
		}
		if t.Logf("%d of the kind %s in %d projects", total, edit.kind, len(roots)); total == 0 {
			t.Error("nothing was compared")
		}
	}
	after := read()
	for i, got := range meanings(t, after) {
		if !reflect.DeepEqual(got, wanted[i]) {
			t.Errorf("%s does not say what it should", after[i].Relative)
		}
		if line := otherLine(before[i].Source, after[i].Source); line != "" {
			t.Errorf("%s: the line %q changed", after[i].Relative, line)
		}
	}
}

// otherLine returns a line that was removed or added and is not one of the edited fields', if there is one.
func otherLine(before, after []byte) string {
	gone, come := regexp.MustCompile(`^-[ "]*(playback_rate|text_leading|z): `), regexp.MustCompile(`^\+[ "]*((playback_rate|text_leading|z): 0.375|position \{|\}|[xy]: 0.0)`)
	for line := range strings.Lines(align.Unified("", before, after)) {
		if line[0] == '-' && !gone.MatchString(line) || line[0] == '+' && !come.MatchString(line) {
			return line
		}
	}
	return ""
}
