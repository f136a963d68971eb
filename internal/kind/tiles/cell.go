// Package tiles reads and paints the layers of a tilemap, as cells and as grids,
// and knows how a tile source cuts its image.
package tiles

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/schema/document"
)

// Tile is what a cell holds. The zero Tile is an empty cell.
type Tile struct {
	Number                 uint32 // from 0, at the top left of the tile source
	Present                bool
	FlipH, FlipV, Rotate90 bool
}

// Point is the place of a cell. Y rises upwards.
type Point struct{ X, Y int32 }

func (p Point) String() string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// Compare is the editor's order of cells: by row, with negative columns last in a row.
func Compare(a, b Point) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(uint32(a.X), uint32(b.X)))
}

// Cell is a tile in its place.
type Cell struct {
	Point
	Tile Tile
}

// ReadCell reads one entry of a layer's cell list.
func ReadCell(n document.Node) Cell {
	cell := Cell{Tile: Tile{Present: true}}
	for child := range n.Children() {
		switch number := int64(child.Number()); child.Name() {
		case "x":
			cell.X = int32(number)
		case "y":
			cell.Y = int32(number)
		case "tile":
			cell.Tile.Number = uint32(number)
		case "h_flip":
			cell.Tile.FlipH = number != 0
		case "v_flip":
			cell.Tile.FlipV = number != 0
		case "rotate90":
			cell.Tile.Rotate90 = number != 0
		}
	}
	return cell
}

// Cells yields a layer's cells in file order. Of two in one place, the later counts.
func Cells(layer document.Node) iter.Seq2[document.Node, Cell] {
	return func(yield func(document.Node, Cell) bool) {
		for n := range layer.Each("cell") {
			if !yield(n, ReadCell(n)) {
				return
			}
		}
	}
}

// checkCells refuses a layer with a cell that would be misread.
func checkCells(layer document.Node) error {
	for n := range layer.Each("cell") {
		if problem := n.Problem(); problem != "" {
			return n.Errorf("%s", problem)
		}
		for child := range n.Children() {
			if problem := child.Problem(); problem != "" {
				return child.Errorf("%s", problem)
			}
		}
	}
	return nil
}

// String spells a tile as in a grid: nothing, or its number and then any of h, v and r.
func (t Tile) String() string {
	if !t.Present {
		return ""
	}
	spelled := strconv.FormatUint(uint64(t.Number), 10)
	for i, set := range [...]bool{t.FlipH, t.FlipV, t.Rotate90} {
		if set {
			spelled += "hvr"[i : i+1]
		}
	}
	return spelled
}

// ParseTile reads what String gives, in any case and order, and "none" or -1 for an empty cell.
func ParseTile(spelled string) (Tile, error) {
	lower := strings.ToLower(strings.TrimSpace(spelled))
	if lower == "" || lower == "none" {
		return Tile{}, nil
	}
	digits := strings.TrimRight(lower, "hvr ")
	letters := lower[len(digits):]
	number, err := wholeNumber(digits)
	// Tiled keeps its flips in the top three bits of a number, which it prints with a sign.
	const tiledFlips = 1 << 29
	switch {
	case err != nil:
		return Tile{}, fmt.Errorf("%s is not a tile: %w; a tile is a number from 0, then any of h, v and r", quote(spelled), err)
	case number == -1 && letters == "":
		return Tile{}, nil
	case number >= tiledFlips || number < -tiledFlips/2:
		return Tile{}, fmt.Errorf("%s is too large for a tile; if it holds flips from Tiled, write them as h, v and r after the number", quote(spelled))
	case number < 0:
		return Tile{}, fmt.Errorf("%s is not a tile: tiles count from 0, and -1 alone is an empty cell", quote(spelled))
	}
	return Tile{uint32(number), true, strings.Contains(letters, "h"), strings.Contains(letters, "v"), strings.Contains(letters, "r")}, nil
}
