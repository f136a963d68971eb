package field

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// This file answers what people type when they think of the editor's labels, of Lua, or of another engine.

// fieldsMeant gives the fields that a word may stand for. The first that the thing has is offered.
func fieldsMeant(word string) string {
	switch word {
	case "x", "y", "z":
		return "position." + word
	case "width":
		return "size.x"
	case "height":
		return "size.y"
	case "angle", "rotate":
		return "euler.z"
	case "image", "atlas", "tilesource", "tile_source", "tileset", "texture":
		return "texture tile_source tile_set image"
	case "animation", "anim":
		return "default_animation animation texture"
	case "opacity":
		return "alpha color.w"
	case "loop", "looping":
		return "looping playback mode"
	case "diameter":
		return "radius"
	case "font_size":
		return "scale"
	case "tint":
		return "color"
	case "path", "file", "script":
		return "component prototype collection template"
	case "name":
		return "id"
	}
	return ""
}

// advise ends the message about an unknown field whose meaning is plain, or returns "".
func advise(word string, choices []string) string {
	has := func(name string) bool { return slices.Contains(choices, name) }
	switch isSprite := has("default_animation") && has("slice9"); {
	case isSprite && (word == "tint" || word == "color" || word == "alpha" || word == "opacity"):
		return `; a sprite's tint is a constant of its material, which a script sets with go.set("#sprite", "tint", …)`
	case isSprite && strings.HasPrefix(word, "flip"):
		return "; an animation has flip_horizontal and flip_vertical, and a script can call sprite.set_hflip"
	case has("particle_red") && (word == "color" || word == "tint"):
		return "; an emitter has particle_red, particle_green, particle_blue and particle_alpha, each from 0 to 1"
	}
	for path := range strings.FieldsSeq(fieldsMeant(word)) {
		if name, _, _ := strings.Cut(path, "."); has(name) {
			return diag.DidYouMean(path)
		}
	}
	return ""
}

// valuesMeant gives the short names of the enum values that a word may stand for.
func valuesMeant(word string) []string {
	return strings.Fields(map[string]string{
		"top": "n", "bottom": "s", "left": "w", "right": "e", "north": "n", "south": "s", "west": "w", "east": "e", "middle": "center",
		"top_left": "nw", "top_right": "ne", "bottom_left": "sw", "bottom_right": "se",
		"a": "rpad_down", "b": "rpad_right", "x": "rpad_left", "y": "rpad_up",
		"cross": "rpad_down", "circle": "rpad_right sphere", "square": "rpad_left", "triangle": "rpad_up",
		"dpad_up": "lpad_up", "dpad_down": "lpad_down", "dpad_left": "lpad_left", "dpad_right": "lpad_right",
		"lb": "lshoulder", "rb": "rshoulder", "l1": "lshoulder", "r1": "rshoulder",
		"lt": "ltrigger", "rt": "rtrigger", "l2": "ltrigger", "r2": "rtrigger", "select": "back",
		"return": "enter", "normal": "alpha", "sensor": "trigger",
	}[strings.ReplaceAll(strings.ToLower(word), "-", "_")])
}

// unwrap takes "1,2" out of "(1,2)" and of Lua's "vmath.vector3(1, 2, 0)".
func unwrap(v value.Value) value.Value {
	call, rest, _ := strings.Cut(strings.TrimSpace(v.Text), "(")
	inner, closed := strings.CutSuffix(rest, ")")
	if v.Kind == value.String && closed && strings.Contains(inner, ",") && slices.Contains([]string{"", "vmath.vector3", "vmath.vector4", "vmath.quat"}, call) {
		return value.Text(inner)
	}
	return v
}

// checkRotation refuses degrees in a quaternion, and one angle where it would turn a GUI node about x.
func (in Input) checkRotation(block document.Node, a Assignment) error {
	if in.Force || in.Exact {
		return nil
	}
	f := fieldOf(block.Message(), a.Path[0].Name)
	if f == nil || f.Kind != schema.Block || f.Name != "rotation" {
		return nil
	}
	numbers := numbersIn(a.Value)
	if block.Is("GuiNode") && isLoneNumber(a) && numbers[0] != 0 {
		return fmt.Errorf("rotation takes an angle for each axis (x,y,z); to turn in 2D, use rotation.z=%s", a.Value.Text)
	}
	const longest = 1.001 // a part of a unit quaternion, however it was rounded
	if f.Message().Name == "Quat" && slices.ContainsFunc(numbers, func(n float64) bool { return math.Abs(n) > longest }) {
		return fmt.Errorf("rotation is a quaternion, whose parts lie from -1 to 1; for degrees, use euler=0,0,90 or euler.z=90")
	}
	return nil
}

// noteRange points out a colour or an opacity that looks as if it counted to 255 or 100. It may be meant, to brighten.
func (in Input) noteRange(block document.Node, a Assignment) {
	name, advice := a.Path[0].Name, ""
	switch name {
	case "color", "outline", "shadow":
		advice = ", or as #rrggbb"
	case "alpha", "outline_alpha", "shadow_alpha", "particle_red", "particle_green", "particle_blue", "particle_alpha":
	default:
		return
	}
	if in.Notef != nil && Stored(block.Message(), name) != nil && slices.ContainsFunc(numbersIn(a.Value), func(n float64) bool { return n > 1 }) {
		in.Notef("%s was given a number above 1; it is usually given from 0 to 1%s", name, advice)
	}
}

// noteLoneNumber points out one number for a size or a colour, which looks like a square or a grey but is neither.
func (in Input) noteLoneNumber(block document.Node, a Assignment) {
	f := fieldOf(block.Message(), a.Path[0].Name)
	if in.Notef == nil || f == nil || f.Kind != schema.Block || f.Name != "size" && !f.Is(schema.Colour) {
		return
	}
	if isLoneNumber(a) {
		in.Notef("%s was given one number, which sets only %[1]s.x; give one for each part, with commas between", f.Name)
	}
}

// isLoneNumber reports whether a whole vector is given one number, with no axis named.
func isLoneNumber(a Assignment) bool {
	return len(a.Path) == 1 && a.Value.IsScalar() && !strings.Contains(a.Value.Text, "{") && len(numbersIn(a.Value)) == 1
}

// numbersIn returns the numbers of a value in any of a vector's forms, and none for what is not one.
func numbersIn(v value.Value) []float64 {
	if v, _ = v.Structured(); v.Kind == value.Object {
		members := v.Members
		v = value.ListOf()
		for _, m := range members {
			v.Items = append(v.Items, m.Value)
		}
	}
	numbers, _ := Numbers("", v, 64)
	return numbers
}
