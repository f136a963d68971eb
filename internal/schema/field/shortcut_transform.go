package field

import (
	"fmt"
	"math"
	"slices"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
)

func transformShortcuts(table map[string][]Shortcut) {
	euler := Shortcut{
		Name: "euler", Stored: "rotation", Example: "0,0,90",
		Help: "The rotation in degrees about x, y and z.",
		get: func(block document.Node) value.Value {
			angles := eulerOf(block)
			return Vector(angles[:]...)
		},
		set:   setEuler,
		unset: func(block document.Node) { block.Unset("rotation") },
	}
	scale := Shortcut{
		Name: "scale", Stored: "scale3", Example: "2",
		Help: "One factor for all three axes, or one for each; stored as scale3.",
		get: func(block document.Node) value.Value {
			scale := scaleOf(block)
			return Vector(scale[:]...)
		},
		set: setScale,
		unset: func(block document.Node) {
			block.Unset("scale")
			block.Unset("scale3")
		},
	}
	for _, message := range []string{"Instance", "EmbeddedInstance", "CollectionInstance"} {
		table[message] = append(table[message], euler, scale)
	}
	for _, message := range []string{"Component", "EmbeddedComponent", "Shape", "Emitter", "Modifier", "GuiNode"} {
		table[message] = append(table[message], euler)
	}
}

func eulerOf(block document.Node) geom.Vec3 {
	rotation := block.Vector("rotation")
	if block.Is("GuiNode") { // which stores the angles themselves
		return geom.Vec3(rotation[:3])
	}
	return geom.Quat(rotation).Euler()
}

func setEuler(_ Input, block document.Node, v value.Value) error {
	present := eulerOf(block)
	angles, err := Patch("euler", present[:], v, 32)
	switch given, _ := items(v); {
	case err != nil:
		return err
	case len(given) == 1 && given[0].IsScalar(): // whoever gives one angle hardly means x
		return fmt.Errorf("euler takes an angle for each axis (x,y,z); to turn in 2D, use euler.z=%s", given[0].Text)
	case block.Is("GuiNode"):
		block.SetVector("rotation", angles...)
	default:
		setRotation(block, geom.FromEuler(geom.Vec3(angles)))
	}
	return nil
}

// setRotation leaves the file alone when it already has that rotation, however it is rounded.
func setRotation(block document.Node, wanted geom.Quat) {
	difference := geom.Quat(block.Vector("rotation")).Normalized().Inverse().Times(wanted)
	if max(math.Abs(difference[0]), math.Abs(difference[1]), math.Abs(difference[2])) > 5e-7 {
		block.SetVector("rotation", wanted[:]...)
	}
}

// scaleOf follows the build, for which any scale3 wins over the older scale.
func scaleOf(block document.Node) geom.Vec3 {
	name := "scale"
	if block.Message() == nil {
		return geom.Identity.Scale
	} else if block.Message().Field("scale3") != nil {
		if !block.Has("scale3") {
			factor := block.Float("scale")
			return geom.Vec3{factor, factor, factor}
		}
		name = "scale3"
	} else if block.Message().Field("scale") == nil {
		return geom.Identity.Scale
	}
	scale := block.Vector(name)
	return geom.Vec3(scale[:3])
}

func setScale(_ Input, block document.Node, v value.Value) error {
	if given, _ := items(v); len(given) == 1 && given[0].IsScalar() {
		v = value.ListOf(given[0], given[0], given[0])
	}
	present := scaleOf(block)
	scale, err := Patch("scale", present[:], v, 32)
	if err == nil && !slices.Equal(scale, present[:]) {
		writeScale(block, geom.Vec3(scale))
	}
	return err
}

func writeScale(block document.Node, scale geom.Vec3) {
	if block.Message().Field("scale3") == nil {
		block.SetVector("scale", scale[:]...)
		return
	}
	block.Unset("scale")
	block.SetVector("scale3", scale[:]...)
}

// Transform reads the position, rotation and scale of an object, component, shape or GUI node.
func Transform(block document.Node) geom.Transform {
	position, rotation := block.Vector("position"), geom.Quat(block.Vector("rotation"))
	if block.Is("GuiNode") {
		rotation = geom.FromEuler(geom.Vec3(rotation[:3]))
	}
	return geom.Transform{Position: geom.Vec3(position[:3]), Rotation: rotation.Normalized(), Scale: scaleOf(block)}
}

// SetTransform writes a computed transform, touching only the numbers that really differ.
func SetTransform(block document.Node, t geom.Transform) {
	present := Transform(block)
	reach := math.Sqrt(t.Position.Dot(t.Position)) + math.Sqrt(present.Position.Dot(present.Position))
	for i := range 3 {
		t.Position[i] = settle(t.Position[i], present.Position[i], reach)
		t.Scale[i] = settle(t.Scale[i], present.Scale[i], math.Abs(t.Scale[i]))
	}
	block.SetVector("position", t.Position[:]...)
	if t.Scale != present.Scale {
		writeScale(block, t.Scale)
	}
	if math.Abs(t.Rotation.Normalized().Dot(present.Rotation)) > 1-1e-13 {
		return
	}
	if angles := t.Rotation.Euler(); block.Is("GuiNode") {
		block.SetVector("rotation", angles[:]...)
	} else {
		setRotation(block, geom.FromEuler(angles))
	}
}

func settle(number, present, magnitude float64) float64 {
	if float32(number) == float32(present) {
		return present
	}
	return geom.Tidy(number, magnitude)
}
