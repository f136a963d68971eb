package render

import (
	"math"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
)

// pen returns how a type of body is outlined.
func pen(bodyType string) *raster.Style { return &raster.Style{Colour: bodyColour(bodyType), Line: 2} }

func bodyColour(bodyType string) raster.Colour {
	switch bodyType {
	case "COLLISION_OBJECT_TYPE_DYNAMIC":
		return raster.Colour{1, 0.3, 0.25, 1}
	case "COLLISION_OBJECT_TYPE_KINEMATIC":
		return raster.Colour{0, 0.9, 1, 1}
	case "COLLISION_OBJECT_TYPE_TRIGGER":
		return raster.Colour{1, 0.95, 0.2, 1}
	}
	return raster.Colour{0.2, 1, 0.3, 1}
}

func (d *drawing) collisionObject(body document.Node, t *Target, at placement) {
	at, style := d.evenlyScaled(at), pen(body.String("type"))
	if path := body.String("collision_shape"); path != "" {
		switch root, err := d.load(path, "ConvexShape", "Tilemap"); {
		case err != nil:
			d.noShape(t, err)
		case root.Is("Tilemap"):
			d.tileShapes(root, t, at.flat(), style)
		default:
			if numbers := physics.Numbers(root); d.proceedWith(len(numbers) / 3) {
				d.outline(t, silhouette(root.String("shape_type"), numbers, at), raster.Move(0, 0), style)
			}
		}
		return
	}
	shapes := body.Get("embedded_collision_shape")
	data := shapes.Floats("data")
	d.proceedWith(len(data) / 3)
	for shape := range shapes.Each("shapes") {
		if physics.FromMesh(shape) {
			d.meshShape(shape, t, at.child(field.Transform(shape)), style)
		} else if d.proceed() {
			seen := silhouette(shape.String("shape_type"), physics.Slice(shape, data), at.child(field.Transform(shape)))
			d.outline(t, seen, raster.Move(0, 0), style)
		}
	}
}

func (d *drawing) noShape(t *Target, cause error) {
	if d.Shapes {
		d.marker(t, "no shape", "its shape is not drawn: "+cause.Error())
	}
}

// evenlyScaled gives every axis the smallest scale, since that is all that physics takes from an object.
func (d *drawing) evenlyScaled(at placement) placement {
	var lengths geom.Vec3
	for axis := range lengths {
		column := geom.Vec3{at.axes[0][axis], at.axes[1][axis], at.axes[2][axis]}
		lengths[axis] = math.Sqrt(column.Dot(column))
	}
	scale := min(lengths[0], lengths[1])
	if d.setting("physics.type") == "3D" {
		scale = min(scale, lengths[2])
	}
	even := geom.Identity
	for axis, length := range lengths {
		if length > 0 {
			even.Scale[axis] = scale / length
		}
	}
	return at.child(even)
}

// outline adds a collision shape to a target's bounds and, if shapes are wanted, to the picture.
func (d *drawing) outline(t *Target, shape *raster.Shape, place raster.Affine, style *raster.Style) {
	if shape == nil {
		return
	}
	d.extend(t, place.Bounds(shape.Bounds))
	if d.Shapes {
		d.add(t, depth{pass: outlinePass}, raster.Mark{Style: style, Place: place, Shape: shape})
	}
}

// silhouette returns a convex shape as it is seen along z, in the world; nil if it lacks numbers.
func silhouette(shapeType string, numbers []float64, at placement) *raster.Shape {
	if len(numbers) < physics.Count(shapeType) {
		return nil
	}
	var points []raster.Point
	ball := func(centre geom.Vec3) {
		const corners = 64
		flat := at.flat()
		middle, radius := point(at.apply(centre)), numbers[0]*max(flat.X.Length(), flat.Y.Length())
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
			points = append(points, middle.Plus(raster.Pt(cos, sin).Times(radius)))
		}
	}
	switch shapeType {
	case physics.Sphere:
		ball(geom.Vec3{})
	case physics.Capsule:
		ball(geom.Vec3{1: numbers[1] / 2})
		ball(geom.Vec3{1: -numbers[1] / 2})
	case physics.Box:
		for corner := range 8 {
			v := geom.Vec3(numbers[:3])
			for axis := range v {
				v[axis] *= float64(corner>>axis&1*2 - 1)
			}
			points = append(points, point(at.apply(v)))
		}
	case physics.Hull:
		for ; len(numbers) >= 3; numbers = numbers[3:] {
			points = append(points, point(at.apply(geom.Vec3(numbers[:3]))))
		}
	}
	if len(points) < 3 {
		return nil
	}
	return raster.NewShape(outline.ConvexHull(points))
}

// tileShapes outlines the tiles of a tilemap that collide.
func (d *drawing) tileShapes(tilemap document.Node, t *Target, at raster.Affine, style *raster.Style) {
	set, err := d.tileSet(tilemap.String("tile_set"))
	if err != nil {
		d.noShape(t, err)
		return
	}
	style = &raster.Style{Colour: style.Colour, Line: 1} // a full line would hide small tiles
	for layer := range tilemap.Each("layers") {
		if !d.proceed() {
			return
		}
		for _, cell := range d.cellsOf(layer) {
			hull, err := d.hull(set, int(cell.Tile.Number))
			if err != nil {
				d.noShape(t, err)
				return
			}
			d.outline(t, hull, at.Times(set.place(cell)), style)
		}
	}
}

// hull returns the convex outline, within the unit square, of a tile's pixels in the collision image.
// It is nil for a tile that has none, or that is in no collision group.
func (a *assets) hull(set *tileSet, tile int) (*raster.Shape, error) {
	return set.hulls.get(tile, func() (*raster.Shape, error) {
		path := set.root.String("collision")
		if path == "" || tile < 0 || tile >= len(set.groups) || set.groups[tile].String("collision_group") == "" {
			return nil, nil
		}
		f, err := a.project.Open(path)
		if err != nil {
			return nil, err
		}
		pixels, err := a.image(f)
		if err != nil {
			return nil, err
		}
		part := set.Bounds(tile)
		if part.Empty() || !part.In(pixels.Rect) {
			return nil, nil
		}
		ring := outline.FromImage(pixels.SubImage(part), 1).Hull()
		for i, p := range ring {
			ring[i] = raster.Pt(p.X/float64(part.Dx())+0.5, p.Y/float64(part.Dy())+0.5)
		}
		return raster.NewShape(ring), nil
	})
}
