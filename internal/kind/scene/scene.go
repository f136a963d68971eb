// Package scene is the family of collections and game objects: objects, sub-collections,
// components, their hierarchy, and the overrides of script properties.
package scene

import (
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// Family implements model.Family for .collection and .go files.
type Family struct{ model.Plain }

// The lists that hold a collection's instances, and a game object's components, in file order.
var (
	instanceLists  = []string{"instances", "collection_instances", "embedded_instances"}
	componentLists = []string{"components", "embedded_components"}
)

// Instance returns the object or sub-collection with that id.
func Instance(collection document.Node, id string) document.Node {
	return findIn(collection, instanceLists, id)
}

// Component returns the component with that id.
func Component(object document.Node, id string) document.Node {
	return findIn(object, componentLists, id)
}

func findIn(block document.Node, lists []string, id string) document.Node {
	for _, list := range lists {
		if entry := block.Find(list, id); entry.Exists() {
			return entry
		}
	}
	return document.Node{}
}

// Instances returns a collection's objects and sub-collections in file order.
func Instances(collection document.Node) []document.Node { return entries(collection, isInstance) }

// Components returns a game object's components in file order.
func Components(object document.Node) []document.Node { return entries(object, isComponent) }

func entries(block document.Node, wanted func(document.Node) bool) []document.Node {
	var nodes []document.Node
	for child := range block.Children() {
		if wanted(child) {
			nodes = append(nodes, child)
		}
	}
	return nodes
}

// IsObject reports whether the node is a game object in a collection, referenced or embedded.
func IsObject(n document.Node) bool { return n.Is("Instance") || n.Is("EmbeddedInstance") }

// IsSubCollection reports whether the node is a collection placed in another.
func IsSubCollection(n document.Node) bool { return n.Is("CollectionInstance") }

// IsScript reports whether the node is a component that refers to a script.
func IsScript(n document.Node) bool { return n.Is("Component") && ComponentType(n) == "script" }

func isInstance(n document.Node) bool  { return IsObject(n) || IsSubCollection(n) }
func isComponent(n document.Node) bool { return n.Is("Component") || n.Is("EmbeddedComponent") }

// Reference returns the field that names the file behind an instance or component; it is absent for an embedded one.
func Reference(n document.Node) document.Node {
	switch {
	case n.Is("Instance"):
		return n.Get("prototype")
	case n.Is("CollectionInstance"):
		return n.Get("collection")
	case n.Is("Component"):
		return n.Get("component")
	}
	return document.Node{}
}

// ComponentType returns an embedded component's type, or the extension of a referenced one's file.
func ComponentType(component document.Node) string {
	if component.Is("EmbeddedComponent") {
		return component.String("type")
	}
	return schema.Extension(component.String("component"))
}

func thingOf(s model.Scope, n document.Node) model.Thing {
	kind := "object"
	switch {
	case IsSubCollection(n):
		kind = "collection"
	case n.Is("Component"):
		kind = "component"
	case n.Is("EmbeddedComponent"):
		kind = n.String("type")
	}
	return s.Thing(kind, n.Key(), n)
}

// Inside returns the scope of what an instance or component holds, embedded or in its own file.
func Inside(t model.Thing) (model.Scope, error) {
	prefix := t.Address + "/"
	if IsObject(t.Node) {
		prefix = t.Address + "#"
	}
	if !isEmbedded(t.Node) {
		inner, err := t.Follow(Reference(t.Node), prefix)
		if err == nil && (IsObject(t.Node) && !inner.Root.Is("GameObject") || IsSubCollection(t.Node) && !inner.Root.Is("Collection")) {
			err = Reference(t.Node).Errorf("%s is the wrong type of file for %s", Reference(t.Node).Text(), model.Article(t.Kind))
		}
		return inner, err
	}
	inner := t.Scope
	if inner.Root, inner.Type, inner.Prefix = t.Node.Data(), t.Node.EmbeddedType(), prefix; !inner.Root.Exists() {
		return inner, t.Node.Errorf("its data is missing, or is not in Defold's text format")
	}
	return inner, nil
}

func isEmbedded(n document.Node) bool { return n.Is("EmbeddedInstance") || n.Is("EmbeddedComponent") }

// Find implements model.Family.
func (Family) Find(s model.Scope, address string) (model.Thing, error) {
	t, rest, err := locate(s, address)
	if err != nil || rest != "" {
		return model.Thing{}, err
	}
	return t, nil
}

// locate follows an address as far as it goes. It returns the last thing on the way and
// what is left of the address, which is empty when the thing is the one that was named.
func locate(s model.Scope, address string) (t model.Thing, rest string, err error) {
	find, separators := Instance, "/#"
	if s.Root.Is("GameObject") {
		find, separators, address = Component, "/", strings.TrimPrefix(address, "#")
	} else {
		address = strings.TrimPrefix(address, "/")
	}
	// An id may itself have a separator in it, so the longest one that exists wins.
	for end := len(address); end > 0; end = strings.LastIndexAny(address[:end], separators) {
		n := find(s.Root, address[:end])
		if !n.Exists() {
			continue
		}
		if t = thingOf(s, n); end == len(address) {
			return t, "", nil
		}
		if IsObject(n) != (address[end] == '#') || end+1 == len(address) {
			break
		}
		return locateInside(t, address[end+1:])
	}
	return model.Thing{}, "/" + address, nil
}

func locateInside(outer model.Thing, address string) (model.Thing, string, error) {
	inner, err := Inside(outer)
	if err != nil {
		return outer, address, err
	}
	var t model.Thing
	var rest string
	if isComponent(outer.Node) {
		if inner.Type != nil {
			t, err = inner.Family().Find(inner, address)
		}
	} else {
		t, rest, err = locate(inner, address)
	}
	if !t.Node.Exists() {
		return outer, address, err
	}
	return t, rest, err
}
