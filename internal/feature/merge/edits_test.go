package merge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/upgrade"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/corpus"
)

// This file makes random edits with refold's own verbs and with the document, and not with anything that merges.

// An edit says what it touches, so that independent ones can be told from the rest.
type edit struct {
	about  string
	phase  int      // fields are set first and names change last, so that each edit still finds its place
	family []string // the top-level things that it needs for itself
	field  string   // for a single field, which one
	apply  func(src []byte) ([]byte, error)
}

const (
	setting = iota
	restructuring
	renaming
)

// A subject is a file to edit, with the project around it if it has one.
type subject struct {
	corpus.File
	scratch string
}

func (s subject) parse(src []byte) *document.Document { return document.Parse(s.Relative, s.Type, src) }

// verb runs a command line on a copy of the file. The word FILE stands for it.
func (s subject) verb(t *testing.T, phase int, family []string, words ...string) edit {
	return edit{about: strings.Join(words, " "), phase: phase, family: family, apply: func(src []byte) ([]byte, error) {
		name := "file." + s.Type.Extension
		if err := os.WriteFile(filepath.Join(s.scratch, name), src, 0o644); err != nil {
			t.Fatal(err)
		}
		line := slices.Clone(words)
		line[slices.Index(line, "FILE")] = name
		op, args, err := ops.Parse(line)
		if err != nil {
			t.Fatal(err)
		}
		session := ops.NewSession(t.Context(), ops.Options{Dir: s.scratch, DryRun: true})
		if _, err := session.Do(op, args); err != nil {
			return nil, err
		}
		return session.Bytes(name)
	}}
}

func blocks(root document.Node) (all []document.Node) {
	root.Walk(func(n document.Node) bool {
		if n.Message() != nil {
			all = append(all, n)
		}
		return true
	})
	return all
}

func top(n document.Node) document.Node {
	for n.Parent().Parent().Exists() {
		n = n.Parent()
	}
	return n
}

// familyOf names the tree of objects or nodes that a block is in, or else its top-level entry.
func familyOf(n document.Node) string {
	root := n.Document().Root()
	if n = top(n); n == root {
		return "."
	}
	for range 100 {
		parent := root.Find("nodes", n.String("parent"))
		for _, mention := range root.Mentions("children", n.Key()) {
			parent = mention.Parent()
		}
		if !parent.Exists() || n.Key() == "" {
			break
		}
		n = parent
	}
	if n.Key() == "" {
		return n.Name()
	}
	return n.Key()
}

// plain lists the fields that name nothing and depend on nothing.
var plain = strings.Fields(`x y z fps friction restitution linear_damping gain text default_animation group blend_mode playback
	flip_horizontal margin inner_padding leading tracking max_particle_count duration action alpha enabled pivot is_visible
	fov near_z max_nodes size outline_width tile_margin spread load_dynamically exclude wrap_u vertex_space loopcount`)

// setField changes a plain field of some block.
func (s subject) setField(r *rapid.T, root document.Node) (edit, bool) {
	all := blocks(root)
	index := rapid.IntRange(0, len(all)-1).Draw(r, "block")
	block := all[index]
	unit := block // what must not be edited from both sides at once
	for at := block; at.Exists(); at = at.Parent() {
		f := at.Field()
		switch {
		case at.Is("TileCell"), at.Is("GuiLayout"), at.Is("GuiNode") && at.Bool("template_node_child"), at.Is("Constant"):
			return edit{}, false
		case at.Is("Shape"), at.Name() == "rotation", f != nil && f.Is(schema.Colour):
			unit = at
		case at.Name() == "points":
			unit = at.Parent()
		}
	}
	var fields []*schema.Field
	for i := range block.Message().Fields {
		if f := &block.Message().Fields[i]; slices.Contains(plain, f.Name) && f.Kind != schema.Block && !f.Is(schema.Repeated) {
			fields = append(fields, f)
		}
	}
	if len(fields) == 0 {
		return edit{}, false
	}
	f := rapid.SampledFrom(fields).Draw(r, "field")
	number := rapid.IntRange(1, 9).Draw(r, "number")
	spelled := strconv.Itoa(number)
	switch {
	case f.Is(schema.Switch):
		spelled = strconv.Itoa(number % 2)
	case f.Kind == schema.Bool:
		spelled = strconv.FormatBool(number%2 == 0)
	case f.Kind == schema.Enum:
		spelled = rapid.SampledFrom(f.Enum().Names()).Draw(r, "name")
	case f.Kind.IsFloat():
		spelled += ".5"
	case f.Name == "text":
		spelled = "say \"" + spelled + "\" {\né"
	}
	e := edit{about: fmt.Sprintf("%s %s.%s=%s", block.Target(), block.Name(), f.Name, spelled), family: []string{familyOf(block)}}
	if e.field = strconv.Itoa(slices.Index(all, unit)); unit == block && !block.Is("Shape") && block.Name() != "rotation" && block.Message().Axes == 0 {
		e.field += f.Name
	} else if block.Name() == "position" && unit == block {
		e.field += f.Name
	}
	e.apply = func(src []byte) ([]byte, error) {
		doc := s.parse(src)
		if now := blocks(doc.Root()); len(now) == len(all) {
			now[index].Set(f.Name, spelled)
			return doc.Bytes()
		}
		return nil, fmt.Errorf("a block went, so block %d is another", index)
	}
	return e, true
}

func things(root document.Node, kinds ...string) (found []document.Node) {
	for _, n := range blocks(root) {
		if slices.Contains(kinds, n.Message().Name) && !n.Parent().Is("GuiLayout") && n.Target() != "" {
			found = append(found, n)
		}
	}
	return found
}

// draw returns an edit that suits the file. Fresh is a name that the file lacks.
func (s subject) draw(t *testing.T, r *rapid.T, root document.Node, fresh string) (edit, bool) {
	pick := func(kinds ...string) (document.Node, []string, bool) {
		found := things(root, kinds...)
		if len(found) == 0 {
			return document.Node{}, nil, false
		}
		n := rapid.SampledFrom(found).Draw(r, "thing")
		return n, []string{familyOf(n)}, true
	}
	nested := []string{"Instance", "EmbeddedInstance", "GuiNode"}
	named := append([]string{"CollectionInstance", "Component", "EmbeddedComponent", "AtlasAnimation", "TileAnimation", "TileLayer", "Emitter", "Constant"}, nested...)
	number := strconv.Itoa(rapid.IntRange(1, 6).Draw(r, "number"))
	switch rapid.SampledFrom(strings.Fields("set set set add add rm rename resource parent copy move shape tiles override frame")).Draw(r, "edit") {
	case "add":
		words := map[string]string{
			"collection": "object " + fresh + " position=" + number + ",7", "go": "label " + fresh + " text=" + fresh, "gui": "box " + fresh,
			"atlas": "animation " + fresh, "tilemap": "layer " + fresh + " z=0." + number, "particlefx": "emitter " + fresh, "tilesource": "animation " + fresh,
			"material": "constant " + fresh,
		}[s.Type.Extension]
		line, family := strings.Fields("add FILE "+words), []string{fresh}
		if parent, own, ok := pick(nested...); ok && number > "3" {
			line, family = append(line, "--parent", parent.Target()), append(family, own...)
		}
		return s.verb(t, restructuring, family, line...), words != ""
	case "rm":
		n, family, ok := pick(append(named, "Shape", "Modifier")...)
		return s.verb(t, restructuring, family, "rm", "FILE", n.Target(), "--recursive="+strconv.FormatBool(number > "3")), ok && !n.Bool("template_node_child")
	case "rename":
		n, family, ok := pick(named...)
		return s.verb(t, renaming, append(family, fresh), "rename", "FILE", n.Target(), fresh), ok
	case "resource":
		n, family, ok := pick("GuiFont", "GuiTexture", "GuiLayer")
		return s.verb(t, renaming, append(family, fresh), "rename", "FILE", n.Target(), fresh), ok
	case "parent":
		n, family, ok := pick(nested...)
		parent, other, _ := pick(nested...)
		return s.verb(t, restructuring, append(family, other...), "parent", "FILE", n.Target(), parent.Target()), ok
	case "copy":
		n, family, ok := pick(nested...)
		return s.verb(t, restructuring, append(family, fresh, "copies"), "copy", "FILE", n.Target(), fresh), ok
	case "move":
		n, family, ok := pick("GuiNode", "Emitter", "GuiLayer")
		if !ok {
			return edit{}, false
		}
		return s.moveToFront(n, append(family, "order")), true
	case "shape":
		for _, body := range blocks(root) {
			if target := body.Target(); body.Is("CollisionObject") && target != "" && body.String("collision_shape") == "" {
				return s.verb(t, restructuring, []string{familyOf(body)}, "add", "FILE", "sphere", target+"/"+fresh, "radius="+number), true
			}
		}
	case "tiles":
		n, family, ok := pick("TileLayer")
		tile := rapid.SampledFrom([]string{"none", "1", "2"}).Draw(r, "tile")
		e := s.verb(t, setting+1, family, "tiles", "fill", "FILE", n.Target(), "--from=-2,"+number, "--to=4,"+number, "--tile="+tile)
		e.field = n.Target() + " row " + number
		return e, ok
	case "override":
		n, family, ok := pick("GuiNode", "Instance", "Component")
		name := rapid.SampledFrom([]string{"alpha", "position.x"}).Draw(r, "name")
		line := []string{"set", "FILE", n.Target(), name + "=0." + number}
		if layout := root.First("layouts"); layout.Exists() && number > "3" {
			line = append(line, "--layout", layout.Key())
		} else if !n.Is("GuiNode") {
			line = []string{"override", "FILE", n.Target() + map[bool]string{true: "#script"}[n.Is("Instance")], name[:5] + "=" + number, "--type=number"}
		}
		return s.verb(t, restructuring, family, line...), ok
	case "frame":
		n, family, ok := pick("AtlasAnimation")
		line := []string{"add", "FILE", "image", n.Target() + "/" + number, "image=/" + fresh + ".png"}
		if number > "3" {
			line = []string{"rm", "FILE", n.Target() + "/0"}
		}
		return s.verb(t, restructuring, family, line...), ok
	}
	return s.setField(r, root)
}

// moveToFront puts an entry before its siblings.
func (s subject) moveToFront(n document.Node, family []string) edit {
	list, key := n.Name(), n.Key()
	return edit{about: "move " + key, phase: restructuring, family: family, apply: func(src []byte) ([]byte, error) {
		doc := s.parse(src)
		moved := doc.Root().Find(list, key)
		if !moved.Exists() || moved.Bool("template_node_child") {
			return nil, fmt.Errorf("no %s", key)
		}
		document.Reorder(append([]document.Node{moved}, slices.DeleteFunc(doc.Root().List(list), func(n document.Node) bool { return n == moved })...))
		return upgradedText(doc) // which puts children behind their parents again
	}}
}

// collides reports whether two edits, one from each side, are about the same thing.
func collides(a, b edit) bool {
	if a.field != "" && b.field != "" {
		return a.field == b.field
	}
	return slices.ContainsFunc(a.family, func(name string) bool { return slices.Contains(b.family, name) })
}

// applied makes the edits in the order of their phases, and returns those that could be made.
func applied(src []byte, edits []edit) (out []byte, made []edit) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b edit) int { return a.phase - b.phase })
	for _, e := range edits {
		if next, err := e.apply(src); err == nil {
			src, made = next, append(made, e)
		}
	}
	return src, made
}

func describe(edits []edit) (lines []string) {
	for _, e := range edits {
		lines = append(lines, e.about)
	}
	return lines
}

// exampleFiles returns the files of the example project, with a scene that has templates and a layout.
func exampleFiles(t *testing.T) []corpus.File {
	dir := t.TempDir()
	for _, line := range []string{
		"init example .", "new button.gui", "add button.gui box back", "add button.gui text label --parent back font=/builtins/fonts/default.font",
		"new menu.gui", "add menu.gui layer top", "add menu.gui layout Portrait", "add menu.gui box panel layer=top", "add menu.gui pie clock --parent panel",
		"add menu.gui template play template=/button.gui --parent panel", "add menu.gui template quit template=/button.gui",
		"add menu.gui text title font=/builtins/fonts/default.font", "add menu.gui box footer", "set menu.gui play/label text=Play",
		"set menu.gui clock position.x=4 --layout Portrait", "set menu.gui quit/label text=Bye --layout Portrait",
		"new fire.particlefx", "add fire.particlefx emitter smoke", "add fire.particlefx emitter sparks",
	} {
		op, args, err := ops.Parse(strings.Fields(line))
		if err == nil {
			_, err = ops.Run(t.Context(), ops.Options{Dir: dir}, op, args)
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return corpus.Files(t, dir, "collection", "go", "gui", "atlas", "tilemap", "tilesource", "particlefx")
}

// meaning is the document's own account of a file. Lists whose order says nothing are sorted, and with loose, all are.
func meaning(t rapid.TB, kind *schema.Type, src []byte, loose bool) string {
	upgraded, err := upgradedText(document.Parse("merged", kind, src))
	if err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	var sorted func(v value.Value, name string) value.Value
	sorted = func(v value.Value, name string) value.Value {
		for i := range v.Members {
			v.Members[i].Value = sorted(v.Members[i].Value, v.Members[i].Name)
		}
		for i := range v.Items {
			v.Items[i] = sorted(v.Items[i], "")
		}
		if loose { // the numbers of shapes follow their order
			v.Members = slices.DeleteFunc(v.Members, func(m value.Member) bool { return m.Name == "index" })
		}
		if loose || name == "instances" || name == "embedded_instances" {
			slices.SortStableFunc(v.Items, func(a, b value.Value) int {
				return strings.Compare(string(a.AppendJSON(nil)), string(b.AppendJSON(nil)))
			})
		}
		return v
	}
	return sorted(document.Parse("merged", kind, upgraded).Root().Meaning(), "").Readable()
}

// upgradedText returns a document as a newer editor would save it.
func upgradedText(doc *document.Document) ([]byte, error) {
	if err := doc.Err(); err != nil {
		return nil, err
	}
	upgrade.Migrate(doc, nil)
	return doc.Format()
}
