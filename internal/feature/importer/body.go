package importer

import (
	"math"
	"slices"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/physics"
)

// This file gives game objects static bodies.

// A primitive is a box or a circle.
type primitive struct {
	numbers []float64
	centre  point
	angle   float64 // anticlockwise
}

// addBodies makes one body of the boxes and circles of each group. A hull is a file of its own, and takes a whole body.
func (b *builder) addBodies(id string, shapes []shape, at place) {
	const halfDepth = 10 // as the editor gives a new box; 2D physics ignores it
	count := 0
	newBody := func(group string, given fields) document.Node {
		count++
		return b.collection.add("collisionobject", id+"#"+numbered("collision", count), given.text("type", "static").text("group", group)).Node.Data()
	}
	var groups []string
	boxes, circles := map[string][]primitive{}, map[string][]primitive{}
	for _, s := range shapes {
		group := groupOf(s)
		groups, s = append(groups, group), s.moved(upwards)
		if centre, size, _, ok := asRectangle(s.points); ok && s.round && math.Abs(size.X-size.Y) < 0.01 && b.countPart(at) {
			circles[group] = append(circles[group], primitive{[]float64{rounded(size.X / 2)}, centre, 0})
			continue
		}
		for _, polygon := range b.convexParts(s, at) {
			if !b.countPart(at) {
				return
			}
			if centre, size, angle, ok := asRectangle(polygon); ok {
				boxes[group] = append(boxes[group], primitive{[]float64{rounded(size.X / 2), rounded(size.Y / 2), halfDepth}, centre, angle})
			} else {
				newBody(group, fields{}.text("collision_shape", b.hullPath(id, polygon)))
			}
		}
	}
	slices.Sort(groups)
	for _, group := range slices.Compact(groups) {
		if len(boxes[group])+len(circles[group]) == 0 {
			continue
		}
		if body := newBody(group, nil); body.Exists() {
			addPrimitives(body, physics.Box, boxes[group])
			addPrimitives(body, physics.Sphere, circles[group])
		}
	}
}

func addPrimitives(body document.Node, shapeType string, primitives []primitive) {
	numbers := make([][]float64, len(primitives))
	for i, p := range primitives {
		numbers[i] = p.numbers
	}
	for i, added := range physics.AddAll(body, shapeType, numbers) {
		p := primitives[i]
		turn := geom.FromEuler(geom.Vec3{2: p.angle})
		added.SetVector("position", rounded(p.centre.X), rounded(p.centre.Y), 0)
		added.SetVector("rotation", 0, 0, turn[2]+0, turn[3])
	}
}

// convexParts cuts a shape into what 2D physics takes.
func (b *builder) convexParts(s shape, at place) (parts []outline.Polygon) {
	parts = s.polygons()
	if len(parts) == 1 && !s.open {
		if _, _, _, ok := asRectangle(parts[0]); ok {
			return parts
		}
		pieces, err := parts[0].Pieces(physics.MaxHullPoints)
		if parts = pieces; err != nil {
			b.omit(at, "only the edges of this shape collide, and not its inside, because %v", err)
			parts = shape{points: append(slices.Clone(s.points), s.points[0]), open: true}.polygons()
		}
	}
	if len(parts) == 0 {
		b.omit(at, "a shape without an area cannot collide, so this one is left out")
	}
	return parts
}

// asRectangle reports whether four corners make one. Its angle is anticlockwise, and at most 45 degrees either way.
func asRectangle(corners []point) (centre, size point, angle float64, ok bool) {
	const hair = 1e-4
	if len(corners) != 4 {
		return centre, size, 0, false
	}
	across, up := corners[1].Minus(corners[0]), corners[3].Minus(corners[0])
	size = point{X: across.Length(), Y: up.Length()}
	if min(size.X, size.Y) < 0.01 || math.Abs(across.Unit().Dot(up.Unit())) > hair || corners[1].Plus(up).Minus(corners[2]).Length() > hair {
		return centre, size, 0, false
	}
	angle = math.Atan2(across.Y, across.X) * 180 / math.Pi
	quarters := math.Round(angle / 90)
	if int(quarters)%2 != 0 {
		size.X, size.Y = size.Y, size.X
	}
	return corners[0].Plus(corners[2]).Times(0.5), size, rounded(angle - 90*quarters), true
}

// hullPath returns the file of a convex shape, which all objects of the level that have that shape share.
func (b *builder) hullPath(id string, polygon outline.Polygon) string {
	var numbers []float64
	for _, corner := range polygon {
		numbers = append(numbers, corner.X+0, corner.Y+0, 0)
	}
	d := b.draft("convexshape", "", nil)
	d.Root.Set("shape_type", physics.Hull)
	d.Root.SetFloats("data", numbers)
	content := d.bytes()
	if b.hulls[string(content)] == "" {
		b.hulls[string(content)] = b.fill(b.reserve("shapes/"+b.stem+"_"+id+".convexshape"), content)
	}
	return b.hulls[string(content)]
}
