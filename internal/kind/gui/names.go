package gui

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Reader tells the index of the names in the nodes of GUI scenes.
type Reader struct{ index.Silent }

// Names implements index.Reader.
func (Reader) Names(_ *index.Index, at index.Site) []index.Use {
	block, name := at.Node.Parent(), at.Node.Name()
	if block.Is("GuiProperty") {
		if block, name = block.Parent(), block.Key(); !slices.Contains(spineFields[:3], name) {
			return nil
		}
	}
	if !block.Is(nodeMessage.Name) {
		return nil
	}
	v := view{project: at.File.Project(), root: block.Document().Root()}
	if block.Parent() != v.root {
		v.layout = block.Parent()
	}
	isOwn := !v.layout.Exists() && !IsStub(block)
	switch {
	case name == "id" && isOwn: // this is the definition
		return nil
	case name == "id" || name == "parent":
		return passive(v.nodeUses(at))
	}
	n := v.own(block)
	if !isOwn {
		n = v.find(block.Key())
	}
	if !n.Base.Exists() {
		n = v.own(block)
	}
	uses := resourceUses(at, name, n, v.root)
	// Older editors wrote every field into stubs and layouts, and left fields on nodes that have no use for them.
	if holder, _ := holderOf(block, name); n.Orphan() || n.Source(name) != block || holder != at.Node.Parent() || !usesResource(n.Kind(), name) {
		return passive(uses)
	}
	return uses
}

func passive(uses []index.Use) []index.Use {
	for i := range uses {
		uses[i].Certainty = index.Passive
	}
	return uses
}

func usesResource(kind, name string) bool {
	switch name {
	case "font", "style":
		return kind == "text"
	case "texture":
		return kind == "box" || kind == "pie"
	case "particlefx":
		return kind == "particlefx"
	case "spine_scene", "spine_default_animation", "spine_skin":
		return kind == "custom" || kind == "spine"
	case "material":
		return kind != "template"
	}
	return name == "layer"
}

func sceneScope(f *project.File, scene document.Node) index.Scope {
	return index.Scope{File: f.Workspace().FileOf(scene), Block: scene}
}

// Step is one part of a node's id, such as button in button/label.
type Step struct {
	ID    string
	Start int // in the whole id
	Scope index.Scope
}

// Follow takes a node's id apart at the templates that it leads through, as far as they can be read.
func Follow(f *project.File, id string) []Step {
	v, err := viewOf(f, "")
	if err != nil {
		return nil
	}
	return v.steps(f, id)
}

func (v view) steps(f *project.File, id string) (steps []Step) {
	for rest := id; ; {
		step := Step{rest, len(id) - len(rest), sceneScope(f, v.root)}
		template, inner := templateOf(v.root, rest)
		if own := v.root.Find("nodes", rest); !template.Exists() || own.Exists() && !IsStub(own) {
			return append(steps, step)
		}
		step.ID = template.Key()
		steps = append(steps, step)
		var err error
		if v, err = v.open(template); err != nil {
			return steps
		}
		rest = inner
	}
}

func (v view) nodeUses(at index.Site) (uses []index.Use) {
	for _, step := range v.steps(at.File, at.Node.Text()) {
		uses = append(uses, index.Part(at, index.Node, step.Scope, step.Start, step.ID))
	}
	return uses
}

// resourceUses looks a name up in the node's scene and then in its templates, from the outside in.
func resourceUses(at index.Site, field string, n Node, root document.Node) []index.Use {
	text, kind := at.Node.Text(), index.Kind(nodeMessage.Field(field).Names)
	switch field {
	case "spine_default_animation", "spine_skin":
		return []index.Use{index.Whole(at, kind, index.ScopeAt(at.File.Project(), ResourcePath(n.Resource("spine_scene"))))}
	case "style":
		return []index.Use{index.Whole(at, "style", index.ScopeAt(at.File.Project(), n.Resource("font").String("font")))}
	}
	entry, scene := n.resolve(field, text, root).Or(findResource(root, field, text)), root
	if entry.Exists() {
		scene = entry.Parent()
	}
	name, rest := cutName(field, text)
	if name == "" {
		name = text
	}
	uses := []index.Use{index.Part(at, kind, sceneScope(at.File, scene), 0, name)}
	if animation, ok := strings.CutPrefix(rest, "/"); ok && entry.Exists() {
		uses = append(uses, index.Part(at, index.Animation, index.ScopeAt(at.File.Project(), entry.String("texture")), len(name)+1, animation))
	}
	return uses
}
