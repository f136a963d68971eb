package importer_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/syntax/tiled"
	"github.com/refold/refold/internal/testutil/corpus"
)

// tiledSamples returns the orthogonal maps of the corpus, and the others.
func tiledSamples(t *testing.T, folder string) (orthogonal, others []string) {
	for _, name := range slices.Sorted(maps.Keys(corpus.Snapshot(t, folder))) {
		if path := filepath.Join(folder, name); !strings.HasSuffix(name, ".tmx") && !strings.HasSuffix(name, ".tmj") {
			continue
		} else if regexp.MustCompile(`orientation(="|":")orthogonal`).Match(corpus.Read(t, path)) {
			orthogonal = append(orthogonal, path)
		} else {
			others = append(others, path)
		}
	}
	if len(orthogonal) == 0 || len(others) == 0 {
		t.Fatalf("%s lacks samples", folder)
	}
	return orthogonal, others
}

func TestTiledSamplesImport(t *testing.T) {
	orthogonal, others := tiledSamples(t, corpus.Path(t, "corpus", "imports", "tiled"))
	var made []string
	for _, path := range orthogonal {
		g := newStudio(t)
		g.run("import", path, "-o", "level")
		if changes := g.run("import", path, "-o", "level").Changes; len(changes) > 0 {
			t.Errorf("%s: a second import changed %v", path, changes)
		}
		g.run("add", "main/main.collection", "collection", "level", "collection=/level/"+strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+".collection")
		g.expectSound()
		made = append(made, corpus.Paths(corpus.Files(t, g.path("level")))...)
	}
	corpus.Oracle(t, "meaning", made)
	for _, path := range others {
		newStudio(t).refuses("only an orthogonal map can be imported", "import", path, "-o", "level")
	}
}

func readPNG(t *testing.T, path string) image.Image {
	pixels, err := png.Decode(bytes.NewReader(corpus.Read(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

// cutParts gives each tile that is a part of an image a file of its own, since Tiled 1.8 knows no parts.
func cutParts(t *testing.T, set string) {
	part := regexp.MustCompile(`<tile id="(\d+)" x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)">\s*<image [^>]*source="([^"]*)"/>`)
	corpus.Write(t, set, part.ReplaceAllFunc(corpus.Read(t, set), func(match []byte) []byte {
		var id, x, y, width, height int
		var source string
		if _, err := fmt.Sscan(string(part.ReplaceAll(match, []byte("$1 $2 $3 $4 $5 $6"))), &id, &x, &y, &width, &height, &source); err != nil {
			t.Fatal(err)
		}
		cut := image.NewNRGBA(image.Rect(0, 0, width, height))
		draw.Draw(cut, cut.Rect, readPNG(t, filepath.Join(filepath.Dir(set), source)), image.Pt(x, y), draw.Src)
		corpus.Write(t, fmt.Sprintf("%s%d.png", set, id), pngOf(t, cut))
		return fmt.Appendf(nil, `<tile id="%d"><image source="%s%d.png"/>`, id, filepath.Base(set), id)
	}))
}

// tiledsPicture returns what Tiled draws of a map, without the outlines and texts of objects that are no tiles.
func tiledsPicture(t *testing.T, path string) image.Image {
	flat, drawn := path+".flat.tmx", path+".png"
	run := func(words ...string) {
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+t.TempDir())
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", words, err, output)
		}
	}
	// Templates are drawn only once they are detached, but the export of Tiled 1.8 forgets that an image repeats.
	if content := corpus.Read(t, path); strings.HasSuffix(path, ".tmx") && !bytes.Contains(content, []byte("template=")) {
		corpus.Write(t, flat, content)
	} else {
		run("tiled", "--detach-templates", "--export-map", "tmx", path, flat)
	}
	corpus.Write(t, flat, regexp.MustCompile(`<object [^>]*`).ReplaceAllFunc(corpus.Read(t, flat), func(tag []byte) []byte {
		if bytes.Contains(tag, []byte(" gid=")) || bytes.Contains(tag, []byte(" visible=")) {
			return tag
		}
		return slices.Concat([]byte(`<object visible="0"`), tag[len("<object"):])
	}))
	run("tmxrasterizer", "--no-smoothing", flat, drawn)
	return readPNG(t, drawn)
}

// topLeft returns where Tiled's picture starts in the world: at the map's corner, or at the first block of 16 cells that is in use.
func topLeft(t *testing.T, path string) image.Point {
	m, err := tiled.Read(path, os.ReadFile)
	if err != nil {
		t.Fatal(err)
	}
	var first image.Point
	for _, layer := range m.Layers {
		for _, chunk := range layer.Chunks {
			for i, cell := range chunk.Cells {
				if cell != 0 {
					first = image.Pt(min(first.X, (chunk.X+i%chunk.Width)&^15), min(first.Y, (chunk.Y+i/chunk.Width)&^15))
				}
			}
		}
	}
	return image.Pt(first.X*m.TileWidth, (m.Height-first.Y)*m.TileHeight)
}

// likeTiled imports a map and returns the share of pixels on which render agrees with Tiled's picture of the reference map.
func likeTiled(t *testing.T, path, reference string) float64 {
	const tolerance = 3 * 257 // Blending rounds differently.
	want, corner := tiledsPicture(t, reference), topLeft(t, path)
	size, g := want.Bounds().Size(), newStudio(t)
	g.run("set", "game.project", "graphics.default_texture_mag_filter=nearest", "render.clear_color_red=0", "display.width=100000", "display.height=100000")
	g.run("import", path, "-o", "level")
	level := "level/" + strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + ".collection"
	if strings.Contains(g.read(level), "label") { // The fonts differ.
		g.run("rm", level, "*#label")
	}
	g.run("render", level, "-o", "got.png", fmt.Sprintf("--size=%dx%d", size.X, size.Y), fmt.Sprintf("--view=%d,%d,%d,%d", corner.X, corner.Y, corner.X+size.X, corner.Y-size.Y))
	got, same := readPNG(t, g.path("got.png")), 0
	for y := range size.Y {
		for x := range size.X {
			a, b := color.RGBA64Model.Convert(got.At(x, y)).(color.RGBA64), color.RGBA64Model.Convert(want.At(x, y)).(color.RGBA64)
			if max(max(a.R, b.R)-min(a.R, b.R), max(a.G, b.G)-min(a.G, b.G), max(a.B, b.B)-min(a.B, b.B)) <= tolerance {
				same++
			}
		}
	}
	return float64(same) / float64(size.X*size.Y)
}

func TestTiledSamplesLookAsInTiled(t *testing.T) {
	folder := corpus.Path(t, "corpus", "imports", "tiled")
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("Tiled is not installed")
	}
	references := corpus.Copy(t, folder)
	cutParts(t, filepath.Join(references, "examples", "forest", "forest.tsx"))
	orthogonal, _ := tiledSamples(t, folder)
	for _, path := range orthogonal {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			share := likeTiled(t, path, references+strings.TrimPrefix(path, folder))
			if t.Logf("%.3f%% of the pixels match", 100*share); share < 0.99 {
				t.Fail()
			}
		})
	}
}
