package render_test

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refold/refold/internal/feature/render"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/corpus"
)

func draw(t testing.TB, path string, options render.Options) ([]byte, error) {
	picture, err := render.Draw(t.Context(), project.NewWorkspace(filepath.Dir(path)).At(path), options)
	if err != nil {
		return nil, err
	}
	return picture.PNG(t.Context())
}

func TestCorpusRenders(t *testing.T) {
	options := render.Options{Size: image.Pt(320, 180), Shapes: true, IDs: true}
	drawn := map[string]int{}
	var blank []string
	for _, file := range corpus.Files(t, corpus.Path(t, "corpus", "projects"), "collection", "go", "gui", "tilemap", "atlas", "tilesource") {
		picture, err := draw(t, file.Path, options)
		if err != nil {
			t.Errorf("%s: %v", file.Relative, err)
			continue
		}
		if config, err := png.DecodeConfig(bytes.NewReader(picture)); err != nil || image.Pt(config.Width, config.Height) != options.Size {
			t.Errorf("%s: the picture is %d x %d: %v", file.Relative, config.Width, config.Height, err)
		}
		if hasContent, painted := paintsItsContent(t, file.Path); painted {
			drawn[filepath.Ext(file.Path)]++
		} else if hasContent {
			blank = append(blank, file.Relative)
		}
	}
	if t.Logf("drawn: %v", drawn); len(drawn) != 6 {
		t.Error("nothing was painted for one type of file")
	}
	want := []string{
		"games/Escape from Mars/game/gui/gameover.gui", // these three have alpha 0 until a script fades them in
		"games/Pathfinder/game/gui/vui.gui",
		"games/Station Master/game/gui/end.gui",
		"light-and-shadows/examples/tinyworld/props/point.go", // its sprite is seen edge-on
	}
	if !slices.Equal(blank, want) {
		t.Errorf("these pictures are blank:\n%s\nwant only:\n%s", strings.Join(blank, "\n"), strings.Join(want, "\n"))
	}
}

// paintsItsContent reports whether a file has something to show, and whether any of it reaches the pixels.
func paintsItsContent(t *testing.T, path string) (hasContent, painted bool) {
	picture, err := render.Draw(t.Context(), project.NewWorkspace(filepath.Dir(path)).At(path), render.Options{Size: image.Pt(320, 180)})
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := picture.ContentAlone().PNG(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	pixels := decoded.(*image.RGBA).Pix
	hasContent = slices.ContainsFunc(picture.Targets, func(target *render.Target) bool {
		shows := slices.Contains([]string{"sprite", "label", "tilemap", "layer", "box", "pie", "text", "image", "frame", "tile"}, target.Kind)
		return shows && !target.Hidden && !target.Bounds.Empty()
	})
	return hasContent, !bytes.Equal(pixels[4:], pixels[:len(pixels)-4])
}

// BenchmarkCorpusCollections times each collection from reading its files to the encoded PNG.
func BenchmarkCorpusCollections(b *testing.B) {
	files := corpus.Files(b, corpus.Path(b, "corpus", "projects"), "collection")
	var times []time.Duration
	for b.Loop() {
		for _, file := range files {
			start := time.Now()
			if _, err := draw(b, file.Path, render.Options{Size: image.Pt(1280, 720)}); err != nil {
				b.Fatal(err)
			}
			times = append(times, time.Since(start))
		}
	}
	slices.Sort(times)
	for unit, share := range map[string]float64{"median-ms": 0.5, "p95-ms": 0.95, "slowest-ms": 1} {
		b.ReportMetric(times[int(share*float64(len(times)-1))].Seconds()*1000, unit)
	}
}
