package ini

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestCorpus(t *testing.T) {
	shared := os.Getenv("REFOLD_SHARED")
	if shared == "" {
		t.Skip("REFOLD_SHARED is not set")
	}
	corpus, total := os.DirFS(filepath.Join(shared, "corpus", "projects")), 0
	err := fs.WalkDir(corpus, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.Name() != "game.project" {
			return err
		}
		src, err := fs.ReadFile(corpus, path)
		f := Parse(src)
		if len(f.Faults()) > 0 {
			t.Errorf("%s: %v", path, f.Faults())
		}
		for _, section := range []string{"project", "brand_new"} {
			if f.Set(section, "probe", "1") != nil || !f.Unset(section, "probe") || !bytes.Equal(f.Bytes(), src) {
				t.Errorf("%s: setting and unsetting a key in [%s] did not restore the file", path, section)
			}
		}
		total++
		return err
	})
	if err != nil || total == 0 {
		t.Fatalf("read %d files: %v", total, err)
	}
}
