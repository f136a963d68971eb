package diff

import (
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestCorpusUpgradesAreNoDifference(t *testing.T) {
	files := corpus.Files(t, corpus.Path(t, "corpus", "upgrades", "before"))
	for _, f := range files {
		after := corpus.Read(t, corpus.Path(t, "corpus", "upgrades", "after", f.Relative))
		if changes := changesOf(t, f.Relative, f.Source, after); len(changes) > 0 {
			t.Errorf("%s: %v", f.Relative, changes)
		}
		if listingOf(t, f.Relative, f.Source) != listingOf(t, f.Relative, after) {
			t.Errorf("%s is listed differently", f.Relative)
		}
	}
	t.Logf("%d upgrades", len(files))
}
