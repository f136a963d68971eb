package tree

import (
	"slices"

	"github.com/refold/refold/internal/schema"
)

// This file says how each kind of list and block compares, where the schema alone does not.

func (n *Node) IsCells() bool       { return n.Is("TileLayer", "cell") }
func (n *Node) IsSceneNodes() bool  { return n.Is("Gui", "nodes") }
func (n *Node) IsLayoutNodes() bool { return n.Is("GuiLayout", "nodes") }

// Orderless reports whether a list has no order of its own: it is a set, or the editor sorts it.
func (n *Node) Orderless() bool {
	return n.Has(schema.Set|schema.Sorted|schema.Map) || n.IsLayoutNodes() || n.Is("Tilemap", "layers")
}

// OrderMatters reports whether another order of a list makes another game.
func (n *Node) OrderMatters() bool {
	return n.Has(schema.Ordered) || n.Is("TPAnimation", "images")
}

// ByPosition reports whether a list's entries are known by their place alone.
func (n *Node) ByPosition() bool {
	return n.Is("TileSource", "convex_hulls") || n.Is("Mesh", "textures")
}

// Renamable reports whether a list's keys are names that a person chose, and not what each entry is about.
func (n *Node) Renamable() bool {
	if n.Field == nil || n.IsLayoutNodes() || n.Field.Key != "id" && n.Field.Key != "name" {
		return false
	}
	return !n.HoldsOverrides() && !n.Is("GuiNode", "custom_properties") && n.Field.Message().Name != "Property"
}

// HoldsOverrides reports whether a list's entries, or this entry, only gather overrides. An empty one is as good as none.
func (n *Node) HoldsOverrides() bool {
	if n.Field == nil || n.Field.Kind != schema.Block {
		return false
	}
	name := n.Field.Message().Name
	return name == "ComponentProperties" || name == "InstanceProperties" || n.IsLayoutNodes()
}

// Identifies reports whether a field of a stub or a layout's node says which node it is, and so overrides nothing.
func Identifies(name string) bool {
	return slices.Contains([]string{"id", "type", "parent", "template_node_child", "custom_type", "custom_type_name", "spine_node_child"}, name)
}

// IsBare reports whether a stub or a holder of overrides overrides nothing.
func (n *Node) IsBare() bool {
	return (n.Overrides || n.HoldsOverrides()) && !slices.ContainsFunc(n.Kids, func(kid *Node) bool { return !Identifies(kid.Name) })
}

// Bare returns the node without what it overrides or holds.
func (n *Node) Bare() *Node {
	return n.WithKids(slices.DeleteFunc(slices.Clone(n.Kids), func(kid *Node) bool { return !Identifies(kid.Name) && kid.Name != n.KeyField() }))
}

// PresenceCounts reports whether a field says something by being there, even at its default.
func PresenceCounts(holder *Node, f *schema.Field) bool {
	return f == nil || f.Is(schema.Oneof|schema.Presence) || holder.Overrides && !f.Is(schema.Repeated) && !Identifies(f.Name)
}

// Indivisible reports whether the node is one value, so that halves from two people would make what neither meant.
func (n *Node) Indivisible() bool {
	switch {
	case n.IsValue():
		return true
	case n.Form == List && n.Field == nil:
		return n.Name == "rotation" || n.Name == "data" && n.Kids[0].IsValue()
	case n.Form == List && n.Field.Kind != schema.Block:
		return !n.Has(schema.Set) && !n.OrderMatters() && !n.ByPosition()
	case n.Form == List:
		return n.Name == "points" || n.Is("Constant", "value") || n.Is("ListValue", "values")
	}
	kind := n.Kind()
	return n.Has(schema.Colour) || n.Name == "rotation" || kind == "Quat" || kind == "Property" || kind == "ConvexShape"
}

// placement is what an object, component or node has whatever its type.
var placement = []string{"id", "parent", "children", "position", "rotation", "scale", "scale3"}

// Tied returns a test for the fields of a block that must all come from one side, or nil if there are none.
func Tied(versions ...*Node) func(name string) bool {
	first := versions[0]
	differ := func(read func(*Node) string) bool {
		return slices.ContainsFunc(versions, func(v *Node) bool { return read(v) != read(first) })
	}
	choice := func(n *Node) string {
		for _, kid := range n.Kids {
			if kid.Has(schema.Oneof) {
				return kid.Name
			}
		}
		return ""
	}
	switch kind := first.Kind(); {
	case kind == "Shape":
		return func(name string) bool { return name != "id" }
	case differ(func(n *Node) string { return n.Name }), differ(choice),
		slices.Contains([]string{"EmbeddedComponent", "Modifier", "GuiNode"}, kind) && !first.Overrides &&
			differ(func(n *Node) string { return n.TextOf("type") }):
		return func(name string) bool { return !slices.Contains(placement, name) }
	}
	return nil
}
