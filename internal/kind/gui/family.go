package gui

import (
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// Family implements model.Family for .gui files.
type Family struct{ model.Plain }

func thingOf(s model.Scope, n Node) model.Thing { return s.Thing(n.Kind(), n.ID, n.Entry.Or(n.Base)) }

func isNode(t model.Thing) bool { return t.Node.Is(nodeMessage.Name) }

// nodeOf returns the node behind a thing, in a layout.
func nodeOf(t model.Thing, layout string) (view, Node, error) {
	v, err := viewOf(t.Owner, layout)
	if err != nil {
		return v, Node{}, err
	}
	if t.Node.Parent() == v.root && !IsStub(t.Node) {
		return v, v.own(t.Node), nil
	}
	id := strings.TrimPrefix(t.Address, t.Prefix)
	n := v.find(id)
	if !n.Base.Exists() {
		err = t.Owner.Errorf("no node %q", id)
	}
	return v, n, err
}

// ownNode refuses a thing whose place in the hierarchy is another file's to change.
func ownNode(t model.Thing) error {
	if err := t.Editable(); err != nil {
		return err
	}
	if t.Node.Parent() == t.Root && !IsStub(t.Node) {
		return nil
	}
	return inTemplate(t.Scope, t.Address)
}

func inTemplate(s model.Scope, id string) error {
	template, rest := templateOf(s.Root, id)
	if !template.Exists() {
		return s.Owner.Errorf("%s is a stub that belongs to no template node; it can only be removed", id)
	}
	return s.Thing("node", id, template).Elsewhere(template.String("template"), rest)
}

// Find implements model.Family.
func (Family) Find(s model.Scope, address string) (model.Thing, error) {
	v := view{project: s.Project(), root: s.Root}
	kind, name, prefixed := strings.Cut(address, ":")
	if l, ok := listOfKind(kind); prefixed && ok && s.Root.Find(l.name, name).Exists() {
		return l.thing(s, s.Root.Find(l.name, name)), nil
	}
	n := v.find(address)
	if !n.Base.Exists() && prefixed {
		if n = v.find(name); kind != "node" && kind != n.Kind() {
			return model.Thing{}, nil
		}
	}
	if !n.Base.Exists() {
		return model.Thing{}, nil
	}
	return thingOf(s, n), nil
}

// Outline implements model.Family. The nodes of templates are always in it, since they are
// targets of this file; expand adds the fields that they inherit.
func (Family) Outline(s model.Scope, expand bool) ([]model.Thing, error) {
	nodes, err := Expand(s.Owner, "")
	if err == nil && s.Owner != s.File {
		err = s.Expand(len(nodes), 0)
	}
	if err != nil {
		return nil, err
	}
	var siblings func(parent string, top bool) []model.Thing
	siblings = func(parent string, top bool) (things []model.Thing) {
		for len(nodes) > 0 && (top || parent != "" && nodes[0].Parent == parent) {
			n := nodes[0]
			t := thingOf(s, n)
			if nodes = nodes[1:]; !n.Inherited() {
				t.Facts = factsOf(n.Base)
			} else if t.Overrides = overridesOf(t.Address, n.Entry); expand {
				t.Facts = factsOf(n.Effective())
			}
			t.Children = siblings(n.ID, false)
			things = append(things, t)
		}
		return things
	}
	things := siblings("", true)
	for _, l := range lists {
		for entry := range s.Root.Each(l.name) {
			t := l.thing(s, entry)
			t.Facts = model.Facts(entry, l.path)
			for block := range entry.Each("nodes") {
				t.Overrides = append(t.Overrides, overridesOf(s.Prefix+block.Key(), block)...)
			}
			things = append(things, t)
		}
	}
	return things, nil
}

var nodeFacts = []string{"template", "text", "font", "texture", "particlefx", "material", "layer", "position", "euler", "scale", "enabled"}

func factsOf(block document.Node) []value.Member {
	if kind := kindOf(block); kind == "custom" || kind == "spine" {
		return append(customFacts(block), model.Facts(block, nodeFacts...)...)
	}
	return model.Facts(block, nodeFacts...)
}

func overridesOf(address string, block document.Node) (overrides []model.Override) {
	for _, m := range propertyValues(block) {
		overrides = append(overrides, model.Override{Target: address, Name: m.Name, Value: m.Value.Text})
	}
	for _, f := range overridden(block) {
		v, _ := field.Get(block, field.Path{{Name: f.Name}}) // a field of the schema always has a value
		if v.Kind == value.List {
			v.Text = string(v.AppendJSON(nil))
		}
		overrides = append(overrides, model.Override{Target: address, Name: f.Name, Value: v.Text})
	}
	return overrides
}
