package scene

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/document"
	"github.com/refold/refold/internal/model"
)

// Copy implements model.Family. Children are copied too, and numbered where their ids are taken.
func (Family) Copy(t model.Thing, to model.Scope, id string) (model.Thing, error) {
	if !to.Root.Is("Collection") && (isInstance(t.Node) || !to.Root.Is("GameObject")) {
		return model.Thing{}, to.File.Errorf("%s cannot be copied into %s", model.Article(t.Kind), "a ."+to.Type.Extension+" file")
	}
	if isComponent(t.Node) {
		return copyComponent(t, to, id)
	}
	id = strings.TrimPrefix(id, "/")
	if err := checkInstanceID(to, id); err != nil {
		return model.Thing{}, err
	}
	originals, parent := descendants(t.Node), parentOf(t.Node)
	copies, ids := make([]document.Node, len(originals)), map[string]string{}
	free := model.FreeIDs(func(id string) bool { return Instance(to.Root, id).Exists() })
	for i, original := range originals {
		if i > 0 {
			id = free(original.Key())
		}
		ids[original.Key()] = id
		copies[i] = to.Root.AppendKeyed(original.Name(), id)
		copies[i].CopyFrom(original, "id", "children")
	}
	for i, original := range originals {
		var children []string
		for _, child := range Children(original) {
			children = append(children, ids[child.Key()])
		}
		if slices.Sort(children); len(children) > 0 {
			copies[i].SetList("children", children)
		}
	}
	if to.Root == t.Root {
		attach(copies[0], parent)
	}
	return thingOf(to, copies[0]), nil
}

func copyComponent(t model.Thing, to model.Scope, address string) (model.Thing, error) {
	if owner, _, inObject := strings.Cut(t.Address, "#"); inObject && to.File == t.File && !strings.Contains(strings.TrimPrefix(address, "#"), "#") {
		address = owner + "#" + strings.TrimPrefix(address, "#")
	}
	object, id, err := objectFor(to, address)
	if err != nil {
		return model.Thing{}, err
	}
	component := object.Root.AppendKeyed(t.Node.Name(), id)
	component.CopyFrom(t.Node, "id")
	return thingOf(object, component), nil
}
