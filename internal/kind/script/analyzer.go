package script

import (
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/syntax/lua"
)

// Source gives the Lua files of a project and its libraries, by paths such as "/main/hero.script".
// Several goroutines may call it at once.
type Source interface {
	// Read is called at most once for each path. It returns nil if there is no such file.
	Read(path string) *Parsed
	// Paths lists every script and module, but for those that these require. It is called at most once, and only when a value in a module's table or
	// in a global is needed, since any file might write to that.
	Paths() []string
}

// Analyzer reads the Lua of one unchanging project. It keeps what it learns, and is safe for parallel use.
type Analyzer struct {
	source Source
	*learnt
}

type learnt struct {
	// These hold a once-only function for each path, a *unit for each *lua.File, and a *table for each tableKey.
	units, files, loads, trees, tables sync.Map

	mentionsOnce sync.Once
	mentions     *mentions
}

// NewAnalyzer reads nothing yet.
func NewAnalyzer(source Source) *Analyzer { return &Analyzer{source, &learnt{}} }

// Through returns an analyzer that shares all that this one learns, and reads the same Lua from another source.
func (a *Analyzer) Through(source Source) *Analyzer { return &Analyzer{source, a.learnt} }

// File returns what the file at path says, or nil if there is no such file.
func (a *Analyzer) File(path string) *File {
	// Describing a file needs the trees of other files but never their descriptions, so a cycle of requires cannot block.
	return once(&a.files, path, func() *File {
		if u := a.unit(path); u != nil {
			return describe(a, u)
		}
		return nil
	})
}

func once[T any](cache *sync.Map, key string, compute func() T) T {
	get, found := cache.Load(key)
	if !found {
		get, _ = cache.LoadOrStore(key, sync.OnceValue(compute))
	}
	return get.(func() T)()
}

// unit is a parsed file, with what its syntax alone tells.
type unit struct {
	path     string
	src      []byte
	tree     *lua.File
	isScript bool
	// functions starts with the zero Node, for the code outside any function, and goes on in source order.
	functions []lua.Node
	// assigned and globalsAssigned hold the targets of assignments.
	assigned        map[lua.Variable][]lua.Node
	globalsAssigned map[string][]lua.Node
	// fieldsAssigned holds each target of the form variable.key, by its key.
	fieldsAssigned map[string][]lua.Node
	requires       []requireCall
	// existenceTests holds the offset of each go.exists, in order.
	existenceTests []int
	// export is the value that the file returns.
	export lua.Node
	// selves are the variables that hold a script's instance, and selfIsOpen is set when self[key] is assigned.
	selves     []lua.Variable
	selfIsOpen bool
	properties []Property
}

type requireCall struct {
	path string
	node lua.Node
}

func (a *Analyzer) unit(path string) *unit {
	return once(&a.units, path, func() *unit {
		parsed := a.source.Read(path)
		if parsed == nil {
			return nil
		}
		a.trees.Store(parsed.tree, parsed.unit)
		return parsed.unit
	})
}

func (a *Analyzer) unitOf(n lua.Node) *unit {
	u, _ := a.trees.Load(n.File())
	return u.(*unit)
}

// loaded lists a file and all that it requires, at any depth.
func (a *Analyzer) loaded(u *unit) []*unit {
	return once(&a.loads, u.path, func() []*unit { return a.load(u.path) })
}

func (a *Analyzer) load(paths ...string) (units []*unit) {
	seen := map[string]bool{}
	for _, path := range paths {
		if seen[path] = true; a.unit(path) != nil {
			units = append(units, a.unit(path))
		}
	}
	for i := 0; i < len(units); i++ {
		for _, r := range units[i].requires {
			if !seen[r.path] && a.unit(r.path) != nil {
				units = append(units, a.unit(r.path))
			}
			seen[r.path] = true
		}
	}
	return units
}

func newUnit(path string, src []byte) *unit {
	u := &unit{path: path, src: src, tree: lua.Parse(src), isScript: IsScript(path), functions: []lua.Node{{}},
		assigned: map[lua.Variable][]lua.Node{}, globalsAssigned: map[string][]lua.Node{}, fieldsAssigned: map[string][]lua.Node{}}
	for n := range u.tree.Nodes() {
		switch n.Kind() {
		case lua.Assign:
			for _, target := range n.Child(0).Children() {
				u.addTarget(target)
			}
		case lua.Call:
			u.addCall(n)
		case lua.Function:
			if n.Enclosing(lua.Function).Kind() == lua.None {
				u.functions = append(u.functions, n)
			}
			for _, parameter := range n.Child(0).Children() {
				if u.isScript && u.isSelf(parameter) {
					u.selves = append(u.selves, parameter.Variable())
				}
			}
		}
	}
	slices.Sort(u.existenceTests)
	if root := u.tree.Root(); root.Child(root.Len()-1).Kind() == lua.Return {
		u.export = root.Child(root.Len() - 1).Child(0)
	}
	return u
}

func (u *unit) addTarget(target lua.Node) {
	object := target.Child(0)
	key, isLiteral := literalKey(target.Child(1))
	switch {
	case target.Kind() == lua.Name && target.Variable().IsGlobal():
		u.globalsAssigned[target.Text()] = append(u.globalsAssigned[target.Text()], target)
	case target.Kind() == lua.Name:
		u.assigned[target.Variable()] = append(u.assigned[target.Variable()], target)
	case target.Kind() != lua.Index || object.Kind() != lua.Name:
	case !isLiteral:
		u.selfIsOpen = u.selfIsOpen || u.isSelf(object)
	case isGlobal(object, "_G"):
		u.globalsAssigned[key] = append(u.globalsAssigned[key], target)
	default:
		u.fieldsAssigned[key] = append(u.fieldsAssigned[key], target)
	}
}

func (u *unit) addCall(n lua.Node) {
	callee, name := n.Child(0), n.Child(1)
	if isGlobal(callee, "pcall") {
		callee, name = name, n.Child(2)
	}
	if isRequire(callee) && name.Kind() == lua.String {
		u.requires = append(u.requires, requireCall{ModulePath(name.Text()), n})
	}
	if callee = n.Child(0); callee.Child(0).Kind() == lua.Name && callee.Child(0).Text() == "go" {
		switch spelledName(callee) {
		case "go.property":
			if isGlobal(callee.Child(0), "go") || n.Parent() == u.tree.Root() {
				u.properties = append(u.properties, u.property(n))
			}
		case "go.exists":
			u.existenceTests = append(u.existenceTests, n.Span().Start)
		}
	}
}

// isRequire goes by the spelling alone, as the build does.
func isRequire(n lua.Node) bool {
	return n.Kind() == lua.Name && n.Text() == "require" || dottedName(n) == "_G.require"
}

// ModulePath returns the file that require(name) loads, or "" for a module that is built into Lua.
func ModulePath(name string) string {
	switch name {
	case "", "coroutine", "package", "string", "table", "math", "io", "os", "debug", "socket", "bit", "ffi", "jit":
		return ""
	}
	return "/" + strings.TrimLeft(strings.ReplaceAll(name, ".", "/"), "/") + ".lua"
}

// isSelf reports whether n is the name of a parameter that holds a script's instance.
func (u *unit) isSelf(n lua.Node) bool {
	if n.Kind() != lua.Name {
		return false
	}
	declaration := n.Variable().Declaration()
	function := declaration.Parent().Parent()
	if function.Kind() != lua.Function || declaration.Span().Start == declaration.Span().End {
		return false
	}
	return n.Text() == "self" || declaration.Position() == 0 && u.callbackName(function) != ""
}

// callbackName returns the name by which the engine calls a function, or "".
func (u *unit) callbackName(function lua.Node) string {
	if target := targetOf(function); u.isScript && target.Kind() == lua.Name && target.Variable().IsGlobal() {
		switch name := target.Text(); name {
		case "init", "final", "update", "fixed_update", "late_update", "on_message", "on_input", "on_reload":
			return name
		}
	}
	return ""
}

// functionAt returns the index of the outermost function that holds n, or 0.
func (u *unit) functionAt(n lua.Node) int {
	start := n.Span().Start
	i, _ := slices.BinarySearchFunc(u.functions[1:], start+1, func(f lua.Node, offset int) int { return f.Span().Start - offset })
	if start >= u.functions[i].Span().End {
		return 0
	}
	return i
}

func (u *unit) place(n lua.Node) Place { return Place{u.path, n.Span()} }

func (u *unit) literal(n lua.Node) Text {
	return Text{Pieces: []Piece{{Value: n.Text(), Literal: u.place(n)}}}
}

// mentions tells where in the whole project each module and each global is named.
type mentions struct {
	paths           []string // of the files that were searched, but for those that these require
	requires        map[string][]lua.Node
	globals         map[string][]lua.Variable
	globalsAssigned map[string][]lua.Node
}

func (a *Analyzer) everywhere() *mentions {
	a.mentionsOnce.Do(func() { a.mentions = a.findMentions() })
	return a.mentions
}

func (a *Analyzer) findMentions() *mentions {
	m := &mentions{a.source.Paths(), map[string][]lua.Node{}, map[string][]lua.Variable{}, map[string][]lua.Node{}}
	for _, u := range a.load(m.paths...) {
		for _, r := range u.requires {
			m.requires[r.path] = append(m.requires[r.path], r.node)
		}
		for name, targets := range u.globalsAssigned {
			m.globalsAssigned[name] = append(m.globalsAssigned[name], targets...)
		}
		for v := range u.tree.Variables() {
			if v.IsGlobal() && !isBuiltIn(v.Name()) {
				m.globals[v.Name()] = append(m.globals[v.Name()], v)
			}
		}
	}
	return m
}
