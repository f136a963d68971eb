package tiles_test

import (
	"image"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

func parse(name, src string) document.Node {
	return document.Parse(name, schema.TypeOf(name), []byte(src)).Root()
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Any run of strokes leaves the cells that a plain map would have, in the editor's order.
func TestPaintingAgreesWithAMap(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) tiles.Point {
		return tiles.Point{X: rapid.Int32Range(-5, 5).Draw(t, "x"), Y: rapid.Int32Range(-5, 5).Draw(t, "y")}
	})
	tile := rapid.SampledFrom([]tiles.Tile{{}, {Present: true}, {Number: 1, Present: true, FlipH: true}, {Number: 2, Present: true, FlipV: true, Rotate90: true}})
	rapid.Check(t, func(t *rapid.T) {
		src, want := `layers { id: "a" z: 0 }`, map[tiles.Point]tiles.Tile{}
		for range 3 {
			layer := parse("a.tilemap", src).Get("layers")
			canvas, err := tiles.NewCanvas(layer)
			must(t, err)
			for range rapid.IntRange(1, 4).Draw(t, "strokes") {
				area, paint, isFill := tiles.Between(point.Draw(t, "from"), point.Draw(t, "to")), tile.Draw(t, "tile"), rapid.Bool().Draw(t, "fill")
				grid := &tiles.Grid{At: area.Min, Width: int(area.Max.X-area.Min.X) + 1}
				for y := area.Max.Y; y >= area.Min.Y; y-- {
					var row []tiles.Tile
					for x := area.Min.X; x <= area.Max.X; x++ {
						if !isFill {
							paint = tile.Draw(t, "tile")
						}
						row, want[tiles.Point{X: x, Y: y}] = append(row, paint), paint
					}
					grid.Rows = append(grid.Rows, row)
				}
				if isFill {
					must(t, canvas.Fill(area, paint))
				} else {
					must(t, canvas.Import(grid))
				}
			}
			out, err := layer.Document().Bytes()
			must(t, err)
			src = string(out)
		}
		var got, expected []tiles.Cell
		for _, cell := range tiles.Cells(parse("a.tilemap", src).Get("layers")) {
			got = append(got, cell)
		}
		for _, at := range slices.SortedFunc(maps.Keys(want), tiles.Compare) {
			if want[at].Present {
				expected = append(expected, tiles.Cell{Point: at, Tile: want[at]})
			}
		}
		if !slices.Equal(got, expected) {
			t.Fatalf("got\n%s\nwant %v", src, expected)
		}
	})
}

func TestUnsortedAndRepeatedCells(t *testing.T) {
	layer := parse("a.tilemap", "layers { cell { x: 0 y: 5 tile: 1 } cell { x: 0 y: 0 tile: 1 } cell { x: 0 y: 0 tile: 2 } cell { x: 0 y: 5 tile: 2 } }").Get("layers")
	canvas, err := tiles.NewCanvas(layer)
	must(t, err)
	must(t, canvas.Fill(tiles.Area{Max: tiles.Point{X: 1}}, tiles.Tile{Number: 3, Present: true}))
	must(t, canvas.Fill(tiles.Area{Min: tiles.Point{Y: 5}, Max: tiles.Point{Y: 5}}, tiles.Tile{}))
	out, err := layer.Document().Bytes()
	must(t, err)
	if want := "layers { cell { x: 0 y: 0 tile: 1 } cell { x: 0 y: 0 tile: 3 } cell { x: 1 y: 0 tile: 3 } }"; string(out) != want {
		t.Errorf("got %s", out)
	}
}

func TestCut(t *testing.T) {
	sheet := tiles.Cut(parse("a.tilesource", "tile_width: 16 tile_height: 8 tile_margin: 1 tile_spacing: 2"), image.Pt(58, 33))
	if sheet.Count() != 6 || sheet.Bounds(4) != image.Rect(21, 13, 37, 21) || !sheet.Bounds(6).Empty() {
		t.Errorf("%+v: %d tiles, tile 4 at %v", sheet, sheet.Count(), sheet.Bounds(4))
	}
	if sheet := tiles.Cut(parse("a.tilesource", "tile_width: 0 tile_height: 8"), image.Pt(58, 33)); sheet.Count() != 0 {
		t.Errorf("%d tiles of no width", sheet.Count())
	}
}
