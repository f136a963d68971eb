package script

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/syntax/lua"
)

// callee evaluates the function of a call.
func (e *evaluator) callee(call lua.Node) value {
	v := e.evaluate(call.Child(0))
	switch {
	case call.Kind() == lua.Call:
		return v
	case v.form == textual:
		return value{form: builtIn, name: "string." + call.Child(1).Text()}
	case v.form == tabular:
		return e.tableField(v.node, call.Child(1).Text())
	}
	return value{}
}

func (e *evaluator) result(call lua.Node) value {
	callee := e.callee(call)
	if callee.form == unknown {
		return value{}
	}
	return e.call(call, callee, arguments(call))
}

// call evaluates what a function returns.
func (e *evaluator) call(call lua.Node, callee value, args []lua.Node) value {
	if callee.form == callable {
		return e.returned(call, callee.node, args)
	}
	if callee.form != builtIn {
		return value{}
	}
	switch callee.name {
	case "hash":
		return e.argument(args, 0).apply(func(v value) value {
			if v.form != textual {
				return value{}
			}
			v.text.Hashed = true
			return v
		})
	case "require":
		name, _ := e.argument(args, 0).asText().Known()
		if path := ModulePath(name); path != "" && e.unit(path) != nil {
			return e.evaluate(e.unit(path).export)
		}
		return value{}
	case "assert", "setmetatable":
		return e.argument(args, 0)
	case "string.format":
		return e.format(args)
	case "msg.url":
		// The parts of a URL can be assigned to.
		if len(e.table(call, true).entries) > 0 {
			return value{}
		}
		return e.url(args)
	case "go.get_id":
		return e.objectID(args)
	}
	return e.engineResult(callee.name, args)
}

func (e *evaluator) engineResult(name string, args []lua.Node) value {
	s := engine().functions[name]
	switch s.result {
	case "":
		return value{}
	case givesNodes:
		return value{form: nodeTree}
	case givesHit:
		return value{form: rayHit}
	}
	return e.argument(args, 0).apply(func(first value) value {
		switch s.result {
		case nodeHandle:
			if first.form == guiNode {
				return first
			}
			return value{form: guiNode, text: first.asText()}
		case givesSpawned:
			return value{form: addressed, address: &Address{Path: unknownText(), Spawner: first.asAddress()}}
		case givesCollection:
			return value{form: spawnedIDs, address: first.asAddress()}
		}
		v := value{form: received, kind: s.result, name: name}
		if len(s.arguments) > 0 && s.arguments[0].kind == nodeHandle {
			v.text = first.nodeID()
		}
		return v
	})
}

func (v value) nodeID() Text {
	if v.form == guiNode {
		return v.text
	}
	return unknownText()
}

// objectID evaluates go.get_id, which takes only a path.
func (e *evaluator) objectID(args []lua.Node) value {
	return e.argument(args, 0).apply(func(v value) value {
		switch v.form {
		case absent:
			return value{form: addressed, address: &Address{}}
		case textual:
			return value{form: addressed, address: &Address{Path: v.text, AsIs: v.text.Hashed}}
		}
		return value{}
	})
}

// url evaluates msg.url.
func (e *evaluator) url(args []lua.Node) value {
	if len(args) < 2 {
		return e.argument(args, 0).apply(func(v value) value { return value{form: addressed, address: v.asAddress()} })
	}
	if len(args) != 3 {
		return value{}
	}
	socket, path, component := e.evaluate(args[0]), e.evaluate(args[1]), e.evaluate(args[2])
	if path.form == several && component.form == several {
		path = value{}
	}
	part := func(v value) Text {
		if v.form == absent {
			return Text{}
		}
		return v.asText()
	}
	return path.apply(func(path value) value {
		return component.apply(func(component value) value {
			a := &Address{Socket: part(socket), Path: part(path), Component: part(component), AsIs: !part(socket).IsEmpty() || path.text.Hashed}
			a.OwnScript = socket.form == absent && path.form == absent && component.form == absent
			if path.form == addressed {
				a.Path, a.AsIs, a.Spawner = path.address.Path, path.address.AsIs, path.address.Spawner
				if socket.form != absent && !strings.HasPrefix(a.Path.String(), "/") {
					// The id was made absolute in the script's own world, which is not known here.
					a.Path, a.Spawner = unknownText(), nil
				}
			}
			return value{form: addressed, address: a}
		})
	}).with(socket.marks)
}

// format evaluates string.format. Only a plain %s or %d takes on its argument's value.
func (e *evaluator) format(args []lua.Node) value {
	pattern := e.argument(args, 0)
	s, known := pattern.asText().Known()
	if !known || len(s) > maxText {
		return value{}
	}
	joined, start, next := value{form: textual, marks: pattern.marks}, 0, 1
	add := func(from, to int) {
		joined = concatenate(joined, value{form: textual, text: pattern.text.Slice(from, to)})
	}
	for {
		percent := start + strings.IndexByte(s[start:], '%')
		if percent < start {
			add(start, len(s))
			return joined
		}
		add(start, percent)
		rest := strings.TrimLeft(s[percent+1:], "-+ #.0123456789")
		if rest == "" {
			return value{}
		}
		switch start = len(s) - len(rest) + 1; s[percent:start] {
		case "%%":
			add(percent, percent+1)
			continue
		case "%s", "%d":
			joined = concatenate(joined, e.argument(args, next))
		default:
			joined = concatenate(joined, value{})
		}
		next++
	}
}

// returned evaluates a call of a function that consists of declarations and one return.
func (e *evaluator) returned(call, function lua.Node, args []lua.Node) value {
	body := function.Child(1)
	last := body.Child(body.Len() - 1)
	if last.Kind() != lua.Return {
		return value{}
	}
	for _, statement := range body.Children() {
		if statement != last && statement.Kind() != lua.Local && !isCall(statement) {
			return value{}
		}
	}
	f := e.frame(call, function, args)
	if !e.enter(f) {
		return value{}
	}
	v := e.evaluate(last.Child(0))
	e.leave()
	// The result counts as passed only if the caller's own arguments were.
	passed := slices.ContainsFunc(f.arguments, value.isPassed)
	v.passed, v.options = passed, slices.Clone(v.options)
	for i := range v.options {
		v.options[i].passed = false
	}
	return v
}

func (v value) isPassed() bool {
	return v.passed || slices.ContainsFunc(v.options, value.isPassed)
}

func (e *evaluator) frame(call, function lua.Node, args []lua.Node) frame {
	f := frame{call, function, make([]value, function.Child(0).Len())}
	for i := range f.arguments {
		// A function says for itself what it does with the engine's ids and with other functions.
		if v := e.argument(args, i); v.form != received && v.form != message && v.form != callable && v.form != builtIn && v.form != instance {
			f.arguments[i] = v
		}
	}
	return f
}

// enter starts to follow a call, unless that would go too deep or in a circle.
func (e *evaluator) enter(f frame) bool {
	if len(e.frames) >= maxFrames || slices.ContainsFunc(e.frames, func(outer frame) bool { return outer.function == f.function }) {
		return false
	}
	e.frames = append(e.frames, f)
	return true
}

func (e *evaluator) leave() { e.frames = e.frames[:len(e.frames)-1] }
