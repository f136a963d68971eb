package importer

import (
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/syntax/ldtk"
)

// This file converts the entities of an LDtk project. Each has its position at its pivot.

func entityKey(id string) string {
	if id == "" { // Older projects have no ids.
		return ""
	}
	return "entity " + id
}

func (c *ldtkConverter) entity(source *ldtk.Entity, l *layer, height int) *object {
	d := source.Definition
	o := &object{
		key: entityKey(source.ID), class: source.Class, at: c.place(source.Place),
		position: pointOf(image.Pt(source.At[0], source.At[1])), size: pointOf(image.Pt(source.Width, source.Height)),
	}
	// A prototype has its own looks, and must not be scaled as the editor's icon is.
	isInstance := c.now.Prototypes[o.class] != ""
	if !isInstance {
		o.sprite = c.entitySprite(source, o)
	}
	// An entity that can be resized marks an area.
	if (d.ResizableX || d.ResizableY) && min(o.size.X, o.size.Y) > 0 {
		area, ok := shape{points: rectangle(centreAround(source.Pivot, o.size), o.size), round: d.Look == "Ellipse"}, true
		if !isInstance {
			area.group, ok = c.group(o.class, o.at)
		}
		if ok {
			o.shapes = []shape{area}
		}
	}
	if len(d.Tags) > 0 {
		c.omit(c.place(d.Place), "the tags of entities are left out; --prototype goes by an entity's name")
	}
	for _, f := range source.Fields {
		if f.Kind == ldtk.Other && len(f.Values) > 0 {
			c.omit(o.at, "the field %q is left out, as no script property can hold a %s", f.Name, f.Type)
		} else if len(f.Values) > 0 {
			o.properties = append(o.properties, c.property(f, l, height))
		}
	}
	return o
}

// centreAround returns the centre of a box, from its pivot.
func centreAround(pivot [2]float64, size point) point {
	return point{X: (0.5 - pivot[0]) * size.X, Y: (0.5 - pivot[1]) * size.Y}
}

// entitySprite returns the sprite of an entity's tile, fitted as the editor fits it, or nil.
func (c *ldtkConverter) entitySprite(source *ldtk.Entity, o *object) *sprite {
	t, fit := source.Tile, source.Definition.TileFit
	if t == nil || min(t.Width, t.Height, source.Width, source.Height) < 1 {
		return nil
	}
	if t.Tileset == nil || t.Tileset.Path == "" {
		c.omit(o.at, "an entity whose tile has no image file, such as one of LDtk's own icons, gets no sprite")
		return nil
	}
	part := image.Rect(t.X, t.Y, t.X+t.Width, t.Y+t.Height)
	own, size := pointOf(part.Size()), o.size
	crop := func(kept point) {
		whole := image.Pt(max(int(math.Round(kept.X)), 1), max(int(math.Round(kept.Y)), 1))
		spare := pointOf(part.Size().Sub(whole))
		part = image.Rectangle{Max: whole}.Add(part.Min).Add(image.Pt(int(spare.X*source.Pivot[0]), int(spare.Y*source.Pivot[1])))
	}
	switch fit {
	case "FitInside":
		size = own.Times(min(size.X/own.X, size.Y/own.Y))
	case "Cover":
		crop(size.Times(1 / max(size.X/own.X, size.Y/own.Y)))
	case "FullSizeCropped":
		size = point{X: min(size.X, own.X), Y: min(size.Y, own.Y)}
		crop(size)
	case "FullSizeUncropped":
		size = own
	case "Repeat", "NineSlice":
		if size != own {
			c.omit(o.at, "the entity's tile is stretched over it, and not drawn in the mode %s", fit)
		}
	}
	return &sprite{
		image: c.picture(t.Tileset.Path, part, c.place(t.Tileset.Place)), size: size, centre: centreAround(source.Pivot, size),
		fade: 1 - ldtk.Opacity(source.Definition.TileOpacity),
	}
}

// property converts a field that has a value. A script property is no list, so a list of one stands for its value.
func (c *ldtkConverter) property(f ldtk.Field, l *layer, height int) property {
	items := make([]value.Value, len(f.Values))
	var p property
	for i, v := range f.Values {
		p = property{name: f.Name, value: value.Text(v.Text)}
		switch f.Kind {
		case ldtk.Number:
			p.value = value.Float(v.Number)
		case ldtk.Bool:
			p.value = value.Boolean(v.Bool)
		case ldtk.Colour:
			p = colourProperty(f.Name, ldtkColour(v.Text))
		case ldtk.Path:
			p = c.fileProperty(f.Name, c.absolute(v.Text), v.Text)
		case ldtk.Reference:
			p.object = entityKey(v.Text)
		case ldtk.Point:
			centre := point{X: float64(v.Column) + 0.5, Y: float64(v.Row) + 0.5}.Times(float64(l.grid.X)).Plus(l.offset)
			p.value = value.ListOf(value.Float(centre.X), value.Float(float64(height)-centre.Y), value.Float(0))
		}
		items[i] = p.value
	}
	if len(items) == 1 {
		return p
	}
	return property{name: f.Name, value: value.ListOf(items...)}
}

// ldtkColour reads #rrggbb. Anything else is black.
func ldtkColour(spelled string) color.NRGBA {
	rgb, _ := strconv.ParseUint(strings.TrimPrefix(spelled, "#"), 16, 24)
	return color.NRGBA{byte(rgb >> 16), byte(rgb >> 8), byte(rgb), 255}
}
