package script

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/syntax/lua"
)

// maxFollowed limits the nodes that one file visits inside the functions that it calls.
const maxFollowed = 300_000

// describer walks one file and fills in its File.
type describer struct {
	evaluator
	home     *unit
	file     *File
	followed int
	// handed holds each pair of an outermost function and a table that it hands around.
	handed map[[2]lua.Node]bool
}

func describe(a *Analyzer, u *unit) *File {
	f := &File{Path: u.path, Parsed: Parsed{u}}
	for _, function := range u.functions {
		f.Functions = append(f.Functions, Function{Name: functionName(function), At: u.place(function)})
	}
	d := describer{evaluator: evaluator{Analyzer: a, recent: u, locals: map[lua.Variable]*value{}, fields: map[fieldKey]*value{}, selfFields: map[fieldKey]*value{}}, home: u, file: f, handed: map[[2]lua.Node]bool{}}
	u.tree.Root().Walk(func(n lua.Node) bool {
		d.findNames(n)
		switch n.Kind() {
		case lua.Name, lua.Index, lua.MethodCall:
			d.findReferences(n)
		case lua.Function:
			d.findHandlers(n)
		}
		return true
	})
	if u.isScript {
		d.finishHandlers()
	}
	guardAsked(f.Uses)
	f.read = d.read
	return f
}

func functionName(function lua.Node) string {
	switch target := targetOf(function); {
	case target.Kind() == lua.Name:
		return target.Text()
	case target.Kind() == lua.Index:
		return target.Child(1).Text()
	case function.Parent().Kind() == lua.Pair:
		return function.Parent().Child(0).Text()
	}
	return ""
}

// findNames looks at the nodes that can hand a name to the engine, or compare one.
func (d *describer) findNames(n lua.Node) {
	switch n.Kind() {
	case lua.Call, lua.MethodCall:
		if callee := d.callee(n); callee.form == callable || callee.form == builtIn {
			d.visitCall(n, callee, arguments(n))
		}
		if n.Kind() == lua.MethodCall {
			d.visitDruidCall(n)
		}
	case lua.Binary:
		if isOperator(n, "==", "~=") {
			d.visitComparison(n)
		}
	case lua.Index:
		d.visitIndex(n)
	}
}

func (d *describer) visitCall(call lua.Node, callee value, args []lua.Node) {
	switch {
	case callee.form == callable:
		d.followCall(call, callee.node, args)
	case callee.form != builtIn:
	case callee.name == "pcall" && len(args) > 0:
		d.visitCall(call, d.evaluate(args[0]), args[1:])
	case callee.name == "xpcall" && len(args) > 1:
		d.visitCall(call, d.evaluate(args[0]), args[2:])
	case callee.name == "require" && len(args) > 0 && len(d.frames) == 0:
		r := Require{Name: d.evaluate(args[0]).asText(), At: d.home.place(call), Bundled: isRequire(call.Child(0)) && args[0].Kind() == lua.String}
		if name, known := r.Name.Known(); known {
			r.Path = ModulePath(name)
		}
		r.function = d.home.functionAt(call)
		r.Guarded, _ = d.surroundings(args[0])
		d.file.Requires = append(d.file.Requires, r)
	default:
		if namespace, _, dotted := strings.Cut(callee.name, "."); dotted && engine().namespaces[namespace] {
			d.engineCall(call, callee.name, args)
		}
	}
}

// followCall walks a Lua function with the names that this call hands it.
func (d *describer) followCall(call, function lua.Node, args []lua.Node) {
	if d.followed > maxFollowed || len(args) == 0 {
		return
	}
	f := d.frame(call, function, args)
	holdsName := func(v value) bool {
		return v.form != unknown && v.form != absent && v.form != otherConstant && (len(d.frames) == 0 || v.isPassed())
	}
	if !slices.ContainsFunc(f.arguments, holdsName) || !d.enter(f) {
		return
	}
	function.Child(1).Walk(func(n lua.Node) bool {
		d.followed++
		d.findNames(n)
		return true
	})
	d.leave()
}

// add records a use of the name that n gives. Inside a function that is being followed, it records only what
// the arguments add to that function's own uses.
func (d *describer) add(list *[]Use, use Use, n lua.Node, m marks) {
	guarded, conditional := d.surroundings(n)
	use.Guarded, use.Conditional, use.Indirect = use.Guarded || guarded, conditional, m.indirect
	if len(d.frames) > 0 {
		if !m.passed || use.Name.IsUnknown() || use.Kind == KindAddress && use.Address.isBlank() {
			return
		}
		for _, f := range d.frames {
			guarded, conditional := d.surroundings(f.call.Child(f.call.Len() - 1))
			use.Guarded, use.Conditional = use.Guarded || guarded, use.Conditional || conditional
		}
		use.Through, use.Indirect, n = d.unitOf(n).place(n), true, d.frames[0].call
	}
	use.At, use.Function = d.home.place(n), d.home.functionAt(n)
	*list = append(*list, use)
}

// isBlank reports whether a says nothing that could be wrong.
func (a *Address) isBlank() bool {
	blank := func(t Text) bool { return t.IsEmpty() || t.IsUnknown() }
	return blank(a.Socket) && blank(a.Path) && blank(a.Component) && a.Fault == ""
}

// surroundings reports whether n runs under pcall or after go.exists was asked, and whether it runs only sometimes.
func (d *describer) surroundings(n lua.Node) (guarded, conditional bool) {
	for parent := n.Parent(); parent.Kind() != lua.None; n, parent = parent, parent.Parent() {
		switch parent.Kind() {
		case lua.Call:
			if name := dottedName(parent.Child(0)); name == "pcall" || name == "xpcall" {
				guarded = true
			}
		case lua.If:
			position := n.Position()
			conditional = conditional || position > 0
			guarded = guarded || position%2 == 1 && d.asksExistence(parent.Child(position-1))
		case lua.Binary:
			if isOperator(parent, "and", "or") && parent.Child(1) == n {
				guarded, conditional = guarded || d.asksExistence(parent.Child(0)), true
			}
		case lua.While, lua.NumericFor, lua.GenericFor:
			conditional = conditional || n.Kind() == lua.Block
		}
	}
	return guarded, conditional
}

func (d *describer) asksExistence(condition lua.Node) bool {
	asks, span := d.unitOf(condition).existenceTests, condition.Span()
	i, _ := slices.BinarySearch(asks, span.Start)
	return i < len(asks) && asks[i] < span.End
}

// guardAsked guards every use of an object that go.exists asks about anywhere in the file.
func guardAsked(uses []Use) {
	object := func(a *Address) string { return a.Socket.String() + ":" + a.Path.String() }
	asked := map[string]bool{}
	for _, use := range uses {
		if use.Kind == KindAddress && use.Mode == Asked && !use.Address.Path.IsEmpty() && !use.Address.Path.IsUnknown() {
			asked[object(use.Address)] = true
		}
	}
	for i, use := range uses {
		if len(asked) > 0 && use.Address != nil && asked[object(use.Address)] {
			uses[i].Guarded = true
		}
	}
}
