package scene

import (
	"slices"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Outline implements model.Family.
func (Family) Outline(s model.Scope, expand bool) ([]model.Thing, error) {
	o := outliner{expand: expand, open: []*project.File{s.Owner}}
	things := o.scope(s)
	return things, o.err
}

type outliner struct {
	expand bool
	open   []*project.File // the chain of files being expanded, to stop at a cycle
	err    error
}

func (o *outliner) scope(s model.Scope) []model.Thing {
	var things []model.Thing
	if s.Root.Is("GameObject") {
		for _, component := range Components(s.Root) {
			things = append(things, o.thing(s, component))
		}
		return things
	}
	instances, parents := Instances(s.Root), Parents(s.Root)
	seen := make(map[document.Node]bool, len(instances))
	var subtree func(n document.Node) model.Thing
	subtree = func(n document.Node) model.Thing {
		seen[n] = true
		t := o.thing(s, n)
		for _, child := range Children(n) {
			if !seen[child] {
				t.Children = append(t.Children, subtree(child))
			}
		}
		return t
	}
	// The second round picks up objects that a cycle of parents cuts off from the top.
	for _, topOnly := range []bool{true, false} {
		for _, n := range instances {
			if !seen[n] && (!topOnly || !parents[n].Exists()) {
				things = append(things, subtree(n))
			}
		}
	}
	return things
}

// What an outline shows of an embedded component's data.
var dataFacts = []string{"texture", "default_animation", "text", "type", "group", "prototype", "collection", "sound", "mesh", "tile_set", "collision_shape"}

func (o *outliner) thing(s model.Scope, n document.Node) model.Thing {
	t := thingOf(s, n)
	t.Facts = model.Facts(n, "prototype", "collection", "component", "position", "euler", "scale")
	for _, override := range Overrides(n) {
		for property := range override.Node.Each("properties") {
			t.Overrides = append(t.Overrides, model.Override{Target: s.Prefix + override.Address, Name: property.Key(), Value: property.String("value")})
		}
	}
	if !isEmbedded(n) && !o.expand || o.err != nil {
		return t
	}
	inner, err := Inside(t)
	if err != nil || inner.Type == nil {
		t.Unread = err
		return t // a missing file shows as a reference with nothing under it
	}
	if !isEmbedded(n) {
		if slices.Contains(o.open, inner.Owner) {
			return t
		}
		o.open = append(o.open, inner.Owner)
		defer func() { o.open = o.open[:len(o.open)-1] }()
	}
	if isComponent(n) {
		t.Facts = append(t.Facts, model.Facts(inner.Root, dataFacts...)...)
		if !inner.Root.Is("GameObject") && !inner.Root.Is("Collection") {
			t.Children, err = inner.Family().Outline(inner, o.expand)
		}
	} else {
		t.Children = o.scope(inner)
	}
	if err == nil && inner.Owner != s.File {
		err = s.Expand(len(t.Children)+1, len(o.open))
	}
	if o.err == nil {
		o.err = err
	}
	return t
}
