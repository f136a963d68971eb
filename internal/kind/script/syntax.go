package script

import "github.com/refold/refold/internal/syntax/lua"

func isGlobal(n lua.Node, name string) bool {
	return n.Kind() == lua.Name && n.Text() == name && n.Variable().IsGlobal()
}

func isCall(n lua.Node) bool { return n.Kind() == lua.Call || n.Kind() == lua.MethodCall }

func isOperator(n lua.Node, either, or string) bool {
	return n.Kind() == lua.Binary && (n.Text() == either || n.Text() == or)
}

func isParameter(n lua.Node) bool {
	return n.Kind() == lua.Name && n.Variable().Declaration().Parent().Parent().Kind() == lua.Function
}

func literalKey(key lua.Node) (string, bool) {
	if key.Kind() == lua.Word || key.Kind() == lua.String {
		return key.Text(), true
	}
	return "", false
}

// dottedName spells a global or a field of one, and returns "" for anything else.
func dottedName(n lua.Node) string {
	if n.Kind() == lua.Name && n.Variable().IsGlobal() {
		return n.Text()
	}
	if object := n.Child(0); n.Kind() == lua.Index && object.Kind() == lua.Name && object.Variable().IsGlobal() && n.Child(1).Kind() == lua.Word {
		return object.Text() + "." + n.Child(1).Text()
	}
	return ""
}

// spelledName is dottedName for the build, to which it is all the same if a local has the name, as after local go = go.
func spelledName(n lua.Node) string {
	if n.Kind() == lua.Name {
		return n.Text()
	} else if n.Kind() == lua.Index && n.Child(0).Kind() == lua.Name && n.Child(1).Kind() == lua.Word {
		return n.Child(0).Text() + "." + n.Child(1).Text()
	}
	return ""
}

func isBinding(statement lua.Node) bool {
	return statement.Kind() == lua.Local || statement.Kind() == lua.Assign
}

// targetOf returns the name or field that an expression is assigned to, or the zero Node.
func targetOf(n lua.Node) lua.Node {
	if list := n.Parent(); isBinding(list.Parent()) && list.Parent().Child(1) == list {
		return list.Parent().Child(0).Child(n.Position())
	}
	return lua.Node{}
}

// valueOf returns the expression that a declared name or a target is given, or the zero Node.
func valueOf(target lua.Node) lua.Node {
	if statement := target.Parent().Parent(); isBinding(statement) {
		return statement.Child(1).Child(target.Position())
	}
	return lua.Node{}
}

// arguments returns what a call passes, which for a method starts with its object.
func arguments(call lua.Node) []lua.Node {
	nodes := make([]lua.Node, 0, call.Len()-1)
	skipped := 0
	if call.Kind() == lua.MethodCall {
		skipped = 1
	}
	for i, child := range call.Children() {
		if i != skipped {
			nodes = append(nodes, child)
		}
	}
	return nodes
}
