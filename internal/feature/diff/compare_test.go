package diff

import (
	"slices"
	"testing"
)

func TestChangesAreNamedByTargetAndField(t *testing.T) {
	sprite := func(animation string) string {
		return component("sprite", "sprite", `default_animation: "`+animation+`"`)
	}
	cells := func(text string) string { return `layers { id: "ground" z: 0 ` + text + ` }` }
	const template = `nodes { id: "t" type: TYPE_TEMPLATE template: "/t.gui" } `
	stub := func(fields string) string { return node("t/a", under("t"), "template_node_child: true", fields) }
	for name, c := range map[string]struct {
		kind, before, after string
		want                []string
	}{
		"embedded data": {"collection", scene(embedded("player", sprite("idle"))), scene(embedded("player", sprite("run"))), []string{`player#sprite  default_animation: "idle" -> "run"`}},
		"spelling": {"collection", scene(object("a", "position { x: 1 y: -0.0 } scale: 2 rotation { w: 1 }"), object("b", `component_properties { id: "s" }`)),
			"\uFEFF# note\r\n" + scene(object("b"), object("a", "scale3: < x: 2f, y: 2, z: 2e0 > position { x: 1.0 }")), nil},
		"vectors": {"collection", scene(object("a", at(1))), scene(object("a", "position { x: 2 y: 3 } rotation { z: 1 w: 0 } scale3 { y: 2 }")),
			[]string{"a  position: 1.0,0.0,0.0 -> 2.0,3.0,0.0", "a  euler: 0.0,0.0,0.0 -> 0.0,0.0,180.0", "a  scale3.y: 1.0 -> 2.0"}},
		"a rename is one change": {"collection", scene(object("a", children("b")), object("b", children("c"), at(1)), object("c", at(2))),
			scene(object("a", children("z")), object("z", children("c"), at(1)), object("c", at(2))), []string{`z  renamed from "b"`}},
		"hierarchy": {"collection", scene(object("a", children("b")), object("b"), embedded("c", sprite("x"))), scene(object("a"), object("b", children("d")), object("d")),
			[]string{"c  removed object", "b  re-parented: a -> .", "d  added object /a.go under b"}},
		"overrides": {"collection", scene(object("a", overrides("hp=1", "speed=2")), object("b", overrides("hp=1"))), scene(object("a", overrides("hp=3", "size=2")), object("b")),
			[]string{"a#script  speed: override lost, was 2.0", "a#script  hp: 1.0 -> 3.0", "a#script  size: overridden to 2.0", "b#script  hp: override lost, was 1.0"}},
		"order among siblings": {"gui", node("a") + node("x", under("a")) + node("b") + node("c"), node("b") + node("c") + node("a") + node("x", under("a")), []string{"a  reordered: place 0 -> 2"}},
		"stubs": {"gui", template + stub("alpha: 0.5 overridden_fields: 30 pivot: PIVOT_N"), template + stub("alpha: 0.5 overridden_fields: 14"),
			[]string{"t/a  pivot: overridden to PIVOT_CENTER", "t/a  alpha: override lost, was 0.5"}},
		"a stub goes with its overrides": {"gui", template + stub("alpha: 0.5 overridden_fields: 30"), template, []string{"t/a  removed stub under t", "t/a  alpha: override lost, was 0.5"}},
		"layouts": {"gui", node("a") + `layouts { name: "Wide" }`, node("a") + `layouts { name: "Wide" ` + node("a", "alpha: 0.5 overridden_fields: 30") + "}",
			[]string{"a (Wide)  alpha: overridden to 0.5"}},
		"a new layout": {"gui", node("a"), node("a") + `layouts { name: "Wide" ` + node("a", "alpha: 0.5 overridden_fields: 30") + "}",
			[]string{"layout:Wide  added layout", "a (Wide)  alpha: overridden to 0.5"}},
		"an image in another folder": {"atlas", `images { image: "/a/x.png" }`, `images { image: "/b/x.png" }`, []string{`x  image: "/a/x.png" -> "/b/x.png"`}},
		"a font and its users": {"gui", `fonts { name: "f" font: "/a.font" }` + node("a", `type: TYPE_TEXT font: "f"`), `fonts { name: "g" font: "/a.font" }` + node("a", `type: TYPE_TEXT font: "g"`),
			[]string{`font:g  renamed from "f"`}},
		"tiles": {"tilemap", cells("cell { x: 0 y: 0 tile: 1 } cell { x: 1 y: 1 tile: 1 }"), cells("cell { x: -1 y: 0 tile: 1 } cell { x: 0 y: 0 tile: 1 h_flip: 1 } cell { x: 9 y: 9 tile: 1 }"),
			[]string{"ground  tiles -1,0 to 1,1: 1 painted, 1 replaced, 1 erased", "ground  tiles 9,9: 1 painted"}},
		"shapes and masks": {"collisionobject", `mask: "a" mask: "b" embedded_collision_shape { shapes { shape_type: TYPE_BOX count: 3 } shapes { index: 3 count: 1 } data: [1, 2, 3, 4] }`,
			`mask: "c" mask: "a" embedded_collision_shape { shapes { count: 1 } data: 5 }`,
			[]string{`.  mask: removed "b"`, `.  mask: added "c"`, "0  removed box", "0  data: [4.0] -> [5.0]"}},
		"bindings": {"input_binding", `key_trigger { input: KEY_A action: "a" }`, `key_trigger { input: KEY_A action: "b" } mouse_trigger { input: MOUSE_BUTTON_1 action: "c" }`,
			[]string{`key:a  action: "a" -> "b"`, "mouse:button_1  added binding c"}},
		"unknown fields": {"sound", "echo { wet: 1 dry: 1 }", "echo { wet: 1.0 dry: 2 } pitch: HIGH", []string{".  echo.dry: 1 -> 2", ".  pitch: added HIGH"}},
		"settings": {"project", dependencies("a/archive/1", "b/archive/1") + "[display]\nheight = 640\n", dependencies("b/archive/2") + "[display]\nwidth = 1\n[my]\nkey = x\n",
			[]string{"display.width: 960 -> 1", `project.dependencies: removed "https://example.com/a/archive/1"`,
				`project.dependencies: "https://example.com/b/archive/1" -> "https://example.com/b/archive/2"`, `my.key: added "x"`}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, change := range changesOf(t, "a."+c.kind, []byte(c.before), []byte(c.after)) {
				got = append(got, change.String())
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("\n got %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestAListingHasAFactOnEachLine(t *testing.T) {
	source := scene(object("a", children("b"), "rotation { z: 1 w: 0 }", overrides("hp=1")), embedded("b", component("text", "label", `text: "two\nlines"`))) + "# note"
	const want = `.  name: "a"
a  [object]
a  prototype: "/a.go"
a  rotation: 0.0,0.0,1.0,0.0 (euler 0.0,0.0,180.0)
a#script  hp: 1.0
b  [object]
b#text  [label]
b#text  text: "two\nlines"
b  parent: "a"
# note
`
	if got := listingOf(t, "a.collection", []byte(source)); got != want {
		t.Errorf("got\n%s", got)
	}
}
