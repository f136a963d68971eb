package tiled

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"
)

// This file reads objects, templates and custom properties.

func (r *reader) objects(group *element, sets numbering) (objects []*Object) {
	for _, e := range group.all("object") {
		base := Object{Visible: true, Opacity: 1}
		if e.get("template", "") != "" {
			base = *r.template(e)
		}
		if r.err != nil {
			return nil
		}
		objects = append(objects, r.object(e, base, sets))
	}
	return objects
}

func (r *reader) template(user *element) *Object {
	path := r.path(user, "template")
	if r.templates[path] == nil {
		t := &Object{Visible: true, Opacity: 1}
		r.templates[path] = t // Its tile set may use it.
		root := r.external(user, path, "template")
		if e := root.child("object"); e != nil {
			*t = *r.object(e, *t, r.numbering(root))
		} else if root != nil {
			r.failAt(root.Place, "the template has no object")
		}
	}
	return r.templates[path]
}

// object reads what an element says over what its template does.
func (r *reader) object(e *element, o Object, sets numbering) *Object {
	o.Place, o.ID = e.Place, r.whole(e, "id", 0, math.MaxInt32)
	o.Name, o.Class = cmp.Or(e.get("name", ""), o.Name), cmp.Or(classOf(e), o.Class)
	o.X, o.Y, o.Rotation = r.length(e, "x", 0), r.length(e, "y", 0), r.length(e, "rotation", o.Rotation)
	o.Width, o.Height = r.length(e, "width", o.Width), r.length(e, "height", o.Height)
	o.Visible, o.Opacity = e.flag("visible", o.Visible), r.number(e, "opacity", o.Opacity, 0, 1)
	o.Properties = Override(o.Properties, r.properties(e))
	if number := r.number(e, "gid", 0, 0, math.MaxUint32); number != 0 {
		o.Tile = sets.cell(uint32(number))
	}
	for _, shape := range []Shape{Ellipse, Capsule, Marker, Polygon, Polyline} {
		if child := e.child(string(shape)); child != nil {
			o.Shape, o.Points = shape, r.corners(child)
		}
	}
	if r.points += len(o.Points) + len(o.Properties); r.points > MaxPoints {
		r.failAt(e.Place, "the map's objects have more than %d points and properties together, the most that refold reads", MaxPoints)
	}
	if text := e.child("text"); text != nil {
		o.Text = &Text{
			Text: string(text.text), Colour: *cmp.Or(r.colour(text, "color"), &color.NRGBA{A: 255}), PixelSize: r.length(text, "pixelsize", 16),
			Wrap: text.flag("wrap", false), HorizontalAlign: text.get("halign", "left"), VerticalAlign: text.get("valign", "top"),
		}
	}
	return &o
}

func (r *reader) corners(e *element) (points []Point) {
	read := func(corner *element) {
		points = append(points, Point{r.length(corner, "x", 0), r.length(corner, "y", 0)})
	}
	for _, corner := range e.all("corner") {
		read(corner)
	}
	for pair := range strings.FieldsSeq(e.get("points", "")) {
		x, y, _ := strings.Cut(pair, ",")
		if read(&element{Place: e.Place, attributes: []attribute{{"x", x}, {"y", y}}}); len(points) > MaxPoints {
			break
		}
	}
	return points
}

func (r *reader) properties(owner *element) []Property {
	return r.members(owner.child("properties").all("property"))
}

func (r *reader) members(elements []*element) (properties []Property) {
	if len(elements) > MaxProperties {
		r.failAt(elements[MaxProperties].Place, "there are more than %d properties here, the most that refold reads", MaxProperties)
		return nil
	}
	for _, e := range elements {
		p := Property{Name: e.get("name", ""), Type: e.get("type", "string"), Value: e.get("value", string(e.text))}
		switch p.Type {
		case "class":
			p.Value, p.Members = "", r.properties(e)
		case "list":
			p.Value, p.Members = "", r.members(e.all("item"))
		case "file":
			p.Path = locate(e, p.Value)
		}
		properties = append(properties, p)
	}
	return properties
}

// Override returns the properties of a template or a tile with those of an object laid over them.
func Override(inherited, own []Property) []Property {
	if len(own) == 0 {
		return inherited
	}
	all := slices.Clone(inherited)
	for _, p := range own {
		if i := slices.IndexFunc(inherited, func(other Property) bool { return other.Name == p.Name }); i < 0 {
			all = append(all, p)
		} else if all[i] = p; p.Type == "class" {
			all[i].Members = Override(inherited[i].Members, p.Members)
		}
	}
	return all
}
