package merge_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestCorpusMergesKeepBothSides(t *testing.T) {
	bases, _ := filepath.Glob(corpus.Path(t, "corpus", "merges", "*", "base.*"))
	var results []string
	asCommitted := 0
	for _, base := range bases {
		read := func(name string) []byte {
			return corpus.Read(t, filepath.Join(filepath.Dir(base), name+filepath.Ext(base)))
		}
		merged, err := merge.Bytes(read("base"), read("ours"), read("theirs"), merge.Options{Name: base})
		if err != nil || len(merged.Conflicts) > 0 {
			t.Fatalf("%s: %v %v", base, err, merged)
		}
		changes := func(before, after []byte) (lines []string) {
			for _, c := range changesOf(t, base, before, after) {
				lines = append(lines, c.String())
			}
			return lines
		}
		// From the base, the result has the changes of both sides and no others.
		got, want := changes(read("base"), merged.Content), append(changes(read("base"), read("ours")), changes(read("base"), read("theirs"))...)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("%s:\n got %q\nwant %q", base, got, want)
		}
		if kind := schema.TypeOf(base); meaning(t, kind, merged.Content, true) == meaning(t, kind, read("committed"), true) {
			asCommitted++
		} else if !bytes.Equal(read("committed"), read("ours")) {
			t.Errorf("%s: the authors kept something of both sides, and the result is not that", base)
		}
		results = append(results, filepath.Join(t.TempDir(), filepath.Base(base)))
		corpus.Write(t, results[len(results)-1], merged.Content)
	}
	if len(results) == 0 {
		t.Fatal("no merges")
	}
	corpus.Oracle(t, "meaning", results)
	t.Logf("%d merges are clean, and %d mean what their authors committed", len(results), asCommitted)
}

// Any file can be written from nothing, and from any other of its type.
func TestCorpusFilesTurnIntoOneAnother(t *testing.T) {
	previous := map[*schema.Type][]byte{}
	files := slices.Concat(corpus.Files(t, corpus.Path(t, "corpus", "projects")), corpus.Files(t, corpus.Path(t, "corpus", "upgrades", "before")))
	for _, f := range files {
		empty, _ := document.New("", f.Type).Bytes()
		for _, base := range [][]byte{empty, previous[f.Type]} {
			if base == nil {
				continue
			}
			ours := append(slices.Clone(base), '\n')
			merged, err := merge.Bytes(base, ours, f.Source, merge.Options{Name: f.Path})
			if err != nil {
				t.Errorf("%s: %v", f.Relative, err)
			} else if len(merged.Conflicts) > 0 {
				t.Errorf("%s: %v", f.Relative, merged.Conflicts)
			} else if changes := changesOf(t, f.Path, merged.Content, f.Source); len(changes) > 0 {
				t.Errorf("%s: %v", f.Relative, changes)
			}
		}
		previous[f.Type] = f.Source
	}
	t.Logf("%d files", len(files))
}

func TestCorpusAdditionsArriveAsWritten(t *testing.T) {
	entries := 0
	for _, f := range slices.Concat(corpus.Files(t, corpus.Path(t, "corpus", "projects")), corpus.Files(t, corpus.Path(t, "corpus", "upgrades", "before"))) {
		base, _ := document.New("", f.Type).Bytes()
		theirs := bytes.ReplaceAll(f.Source, []byte("\r\n"), []byte("\n"))
		merged, err := merge.Bytes(base, append(slices.Clone(base), '\n'), theirs, merge.Options{Name: f.Path})
		if err != nil {
			t.Fatalf("%s: %v", f.Relative, err)
		}
		for entry := range document.Parse("", f.Type, theirs).Root().Children() {
			if field := entry.Field(); entry.IsBlock() && field != nil && field.Is(schema.Repeated) {
				if entries++; !bytes.Contains(merged.Content, theirs[entry.Span().Start:entry.Span().End]) {
					t.Errorf("%s: %s %q was spelled anew", f.Relative, entry.Name(), entry.Key())
					break
				}
			}
		}
	}
	t.Logf("%d entries", entries)
}
