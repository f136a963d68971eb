package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
)

// This file migrates game objects and their components.

func isScaled(n document.Node, name string) bool {
	axes := n.Vector(name)
	return [3]float64(axes[:]) != [3]float64{1, 1, 1}
}

func instance(n document.Node) {
	if s := n.Float("scale"); s != 1 && !isScaled(n, "scale3") {
		n.SetVector("scale3", s, s, s)
	}
	drop(n, "scale")
}

// property spells the numbers of a script override as the editor does.
func property(n document.Node) {
	switch n.String("type") {
	case "PROPERTY_TYPE_NUMBER", "PROPERTY_TYPE_VECTOR3", "PROPERTY_TYPE_VECTOR4", "PROPERTY_TYPE_QUAT":
		parts := strings.Split(n.String("value"), ",")
		for i, part := range parts {
			number, err := field.Number("value", value.Text(part), 64)
			if err != nil || len(parts) > 1 == (n.String("type") == "PROPERTY_TYPE_NUMBER") {
				return
			}
			parts[i] = document.FormatDouble(number)
		}
		n.Set("value", strings.Join(parts, ", "))
	}
}

func sprite(n document.Node) {
	if atlas := n.String("tile_set"); atlas != "" && !n.Has("textures") {
		n.AppendKeyed("textures", "texture_sampler").Set("texture", atlas)
	}
	drop(n, "tile_set")
	fill(n, "material")
}

// label leaves the scale in a file of its own, since the components that it would move to are in other files.
func label(n document.Node) {
	dropW(n, "size")
	dropW(n, "scale")
	if component := n.Parent(); component.Exists() && understood(n.Get("scale")) {
		if scale := n.Vector("scale"); isScaled(n, "scale") && !isScaled(component, "scale") {
			component.SetVector("scale", scale[:3]...)
		}
		drop(n, "scale")
	}
}

func collisionObject(n document.Node) {
	if kind := n.Get("type"); kind.Exists() && understood(kind) && kind.Text() != "COLLISION_OBJECT_TYPE_DYNAMIC" {
		n.SetFloat("mass", 0)
	}
	shapes := n.Get("embedded_collision_shape")
	data, owned := shapes.Floats("data"), 0
	// Repacking around a shape with a wrong index or count would throw away the numbers that it was meant to own.
	unsound := func(shape document.Node) bool {
		count, wanted := shape.Int("count"), physics.Count(shape.String("shape_type"))
		owned += count
		return count == 0 && !physics.FromMesh(shape) || wanted != 0 && count != wanted || len(physics.Slice(shape, data)) != count || owned > len(data)
	}
	if understood(shapes) && !slices.ContainsFunc(shapes.List("shapes"), unsound) {
		physics.Repack(shapes)
	}
}

func emitter(n document.Node) {
	for _, p := range slices.Concat(n.List("properties"), n.List("particle_properties")) {
		points := p.List("points")
		if understood(p) && p.Get("spread").Number() == 0 && (len(points) == 0 || len(points) == 1 && points[0].IsDefault()) {
			p.Remove()
		}
	}
}

func tilemap(n document.Node) {
	fill(n, "material")
	sortBy(n.List("layers"), func(layer document.Node) float64 { return layer.Float("z") }, cmp.Compare)
	for layer := range n.Each("layers") {
		sortBy(layer.List("cell"), func(cell document.Node) tiles.Point { return tiles.ReadCell(cell).Point }, tiles.Compare)
	}
}
