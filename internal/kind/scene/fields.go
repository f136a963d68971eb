package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/field"
)

var componentFields = []string{"id", "component", "properties", "position", "rotation", "euler", "scale"}

// holder returns the thing that has a field: the instance or component itself, or what is inside it.
func holder(t model.Thing, name string) (model.Thing, error) {
	own := field.Knows(t.Node, name)
	if t.IsFile() || own && (!isComponent(t.Node) || slices.Contains(componentFields, name)) {
		return t, nil
	}
	inner, err := Inside(t)
	switch {
	case err != nil && isComponent(t.Node) && !own && t.Project().Schemas().TypeByExtension(ComponentType(t.Node)) != nil:
		if kind := t.Project().Schemas().TypeByExtension(ComponentType(t.Node)); !isEmbedded(t.Node) && field.Stored(kind.Message(), name) == nil {
			return t, nil
		}
		return t, err
	case err != nil, !field.Knows(inner.Root, name) && (own || !t.Node.Is("EmbeddedComponent")):
		return t, nil
	}
	return model.Thing{Scope: inner, Kind: t.Kind, Address: t.Address, Node: inner.Root}, nil
}

// withOwnFields widens the choices of a misspelled field to those of the component around the data.
func withOwnFields(t model.Thing, name string, err error) error {
	if unknown, ok := errors.AsType[*field.UnknownError](err); ok && unknown.Name == name && isComponent(t.Node) {
		if inner, err := Inside(t); err == nil {
			unknown.Choices = field.Names(inner.Root)
		}
		for _, own := range componentFields {
			if field.Knows(t.Node, own) && !slices.Contains(unknown.Choices, own) {
				unknown.Choices = append(unknown.Choices, own)
			}
		}
	}
	return err
}

// Get implements model.Family. On a script, a name that is not the component's own is a property.
func (f Family) Get(t model.Thing, path field.Path) (value.Value, error) {
	if len(path) == 0 {
		return f.Plain.Get(t, path)
	}
	if isProperty(t, path) {
		return getProperty(t, path)
	}
	if isParent(t, path) {
		return value.Text(parentOf(t.Node).Key()), nil
	}
	h, err := holder(t, path[0].Name)
	if err != nil {
		return value.Value{}, err
	}
	v, err := f.Plain.Get(h, path)
	return v, withOwnFields(t, path[0].Name, err)
}

// Set implements model.Family.
func (f Family) Set(t model.Thing, a field.Assignment) error {
	name := a.Path[0].Name
	switch {
	case model.IsRename(t, a, "id"):
		return f.Rename(t, a.Value.Text)
	case isProperty(t, a.Path):
		return t.File.Errorf("%s: a script has no field %q; for a property, use: refold override %s %[1]s %[2]s=VALUE", t.Address, name, t.File.Name)
	case isParent(t, a.Path):
		return f.Move(t, model.Placement{Parent: a.Value.Text}, false)
	}
	h, err := holder(t, name)
	if err != nil {
		return err
	}
	if h.Node == t.Node || h.Type == nil || h.Root.Is("GameObject") || h.Root.Is("Collection") {
		return withOverride(t, withOwnFields(t, name, f.Plain.Set(h, a)))
	}
	return withOwnFields(t, name, h.Family().Set(h, a))
}

// withOverride points to override when an object's unknown field is a property of its script.
func withOverride(t model.Thing, err error) error {
	unknown, ok := errors.AsType[*field.UnknownError](err)
	if !ok || !IsObject(t.Node) {
		return err
	}
	if script, failed := scriptIn(t); failed == nil {
		if site, failed := siteOf(script); failed == nil && slices.Contains(site.Declared(), unknown.Name) {
			unknown.Advice = fmt.Sprintf("; for its script's property, use: refold override %s %s %s=VALUE", t.File.Name, script.Address, unknown.Name)
		}
	}
	return err
}

// Unset implements model.Family. On a script, it removes an override.
func (f Family) Unset(t model.Thing, path field.Path) error {
	if isProperty(t, path) {
		site, err := siteOf(t)
		if err != nil {
			return err
		}
		return site.Unset(path[0].Name)
	}
	if isParent(t, path) {
		return f.Move(t, model.Placement{}, false)
	}
	h, err := holder(t, path[0].Name)
	if err != nil {
		return err
	}
	return withOwnFields(t, path[0].Name, f.Plain.Unset(h, path))
}

func isProperty(t model.Thing, path field.Path) bool {
	return IsScript(t.Node) && !field.Knows(t.Node, path[0].Name)
}

// isParent lets an object's parent be read and set like a GUI node's, though the file lists children instead.
func isParent(t model.Thing, path field.Path) bool { return IsObject(t.Node) && path.Is("parent") }
