package importer

import (
	"cmp"
	"fmt"
	"image"

	"github.com/refold/refold/internal/syntax/tiled"
)

// This file converts the images and tile sets of a Tiled map.

type tiledImageKey struct {
	path, clear, name string
	part              image.Rectangle
}

// bitmap returns an image or, under a name of its own, a part of one.
func (c *tiledConverter) bitmap(source *tiled.Image, part image.Rectangle, name string) *bitmap {
	key := tiledImageKey{source.Path, fmt.Sprint(source.Clear), name, part}
	if c.bitmaps[key] == nil {
		b, err := c.bitmapAt(source.Path)
		if err != nil {
			c.fail(c.errorAt(c.place(source.Place), "the image cannot be used: %v", err))
			return &bitmap{pixels: c.newPixels(image.Point{})}
		}
		b.at, b.clear, b.part, b.name = c.place(source.Place), source.Clear, part, cmp.Or(name, b.name)
		if name != "" || b.clear != nil {
			b.origin = c.originOf(b.file, name+key.clear)
		}
		c.bitmaps[key] = b
	}
	return c.bitmaps[key]
}

// tileSet converts a tile set when it is first used, so that the others need not even have their images.
func (c *tiledConverter) tileSet(source *tiled.TileSet) *tileSet {
	if set := c.sets[source]; set != nil {
		return set
	}
	at := c.place(source.Place)
	set := &tileSet{
		name: source.Name, origin: c.originOf(at.file, source.Name), at: at, size: image.Pt(source.TileWidth, source.TileHeight),
		margin: source.Margin, spacing: source.Spacing, offset: point(source.Offset), tiles: map[int]*tileDetails{},
	}
	c.sets[source] = set
	c.omitOwnProperties(at, "tile set", source.Properties)
	if source.Image != nil {
		set.image = c.bitmap(source.Image, image.Rectangle{}, "")
		if c.measure(set); source.Columns > 0 && set.columns != source.Columns {
			c.omit(at, "the tile set was saved with %d columns, but its image now has %d; the tiles are counted by the image", source.Columns, set.columns)
		}
	}
	if source.FitsGrid {
		set.drawn = image.Pt(c.source.TileWidth, c.source.TileHeight)
		if source.KeepsAspect && (set.image == nil || set.size.X*set.drawn.Y != set.size.Y*set.drawn.X) {
			c.omit(at, "in a tile layer, these tiles are stretched to fill their cells, and do not keep their proportions")
		}
	}
	for id, t := range source.Tiles {
		details := &tileDetails{at: c.place(t.Place)}
		if set.tiles[id] = details; t.Image != nil {
			name := ""
			if !t.Part.Empty() {
				name = fmt.Sprintf("%.40s_%d", safeName(set.name, "tiles"), id)
			}
			details.image = c.bitmap(t.Image, t.Part, name)
		}
		for _, f := range t.Frames {
			details.frames = append(details.frames, frame{f.Tile, f.Milliseconds})
		}
		for _, o := range t.Shapes {
			c.omitOwnProperties(c.place(o.Place), "tile's shape", o.Properties)
			if s, ok := shapeOf(o); ok {
				s.group = cmp.Or(o.Class, t.Class)
				details.shapes = append(details.shapes, s.moved(func(p point) point { return turned(p, o.Rotation).Plus(point{X: o.X, Y: o.Y}) }))
			} else {
				c.omit(c.place(o.Place), "a tile can collide only with an area or a line, so this is left out")
			}
		}
	}
	return set
}
