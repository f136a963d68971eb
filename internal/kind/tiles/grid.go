package tiles

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
)

// Limits that keep a slip in a coordinate from using up memory or the disk.
const (
	MaxGridCells = 1 << 22 // in a grid, empty cells included
	MaxPainted   = 1 << 20 // tiles that one fill or import paints
)

// Area is a rectangle of cells that includes both corners.
type Area struct{ Min, Max Point }

// Between returns the area with these opposite corners.
func Between(a, b Point) Area {
	return Area{Point{min(a.X, b.X), min(a.Y, b.Y)}, Point{max(a.X, b.X), max(a.Y, b.Y)}}
}

func (a Area) size() (width, height int64) {
	return int64(a.Max.X) - int64(a.Min.X) + 1, int64(a.Max.Y) - int64(a.Min.Y) + 1
}

func (a Area) exceeds(cells int64) bool {
	width, height := a.size()
	return width > cells/height
}

func (a Area) has(p Point) bool {
	return p.X >= a.Min.X && p.X <= a.Max.X && p.Y >= a.Min.Y && p.Y <= a.Max.Y
}

func (a Area) String() string {
	width, height := a.size()
	return fmt.Sprintf("%d x %d cells from %v to %v", width, height, a.Min, a.Max)
}

// Grid is a rectangle of tiles.
type Grid struct {
	At    Point    // the bottom left cell
	Width int      // a row may be shorter, and is then empty to its right
	Rows  [][]Tile // top row first

	trimmed bool // each line ended in a separator, which was not taken for a column
}

// Extract returns a window on a layer or, when that is nil, the smallest grid that holds all its tiles.
func Extract(layer document.Node, window *Area) (*Grid, error) {
	if err := checkCells(layer); err != nil {
		return nil, err
	}
	if window == nil {
		for _, cell := range Cells(layer) {
			if window == nil {
				window = &Area{cell.Point, cell.Point}
			}
			window.Min, window.Max = Between(window.Min, cell.Point).Min, Between(window.Max, cell.Point).Max
		}
	}
	if window == nil {
		return &Grid{}, nil
	}
	if window.exceeds(MaxGridCells) {
		return nil, layer.Errorf("a grid of the %v is over the limit of %d cells; pick a part with --from and --to", window, MaxGridCells)
	}
	width, height := window.size()
	g := &Grid{At: window.Min, Width: int(width), Rows: slices.Collect(slices.Chunk(make([]Tile, width*height), int(width)))}
	for _, cell := range Cells(layer) {
		if window.has(cell.Point) {
			g.Rows[window.Max.Y-cell.Y][cell.X-window.Min.X] = cell.Tile
		}
	}
	return g, nil
}

var errGridSize = fmt.Errorf("the grid is over the limit of %d cells, empty ones included; import it in parts", MaxGridCells)

// addRow adds a row at the bottom.
func (g *Grid) addRow(row []Tile) error {
	g.Rows, g.Width = append(g.Rows, row), max(g.Width, len(row))
	if g.Width > MaxGridCells/len(g.Rows) {
		return errGridSize
	}
	return nil
}

// area returns where a grid with at least one cell lies.
func (g *Grid) area() (Area, error) {
	right, top := int64(g.At.X)+int64(g.Width)-1, int64(g.At.Y)+int64(len(g.Rows))-1
	if max(right, top) > math.MaxInt32 {
		return Area{}, fmt.Errorf("at %v the grid runs off the map, which ends at %d", g.At, math.MaxInt32)
	}
	return Area{g.At, Point{int32(right), int32(top)}}, nil
}

func (g *Grid) tile(row, column int) Tile {
	if column >= len(g.Rows[row]) {
		return Tile{}
	}
	return g.Rows[row][column]
}

// Doubts tells where a grid could have been meant otherwise.
func (g *Grid) Doubts() (doubts []string) {
	if g.trimmed {
		doubts = append(doubts, "the separator at the end of the rows adds no column; to erase one there, put -1 in it")
	}
	blank := 0
	for _, row := range g.Rows {
		if len(row) == 0 && g.Width > 1 {
			blank++
		}
	}
	if blank > 0 {
		doubts = append(doubts, "the grid has "+diag.Count(blank, "blank line")+" between its rows; each counts as an empty row")
	}
	for i, row := range slices.Backward(g.Rows) {
		if !slices.ContainsFunc(row, func(t Tile) bool { return t.Present }) {
			continue
		}
		if below := len(g.Rows) - 1 - i; below > 0 {
			doubts = append(doubts, fmt.Sprintf("the grid ends in %s, so its lowest tile is at y=%d", diag.Count(below, "empty row"), int64(g.At.Y)+int64(below)))
		}
		break
	}
	return doubts
}

// Text gives the grid as CSV, after lines that say where and how large it is.
func (g *Grid) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# at=%v\n", g.At)
	if g.Width > 0 {
		fmt.Fprintf(&out, "# size=%dx%d\n", g.Width, len(g.Rows))
	}
	for row := range g.Rows {
		for column := range g.Width {
			if column > 0 {
				out.WriteByte(',')
			}
			out.WriteString(g.tile(row, column).String())
		}
		if g.Width == 1 && !g.tile(row, 0).Present {
			out.WriteString(`""`) // many CSV readers drop a blank line
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// MarshalJSON gives the shape that FromJSON reads.
func (g *Grid) MarshalJSON() ([]byte, error) {
	out := fmt.Appendf(nil, `{"at":[%v],"width":%d,"height":%d,"rows":[`, g.At, g.Width, len(g.Rows))
	cells := make([]string, g.Width)
	for row := range g.Rows {
		for column := range cells {
			cells[column] = g.tile(row, column).String()
		}
		if row > 0 {
			out = append(out, ',')
		}
		out = value.Strings(cells).AppendJSON(out)
	}
	return append(out, "]}"...), nil
}

// FromJSON reads a list of rows, each a list of cells, or an object with "rows" and "at".
func FromJSON(v value.Value) (*Grid, error) {
	g, rows := &Grid{}, v
	for _, member := range v.Members {
		var err error
		switch member.Name {
		case "rows":
			rows = member.Value
		case "at":
			g.At, err = PointFromJSON(member.Value)
		case "width", "height": // they follow from the rows
		default:
			err = errors.New(`a grid has only "at" and "rows"`)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", member.Name, err)
		}
	}
	if rows.Kind != value.List {
		return nil, errors.New(`a grid is a list of rows such as [[1, "2h"], [null, 3]], or an object with "at" and "rows"`)
	}
	for y, cells := range rows.Items {
		if cells.Kind == value.String { // a line of CSV
			cells = value.Strings(strings.Split(cells.Text, ","))
		} else if cells.Kind != value.List {
			return nil, fmt.Errorf("row %d: a row is a list of cells, not %s", y+1, cells.Kind)
		}
		row := make([]Tile, len(cells.Items))
		for x, cell := range cells.Items {
			var err error
			if cell.IsScalar() {
				row[x], err = ParseTile(cell.Text)
			} else if cell.Kind != value.Null {
				err = fmt.Errorf("a cell is a number, a string or null, not %s", cell.Kind)
			}
			if err != nil {
				return nil, fmt.Errorf("row %d, column %d: %w", y+1, x+1, err)
			}
		}
		if err := g.addRow(row); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// PointFromJSON reads "X,Y" or [X, Y].
func PointFromJSON(v value.Value) (Point, error) {
	if v.IsScalar() {
		return ParsePoint(v.Text)
	}
	return ParsePoint(strings.Trim(string(v.AppendJSON(nil)), "[]"))
}
