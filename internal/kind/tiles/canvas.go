package tiles

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/refold/refold/internal/schema/document"
)

// Canvas paints a layer. A cell that stays is not touched, and a new one goes behind the cell
// that precedes it in the editor's order. It is valid while nothing else edits the layer.
type Canvas struct {
	layer document.Node
	rows  []row // by y; none is empty
}

type row struct {
	y     int32
	cells []placed // in the editor's order; a place may be given twice
}

type placed struct {
	Cell
	node document.Node
}

// NewCanvas indexes a layer, so that each stroke costs only what it covers.
func NewCanvas(layer document.Node) (*Canvas, error) {
	if err := checkCells(layer); err != nil {
		return nil, err
	}
	cells := make([]placed, 0, layer.Count("cell"))
	for n, cell := range Cells(layer) {
		cells = append(cells, placed{cell, n})
	}
	slices.SortStableFunc(cells, func(a, b placed) int { return Compare(a.Point, b.Point) })
	c := &Canvas{layer: layer}
	for len(cells) > 0 {
		end := sort.Search(len(cells), func(i int) bool { return cells[i].Y > cells[0].Y })
		c.rows, cells = append(c.rows, row{cells[0].Y, cells[:end:end]}), cells[end:]
	}
	return c, nil
}

// Fill paints one tile over an area. Erasing, with the zero Tile, has no limit on the area.
func (c *Canvas) Fill(area Area, tile Tile) error {
	switch {
	case !tile.Present:
		c.erase(area)
	case area.exceeds(MaxPainted):
		return fmt.Errorf("the %v are over the limit of %d tiles for one fill", area, MaxPainted)
	default:
		c.paint(area, func(Point) Tile { return tile })
	}
	return nil
}

// Import makes the rectangle under a grid hold what the grid does; its empty cells erase.
func (c *Canvas) Import(g *Grid) error {
	if g.Width == 0 {
		return nil
	}
	area, err := g.area()
	if err != nil {
		return err
	}
	count := 0
	for _, row := range g.Rows {
		for _, tile := range row {
			if tile.Present {
				count++
			}
		}
	}
	if count > MaxPainted {
		return fmt.Errorf("the grid has %d tiles, over the limit of %d for one import", count, MaxPainted)
	}
	c.paint(area, func(p Point) Tile { return g.tile(int(area.Max.Y-p.Y), int(p.X-area.Min.X)) })
	return nil
}

// rowsIn returns the range of rows that an area crosses.
func (c *Canvas) rowsIn(area Area) (start, end int) {
	start, _ = slices.BinarySearchFunc(c.rows, area.Min.Y, func(r row, y int32) int { return cmp.Compare(r.y, y) })
	return start, sort.Search(len(c.rows), func(i int) bool { return c.rows[i].y > area.Max.Y })
}

func (c *Canvas) erase(area Area) {
	start, end := c.rowsIn(area)
	var rows []row
	for _, r := range c.rows[start:end] {
		for _, run := range runs(area) {
			from, to := r.cellsIn(run)
			remove(r.cells[from:to])
			r.cells = slices.Delete(r.cells, from, to)
		}
		if len(r.cells) > 0 {
			rows = append(rows, r)
		}
	}
	c.rows = slices.Replace(c.rows, start, end, rows...)
}

func (c *Canvas) paint(area Area, tileAt func(Point) Tile) {
	start, end := c.rowsIn(area)
	old, b := c.rows[start:end], brush{layer: c.layer, tileAt: tileAt}
	if start > 0 {
		b.follow(c.rows[start-1].cells)
	}
	var rows []row
	for y := int64(area.Min.Y); y <= int64(area.Max.Y); y++ {
		r := row{y: int32(y)}
		if len(old) > 0 && old[0].y == r.y {
			r, old = old[0], old[1:]
		}
		for _, run := range runs(area) {
			from, to := r.cellsIn(run)
			b.follow(r.cells[:from])
			r.cells = slices.Replace(r.cells, from, to, b.stroke(r.y, run, r.cells[from:to])...)
		}
		if b.follow(r.cells); len(r.cells) > 0 {
			rows = append(rows, r)
		}
	}
	c.rows = slices.Replace(c.rows, start, end, rows...)
}

// A run is columns that stand together in the editor's order.
type run struct{ first, last int32 }

func runs(area Area) []run {
	if area.Min.X < 0 && area.Max.X >= 0 {
		return []run{{0, area.Max.X}, {area.Min.X, -1}}
	}
	return []run{{area.Min.X, area.Max.X}}
}

func (r row) cellsIn(columns run) (from, to int) {
	return sort.Search(len(r.cells), func(i int) bool { return uint32(r.cells[i].X) >= uint32(columns.first) }),
		sort.Search(len(r.cells), func(i int) bool { return uint32(r.cells[i].X) > uint32(columns.last) })
}

// A brush moves through a layer in the editor's order.
type brush struct {
	layer    document.Node
	tileAt   func(Point) Tile
	previous document.Node
}

func (b *brush) follow(cells []placed) {
	if len(cells) > 0 {
		b.previous = cells[len(cells)-1].node
	}
}

// stroke paints a run over the cells that it has, and returns those that it has then.
func (b *brush) stroke(y int32, columns run, old []placed) []placed {
	var cells []placed
	for x := int64(columns.first); x <= int64(columns.last); x++ {
		at, count := Point{int32(x), y}, 0
		for count < len(old) && old[count].Point == at {
			count++
		}
		here, tile := old[:count], b.tileAt(at)
		old = old[count:]
		switch {
		case !tile.Present:
			remove(here)
		case count == 0:
			cells = append(cells, b.insert(at))
			cells[len(cells)-1].set(tile)
		default:
			here[count-1].set(tile)
			cells = append(cells, here...)
		}
		b.follow(cells)
	}
	return cells
}

func (b *brush) newCell() document.Node {
	if b.previous.Exists() {
		return b.previous.InsertAfter()
	}
	for first := range b.layer.Each("cell") {
		return first.InsertBefore()
	}
	return b.layer.Append("cell")
}

func (b *brush) insert(at Point) placed {
	n := b.newCell()
	n.SetInt("x", int(at.X))
	n.SetInt("y", int(at.Y))
	return placed{Cell{Point: at}, n}
}

// set changes only the fields that differ.
func (p *placed) set(tile Tile) {
	if tile.Number != p.Tile.Number {
		p.node.SetInt("tile", int(tile.Number))
	}
	flag := func(name string, was, is bool) {
		if was != is {
			p.node.SetBool(name, is)
		}
	}
	flag("h_flip", p.Tile.FlipH, tile.FlipH)
	flag("v_flip", p.Tile.FlipV, tile.FlipV)
	flag("rotate90", p.Tile.Rotate90, tile.Rotate90)
	p.Tile = tile
}

func remove(cells []placed) {
	for _, cell := range cells {
		cell.node.Remove()
	}
}
