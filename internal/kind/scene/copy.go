package scene

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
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
	return thingOf(to, copies[0]), pointAtCopies(t.Scope, originals, to, copies)
}

// pointAtCopies changes the addresses in the copies' overrides that mean one of the originals, so that a copied tank aims its own gun.
func pointAtCopies(from model.Scope, originals []document.Node, to model.Scope, copies []document.Node) error {
	copyOf := make(map[document.Node]document.Node, len(originals))
	for i, original := range originals {
		copyOf[original] = copies[i]
	}
	var uses []index.Use
	for i, original := range originals {
		copied := overrideValues(copies[i])
		for position, value := range overrideValues(original) {
			var done []text.Span // an address is a use in each world
			for _, u := range from.Index.Names(index.Site{File: from.Owner, Node: value}) {
				if d, _ := from.Index.Resolve(u); copyOf[d.Node].Exists() && position < len(copied) && !slices.Contains(done, u.Span) {
					u.Site, u.Name = index.Site{File: to.Owner, Node: copied[position]}, copyOf[d.Node].Key()
					uses, done = append(uses, u), append(done, u.Span)
				}
			}
		}
	}
	return index.Rewrite(uses, func(u index.Use) string { return u.Name })
}

// overrideValues returns the values of the overrides at or below a node that may be addresses.
func overrideValues(top document.Node) (values []document.Node) {
	top.Walk(func(n document.Node) bool {
		if n.Is("Property") && n.String("value") != "" {
			values = append(values, n.Get("value"))
		}
		return true
	})
	return values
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
	return thingOf(object, component), pointAtCopies(t.Scope, []document.Node{t.Node}, object, []document.Node{component})
}

// Holder returns the embedded component that an address such as player#body/feet starts with, and the rest of it.
// Any other file or address is returned as it is.
func Holder(s model.Scope, address string) (model.Scope, string, error) {
	start := strings.LastIndexByte(address, '#') + 1
	end := strings.IndexByte(address[start:], '/')
	if end < 0 || !s.Root.Is("Collection") && !s.Root.Is("GameObject") {
		return s, address, nil
	}
	component, err := model.One(s, address[:start+end])
	if err != nil || !isComponent(component.Node) {
		return s, address, err
	}
	inner, err := Inside(component)
	if err != nil || inner.Type == nil {
		return s, address, err
	}
	if inner.Owner != s.File {
		err = component.Elsewhere(inner.Owner.Name, "")
	}
	return inner, address[start+end+1:], err
}
