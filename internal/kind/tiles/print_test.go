package tiles

import (
	"testing"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

func TestWithCellsWritesWhatACanvasPaints(t *testing.T) {
	const empty = "tile_set: \"/a.tilesource\"\nlayers {\n  id: \"a}\"\n  z: 0.0\n}\nlayers {\n  id: \"b\"\n  z: 0.5\n  is_visible: 0\n}\nmaterial: \"/a.material\"\n"
	kind, layers := schema.TypeByExtension("tilemap"), make([][]Cell, 2)
	for i := range int32(16) {
		layers[i/8] = append(layers[i/8], Cell{Point{2 - i%5, 1 - i/5}, Tile{uint32(i), true, i&1 > 0, i&2 > 0, i&4 > 0}})
	}
	doc := document.Parse("a", kind, []byte(empty))
	for i, layer := range doc.Root().List("layers") {
		canvas, err := NewCanvas(layer)
		for k := 0; k < len(layers[i]) && err == nil; k++ {
			err = canvas.Fill(Between(layers[i][k].Point, layers[i][k].Point), layers[i][k].Tile)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	want, _ := doc.Bytes()
	if got, err := WithCells([]byte(empty), kind, layers); err != nil || string(got) != string(want) {
		t.Errorf("got %v:\n%s\nwant:\n%s", err, got, want)
	}
}
