package tiles

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// WithCells returns a new tilemap, whose layers have no cells yet, with a list of cells for each layer. It sorts the lists.
// The text is what a Canvas would paint, without the time and memory of a node for each number.
func WithCells(tilemap []byte, kind *schema.Type, layers [][]Cell) ([]byte, error) {
	const usualCell = 48 // bytes
	doc := document.Parse("", kind, tilemap)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	size := len(tilemap)
	for _, cells := range layers {
		size += usualCell * len(cells)
	}
	out, copied := make([]byte, 0, size), 0
	for i, layer := range doc.Root().List("layers") {
		if i >= len(layers) {
			break
		}
		end := bytes.LastIndexByte(tilemap[:layer.Span().End], '}')
		out, copied = append(out, tilemap[copied:end]...), end
		slices.SortFunc(layers[i], func(a, b Cell) int { return Compare(a.Point, b.Point) })
		for _, cell := range layers[i] {
			out = appendCell(out, cell)
		}
	}
	return append(out, tilemap[copied:]...), nil
}

func appendCell(out []byte, cell Cell) []byte {
	out = strconv.AppendInt(append(out, "  cell {\n    x: "...), int64(cell.X), 10)
	out = strconv.AppendInt(append(out, "\n    y: "...), int64(cell.Y), 10)
	out = strconv.AppendInt(append(out, "\n    tile: "...), int64(cell.Tile.Number), 10)
	if cell.Tile.FlipH {
		out = append(out, "\n    h_flip: 1"...)
	}
	if cell.Tile.FlipV {
		out = append(out, "\n    v_flip: 1"...)
	}
	if cell.Tile.Rotate90 {
		out = append(out, "\n    rotate90: 1"...)
	}
	return append(out, "\n  }\n"...)
}
