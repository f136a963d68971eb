package gui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// alphaOf is where a node keeps the fourth number of each colour.
var alphaOf = map[string]string{"color": "alpha", "outline": "outline_alpha", "shadow": "shadow_alpha"}

// kindsWith lists, for each field that not every node has, the kinds that do. The editor drops it from the others.
var kindsWith = map[string]string{
	"text": "text", "font": "text", "line_break": "text", "text_leading": "text", "text_tracking": "text",
	"style": "text", "font_size": "text", "arc_radius": "text", "arc_angle": "text",
	"outline": "text", "outline_alpha": "text", "shadow": "text", "shadow_alpha": "text",
	"outerBounds": "pie", "innerRadius": "pie", "perimeterVertices": "pie", "pieFillAngle": "pie",
	"texture": "box pie", "slice9": "box pie", "size_mode": "box pie particlefx", "size": "box pie text",
	"particlefx": "particlefx", "template": "template",
}

var nodeKinds = []string{"box", "text", "pie", "template", "particlefx"}

// HasField reports whether nodes of a kind have the field.
func HasField(kind, name string) bool {
	kinds, limited := kindsWith[name]
	return !limited || !slices.Contains(nodeKinds, kind) || slices.Contains(strings.Fields(kinds), kind)
}

// unalias turns color.w into alpha.
func unalias(path field.Path) field.Path {
	if len(path) == 2 && path[1:].Is("w") && alphaOf[path[0].Name] != "" {
		return field.Path{{Name: alphaOf[path[0].Name]}}
	}
	return path
}

func getNode(t model.Thing, layout string, path field.Path) (value.Value, error) {
	v, n, err := nodeOf(t, layout)
	if err != nil {
		return value.Value{}, err
	}
	block := n.Base
	if n.Inherited() || v.layout.Exists() {
		block = n.Effective()
		block.CopyField(v.layout.Or(v.root).Find("nodes", n.ID), "overridden_fields")
	}
	if len(path) == 0 {
		return block.Meaning(), nil
	}
	name := path[0].Name
	if entry := n.property(name); entry.Exists() {
		return getProperty(entry, path)
	}
	if n.Orphan() && !isStructural(name) && !Overrides(n.Source(name), name) {
		t.Notef("%s: the template of %s does not give its %s, so this is only what the stub says", t.Owner.Name, n.ID, name)
	}
	got, err := field.Get(block, unalias(path))
	if alpha := alphaOf[name]; alpha != "" && len(path) == 1 {
		colour := block.Vector(name)
		got.Text = field.Join(append(colour[:3], block.Float(alpha)))
	}
	return got, err
}

func setNode(t model.Thing, layout string, a field.Assignment) error {
	if a.Value.Kind == value.Null && a.Mode == field.Replace {
		return unsetNode(t, layout, a.Path)
	}
	a.Path = unalias(a.Path)
	name := a.Path[0].Name
	if kind := kindOf(t.Node); !HasField(kind, name) && !t.Input.Force && changes(t, layout, a) {
		return fmt.Errorf("%s node has no %s, and the editor would drop it; to make it a node that has, put type=%s first",
			model.Article(kind), name, strings.Fields(kindsWith[name])[0])
	}
	switch {
	case isStructural(name):
		return setStructure(t, layout, a)
	case alphaOf[name] != "" && a.Path.Is(name):
		return setColour(t, layout, a)
	}
	_, before, err := nodeOf(t, layout)
	if err != nil {
		return err
	}
	if a.Path.Is(name) && a.Value.Kind == value.String {
		if a.Value.Text, err = nameFor(t.Scope, before, name, a.Value.Text); err != nil {
			return err
		}
	}
	if kind := before.Kind(); (kind == "box" || kind == "pie") && (name == "size" || name == "size_mode" || name == "texture") {
		return writeSizing(t, layout, before, a)
	}
	return write(t, layout, a)
}

// changes reports whether an assignment gives a field a value that is neither its present one nor its default.
func changes(t model.Thing, layout string, a field.Assignment) bool {
	_, n, err := nodeOf(t, layout)
	wanted, name := scratch(), a.Path[0].Name
	return err != nil || t.Input.Set(wanted, a) != nil || !document.SameField(wanted, scratch(), name) && !document.SameField(wanted, n.Source(name), name)
}

func setColour(t model.Thing, layout string, a field.Assignment) (err error) {
	name := a.Path[0].Name
	if a.Value, err = field.Colour(name, a.Value); err != nil {
		return err
	}
	if a.Value, err = a.Value.Structured(); err != nil {
		return err
	}
	alpha, found := a.Value.Member("w")
	if found {
		a.Value.Members = slices.DeleteFunc(slices.Clone(a.Value.Members), func(m value.Member) bool { return m.Name == "w" })
	} else if given, err := field.Numbers(name, a.Value, 32); err == nil && len(given) == 4 {
		a.Value, alpha, found = value.Text(field.Join(given[:3])), document.FloatValue(given[3]), true
	}
	if err := write(t, layout, a); err != nil || !found {
		return err
	}
	return write(t, layout, field.Assign(alphaOf[name], alpha))
}

// write makes an assignment in the node's own block, or else as an override.
func write(t model.Thing, layout string, a field.Assignment) error {
	v, n, err := nodeOf(t, layout)
	if err != nil {
		return err
	}
	if entry := n.property(a.Path[0].Name); entry.Exists() {
		return setProperty(t, v, n, entry, a)
	} else if !n.Inherited() && layout == "" {
		return t.Input.Set(n.Base, a)
	} else if a.Path[0].Name == properties {
		return overrideProperties(t, v, n, a)
	}
	f := field.Stored(nodeMessage, a.Path[0].Name)
	if f == nil {
		return &field.UnknownError{Name: a.Path[0].Name, Choices: field.Names(scratch())}
	}
	if n.Orphan() && f.Kind == schema.Block && !Overrides(n.Source(f.Name), f.Name) {
		t.Notef("%s: the template of %s does not give its %s, so any part not given is the stub's or the default", t.Owner.Name, n.ID, f.Name)
	}
	wanted := n.only(f.Name)
	if err := t.Input.Set(wanted, a); err != nil {
		return err
	}
	if n.Orphan() || !document.SameField(wanted, n.Source(f.Name), f.Name) {
		override(t.Owner, v, n, f, wanted)
	}
	return nil
}

// overridingBlock returns a node's stub, or its block in the view's layout, adding it if need be.
func overridingBlock(file *project.File, v view, n Node) document.Node {
	if !n.Entry.Exists() {
		// The stubs above it come too, since later edits find a template's stubs through their parents.
		for _, above := range v.lineage(n.ID) {
			if !above.Entry.Exists() {
				appendOverride(v.root, above)
			}
		}
		template, _ := templateOf(v.root, n.ID)
		pendingOf(file).templates[template.Key()] = true
	}
	block := v.layout.Or(v.root).Find("nodes", n.ID)
	if !block.Exists() {
		block, pendingOf(file).layouts = appendOverride(v.layout, n), true
	}
	return block
}

// override gives that block the value that a field has in wanted.
func override(file *project.File, v view, n Node, f *schema.Field, wanted document.Node) {
	block := overridingBlock(file, v, n)
	switch axes := wanted.Vector(f.Name); {
	case f.Is(schema.Repeated):
		block.CopyField(wanted, f.Name)
	case f.Kind != schema.Block:
		block.Set(f.Name, wanted.String(f.Name))
	case f.Name == "slice9":
		block.SetVector(f.Name, axes[:]...)
	default: // only older files have a w, which means nothing
		block.SetVector(f.Name, axes[:3]...)
	}
	if !Overrides(block, f.Name) {
		block.AppendValue("overridden_fields", strconv.Itoa(f.Number))
	}
}

// dropOverride takes a field off a block's list. A layout keeps only the nodes that it overrides.
func dropOverride(block document.Node, name string) {
	if !Overrides(block, name) {
		return
	}
	unlist(block, name)
	dropProperty(block, name)
	if block.Unset(name); block.Parent().Name() == "layouts" && !hasOverrides(block) {
		block.Remove()
	}
}

func unlist(block document.Node, name string) {
	for _, entry := range block.List("overridden_fields") {
		if f := nodeMessage.Field(name); f != nil && entry.Number() == float64(f.Number) {
			entry.Remove()
		}
	}
}

func unsetNode(t model.Thing, layout string, path field.Path) error {
	path = unalias(path)
	f := field.Stored(nodeMessage, path[0].Name)
	if f != nil && isStructural(f.Name) {
		return setStructure(t, layout, field.Assignment{Path: path, Value: value.Text(f.Default)})
	}
	v, n, err := nodeOf(t, layout)
	if err != nil {
		return err
	}
	if unsetProperty(n, v.layout.Or(v.root).Find("nodes", n.ID), path) {
		return nil
	} else if !n.Inherited() && layout == "" {
		return field.Unset(n.Base, path)
	}
	if _, err := field.Get(n.Effective(), path); err != nil {
		return err
	}
	block := v.layout.Or(v.root).Find("nodes", n.ID)
	if !Overrides(block, nameOf(f)) {
		return nil
	}
	wanted := n.only(f.Name)
	n.overrides = slices.DeleteFunc(n.overrides, func(other document.Node) bool { return other == block })
	if len(path) > 1 || path[0].Pick != field.Whole {
		// One part goes back, and the rest stays overridden.
		if err := restorePart(wanted, n.Source(f.Name), f, path); err != nil {
			return err
		}
		if n.Orphan() || !document.SameField(wanted, n.Source(f.Name), f.Name) {
			override(t.Owner, v, n, f, wanted)
			return nil
		}
	}
	dropOverride(block, f.Name)
	return nil
}

func nameOf(f *schema.Field) string {
	if f == nil {
		return ""
	}
	return f.Name
}

func restorePart(wanted, inherited document.Node, f *schema.Field, path field.Path) error {
	if f.Is(schema.Repeated) || IsStub(inherited) && !inherited.Has("overridden_fields") {
		return field.Unset(wanted, path)
	}
	part, err := field.Get(inherited, path)
	if err != nil {
		return err
	}
	return field.Input{}.Set(wanted, field.Assignment{Path: path, Value: part})
}

// setStructure changes what or where a node is.
func setStructure(t model.Thing, layout string, a field.Assignment) error {
	name := a.Path[0].Name
	switch {
	case name == "overridden_fields" || name == "template_node_child":
		if !t.Input.Force || t.Node.Parent() != t.Root || layout != "" {
			return fmt.Errorf("refold keeps %s itself: set a field to override it, and unset it to inherit again", name)
		}
		return t.Input.Set(t.Node, a)
	case layout != "":
		return fmt.Errorf("%s is the same in every layout; leave out --layout", name)
	case model.IsRename(t, a, "id"):
		return Family{}.Rename(t, a.Value.Text)
	}
	if err := ownNode(t); err != nil {
		return err
	}
	before := scratch()
	before.CopyField(t.Node, name)
	wanted := scratch()
	if err := t.Input.Set(wanted, a); err != nil || document.SameField(before, wanted, name) {
		return err
	}
	if name == "parent" {
		return moveNode(t, model.Placement{Parent: wanted.String(name)}, false)
	}
	if isTemplate(t.Node) && name == "type" {
		for _, stub := range stubsOf(t.Node) {
			discard(stub)
		}
		t.Node.Unset("template")
	}
	t.Node.Set(name, wanted.String(name))
	for _, block := range versions(t.Root, t.Node.Key())[1:] {
		identify(block, view{}.own(t.Node))
	}
	reshape(t.Scope)
	return plant(t.Scope, t.Node)
}

// plant has the stubs of a template node written, unless its scene would then hold itself.
func plant(s model.Scope, block document.Node) error {
	if !isTemplate(block) {
		return nil
	}
	pendingOf(s.Owner).templates[block.Key()] = true
	inner, err := view{project: s.Project(), root: s.Root}.open(block)
	if err != nil {
		if path := block.String("template"); path != "" {
			s.Notef("%s: %s gets no new stubs, since %s cannot be read as a GUI scene", s.Owner.Name, block.Key(), path)
		}
		return nil
	}
	if slices.Contains(inner.reach(), s.Root) {
		return block.Errorf("%s is or holds this scene, and a scene cannot be its own template: a cycle", block.String("template"))
	}
	return nil
}
