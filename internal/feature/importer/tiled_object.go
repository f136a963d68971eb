package importer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/syntax/tiled"
)

// This file converts the objects of a Tiled map. One with a box gets its position at the centre, as a sprite has it.

func objectKey(id int) string {
	if id == 0 { // Older maps have no ids.
		return ""
	}
	return "object " + strconv.Itoa(id)
}

func (c *tiledConverter) addObjects(l *layer, source *tiled.Layer) {
	objects := slices.Clone(source.Objects)
	if source.DrawOrder != "index" {
		slices.SortStableFunc(objects, func(a, b *tiled.Object) int { return cmp.Compare(a.Y, b.Y) })
	}
	for _, source := range objects {
		o := &object{
			key: objectKey(source.ID), name: source.Name, class: source.Class, at: c.place(source.Place),
			rotation: source.Rotation, size: point{X: source.Width, Y: source.Height}, hidden: !source.Visible,
		}
		centre, properties := o.size.Times(0.5), source.Properties
		switch s, isShape := shapeOf(source); {
		case source.Tile.Set != nil:
			centre = c.showTile(o, source)
			if t := source.Tile.Set.Tiles[source.Tile.ID]; t != nil {
				o.class, properties = cmp.Or(o.class, t.Class), tiled.Override(t.Properties, properties)
			}
		case source.Tile.ID != 0:
			c.omit(o.at, "the object's tile is in no tile set, so it has no sprite")
			centre.Y = -centre.Y
		case source.Text != nil:
			o.label = labelOf(source.Text)
			c.omit(o.at, "the text is set in Defold's built-in font, without the family and style that it has here")
		case isShape:
			if len(source.Points) > 0 {
				centre, o.size = point{}, point{}
			}
			s.group = o.class
			o.shapes = []shape{s.moved(func(p point) point { return p.Minus(centre) })}
		case source.Shape != tiled.Marker && (o.size != point{} || len(source.Points) > 0):
			c.omit(o.at, "a shape without an area cannot collide, so this one is left out")
		}
		o.position = turned(centre, o.rotation).Plus(point{X: source.X, Y: source.Y})
		for _, p := range properties {
			o.properties = append(o.properties, c.property(p))
		}
		l.objects = append(l.objects, o)
	}
}

// showTile gives an object its tile's sprite, and returns the centre of that from the point that the object turns around.
func (c *tiledConverter) showTile(o *object, source *tiled.Object) point {
	cell := source.Tile
	set := c.tileSet(cell.Set)
	own := pointOf(c.tileSize(set, cell.ID))
	o.size = point{X: cmp.Or(o.size.X, own.X), Y: cmp.Or(o.size.Y, own.Y)}
	o.sprite = &sprite{set: set, tile: cell.ID, size: o.size, fade: 1 - source.Opacity, pose: poseOf(cell)}
	centre := point{X: (0.5 - cell.Set.Anchor.X) * o.size.X, Y: (0.5 - cell.Set.Anchor.Y) * o.size.Y}
	if own.X == 0 {
		return centre
	}
	scale := point{X: o.size.X / own.X, Y: o.size.Y / own.Y}
	if cell.Set.KeepsAspect {
		scale.X, scale.Y = min(scale.X, scale.Y), min(scale.X, scale.Y)
		o.sprite.size = own.Times(scale.X)
	}
	if cell.Diagonal { // The turned picture keeps its bottom left corner.
		centre = centre.Plus(unscaled().Times((o.size.Y - o.size.X) / 2))
	}
	return centre.Plus(point{X: set.offset.X * scale.X, Y: set.offset.Y * scale.Y})
}

// shapeOf returns an object's area or line, before the object is turned and placed.
func shapeOf(o *tiled.Object) (s shape, ok bool) {
	size := point{X: o.Width, Y: o.Height}
	switch {
	case o.Tile != tiled.Cell{} || o.Text != nil || o.Shape == tiled.Marker:
		return s, false
	case o.Shape == tiled.Polygon || o.Shape == tiled.Polyline:
		for _, p := range o.Points {
			s.points = append(s.points, point(p))
		}
		s.open = o.Shape == tiled.Polyline
		return s, len(s.points) > 2 || s.open && len(s.points) > 1
	case o.Shape == tiled.Capsule && size.X != size.Y:
		s.points = capsule(size)
	default:
		s.points, s.round = rectangle(size.Times(0.5), size), o.Shape != tiled.Rectangle
	}
	return s, size.X > 0 && size.Y > 0
}

// capsule returns sixteen corners of a box whose shorter sides are half circles.
func capsule(size point) (corners []point) {
	const half = 8
	radius := min(size.X, size.Y) / 2
	start, ends := 90.0, [2]point{{X: radius, Y: radius}, size.Minus(point{X: radius, Y: radius})}
	if size.Y > size.X {
		start = 180
	}
	for i := range 2 * half {
		angle := start + 180*(float64(i/half)+float64(i%half)/(half-1))
		corners = append(corners, ends[i/half].Plus(turned(point{X: radius}, math.Mod(angle, 360))))
	}
	return corners
}

func labelOf(t *tiled.Text) *label {
	down := map[string]string{"top": "n", "bottom": "s"}[t.VerticalAlign]
	across := map[string]string{"left": "w", "justify": "w", "right": "e"}[t.HorizontalAlign]
	return &label{text: t.Text, colour: colourOf(t.Colour), height: t.PixelSize, pivot: cmp.Or(down+across, "center"), wraps: t.Wrap}
}

func (c *tiledConverter) property(source tiled.Property) property {
	p := property{name: source.Name, value: value.Text(source.Value)}
	switch {
	case source.Type == "class" && len(source.Members) > 0: // One with x, y and z can fill a vector.
		p.value = value.ObjectOf()
		for _, member := range source.Members {
			p.value.Members = append(p.value.Members, value.Field(strings.ToLower(member.Name), c.property(member).value))
		}
	case source.Type == "list":
		p.value = value.ListOf()
		for _, item := range source.Members {
			p.value.Items = append(p.value.Items, c.property(item).value)
		}
	case source.Value == "" && source.Type != "string", source.Type == "object" && source.Value == "0":
		p.value = value.Value{}
	case source.Type == "object":
		p.object = "object " + source.Value
	case source.Type == "color":
		if ink, ok := tiled.ParseColour(source.Value); ok {
			p = colourProperty(p.name, ink)
		}
	case source.Type == "file":
		p = c.fileProperty(p.name, source.Path, source.Value)
	}
	return p
}
