package script

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/syntax/lua"
)

// The GUI library Druid hands the ids of nodes to the engine through tables that it builds at run time,
// where calls cannot be followed. This file states what those calls come to.

// druidNodes returns how many of a method's first arguments are nodes, or their ids.
func druidNodes(method string) int {
	switch method {
	case "new_scroll", "new_input", "new_grid", "new_static_grid":
		return 2
	case "new_button", "new_blocker", "new_hover", "new_text", "new_lang_text", "new_rich_text", "new_drag", "new_swipe",
		"new_slider", "new_timer", "new_progress", "new_layout", "new_container":
		return 1
	}
	return 0
}

// visitDruidCall records the nodes that a GUI script's own Druid is given. That of a widget puts a template's id before them.
func (d *describer) visitDruidCall(call lua.Node) {
	count := druidNodes(call.Child(1).Text())
	if count == 0 || len(d.frames) > 0 || !strings.HasSuffix(d.home.path, ".gui_script") || !d.isDruid(call.Child(0)) {
		return
	}
	args := arguments(call)[1:]
	for i := range min(count, len(args)) {
		if d.evaluate(args[i]).form == textual {
			d.engineCall(call, "gui.get_node", args[i:i+1])
		}
	}
}

// isDruid reports whether a variable or a field of self is given nothing but what druid.new returns, and nil.
func (d *describer) isDruid(n lua.Node) bool {
	var targets []lua.Node
	switch {
	case n.Kind() == lua.Index && d.home.isSelf(n.Child(0)):
		name, _ := literalKey(n.Child(1))
		targets = slices.Clone(d.home.fieldsAssigned[name])
	case n.Kind() == lua.Name && !n.Variable().IsGlobal():
		targets = slices.Clone(d.home.assigned[n.Variable()])
		if declaration := n.Variable().Declaration(); declaration.Parent().Parent().Kind() != lua.Local {
			return false
		} else if !isLeftEmpty(declaration) {
			targets = append(targets, declaration)
		}
	}
	targets = slices.DeleteFunc(targets, func(target lua.Node) bool { return valueOf(target).Kind() == lua.Nil })
	return len(targets) > 0 && !slices.ContainsFunc(targets, func(target lua.Node) bool { return !isNewDruid(valueOf(target)) })
}

func isNewDruid(call lua.Node) bool {
	if call.Kind() != lua.Call || call.Child(0).Kind() != lua.Index || call.Child(0).Child(1).Text() != "new" {
		return false
	}
	module := call.Child(0).Child(0)
	if module.Kind() == lua.Name && !module.Variable().IsGlobal() {
		module = valueOf(module.Variable().Declaration())
	}
	return module.Kind() == lua.Call && isRequire(module.Child(0)) && len(arguments(module)) == 1 && arguments(module)[0].Text() == "druid.druid"
}
