package render

import (
	"fmt"
	"image"
	"slices"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A tileSet is a tile source with its image.
type tileSet struct {
	tiles.Sheet
	root   document.Node
	image  *project.File
	fault  error           // why its image cannot be drawn
	groups []document.Node // an entry with each tile's collision group
	hulls  cache[int, *raster.Shape]
}

func (a *assets) tileSet(path string) (*tileSet, error) {
	return a.tileSets.get(path, func() (*tileSet, error) {
		root, err := a.load(path, "TileSource")
		if err != nil {
			return nil, err
		}
		return a.cutTiles(root)
	})
}

func (a *assets) cutTiles(root document.Node) (*tileSet, error) {
	set := &tileSet{root: root, groups: root.List("convex_hulls"), Sheet: tiles.Cut(root, image.Point{})}
	if set.TileSize.X <= 0 || set.TileSize.Y <= 0 {
		return nil, root.Errorf("the tiles have no size")
	}
	var pixels *image.NRGBA
	if set.image, set.fault = a.project.Open(tiles.ImagePath(root)); set.fault == nil {
		pixels, set.fault = a.image(set.image)
	}
	if set.fault == nil {
		set.Sheet = tiles.Cut(root, pixels.Rect.Size())
	}
	return set, nil
}

func (a *assets) tile(set *tileSet, number int) (*raster.Texture, error) {
	if set.fault != nil {
		return nil, set.fault
	}
	if number < 0 || number >= set.Count() {
		return nil, fmt.Errorf("%s has only %d tiles, and a cell names a later one", set.root.Document().Name, set.Count())
	}
	return a.texture(set.image, set.Bounds(number))
}

// place maps the unit square to a cell: flipped first, then turned clockwise, as in the engine.
func (s *tileSet) place(cell tiles.Cell) raster.Affine {
	place := flipped(unitSquare(), cell.Tile.FlipH, cell.Tile.FlipV).Place()
	if cell.Tile.Rotate90 {
		place = raster.Affine{X: raster.Pt(0, -1), Y: raster.Pt(1, 0), Origin: raster.Pt(0, 1)}.Times(place)
	}
	width, height := float64(s.TileSize.X), float64(s.TileSize.Y)
	return raster.Box(float64(cell.X)*width, float64(cell.Y)*height, width, height).Place().Times(place)
}

// cellsOf returns a layer's cells. Of two in one place, the later counts.
func (d *drawing) cellsOf(layer document.Node) []tiles.Cell {
	count := layer.Count("cell")
	if !d.proceedWith(count) {
		return nil
	}
	cells, rising := make([]tiles.Cell, 0, count), true
	for _, cell := range tiles.Cells(layer) {
		rising = rising && (len(cells) == 0 || tiles.Compare(cells[len(cells)-1].Point, cell.Point) < 0)
		cells = append(cells, cell)
	}
	if rising { // as the editor saves them, so no place is given twice
		return cells
	}
	slices.Reverse(cells)
	slices.SortStableFunc(cells, func(a, b tiles.Cell) int { return tiles.Compare(a.Point, b.Point) })
	return slices.CompactFunc(cells, func(a, b tiles.Cell) bool { return a.Point == b.Point })
}

// tilemap draws the layers, each of which is a target of its own.
func (d *drawing) tilemap(body document.Node, t *Target, at placement) {
	set, err := d.tileSet(body.String("tile_set"))
	if err != nil {
		d.marker(t, "no tile source", "not drawn: "+err.Error())
		return
	}
	prefix := t.Address + "/"
	if t.Address == "." {
		prefix = ""
	}
	style, flat := d.style(t, body.String("material"), body.String("blend_mode")), at.flat()
	absent := &raster.Style{Colour: markerTag.colour()}
	absent.Colour[3] = 0.5
	for block := range body.Each("layers") {
		if !d.proceed() {
			return
		}
		layer := d.target(prefix+block.Key(), "layer", at.apply(geom.Vec3{2: block.Float("z")}))
		layer.Hidden = layer.Hidden || !block.Bool("is_visible")
		cells, layerDepth := d.cellsOf(block), depth{}
		if !layer.Hidden && len(cells) > 0 {
			layerDepth = d.inWorld(layer, layer.Position[2])
		}
		var fault error
		d.addAll(layer, layerDepth, func(yield func(raster.Mark) bool) {
			for _, cell := range cells {
				m := raster.Mark{Style: style, Place: flat.Times(set.place(cell))}
				if texture, err := d.tile(set, int(cell.Tile.Number)); err == nil {
					m.Texture, m.Source = texture, texture.Whole()
				} else {
					m.Style, fault = absent, err
				}
				if !yield(m) {
					return
				}
			}
		})
		if !layer.Hidden {
			d.extend(t, layer.Bounds)
		}
		if fault != nil {
			d.marker(layer, "no tile", "tiles are drawn as plain squares: "+fault.Error())
		}
		if prefix == "" {
			d.name(layer)
		}
	}
}
