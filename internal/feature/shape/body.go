package shape

import (
	"slices"
	"strconv"

	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
)

// halfDepth is what the editor gives a new box; 2D physics ignores it.
const halfDepth = 10

// Settings is the fields of a collision object that the user gave.
type Settings []field.Assignment

// UsualType returns the type of body that a new shape of this kind gets.
func (k Kind) UsualType() string {
	return map[Kind]string{Box: "dynamic", Sphere: "dynamic", Hull: "dynamic", Chain: "static", Solid: "kinematic"}[k]
}

// orUsual puts the kind's usual type of body first, where the user's own replaces it.
func (s Settings) orUsual(kind Kind) []field.Assignment {
	return slices.Concat(field.Literals("type="+kind.UsualType()), s)
}

// startBody gives a new collision object its settings.
func (s Settings) startBody(body document.Node, kind Kind) error {
	given := s.orUsual(kind)
	if err := model.Start(body, schema.TypeByExtension("collisionobject"), "", given); err != nil {
		return err
	}
	return change(body, given)
}

// change makes assignments on a collision object, and gives it a mass only if it is dynamic.
func change(body document.Node, given []field.Assignment) error {
	if err := (field.Input{}).SetAll(body, given); err != nil {
		return err
	}
	if !physics.IsDynamic(body) {
		body.SetFloat("mass", 0)
	} else if body.Float("mass") <= 0 {
		body.SetFloat("mass", 1)
	}
	return nil
}

// setShapes makes the sphere or the bars the only shapes of a collision object.
func (s *Shape) setShapes(body document.Node) {
	body.Unset("collision_shape")
	// Adding zero turns -0 into 0, which the editor leaves out.
	if s.Kind == Sphere {
		circle := s.Circle()
		sphere := reshape(body, physics.Sphere, [][]float64{{circle.Radius}})[0]
		sphere.SetVector("position", circle.Centre.X+0, circle.Centre.Y+0, 0)
		return
	}
	bars := s.Bars()
	numbers := make([][]float64, len(bars))
	for i, bar := range bars {
		numbers[i] = []float64{bar.Half.X, bar.Half.Y, halfDepth}
	}
	for i, box := range reshape(body, physics.Box, numbers) {
		turn := bars[i].rotation()
		box.SetVector("position", bars[i].Centre.X+0, bars[i].Centre.Y+0, 0)
		box.SetVector("rotation", 0, 0, turn[2]+0, turn[3])
	}
}

// reshape gives a collision object a shape for each list of numbers. Shapes that are there are reused,
// so that doing it again changes nothing, and a shape keeps its id.
func reshape(body document.Node, shapeType string, numbers [][]float64) []document.Node {
	all := body.Get("embedded_collision_shape")
	shapes := all.List("shapes")
	if len(shapes) != len(numbers) || slices.ContainsFunc(shapes, func(n document.Node) bool { return n.String("shape_type") != shapeType }) {
		all.Remove()
		return physics.AddAll(body, shapeType, numbers)
	}
	for i, shape := range shapes {
		shape.SetInt("index", i*len(numbers[i]))
		shape.SetInt("count", len(numbers[i]))
	}
	all.SetFloats("data", slices.Concat(numbers...))
	return shapes
}

// setHull makes a convex shape file's message hold the polygon.
func setHull(root document.Node, polygon outline.Polygon) {
	numbers := make([]float64, 0, 3*len(polygon))
	for _, corner := range polygon {
		numbers = append(numbers, corner.X+0, corner.Y+0, 0)
	}
	root.Set("shape_type", physics.Hull)
	root.SetFloats("data", numbers)
}

// pieceName numbers the pieces of a solid from 1. The other kinds have one piece, with the name as it is.
func (s *Shape) pieceName(name string, piece int) string {
	if s.Kind != Solid {
		return name
	}
	return name + "_" + strconv.Itoa(piece+1)
}

// bodies returns how many collision objects the shape takes.
func (s *Shape) bodies() int {
	if s.Kind.IsPolygons() {
		return len(s.Polygons)
	}
	return 1
}
