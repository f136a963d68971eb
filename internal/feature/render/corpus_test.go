package render_test

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"slices"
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
	for _, file := range corpus.Files(t, corpus.Path(t, "corpus", "projects"), "collection", "go", "gui", "tilemap", "atlas", "tilesource") {
		picture, err := draw(t, file.Path, options)
		if err != nil {
			t.Errorf("%s: %v", file.Relative, err)
			continue
		}
		if config, err := png.DecodeConfig(bytes.NewReader(picture)); err != nil || image.Pt(config.Width, config.Height) != options.Size {
			t.Errorf("%s: the picture is %d x %d: %v", file.Relative, config.Width, config.Height, err)
		}
		drawn[filepath.Ext(file.Path)]++
	}
	if t.Logf("drawn: %v", drawn); len(drawn) != 6 {
		t.Error("a type of file was not tried")
	}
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
