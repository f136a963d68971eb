package diff

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/schema/document"
)

// This file spreads out again the facts that reading gathered: parents, overrides and the numbers of shapes.

func writtenElsewhere(dst document.Node, name string) bool {
	switch name {
	case "parent", "children":
		return dst.Parent().Is("Collection") && dst.Field() != nil
	case "data":
		return dst.Is("Shape")
	case "overridden_fields":
		return dst.Bool("template_node_child") || dst.Parent().Is("GuiLayout")
	}
	return false
}

func listOverrides(dst document.Node, want *node) {
	numbers := texts(want.get("overridden_fields"))
	for _, kid := range want.kids {
		if kid.field != nil && presenceCounts(want, kid.field) {
			numbers = append(numbers, strconv.Itoa(kid.field.Number))
		}
	}
	setMembers(dst, "overridden_fields", numbers)
}

func packShapes(dst document.Node, want *node) {
	var data []string
	for i, shape := range dst.List("shapes") {
		if shapes := want.get("shapes").all(); i < len(shapes) {
			own := texts(shapes[i].get("data"))
			shape.SetInt("index", len(data))
			shape.SetInt("count", len(own))
			data = append(data, own...)
		}
	}
	dst.SetList("data", data)
}

func writeChildren(root document.Node, want *node) {
	children, byList := map[string][]string{}, map[string][]*node{}
	for _, object := range want.get(objects).all() {
		if parent := object.get("parent"); parent != nil {
			children[parent.text] = append(children[parent.text], object.key)
		}
		byList[object.name] = append(byList[object.name], object)
	}
	for _, name := range []string{"instances", "embedded_instances"} {
		for i, dst := range root.List(name) {
			if i < len(byList[name]) {
				object := byList[name][i]
				members := slices.Concat(children[object.key], texts(object.get("children")))
				if delete(children, object.key); len(members) > 0 || dst.Has("children") {
					slices.Sort(members)
					setMembers(dst, "children", slices.Compact(members))
				}
			}
		}
	}
}

// writeLayouts makes each layout's nodes agree with the scene's, also those that an older editor listed without an override.
func writeLayouts(root document.Node, have, want *node) {
	if !root.Has("layouts") {
		return
	}
	before, after, ranks := byKey(have.get("nodes")), byKey(want.get("nodes")), map[string]int{}
	for i, n := range want.get("nodes").all() {
		ranks[n.key] = i
	}
	for layout := range root.Each("layouts") {
		nodes, grew := layout.List("nodes"), false
		for _, n := range nodes {
			old, now := before[n.Key()], after[n.Key()]
			if grew = grew || n.IsNew(); now == nil && old != nil && !n.Has("overridden_fields") {
				n.Remove()
			} else if now != nil && (n.IsNew() || old == nil || !same(old.bare(), now.bare())) {
				for _, f := range n.Message().Fields {
					if identifies(f.Name) {
						n.Set(f.Name, cmp.Or(now.textOf(f.Name), f.Default))
					}
				}
			}
		}
		if grew {
			nodes = layout.List("nodes")
			slices.SortStableFunc(nodes, func(a, b document.Node) int { return ranks[a.Key()] - ranks[b.Key()] })
			document.Reorder(nodes)
		}
	}
}
