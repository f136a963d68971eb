package importer_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/syntax/aseprite"
	"github.com/refold/refold/internal/syntax/ldtk"
	"github.com/refold/refold/internal/testutil/corpus"
)

// importSamples imports each file into a folder of its name, and holds the result to check, the oracle and a second import.
func (g *studio) importSamples(pattern string) (folders map[string]string) {
	files, _ := filepath.Glob(corpus.Path(g, "corpus", "imports", filepath.FromSlash(pattern)))
	if len(files) == 0 {
		g.Fatal("no samples")
	}
	folders = map[string]string{}
	for _, file := range files {
		folders[file] = "out/" + strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		g.run("import", file, "-o", folders[file])
	}
	before := corpus.Snapshot(g, g.path("."))
	for file, folder := range folders {
		g.run("import", file, "-o", folder)
	}
	if !maps.Equal(before, corpus.Snapshot(g, g.path("."))) {
		g.Error("a second import changed something")
	}
	g.expectSound()
	corpus.Oracle(g, "meaning", corpus.Paths(corpus.Files(g, g.path("out"))))
	return folders
}

func TestCorpusOfAsepriteImports(t *testing.T) { newStudio(t).importSamples("aseprite/*/*.ase*") }

// Each level is painted straight from its tiles, as LDtk describes them, and compared with the render of its import.
func TestCorpusOfLDtkLooksAsItsTilesSay(t *testing.T) {
	g := newStudio(t)
	g.do("set game.project graphics.default_texture_mag_filter=nearest graphics.default_texture_min_filter=nearest")
	for file, folder := range g.importSamples("ldtk/*/*.ldtk") {
		beside := func(path string) string { return filepath.Join(filepath.Dir(file), path) }
		p, err := ldtk.Read(corpus.Read(t, file), func(path string) ([]byte, error) { return os.ReadFile(beside(path)) })
		if err != nil {
			t.Fatal(err)
		}
		for _, world := range p.Worlds {
			for _, level := range world.Levels {
				g.do(fmt.Sprintf("render %s/%s.collection -o got.png --view=0,0,%d,%d --size %[3]dx%[4]d", folder, level.Name, level.Width, level.Height))
				got, want := decodeSample(t, g.path("got.png")), paintLevel(t, level, beside)
				if same, opaque := countSame(got, want); same < opaque || opaque == 0 {
					t.Errorf("%s, %s: %d of %d opaque pixels match", folder, level.Name, same, opaque)
				}
			}
		}
	}
}

func decodeSample(t *testing.T, path string) image.Image {
	if s, err := aseprite.Read(corpus.Read(t, path)); err == nil {
		return s.Frame(0)
	}
	pixels, err := png.Decode(strings.NewReader(string(corpus.Read(t, path))))
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

func paintLevel(t *testing.T, level *ldtk.Level, beside func(string) string) *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, level.Width, level.Height))
	for _, l := range slices.Backward(level.Layers) {
		box := image.Rect(0, 0, l.Grid, l.Grid).Add(image.Pt(l.OffsetX, l.OffsetY))
		for i, number := range l.Values {
			if at := slices.IndexFunc(l.Definition.Values, func(v ldtk.GridValue) bool { return v.Value == number }); at >= 0 && l.TilesetID == nil {
				ink := color.RGBA{A: 255}
				if _, err := fmt.Sscanf(l.Definition.Values[at].Colour, "#%02x%02x%02x", &ink.R, &ink.G, &ink.B); err != nil {
					t.Fatal(err)
				}
				draw.Draw(canvas, box.Add(image.Pt(i%l.Columns, i/l.Columns).Mul(l.Grid)), image.NewUniform(ink), image.Point{}, draw.Over)
			}
		}
		if l.Tileset == nil {
			continue
		}
		sheet, flipped := decodeSample(t, beside(l.Tileset.Path)), image.NewNRGBA(image.Rect(0, 0, l.Grid, l.Grid))
		for _, tile := range slices.Concat(l.GridTiles, l.AutoTiles) {
			for i := range l.Grid * l.Grid {
				x, y := i%l.Grid, i/l.Grid
				ink := sheet.At(int(tile.Source[0])+x, int(tile.Source[1])+y)
				if tile.Flips&ldtk.FlipX != 0 {
					x = l.Grid - 1 - x
				}
				if tile.Flips&ldtk.FlipY != 0 {
					y = l.Grid - 1 - y
				}
				flipped.Set(x, y, ink)
			}
			mask := image.NewUniform(color.Alpha{uint8(255*ldtk.Opacity(l.Opacity, tile.Opacity) + 0.5)})
			draw.DrawMask(canvas, box.Add(image.Pt(int(tile.At[0]), int(tile.At[1]))), flipped, image.Point{}, mask, image.Point{}, draw.Over)
		}
	}
	return canvas
}

func countSame(got image.Image, want *image.RGBA) (same, opaque int) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			if g, w := color.RGBAModel.Convert(got.At(x, y)).(color.RGBA), want.RGBAAt(x, y); w.A == 255 {
				if opaque++; near(g.R, w.R) && near(g.G, w.G) && near(g.B, w.B) {
					same++
				}
			}
		}
	}
	return same, opaque
}
