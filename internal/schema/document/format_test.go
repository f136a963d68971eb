package document_test

import (
	"math"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema/document"
)

var formats = []struct{ name, extension, src, want string }{
	{"empty", "go", "\n", ""},
	{"editor's form", "collection", level, level},
	{"order, spelling and defaults", "sprite",
		"\ufeffoffset: .5f, size: <y: 2 x: -0>; slice9 {} blend_mode: 1 playback_rate: 1 default_animation: 'a' \"é\"",
		"default_animation: \"a\\303\\251\"\nblend_mode: BLEND_MODE_ADD\nsize {\n  y: 2.0\n}\noffset: 0.5\n"},
	{"CRLF", "convexshape", "data: [1, 2]\r\n", "data: 1.0\r\ndata: 2.0\r\n"},
	{"given twice", "sprite", "offset: 1 size { x: 1 y: 1 } offset: 2 size { y: 0 z: 3 }", "size {\n  x: 1.0\n  z: 3.0\n}\noffset: 2.0\n"},
	{"comments", "sprite",
		"# above\noffset: 1 # behind\nsize { # opening\n# inside\nx: 1\n# closing\n} # closed\nplayback_rate: 1 # default\n# end",
		"size { # opening\n  # inside\n  x: 1.0\n  # closing\n} # closed\n# above\noffset: 1.0 # behind\n# default\n# end\n"},
	{"comments in data", "go", `embedded_components { type: "sprite" data: "offset:1#c" }`,
		"embedded_components {\n  type: \"sprite\"\n  data: \"offset: 1.0 #c\\n\"\n  \"\"\n}\n"},
	{"comments in a replaced choice", "sprite", "attributes { long_values { # kept\nv: 1 # too\n} double_values {} }",
		"attributes {\n  # kept\n  # too\n  double_values {\n  }\n}\n"},
	{"unknown fields and enum values", "sprite", "offset: 1 glow <a: 01 b: 'x'> blend_mode: BLEND_MODE_NEW",
		"blend_mode: BLEND_MODE_NEW\noffset: 1.0\nglow {\n  a: 01\n  b: \"x\"\n}\n"},
	{"an unknown list keeps its order", "sprite", "offset: 1 u: 1 v: [3] blend_mode: 1 w: 4 u: 2",
		"blend_mode: BLEND_MODE_ADD\nw: 4\noffset: 1.0\nu: 1\nv: 3\nu: 2\n"},
	{"an unknown list behind a value that is given again", "sprite", "offset: 2 u: 1 offset: 1 u: 2 v: 3 u: 4", "u: 1\nu: 2\nv: 3\nu: 4\noffset: 1.0\n"},
	{"unknown component type", "go", `embedded_components { data: "{ not:  ours" type: "new" }`,
		"embedded_components {\n  type: \"new\"\n  data: \"{ not:  ours\"\n}\n"},
	{"map", "point_light", `data { struct { fields { key: "b" } fields { key: "a" } } }`,
		"data {\n  struct {\n    fields {\n      key: \"a\"\n    }\n    fields {\n      key: \"b\"\n    }\n  }\n}\n"},
	{"scale3 that hides a scale", "collection", "instances { scale: 2 scale3 { x: 1 } }", "instances {\n  scale: 2.0\n  scale3 {\n  }\n}\n"},
}

func TestFormat(t *testing.T) {
	for _, c := range formats {
		if got := formatted(t, c.extension, c.src); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestFormatRefusesAValueOfTheWrongType(t *testing.T) {
	for src, want := range map[string]string{
		"offset: x":               "1:1: offset takes a number, not x",
		"offset: x offset: 1":     "1:1: offset takes a number, not x",
		`blend_mode: "1"`:         "1:1: blend_mode takes a name such as BLEND_MODE_ALPHA, written without quotes",
		"blend_mode: 1.0":         "1:1: blend_mode takes a name",
		"size: 1":                 "1:1: size is a block",
		"size { x {} }":           "1:8: x takes a number, not a block",
		"offset: [1]":             "1:10: offset takes one value, not a list",
		"default_animation: idle": `1:1: default_animation takes a string: write "idle"`,
	} {
		if _, err := parse(t, "sprite", src).Format(); err == nil || !strings.HasPrefix(err.Error(), "f.sprite:"+want) {
			t.Errorf("%s: got %v, want %s", src, err, want)
		}
	}
}

func TestFloatsTakeJavasForm(t *testing.T) {
	for number, want := range map[float64]string{
		0: "0.0", -3: "-3.0", 0.1: "0.1", 1.0 / 3: "0.33333334", 0.001: "0.001", 0.0009: "9.0E-4", 9999999: "9999999.0", 1e7: "1.0E7",
		16777217: "1.6777216E7", math.SmallestNonzeroFloat32: "1.4E-45", math.MaxFloat32: "3.4028235E38", math.Inf(-1): "-Infinity",
	} {
		if got := document.FormatFloat(number); got != want {
			t.Errorf("%v: got %s, want %s", number, got, want)
		}
	}
	if got := document.FormatDouble(1.0 / 3); got != "0.3333333333333333" {
		t.Errorf("a third as a double is %s", got)
	}
}
