package upgrade

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/refold/refold/internal/corpus"
)

func TestCorpusMatchesTheEditor(t *testing.T) {
	files := corpus.Files(t, corpus.Path(t, "corpus", "upgrades", "before"))
	if len(files) == 0 {
		t.Fatal("no files to upgrade")
	}
	for _, f := range files {
		want := corpus.Read(t, corpus.Path(t, "corpus", "upgrades", "after", f.Relative))
		if got := upgraded(t, f.Path, f.Source); !bytes.Equal(got, want) {
			t.Errorf("%s differs from the editor's upgrade", f.Relative)
		}
	}
}

func TestCorpusStaysValidAndSettles(t *testing.T) {
	out := t.TempDir()
	var paths []string
	for _, f := range corpus.Files(t, corpus.Path(t, "corpus", "projects")) {
		paths = append(paths, filepath.Join(out, f.Relative))
		corpus.Write(t, paths[len(paths)-1], upgraded(t, f.Path, f.Source))
	}
	corpus.Oracle(t, "meaning", paths)
}
