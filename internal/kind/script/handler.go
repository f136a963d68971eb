package script

import (
	"slices"

	"github.com/refold/refold/internal/syntax/lua"
)

// role says what the engine hands to a parameter. In on_message and on_input the position tells.
// In any other function the usual names do, though not for certain.
func (u *unit) role(parameter lua.Node) value {
	if parameter.Kind() != lua.Name {
		return value{}
	}
	name, guessed := parameter.Text(), true
	switch position := parameter.Position(); u.callbackName(parameter.Parent().Parent()) {
	case "on_message":
		name, guessed = [...]string{"", "message_id", "message", "sender", ""}[min(position, 4)], false
	case "on_input":
		name, guessed = [...]string{"", "action_id", ""}[min(position, 2)], false
	}
	v := value{form: received, name: name, marks: marks{indirect: guessed}}
	switch name {
	case "message_id":
		v.kind = KindMessage
	case "action_id":
		v.kind = KindAction
	case "message":
		v.form = message
	case "sender":
	default:
		return value{}
	}
	return v
}

// messageField says what a field of a received message holds, by the messages that the branches around n are for.
func (e *evaluator) messageField(field string, n lua.Node) value {
	v := value{form: received, name: "message." + field}
	switch field {
	case "other_group", "own_group":
		v.kind = KindGroup
		return v
	case "other_id":
		v.kind = KindAddress
		return v
	}
	if !engine().nameFields[field] {
		return value{}
	}
	names := e.messagesAround(n)
	for _, name := range names {
		if m := engine().messages[name]; m.To == "" && m.holds(field) != "" {
			v.kind = m.holds(field)
			return v
		}
	}
	if len(names) == 0 && field == "group" {
		v.kind, v.indirect = KindGroup, true
		return v
	}
	return value{}
}

// messagesAround lists the messages that must have arrived for n to run.
func (e *evaluator) messagesAround(n lua.Node) (names []string) {
	for parent := n.Parent(); parent.Kind() != lua.None && len(names) == 0; n, parent = parent, parent.Parent() {
		if parent.Kind() == lua.If && n.Position()%2 == 1 {
			names = e.messagesIn(parent.Child(n.Position() - 1))
		} else if isOperator(parent, "and", "and") && parent.Child(1) == n {
			names = e.messagesIn(parent.Child(0))
		}
	}
	return names
}

func (e *evaluator) messagesIn(condition lua.Node) []string {
	left, right := condition.Child(0), condition.Child(1)
	switch {
	case condition.Kind() == lua.Paren:
		return e.messagesIn(left)
	case isOperator(condition, "and", "or"):
		return append(e.messagesIn(left), e.messagesIn(right)...)
	case isOperator(condition, "==", "=="):
		for _, pair := range [][2]lua.Node{{left, right}, {right, left}} {
			if pair[0].Kind() == lua.Name && e.evaluate(pair[0]).kind == KindMessage {
				return []string{e.evaluate(pair[1]).asText().String()}
			}
		}
	}
	return nil
}

func (d *describer) visitComparison(n lua.Node) {
	left, right := n.Child(0), n.Child(1)
	for _, side := range []lua.Node{left, right} {
		if kind := side.Kind(); kind == lua.Number || kind == lua.Nil || kind == lua.True || kind == lua.False {
			return
		}
	}
	l, r := d.evaluate(left), d.evaluate(right)
	d.addCompared(l, r, right)
	d.addCompared(r, l, left)
}

// addCompared records the name at n if from is a name that the engine gave.
func (d *describer) addCompared(from, name value, n lua.Node) {
	if from.form == addressed && name.text.Hashed {
		from = value{form: received, kind: KindAddress, name: "go.get_id", marks: from.marks}
	}
	if from.form != received || from.kind == "" || name.form == received {
		return
	}
	c := context{Use{By: from.name, Within: from.text}, from.marks}
	if (from.kind == KindAnimation || from.kind == KindModelAnimation) && c.Within.IsEmpty() {
		c.Address = unknownAddress()
	}
	for option := range name.each() {
		// An address that is no hash was recorded where it was built.
		if from.kind != KindAddress || option.text.Hashed {
			d.addNames(c, argument{kind: from.kind, mode: Compared}, option.with(marks{indirect: from.indirect}), n)
		}
	}
}

// handled lists the kinds of name that have a handler, in the order of Function.open.
var handled = [2]Kind{KindMessage, KindAction}

func (f *File) handler(kind Kind) *Handler {
	if kind == KindMessage {
		return &f.OnMessage
	}
	return &f.OnInput
}

// findHandlers notes what a function does with the message_id and the action_id that it takes.
func (d *describer) findHandlers(function lua.Node) {
	for _, parameter := range function.Child(0).Children() {
		role := d.home.role(parameter)
		i := slices.Index(handled[:], role.kind)
		if i < 0 {
			continue
		}
		var h Handler
		if !d.inspect(parameter.Variable(), role.kind, &h) && function.Child(1).Len() > 0 {
			h.Open = true
		}
		if role.indirect {
			open := &d.file.Functions[d.home.functionAt(function)].open[i]
			*open = *open || h.Open
		} else {
			own := d.file.handler(role.kind)
			own.Open, own.Delegates = own.Open || h.Open, own.Delegates || h.Delegates
		}
	}
}

// inspect looks at each use of a variable that holds an id, and reports whether any of them tells ids apart.
func (d *describer) inspect(id lua.Variable, kind Kind, h *Handler) (chooses bool) {
	for n := range id.Uses() {
		switch parent := n.Parent(); {
		case isOperator(parent, "==", "~="):
			other := d.evaluate(parent.Child(1 - n.Position()))
			if other.form != absent {
				chooses, h.Open = true, h.Open || parent.Text() == "~=" || other.form == received || hasElse(parent)
			}
		case parent.Kind() == lua.Index && parent.Child(1) == n:
			chooses = true
			h.Open = h.Open || !d.eachKey(d.evaluate(parent.Child(0)), func(value, entry) {}) || hasElse(parent) || isOperator(parent.Parent(), "or", "or")
		case isCall(parent) && n.Position() > 0:
			switch callee := d.callee(parent); {
			case callee.form == builtIn && slices.Contains([]string{"print", "pprint"}, callee.name):
			case callee.form == callable && d.unitOf(callee.node).role(callee.node.Child(0).Child(n.Position()-1)).kind == kind:
				chooses, h.Delegates = true, true
			default:
				h.Open = true
			}
		case parent.Kind() == lua.If || parent.Kind() == lua.Unary || isOperator(parent, "and", ".."):
		default:
			h.Open = true
		}
	}
	return chooses
}

// hasElse reports whether n is in a condition of an "if" that does something when no condition holds.
func hasElse(n lua.Node) bool {
	for kind := n.Parent().Kind(); kind == lua.Binary || kind == lua.Paren || kind == lua.Unary; kind = n.Parent().Kind() {
		n = n.Parent()
	}
	branches := n.Parent()
	return branches.Kind() == lua.If && branches.Len()%2 == 1 && branches.Child(branches.Len()-1).Len() > 0
}

func (d *describer) finishHandlers() {
	for i, name := range [...]string{"on_message", "on_input"} {
		h := d.file.handler(handled[i])
		for _, target := range d.home.globalsAssigned[name] {
			function := valueOf(target)
			// Nothing is known of a handler that is made elsewhere, or that has no name for the id.
			hidden := function.Kind() != lua.Function || d.home.callbackName(function) != name ||
				function.Child(0).Child(1).Kind() != lua.Name && function.Child(1).Len() > 0
			h.Empty = function.Kind() == lua.Function && function.Child(1).Len() == 0
			h.Defined, h.At, h.Open = true, d.home.place(target), h.Open || hidden
		}
	}
}
