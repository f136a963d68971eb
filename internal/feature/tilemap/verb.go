// Package tilemap holds the verbs that read and paint the layers of a tilemap, and give tiles their collision groups.
package tilemap

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema/document"
)

// Ops returns tiles get, tiles fill, tiles import and tiles group.
func Ops() []*verb.Op {
	return []*verb.Op{tilesGetOp(), tilesFillOp(), tilesImportOp(), tilesGroupOp()}
}

// layerSubject holds the arguments that name a tilemap's layer.
type layerSubject struct{ verb.Subject }

func (s *layerSubject) layerParam() verb.Param {
	return verb.Text("layer", &s.Target, "the layer's id; in an embedded tilemap, an address such as level#map/layer1").At("LAYER").Alias("target")
}

func (s *layerSubject) layer(c *verb.Call) (model.Thing, error) {
	t, err := c.One(&s.Subject)
	if err == nil && !t.Node.Is("TileLayer") {
		err = t.Node.Errorf("this is %s, not a layer of a tilemap", model.Article(t.Kind))
	}
	return t, err
}

// canvases holds the indexed cells of each layer, so that a batch of fills indexes a layer only once.
type canvases struct {
	byLayer map[document.Node]*tiles.Canvas
}

func (s *layerSubject) paint(c *verb.Call, stroke func(*tiles.Canvas) error) error {
	t, err := s.layer(c)
	if err == nil {
		err = t.Editable()
	}
	if err != nil {
		return err
	}
	kept := verb.Carry[canvases](c)
	if kept.byLayer == nil {
		kept.byLayer = map[document.Node]*tiles.Canvas{}
	}
	if kept.byLayer[t.Node] == nil {
		if kept.byLayer[t.Node], err = tiles.NewCanvas(t.Node); err != nil {
			return err
		}
	}
	return model.Locate(t.Node, stroke(kept.byLayer[t.Node]))
}

func cellParam(name string, to **tiles.Point, help string) verb.Param {
	return verb.TextFunc(name, help, func(v value.Value) error {
		point, err := tiles.PointFromJSON(v)
		if *to = &point; err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}).Shown("X,Y")
}

// corners holds the arguments that give a rectangle of cells.
type corners struct{ from, to *tiles.Point }

func (o *corners) toParam() verb.Param {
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

func tilesGetOp() *verb.Op {
	return &verb.Op{
		Name: "tiles get", Group: verb.Editing, New: func() verb.Handler { return new(tilesGet) },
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

func (o *tilesGet) Params() []verb.Param {
	return []verb.Param{o.FileParam(), o.layerParam(), cellParam("from", &o.from, "print only a rectangle that has this corner"), o.toParam()}
}

func (o *tilesGet) Run(c *verb.Call) (verb.Result, error) {
	if o.from == nil && o.to != nil {
		return nil, diag.Usagef("--to needs --from")
	}
	t, err := o.layer(c)
	if err != nil {
		return nil, err
	}
	return tiles.Extract(t.Node, o.area())
}

func tilesFillOp() *verb.Op {
	return &verb.Op{
		Name: "tiles fill", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(tilesFill) },
		Synonyms: []string{"tiles set", "tiles paint", "tiles erase"},
		Summary:  "Paint or erase a rectangle of a tilemap's layer",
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

func (o *tilesFill) Params() []verb.Param {
	from := cellParam("from", &o.from, "a corner of the rectangle, as X,Y")
	tile := verb.Text("tile", &o.tile, "the tile's number, from 0, or none to erase").Shown("N|none")
	from.Required, tile.Required = true, true
	return []verb.Param{
		o.FileParam(), o.layerParam(), from, o.toParam(), tile,
		verb.Texts("flip", &o.flips, "mirror the tile: h, v or h,v").Shown("h,v"),
		verb.Switch("rotate90", &o.rotate, "turn the tile a quarter turn clockwise"),
	}
}

func (o *tilesFill) Run(c *verb.Call) (verb.Result, error) {
	tile, err := tiles.ParseTile(o.tile)
	if err != nil {
		return nil, diag.Usagef("%v", err)
	} else if strings.TrimSpace(o.tile) == "" { // That is more likely a shell's unset variable than a wish to erase.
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

func tilesImportOp() *verb.Op {
	return &verb.Op{
		Name: "tiles import", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(tilesImport) },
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

func (o *tilesImport) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), o.layerParam(),
		verb.Input("grid", &o.grid, "a CSV file, - for standard input, or the grid itself").At("GRID"),
		cellParam("at", &o.at, "where the bottom left cell goes; by default what the grid's # at= line says, or 0,0"),
	}
}

func (o *tilesImport) Run(c *verb.Call) (verb.Result, error) {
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

func (o *tilesImport) readGrid(c *verb.Call) (*tiles.Grid, error) {
	if o.grid.Kind != value.String {
		return tiles.FromJSON(o.grid)
	}
	given := o.grid.Text
	if strings.Contains(given, "\n") {
		return tiles.Read("grid", []byte(given))
	}
	content, name, err := c.ReadInput(given)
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
