package field

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/physics"
)

func shapeShortcuts(table map[string][]Shortcut) {
	measures := []Shortcut{
		{Name: "size", Example: "64,32", Help: "A box's full width, height and depth; the file stores half of each.", get: boxSize, set: setBoxSize},
		measure("radius", "16", "The radius of a sphere or capsule.", 0, physics.Sphere, physics.Capsule),
		measure("height", "40", "The height of a capsule between its two caps.", 1, physics.Capsule),
	}
	table["Shape"] = append(append(table["Shape"], measures...), Shortcut{
		Name: "shape_type", Stored: "shape_type", Takes: "Shape.shape_type", Example: "sphere", Help: "Changing it gives the shape the numbers of its new type.",
		get: func(shape document.Node) value.Value { return shape.MeaningOf("shape_type") }, set: setShapeType,
	})
	table["ConvexShape"] = append(slices.Clone(measures), Shortcut{
		Name: "points", Stored: "data", Example: "0,0 64,0 32,48", Help: "The corners of a hull as x,y or x,y,z, counter-clockwise, with spaces between them.",
		get: hullPoints, set: setHullPoints,
	})
}

// ownNumbers returns a shape's numbers, filled up where the file has too few.
func ownNumbers(shape document.Node) []float64 {
	numbers := physics.Starting(shape.String("shape_type"))
	copy(numbers, physics.Numbers(shape))
	return numbers
}

func notFor(shape document.Node, name string) error {
	kind := physics.Kind(shape)
	takes := map[string]string{"box": "size", "sphere": "radius", "capsule": "radius and height", "hull": "points"}[kind]
	if physics.FromMesh(shape) {
		takes = "mesh_scene and mesh_name"
	}
	return fmt.Errorf("a %s has no %s; it takes %s", kind, name, takes)
}

func measure(name, example, help string, position int, shapeTypes ...string) Shortcut {
	return Shortcut{
		Name: name, Example: example, Help: help,
		get: func(shape document.Node) value.Value {
			if !slices.Contains(shapeTypes, shape.String("shape_type")) {
				return value.Value{}
			}
			return document.FloatValue(ownNumbers(shape)[position])
		},
		set: func(_ Input, shape document.Node, v value.Value) (err error) {
			if !slices.Contains(shapeTypes, shape.String("shape_type")) {
				return notFor(shape, name)
			}
			numbers := ownNumbers(shape)
			if numbers[position], err = Number(name, v, 32); err != nil {
				return err
			} else if numbers[position] <= 0 {
				return fmt.Errorf("%s must be above 0", name)
			}
			physics.SetNumbers(shape, numbers)
			return nil
		},
	}
}

func boxSize(shape document.Node) value.Value {
	if shape.String("shape_type") != physics.Box {
		return value.Value{}
	}
	half := ownNumbers(shape)
	return Vector(2*half[0], 2*half[1], 2*half[2])
}

func setBoxSize(_ Input, shape document.Node, v value.Value) error {
	if shape.Is("ConvexShape") && !shape.Has("data") {
		shape.Set("shape_type", physics.Box)
	}
	if shape.String("shape_type") != physics.Box {
		return notFor(shape, "size")
	}
	if given, _ := items(v); len(given) == 1 && given[0].IsScalar() {
		v = value.ListOf(given[0], given[0])
	}
	half := ownNumbers(shape)
	size, err := Patch("size", []float64{2 * half[0], 2 * half[1], 2 * half[2]}, v, 32)
	if err != nil {
		return err
	}
	if size[0] <= 0 || size[1] <= 0 || size[2] < 0 {
		return errors.New("size must be above 0")
	}
	physics.SetNumbers(shape, []float64{size[0] / 2, size[1] / 2, size[2] / 2})
	return nil
}

func setShapeType(in Input, shape document.Node, v value.Value) error {
	old := shape.String("shape_type")
	if err := in.setField(shape, Assign("shape_type", v)); err != nil {
		return err
	}
	if now := shape.String("shape_type"); now != old && physics.Count(now) > 0 {
		physics.SetNumbers(shape, physics.Starting(now))
		for _, name := range []string{"mesh_scene", "mesh_name", "mesh_index"} {
			shape.Unset(name)
		}
	} else if now != old && (now == physics.Mesh || now == physics.Hull) && shape.Int("count") > 0 {
		physics.SetNumbers(shape, nil)
	}
	return nil
}

func hullPoints(shape document.Node) value.Value {
	if shape.String("shape_type") != physics.Hull {
		return value.Value{}
	}
	points := value.ListOf()
	for point := range slices.Chunk(shape.Floats("data"), 3) {
		if len(point) == 3 && point[2] == 0 {
			point = point[:2]
		}
		item := value.Value{Kind: value.List, Text: Join(point)}
		for _, number := range point {
			item.Items = append(item.Items, document.FloatValue(number))
		}
		points.Items = append(points.Items, item)
	}
	return points
}

func setHullPoints(_ Input, shape document.Node, v value.Value) error {
	points, err := tuples("points", v)
	if err != nil {
		return err
	}
	var data []float64
	for _, point := range points {
		if len(point) != 2 && len(point) != 3 {
			return fmt.Errorf("a point is x,y or x,y,z, not %s; put spaces between points", Join(point))
		}
		data = append(data, append(point, 0)[:3]...)
	}
	shape.Set("shape_type", physics.Hull)
	shape.SetFloats("data", data)
	return nil
}

// tuples reads "1,2 3,4", "1,2;3,4", a JSON list of lists or of {"x": …} objects, or a flat list of pairs.
func tuples(name string, v value.Value) ([][]float64, error) {
	v, err := v.Structured()
	if err != nil {
		return nil, err
	}
	groups := v.Items
	if v.Kind != value.List {
		tight := strings.NewReplacer(", ", ",", ";", " ").Replace(v.Text)
		groups = value.Strings(strings.Fields(tight)).Items
	}
	if len(groups) > 0 && groups[0].Kind == value.Number {
		groups = []value.Value{v}
	}
	var all [][]float64
	for _, group := range groups {
		numbers, err := Numbers(name, group, 32)
		if group.Kind == value.Object {
			numbers, err = Patch(name, make([]float64, max(2, min(len(group.Members), 3))), group, 32)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, numbers)
	}
	if len(all) == 1 && len(all[0]) > 3 && len(all[0])%2 == 0 {
		return slices.Collect(slices.Chunk(all[0], 2)), nil
	}
	return all, nil
}
