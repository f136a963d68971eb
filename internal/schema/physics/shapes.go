// Package physics reads and writes collision shapes. In a file, a shape's numbers
// are a slice of one list that all the shapes share; here each shape simply has its own.
package physics

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema/document"
)

// The values of shape_type.
const (
	Sphere  = "TYPE_SPHERE"
	Box     = "TYPE_BOX"
	Capsule = "TYPE_CAPSULE"
	Hull    = "TYPE_HULL"
	Mesh    = "TYPE_MESH"
)

// MaxHullPoints is the most that 2D physics accepts.
const MaxHullPoints = 16

// Kind returns a shape's type as add spells it: box, sphere, capsule, hull or mesh.
func Kind(shape document.Node) string {
	return strings.ToLower(strings.TrimPrefix(shape.String("shape_type"), "TYPE_"))
}

// FromMesh reports whether a shape takes its geometry from a glTF file, and so owns no numbers.
func FromMesh(shape document.Node) bool {
	kind := shape.String("shape_type")
	return kind == Mesh || kind == Hull && shape.Is("Shape") && (shape.Int("count") == 0 || shape.Has("mesh_scene") || shape.Has("mesh_name"))
}

// IsDynamic reports whether forces move a collision object.
func IsDynamic(body document.Node) bool {
	return body.String("type") == "COLLISION_OBJECT_TYPE_DYNAMIC"
}

// Count returns how many numbers a type of shape owns, or 0 when that varies.
func Count(shapeType string) int { return len(Starting(shapeType)) }

// Starting returns the numbers of a new shape: a radius, three half extents, or a radius and a height.
func Starting(shapeType string) []float64 {
	switch shapeType {
	case Sphere:
		return []float64{10}
	case Box:
		return []float64{10, 10, 10}
	case Capsule:
		return []float64{10, 40}
	}
	return nil
}

// Numbers returns what a shape of a collision object, or a convex shape file, owns.
func Numbers(shape document.Node) []float64 {
	if shape.Is("ConvexShape") {
		return shape.Floats("data")
	}
	return Slice(shape, shape.Parent().Floats("data"))
}

// Slice returns the part of data that a shape owns, or as much of it as exists.
func Slice(shape document.Node, data []float64) []float64 {
	start := min(shape.Int("index"), len(data))
	return data[start:min(start+shape.Int("count"), len(data))]
}

// SetNumbers gives a shape new numbers, and moves those of the other shapes to make room.
func SetNumbers(shape document.Node, numbers []float64) {
	if shape.Is("ConvexShape") {
		shape.SetFloats("data", numbers)
		return
	}
	if present := Numbers(shape); len(present) > 0 && slices.Equal(present, numbers) && len(present) == shape.Int("count") {
		return
	}
	repack(shape.Parent(), shape, numbers)
}

// Add appends a shape to a collision object. Its numbers go last, so that no other shape changes.
func Add(object document.Node, shapeType string, numbers []float64) document.Node {
	shapes := object.Ensure("embedded_collision_shape")
	return appendShape(shapes, shapeType, numbers, len(shapes.List("data")))
}

// AddAll appends many shapes of one type in one pass.
func AddAll(object document.Node, shapeType string, numbers [][]float64) []document.Node {
	shapes := object.Ensure("embedded_collision_shape")
	index, added := len(shapes.List("data")), make([]document.Node, len(numbers))
	for i, own := range numbers {
		added[i] = appendShape(shapes, shapeType, own, index)
		index += len(own)
	}
	return added
}

func appendShape(shapes document.Node, shapeType string, numbers []float64, index int) document.Node {
	shape := shapes.Append("shapes")
	shape.Set("shape_type", shapeType)
	shape.SetInt("index", index)
	shape.SetInt("count", len(numbers))
	for _, number := range numbers {
		shapes.AppendValue("data", document.FormatFloat(number))
	}
	return shape
}

// Remove takes a shape and its numbers out of a collision object.
func Remove(shape document.Node) {
	shapes := shape.Parent()
	shape.Remove()
	if Repack(shapes); !shapes.Has("shapes") {
		shapes.Remove()
	}
}

// Repack lays the numbers out in the order of their shapes, with none left over.
func Repack(shapes document.Node) { repack(shapes, document.Node{}, nil) }

func repack(shapes, changed document.Node, numbers []float64) {
	if !shapes.Exists() {
		return
	}
	old := shapes.Floats("data")
	var data []float64
	for shape := range shapes.Each("shapes") {
		own := Slice(shape, old)
		if shape == changed {
			own = numbers
		}
		shape.SetInt("index", len(data))
		shape.SetInt("count", len(own))
		data = append(data, own...)
	}
	shapes.SetFloats("data", data)
}
