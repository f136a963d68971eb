package importer

import (
	"cmp"
	"image"
	"image/draw"
	"math"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/syntax/ldtk"
)

// This file converts the tiles and IntGrid values of an LDtk project.

func (c *ldtkConverter) tiles(source *ldtk.Layer) []tile {
	from := source.Tileset
	if from == nil {
		return nil
	}
	if from.Path == "" {
		c.omit(c.place(source.Place), "the tiles of layer %q are left out, as the tile set %q has no image file", source.Name, from.Name)
		return nil
	}
	set := c.tileSet(from)
	tiles := make([]tile, 0, len(source.GridTiles)+len(source.AutoTiles))
	// A tile of another size than its cell lies at the pivot, which a flip mirrors.
	inset := func(pivot float64, flipped bool) int32 {
		if flipped {
			pivot = 1 - pivot
		}
		return int32(math.Round(min(max(pivot, 0), 1) * float64(source.Grid-from.Size)))
	}
	add := func(list []ldtk.Tile, pivotX, pivotY float64) {
		for _, t := range list {
			made := tile{set: set, id: -1, fade: float32(1 - ldtk.Opacity(t.Opacity)), pose: pose{flipH: t.Flips&ldtk.FlipX != 0, flipV: t.Flips&ldtk.FlipY != 0}}
			made.left, made.bottom = t.At[0]+inset(pivotX, made.flipH), t.At[1]+inset(pivotY, made.flipV)+int32(from.Size)
			if cell, ok := cellOf(from, t); ok && cell.X < set.columns && cell.Y < set.rows {
				made.id = int32(cell.Y*set.columns + cell.X)
			}
			tiles = append(tiles, made)
		}
	}
	add(source.GridTiles, source.Definition.PivotX, source.Definition.PivotY)
	add(source.AutoTiles, 0, 0) // The rules have applied the pivot.
	return tiles
}

// cellOf returns the column and row of a tile in its set.
func cellOf(set *ldtk.Tileset, t ldtk.Tile) (cell image.Point, ok bool) {
	column, restX := floorDivide(int(t.Source[0])-set.Padding, set.Size+set.Spacing)
	row, restY := floorDivide(int(t.Source[1])-set.Padding, set.Size+set.Spacing)
	return image.Pt(column, row), restX == 0 && restY == 0 && column >= 0 && row >= 0
}

func (c *ldtkConverter) tileSet(source *ldtk.Tileset) *tileSet {
	if set := c.sets[source]; set != nil {
		return set
	}
	at := c.place(source.Place)
	set := &tileSet{
		name: source.Name, origin: c.originOf(c.source, "tile set "+strconv.Itoa(source.ID)), at: at,
		image: c.picture(source.Path, image.Rectangle{}, at), size: image.Pt(source.Size, source.Size), margin: source.Padding, spacing: source.Spacing,
	}
	c.sets[source] = set
	// LDtk also has the tiles that the image's edge cuts. They count only if used, as the image must then be packed anew.
	c.measure(set)
	bounds := c.bounds(set.image)
	for _, level := range c.levels {
		for _, l := range level.Layers {
			if l.Tileset != source {
				continue
			}
			for _, t := range slices.Concat(l.GridTiles, l.AutoTiles) {
				if cell, ok := cellOf(source, t); ok && image.Pt(int(t.Source[0]), int(t.Source[1])).In(bounds) {
					set.columns, set.rows = max(set.columns, cell.X+1), max(set.rows, cell.Y+1)
				}
			}
		}
	}
	var tags []string
	for _, tag := range source.Tags {
		if len(tag.Tiles) > 0 {
			tags = append(tags, tag.Name)
		}
	}
	if len(tags) > 0 {
		c.omit(at, "the enum tags of the tiles in %q are left out (%s)", source.Name, diag.List(tags))
	}
	if len(source.Notes) > 0 {
		c.omit(at, "the custom data of %s in %q is left out", diag.Count(len(source.Notes), "tile"), source.Name)
	}
	return set
}

// valueTiles returns a tile for each value of an IntGrid.
func (c *ldtkConverter) valueTiles(source *ldtk.Layer) (tiles []tile) {
	var set *tileSet
	for i, number := range source.Values {
		if number == 0 {
			continue
		}
		if set == nil {
			set = c.valueSet(source)
		}
		if set.tiles[int(number)-1] == nil {
			c.omit(c.place(source.Place), "layer %q has values that it does not define, or that are over %d; they are left out", source.Name, maxGridValue)
			continue
		}
		tiles = append(tiles, tile{set: set, id: number - 1, left: int32(i % source.Columns * source.Grid), bottom: int32((i/source.Columns + 1) * source.Grid)})
	}
	return tiles
}

const maxGridValue = 4096

type ldtkValuesKey struct {
	definition *ldtk.LayerDefinition
	grid       int
}

// valueSet returns a tile set with a square for each value, which has its colour and collides in a group of its name.
// The value 1 is the first tile, so that a script reads the values from the tilemap.
func (c *ldtkConverter) valueSet(source *ldtk.Layer) *tileSet {
	const mostColumns = 16
	key := ldtkValuesKey{source.Definition, source.Grid}
	if set := c.valueSets[key]; set != nil {
		return set
	}
	set := &tileSet{
		name: safeName(source.Name, "layer") + "_values", origin: c.originOf(c.source, "values "+strconv.Itoa(source.DefinitionID)),
		at: c.place(source.Definition.Place), size: image.Pt(source.Grid, source.Grid), tiles: map[int]*tileDetails{},
	}
	c.valueSets[key] = set
	values := slices.DeleteFunc(slices.Clone(source.Definition.Values), func(v ldtk.GridValue) bool { return v.Value < 1 || v.Value > maxGridValue })
	count := 1
	for _, v := range values {
		count = max(count, int(v.Value))
	}
	set.columns, set.rows = min(count, mostColumns), (count+mostColumns-1)/mostColumns
	pixels := c.newPixels(image.Pt(set.columns, set.rows).Mul(source.Grid))
	set.image = &bitmap{name: set.name, origin: set.origin, pixels: pixels}
	for _, v := range values {
		id, size := int(v.Value)-1, pointOf(set.size)
		square := image.Rectangle{Max: set.size}.Add(image.Pt(id%mostColumns, id/mostColumns).Mul(source.Grid))
		draw.Draw(pixels, square, image.NewUniform(ldtkColour(v.Colour)), image.Point{}, draw.Src)
		set.tiles[id] = &tileDetails{at: set.at}
		if group, ok := c.group(cmp.Or(v.Name, source.Name+"_"+strconv.Itoa(id+1)), set.at); ok {
			set.tiles[id].shapes = []shape{{points: rectangle(size.Times(0.5), size), group: group}}
		}
	}
	return set
}
