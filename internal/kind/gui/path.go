package gui

import (
	"errors"
	"slices"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// This file sends a path to the thing that it leads to, so that nodes[title].text from "."
// does just what text does on title.

// A route is where a path from the file leads.
type route struct {
	things []model.Thing
	layout string
	rest   field.Path
	every  bool
}

// follow returns a route with no things for a path that is about the file's own fields.
func follow(t model.Thing, path field.Path) (r route, err error) {
	r.layout = t.Layout
	if !t.IsFile() {
		return route{things: []model.Thing{t}, layout: t.Layout, rest: path}, nil
	}
	if len(path) > 2 && path[0].Name == "layouts" && path[1].Name == "nodes" && path[1].Pick == field.ByKey {
		if layouts := picked(t.Root, path[0]); len(layouts) == 1 {
			r.layout, path = layouts[0].Key(), path[1:]
		}
	}
	if len(path) == 0 || path[0].Pick != field.ByKey {
		if err := catchUp(t.Owner); err != nil || len(path) == 0 {
			return r, err
		}
	}
	step := path[0]
	r.rest, r.every = path[1:], step.Pick == field.Every
	l, isList := listNamed(step.Name)
	v := view{project: t.Project(), root: t.Root}
	for _, entry := range picked(t.Root, step) {
		if isList {
			r.things = append(r.things, l.thing(t.Scope, entry))
		} else if step.Name == "nodes" {
			r.things = append(r.things, thingOf(t.Scope, v.own(entry)))
		}
	}
	if len(r.things) == 0 && step.Name == "nodes" && step.Pick == field.ByKey {
		if n := v.find(step.Key); n.Base.Exists() {
			r.things = append(r.things, thingOf(t.Scope, n))
		}
	}
	return r, nil
}

func picked(root document.Node, step field.Step) (entries []document.Node) {
	switch step.Pick {
	case field.ByKey:
		entries = append(entries, root.Find(step.Name, step.Key))
	case field.Every:
		entries = root.List(step.Name)
	case field.ByPosition:
		if all := root.List(step.Name); step.Position < len(all) {
			entries = append(entries, all[step.Position])
		}
	}
	return slices.DeleteFunc(entries, func(entry document.Node) bool { return !entry.IsBlock() })
}

var errNotInLayout = errors.New("a layout overrides only the fields of nodes; leave out --layout")

// Get implements model.Family. A node's field is given as it applies, whatever it is inherited from.
func (f Family) Get(t model.Thing, path field.Path) (value.Value, error) {
	if _, err := viewOf(t.Owner, t.Layout); err != nil {
		return value.Value{}, err
	}
	r, err := follow(t, path)
	if err != nil {
		return value.Value{}, err
	}
	if len(r.things) == 0 || !isNode(r.things[0]) || t.IsFile() && len(r.rest) == 0 && r.layout == "" {
		return f.Plain.Get(t, path)
	}
	all := value.ListOf()
	for _, node := range r.things {
		got, err := getNode(node, r.layout, r.rest)
		if err != nil || !r.every {
			return got, err
		}
		all.Items = append(all.Items, got)
	}
	return all, nil
}

// Set implements model.Family. On a node of a template, or in a layout, it sets an override.
func (f Family) Set(t model.Thing, a field.Assignment) error {
	if a.Value.Kind == value.Null && a.Mode == field.Replace {
		return f.Unset(t, a.Path)
	}
	if t.IsFile() && a.Path.Is("nodes") && a.Mode == field.Drop && a.Value.IsScalar() && t.Root.Find("nodes", a.Value.Text).Exists() {
		return f.Unset(t, field.Path{{Name: "nodes", Pick: field.ByKey, Key: a.Value.Text}})
	}
	r, err := followToEdit(t, a.Path)
	if err != nil {
		return err
	}
	if len(r.things) == 0 || len(r.rest) == 0 {
		return editAsIs(t, a.Path, func() error { return f.Plain.Set(t, a) })
	}
	a.Path = r.rest
	for _, thing := range r.things {
		switch {
		case isNode(thing) && r.every && !HasField(thing.Kind, a.Path[0].Name):
		case isNode(thing):
			err = setNode(thing, r.layout, a)
		case model.IsRename(thing, a, "name"):
			err = f.Rename(thing, a.Value.Text)
		default:
			err = f.Plain.Set(thing, a)
		}
		if err != nil {
			return thing.Refuse(a, err)
		}
	}
	return nil
}

// Unset implements model.Family. An override goes back to the inherited value.
func (f Family) Unset(t model.Thing, path field.Path) error {
	r, err := followToEdit(t, path)
	if err != nil {
		return err
	}
	if len(r.things) == 0 || len(r.rest) == 0 && r.layout != "" {
		return editAsIs(t, path, func() error { return f.Plain.Unset(t, path) })
	}
	for _, thing := range r.things {
		switch {
		case thing.Node.Removed():
		case len(r.rest) == 0:
			err = f.Remove(thing, false)
		case isNode(thing):
			err = unsetNode(thing, r.layout, r.rest)
		default:
			err = f.Plain.Unset(thing, r.rest)
		}
		if err != nil {
			return model.Locate(thing.Node, err)
		}
	}
	return nil
}

func followToEdit(t model.Thing, path field.Path) (route, error) {
	if err := t.Editable(); err != nil {
		return route{}, err
	}
	r, err := follow(t, path)
	if err == nil && t.Layout != "" && (len(r.things) == 0 || !isNode(r.things[0]) || len(r.rest) == 0) {
		err = errNotInLayout
	}
	return r, err
}

// editAsIs makes an edit that may replace whole nodes, and has the stubs follow it.
func editAsIs(t model.Thing, path field.Path, edit func() error) error {
	if path[0].Name != "nodes" || t.Input.Exact {
		return edit()
	}
	known := map[string]string{}
	for _, template := range templates(t.Root) {
		known[template.Key()] = template.String("template")
	}
	if err := edit(); err != nil {
		return err
	}
	reshape(t.Scope)
	for _, template := range templates(t.Root) {
		if known[template.Key()] != template.String("template") {
			if err := plant(t.Scope, template); err != nil {
				return err
			}
		}
	}
	return nil
}
