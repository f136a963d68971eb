package scene

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Kinds implements model.Family.
func (Family) Kinds(s model.Scope) []string {
	kinds := []string{"object", "collection", "component"}
	for _, kind := range s.Project().Schemas().Types() {
		if kind.Role == schema.Embeddable {
			kinds = append(kinds, kind.Extension)
		}
	}
	return append(kinds, "box", "sphere", "capsule", "hull")
}

// Add implements model.Family.
func (f Family) Add(s model.Scope, a model.Addition) (model.Thing, error) {
	if a.Kind == "object" || a.Kind == "collection" {
		return addInstance(s, a)
	}
	var kind *schema.Type
	if a.Kind != "component" {
		kind = s.Project().Schemas().TypeByExtension(a.Kind)
	}
	if _, _, referenced := field.Take(a.Fields, "component"); referenced && (a.Kind == "script" || kind != nil && kind.Role != schema.NotComponent) {
		a.Kind, kind = "component", nil
	}
	isComponentKind := a.Kind == "component" || kind != nil && kind.Role == schema.Embeddable
	// What goes inside a component is its own family's business.
	if t, rest, _ := locate(s, a.Address); t.Node.Exists() && (isComponent(t.Node) || t.Type != s.Type && !isInstance(t.Node)) && (rest != "" || !isComponentKind) {
		return addInside(t, rest, a)
	}
	switch {
	case a.Kind == "gui" || a.Kind == "script":
		if s.Root.Is("Collection") && !strings.Contains(a.Address, "#") {
			a.Address = "OBJECT#" + a.Address
		}
		return model.Thing{}, s.File.Errorf("a %s cannot be embedded; refer to its file: refold add %s component %s component=/PATH.%[1]s", a.Kind, s.File.Name, a.Address)
	case isComponentKind, kind == nil && s.Input.Force && pbtext.IsName(a.Kind):
		return addComponent(s, a)
	case slices.Contains(f.Kinds(s), a.Kind):
		_, err := model.One(s, a.Address[:max(strings.LastIndexByte(a.Address, '/'), 0)])
		if err == nil {
			err = s.File.Errorf("%s goes in a collision object: its address is COMPONENT/ID, as in player#body/feet", model.Article(a.Kind))
		}
		return model.Thing{}, err
	case s.Root.Is("GameObject"):
		return model.Thing{}, s.File.Errorf("a game object has no kind %q to add%s", a.Kind, model.SuggestKind(a.Kind, f.Kinds(s)[2:]))
	}
	return model.Thing{}, model.UnknownKind(s, a.Kind, f.Kinds(s))
}

func addInside(t model.Thing, rest string, a model.Addition) (model.Thing, error) {
	inner := t.Scope
	if isComponent(t.Node) {
		var err error
		if inner, err = Inside(t); err != nil {
			return model.Thing{}, err
		}
	} else {
		rest = strings.TrimPrefix(t.Address, t.Prefix)
	}
	if inner.Type == nil {
		return model.Thing{}, t.Node.Errorf("refold does not know what %s holds", model.Article(t.Kind))
	}
	if inner.Owner != t.File {
		return model.Thing{}, t.Elsewhere(inner.Owner.Name, "")
	}
	a.Address = rest
	return inner.Family().Add(inner, a)
}

func addInstance(s model.Scope, a model.Addition) (model.Thing, error) {
	if !s.Root.Is("Collection") {
		return model.Thing{}, s.File.Errorf("a game object holds only components; %s goes in a collection", model.Article(a.Kind))
	}
	id := strings.TrimPrefix(a.Address, "/")
	if err := checkInstanceID(s, id); err != nil {
		return model.Thing{}, err
	}
	list := "embedded_instances"
	if a.Kind == "collection" {
		list = "collection_instances"
	} else if _, _, referenced := field.Take(a.Fields, "prototype"); referenced {
		list = "instances"
	}
	parent, err := findParent(s, a.Parent)
	switch {
	case err != nil:
		return model.Thing{}, err
	case a.Before != "" || a.After != "":
		return model.Thing{}, errNoOrder(s)
	case parent.Exists() && a.Kind == "collection":
		return model.Thing{}, s.File.Errorf("a sub-collection cannot have a parent; only an object can")
	}
	t := thingOf(s, appendEntry(s.Root, list, id))
	attach(t.Node, parent)
	return t, model.SetAll(t, a.Fields)
}

func checkInstanceID(s model.Scope, id string) error {
	if other := Instance(s.Root, id); other.Exists() {
		return model.Taken(other, id)
	}
	if outer, _, nested := strings.Cut(id, "/"); nested && IsSubCollection(Instance(s.Root, outer)) {
		return s.Thing("object", id, document.Node{}).Elsewhere(Instance(s.Root, outer).String("collection"), id[len(outer)+1:])
	}
	return model.CheckID(s.Root, id, "/#")
}

func checkComponentID(object model.Scope, id string) error {
	if other := Component(object.Root, id); other.Exists() {
		return model.Taken(other, id)
	}
	return model.CheckID(object.Root, id, "/#")
}

func appendEntry(block document.Node, list, id string) document.Node {
	entry := block.AppendKeyed(list, id)
	entry.SpellOut("position", "rotation", "scale3")
	return entry
}

// objectFor returns the game object that a new component's address points into, and the component's id.
func objectFor(s model.Scope, address string) (model.Scope, string, error) {
	if s.Root.Is("GameObject") {
		id := strings.TrimPrefix(address, "#")
		return s, id, checkComponentID(s, id)
	}
	end := strings.LastIndexByte(address, '#')
	if end <= 0 {
		return s, "", s.File.Errorf("in a collection, a component's address is OBJECT#ID, such as go#%s", strings.TrimPrefix(address, "#"))
	}
	object, err := model.One(s, address[:end])
	if err != nil {
		return s, "", err
	}
	if !IsObject(object.Node) {
		return s, "", object.Node.Errorf("%s has no components; only an object does", model.Article(object.Kind))
	}
	id := address[end+1:]
	if object.Address += "#" + id; object.Owner != s.File {
		return s, "", object.Elsewhere(object.Owner.Name, object.Node.Key()+"#"+id)
	} else if !isEmbedded(object.Node) {
		return s, "", object.Elsewhere(object.Node.String("prototype"), id)
	}
	inner, err := Inside(thingOf(s, object.Node))
	if err == nil {
		err = checkComponentID(inner, id)
	}
	return inner, id, err
}

func addComponent(s model.Scope, a model.Addition) (model.Thing, error) {
	object, id, err := objectFor(s, a.Address)
	if err != nil {
		return model.Thing{}, err
	}
	if a.Placement != (model.Placement{}) {
		return model.Thing{}, s.File.Errorf("a component has no parent or order; its address says which object it is in")
	}
	if a.Kind == "component" {
		t := thingOf(object, appendEntry(object.Root, "components", id))
		return t, model.SetAll(t, a.Fields)
	}
	component := appendEntry(object.Root, "embedded_components", id)
	component.Set("type", a.Kind)
	if kind := component.EmbeddedType(); kind != nil {
		if err := model.Start(component.Data(), kind, id, a.Fields); err != nil {
			return model.Thing{}, err
		}
	}
	t := thingOf(object, component)
	return t, model.SetAll(t, a.Fields)
}
