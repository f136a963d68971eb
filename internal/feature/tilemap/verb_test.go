package tilemap_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

// cellMeanings reads a layer without package tiles, so that a fault there cannot cancel out.
func cellMeanings(layer document.Node) map[[2]int]string {
	cells := map[[2]int]string{}
	for cell := range layer.Each("cell") {
		cells[[2]int{cell.Int("x"), cell.Int("y")}] = string(cell.Meaning().AppendJSON(nil))
	}
	return cells
}

func TestCorpusLayersSurviveGetAndImport(t *testing.T) {
	files := corpus.Files(t, corpus.Path(t, "corpus"), "tilemap", "tilegrid")
	var tilemaps, layers, cells, sameOrder int
	for _, f := range files {
		original := document.Parse(f.Relative, f.Type, f.Source)
		if original.Err() != nil { // a side of a merge, with its markers
			t.Logf("%v", original.Err())
			continue
		}
		dir, name := t.TempDir(), filepath.Base(f.Path)
		corpus.Write(t, filepath.Join(dir, name), f.Source)
		for _, id := range original.Root().Keys("layers") {
			grid := calls.Run(t, dir, "tiles get", "file", name, "layer", id).Result.Text()
			if changes := calls.Run(t, dir, "tiles import", "file", name, "layer", id, "grid", grid).Changes; len(changes) > 0 {
				t.Errorf("%s: importing %s over itself changes the file", f.Relative, id)
			}
			calls.Run(t, dir, "tiles fill", "file", name, "layer", id, "from", "-2147483648,-2147483648", "to", "2147483647,2147483647", "tile", "none")
			if emptied := calls.Run(t, dir, "tiles get", "file", name, "layer", id).Result.Text(); emptied != "# at=0,0\n" {
				t.Fatalf("%s: %s is not emptied", f.Relative, id)
			}
			calls.Run(t, dir, "tiles import", "file", name, "layer", id, "grid", grid)
		}
		restored := document.Parse(name, f.Type, corpus.Read(t, filepath.Join(dir, name))).Root()
		for layer := range original.Root().Each("layers") {
			want, again := cellMeanings(layer), restored.Find("layers", layer.Key())
			if !maps.Equal(want, cellMeanings(again)) {
				t.Errorf("%s: the cells of %s differ", f.Relative, layer.Key())
			}
			if layers, cells = layers+1, cells+len(want); document.Same(layer, again) {
				sameOrder++
			} else {
				t.Logf("%s: %s was not in the editor's order", f.Relative, layer.Key())
			}
		}
		tilemaps++
	}
	t.Logf("%d tilemaps, %d layers (%d in the same order again), %d cells", tilemaps, layers, sameOrder, cells)
}

const emptyTilemap = "tile_set: \"/builtins/graphics/particle_blob.tilesource\"\nlayers {\n  id: \"layer1\"\n  z: 0.0\n}\n"

func BenchmarkTilesFill(b *testing.B) {
	for _, rows := range []int{50, 500} {
		b.Run(fmt.Sprintf("500x%d", rows), func(b *testing.B) {
			dir := b.TempDir()
			corpus.Write(b, filepath.Join(dir, "game.project"), nil)
			for b.Loop() {
				corpus.Write(b, filepath.Join(dir, "a.tilemap"), []byte(emptyTilemap))
				calls.Run(b, dir, "tiles fill", "file", "a.tilemap", "layer", "layer1", "from", "-250,1", "to", fmt.Sprint("249,", rows), "tile", "0")
			}
		})
	}
}

func BenchmarkTilesFillOneByOne(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var batch strings.Builder
			for i := range count {
				fmt.Fprintf(&batch, `{"op": "tiles fill", "file": "a.tilemap", "layer": "layer1", "from": [%d, %d], "tile": 0}`+"\n", i/100, -i%100)
			}
			dir := b.TempDir()
			corpus.Write(b, filepath.Join(dir, "batch.json"), []byte(batch.String()))
			for b.Loop() {
				corpus.Write(b, filepath.Join(dir, "a.tilemap"), []byte(emptyTilemap))
				calls.Run(b, dir, "apply", "operations", "batch.json")
			}
		})
	}
}
