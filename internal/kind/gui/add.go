package gui

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

const builtinFont = "/builtins/fonts/default.font"

// startingValues is what the editor gives a new node of each kind.
var startingValues = map[string][]field.Assignment{
	"box":        field.Literals("size=200,100", "size_mode=auto"),
	"pie":        field.Literals("size=200,100", "size_mode=auto"),
	"text":       field.Literals("size=200,100", "text=<text>"),
	"spine":      field.Literals("size_mode=auto"),
	"particlefx": field.Literals("size_mode=auto"),
}

// Kinds implements model.Family.
func (Family) Kinds(model.Scope) []string {
	return slices.Concat(nodeKinds, []string{"spine", "font", "texture", "material", "resource", "layer", "layout"})
}

// Add implements model.Family. The kind particlefx is a node, unless the address starts with "particlefx:".
func (f Family) Add(s model.Scope, a model.Addition) (model.Thing, error) {
	if !slices.Contains(f.Kinds(s), a.Kind) {
		return model.Thing{}, model.UnknownKind(s, a.Kind, f.Kinds(s))
	}
	if l, ok := listOfKind(a.Kind); ok && (a.Kind != "particlefx" || strings.HasPrefix(a.Address, "particlefx:")) {
		return l.add(s, a)
	}
	if err := checkNodeID(s, a.Address); err != nil {
		return model.Thing{}, err
	}
	parent, sibling, err := findPlace(s, a.Placement)
	if err != nil {
		return model.Thing{}, err
	}
	var block document.Node
	switch {
	case a.Before != "":
		block = sibling.InsertBefore()
	case a.After != "":
		block = sibling.InsertAfter()
	default:
		block = s.Root.Append("nodes")
	}
	if block.Set("type", "TYPE_"+strings.ToUpper(a.Kind)); a.Kind == "spine" {
		startSpine(s.Project(), block)
	}
	block.Set("id", a.Address)
	block.Set("parent", parent.Key())
	block.SetBool("inherit_alpha", true)
	block.SpellOut("position", "rotation", "scale", "size", "color")
	reshape(s, a.Address)
	t := s.Thing(a.Kind, a.Address, block)
	if err := s.Input.SetAll(block, startingValues[a.Kind]); err != nil {
		return t, err
	}
	return t, fill(t, a.Fields)
}

// fill gives a new node the user's fields, and what follows from them.
func fill(t model.Thing, fields []field.Assignment) error {
	fields, mode, chosen := field.Take(fields, "size_mode")
	if slices.ContainsFunc(fields, func(a field.Assignment) bool { return a.Path[0].Name == "size" }) {
		t.Node.Unset("size_mode")
	}
	if chosen {
		fields = append(fields, field.Assign("size_mode", mode))
	}
	if _, _, given := field.Take(fields, "font"); !given && t.Kind == "text" {
		font := builtinFont
		for entry := range t.Root.Each("fonts") {
			font = entry.Key()
			break
		}
		fields = append(fields, field.Assign("font", value.Text(font)))
	}
	return model.SetAll(t, fields)
}

func checkNodeID(s model.Scope, id string) error {
	if other := s.Root.Find("nodes", id); other.Exists() {
		return model.Taken(other, id)
	}
	if template, _ := templateOf(s.Root, id); template.Exists() {
		return inTemplate(s, id)
	}
	return model.CheckID(s.Root, id, "")
}

// Copy implements model.Family. Children, stubs and overrides in layouts are copied too,
// and another scene gets the fonts, textures and the like that they use.
func (Family) Copy(t model.Thing, to model.Scope, id string) (model.Thing, error) {
	if to.Root.Message() != t.Root.Message() {
		return model.Thing{}, to.File.Errorf("%s of a GUI scene can only be copied into a gui file", model.Article(t.Kind))
	}
	if l, ok := listNamed(t.Node.Name()); ok {
		return l.copy(t, to, id)
	}
	if t.Node.Parent() != t.Root || IsStub(t.Node) {
		return model.Thing{}, inTemplate(t.Scope, strings.TrimPrefix(t.Address, t.Prefix))
	}
	if err := checkNodeID(to, id); err != nil {
		return model.Thing{}, err
	}
	ids := map[string]string{}
	if to.Root == t.Root {
		ids[t.Node.String("parent")] = t.Node.String("parent")
	}
	reshape(to, id)
	free := model.FreeIDs(func(id string) bool { return to.Root.Find("nodes", id).Exists() })
	for _, original := range inOrder(t.Scope, subtree(t.Node)) {
		old := original.Key()
		if template, rest := templateOf(t.Root, old); IsStub(original) && template.Exists() {
			ids[old] = ids[template.Key()] + "/" + rest
		} else if ids[old] = id; original != t.Node {
			ids[old] = free(old)
		}
		if err := copyNode(original, to, ids[old], ids[original.String("parent")]); err != nil {
			return model.Thing{}, err
		}
	}
	return to.Thing(t.Kind, id, to.Root.Find("nodes", id)), nil
}

// copyNode copies one block, and its overrides in the layouts that both scenes have.
func copyNode(original document.Node, to model.Scope, id, parent string) error {
	from := original.Parent()
	duplicate := func(source, holder document.Node) document.Node {
		block := holder.AppendKeyed("nodes", id)
		block.CopyFrom(source, "id", "parent")
		if block.Set("parent", parent); to.Root != from {
			bringResources(block, from, to)
		}
		return block
	}
	for _, layout := range from.List("layouts") {
		source, holder := layout.Find("nodes", original.Key()), to.Root.Find("layouts", layout.Key())
		if source.Exists() && holder.Exists() {
			duplicate(source, holder)
		} else if source.Exists() {
			to.Notef("%s has no layout %q, so the overrides in that layout were not copied", to.Owner.Name, layout.Key())
		}
	}
	return plant(to, duplicate(original, to.Root))
}
