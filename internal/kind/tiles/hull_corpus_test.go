package tiles_test

import (
	"image/color"
	"path/filepath"
	"testing"

	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestCorpusHullsHaveTheEditorsCounts(t *testing.T) {
	compared := 0
	for _, file := range corpus.Files(t, corpus.Path(t, "corpus", "projects"), "tilesource") {
		f := project.NewWorkspace(filepath.Dir(file.Path)).At(file.Path)
		source, _ := f.Root()
		collision, err := f.Project().Open(source.String("collision"))
		if err != nil {
			continue
		}
		// The corpus has a grey picture in the place of each large one.
		if read, err := picture.Read(collision); err == nil && read.ColorModel() == color.GrayModel {
			continue
		}
		pixels, err := picture.Decode(collision)
		if err != nil {
			t.Fatal(err)
		}
		var saved []int
		for hull := range source.Each("convex_hulls") {
			saved = append(saved, hull.Int("count"))
		}
		tiles.MeasureHulls(source, pixels)
		differ := 0
		for i, hull := range source.List("convex_hulls") {
			if compared++; i >= len(saved) || saved[i] != hull.Int("count") {
				differ++
			}
		}
		if differ > 0 {
			t.Errorf("%s: %d of %d tiles have another count than the editor's", file.Relative, differ, len(saved))
		}
	}
	if t.Logf("%d tiles", compared); compared == 0 {
		t.Error("no tile was compared")
	}
}
