package upgrade

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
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

func TestCorpusInEditorFormIsLeftAlone(t *testing.T) {
	for line := range strings.Lines(string(corpus.Read(t, corpus.Path(t, "corpus", "editor-form.txt")))) {
		path := corpus.Path(t, "corpus", "projects", strings.TrimSpace(line))
		if source := corpus.Read(t, path); !bytes.Equal(upgraded(t, path, source), source) {
			t.Errorf("%s changed", path)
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
