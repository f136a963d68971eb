package merge_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"github.com/refold/refold/internal/feature/diff"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/corpus"
)

// onFiles checks a property on the example's files, and on the corpus's. The property returns a word for the tally.
func onFiles(t *testing.T, property func(*testing.T, *rapid.T, subject) string) {
	for name, load := range map[string]func(*testing.T) []corpus.File{
		"example": exampleFiles,
		"scenes": func(t *testing.T) []corpus.File { // few things with many ties, so that edits often meet
			return slices.DeleteFunc(exampleFiles(t), func(f corpus.File) bool { return f.Type.Extension != "gui" })
		},
		"Corpus": func(t *testing.T) []corpus.File {
			files := slices.Concat(corpus.Files(t, corpus.Path(t, "corpus", "projects")), corpus.Files(t, corpus.Path(t, "corpus", "upgrades", "before")))
			return slices.DeleteFunc(files, func(f corpus.File) bool { return len(f.Source) < 400 || len(f.Source) > 40_000 })
		},
	} {
		t.Run(name, func(t *testing.T) {
			files, scratch, tally := load(t), t.TempDir(), map[string]int{}
			if i := slices.IndexFunc(files, func(f corpus.File) bool { return f.Relative == "button.gui" }); i >= 0 { // so that its stubs can be edited
				corpus.Write(t, filepath.Join(scratch, "button.gui"), files[i].Source)
				corpus.Write(t, filepath.Join(scratch, "game.project"), nil)
			}
			corpus.Check(t, func(r *rapid.T) {
				// Rapid favours small numbers, which would be the first few files.
				f := files[rapid.Uint64().Draw(r, "file")*2654435761%uint64(len(files))]
				r.Log(f.Relative)
				tally[property(t, r, subject{f, scratch})]++
			})
			if t.Log(tally); !t.Failed() && tally["merged"] == 0 {
				t.Error("no case had anything to merge")
			}
		})
	}
}

func (s subject) edits(t *testing.T, r *rapid.T, prefix string, allowed func(edit) bool) (edits []edit) {
	root := s.parse(s.Source).Root()
	for i := range rapid.IntRange(2, 6).Draw(r, "edits") {
		if e, ok := s.draw(t, r, root, fmt.Sprint(prefix, i)); ok && allowed(e) {
			edits = append(edits, e)
		}
	}
	return edits
}

func anyEdit(edit) bool { return true }

func (s subject) merge(r *rapid.T, base, ours, theirs []byte, choice merge.Choice) *merge.Result {
	result, err := merge.Bytes(base, ours, theirs, merge.Options{Name: s.Relative, Choice: choice})
	if err != nil {
		r.Fatalf("%v\n%s\n%s", err, udiff.Unified("base", "ours", string(base), string(ours)), udiff.Unified("base", "theirs", string(base), string(theirs)))
	}
	return result
}

func (s subject) expectSame(r *rapid.T, got *merge.Result, want []byte, loose bool) {
	if len(got.Conflicts) > 0 {
		r.Fatalf("conflicts: %v", got.Conflicts)
	}
	if a, b := meaning(r, s.Type, got.Content, loose), meaning(r, s.Type, want, loose); a != b {
		r.Fatalf("the merge means something else:\n%s", udiff.Unified("want", "got", b, a))
	}
}

// restyled changes a file's text and not its meaning.
func (s subject) restyled(r *rapid.T, src []byte) []byte {
	switch rapid.IntRange(0, 3).Draw(r, "style") {
	case 0:
		upgraded, err := upgradedText(s.parse(src))
		if err != nil {
			r.Fatal(err)
		}
		return append(slices.Clone(upgraded), '\n')
	case 1:
		return append(bytes.ReplaceAll(bytes.ReplaceAll(src, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n")), ' ')
	}
	return append(slices.Clone(src), '\n') // so that no comparison of bytes can give the answer
}

func TestAnUnchangedSideGivesTheOther(t *testing.T) {
	onFiles(t, func(t *testing.T, r *rapid.T, s subject) string {
		changed, made := applied(s.Source, s.edits(t, r, "new", anyEdit))
		r.Log(describe(made))
		for _, sides := range [][2][]byte{{changed, s.Source}, {s.Source, changed}} {
			if got := s.merge(r, s.Source, sides[0], sides[1], merge.Mark); !bytes.Equal(got.Content, changed) || len(got.Conflicts) > 0 {
				r.Fatalf("got\n%s", got.Content)
			}
		}
		unchanged := s.restyled(r, s.Source)
		s.expectSame(r, s.merge(r, s.Source, unchanged, changed, merge.Mark), changed, false)
		if bytes.Equal(changed, s.Source) {
			return "no edit"
		}
		if got := s.merge(r, s.Source, changed, unchanged, merge.Mark); !bytes.Equal(got.Content, changed) || len(got.Conflicts) > 0 {
			r.Fatalf("ours changed:\n%s", udiff.Unified("ours", "got", string(changed), string(got.Content)))
		}
		return "merged"
	})
}

func TestIndependentEditsMergeIntoBoth(t *testing.T) {
	onFiles(t, func(t *testing.T, r *rapid.T, s subject) string {
		ours, ourEdits := applied(s.Source, s.edits(t, r, "our", anyEdit))
		theirs, theirEdits := applied(s.Source, s.edits(t, r, "their", func(e edit) bool {
			return !slices.ContainsFunc(ourEdits, func(other edit) bool { return collides(e, other) })
		}))
		r.Log(describe(ourEdits), describe(theirEdits))
		both, made := applied(s.Source, slices.Concat(ourEdits, theirEdits))
		if len(ourEdits) == 0 || len(theirEdits) == 0 || len(made) != len(ourEdits)+len(theirEdits) {
			return "one side has no edit"
		}
		ours, theirs = s.restyled(r, ours), s.restyled(r, theirs)
		// Where an addition goes depends on what else was copied or moved. One that looks like a thing that went may take its place.
		has := func(edits []edit, verb string) bool {
			return slices.ContainsFunc(edits, func(e edit) bool { return strings.HasPrefix(e.about, verb) })
		}
		reorders := has(made, "move") || has(made, "copy") || has(theirEdits, "add") && (has(theirEdits, "rm") || has(theirEdits, "rename"))
		s.expectSame(r, s.merge(r, s.Source, ours, theirs, merge.Mark), both, reorders)
		s.expectSame(r, s.merge(r, s.Source, theirs, ours, merge.Mark), both, true)
		return "merged"
	})
}

// keep takes one side of each pair of markers.
func keep(marked []byte, takeTheirs func() bool) []byte {
	var out []byte
	skipping, theirs := false, false
	for line := range bytes.Lines(marked) {
		switch word := strings.TrimSpace(string(line)); {
		case word == "<<<<<<< ours":
			theirs = takeTheirs()
			skipping = theirs
		case word == "=======":
			skipping = !theirs
		case word == ">>>>>>> theirs":
			skipping = false
		case !skipping:
			out = append(out, line...)
		}
	}
	return out
}

func TestAnyEditsMergeSoundlyAndAlikeFromEitherSide(t *testing.T) {
	onFiles(t, func(t *testing.T, r *rapid.T, s subject) string {
		ours, ourEdits := applied(s.Source, s.edits(t, r, "new", anyEdit))
		theirs, theirEdits := applied(s.Source, s.edits(t, r, "new", anyEdit))
		r.Log(describe(ourEdits), describe(theirEdits))
		ours, theirs = s.restyled(r, ours), s.restyled(r, theirs)
		marked, swapped := s.merge(r, s.Source, ours, theirs, merge.Mark), s.merge(r, s.Source, theirs, ours, merge.Mark)
		if (len(marked.Conflicts) == 0) != (len(swapped.Conflicts) == 0) {
			r.Fatalf("conflicts %v, but with the sides swapped %v", marked.Conflicts, swapped.Conflicts)
		}
		r.Log(marked.Conflicts)
		if hasMarkers := bytes.Contains(marked.Content, []byte("<<<<<<< ")); hasMarkers != (len(marked.Conflicts) > 0) {
			r.Fatalf("markers: %v", hasMarkers)
		}
		for choice, opposite := range map[merge.Choice]merge.Choice{merge.Ours: merge.Theirs, merge.Theirs: merge.Ours} {
			settled := s.merge(r, s.Source, ours, theirs, choice).Content
			s.expectSame(r, &merge.Result{Content: keep(marked.Content, func() bool { return choice == merge.Theirs })}, settled, false)
			s.expectSame(r, &merge.Result{Content: s.merge(r, s.Source, theirs, ours, opposite).Content}, settled, true)
			if broken := brokenHierarchy(s.parse(settled).Root()); broken != "" && brokenHierarchy(s.parse(ours).Root())+brokenHierarchy(s.parse(theirs).Root()) == "" {
				r.Fatalf("%s in\n%s", broken, settled)
			}
		}
		if mixed := keep(marked.Content, func() bool { return rapid.Bool().Draw(r, "theirs") }); s.parse(mixed).Err() != nil {
			r.Fatalf("%v after a mixed choice in\n%s", s.parse(mixed).Err(), marked.Content)
		}
		if len(marked.Conflicts) > 0 {
			return "conflict"
		}
		return "merged"
	})
}

// brokenHierarchy names a repeated id, a missing parent or child, or a cycle.
func brokenHierarchy(root document.Node) string {
	parents, exists := map[string]string{}, map[string]bool{}
	for _, n := range slices.Concat(root.List("instances"), root.List("embedded_instances"), root.List("nodes")) {
		if exists[n.Key()] {
			return "two of " + n.Key()
		}
		if exists[n.Key()] = true; n.String("parent") != "" {
			parents[n.Key()] = n.String("parent")
		}
		for _, child := range n.Strings("children") {
			if parents[child] != "" {
				return "two parents of " + child
			}
			parents[child] = n.Key()
		}
	}
	for child, parent := range parents {
		if !exists[child] || !exists[parent] {
			return "no " + child + " or no " + parent
		}
		for steps := 0; parent != ""; parent, steps = parents[parent], steps+1 {
			if steps > len(parents) {
				return "a cycle above " + child
			}
		}
	}
	for layout := range root.Each("layouts") {
		for _, id := range layout.Keys("nodes") {
			if !exists[id] {
				return "a layout for no " + id
			}
		}
	}
	return ""
}

func TestDiffFindsAChangeExactlyWhenThereIsOne(t *testing.T) {
	onFiles(t, func(t *testing.T, r *rapid.T, s subject) string {
		edits := s.edits(t, r, "new", anyEdit)
		changed, made := applied(s.Source, edits[:min(len(edits), 2)])
		r.Log(describe(made))
		changes := changesOf(r, s.Relative, s.Source, s.restyled(r, changed))
		if differs := meaning(r, s.Type, s.Source, false) != meaning(r, s.Type, changed, false); differs != (len(changes) > 0) {
			r.Fatalf("changes %v for\n%s", changes, udiff.Unified("before", "after", string(s.Source), string(changed)))
		}
		if len(changes) == 0 {
			return "no edit"
		}
		return "merged"
	})
}

func changesOf(t rapid.TB, name string, before, after []byte) []diff.Change {
	changes, err := diff.Between(tree.File{Name: name, Content: before}, tree.File{Name: name, Content: after}, name)
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func TestCorpusOlderFilesTakeAnUpgradedSidesEditInFewLines(t *testing.T) {
	files := corpus.Files(t, corpus.Path(t, "corpus", "upgrades", "before"))
	files = slices.DeleteFunc(files, func(f corpus.File) bool { return len(f.Source) > 40_000 })
	tally := map[int]int{}
	corpus.Check(t, func(r *rapid.T) {
		s := subject{File: files[rapid.Uint64().Draw(r, "file")*2654435761%uint64(len(files))]}
		older := s.Source
		s.Source = corpus.Read(t, corpus.Path(t, "corpus", "upgrades", "after", s.Relative))
		e, ok := s.setField(r, s.parse(s.Source).Root())
		if !ok || strings.Contains(e.about, ".text=") { // which may have any number of lines
			return
		}
		theirs, _ := applied(s.Source, []edit{e})
		ours := append(slices.Clone(older), '\n')
		got := s.merge(r, older, ours, theirs, merge.Mark)
		s.expectSame(r, got, theirs, false)
		changes := udiff.Unified("ours", "merged", string(ours), string(got.Content))
		lost := strings.Count(changes, "\n-")
		if tally[lost]++; lost > 3 {
			r.Fatalf("%s: %s\n%s", s.Relative, e.about, changes)
		}
	})
	t.Logf("cases by the number of our lines that changed: %v", tally)
}
