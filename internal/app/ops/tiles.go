package ops

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema/document"
)

// layerSubject is the arguments that name a tilemap's layer.
type layerSubject struct{ subject }

func (s *layerSubject) layerParam() Param {
	return text("layer", &s.target, "the layer's id; in an embedded tilemap, an address such as level#map/layer1").at("LAYER").also("target")
}

func (s *layerSubject) layer(c *call) (model.Thing, error) {
	t, err := c.one(&s.subject)
	if err == nil && !t.Node.Is("TileLayer") {
		err = t.Node.Errorf("this is %s, not a layer of a tilemap", model.Article(t.Kind))
	}
	return t, err
}

// A painter edits only through canvases, so those of the operations before it are still valid.
type painter interface {
	paint(c *call, stroke func(*tiles.Canvas) error) error
}

func (s *layerSubject) paint(c *call, stroke func(*tiles.Canvas) error) error {
	t, err := s.layer(c)
	if err == nil {
		err = t.Editable()
	}
	if err != nil {
		return err
	}
	if c.canvases == nil {
		c.canvases = map[document.Node]*tiles.Canvas{}
	}
	if c.canvases[t.Node] == nil {
		if c.canvases[t.Node], err = tiles.NewCanvas(t.Node); err != nil {
			return err
		}
	}
	return model.Locate(t.Node, stroke(c.canvases[t.Node]))
}

func cellParam(name string, to **tiles.Point, help string) Param {
	return Param{Name: name, Type: Text, Help: help, Placeholder: "X,Y", assign: func(v value.Value) error {
		point, err := tiles.PointFromJSON(v)
		if *to = &point; err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}}
}

// corners is the arguments that give a rectangle of cells.
type corners struct{ from, to *tiles.Point }

func (o *corners) toParam() Param {
	return cellParam("to", &o.to, "the opposite corner, included; without it, the one cell")
}

func (o *corners) area() *tiles.Area {
	switch {
	case o.from == nil:
		return nil
	case o.to == nil:
		return new(tiles.Between(*o.from, *o.from))
	}
	return new(tiles.Between(*o.from, *o.to))
}

func tilesGetOp() *Op {
	return &Op{
		Name: "tiles get", Group: Editing, new: func() handler { return new(tilesGet) },
		Summary: "Print a tilemap's layer as a CSV grid",
		Details: "The top row comes first, after the lines # at=X,Y (the bottom left cell) and # size=WxH.\n" +
			"A cell is empty, or a tile\n" +
			"number from 0 followed by any of h and v for flips and r for a quarter turn.\n" +
			fmt.Sprintf("A grid has at most %d cells.", tiles.MaxGridCells),
		Examples: []string{"tiles get main/ground.tilemap layer1", "tiles get main/ground.tilemap layer1 --from=0,0 --to=3,1"},
	}
}

type tilesGet struct {
	layerSubject
	corners
}

func (o *tilesGet) params() []Param {
	return []Param{o.fileParam(), o.layerParam(), cellParam("from", &o.from, "print only a rectangle that has this corner"), o.toParam()}
}

func (o *tilesGet) run(c *call) (Result, error) {
	if o.from == nil && o.to != nil {
		return nil, diag.Usagef("--to needs --from")
	}
	t, err := o.layer(c)
	if err != nil {
		return nil, err
	}
	return tiles.Extract(t.Node, o.area())
}

func tilesFillOp() *Op {
	return &Op{
		Name: "tiles fill", Group: Editing, Effect: Edits, new: func() handler { return new(tilesFill) },
		Summary: "Paint or erase a rectangle of a tilemap's layer",
		Details: "Columns, rows and tiles count from 0, as in the file, and y rises upwards.\n" +
			fmt.Sprintf("One fill paints at most %d tiles; erasing has no limit.", tiles.MaxPainted),
		Examples: []string{
			"tiles fill main/ground.tilemap layer1 --from=-2,0 --to=9,0 --tile 0",
			"tiles fill main/ground.tilemap layer1 --from=3,1 --tile 0 --flip h --rotate90",
			"tiles fill main/ground.tilemap layer1 --from=-2,0 --to=-1,0 --tile none",
		},
	}
}

type tilesFill struct {
	layerSubject
	corners
	tile   string
	flips  []string
	rotate bool
}

func (o *tilesFill) params() []Param {
	from := cellParam("from", &o.from, "a corner of the rectangle, as X,Y")
	tile := text("tile", &o.tile, "the tile's number, from 0, or none to erase").shown("N|none")
	from.Required, tile.Required = true, true
	return []Param{
		o.fileParam(), o.layerParam(), from, o.toParam(), tile,
		texts("flip", &o.flips, "mirror the tile: h, v or h,v").shown("h,v"),
		toggle("rotate90", &o.rotate, "turn the tile a quarter turn clockwise"),
	}
}

func (o *tilesFill) run(c *call) (Result, error) {
	tile, err := tiles.ParseTile(o.tile)
	if err != nil {
		return nil, diag.Usagef("%v", err)
	} else if strings.TrimSpace(o.tile) == "" { // more likely an unset variable than a wish to erase
		return nil, diag.Usagef("tile is empty; give a number, or none to erase")
	}
	flips := strings.ToLower(strings.Join(o.flips, ","))
	if strings.Trim(flips, "hv, ") != "" {
		return nil, diag.Usagef("flip takes h, v or h,v, not %q", flips)
	}
	if !tile.Present && (flips != "" || o.rotate) {
		return nil, diag.Usagef("an empty cell cannot be flipped or turned")
	}
	tile.FlipH = tile.FlipH || strings.Contains(flips, "h")
	tile.FlipV = tile.FlipV || strings.Contains(flips, "v")
	tile.Rotate90 = tile.Rotate90 || o.rotate
	return nil, o.paint(c, func(canvas *tiles.Canvas) error { return canvas.Fill(*o.area(), tile) })
}

func tilesImportOp() *Op {
	return &Op{
		Name: "tiles import", Group: Editing, Effect: Edits, new: func() handler { return new(tilesImport) },
		Summary: "Paint a tilemap's layer from a CSV grid",
		Details: "The grid is what tiles get prints, or a spreadsheet's CSV. It replaces the rectangle that it covers:\n" +
			"an empty cell, or -1, erases, and tiles outside stay. In JSON it may also be a list of rows.\n" +
			fmt.Sprintf("A grid has at most %d cells, and %d tiles among them.", tiles.MaxGridCells, tiles.MaxPainted),
		Examples: []string{"tiles import main/ground.tilemap layer1 0,0h,,0 --at=2,3"},
	}
}

type tilesImport struct {
	layerSubject
	grid value.Value
	at   *tiles.Point
}

func (o *tilesImport) params() []Param {
	return []Param{
		o.fileParam(), o.layerParam(),
		input("grid", &o.grid, "a CSV file, - for standard input, or the grid itself").at("GRID"),
		cellParam("at", &o.at, "where the bottom left cell goes; by default what the grid's # at= line says, or 0,0"),
	}
}

func (o *tilesImport) run(c *call) (Result, error) {
	grid, err := o.readGrid(c)
	if err != nil {
		return nil, err
	}
	if o.at != nil {
		grid.At = *o.at
	}
	for _, doubt := range grid.Doubts() {
		c.Notef("%s", doubt)
	}
	return nil, o.paint(c, func(canvas *tiles.Canvas) error { return canvas.Import(grid) })
}

func (o *tilesImport) readGrid(c *call) (*tiles.Grid, error) {
	if o.grid.Kind != value.String {
		return tiles.FromJSON(o.grid)
	}
	given := o.grid.Text
	if strings.Contains(given, "\n") {
		return tiles.Read("grid", []byte(given))
	}
	content, name, err := c.read(given)
	if err == nil {
		return tiles.Read(name, content)
	}
	if grid, inline := tiles.Read("grid", []byte(given)); inline == nil {
		return grid, nil
	} else if strings.ContainsAny(given, ",;[") && !strings.ContainsAny(given, `./\`) {
		return nil, inline
	}
	return nil, err
}
