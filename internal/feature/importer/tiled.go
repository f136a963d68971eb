package importer

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/syntax/tiled"
)

// This file describes a Tiled map as a level.

type tiledConverter struct {
	*job
	source  *tiled.Map
	level   *level
	sets    map[*tiled.TileSet]*tileSet
	bitmaps map[tiledImageKey]*bitmap
	tiles   int
}

func convertTiled(j *job) error {
	if _, err := j.source.Bytes(); err != nil {
		return err
	}
	c := &tiledConverter{job: j, sets: map[*tiled.TileSet]*tileSet{}, bitmaps: map[tiledImageKey]*bitmap{}}
	m, err := tiled.Read(j.source.Path, func(path string) ([]byte, error) {
		f, err := j.open(path)
		if err != nil {
			return nil, err
		}
		return f.Bytes()
	})
	if fault, ok := errors.AsType[*tiled.Error](err); ok {
		return j.errorAt(c.place(fault.Place), "%s", fault.Message)
	} else if err != nil {
		return err
	}
	at := c.place(m.Place)
	if m.Orientation != "orthogonal" {
		return j.errorAt(at, "the map is %s, and Defold's tilemaps are orthogonal; only an orthogonal map can be imported", m.Orientation)
	}
	if m.Background != nil && m.Background.A > 0 {
		j.omit(at, "the background colour is left out: Defold has one for the whole game, under [render] in game.project")
	}
	c.source, c.level = m, &level{name: j.name, height: m.Height * m.TileHeight}
	c.omitOwnProperties(at, "map", m.Properties)
	c.addLayers(m.Layers, layer{tint: white()})
	if j.err == nil {
		j.addLevel(c.level)
	}
	return nil
}

func (c *tiledConverter) place(at tiled.Place) place { return place{c.call.At(at.Path), at.Offset} }

func (c *tiledConverter) omitOwnProperties(at place, owner string, properties []tiled.Property) {
	var names []string
	for _, p := range properties {
		names = append(names, p.Name)
	}
	if len(names) > 0 {
		c.omit(at, "the custom properties of a %s are left out (%s)", owner, diag.List(names))
	}
}

// addLayers flattens groups: offsets add up, tints multiply, and hiding is handed down.
func (c *tiledConverter) addLayers(layers []*tiled.Layer, group layer) {
	for _, source := range layers {
		l := &layer{
			name: source.Name, at: c.place(source.Place), tint: group.tint, blend: group.blend, hidden: group.hidden || !source.Visible,
			offset: group.offset.Plus(point(source.Offset)), grid: image.Pt(c.source.TileWidth, c.source.TileHeight),
		}
		if l.key = "layer " + strconv.Itoa(source.ID); source.ID == 0 { // Older maps have no ids.
			l.key = "layer " + source.Name
		}
		for i, channel := range colourOf(source.Tint) {
			l.tint[i] *= channel
		}
		if l.tint[3] *= source.Opacity; l.tint == (colour{}) {
			l.tint = colour{1, 1, 1, 0}
		}
		switch source.Mode {
		case "normal":
		case "add", "screen":
			l.blend = source.Mode
		case "multiply":
			l.blend = "mult"
		default:
			c.omit(l.at, "Defold has no blend mode %q, so the layer is drawn in the usual way", source.Mode)
		}
		if source.Parallax != (tiled.Point{X: 1, Y: 1}) {
			c.omit(l.at, "parallax is left out: it takes a script that moves the layer's game object")
		}
		c.omitOwnProperties(l.at, "layer", source.Properties)
		if source.Kind == tiled.Group {
			c.addLayers(source.Layers, *l)
			continue
		}
		c.level.layers = append(c.level.layers, l)
		c.addCells(l, source)
		c.addImage(l, source)
		c.addObjects(l, source)
	}
}

func poseOf(cell tiled.Cell) pose {
	if cell.Diagonal {
		return pose{flipH: cell.FlipV, flipV: !cell.FlipH, rotate90: true}
	}
	return pose{flipH: cell.FlipH, flipV: cell.FlipV}
}

func (c *tiledConverter) addCells(l *layer, source *tiled.Layer) {
	count := 0
	for _, chunk := range source.Chunks {
		for _, id := range chunk.Cells {
			count += int(min(id, 1))
		}
	}
	if c.tiles += count; c.tiles > maxTiles {
		c.fail(c.errorAt(l.at, "the map has more than %d tiles, the most that refold imports", maxTiles))
		return
	}
	l.tiles = make([]tile, 0, count)
	listed := map[*tiled.Tile]bool{}
	for _, chunk := range source.Chunks {
		for i, id := range chunk.Cells {
			cell := c.source.Cell(id)
			if cell.Set == nil {
				if cell.ID != 0 {
					c.omit(l.at, "the layer has tiles that are in no tile set; they are left out")
				}
				continue
			}
			if t := cell.Set.Tiles[cell.ID]; t != nil && len(t.Properties) > 0 && !listed[t] {
				listed[t] = true
				c.omitOwnProperties(c.place(t.Place), "tile in a tile layer", t.Properties)
			}
			left, bottom := (chunk.X+i%chunk.Width)*l.grid.X, (chunk.Y+i/chunk.Width+1)*l.grid.Y
			l.tiles = append(l.tiles, tile{set: c.tileSet(cell.Set), id: int32(cell.ID), left: int32(left), bottom: int32(bottom), pose: poseOf(cell)})
		}
	}
	across, down := int32(1), int32(1)
	switch c.source.RenderOrder {
	case "right-up":
		down = -1
	case "left-down":
		across = -1
	case "left-up":
		across, down = -1, -1
	}
	slices.SortFunc(l.tiles, func(a, b tile) int {
		return cmp.Or(cmp.Compare(down*a.bottom, down*b.bottom), cmp.Compare(across*a.left, across*b.left))
	})
}

// addImage repeats an image, if the layer asks for that, until it covers the map.
func (c *tiledConverter) addImage(l *layer, source *tiled.Layer) {
	const mostCopies = 4096
	if source.Image == nil {
		return
	}
	picture := c.bitmap(source.Image, image.Rectangle{}, "")
	if c.err != nil {
		return
	}
	size := pointOf(c.bounds(picture).Size())
	span := func(repeats bool, offset, side float64, length int) (first, last int) {
		if !repeats {
			return 0, 0
		}
		first = int(math.Floor(-offset / side))
		return first, max(first, int(math.Ceil((float64(length)-offset)/side))-1)
	}
	left, right := span(source.RepeatX, l.offset.X, size.X, c.source.Width*c.source.TileWidth)
	top, bottom := span(source.RepeatY, l.offset.Y, size.Y, c.level.height)
	if (right-left+1)*(bottom-top+1) > mostCopies {
		c.omit(l.at, "the image is shown once, as it would take more than %d sprites to repeat it over the map", mostCopies)
		left, right, top, bottom = 0, 0, 0, 0
	} else if source.RepeatX || source.RepeatY {
		c.omit(l.at, "the image is repeated only until it covers the map")
	}
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			l.sprites = append(l.sprites, sprite{image: picture, centre: point{X: (float64(column) + 0.5) * size.X, Y: (float64(row) + 0.5) * size.Y}})
		}
	}
}
