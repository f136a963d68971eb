package atlassync_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

// Synced with its own images, a real atlas stays as it is; with --animations, it settles in one run.
func TestCorpusAtlasesSettle(t *testing.T) {
	var atlases, regrouped int
	for _, root := range corpus.Projects(t, corpus.Path(t, "corpus", "projects")) {
		p := project.NewWorkspace(root).ProjectAt(root)
		files, err := p.Files()
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range files {
			if f.Type == nil || f.Type.Extension != "atlas" {
				continue
			}
			sync := func(src []byte, options atlas.Options) (string, error) {
				doc := document.Parse(f.Name, f.Type, src)
				var images []string
				doc.Root().Walk(func(n document.Node) bool {
					if n.Name() == "image" && !slices.Contains(images, n.Text()) {
						images = append(images, n.Text())
					}
					return true
				})
				if _, err := atlas.Sync(p, doc.Root(), images, options); err != nil {
					return "", err
				}
				out, err := doc.Bytes()
				return string(out), err
			}
			src, grouping := corpus.Read(t, f.Path), atlas.Options{Animations: true, Prune: true}
			if out, err := sync(src, atlas.Options{Prune: true}); err != nil || out != string(src) {
				t.Errorf("%s changes: %v", f.Path, err)
			}
			atlases++
			first, err := sync(src, grouping)
			if err != nil {
				t.Errorf("%v", err)
				continue
			} else if first != string(src) {
				regrouped++
			}
			if second, err := sync([]byte(first), grouping); err != nil || second != first {
				t.Errorf("%s changes in a second run: %v", f.Path, err)
			}
		}
	}
	t.Logf("%d atlases; --animations regroups %d", atlases, regrouped)
}

func BenchmarkAtlasSync(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir := b.TempDir()
			corpus.Write(b, filepath.Join(dir, "game.project"), nil)
			for i := range count {
				corpus.Write(b, filepath.Join(dir, "art", fmt.Sprintf("move%dx_%d.png", i/10, i%10)), nil)
			}
			for b.Loop() {
				calls.Run(b, dir, "atlas sync", "file", "a.atlas", "paths", "art", "animations", "true")
				if err := os.Remove(filepath.Join(dir, "a.atlas")); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
