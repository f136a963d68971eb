package scene

import (
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Extract moves an embedded object or component into a file of its own, and refers to that.
func Extract(t model.Thing, to *project.File) error {
	if err := t.Editable(); err != nil {
		return err
	}
	if !isEmbedded(t.Node) {
		return t.Node.Errorf("only an embedded object or component can be extracted into such a file, and this is not one; objects also go into a .collection, and a node into a .gui")
	}
	extension, list, reference := "go", "instances", "prototype"
	if isComponent(t.Node) {
		extension, list, reference = t.Kind, "components", "component"
	}
	kind := t.Node.EmbeddedType()
	if kind != nil && kind.AliasOf != "" {
		extension = kind.AliasOf
	}
	if given := schema.Extension(to.Path); given != extension && given != t.Kind {
		return to.Errorf("the file for %s must end in .%s", t.Address, extension)
	}
	if to.Resource() == "" || to.Project() != t.Project() {
		return to.Errorf("the new file must be in the same project as %s, so that it can be referred to", t.File.Name)
	}
	content := []byte(t.Node.MeaningOf("data").Text) // data of an unknown type moves as it is
	if kind != nil && t.Node.Data().Exists() {
		var err error
		if content, err = t.Node.Data().Format(); err != nil {
			return err
		}
	}
	to.Write(content)
	entry := successor(t, list, "type", "data", reference)
	entry.Set(reference, to.Resource())
	entry.Succeed(t.Node)
	return nil
}

// successor adds an entry to another list, with all the fields that it shares with the old one.
func successor(old model.Thing, list string, except ...string) document.Node {
	entry := old.Node.Parent().Append(list)
	entry.CopyFrom(old.Node, except...)
	return entry
}

// Embed copies a referenced object or component into the file. Its own file stays, as others may use it.
func Embed(t model.Thing) error {
	if err := t.Editable(); err != nil {
		return err
	}
	if !t.Node.Is("Instance") && !t.Node.Is("Component") {
		return t.Node.Errorf("only an object or component that refers to a file can be embedded, or a sub-collection or template node, and this is not one")
	}
	if isComponent(t.Node) {
		return embedComponent(t)
	}
	inner, err := Inside(t)
	if err != nil {
		return err
	}
	data, err := inner.Root.FormatAsObjectData()
	if err != nil {
		return err
	}
	object := successor(t, "embedded_instances", "data")
	object.Set("data", string(data))
	// The editor drops an embedded object's component_properties, so they go inside its data.
	for _, overrides := range object.List("component_properties") {
		component := Component(object.Data(), overrides.Key())
		if !component.Is("Component") {
			continue
		}
		script := ScriptOf(t.Project(), component)
		for property := range overrides.Each("properties") {
			placeProperty(component, property.Key(), script).CopyFrom(property)
		}
		overrides.Remove()
	}
	object.Succeed(t.Node)
	return nil
}

func embedComponent(t model.Thing) error {
	extension := ComponentType(t.Node)
	if kind := t.Project().Schemas().TypeByExtension(extension); kind == nil || kind.Role != schema.Embeddable {
		return t.Node.Errorf("a .%s file cannot be embedded; it must stay a file of its own", extension)
	}
	if t.Node.Has("properties") {
		return t.Node.Errorf("it has property overrides, which an embedded component cannot hold; unset them first")
	}
	inner, err := Inside(t)
	if err != nil {
		return err
	}
	data, err := inner.Root.Format()
	if err != nil {
		return err
	}
	component := successor(t, "embedded_components", "type", "data")
	component.Set("type", extension)
	component.Set("data", string(data))
	component.Succeed(t.Node)
	return nil
}
