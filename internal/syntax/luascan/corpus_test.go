package luascan

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// In real scripts a declaration starts its line, which gives a second opinion.
var (
	declaration = regexp.MustCompile(`(?m)^go\.property\(["'](\w+)`)
	longComment = regexp.MustCompile(`(?s)--\[\[.*?\]\]`)
)

func TestCorpus(t *testing.T) {
	shared := os.Getenv("REFOLD_SHARED")
	if shared == "" {
		t.Skip("REFOLD_SHARED is not set")
	}
	corpus, total := os.DirFS(filepath.Join(shared, "corpus", "projects")), 0
	err := fs.WalkDir(corpus, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".script", ".gui_script", ".render_script", ".lua"}, filepath.Ext(path)) {
			return err
		}
		src, err := fs.ReadFile(corpus, path)
		var got, want []string
		for _, p := range Scan(src).Properties {
			got = append(got, p.Name)
			if p.Type == Unknown || p.Default == "" && p.Type != Hash && p.Type != URL && p.Type != Resource {
				t.Errorf("%s: no value in %+v", path, p)
			}
		}
		for _, match := range declaration.FindAllSubmatch(longComment.ReplaceAll(src, nil), -1) {
			want = append(want, string(match[1]))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
		total += len(got)
		return err
	})
	if err != nil || total == 0 {
		t.Fatalf("found %d properties: %v", total, err)
	}
}
