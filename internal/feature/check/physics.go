package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
	"github.com/refold/refold/internal/store/project"
)

var (
	bodyMass = fault("body-mass", "A dynamic body has no positive mass.",
		"Set mass, or make the body kinematic or static.")
	noShape = fault("no-shape", "A collision object has no shape.",
		"Add a box, sphere or capsule, or name a convex shape or tilemap in collision_shape.")
	bothShapes = fault("both-shapes", "A collision object has a collision_shape and shapes of its own.",
		"The editor takes one or the other. Use a second collision object for the rest.")
	shapeData = blocking("shape-data", "A shape's numbers do not fit its type, or lie outside the data.",
		"A sphere owns 1 number, a box 3 and a capsule 2, from its index in data. Setting size= or radius= on the shape repacks them.")
	shapeSize = fault("shape-size", "A shape's radius, or a side of a box, is not above 0.",
		"The editor refuses to build it, even for the depth of a box in 2D. Set size= or radius= on the shape.")
	convexData = fault("convex-data", "A convex shape has the wrong amount of numbers for its type.",
		"A sphere has 1, a box 3, a capsule 2 and a hull 3 for each point. Set points=, size= or radius= instead of data.")
	capsule2D = fault("capsule-2d", "A capsule is used with 2D physics.",
		"Only 3D physics has capsules. Use a box and spheres, or set physics.type to 3D.")
	hullPoints = fault("hull-points", "A 2D hull has fewer than 3 or more than 16 points, or no area.",
		"2D physics cannot make a polygon of it. refold shape hull keeps within the limit.")
	hullWinding = fault("hull-winding", "A 2D hull runs clockwise.",
		"2D physics needs its points counter-clockwise, or it crashes or collides inside out. check --fix reverses them.")
	hullConcave = doubt("hull-concave", "A 2D hull is not convex.",
		"Physics treats it as convex, so it collides wrongly. refold shape solid cuts an outline into convex pieces.")
	tooManyGroups = doubt("collision-groups", "One world names more than 16 collision groups.",
		"Groups past the sixteenth collide with nothing. Names in masks count too.")
	movedBody = doubt("dynamic-child", "A dynamic body has a parent that is moved or turned.",
		"Physics writes the body's world position into the object's local one, so the parent's transform is applied twice.")
	flatBody = doubt("zero-scale", "An object with a collision shape is scaled to zero.",
		"A shape with no size can crash the physics engine. Disable the object instead.")
)

func (p *pass) is2D() bool {
	return p.project != nil && !strings.EqualFold(p.project.Settings().Get("physics", "type"), "3D")
}

func (p *pass) collisionObject(body document.Node) {
	p.groups = append(p.groups, groupsOf(body)...)
	if physics.IsDynamic(body) && body.Float("mass") <= 0 {
		p.report(bodyMass, at(body, "mass"), "a dynamic body needs a mass above 0")
	}
	embedded := body.Get("embedded_collision_shape")
	shapes, data := embedded.List("shapes"), embedded.Floats("data")
	switch referenced := body.String("collision_shape") != ""; {
	case len(shapes) == 0 && !referenced:
		p.report(noShape, at(body, "type"), "the collision object has no shape yet")
	case len(shapes) > 0 && referenced:
		p.report(bothShapes, at(body, "collision_shape"), "collision_shape excludes the embedded shapes; keep one kind").Related = related(embedded, "embedded here")
	}
	p.ids(slices.DeleteFunc(slices.Clone(shapes), func(shape document.Node) bool { return shape.String("id") == "" }), "id")
	overrun := false
	for _, shape := range shapes {
		index, count, wanted := shape.Int("index"), shape.Int("count"), physics.Count(shape.String("shape_type"))
		switch {
		case physics.FromMesh(shape):
			p.meshShape(shape)
		case wanted > 0 && count != wanted:
			p.report(shapeData, at(shape, "count"), "count is %d, but a %s owns %s", count, physics.Kind(shape), diag.Count(wanted, "number"))
		case index+count > len(data):
			if !overrun { // data that is cut short fails every shape after it
				p.report(shapeData, at(shape, "index"), "index %d and count %d reach past the %s in data", index, count, diag.Count(len(data), "number"))
			}
			overrun = true
		default:
			p.shape(shape, physics.Slice(shape, data))
		}
	}
}

func (p *pass) convexShape(shape document.Node) {
	data := shape.Floats("data")
	if wanted := physics.Count(shape.String("shape_type")); len(data) == 0 {
		p.report(noShape, at(shape, "shape_type"), "the shape has no numbers yet; set points, size or radius")
	} else if wanted > 0 && len(data) != wanted {
		p.report(convexData, at(shape, "shape_type"), "a %s owns %s, but data has %d", physics.Kind(shape), diag.Count(wanted, "number"), len(data))
	} else {
		p.shape(shape, data)
	}
}

func (p *pass) shape(shape document.Node, numbers []float64) {
	place := at(shape, "shape_type")
	switch kind := shape.String("shape_type"); {
	case kind == physics.Hull && len(numbers)%3 != 0:
		p.report(convexData, place, "a hull is x, y, z triples, but it has %s", diag.Count(len(numbers), "number"))
	case kind == physics.Capsule && p.is2D():
		p.report(capsule2D, place, "2D physics has no capsules")
	case kind == physics.Box && slices.Min(numbers) <= 0:
		p.report(shapeSize, place, "each side of a box must be above 0")
	case (kind == physics.Sphere || kind == physics.Capsule) && numbers[0] <= 0:
		p.report(shapeSize, place, "the radius must be above 0")
	case kind == physics.Hull && p.is2D():
		p.hull(shape, slices.Collect(slices.Chunk(numbers, 3)))
	}
}

func (p *pass) hull(shape document.Node, points [][]float64) {
	var area, reach, span, sharpestRight, turned float64
	for i, a := range points {
		b, c := points[(i+1)%len(points)], points[(i+2)%len(points)]
		turn := (b[0]-a[0])*(c[1]-b[1]) - (b[1]-a[1])*(c[0]-b[0])
		turned += math.Atan2(turn, (b[0]-a[0])*(c[0]-b[0])+(b[1]-a[1])*(c[1]-b[1]))
		area += a[0]*b[1] - a[1]*b[0]
		reach, span = max(reach, math.Hypot(a[0], a[1])), max(span, math.Hypot(a[0]-points[0][0], a[1]-points[0][1]))
		sharpestRight = max(sharpestRight, -turn)
	}
	rounding := reach * span * 1e-6 // what float32 coordinates can add to a straight line
	switch place := at(shape, "shape_type"); {
	case len(points) < 3 || len(points) > physics.MaxHullPoints:
		p.report(hullPoints, place, "the hull has %s; 2D physics takes 3 to %d", diag.Count(len(points), "point"), physics.MaxHullPoints)
	case max(area, -area) <= rounding/10:
		p.report(hullPoints, place, "the hull has no area")
	case area < 0:
		p.report(hullWinding, place, "the hull runs clockwise; 2D physics needs it counter-clockwise")
		p.mend("Reverse the hull's points", func() {
			slices.Reverse(points)
			physics.SetNumbers(shape, slices.Concat(points...))
		})
	case sharpestRight > rounding || turned > 3*math.Pi: // a star turns only left, but goes round twice
		p.report(hullConcave, place, "the hull is not convex")
	}
}

// displacement returns a test of whether an object, or one above it, is moved sideways or turned.
func displacement(parents map[document.Node]document.Node) (displaced func(document.Node) bool) {
	known := map[document.Node]bool{{}: false}
	displaced = func(object document.Node) bool {
		answer, seen := known[object]
		if !seen {
			known[object] = false // ends a cycle of parents
			t := field.Transform(object)
			answer = t.Position[0] != 0 || t.Position[1] != 0 || t.Rotation != geom.NoRotation || displaced(parents[object])
			known[object] = answer
		}
		return answer
	}
	return displaced
}

// placedBody judges an object's bodies by where the collection puts the object.
func (p *pass) placedBody(object document.Node, parents map[document.Node]document.Node, displaced func(document.Node) bool) {
	if !scene.IsObject(object) {
		return
	}
	scale := field.Transform(object).Scale
	flat := scale[0] == 0 || scale[1] == 0 || scale[2] == 0 && !p.is2D()
	moved := displaced(parents[object])
	if !flat && !moved {
		return
	}
	for _, component := range scene.Components(scene.Body(p.project, object)) {
		if scene.ComponentType(component) != "collisionobject" {
			continue
		}
		if body := scene.Body(p.project, component); flat {
			p.report(flatBody, object.Get("scale3").Or(at(object, "scale")), "the object is scaled to zero, but has the collision object %q", component.Key())
			return
		} else if physics.IsDynamic(body) {
			p.report(movedBody, at(object, "id"), "the dynamic body %q is under a parent that is moved or turned", component.Key()).Related = related(at(parents[object], "id"), "the parent")
			return
		}
	}
}

// collisionGroups counts the groups of each world: the game's own, and one for each proxy.
func (c *Checker) collisionGroups(reached []*project.File, findings map[*project.File][]diag.Finding) {
	const most = 16
	worlds, everywhere := slices.Concat(reached[:1], c.proxied(reached)), map[string]bool{}
	for _, f := range reached {
		for _, group := range c.links(f).groups {
			everywhere[group] = true
		}
	}
	for i := 0; i < len(worlds) && len(everywhere) > most; i++ {
		files, _ := index.Reach(worlds[i:i+1], func(f *project.File) (used []*project.File) {
			for _, u := range c.links(f).uses {
				if !u.proxy && u.file.Type != nil {
					used = append(used, u.file)
				}
			}
			return used
		})
		var groups []string
		for _, f := range files {
			for _, group := range c.links(f).groups {
				if len(groups) <= most && group != "" && !slices.Contains(groups, group) {
					if groups = append(groups, group); len(groups) > most {
						message := fmt.Sprintf("%q is the 17th collision group of its world, after %s", group, diag.List(groups[:most]))
						findings[f] = append(findings[f], describeAs(tooManyGroups, groupPlace(f, group), message))
					}
				}
			}
		}
	}
}

func groupPlace(f *project.File, group string) *diag.Finding {
	var place document.Node
	doc, _ := f.Parsed()
	doc.Root().Walk(func(n document.Node) bool {
		if name := n.Name(); (name == "group" || name == "mask" || name == "collision_groups") && n.Text() == group && !n.Parent().Is("Sound") {
			place = place.Or(n)
		}
		return !place.Exists()
	})
	return place.Or(doc.Root()).Finding()
}
