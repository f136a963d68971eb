package script

import (
	"iter"
	"slices"

	"github.com/refold/refold/internal/syntax/lua"
)

// findReferences notes the functions that a name, a field or a method refers to, and the mentions of self's fields.
func (d *describer) findReferences(n lua.Node) {
	if key := n.Child(1); n.Kind() == lua.Index && d.home.isSelf(n.Child(0)) && pathKey(key) != anyKey {
		d.file.SelfFields = append(d.file.SelfFields, SelfField{d.home.literal(key), n.IsTarget(), d.home.functionAt(n)})
	}
	parent := n.Parent()
	if n.IsTarget() || n.Kind() == lua.Name && n.Variable().Declaration() == n {
		return
	}
	// An operand, and the object before a dot, are neither called nor handed on. A call is both, wherever it stands.
	isOperand := parent.Kind() == lua.Unary || parent.Kind() == lua.Binary && !isOperator(parent, "and", "or")
	if n.Kind() != lua.MethodCall && (isOperand || parent.Kind() == lua.Index && parent.Child(1).Kind() == lua.Word) {
		return
	}
	// A function that is only given another name outside any function is not called by that.
	index := d.home.functionAt(n)
	if index == 0 && !d.home.isScript && n.Kind() != lua.MethodCall && (isBinding(parent.Parent()) || parent.Kind() == lua.Pair || n == d.home.export) {
		return
	}
	from, called := &d.file.Functions[index], n.Kind() == lua.MethodCall || parent.Kind() == lua.Call && parent.Child(0) == n
	var v value
	if n.Kind() == lua.MethodCall {
		v = d.callee(n)
	} else {
		v = d.evaluate(n)
	}
	for option := range v.each() {
		switch {
		case option.form == callable:
			from.refers = append(from.refers, d.functionID(option.node))
		case option.form == unknown && n.Child(1).Kind() == lua.Word && (called || isCall(parent)):
			from.methods = append(from.methods, n.Child(1).Text())
		case option.form == tabular && (parent.Kind() != lua.MethodCall || parent.Child(0) != n):
			d.handAround(index, option.node)
		}
	}
}

func (d *describer) functionID(function lua.Node) functionID {
	u := d.unitOf(function)
	return functionID{u.path, u.functionAt(function)}
}

// handAround notes that a function passes a table on or picks from it, and so may call any function in it.
func (d *describer) handAround(function int, constructor lua.Node) {
	key := [2]lua.Node{d.home.functions[function], constructor}
	if d.handed[key] {
		return
	}
	d.handed[key] = true
	for _, item := range d.table(constructor, false).entries {
		if kind := item.value.Kind(); kind == lua.Function || kind == lua.Name || kind == lua.Index {
			if held := d.evaluate(item.value); held.form == callable {
				d.file.Functions[function].mayCall = append(d.file.Functions[function].mayCall, d.functionID(held.node))
			}
		}
	}
}

// Reach says whether a script runs a function.
type Reach uint8

// The reaches. Maybe is for a function that shares its name with a method that the script calls on an unknown
// value, or that is in a table which the script hands around or picks from.
const (
	Never Reach = iota
	Maybe
	Called
)

// Run is the code that runs as one script: all of its own, and what it reaches in modules.
// The names in that code resolve as the script's own do.
type Run struct {
	// Files starts with the script, and goes on with the modules that it loads or calls, at any depth.
	Files []*File
	reach map[*File][]Reach
}

// Run follows the calls of the script at path. It returns nil if there is no such file.
func (a *Analyzer) Run(path string) *Run {
	script := a.File(path)
	if script == nil {
		return nil
	}
	r := &reacher{Analyzer: a, run: &Run{reach: map[*File][]Reach{}}, files: map[string]*File{}, methods: map[string]bool{}, named: map[string][]functionID{}}
	r.load(script)
	for i := range script.Functions {
		r.mark(functionID{path, i}, Called)
	}
	for len(r.queue) > 0 {
		id := r.queue[len(r.queue)-1]
		r.queue = r.queue[:len(r.queue)-1]
		r.visit(id)
	}
	return r.run
}

type reacher struct {
	*Analyzer
	run   *Run
	queue []functionID
	files map[string]*File
	// methods holds the names that are called on unknown values, and named the loaded functions of each other name.
	methods map[string]bool
	named   map[string][]functionID
}

// file is Analyzer.File without the cost of sharing, as it is asked for each call in the code.
func (r *reacher) file(path string) *File {
	f, known := r.files[path]
	if !known {
		f = r.File(path)
		r.files[path] = f
	}
	return f
}

func (r *reacher) load(f *File) {
	if r.run.reach[f] != nil {
		return
	}
	r.run.reach[f], r.run.Files = make([]Reach, len(f.Functions)), append(r.run.Files, f)
	for i := range f.Functions {
		if name := f.Functions[i].Name; r.methods[name] {
			r.mark(functionID{f.Path, i}, Maybe)
		} else {
			r.named[name] = append(r.named[name], functionID{f.Path, i})
		}
	}
}

func (r *reacher) mark(id functionID, reach Reach) {
	f := r.file(id.file)
	if r.load(f); r.run.reach[f][id.index] < reach {
		r.run.reach[f][id.index], r.queue = reach, append(r.queue, id)
	}
}

func (r *reacher) visit(id functionID) {
	f := r.file(id.file)
	function, reach := &f.Functions[id.index], r.run.reach[f][id.index]
	for i := range f.Requires {
		if required := &f.Requires[i]; required.function == id.index && required.Path != "" && r.file(required.Path) != nil {
			r.mark(functionID{required.Path, 0}, reach)
		}
	}
	for _, callee := range function.refers {
		r.mark(callee, reach)
	}
	for _, callee := range function.mayCall {
		r.mark(callee, Maybe)
	}
	for _, name := range function.methods {
		if !r.methods[name] {
			r.methods[name] = true
			for _, callee := range r.named[name] {
				r.mark(callee, Maybe)
			}
		}
	}
}

// Reach says whether the script runs a function, given as an index into f.Functions.
func (r *Run) Reach(f *File, function int) Reach {
	if reach := r.reach[f]; reach != nil {
		return reach[function]
	}
	return Never
}

// Uses yields the uses in the code that is reached at least so surely. At.File says which file each is in.
func (r *Run) Uses(least Reach) iter.Seq[*Use] {
	return r.filter(least, func(f *File) []Use { return f.Uses })
}

// Made yields the names that the script may make.
func (r *Run) Made() iter.Seq[*Use] {
	return r.filter(Maybe, func(f *File) []Use { return f.Made })
}

func (r *Run) filter(least Reach, list func(*File) []Use) iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for _, f := range r.Files {
			uses, reach := list(f), r.reach[f]
			for i := range uses {
				if reach[uses[i].Function] >= least && !yield(&uses[i]) {
					return
				}
			}
		}
	}
}

// Handles reports whether the script may act on a message, for KindMessage, or on an action, for KindAction.
func (r *Run) Handles(kind Kind, name string) bool {
	h := r.Files[0].handler(kind)
	if !h.Defined || h.Open {
		return h.Defined
	}
	for use := range r.Uses(Maybe) {
		if use.Kind == kind && use.Mode == Compared && (h.Delegates || use.At.File == h.At.File) && use.Name.Matches(name) {
			return true
		}
	}
	for _, f := range r.Files {
		for i, function := range f.Functions {
			if h.Delegates && r.reach[f][i] >= Maybe && function.open[slices.Index(handled[:], kind)] {
				return true
			}
		}
	}
	return false
}

// FocusTargets returns the address of each acquire_input_focus that the script may send.
func (r *Run) FocusTargets() (targets []*Address) {
	for use := range r.Uses(Maybe) {
		if use.Kind == KindMessage && use.Mode == Posted && !use.Name.IsUnknown() && use.Name.Matches("acquire_input_focus") {
			targets = append(targets, use.Address)
		}
	}
	return targets
}
