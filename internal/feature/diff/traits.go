package diff

import (
	"slices"

	"github.com/refold/refold/internal/schema"
)

// This file says how each kind of list and block compares, where the schema alone does not.

func (n *node) isCells() bool       { return n.is("TileLayer", "cell") }
func (n *node) isSceneNodes() bool  { return n.is("Gui", "nodes") }
func (n *node) isLayoutNodes() bool { return n.is("GuiLayout", "nodes") }

// orderless reports whether a list has no order of its own: it is a set, or the editor sorts it.
func (n *node) orderless() bool {
	return n.has(schema.Set|schema.Sorted|schema.Map) || n.isLayoutNodes() || n.is("Tilemap", "layers")
}

// orderMatters reports whether another order of a list makes another game.
func (n *node) orderMatters() bool {
	return n.has(schema.Ordered) || n.is("TPAnimation", "images")
}

// byPosition reports whether a list's entries are known by their place alone.
func (n *node) byPosition() bool {
	return n.is("TileSource", "convex_hulls") || n.is("Mesh", "textures")
}

// renamable reports whether a list's keys are names that a person chose, and not what each entry is about.
func (n *node) renamable() bool {
	if n.field == nil || n.isLayoutNodes() || n.field.Key != "id" && n.field.Key != "name" {
		return false
	}
	return !n.holdsOverrides() && !n.is("GuiNode", "custom_properties") && n.field.Message().Name != "Property"
}

// holdsOverrides reports whether a list's entries, or this entry, only gather overrides. An empty one is as good as none.
func (n *node) holdsOverrides() bool {
	if n.field == nil || n.field.Kind != schema.Block {
		return false
	}
	name := n.field.Message().Name
	return name == "ComponentProperties" || name == "InstanceProperties" || n.isLayoutNodes()
}

// identifies reports whether a field of a stub or a layout's node says which node it is, and so overrides nothing.
func identifies(name string) bool {
	return slices.Contains([]string{"id", "type", "parent", "template_node_child", "custom_type", "custom_type_name", "spine_node_child"}, name)
}

// isBare reports whether a stub or a holder of overrides has none.
func (n *node) isBare() bool {
	return (n.overrides || n.holdsOverrides()) && !slices.ContainsFunc(n.kids, func(kid *node) bool { return !identifies(kid.name) })
}

// bare returns the node without what it overrides or holds.
func (n *node) bare() *node {
	return n.withKids(slices.DeleteFunc(slices.Clone(n.kids), func(kid *node) bool { return !identifies(kid.name) && kid.name != n.keyField() }))
}

// presenceCounts reports whether a field says something by being there, even at its default.
func presenceCounts(holder *node, f *schema.Field) bool {
	return f == nil || f.Is(schema.Oneof|schema.Presence) || holder.overrides && !f.Is(schema.Repeated) && !identifies(f.Name)
}

// indivisible reports whether the node is one value, so that halves from two people would make what neither meant.
func (n *node) indivisible() bool {
	switch {
	case n.isValue():
		return true
	case n.form == list && n.field == nil:
		return n.name == "rotation" || n.name == "data" && n.kids[0].isValue()
	case n.form == list && n.field.Kind != schema.Block:
		return !n.has(schema.Set) && !n.orderMatters() && !n.byPosition()
	case n.form == list:
		return n.name == "points" || n.is("Constant", "value") || n.is("ListValue", "values")
	}
	kind := n.kind()
	return n.has(schema.Colour) || n.name == "rotation" || kind == "Quat" || kind == "Property" || kind == "ConvexShape"
}

// placement is what an object, component or node has whatever its type.
var placement = []string{"id", "parent", "children", "position", "rotation", "scale", "scale3"}

// tied returns a test for the fields of a block that must all come from one side, or nil if there are none.
func tied(versions ...*node) func(name string) bool {
	first := versions[0]
	differ := func(read func(*node) string) bool {
		return slices.ContainsFunc(versions, func(v *node) bool { return read(v) != read(first) })
	}
	choice := func(n *node) string {
		for _, kid := range n.kids {
			if kid.has(schema.Oneof) {
				return kid.name
			}
		}
		return ""
	}
	switch kind := first.kind(); {
	case kind == "Shape":
		return func(name string) bool { return name != "id" }
	case differ(func(n *node) string { return n.name }), differ(choice),
		slices.Contains([]string{"EmbeddedComponent", "Modifier", "GuiNode"}, kind) && !first.overrides &&
			differ(func(n *node) string { return n.textOf("type") }):
		return func(name string) bool { return !slices.Contains(placement, name) }
	}
	return nil
}
