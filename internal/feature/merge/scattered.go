package merge

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/feature/diff/tree"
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

func listOverrides(dst document.Node, want *tree.Node) {
	numbers := texts(want.Get("overridden_fields"))
	for _, kid := range want.Kids {
		if kid.Field != nil && tree.PresenceCounts(want, kid.Field) {
			numbers = append(numbers, strconv.Itoa(kid.Field.Number))
		}
	}
	setMembers(dst, "overridden_fields", numbers)
}

func packShapes(dst document.Node, want *tree.Node) {
	var data []string
	for i, shape := range dst.List("shapes") {
		if shapes := want.Get("shapes").All(); i < len(shapes) {
			own := texts(shapes[i].Get("data"))
			shape.SetInt("index", len(data))
			shape.SetInt("count", len(own))
			data = append(data, own...)
		}
	}
	dst.SetList("data", data)
}

func writeChildren(root document.Node, want *tree.Node) {
	children, byList := map[string][]string{}, map[string][]*tree.Node{}
	for _, object := range want.Get(tree.Objects).All() {
		if parent := object.Get("parent"); parent != nil {
			children[parent.Text] = append(children[parent.Text], object.Key)
		}
		byList[object.Name] = append(byList[object.Name], object)
	}
	for _, name := range []string{"instances", "embedded_instances"} {
		for i, dst := range root.List(name) {
			if i < len(byList[name]) {
				object := byList[name][i]
				members := slices.Concat(children[object.Key], texts(object.Get("children")))
				if delete(children, object.Key); len(members) > 0 || dst.Has("children") {
					slices.Sort(members)
					setMembers(dst, "children", slices.Compact(members))
				}
			}
		}
	}
}

// writeLayouts makes each layout's nodes agree with the scene's, also those that an older editor listed without an override.
func writeLayouts(root document.Node, have, want *tree.Node) {
	if !root.Has("layouts") {
		return
	}
	before, after, ranks := tree.ByKey(have.Get("nodes")), tree.ByKey(want.Get("nodes")), map[string]int{}
	for i, n := range want.Get("nodes").All() {
		ranks[n.Key] = i
	}
	for layout := range root.Each("layouts") {
		nodes, grew := layout.List("nodes"), false
		for _, n := range nodes {
			old, now := before[n.Key()], after[n.Key()]
			if grew = grew || n.IsNew(); now == nil && old != nil && !n.Has("overridden_fields") {
				n.Remove()
			} else if now != nil && (n.IsNew() || old == nil || !tree.Same(old.Bare(), now.Bare())) {
				for _, f := range n.Message().Fields {
					if tree.Identifies(f.Name) {
						n.Set(f.Name, cmp.Or(now.TextOf(f.Name), f.Default))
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
