package outline

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestKenneySprites(t *testing.T) {
	folder := corpus.Path(t, "corpus", "projects", "agent-config")
	names, err := doublestar.Glob(os.DirFS(folder), "assets/kenney*/**/*.png")
	if err != nil || len(names) == 0 {
		t.Fatalf("no sprites: %v", err)
	}
	var excess16, excess8 float64
	var segments, pieces []int
	ours, plain := 0, 0
	for _, name := range names {
		picture, err := png.Decode(bytes.NewReader(corpus.Read(t, filepath.Join(folder, name))))
		if err != nil {
			t.Fatal(name, err)
		}
		m := FromImage(picture, 1)
		excess16 += requireHullLaws(t, m, 16) / float64(len(names))
		excess8 += requireHullLaws(t, m, 8) / float64(len(names))
		segments, pieces = append(segments, len(requireChainLaws(t, m, 2))), append(pieces, len(requirePieceLaws(t, m, 2, 16)))
		ours += segments[len(segments)-1]
		for contour := range m.contours(true) {
			plain += plainDouglasPeucker(append(contour, contour[0]), 2)
		}
	}
	slices.Sort(segments)
	slices.Sort(pieces)
	t.Logf("%d sprites: hulls %.3f%% over at 16 points and %.3f%% at 8; %d boxes against %d, median %d; pieces: median %d, most %d",
		len(names), 100*excess16, 100*excess8, ours, plain, segments[len(names)/2], pieces[len(names)/2], slices.Max(pieces))
	if excess16 >= 0.001 || excess8 >= 0.01 || ours > plain {
		t.Error("the hulls are too large, or the boxes too many")
	}
}
