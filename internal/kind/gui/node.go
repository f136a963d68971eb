// Package gui is the family of GUI scenes: nodes, their resources, layouts, and the stubs
// through which a scene overrides the nodes of its templates.
package gui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

var (
	sceneType   = schema.TypeByExtension("gui")
	nodeMessage = schema.MessageByName("GuiNode")
)

// Node is a node as one scene sees it in one layout. It stays true until the next edit.
type Node struct {
	ID, Parent string        // as that scene spells them, such as button/label
	Entry      document.Node // its block in that scene; absent where a stub is missing
	Base       document.Node // the block that defines it, in whichever scene that is

	// Fault is why a template node was not expanded: its file cannot be read, or it is a *CycleError.
	Fault error

	overrides []document.Node // the stubs and layout nodes that apply, from Base outwards
	scenes    []document.Node // from Base's scene outwards
}

// IsStub reports whether a block stands for a node of a template.
func IsStub(block document.Node) bool { return block.Bool("template_node_child") }

// Overrides reports whether a stub or a layout's node overrides a field or a custom property.
func Overrides(block document.Node, name string) bool {
	f := nodeMessage.Field(name)
	return f != nil && slices.Contains(block.Floats("overridden_fields"), float64(f.Number)) || block.Find(properties, name).Exists()
}

// Inherited reports whether the node comes from a template.
func (n Node) Inherited() bool { return len(n.scenes) > 1 || n.Orphan() }

// Orphan reports whether only a stub is known of the node, because its template
// cannot be read or no longer has it. What it does not override is then unknown.
func (n Node) Orphan() bool { return IsStub(n.Base) }

// Kind returns the node's type as add spells it: box, text, template and so on.
func (n Node) Kind() string { return kindOf(n.Base) }

func kindOf(block document.Node) string {
	return strings.ToLower(strings.TrimPrefix(block.String("type"), "TYPE_"))
}

func isTemplate(block document.Node) bool { return kindOf(block) == "template" && !IsStub(block) }

// Source returns the block to read a field from, as in n.Source("text").String("text").
func (n Node) Source(name string) document.Node {
	for _, block := range slices.Backward(n.overrides) {
		if Overrides(block, name) {
			return block
		}
	}
	return n.Base
}

// Scene returns the scene that gives a field its value, in which a name in it resolves.
func (n Node) Scene(name string) document.Node { return n.Source(name).Document().Root() }

// Resource returns the entry that the node's font, texture, material, particlefx, spine_scene
// or layer names; absent if there is none. An override may also name what its template has.
func (n Node) Resource(name string) document.Node {
	return n.resolve(name, textOf(n.Source(name), name), n.Scene(name))
}

func (n Node) resolve(name, text string, from document.Node) document.Node {
	for _, scene := range slices.Backward(n.scenes[:slices.Index(n.scenes, from)+1]) {
		if entry := findResource(scene, name, text); entry.Exists() || name == "layer" {
			return entry
		}
	}
	return document.Node{}
}

// Effective returns a block, in no file, that has the node's every field as it applies.
func (n Node) Effective() document.Node {
	block := scratch()
	block.CopyFrom(n.Base, "overridden_fields")
	for _, override := range n.overrides {
		for _, f := range overridden(override) {
			block.CopyField(override, f.Name)
			dropProperty(block, f.Name)
		}
		for entry := range override.Each(properties) {
			putProperty(block, entry)
		}
	}
	block.Set("id", n.ID)
	block.Set("parent", n.Parent)
	block.SetBool("template_node_child", n.Inherited())
	return block
}

// only is Effective for a few fields.
func (n Node) only(names ...string) document.Node {
	block := scratch()
	for _, name := range names {
		block.CopyField(n.Source(name), name)
	}
	return block
}

func scratch() document.Node { return document.New("", sceneType).Root().Append("nodes") }

// overridden lists the fields that a block overrides, as far as the schema has them.
func overridden(block document.Node) (fields []*schema.Field) {
	for _, text := range block.Strings("overridden_fields") {
		number, _ := strconv.Atoi(text)
		if f := nodeMessage.FieldByNumber(number); f != nil && !isStructural(f.Name) && f.Name != properties {
			fields = append(fields, f)
		}
	}
	return fields
}

// isStructural reports whether a field says what or where a node is, which no override can change.
func isStructural(name string) bool {
	switch name {
	case "id", "parent", "type", "custom_type", "custom_type_name", "template", "template_node_child", "overridden_fields":
		return true
	}
	return false
}

// A view is a scene in one layout.
type view struct {
	project      *project.Project
	root, layout document.Node // the layout is absent for the default one
}

func (v view) open(template document.Node) (view, error) {
	_, root, err := v.project.Load(template.String("template"))
	if err != nil {
		return view{}, err
	}
	if !root.Is(sceneType.Message().Name) {
		return view{}, template.Errorf("%s is not a GUI scene", template.String("template"))
	}
	inner := view{project: v.project, root: root}
	if v.layout.Exists() {
		inner.layout = root.Find("layouts", v.layout.Key())
	}
	return inner, nil
}

// own returns the node that a block of the scene itself defines.
func (v view) own(block document.Node) Node {
	n := Node{ID: block.Key(), Parent: block.String("parent"), Entry: block, Base: block, scenes: []document.Node{v.root}}
	n.apply(v.layout.Find("nodes", n.ID))
	return n
}

// adopt turns a node of a template's scene into the node that this scene sees.
func (v view) adopt(template document.Node, inner view, n Node) Node {
	id := template.Key()
	if n.ID = id + "/" + n.ID; n.Parent == "" {
		n.Parent = id
	} else {
		n.Parent = id + "/" + n.Parent
	}
	n.scenes, n.Entry = append(n.scenes, v.root), document.Node{}
	if stub := v.root.Find("nodes", n.ID); IsStub(stub) {
		n.Entry = stub
	}
	// As in the build, a template's own version of a layout takes the place of the default overrides.
	if !inner.layout.Exists() {
		n.apply(n.Entry)
	}
	n.apply(v.layout.Find("nodes", n.ID))
	return n
}

func (n *Node) apply(override document.Node) {
	if hasOverrides(override) {
		n.overrides = append(n.overrides, override)
	}
}

// templateOf returns the scene's own template node that an id leads into, and the rest of the id.
func templateOf(root document.Node, id string) (document.Node, string) {
	for end := strings.LastIndexByte(id, '/'); end > 0; end = strings.LastIndexByte(id[:end], '/') {
		if block := root.Find("nodes", id[:end]); isTemplate(block) {
			return block, id[end+1:]
		}
	}
	return document.Node{}, ""
}

// find returns one node without expanding the others. Its Base is absent if there is none.
func (v view) find(id string) Node {
	block := v.root.Find("nodes", id)
	if block.Exists() && !IsStub(block) {
		return v.own(block)
	}
	if template, rest := templateOf(v.root, id); template.Exists() {
		if inner, err := v.open(template); err == nil {
			if n := inner.find(rest); n.Base.Exists() {
				return v.adopt(template, inner, n)
			}
		}
	}
	if !block.Exists() {
		return Node{}
	}
	return v.own(block)
}
