package upgrade

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/schema/document"
)

// The fields that belong to some types of node only.
const (
	visualFields = "visible blend_mode adjust_mode material pivot xanchor yanchor color "
	shapeFields  = visualFields + "size size_mode texture clipping_mode clipping_visible clipping_inverted "
)

// fieldsByType lacks custom and Spine nodes: only their extension knows what they use.
var fieldsByType = map[string][]string{
	"TYPE_BOX": strings.Fields(shapeFields + "slice9"),
	"TYPE_PIE": strings.Fields(shapeFields + "outerBounds innerRadius perimeterVertices pieFillAngle"),
	"TYPE_TEXT": strings.Fields(visualFields + "size text font line_break text_leading text_tracking outline outline_alpha shadow shadow_alpha " +
		"style font_size arc_radius arc_angle"),
	"TYPE_PARTICLEFX": strings.Fields(visualFields + "particlefx size_mode"),
	"TYPE_TEMPLATE":   {"template"},
}

func isTypeSpecific(name string) bool {
	for _, fields := range fieldsByType {
		if slices.Contains(fields, name) {
			return true
		}
	}
	return strings.HasPrefix(name, "spine_") && name != "spine_node_child"
}

// keptByOverrides is what a stub or a layout's node holds without listing it.
var keptByOverrides = []string{"type", "id", "parent", "template_node_child", "overridden_fields",
	"custom_type", "custom_type_name", "custom_properties", "spine_node_child"}

func gui(n document.Node) {
	drop(n, "background_color")
	fill(n, "material")
	moveToFront(n, "spine_scenes", "spine_scene", "resources")
	for node := range n.Each("nodes") {
		Node(node)
	}
	places := depthFirst(n.List("nodes"))
	place := func(node document.Node) int { return cmp.Or(places[node.Key()], len(places)+1) }
	sortBy(n.List("nodes"), place, cmp.Compare)
	for layout := range n.Each("layouts") {
		for node := range layout.Each("nodes") {
			if Node(node); !node.Has("overridden_fields") && !node.Has("custom_properties") && understood(node) {
				node.Remove()
			}
		}
		sortBy(layout.List("nodes"), place, cmp.Compare)
	}
}

func anyNode(n document.Node) {
	fill(n, "type")
	for _, vector := range []string{"position", "rotation", "scale", "size"} {
		dropW(n, vector)
	}
	moveAlpha(n, "color", "alpha")
	if n.String("type") == "TYPE_TEXT" {
		moveAlpha(n, "outline", "outline_alpha")
		moveAlpha(n, "shadow", "shadow_alpha")
	}
}

func moveAlpha(n document.Node, colour, alpha string) {
	if n.Float(alpha) == 1 {
		n.SetFloat(alpha, n.Vector(colour)[3])
	}
	dropW(n, colour)
}

func isShape(n document.Node) bool {
	return n.String("type") == "TYPE_BOX" || n.String("type") == "TYPE_PIE"
}

func ownNode(n document.Node) {
	own, known := fieldsByType[n.String("type")]
	if !known {
		return
	}
	dropChildren(n, func(child document.Node) bool {
		return !slices.Contains(own, child.Name()) && isTypeSpecific(child.Name())
	})
	if n.String("type") == "TYPE_PARTICLEFX" && understood(n.Get("size_mode")) {
		n.Set("size_mode", "SIZE_MODE_AUTO")
	} else if isShape(n) && n.String("size_mode") == "SIZE_MODE_AUTO" && n.String("texture") != "" {
		drop(n, "size")
	}
}

func overridingNode(n document.Node) {
	listed := n.Strings("overridden_fields")
	number := func(name string) string { return strconv.Itoa(n.Message().Field(name).Number) }
	// Older editors did not list the size beside a manual size mode, as the original's was still in its file.
	if isShape(n) && n.String("size_mode") == "SIZE_MODE_MANUAL" && !n.Get("size").IsDefault() &&
		slices.Contains(listed, number("size_mode")) && !slices.Contains(listed, number("size")) {
		listed = append(listed, n.AppendValue("overridden_fields", number("size")).Text())
	}
	dropChildren(n, func(child document.Node) bool {
		return !slices.Contains(keptByOverrides, child.Name()) && !slices.Contains(listed, number(child.Name()))
	})
}

// dropChildren drops the known fields that match.
func dropChildren(n document.Node, unused func(document.Node) bool) {
	for _, child := range slices.Collect(n.Children()) {
		if child.Field() != nil && unused(child) {
			drop(n, child.Name())
		}
	}
}

// depthFirst numbers the nodes' ids from 1, each parent before its children. A node whose parent is
// missing counts as a root. With a repeated id or a cycle there is no such order, and it returns nil.
func depthFirst(nodes []document.Node) map[string]int {
	places, children := map[string]int{}, map[string][]string{}
	for _, node := range nodes {
		places[node.Key()] = 0
	}
	var roots []string
	for _, node := range nodes {
		parent := node.String("parent")
		if _, present := places[parent]; present && parent != "" {
			children[parent] = append(children[parent], node.Key())
		} else {
			roots = append(roots, node.Key())
		}
	}
	if len(places) != len(nodes) {
		return nil
	}
	count := 0
	var visit func(ids []string)
	visit = func(ids []string) {
		for _, id := range ids {
			count++
			places[id] = count
			visit(children[id])
		}
	}
	if visit(roots); count != len(nodes) {
		return nil
	}
	return places
}
