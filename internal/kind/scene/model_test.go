package scene_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/testutil/corpus"
)

// The model is a collection, main, that top holds as "level". Every object may have labels and
// scripts, and a script's speed may be overridden in its object, in main and in top.
const (
	mainFile     = "main.collection"
	topFile      = "top.collection"
	defaultSpeed = 7
)

type modelComponent struct {
	text  string // of a label
	speed int    // of a script; 0 is no override
}

type modelObject struct {
	parent       string
	local        matrix
	prototype    string                    // empty when embedded
	components   map[string]modelComponent // shared by the objects of one prototype
	inMain, atop map[string]int
}

type world struct {
	folder
	t       *rapid.T
	objects map[string]*modelObject
	count   int
	bom     string
	newline string
}

func isScript(id string) bool { return strings.HasPrefix(id, "script") }

func TestRandomEditsMatchAModel(t *testing.T) {
	temporary := t.TempDir()
	corpus.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(temporary, "")
		if err != nil {
			t.Fatal(err)
		}
		w := &world{folder: folder{t, dir}, t: t, objects: map[string]*modelObject{}}
		w.bom, w.newline = rapid.SampledFrom([]string{"", "", "\uFEFF"}).Draw(t, "mark"), rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		w.write("game.project", "")
		w.write("a.script", fmt.Sprintf(`go.property("speed", %d)`, defaultSpeed))
		w.write(mainFile, w.bom+`name: "main"`+w.newline+"scale_along_z: 0"+w.newline)
		w.script(topFile, "new", "add collection level collection=/"+mainFile)
		actions := map[string]func(*rapid.T){"": func(*rapid.T) { w.compare() }}
		for name, action := range map[string]func(){
			"add": w.add, "add component": w.addComponent, "rm": w.remove, "rm component": w.removeComponent,
			"rename": w.rename, "rename component": w.renameComponent, "parent": w.reparent, "copy": w.copy,
			"extract or embed": w.extractOrEmbed, "override": w.override, "set": w.set, "set text": w.setText, "unset": w.unset,
		} {
			actions[name] = func(*rapid.T) { action() }
		}
		for range 2 {
			w.add()
			w.addComponent()
		}
		t.Repeat(actions)
	})
}

func (w *world) do(verb string, args ...string) { w.run(append([]string{verb, mainFile}, args...)...) }

func (w *world) freshID(stems ...string) string {
	w.count++
	return rapid.SampledFrom(stems).Draw(w.t, "stem") + strconv.Itoa(w.count) + "x"
}

func (w *world) freshObjectID() string { return w.freshID("a", "z", "é 敵", `q"\n`) }

func pickKey[V any](w *world, from map[string]V) string {
	if len(from) == 0 {
		w.t.Skip("nothing to pick")
	}
	return rapid.SampledFrom(slices.Sorted(maps.Keys(from))).Draw(w.t, "id")
}

func (w *world) pick() (string, *modelObject) {
	id := pickKey(w, w.objects)
	return id, w.objects[id]
}

// home returns the file in which an object's component is edited, and its address there.
func (w *world) home(id, component string) (file, address string) {
	if prototype := w.objects[id].prototype; prototype != "" {
		return prototype, component
	}
	return mainFile, id + "#" + component
}

func (w *world) place(id string) matrix {
	if id == "" {
		return scaling(1)
	}
	return w.place(w.objects[id].parent).times(w.objects[id].local)
}

func (w *world) under(id, ancestor string) bool {
	return id != "" && (id == ancestor || w.under(w.objects[id].parent, ancestor))
}

func (w *world) add() {
	id, o := w.freshObjectID(), &modelObject{local: scaling(1), components: map[string]modelComponent{}, inMain: map[string]int{}, atop: map[string]int{}}
	if len(w.objects) > 0 && rapid.Bool().Draw(w.t, "as a child") {
		o.parent, _ = w.pick()
	}
	w.objects[id] = o
	w.do("add", append([]string{"object", id, "--parent", cmp.Or(o.parent, ".")}, w.transform(o)...)...)
}

func (w *world) transform(o *modelObject) []string {
	var position, angles [3]float64
	for i := range 3 {
		position[i] = float64(rapid.IntRange(-40, 40).Draw(w.t, "position")) / 4
		angles[i] = rapid.SampledFrom([]float64{0, 0, 90, -90, 180, 30, -17.5, 270}).Draw(w.t, "angle")
	}
	scale := rapid.SampledFrom([]float64{1, 1, 1.25, 0.8}).Draw(w.t, "scale")
	o.local = turning(1, angles[1]).times(turning(2, angles[2])).times(turning(0, angles[0])).times(scaling(scale)).at(position)
	return []string{
		fmt.Sprintf("position=%v,%v,%v", position[0], position[1], position[2]),
		fmt.Sprintf("euler=%v,%v,%v", angles[0], angles[1], angles[2]), fmt.Sprint("scale=", scale),
	}
}

func (w *world) text() string {
	parts := rapid.SampledFrom([]string{"a", " ", `"`, "'", `\`, `C:\new`, "\n", "\r\n", "\t", "مرحبا", "😀", "#", "{", "[", "=", ","})
	return strings.Join(rapid.SliceOfN(parts, 0, 5).Draw(w.t, "text"), "")
}

func (w *world) addComponent() {
	id, o := w.pick()
	component := w.freshID("script", "label")
	file, address := w.home(id, component)
	if isScript(component) {
		o.components[component] = modelComponent{}
		w.run("add", file, "component", address, "component=/a.script")
	} else {
		o.components[component] = modelComponent{text: w.text()}
		w.run("add", file, "label", address, "text="+o.components[component].text)
	}
}

func (w *world) remove() {
	id, o := w.pick()
	recursive := rapid.Bool().Draw(w.t, "recursive")
	w.do("rm", id, "--recursive="+strconv.FormatBool(recursive))
	kept := maps.Clone(w.objects)
	for other, child := range w.objects {
		if other == id || recursive && w.under(other, id) {
			delete(kept, other)
		} else if child.parent == id {
			child.parent, child.local = o.parent, o.local.times(child.local)
		}
	}
	w.objects = kept
}

func (w *world) removeComponent() {
	id, o := w.pick()
	component := pickKey(w, o.components)
	file, address := w.home(id, component)
	w.run("rm", file, address)
	delete(o.components, component)
}

func move[V any](in map[string]V, from, to string) {
	if v, found := in[from]; found {
		in[to] = v
		delete(in, from)
	}
}

func (w *world) rename() {
	old, _ := w.pick()
	id := w.freshObjectID()
	w.do("rename", old, id)
	move(w.objects, old, id)
	for _, o := range w.objects {
		if o.parent == old {
			o.parent = id
		}
	}
}

func (w *world) renameComponent() {
	id, o := w.pick()
	old := pickKey(w, o.components)
	file, address := w.home(id, old)
	w.count++
	fresh := old + strconv.Itoa(w.count) + "é"
	w.run("rename", file, address, fresh)
	move(o.components, old, fresh)
	for _, other := range w.objects {
		if other == o || o.prototype != "" && other.prototype == o.prototype {
			move(other.inMain, old, fresh)
			move(other.atop, old, fresh)
		}
	}
}

func (w *world) reparent() {
	id, o := w.pick()
	parent, keep := "", rapid.Bool().Draw(w.t, "keep world")
	if rapid.IntRange(0, 3).Draw(w.t, "attach") > 0 {
		parent, _ = w.pick()
	}
	before := w.read(mainFile)
	_, stderr, status := w.try("parent", mainFile, id, cmp.Or(parent, "."), "--keep-world="+strconv.FormatBool(keep))
	switch cycle := w.under(parent, id); {
	case cycle != (status == 1), cycle && w.read(mainFile) != before:
		w.t.Fatalf("putting %s under %s (a cycle: %v): exit %d\n%s", id, parent, cycle, status, stderr)
	case !cycle && keep:
		o.parent, o.local = parent, w.place(parent).inverse().times(w.place(id))
	case !cycle:
		o.parent = parent
	}
}

func (w *world) copy() {
	id, _ := w.pick()
	if len(w.objects) > 12 {
		w.t.Skip("there are enough")
	}
	ids := map[string]string{id: w.freshObjectID()}
	w.do("copy", id, ids[id])
	// A child's copy gets a number. The order in which those are handed out is not modelled.
	root := w.parse(mainFile).Root()
	var clone func(original, parent string)
	clone = func(original, parent string) {
		o := *w.objects[original]
		if o.parent, o.inMain, o.atop = parent, maps.Clone(o.inMain), map[string]int{}; o.prototype == "" {
			o.components = maps.Clone(o.components)
		}
		w.objects[ids[original]] = &o
		unclaimed := scene.Children(scene.Instance(root, ids[original]))
		for _, child := range scene.Children(scene.Instance(root, original)) {
			i := slices.IndexFunc(unclaimed, func(n document.Node) bool { return sameBelow(n, child) })
			if i < 0 || w.objects[unclaimed[i].Key()] != nil {
				w.t.Fatalf("%s has no copy with a new id", child.Key())
			}
			ids[child.Key()], unclaimed = unclaimed[i].Key(), slices.Delete(unclaimed, i, i+1)
			clone(child.Key(), ids[original])
		}
	}
	clone(id, w.objects[id].parent)
}

// sameBelow compares two objects and their descendants in all but the numbers at the end of their ids.
func sameBelow(a, b document.Node) bool {
	var describe func(n document.Node) string
	describe = func(n document.Node) string {
		var parts []string
		for _, child := range scene.Children(n) {
			parts = append(parts, describe(child))
		}
		slices.Sort(parts)
		return fmt.Sprint(strings.TrimRight(n.Key(), "0123456789"), n.String("prototype"), n.String("data"), storedMatrix(n), n.MeaningOf("component_properties"), parts)
	}
	return describe(a) == describe(b)
}

func (w *world) extractOrEmbed() {
	id, o := w.pick()
	if o.prototype == "" {
		o.prototype = w.freshID("file") + ".go"
		w.do("extract", id, o.prototype)
		return
	}
	w.do("embed", id)
	o.prototype, o.components = "", maps.Clone(o.components)
	for component, speed := range o.inMain {
		if _, exists := o.components[component]; exists && speed != 0 {
			o.components[component] = modelComponent{speed: speed}
		}
	}
	clear(o.inMain)
}

func (w *world) override() {
	id, o := w.pick()
	component := pickKey(w, o.components)
	if !isScript(component) {
		w.t.Skip("not a script")
	}
	speed := rapid.IntRange(0, 5).Draw(w.t, "speed")
	change := map[bool]string{true: "--unset=speed", false: fmt.Sprint("speed=", speed)}[speed == 0]
	switch level := rapid.IntRange(0, 2).Draw(w.t, "level"); {
	case level == 0:
		w.run("override", topFile, "level/"+id+"#"+component, change)
		o.atop[component] = speed
	case level == 1 && o.prototype != "":
		w.do("override", id+"#"+component, change)
		o.inMain[component] = speed
	default:
		file, address := w.home(id, component)
		w.run("override", file, address, change)
		o.components[component] = modelComponent{speed: speed}
	}
}

func (w *world) set() {
	id, o := w.pick()
	w.do("set", append([]string{id}, w.transform(o)...)...)
}

func (w *world) setText() {
	id, o := w.pick()
	component := pickKey(w, o.components)
	if isScript(component) {
		w.t.Skip("not a label")
	}
	o.components[component] = modelComponent{text: w.text()}
	file, address := w.home(id, component)
	w.run("set", file, address, "text="+o.components[component].text)
}

func (w *world) unset() {
	if id, o := w.pick(); rapid.Bool().Draw(w.t, "position") {
		w.do("unset", id, "position")
		o.local = o.local.at([3]float64{})
	} else {
		w.do("unset", id, "rotation", "scale")
		o.local = scaling(1).at(o.local.position())
	}
}

func (w *world) compare() {
	source, root := w.read(mainFile), w.parse(mainFile).Root()
	fail := func(format string, args ...any) { w.t.Fatalf("%s\n%s", fmt.Sprintf(format, args...), source) }
	formatted, err := w.parse(mainFile).Format()
	if plain := strings.ReplaceAll(string(formatted), "\r\n", "\n"); err != nil || source != w.bom+strings.ReplaceAll(plain, "\n", w.newline) || !w.inEditorForm(topFile) {
		fail("a file left its form (%v)", err)
	}
	if len(scene.Instances(root)) != len(w.objects) {
		fail("want the objects %q", slices.Sorted(maps.Keys(w.objects)))
	}
	parents := scene.Parents(root)
	for id, o := range w.objects {
		n := scene.Instance(root, id)
		if children := n.Strings("children"); !n.Exists() || parents[n].Key() != o.parent || !slices.IsSorted(children) || len(children) != len(scene.Children(n)) {
			fail("want %s under %q, with its children in order", id, o.parent)
		}
		if !o.local.near(storedMatrix(n)) {
			fail("%s has the transform %v, want %v", id, storedMatrix(n), o.local)
		}
		if want := w.place(id); !want.near(want.at(inWorld(n, parents).Position)) {
			fail("%s is at %v in the world, want %v", id, inWorld(n, parents).Position, want.position())
		}
		body := n.Data()
		if o.prototype != "" {
			body = w.parse(o.prototype).Root()
		}
		if strings.TrimPrefix(n.String("prototype"), "/") != o.prototype || len(scene.Components(body)) != len(o.components) {
			fail("want %s to have the prototype %q and the components %v", id, o.prototype, o.components)
		}
		for name, c := range o.components {
			got, want := scene.Component(body, name).Data().String("text"), c.text
			if isScript(name) {
				got, want = w.run("get", topFile, "level/"+id+"#"+name, "speed"), fmt.Sprintf("%d.0\n", cmp.Or(o.atop[name], o.inMain[name], c.speed, defaultSpeed))
			}
			if got != want || !scene.Component(body, name).Exists() {
				fail("%s#%s has %q, want %q", id, name, got, want)
			}
		}
	}
}

// inWorld returns where an object stands in its collection.
func inWorld(object document.Node, parents map[document.Node]document.Node) geom.Transform {
	world := field.Transform(object)
	for steps := 0; parents[object].Exists() && steps < len(parents); steps++ {
		object = parents[object]
		world, _ = field.Transform(object).Compose(world)
	}
	return world
}
