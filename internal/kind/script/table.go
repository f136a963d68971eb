package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/syntax/lua"
)

// table is all that is ever put into the value of one expression, which is a table constructor or a call of msg.url.
type table struct {
	entries []entry
	// named holds the entries whose key is written out.
	named map[string][]entry
	// computed is set when a later assignment has a key that could be any name.
	computed bool
	// escaped is set when the value goes where it cannot be followed, so that anything may be written to it.
	escaped bool

	// These let a table inside this one be followed without going over this one's ways again. They are the reads
	// by their keys, the variables of the loops over it, and whether it is unpacked.
	reads    map[string][]lua.Node
	items    []lua.Variable
	unpacked bool

	// sought has the globals and the modules whose mentions in the whole project were followed.
	sought []string
	// entrances are the ways in which the value itself, and not its holder, went to those.
	entrances []visit
}

// entry is an item of a constructor, or an assignment. An item of a list has no key.
type entry struct {
	key, value lua.Node
	// late is set for an assignment outside the function that made the table, which any script may run at any time.
	late bool
}

type tableKey struct {
	origin      lua.Node
	projectWide bool
}

// table follows a value through its own file, or everywhere in the project. It goes by syntax alone,
// so its answer does not depend on what was asked before.
func (a *Analyzer) table(origin lua.Node, projectWide bool) *table {
	key := tableKey{origin, projectWide}
	if t, found := a.tables.Load(key); found {
		return t.(*table)
	}
	f := a.newFlow(key)
	if origin.Kind() == lua.Table {
		for _, item := range origin.Children() {
			if item.Kind() == lua.Pair {
				f.add(entry{key: item.Child(0), value: item.Child(1)})
			} else {
				f.add(entry{value: item})
			}
		}
	}
	if holder, key := holderOf(origin); holder.Kind() == lua.Table {
		f.followHeld(a.table(holder, projectWide), key)
	} else {
		f.follow(origin, nil)
	}
	f.finish()
	a.tables.Store(key, f.table)
	return f.table
}

func (a *Analyzer) newFlow(key tableKey) *flow {
	return &flow{Analyzer: a, tableKey: key, table: &table{named: map[string][]entry{}, reads: map[string][]lua.Node{}}, seen: map[visit]bool{}, paths: map[lua.Variable]int{}}
}

// finish follows the variables that the value has come into.
func (f *flow) finish() {
	for i := 0; i < len(f.queue); i++ {
		for use := range f.queue[i].variable.Uses() {
			if !use.IsTarget() {
				f.follow(use, f.queue[i].path)
			}
		}
	}
}

// holderOf returns the constructor of the table that n is put straight into, and its key there.
// That constructor always starts before n, so holders form no circle.
func holderOf(n lua.Node) (holder lua.Node, key string) {
	switch parent, target := n.Parent(), targetOf(n); {
	case parent.Kind() == lua.Table:
		return parent, anyKey
	case parent.Kind() == lua.Pair && parent.Child(1) == n:
		return parent.Parent(), pathKey(parent.Child(0))
	case target.Kind() == lua.Index && target.Child(0).Kind() == lua.Name:
		return valueOf(target.Child(0).Variable().Declaration()), pathKey(target.Child(1))
	}
	return lua.Node{}, ""
}

func (f *flow) followHeld(holder *table, key string) {
	f.table.escaped, f.table.sought = holder.escaped || holder.unpacked, slices.Clip(holder.sought)
	for _, item := range holder.items {
		f.variable(item, nil)
	}
	keys := []string{key, anyKey}
	if key == anyKey {
		keys = slices.Sorted(maps.Keys(holder.reads))
	}
	for _, name := range keys {
		for _, read := range holder.reads[name] {
			f.follow(read, nil)
		}
	}
}

// A keyPath leads from a value to the table that is followed. It is empty for the table itself.
type keyPath []string

const (
	// anyKey stands for a key that is not written out.
	anyKey = "\x00"
	// maxHolders limits how deep inside other tables a table is followed.
	maxHolders = 5
	// maxPaths limits the ways in which one variable holds it.
	maxPaths = 32
)

type visit struct {
	variable lua.Variable
	name     string
	path     [maxHolders + 1]string
	holders  int
}

type step struct {
	variable lua.Variable
	path     keyPath
}

type flow struct {
	*Analyzer
	tableKey
	table *table
	seen  map[visit]bool
	paths map[lua.Variable]int
	queue []step
}

func (f *flow) add(e entry) {
	f.table.entries = append(f.table.entries, e)
	if name, isLiteral := literalKey(e.key); isLiteral {
		f.table.named[name] = append(f.table.named[name], e)
	}
}

func pathKey(key lua.Node) string {
	if name, isLiteral := literalKey(key); isLiteral {
		return name
	}
	return anyKey
}

// follow looks at what is done with n, which holds the table at path.
func (f *flow) follow(n lua.Node, path keyPath) {
	// Reading through a metatable changes nothing, and assignments stop at the table that has it.
	if len(path) > 0 && path[0] == "__index" {
		return
	}
	if len(path) > maxHolders {
		f.table.escaped = true
		return
	}
	switch parent := n.Parent(); parent.Kind() {
	case lua.Paren:
		f.follow(parent, path)
	case lua.Binary:
		if parent.Text() == "or" || parent.Text() == "and" && parent.Child(1) == n {
			f.follow(parent, path)
		}
	case lua.Index:
		if parent.Child(0) == n {
			f.index(parent, path)
		}
	case lua.Table:
		f.follow(parent, slices.Concat(keyPath{anyKey}, path))
	case lua.Pair:
		if parent.Child(1) == n {
			f.follow(parent.Parent(), slices.Concat(keyPath{pathKey(parent.Child(0))}, path))
		}
	case lua.List:
		f.store(targetOf(n), path)
	case lua.Call:
		if parent.Child(0) != n {
			f.pass(parent, n.Position()-1, path)
		}
	case lua.MethodCall:
		f.table.escaped = true
	case lua.Return:
		f.export(n, path)
	}
}

func (f *flow) index(n lua.Node, path keyPath) {
	key := n.Child(1)
	if len(path) > 0 {
		if name := pathKey(key); !n.IsTarget() && (name == path[0] || name == anyKey || path[0] == anyKey) {
			f.follow(n, path[1:])
		}
		return
	}
	if n.IsTarget() {
		f.add(entry{key, valueOf(n), n.File() != f.origin.File() || n.Enclosing(lua.Function) != f.origin.Enclosing(lua.Function)})
		neverAName := key.Kind() == lua.Number || key.Kind() == lua.Call && isGlobal(key.Child(0), "hash")
		f.table.computed = f.table.computed || pathKey(key) == anyKey && !neverAName
	} else {
		f.table.reads[pathKey(key)] = append(f.table.reads[pathKey(key)], n)
	}
}

// store follows a value into a variable, or into a field of a table that its file made.
func (f *flow) store(target lua.Node, path keyPath) {
	stored := len(path)
	for ; target.Kind() == lua.Index; target = target.Child(0) {
		path = slices.Concat(keyPath{pathKey(target.Child(1))}, path)
	}
	switch {
	case target.Kind() != lua.Name:
		f.table.escaped = true
	case len(path) == stored || valueOf(target.Variable().Declaration()).Kind() == lua.Table:
		f.variable(target.Variable(), path)
	case f.unitOf(target).isScript && f.unitOf(target).isSelf(target):
		for _, self := range f.unitOf(target).selves {
			f.variable(self, path)
		}
	case target.Variable().IsGlobal() && !isBuiltIn(target.Text()):
		f.variable(target.Variable(), path)
	default:
		f.table.escaped = true
	}
}

func (f *flow) isNew(v visit, path keyPath) bool {
	v.holders = copy(v.path[:], path)
	seen := f.seen[v]
	if f.seen[v] = true; !seen && v.name != "" {
		f.table.sought, f.table.entrances = append(f.table.sought, v.name), append(f.table.entrances, v)
	}
	return !seen
}

func (f *flow) variable(v lua.Variable, path keyPath) {
	if !f.isNew(visit{variable: v}, path) {
		return
	}
	if f.paths[v]++; f.paths[v] > maxPaths {
		f.table.escaped = true
		return
	}
	f.queue = append(f.queue, step{v, path})
	if f.projectWide && v.IsGlobal() && f.isNew(visit{name: v.Name()}, path) {
		for _, other := range f.everywhere().globals[v.Name()] {
			f.variable(other, path)
		}
	}
}

func (f *flow) export(n lua.Node, path keyPath) {
	u := f.unitOf(n)
	if n != u.export {
		f.table.escaped = true
		return
	}
	if !f.projectWide || !f.isNew(visit{name: u.path}, path) {
		return
	}
	for _, call := range f.everywhere().requires[u.path] {
		f.required(call, path)
	}
}

func (f *flow) required(call lua.Node, path keyPath) {
	if isRequire(call.Child(0)) {
		f.follow(call, path)
	} else if target := targetOf(call); target.Kind() != lua.None {
		// The module is the second result of pcall.
		f.store(target.Parent().Child(target.Position()+1), path)
	}
}

// pass follows an argument into a call.
func (f *flow) pass(call lua.Node, position int, path keyPath) {
	callee := call.Child(0)
	name := dottedName(callee)
	namespace, _, _ := strings.Cut(name, ".")
	switch {
	case onlyReads(namespace) || name == "table.concat" || name == "pcall" && onlyReads(call.Child(1).Child(0).Text()):
	case name == "setmetatable" || name == "assert":
		if position == 0 {
			f.follow(call, path)
		}
	case name == "pairs" || name == "ipairs":
		if loop := call.Parent().Parent(); loop.Kind() != lua.GenericFor {
			f.table.escaped = true
		} else if item := loop.Child(0).Child(1); len(path) > 0 && item.Kind() == lua.Name {
			f.variable(item.Variable(), path[1:])
		} else if item.Kind() == lua.Name {
			f.table.items = append(f.table.items, item.Variable())
		}
	case len(path) == 0 && (name == "next" || name == "unpack"):
		f.table.unpacked = true
	case callee.Kind() == lua.Name && valueOf(callee.Variable().Declaration()).Kind() == lua.Function && f.unitOf(call).assigned[callee.Variable()] == nil:
		f.store(valueOf(callee.Variable().Declaration()).Child(0).Child(position), path)
	case len(path) > 0 && f.unitOf(call).isSelf(call.Child(position+1)):
		// Scripts hand self to everything. selfField makes sure that no module assigns the field.
	default:
		f.table.escaped = true
	}
}
