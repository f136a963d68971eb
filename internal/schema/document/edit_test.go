package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema/document"
)

type node = document.Node

func first(root node) node { return root.List("instances")[0] }

const everyDefault = "instances {\n  id: \"a\"\n  position {\n    x: 5.0\n    y: 0.0\n    z: 0.0\n  }\n}\n"

var edits = []struct {
	name, extension, src string
	edit                 func(root node)
	want                 string
}{
	{"the present value", "sprite", "offset:.5f size{x:-0}", func(n node) { n.SetFloat("offset", 0.5); n.SetVector("size", 0) }, "offset:.5f size{x:-0}"},
	{"in the editor's order", "sprite", "blend_mode: 1\nplayback_rate: 2\n", func(n node) { n.SetFloat("offset", 1) }, "blend_mode: 1\noffset: 1.0\nplayback_rate: 2\n"},
	{"a default goes, and its block", "sprite", "size {\n  x: 1.0\n}\n", func(n node) { n.SetVector("size", 0) }, ""},
	{"a block with a comment stays", "sprite", "size {\n  # why\n  x: 1.0\n}\n", func(n node) { n.SetVector("size", 0) }, "size {\n  # why\n}\n"},
	{"a default adds nothing", "sprite", "", func(n node) { n.SetVector("size", 0, 0); n.SetFloat("playback_rate", 1) }, ""},
	{"a required field stays", "label", "size { x: 1 }\nfont: 'f'\n", func(n node) { n.Unset("size"); n.Unset("font") }, "size { }\nfont: ''\n"},
	{"every default stays", "collection", everyDefault, func(n node) { first(n).SetVector("position", 0) }, strings.Replace(everyDefault, "5.0", "0.0", 1)},
	{"every default is added", "collection", everyDefault, func(n node) { first(n).SetVector("scale3", 2) },
		strings.TrimSuffix(everyDefault, "}\n") + "  scale3 {\n    x: 2.0\n    y: 1.0\n    z: 1.0\n  }\n}\n"},
	{"given twice: the last changes", "sprite", "offset: 1 offset: 2", func(n node) { n.SetFloat("offset", 3) }, "offset: 1 offset: 3.0"},
	{"given twice: both go", "sprite", "offset: 1\noffset: 2\n", func(n node) { n.Get("offset").Remove() }, ""},
	{"a block given twice", "sprite", "size { x: 1 }\nsize { y: 2 }\n", func(n node) { n.SetVector("size", 3) }, "size { x: 3.0 }\nsize { y: 2 }\n"},
	{"an emptied block uncovers nothing", "sprite", "size { x: 1 }\nsize { x: 0 y: 2 }\n", func(n node) { n.Get("size").Unset("y") }, ""},
	{"a malformed value is mended", "sprite", "offset: [1, 2]\nsize: 1\n", func(n node) { n.SetFloat("offset", 3); n.SetVector("size", 4) }, "size {\n  x: 4.0\n}\noffset: 3.0\n"},
	{"a choice replaces another", "point_light", "data { number: 1 }", func(n node) { n.Get("data").Set("bool", "false") }, "data { bool: false }"},
	{"a replaced choice is set again", "point_light", "data { number: 1 bool: true }", func(n node) { n.Get("data").Set("number", "1.0") }, "data { number: 1.0 }"},
	{"a sorted list", "collection", `instances { children: ["b", "d"] }`, func(n node) { first(n).AppendValue("children", "a"); first(n).AppendValue("children", "c") },
		`instances { children: ["a", "b", "c", "d"] }`},
	{"a list changes where it differs", "convexshape", "data: 1\ndata: 2\ndata: 3\n", func(n node) { n.SetFloats("data", []float64{1, 3}) }, "data: 1\ndata: 3\n"},
	{"sorting keeps spelling", "collection", "instances {id:'b'}\ninstances <id:'a'>\n", func(n node) { n.SortList("instances") }, "instances <id:'a'>\ninstances {id:'b'}\n"},
	{"a moved entry is edited too", "collection", "instances {id:'a'}\ninstances {id:'b'}\n", func(n node) {
		both := n.List("instances")
		document.Reorder([]node{both[1], both[0]})
		both[0].Set("id", "x")
		both[1].Set("id", "y")
	}, "instances {id:'y'}\ninstances {id:'x'}\n"},
	{"a type changes under an edited block", "go", `embedded_components { type: "sprite" data: "size { x: 1 }" }`, func(n node) {
		component := n.Get("embedded_components")
		component.Data().SetVector("size", 2)
		component.Set("type", "factory")
	}, `embedded_components { type: "factory" data: "size { x: 2.0 }" }`},
	{"an unknown field", "sprite", "glow: 1\n", func(n node) { n.Get("glow").SetValue("2") }, "glow: 2\n"},
	{"one line at the deepest level", "collection", level, func(n node) { label(n).SetVector("size", 8) }, strings.Replace(level, "64.0", "8.0", 1)},
}

func TestEdits(t *testing.T) {
	for _, c := range edits {
		t.Run(c.name, func(t *testing.T) {
			d := parse(t, c.extension, c.src)
			c.edit(d.Root())
			if got := written(t, d); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAddingAndRemovingRestoresTheBytes(t *testing.T) {
	for style, src := range map[string]string{
		"editor":             level,
		"CRLF and BOM":       "\ufeff" + strings.ReplaceAll(level, "\n", "\r\n"),
		"tabs":               strings.ReplaceAll(level, "\n  ", "\n\t"),
		"no last newline":    strings.TrimSuffix(level, "\n"),
		"one literal":        strings.ReplaceAll(level, "\"\n  \"", ""),
		"no closing literal": strings.Replace(level, "\n  \"\"", "", 1),
		"one line":           `embedded_instances <id: 'sign', data: 'components { id: "a" }';> # end`,
	} {
		t.Run(style, func(t *testing.T) {
			object := func(d *document.Document) node { return d.Root().Find("embedded_instances", "sign").Data() }
			d := parse(t, "collection", src)
			component := object(d).AppendKeyed("embedded_components", "new")
			component.Set("type", "sprite")
			component.Data().Set("default_animation", "idle")
			d.Root().AppendKeyed("embedded_instances", "new").SetVector("position", 1, 2)

			d = parse(t, "collection", written(t, d))
			component = object(d).Find("embedded_components", "new")
			if got := component.Data().String("default_animation"); got != "idle" {
				t.Fatalf("the animation is %q in\n%s", got, d.Source())
			}
			component.Remove()
			d.Root().Find("embedded_instances", "new").Remove()
			if got := written(t, d); got != src {
				t.Errorf("got %q, want %q", got, src)
			}
		})
	}
}

func TestCopyFrom(t *testing.T) {
	for _, c := range []struct{ name, extension, from, to, want string }{
		{"into an empty file", "collection", level, "", level},
		{"only what differs", "sprite", "offset: 1 size { x: 2 } glow { a: 'b' }", "size {x:2f}\nplayback_rate: 3\nold: 1\n",
			"size {x:2f}\noffset: 1.0\nglow {\n  a: \"b\"\n}\n"},
		{"another component type", "go", `embedded_components { type: "factory" data: "prototype: '/a.go'" }`,
			`embedded_components { type: "sprite" data: "offset: 1\n" }`, `embedded_components { type: "factory" data: "prototype: \"/a.go\"\n" }`},
		{"another type's order", "go", `embedded_components { type: "sprite" data: "default_animation: 'a' material: 'm' offset: 1" }`,
			`embedded_components { type: "label" data: "material: 'm'\nsize {}\n" }`,
			`embedded_components { type: "sprite" data: "default_animation: \"a\"\nmaterial: \"m\"\noffset: 1.0\n" }`},
	} {
		d := parse(t, c.extension, c.to)
		d.Root().CopyFrom(parse(t, c.extension, c.from).Root())
		if got := written(t, d); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCopyFromAKindredMessage(t *testing.T) {
	d := parse(t, "collection", "instances { id: 'a' prototype: '/a.go' children: 'c' }\nembedded_instances { id: 'b' data: '' }\n")
	to := d.Root().Find("embedded_instances", "b")
	to.CopyFrom(first(d.Root()), "id")
	if got := string(to.Meaning().AppendJSON(nil)); got != `{"id":"b","children":["c"],"data":{}}` {
		t.Errorf("got %s", got)
	}
}

// A block of two entries is searched and one of a hundred is indexed; both must answer alike.
func TestBigBlocksAnswerLikeSmallOnes(t *testing.T) {
	for _, filler := range []int{0, 100} {
		t.Run(fmt.Sprint(filler), func(t *testing.T) {
			root := parse(t, "collection", "instances { id: 'a' }\n"+strings.Repeat("embedded_instances {}\n", filler+1)+"instances { id: 'b' }\n").Root()
			finds := func(key string, want node) {
				t.Helper()
				if root.Find("instances", key) != want {
					t.Errorf("%q finds the wrong entry among %q", key, root.Keys("instances"))
				}
			}
			a, b := root.Find("instances", "a"), root.Find("instances", "b")
			a.InsertAfter().Set("id", "middle")
			last := root.AppendKeyed("instances", "last")
			if got := root.Keys("instances"); !slices.Equal(got, []string{"a", "middle", "b", "last"}) {
				t.Errorf("the order is %q", got)
			}
			a.Set("id", "b")
			finds("a", node{})
			finds("b", a)
			a.Remove()
			last.Set("id", "b")
			finds("b", b)
			b.Get("id").Remove()
			finds("", b)
			finds("b", last)
		})
	}
}
