package script

import (
	"slices"
	"strconv"

	"github.com/refold/refold/internal/syntax/lua"
)

// One expression is followed this far, and is unknown beyond. That also ends definitions that refer to themselves.
const (
	maxSteps = 2000
	maxDepth = 48
	// maxFrames limits the calls of Lua functions that are followed inside one another.
	maxFrames = 4
)

// evaluator works out the values of expressions.
type evaluator struct {
	*Analyzer
	// frames holds the calls that are being followed, the outermost first.
	frames       []frame
	steps, depth int
	recent       *unit
	// locals and fields keep the values that depend on no frame. cut counts the times that a limit was met.
	locals     map[lua.Variable]*value
	fields     map[fieldKey]*value
	selfFields map[fieldKey]*value // by the root of the script
	cut        int
	// pending holds the assignments to fields of self that are being evaluated.
	pending []lua.Node
	read    sources
}

type fieldKey struct {
	constructor lua.Node
	name        string
}

type frame struct {
	call, function lua.Node
	arguments      []value
}

func (e *evaluator) unitOf(n lua.Node) *unit {
	if e.recent.tree != n.File() {
		e.recent = e.Analyzer.unitOf(n)
	}
	return e.recent
}

func (e *evaluator) evaluate(n lua.Node) value {
	if e.depth == 0 {
		e.steps = 0
	}
	if e.steps++; e.steps > maxSteps || e.depth > maxDepth {
		e.cut++
		return value{}
	}
	e.depth++
	v := e.compute(n)
	e.depth--
	return v
}

// remember computes a value once. Inside a frame it may depend on the arguments, unless it is a function or
// a table that lies outside any function.
func remember[K comparable](e *evaluator, cache map[K]*value, key K, compute func() value) value {
	if v := cache[key]; v != nil && (len(e.frames) == 0 || v.form == callable || v.form == tabular && isOutsideFunctions(v.node) && !v.indirect) {
		return *v
	}
	cut := e.cut
	v := compute()
	switch {
	case len(e.frames) > 0 || e.cut != cut:
	case v.form == unknown && v.marks == marks{}:
		cache[key] = &unknownValue
	default:
		cache[key] = new(v)
	}
	return v
}

// unknownValue stands for most of what is remembered.
var unknownValue value

// argument evaluates what a call passes at a position. A final call or "..." may fill the positions after it.
func (e *evaluator) argument(nodes []lua.Node, i int) value {
	if i < len(nodes) {
		return e.evaluate(nodes[i])
	}
	if len(nodes) > 0 {
		last := nodes[len(nodes)-1]
		if last.Kind() == lua.Vararg || isCall(last) && e.callee(last).form != builtIn || last.Kind() == lua.Call && e.callee(last).name == "unpack" {
			return value{}
		}
	}
	return value{form: absent}
}

func (e *evaluator) compute(n lua.Node) value {
	switch n.Kind() {
	case lua.Nil:
		return value{form: absent}
	case lua.True, lua.False:
		return value{form: otherConstant}
	case lua.Number:
		if whole, err := strconv.ParseInt(n.Text(), 10, 32); err == nil {
			return value{form: otherConstant, text: Text{Pieces: []Piece{{Value: strconv.FormatInt(whole, 10)}}}}
		}
		return value{form: otherConstant}
	case lua.String, lua.Word:
		return value{form: textual, text: e.unitOf(n).literal(n)}
	case lua.Table:
		return value{form: tabular, node: n}
	case lua.Function:
		return value{form: callable, node: n}
	case lua.Paren:
		return e.evaluate(n.Child(0))
	case lua.Name:
		return e.variable(n)
	case lua.Index:
		return e.index(n)
	case lua.Call, lua.MethodCall:
		return e.result(n)
	case lua.Binary:
		return e.binary(n)
	}
	return value{}
}

// outsideFrames evaluates what no argument of the calls that are being followed can change, so that it is remembered.
func (e *evaluator) outsideFrames(compute func() value) value {
	frames := e.frames
	e.frames = nil
	v := compute()
	e.frames = frames
	return v
}

func isOutsideFunctions(n lua.Node) bool { return n.Enclosing(lua.Function).Kind() == lua.None }

func (e *evaluator) variable(n lua.Node) value {
	v := n.Variable()
	if len(e.frames) > 0 && (v.IsGlobal() || isOutsideFunctions(v.Declaration()) && e.unitOf(n).assigned[v] == nil) {
		return e.outsideFrames(func() value { return e.variable(n) })
	}
	return remember(e, e.locals, v, func() value {
		if v.IsGlobal() {
			return e.global(e.unitOf(n), n.Text())
		}
		return e.local(v)
	})
}

func (e *evaluator) binary(n lua.Node) value {
	switch n.Text() {
	case "..":
		return concatenate(e.evaluate(n.Child(0)), e.evaluate(n.Child(1)))
	case "and":
		return e.evaluate(n.Child(1)).with(marks{indirect: true})
	case "or":
		left := e.evaluate(n.Child(0))
		if left.form == absent && !left.indirect {
			return e.evaluate(n.Child(1)).with(left.marks)
		}
		// Most values may be nil at some time, such as a field before it is assigned.
		if left.form == builtIn || left.passed && left.form != unknown && left.form != otherConstant && !left.indirect {
			return left
		}
		return oneOf(left, e.evaluate(n.Child(1)))
	}
	return value{}
}

func (e *evaluator) global(u *unit, name string) value {
	targets := u.globalsAssigned[name]
	switch {
	case len(targets) == 0 && isBuiltIn(name):
		return value{form: builtIn, name: name}
	case len(targets) == 1 && valueOf(targets[0]).Kind() == lua.Function:
		return e.evaluate(valueOf(targets[0]))
	case len(targets) > 1 || isBuiltIn(name):
		return value{}
	}
	// All scripts share their globals.
	e.read.add(source{name: name})
	targets = e.everywhere().globalsAssigned[name]
	if len(targets) != 1 || !isOutsideFunctions(targets[0]) {
		return value{}
	}
	return e.evaluate(valueOf(targets[0]))
}

func (e *evaluator) local(v lua.Variable) value {
	declaration := v.Declaration()
	u, statement := e.unitOf(declaration), declaration.Parent().Parent()
	switch targets := u.assigned[v]; {
	case len(targets) == 1 && statement.Kind() == lua.Local && isLeftEmpty(declaration):
		// A module's variable may be set by one script and read by another, whose addresses differ.
		given := valueOf(targets[0])
		if u.isScript || given.Kind() == lua.Function || given.Enclosing(lua.Function) == declaration.Enclosing(lua.Function) {
			return e.evaluate(given)
		}
	case len(targets) > 0:
		return e.chosen(declaration, targets)
	case statement.Kind() == lua.Function:
		return e.parameter(u, declaration)
	case statement.Kind() == lua.GenericFor:
		return e.loopVariable(statement, declaration.Position())
	case statement.Kind() == lua.Local:
		if given := valueOf(declaration); given.Kind() != lua.None {
			return e.evaluate(given)
		}
		// In local ok, result = pcall(f), the result is that of f.
		if first := statement.Child(1).Child(0); declaration.Position() == 1 && first.Kind() == lua.Call && e.callee(first).name == "pcall" && first.Len() > 1 {
			return e.call(first, e.evaluate(first.Child(1)), arguments(first)[1:])
		}
	}
	return value{}
}

// chosen evaluates a local that branches assign before anything reads it, as when they pick an animation.
func (e *evaluator) chosen(declaration lua.Node, targets []lua.Node) value {
	function, block := declaration.Enclosing(lua.Function), declaration.Enclosing(lua.Block)
	if declaration.Parent().Parent().Kind() != lua.Local || len(targets) > maxOptions {
		return value{}
	}
	var options []value
	assigned := 0
	for _, target := range targets {
		if target.Enclosing(lua.Function) != function || target.Enclosing(lua.Block) == block {
			return value{}
		}
		assigned = max(assigned, target.Parent().Parent().Span().End)
	}
	for use := range declaration.Variable().Uses() {
		if use.Span().Start >= assigned {
			break
		}
		if !use.IsTarget() {
			return value{}
		}
	}
	// An empty start only holds the place.
	if !isLeftEmpty(declaration) && (valueOf(declaration).Kind() != lua.String || valueOf(declaration).Text() != "") {
		options = append(options, e.evaluate(valueOf(declaration)))
	}
	for _, target := range targets {
		options = append(options, e.evaluate(valueOf(target)))
	}
	return oneOf(options...)
}

func isLeftEmpty(declaration lua.Node) bool {
	return declaration.Parent().Parent().Child(1).Len() == 0 || valueOf(declaration).Kind() == lua.Nil
}

func (e *evaluator) parameter(u *unit, declaration lua.Node) value {
	function, position := declaration.Parent().Parent(), declaration.Position()
	for _, f := range e.frames {
		if f.function == function && f.arguments[position].form != unknown {
			return f.arguments[position].with(marks{passed: true})
		}
	}
	if u.isScript && u.isSelf(declaration) {
		return value{form: instance, node: declaration}
	}
	return u.role(declaration)
}

func (e *evaluator) loopVariable(loop lua.Node, position int) value {
	iterator := loop.Child(1).Child(0)
	if iterator.Kind() != lua.Call || position > 1 {
		return value{}
	}
	callee := e.callee(iterator)
	if callee.form != builtIn || callee.name != "pairs" && (callee.name != "ipairs" || position == 0) {
		return value{}
	}
	return e.evaluate(iterator.Child(1)).apply(func(over value) value {
		if over.form == rayHit && position == 1 {
			return over
		}
		if over.form != tabular {
			return value{}
		}
		return e.anyEntry(over.node, func(item entry) (lua.Node, bool) {
			if position == 0 {
				return item.key, true
			}
			return item.value, callee.name == "pairs" || item.key.Kind() == lua.None
		})
	})
}

// anyEntry returns the choice among the keys or the values of a table that nothing changes.
func (e *evaluator) anyEntry(constructor lua.Node, pick func(entry) (lua.Node, bool)) value {
	t := e.table(constructor, true)
	if t.escaped || t.computed || len(t.entries) > maxOptions {
		return value{}
	}
	var options []value
	for _, item := range t.entries {
		if name, _ := literalKey(item.key); item.late || len(t.named[name]) > 1 {
			return value{}
		}
		if n, wanted := pick(item); wanted {
			options = append(options, e.evaluate(n))
		}
	}
	return oneOf(options...)
}

func (e *evaluator) index(n lua.Node) value {
	object := e.evaluate(n.Child(0))
	if object.form == unknown {
		return value{}
	}
	if name, isLiteral := literalKey(n.Child(1)); isLiteral && object.form != nodeTree && object.form != spawnedIDs {
		return object.apply(func(v value) value { return e.field(v, name, n) })
	}
	key := e.evaluate(n.Child(1))
	if object.form == several && key.form == several {
		return value{}
	}
	return object.apply(func(v value) value {
		return key.apply(func(k value) value { return e.element(v, k, n) })
	})
}

// element evaluates object[key] at n.
func (e *evaluator) element(object, key value, n lua.Node) value {
	name, known := key.asText().Known()
	switch {
	case object.form == nodeTree:
		return value{form: guiNode, text: key.asText()}
	case object.form == spawnedIDs:
		return value{form: addressed, address: &Address{Path: key.asText(), Spawner: object.address}}
	case known && !key.text.Hashed:
		return e.field(object, name, n)
	case object.form == rayHit:
		return object
	case object.form != tabular:
		return value{}
	}
	position, _ := strconv.Atoi(key.text.String())
	if key.form != otherConstant || position < 1 {
		return e.anyEntry(object.node, func(item entry) (lua.Node, bool) { return item.value, true })
	}
	t := e.table(object.node, true)
	if t.escaped || position > len(t.entries) || slices.ContainsFunc(t.entries, func(item entry) bool { return item.key.Kind() != lua.None }) {
		return value{}
	}
	return e.evaluate(t.entries[position-1].value)
}

// field evaluates object.name at n.
func (e *evaluator) field(object value, name string, n lua.Node) value {
	switch object.form {
	case builtIn:
		if object.name == "_G" {
			return e.global(e.unitOf(n), name)
		}
		return value{form: builtIn, name: object.name + "." + name}
	case tabular:
		return e.tableField(object.node, name)
	case instance:
		// The assignment ran in an earlier call, whose arguments may have been others.
		return e.outsideFrames(func() value {
			u := e.unitOf(object.node)
			return remember(e, e.selfFields, fieldKey{u.tree.Root(), name}, func() value { return e.selfField(u, name) })
		})
	case message:
		return e.messageField(name, n)
	case rayHit:
		if kind := engine().messages["ray_cast_response"].holds(name); kind != "" {
			return value{form: received, kind: kind, name: "hit." + name}
		}
	case received:
		if object.name == "sender" && name == "path" {
			return value{form: received, kind: KindAddress, name: "sender.path"}
		}
	}
	return value{}
}

func (e *evaluator) tableField(constructor lua.Node, name string) value {
	if len(e.frames) > 0 && isOutsideFunctions(constructor) {
		return e.outsideFrames(func() value { return e.tableField(constructor, name) })
	}
	return remember(e, e.fields, fieldKey{constructor, name}, func() value { return e.constantField(constructor, name) })
}

func (e *evaluator) constantField(constructor lua.Node, name string) value {
	// Functions are hardly ever replaced, and calls must be followed even into a table that is handed around.
	if own := e.table(constructor, false).named[name]; len(own) == 1 && !own[0].late {
		if v := e.evaluate(own[0].value); v.form == callable || v.form == unknown || v.form == builtIn {
			return v
		} else if t := e.table(constructor, true); !t.escaped && !t.computed && len(t.named[name]) == 1 {
			return v
		}
	}
	return value{}
}

// selfField evaluates a field that a script assigns once, besides clearing it.
func (e *evaluator) selfField(u *unit, name string) value {
	if u.selfIsOpen || slices.ContainsFunc(u.properties, func(p Property) bool { return p.Name.String() == name }) {
		return value{}
	}
	var given lua.Node
	for _, target := range u.fieldsAssigned[name] {
		switch object := target.Child(0); {
		case valueOf(target).Kind() == lua.Nil || valueOf(object.Variable().Declaration()).Kind() == lua.Table:
		case given.Kind() != lua.None || !u.isSelf(object) || valueOf(target).Kind() == lua.None:
			return value{}
		default:
			given = valueOf(target)
		}
	}
	if given.Kind() == lua.None {
		return value{}
	}
	for _, module := range e.loaded(u)[1:] {
		if slices.ContainsFunc(module.fieldsAssigned[name], func(target lua.Node) bool { return isParameter(target.Child(0)) }) {
			return value{}
		}
	}
	if slices.Contains(e.pending, given) { // as in self.a = self.a or {}
		e.cut++
		return value{}
	}
	e.pending = append(e.pending, given)
	v := e.evaluate(given)
	e.pending = e.pending[:len(e.pending)-1]
	return v
}
