package merge_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// A scenario is merged with each choice, and with its sides swapped.
type scenario struct {
	name, kind         string
	base, ours, theirs string
	want               string // with ours preferred; ours itself when left out
	orTheirs           string // with theirs preferred, if there are conflicts; theirs itself when left out
	conflicts          []string
}

func merged(t *testing.T, kind, base, ours, theirs string, choice merge.Choice) *merge.Result {
	t.Helper()
	result, err := merge.Bytes([]byte(base), []byte(ours), []byte(theirs), merge.Options{Name: "a." + kind, Choice: choice})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func (s scenario) run(t *testing.T) {
	kind := schema.TypeByExtension(s.kind)
	// Formatted, each field has a line of its own, as the markers need.
	format := func(text string) string {
		out, err := document.Parse("", kind, []byte(text)).Format()
		if err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		return string(out)
	}
	or := func(text, otherwise string) string {
		if text == "" {
			return format(otherwise)
		}
		return format(text)
	}
	base, ours, theirs := format(s.base), format(s.ours), format(s.theirs)
	marked := merged(t, s.kind, base, ours, theirs, merge.Mark)
	var conflicts []string
	for _, c := range marked.Conflicts {
		if conflicts = append(conflicts, c.String()); c.Line == 0 || !strings.HasPrefix(strings.Split(string(marked.Content), "\n")[c.Line-1], "<<<<<<<") {
			t.Errorf("no marker on line %d of\n%s", c.Line, marked.Content)
		}
	}
	if slices.Sort(conflicts); !slices.Equal(conflicts, slices.Sorted(slices.Values(s.conflicts))) {
		t.Errorf("conflicts:\n got %q\nwant %q", conflicts, s.conflicts)
	}
	wants := map[merge.Choice]string{merge.Ours: or(s.want, s.ours), merge.Theirs: or(s.want, s.ours)}
	if len(s.conflicts) > 0 {
		wants[merge.Theirs] = or(s.orTheirs, s.theirs)
	}
	for choice, want := range wants {
		got := string(merged(t, s.kind, base, ours, theirs, choice).Content)
		if got != want {
			t.Errorf("choice %d gives\n%s\nwant\n%s", choice, got, want)
		}
		if kept := string(keep(marked.Content, func() bool { return choice == merge.Theirs })); kept != got {
			t.Errorf("keeping side %d of the markers gives\n%s\nwant\n%s", choice, kept, got)
		}
		swapped := merged(t, s.kind, base, theirs, ours, merge.Ours+merge.Theirs-choice)
		if meaning(t, kind, swapped.Content, true) != meaning(t, kind, []byte(want), true) || (len(swapped.Conflicts) > 0) != (len(s.conflicts) > 0) {
			t.Errorf("with the sides swapped, choice %d gives %v and\n%s", choice, swapped.Conflicts, swapped.Content)
		}
	}
}

func runAll(t *testing.T, kind string, scenarios []scenario) {
	for _, s := range scenarios {
		if s.kind == "" {
			s.kind = kind
		}
		t.Run(s.name, s.run)
	}
}

func object(id string, fields ...string) string {
	return fmt.Sprintf(`instances { id: %q prototype: "/a.go" %s } `, id, strings.Join(fields, " "))
}

func embedded(id, data string, fields ...string) string {
	return fmt.Sprintf(`embedded_instances { id: %q data: %s %s } `, id, strconv.Quote(data), strings.Join(fields, " "))
}

func component(id, kind, data string) string {
	return fmt.Sprintf(`embedded_components { id: %q type: %q data: %s } `, id, kind, strconv.Quote(data))
}

func scene(things ...string) string { return `name: "a" ` + strings.Join(things, "") }

func children(ids ...string) string { return `children: "` + strings.Join(ids, `" children: "`) + `"` }

func at(x int) string { return fmt.Sprintf("position { x: %d }", x) }

func overrides(pairs ...string) string {
	text := `component_properties { id: "script" `
	for _, pair := range pairs {
		name, number, _ := strings.Cut(pair, "=")
		text += fmt.Sprintf(`properties { id: %q value: "%s.0" type: PROPERTY_TYPE_NUMBER } `, name, number)
	}
	return text + "}"
}

func TestMergingCollections(t *testing.T) {
	sound := func(fields string) string { return component("s", "sound", `sound: "/a.wav" `+fields) }
	a, b, c := object("a", at(1)), object("b", at(2)), object("c", at(3))
	runAll(t, "collection", []scenario{
		{name: "both add", base: scene(a), ours: scene(a, b), theirs: scene(a, c), want: scene(a, b, c)},
		{name: "both add the same", base: scene(a), ours: scene(a, b), theirs: scene(a, b, c), want: scene(a, b, c)},
		{name: "both add the file", ours: scene(a, b), theirs: scene(a, c), want: scene(a, b, c)},
		{name: "both add one id", base: scene(), ours: scene(a), theirs: scene(object("a", at(5)), c), want: scene(a, c),
			conflicts: []string{"a  both added it, differently"}},
		{name: "one id in two lists", base: scene(), ours: scene(a), theirs: scene(embedded("a", "")), conflicts: []string{"a  both added it, differently"}},
		{name: "two axes", base: scene(a), ours: scene(object("a", at(5))), theirs: scene(object("a", "position { x: 1 y: 2 }")),
			want: scene(object("a", "position { x: 5 y: 2 }"))},
		{name: "one axis", base: scene(a), ours: scene(object("a", at(5))), theirs: scene(object("a")),
			conflicts: []string{"a  position.x: ours has 5.0 and theirs 0.0, where it was 1.0"}},
		{name: "a rotation is one value", base: scene(object("a")), ours: scene(object("a", "rotation { z: 1 w: 0 }")), theirs: scene(object("a", "rotation { x: 1 w: 0 }")),
			conflicts: []string{"a  rotation: ours has euler 0.0,0.0,180.0 and theirs euler 180.0,0.0,0.0, where it was euler 0.0,0.0,0.0"}},
		{name: "inside embedded data", base: scene(embedded("a", sound(""))), ours: scene(embedded("a", sound("gain: 2"))), theirs: scene(embedded("a", sound("pan: 1"))),
			want: scene(embedded("a", sound("gain: 2 pan: 1")))},
		{name: "a conflict inside embedded data", base: scene(embedded("a", sound(""))), ours: scene(embedded("a", sound("gain: 2"))), theirs: scene(embedded("a", sound("gain: 3"))),
			conflicts: []string{"a#s  gain: ours has 2.0 and theirs 3.0, where it was 1.0"}},
		{name: "removed and changed", base: scene(a, b), ours: scene(b), theirs: scene(object("a", at(5)), b), conflicts: []string{"a  ours removed it, and theirs changed it"}},
		{name: "removed and renamed", base: scene(a, b), ours: scene(b), theirs: scene(object("z", at(1)), b),
			conflicts: []string{`z  ours removed it, and theirs renamed it from "a"`}},
		{name: "replaced is not renamed", base: scene(a), ours: scene(b), theirs: scene(object("a", at(1), overrides("hp=1"))),
			orTheirs: scene(b, object("a", at(1), overrides("hp=1"))), conflicts: []string{"a  ours removed it, and theirs changed it"}},
		{name: "one empty object is not another", base: scene(embedded("a", "")), ours: scene(embedded("z", "")), theirs: scene(embedded("a", "", at(5))),
			orTheirs: scene(embedded("z", ""), embedded("a", "", at(5))), conflicts: []string{"a  ours removed it, and theirs changed it"}},
		{name: "an empty object is known by its children", base: scene(b, embedded("a", "", children("b"))), ours: scene(b, embedded("z", "", children("b"))),
			theirs: scene(b, embedded("a", "", children("b"), at(5))), want: scene(b, embedded("z", "", children("b"), at(5)))},
		{name: "a rename takes edits and new children along", base: scene(a, b), ours: scene(object("z", at(1)), b), theirs: scene(object("a", children("c"), at(5)), b, c),
			want: scene(object("z", children("c"), at(5)), b, c)},
		{name: "renamed, moved and unmistakable", base: scene(embedded("a", sound("pan: 1"))), ours: scene(embedded("z", sound("pan: 1"), at(5))), theirs: scene(embedded("a", sound("pan: 1 gain: 2"))),
			want: scene(embedded("z", sound("pan: 1 gain: 2"), at(5)))},
		{name: "one clone replaced by another is not renamed", base: scene(embedded("b", sound("pan: 1")), embedded("a", sound("pan: 1"), at(1))),
			ours:      scene(embedded("b", sound("pan: 1")), embedded("z", sound("pan: 1"), at(5))),
			theirs:    scene(embedded("b", sound("pan: 1")), embedded("a", sound("pan: 1 gain: 2"), at(1))),
			orTheirs:  scene(embedded("b", sound("pan: 1")), embedded("z", sound("pan: 1"), at(5)), embedded("a", sound("pan: 1 gain: 2"), at(1))),
			conflicts: []string{"a  ours removed it, and theirs changed it"}},
		{name: "a renamed child gets a parent", base: scene(a, b), ours: scene(a, object("z", at(2))), theirs: scene(object("a", children("b"), at(1)), b),
			want: scene(object("a", children("z"), at(1)), object("z", at(2)))},
		{name: "the same rename, and an edit", base: scene(a), ours: scene(object("z", at(1))), theirs: scene(object("z", at(5))), want: scene(object("z", at(5)))},
		{name: "the same rename of a component, and an edit", base: scene(embedded("a", sound(""))), ours: scene(embedded("a", component("t", "sound", `sound: "/a.wav"`))),
			theirs: scene(embedded("a", component("t", "sound", `sound: "/b.wav"`))), want: scene(embedded("a", component("t", "sound", `sound: "/b.wav"`)))},
		{name: "two renames", base: scene(a), ours: scene(object("y", at(1))), theirs: scene(object("z", at(1))),
			conflicts: []string{`y  id: ours has "y" and theirs "z", where it was "a"`}},
		{name: "a rename to an added id", base: scene(a), ours: scene(object("b", at(1))), theirs: scene(a, b),
			conflicts: []string{"b  each side gave this name to something else"}},
		{name: "children are a set", base: scene(a, b, c), ours: scene(object("a", children("c"), at(1)), b, c), theirs: scene(object("a", children("b"), at(1)), b, c),
			want: scene(object("a", children("b", "c"), at(1)), b, c)},
		{name: "two parents", base: scene(a, b, c), ours: scene(object("a", children("c"), at(1)), b, c), theirs: scene(a, object("b", children("c"), at(2)), c),
			conflicts: []string{`c  parent: ours has "a" and theirs "b", where it was nothing`}},
		{name: "a cycle", base: scene(a, b), ours: scene(object("a", children("b"), at(1)), b), theirs: scene(a, object("b", children("a"), at(2))),
			conflicts: []string{"b  with the new parents of both sides, it would be its own ancestor", "a  with the new parents of both sides, it would be its own ancestor"}},
		{name: "a child of a removed parent", base: scene(a, b), ours: scene(b), theirs: scene(object("a", children("c"), at(1)), b, c),
			conflicts: []string{`c  theirs gives it the parent "a", which ours does not have`}},
		{name: "a rescued parent gets its children back", base: scene(object("a", children("b")), b, c), ours: scene(c), theirs: scene(object("a", children("b"), at(5)), b, c),
			conflicts: []string{"a  ours removed it, and theirs changed it"}},
		{name: "first overrides", base: scene(object("a")), ours: scene(object("a", overrides("hp=1"))), theirs: scene(object("a", overrides("speed=2"))),
			want: scene(object("a", overrides("hp=1", "speed=2")))},
		{name: "the last override goes and another comes", base: scene(object("a", overrides("hp=1"))), ours: scene(object("a")), theirs: scene(object("a", overrides("hp=1", "speed=1"))),
			want: scene(object("a", overrides("speed=1")))},
		{name: "one override", base: scene(object("a", overrides("hp=1"))), ours: scene(object("a", overrides("hp=2"))), theirs: scene(object("a")),
			conflicts: []string{"a#script  hp: ours has 2.0 and theirs nothing, where it was 1.0"}},
		{name: "extracted and moved", base: scene(embedded("a", sound(""))), ours: scene(object("a")), theirs: scene(embedded("a", sound(""), at(5))), want: scene(object("a", at(5)))},
		{name: "extracted and changed inside", base: scene(embedded("a", sound(""))), ours: scene(object("a")), theirs: scene(embedded("a", sound("gain: 2"))),
			conflicts: []string{"a  both changed it, and one made it another type"}},
		{name: "a fault that was there stays", base: scene(object("a", children("gone")), b, b), ours: scene(object("a", children("gone"), at(4)), b, b), theirs: scene(object("a", children("gone")), b, b, c),
			want: scene(object("a", children("gone"), at(4)), b, b, c)},
	})
}

func node(id string, fields ...string) string {
	text := strings.Join(fields, " ")
	if !strings.Contains(text, "type:") {
		text += " type: TYPE_BOX"
	}
	return fmt.Sprintf(`nodes { id: %q %s } `, id, text)
}

func under(parent string) string { return fmt.Sprintf("parent: %q", parent) }

func TestMergingScenes(t *testing.T) {
	a, b, c, d, e := node("a", at(1)), node("b", at(2)), node("c", at(3)), node("d", at(4)), node("e", at(5))
	template := func(id string) string { return node(id, `type: TYPE_TEMPLATE template: "/t.gui"`) }
	stub := func(id string, fields ...string) string {
		return node(id, append(fields, under(id[:1]), "template_node_child: true")...)
	}
	inner := func(fields string) string { return node("t/b", under("t/a"), "template_node_child: true", fields) }
	layout := func(nodes ...string) string { return `layouts { name: "Wide" ` + strings.Join(nodes, "") + "} " }
	font := func(name string) string { return fmt.Sprintf(`fonts { name: %q font: "/a.font" } `, name) }
	layer := func(name string) string { return fmt.Sprintf(`layers { name: %q } `, name) }
	text := func(id, font string) string { return node(id, fmt.Sprintf("type: TYPE_TEXT font: %q", font)) }
	const faded, moved = "alpha: 0.5 overridden_fields: 30", "position { x: 9 } overridden_fields: 1"
	const both = "position { x: 9 } alpha: 0.5 overridden_fields: 1 overridden_fields: 30"
	runAll(t, "gui", []scenario{
		{name: "additions keep their places", base: a + c, ours: d + a + c, theirs: a + b + c + e, want: d + a + b + c + e},
		{name: "a child stays behind its parent", base: a + b, ours: a + c + b, theirs: a + node("x", under("a")) + b, want: a + node("x", under("a")) + c + b},
		{name: "a move takes a new child along", base: a + b + c, ours: b + c + a, theirs: a + node("x", under("a")) + b + c, want: b + c + a + node("x", under("a"))},
		{name: "a child takes the place of its removed parent", base: a + node("x", under("a")), ours: a + node("x", under("a")) + b, theirs: node("x"), want: node("x") + b},
		{name: "two moves", base: a + b + c + d + e, ours: b + c + d + e + a, theirs: a + b + d + c + e, want: b + d + c + e + a},
		{name: "two moves to the front", base: a + b + c + d, ours: c + a + b + d, theirs: d + a + b + c, want: d + c + a + b},
		{name: "an addition stays when its neighbour leaves", base: a + b + c, ours: d + a + b + c, theirs: b + c + a, want: d + b + c + a},
		{name: "one node added at two places", base: a + b, ours: c + a + b, theirs: a + b + c, conflicts: []string{"c  both changed the order here, differently"}},
		{name: "the same move", base: a + b, ours: b + a + c, theirs: d + b + a, want: d + b + a + c},
		{name: "one node moved to two places", base: a + b + c + d + e, ours: b + c + a + d + e, theirs: b + c + d + e + a,
			conflicts: []string{"a  both changed the order here, differently"}},
		{name: "moves that contradict", base: a + b + c, ours: b + a + c, theirs: a + c + b, conflicts: []string{"b  both changed the order here, differently"}},
		{name: "re-parented and changed", base: a + b, ours: a + node("b", at(2), under("a")), theirs: a + node("b", at(7)), want: a + node("b", at(7), under("a"))},
		{name: "a cycle", base: a + b, ours: a + node("b", at(2), under("a")), theirs: b + node("a", at(1), under("b")),
			conflicts: []string{"b  with the new parents of both sides, it would be its own ancestor", "a  with the new parents of both sides, it would be its own ancestor"}},
		{name: "a colour is one value", base: node("a"), ours: node("a", "color { x: 0 }"), theirs: node("a", "color { y: 0 }"),
			conflicts: []string{"a  color: ours has 0.0,1.0,1.0 and theirs 1.0,0.0,1.0, where it was 1.0,1.0,1.0"}},
		{name: "two overrides of a stub", base: template("t") + stub("t/a"), ours: template("t") + stub("t/a", faded), theirs: template("t") + stub("t/a", moved),
			want: template("t") + stub("t/a", both)},
		{name: "an override to the default", base: template("t") + stub("t/a"), ours: template("t") + stub("t/a", "overridden_fields: 30"), theirs: template("t") + stub("t/a", faded),
			conflicts: []string{"t/a  alpha: ours has 1.0 and theirs 0.5, where it was nothing"}},
		{name: "both bring a new stub", base: template("t"), ours: template("t") + stub("t/a", faded), theirs: template("t") + stub("t/a", moved), want: template("t") + stub("t/a", both)},
		{name: "stubs follow a renamed template", base: template("t") + stub("t/a"), ours: template("u") + stub("u/a"), theirs: template("t") + stub("t/a", faded) + stub("t/b"),
			want: template("u") + stub("u/a", faded) + stub("u/b")},
		{name: "a node renamed in its template", base: template("t") + stub("t/a"), ours: template("t") + stub("t/z"), theirs: template("t") + stub("t/a", faded), want: template("t") + stub("t/z", faded)},
		{name: "a new stub of a removed template", base: a + template("t") + stub("t/a"), ours: a, theirs: a + template("t") + stub("t/a") + stub("t/b")},
		{name: "an override in a removed template", base: a + template("t") + stub("t/a") + stub("t/b"), ours: a, theirs: a + template("t") + stub("t/a", faded) + stub("t/b"),
			conflicts: []string{"t/a  ours removed it, and theirs changed it"}},
		{name: "an override deep in a removed tree", base: a + b + node("t", under("b"), `type: TYPE_TEMPLATE template: "/t.gui"`) + stub("t/a") + inner(""), ours: a,
			theirs:    a + b + node("t", under("b"), `type: TYPE_TEMPLATE template: "/t.gui"`) + stub("t/a") + inner(faded) + stub("t/c"),
			conflicts: []string{"t/b  ours removed it, and theirs changed it"}},
		{name: "a new stub under a removed one", base: template("t") + stub("t/a"), ours: template("t"), theirs: template("t") + stub("t/a") + inner("")},
		{name: "two overrides in a layout", base: a + layout(), ours: a + layout(node("a", faded)), theirs: a + layout(node("a", moved)), want: a + layout(node("a", both))},
		{name: "both add a layout", base: a + b, ours: a + b + layout(node("b", faded)), theirs: a + b + layout(node("a", moved)), want: a + b + layout(node("a", moved), node("b", faded))},
		{name: "a layout follows a rename and a new parent", base: a + b + layout(), ours: a + node("z", at(2), under("a")) + layout(), theirs: a + b + layout(node("b", faded)),
			want: a + node("z", at(2), under("a")) + layout(node("z", faded, under("a")))},
		{name: "a layout overrides a removed node", base: a + b + layout(), ours: a + layout(), theirs: a + b + layout(node("b", faded)),
			conflicts: []string{"b (Wide)  theirs overrides it in this layout, and ours does not have it"}},
		{name: "a new node follows a renamed font", base: font("f") + text("a", "f"), ours: font("g") + text("a", "g"), theirs: font("f") + text("a", "f") + text("b", "f"),
			want: font("g") + text("a", "g") + text("b", "g")},
		{name: "one empty layout is not another", base: a + layout(), ours: a + `layouts { name: "Tall" }`, theirs: a + layout(node("a", moved)),
			orTheirs: a + `layouts { name: "Tall" }` + layout(node("a", moved)), conflicts: []string{"layout:Wide  ours removed it, and theirs changed it"}},
		{name: "one unused layer is not another", base: a + layer("x"), ours: a + layer("y"), theirs: node("a", at(1), `layer: "x"`) + layer("x"),
			orTheirs: node("a", at(1), `layer: "x"`) + layer("y") + layer("x"), conflicts: []string{`a  theirs gives it the layer "x", which ours does not have`}},
		{name: "a layer is known by its users", base: node("a", `layer: "x"`) + layer("x"), ours: node("a", `layer: "y"`) + layer("y"),
			theirs: node("a", `layer: "x"`) + node("b", `layer: "x"`) + layer("x"), want: node("a", `layer: "y"`) + node("b", `layer: "y"`) + layer("y")},
		{name: "a new node uses a removed font", base: font("f") + a, ours: a, theirs: font("f") + a + text("b", "f"),
			conflicts: []string{`b  theirs gives it the font "f", which ours does not have`}},
	})
}

func TestAGuessOfIdentityIsAConflict(t *testing.T) {
	hero, a, nudged := embedded("hero", ""), object("a", at(1)), object("a", "position { x: 1 y: 2 }")
	copied, moved := object("copy", at(1)), object("z", at(5))
	coin := `instances { id: "coin" prototype: "/coin.go" position { x: 7 } } `
	images := func(names ...string) string {
		return `images { image: "/` + strings.Join(names, `.png" } images { image: "/`) + `.png" }`
	}
	modifier := func(fields string) string { return "modifiers { type: MODIFIER_TYPE_DRAG " + fields + " } " }
	runAll(t, "collection", []scenario{
		{name: "a copy is not the original", base: scene(a), ours: scene(moved, copied), theirs: scene(nudged),
			orTheirs: scene(moved, copied, nudged), conflicts: []string{"a  ours removed it, and theirs changed it"}},
		{name: "a doubt costs nothing while the other side keeps away", base: scene(a), ours: scene(moved, copied), theirs: scene(a, hero), want: scene(moved, copied, hero)},
		{name: "a copy leaves no doubt about its original", base: scene(a), ours: scene(object("a", at(5)), copied), theirs: scene(nudged),
			want: scene(object("a", "position { x: 5 y: 2 }"), copied)},
		{name: "another addition leaves no doubt about a rename", base: scene(a), ours: scene(object("z", at(1)), coin), theirs: scene(nudged),
			want: scene(object("z", "position { x: 1 y: 2 }"), coin)},
		{name: "removed, and renamed and moved", base: scene(a, hero), ours: scene(hero), theirs: scene(moved, hero),
			conflicts: []string{`z  it was "a"; ours removed it, and theirs may have renamed it to "z"`}},
		{name: "removed by both, and something else added", base: scene(a, hero), ours: scene(hero), theirs: scene(coin, hero), want: scene(coin, hero)},
		{name: "replaced by both alike", base: scene(a), ours: scene(moved), theirs: scene(moved, hero), want: scene(moved, hero)},
		{name: "two names for an empty object", base: scene(hero), ours: scene(embedded("y", "")), theirs: scene(embedded("z", "")),
			conflicts: []string{`y  it was "hero"; ours may have renamed it to "y", and theirs may have renamed it to "z"`}},
		{name: "a new thing under an old name", base: scene(a), ours: scene(object("z", at(1)), object("a", at(9))), theirs: scene(nudged),
			orTheirs: scene(object("z", at(1)), nudged), conflicts: []string{"a  ours removed it, and theirs changed it"}},
		{name: "a copy of an equal neighbour", base: scene(object("b", at(1)), a), ours: scene(object("b", at(1)), copied, moved), theirs: scene(object("b", at(1)), nudged),
			orTheirs: scene(object("b", at(1)), copied, moved, nudged), conflicts: []string{"a  ours removed it, and theirs changed it"}},
		{name: "reordered, and renamed and changed", kind: "gui", base: node("a", at(1)) + node("b") + node("c"), ours: node("z", at(5)) + node("b") + node("c"),
			theirs: node("b") + node("c") + node("a", at(1)), want: node("b") + node("c") + node("z", at(5)),
			conflicts: []string{`z  it was "a"; ours may have renamed it to "z", and theirs changed it`}},
		{name: "two names for an image", kind: "atlas", base: images("a"), ours: images("b"), theirs: images("c"),
			conflicts: []string{`b  it was "a"; ours may have renamed it to "b", and theirs may have renamed it to "c"`}},
		{name: "a copy without a name", kind: "particlefx", base: modifier(at(1)), ours: modifier(at(5)) + modifier(at(1)), theirs: modifier("position { x: 1 y: 2 }"),
			orTheirs: modifier(at(5)) + modifier("position { x: 1 y: 2 }"), conflicts: []string{"1  ours may have put another in its place, and theirs changed it"}},
	})
}

func TestMergingOtherFiles(t *testing.T) {
	body := func(fields string, shapes ...string) string {
		text, index := `type: COLLISION_OBJECT_TYPE_STATIC mass: 0 friction: 0 restitution: 0 group: "g" `+fields, 0
		for _, shape := range shapes {
			id, data, _ := strings.Cut(shape, ":")
			count := strings.Count(data, ",") + 1
			text += fmt.Sprintf(" embedded_collision_shape { shapes { shape_type: %s position {} rotation {} index: %d count: %d id: %q } data: [%s] }",
				map[int]string{1: "TYPE_SPHERE", 3: "TYPE_BOX"}[count], index, count, id, data)
			index += count
		}
		return text
	}
	run := func(frames string) string {
		return `animations { id: "run" images { image: "/` + strings.Join(strings.Split(frames, ""), `.png" } images { image: "/`) + `.png" } }`
	}
	layer := func(cells ...string) string {
		text := `tile_set: "/a.tilesource" layers { id: "layer1" z: 0 `
		for _, cell := range cells {
			text += fmt.Sprintf("cell { x: %s y: %s tile: %s } ", cell[:len(cell)-2], cell[len(cell)-2:len(cell)-1], cell[len(cell)-1:])
		}
		return text + "}"
	}
	key := func(name, action string) string {
		return fmt.Sprintf("key_trigger { input: KEY_%s action: %q } ", name, action)
	}
	const sound = `sound: "/a.wav" `
	emitter := func(fields string) string { return `emitters { id: "e" ` + fields + " }" }
	curve := func(fields string) string { return "properties { key: EMITTER_KEY_SIZE_X " + fields + " }" }
	runAll(t, "collisionobject", []scenario{
		{name: "both add a shape", base: body("", ":1"), ours: body("", ":1", ":2,3,4"), theirs: body("", ":1", ":5"), want: body("", ":1", ":2,3,4", ":5")},
		{name: "a shape goes and the next is resized", base: body("", ":1", ":2,3,4"), ours: body("", ":2,3,4"), theirs: body("", ":1", ":2,3,9"), want: body("", ":2,3,9")},
		{name: "a shape is one value", base: body("", ":2,3,4"), ours: body("", ":9,3,4"), theirs: body("", ":2,9,4"), conflicts: []string{"0  both changed this shape"}},
		{name: "both resize a shape and add one", base: body("", ":2,3,4"), ours: body("", ":9,3,4", ":1"), theirs: body("", ":2,9,4", ":2"),
			want: body("", ":9,3,4", ":1", ":2"), orTheirs: body("", ":2,9,4", ":1", ":2"), conflicts: []string{"0  both changed this shape"}},
		{name: "a shape is named and resized", base: body("", ":1"), ours: body("", "feet:1"), theirs: body("", ":5"), want: body("", "feet:5")},
		{name: "mask is a set", base: body(`mask: ["a", "b"]`, ":1"), ours: body(`mask: ["b", "c"]`, ":1"), theirs: body(`mask: ["d", "b", "a", "c"]`, ":1"), want: body(`mask: ["b", "c", "d"]`, ":1")},
		{name: "what only check finds", base: body(""), ours: body(`collision_shape: "/a.convexshape"`), theirs: body("", ":1"),
			conflicts: []string{".  with the changes of both sides, collision_shape excludes the embedded shapes; keep one kind"}},
		{name: "an image moves and gets a pivot", kind: "atlas", base: `images { image: "/a/x.png" }`, ours: `images { image: "/b/x.png" }`,
			theirs: `images { image: "/a/x.png" pivot_y: 1 }`, want: `images { image: "/b/x.png" pivot_y: 1 }`},
		{name: "two images of one name", kind: "atlas", ours: `images { image: "/a/x.png" }`, theirs: `images { image: "/b/x.png" }`,
			conflicts: []string{"x  both added it, differently"}},
		{name: "frames", kind: "atlas", base: run("abac"), ours: run("xabac"), theirs: run("abcy"), want: run("xabcy")},
		{name: "one frame at two places", kind: "atlas", base: run("ab"), ours: run("xab"), theirs: run("abx"), want: run("xabx")},
		{name: "one frame replaced twice", kind: "atlas", base: run("abc"), ours: run("axc"), theirs: run("ayc"),
			conflicts: []string{`run/1  image: ours has "/x.png" and theirs "/y.png", where it was "/b.png"`}},
		{name: "cells", kind: "tilemap", base: layer("001", "101"), ours: layer("002", "101", "-101"), theirs: layer("001", "203", "013"), want: layer("002", "203", "-101", "013")},
		{name: "cells in conflict", kind: "tilemap", base: layer("001"), ours: layer("002", "102", "552"), theirs: layer("103", "663"),
			want: layer("002", "102", "552", "663"), orTheirs: layer("103", "552", "663"), conflicts: []string{"layer1  both changed the tiles at 0,0 to 1,0"}},
		{name: "two actions for a key", kind: "input_binding", base: key("A", "left"), ours: key("A", "left") + key("A", "back"), theirs: key("A", "west") + key("B", "fire"),
			want: key("A", "west") + key("A", "back") + key("B", "fire")},
		{name: "a property that the editor left out", kind: "particlefx", base: emitter(""), ours: emitter(curve("points { y: 2 }")), theirs: emitter(curve("points { y: 0 } spread: 1")),
			want: emitter(curve("points { y: 2 } spread: 1"))},
		{name: "a curve is one value", kind: "particlefx", base: emitter(curve("points { y: 1 }")), ours: emitter(curve("points { y: 2 }")), theirs: emitter(curve("points { x: 1 y: 1 }")),
			conflicts: []string{"e  properties[EMITTER_KEY_SIZE_X].points: ours has [{y: 2.0}] and theirs [{x: 1.0, y: 1.0}], where it was [{y: 1.0}]"}},
		{name: "unknown fields", kind: "sound", base: sound + "echo { wet: 1 }", ours: sound + "echo { wet: 2 }", theirs: sound + `echo { wet: 1.0 room: "hall" } tag: ON`,
			want: sound + `echo { wet: 2 room: "hall" } tag: ON`},
		{name: "an unknown field may be singular", kind: "sound", base: sound, ours: sound + "pitch: 1", theirs: sound + "pitch: 2",
			conflicts: []string{".  pitch: ours has 1 and theirs 2, where it was nothing"}},
		{name: "an unknown list", kind: "sound", base: sound + `fx { id: "a" } fx { id: "b" }`, ours: sound + `fx { id: "a" x: 1 } fx { id: "b" }`, theirs: sound + `fx { id: "a" } fx { id: "c" }`,
			want: sound + `fx { id: "a" x: 1 } fx { id: "c" }`},
		{name: "an unknown component", kind: "go", base: component("a", "water", "x: 1\n"), ours: component("a", "water", "x: 2\n"),
			theirs: component("a", "water", "x: 1\ny: 1\n") + component("b", "water", "z : [1]") + component("c", "json", `{"a": 1}`),
			want:   component("a", "water", "x: 2\ny: 1\n") + component("b", "water", "z : [1]") + component("c", "json", `{"a": 1}`)},
		{name: "another type of component", kind: "go", base: component("a", "sound", sound), ours: component("a", "sound", sound+"gain: 2"), theirs: component("a", "factory", `prototype: "/a.go"`),
			conflicts: []string{"a  both changed it, and one made it another type"}},
	})
}

// These compare bytes, and nothing is formatted first.
func TestMergingKeepsTheText(t *testing.T) {
	const oldSprite = "tile_set: \"/a.atlas\"\ndefault_animation: \"a\"\nblend_mode: BLEND_MODE_ALPHA\n"
	const material = "material: \"/builtins/materials/sprite.material\"\n"
	textures := func(path string) string {
		return "textures {\n  sampler: \"texture_sampler\"\n  texture: \"" + path + "\"\n}\n"
	}
	const handWritten = "instances {\n\tprototype: '/é.go' # why\n\tid: \"a\"\n\tposition { x: 1, y: 0 }\n\tscale: 2\n}\n"
	sound, older := component("a", "sound", "")+"\n", strings.TrimSpace(component("s", "sprite", oldSprite))+"\n"
	swap := strings.NewReplacer
	for name, c := range map[string]struct{ kind, base, ours, theirs, want string }{
		"theirs only upgraded": {"sprite", oldSprite, swap(`"a"`, `"b"`).Replace(oldSprite), "default_animation: \"a\"\n" + material + textures("/a.atlas"), swap(`"a"`, `"b"`).Replace(oldSprite)},
		"ours upgraded": {"sprite", oldSprite, "default_animation: \"b\"\n" + material + textures("/a.atlas"), swap("/a.", "/b.").Replace(oldSprite),
			"default_animation: \"b\"\n" + material + textures("/b.atlas")},
		"theirs upgraded and changed what moved": {"sprite", oldSprite, swap(`"a"`, `"b"`).Replace(oldSprite), "default_animation: \"a\"\n" + material + textures("/b.atlas"),
			"default_animation: \"b\"\n" + material + "blend_mode: BLEND_MODE_ALPHA\n" + textures("/b.atlas")},
		"two older editors": {"sprite", oldSprite, swap(`"a"`, `"b"`).Replace(oldSprite), swap("/a.", "/b.").Replace(oldSprite), swap(`"a"`, `"b"`, "/a.", "/b.").Replace(oldSprite)},
		"CRLF, a BOM and no last line break": {"sound", "sound: \"/a.wav\"\n", "\uFEFFsound: '/b.wav'\r\ngain: 2", "sound: \"/a.wav\"\npan: 1\n",
			"\uFEFFsound: '/b.wav'\r\ngain: 2\r\npan: 1"},
		"markers in CRLF": {"sound", "gain: 5\n", "\uFEFFgain: 2\r\npan: 1", "gain: 3\n", "\uFEFF<<<<<<< ours\r\ngain: 2\r\n=======\r\ngain: 3\r\n>>>>>>> theirs\r\npan: 1"},
		"comments": {"sound", "# old\nsound: \"/a.wav\" # stale\ngain: 2.0\npan: 1.0\n", "# old\nsound: \"/b.wav\" # stale\n# ours\ngain: 2.0\npan: 1.0\n",
			"# new\nsound: \"/a.wav\"\ngain: 2.0 # loud\n# why\npan: 1.0\n# end\n", "# new\nsound: \"/b.wav\"\n# ours\ngain: 2.0 # loud\n# why\npan: 1.0\n# end\n"},
		"a comment in a new block": {"go", "", "components {\n  id: \"a\"\n  component: \"/a.script\"\n}\n", "# b\ncomponents {\n  id: \"b\" # short\n  component: \"/b.script\"\n}\n",
			"components {\n  id: \"a\"\n  component: \"/a.script\"\n}\n# b\ncomponents {\n  id: \"b\" # short\n  component: \"/b.script\"\n}\n"},
		"an addition keeps its spelling": {"collection", "name: \"a\"\n", "name: \"b\"\r\n", "name: \"a\"\n" + handWritten,
			"name: \"b\"\r\n" + swap("\n", "\r\n").Replace(handWritten)},
		"an addition follows a rename and keeps the rest": {"gui", "nodes { id: \"a\" alpha: 0.5 }\n", "nodes { id: \"z\" alpha: 0.5 }\n",
			"nodes { id: \"a\" alpha: 0.5 }\nnodes { parent: \"a\" id: 'b' size: < x: 1, y: 0 > }\n",
			"nodes { id: \"z\" alpha: 0.5 }\nnodes { parent: \"z\" id: 'b' size: < x: 1, y: 0 > }\n"},
		"an older component is not upgraded": {"collection", embedded("a", sound), embedded("a", sound) + embedded("b", ""), embedded("a", sound+older),
			embedded("a", sound+older) + embedded("b", "")},
		"an older field is not upgraded": {"sprite", "default_animation: \"a\"\n" + material, "default_animation: \"b\"\n" + material,
			"tile_set: \"/a.atlas\"\ndefault_animation: \"a\"\n" + material, "tile_set: \"/a.atlas\"\ndefault_animation: \"b\"\n" + material},
		"a new field keeps its defaults": {"go", "components {\n  id: \"a\"\n}\n", "components {\n  id: \"a\"\n  component: \"/a.script\"\n}\n",
			"components {\n\tid: \"a\"\n\tposition {\n\t\tx: 1\n\t\ty: 0\n\t}\n}\n",
			"components {\n  id: \"a\"\n  component: \"/a.script\"\n  position {\n  \tx: 1\n  \ty: 0\n  }\n}\n"},
		"a new tile keeps its defaults": {"tilemap", "layers { id: \"a\" z: 0 }", "layers { id: \"a\" z: 1 }", "layers { id: \"a\" z: 0 cell { x: 1 y: 0 tile: 2 h_flip: 0 } }",
			"layers { id: \"a\" z: 1 cell { x: 1 y: 0 tile: 2 h_flip: 0 } }"},
		"settings by key": {"project", "[display]\nwidth = 800\n", "[display]\nwidth = 640\n\n[sound]\ngain = 2\n", "[display]\nwidth=800.0\nheight = 640\n\n[my]\nkey = é\n",
			"[display]\nwidth = 640\nheight = 640\n\n[sound]\ngain = 2\n\n[my]\nkey = é\n"},
		"only defaults": {"project", "[display]\nwidth = 960\n", "[display]\nwidth = 960\nheight = 3\n", "[display]\nfullscreen = 0\n",
			"[display]\nheight = 3\nfullscreen = 0\n"},
		"numbered libraries": {"project", "[project]\n", dependencies("a-2.zip"), dependencies("a-3.zip"), dependencies("a-2.zip", "a-3.zip")},
		"two plain versions of a library": {"project", dependencies("a-1.zip"), dependencies("a-2.zip"), dependencies("a-3.zip"),
			"[project]\n<<<<<<< ours\ndependencies#0 = https://example.com/a-2.zip\n=======\ndependencies#0 = https://example.com/a-3.zip\n>>>>>>> theirs\n"},
		"a setting in conflict": {"project", "[project]\ntitle = a\nversion = 2\n", "[project]\ntitle = b\nversion = 2\n", "[project]\ntitle = c\nversion = 3\n",
			"[project]\n<<<<<<< ours\ntitle = b\n=======\ntitle = c\n>>>>>>> theirs\nversion = 3\n"},
		"dependencies": {"project", dependencies("a/archive/1", "b/archive/1"), dependencies("b/archive/1", "c/archive/1"), dependencies("a/archive/1", "b/archive/2", "d/archive/1"),
			dependencies("b/archive/2", "c/archive/1", "d/archive/1")},
		"two versions of a library": {"project", "[project]\n", dependencies("a-1.2.zip"), dependencies("a-1.3.zip"),
			"[project]\n<<<<<<< ours\ndependencies#0 = https://example.com/a-1.2.zip\n=======\ndependencies#0 = https://example.com/a-1.3.zip\n>>>>>>> theirs\n"},
		"lists between commas": {"project", "[project]\ndependencies = a\ncustom_resources = /x\n", "[project]\ndependencies = a,b\ncustom_resources = /x, /y\n",
			"[project]\ndependencies#0 = a\ndependencies#1 = c\ncustom_resources = /z\n", "[project]\ndependencies = a,b,c\ncustom_resources = /y, /z\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := string(merged(t, c.kind, c.base, c.ours, c.theirs, merge.Mark).Content); got != c.want {
				t.Errorf("got\n%q\nwant\n%q", got, c.want)
			}
		})
	}
}

func dependencies(paths ...string) string {
	text := "[project]\n"
	for i, path := range paths {
		text += fmt.Sprintf("dependencies#%d = https://example.com/%s\n", i, path)
	}
	return text
}

func TestALimitThatOnlyBothExceedIsAWarning(t *testing.T) {
	const limit = "max_nodes: 1"
	if got := merged(t, "gui", limit, node("a")+limit, node("b")+limit, merge.Mark); len(got.Conflicts) > 0 || len(got.Warnings) != 1 {
		t.Errorf("conflicts %v, warnings %q", got.Conflicts, got.Warnings)
	}
}

func TestWhatCannotBeMergedByMeaningIsAnError(t *testing.T) {
	for name, theirs := range map[string]string{
		"a.go": "package main\n", "a.sound": "gain {", "b.sound": "loopcount: 1.5", "b.go": component("a", "sound", "gain {"),
		"game.project": "<<<<<<< ours\n", "b.project": "# a comment\n",
	} {
		_, err := merge.Bytes(nil, []byte("\n"), []byte(theirs), merge.Options{Name: name})
		if err == nil || errors.Is(err, tree.ErrGoSource) != (name == "a.go") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
