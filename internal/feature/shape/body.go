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
	return map[Kind]string{Box: "dynamic", Hull: "dynamic", Chain: "static", Solid: "kinematic"}[k]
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

// setBars makes the bars the only shapes of a collision object. Boxes that are there are reused,
// so that doing it again changes nothing, and a box keeps its id.
func setBars(body document.Node, bars []Bar) {
	body.Unset("collision_shape")
	numbers := make([][]float64, len(bars))
	for i, bar := range bars {
		numbers[i] = []float64{bar.Half.X, bar.Half.Y, halfDepth}
	}
	all := body.Get("embedded_collision_shape")
	boxes := all.List("shapes")
	if len(boxes) == len(bars) && !slices.ContainsFunc(boxes, func(n document.Node) bool { return n.String("shape_type") != physics.Box }) {
		for i, box := range boxes {
			box.SetInt("index", 3*i)
			box.SetInt("count", 3)
		}
		all.SetFloats("data", slices.Concat(numbers...))
	} else {
		all.Remove()
		boxes = physics.AddAll(body, physics.Box, numbers)
	}
	for i, bar := range bars {
		turn := bar.rotation()
		// Adding zero turns -0 into 0, which the editor leaves out.
		boxes[i].SetVector("position", bar.Centre.X+0, bar.Centre.Y+0, 0)
		boxes[i].SetVector("rotation", 0, 0, turn[2]+0, turn[3])
	}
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
