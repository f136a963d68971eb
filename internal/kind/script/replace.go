package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/syntax/lua"
)

// This file lets an Analyzer take in one changed file. Each description notes what it read of other files.

// A source is something outside a file that its description read: a file by its path, the assignments
// of a global by its name, or a table that other files may write to.
type source struct {
	name  string
	table lua.Node
}

type sources map[source]bool

func (s *sources) add(read source) {
	if *s == nil {
		*s = sources{}
	}
	(*s)[read] = true
}

func (e *evaluator) unit(path string) *unit {
	e.read.add(source{name: path})
	return e.Analyzer.unit(path)
}

func (e *evaluator) loaded(u *unit) []*unit {
	units := e.Analyzer.loaded(u)
	for _, module := range units[1:] {
		e.read.add(source{name: module.path})
	}
	return units
}

func (e *evaluator) table(origin lua.Node, projectWide bool) *table {
	t := e.Analyzer.table(origin, projectWide)
	if len(t.sought) > 0 {
		e.read.add(source{table: origin})
	}
	return t
}

// Replace reads the file at a path again, and returns the paths of the files that must be described again with it.
// No file may come or go, and nothing may use the analyzer meanwhile.
func (a *Analyzer) Replace(path string) (stale map[string]bool) {
	get, wasRead := a.units.Load(path)
	if !wasRead || get.(func() *unit)() == nil {
		return nil
	}
	old := a.unit(path)
	a.units.Delete(path)
	now := a.unit(path)
	if now == old {
		return nil
	}
	defer a.trees.Delete(old.tree)
	a.loads.Clear()
	a.mentionsOnce = sync.Once{}

	isWide := a.loadsOtherLibraries(old, now)
	if isWide {
		a.tables.Clear()
	}
	changed := append(a.followTablesAgain(old, now), source{name: path})
	for _, u := range []*unit{old, now} {
		for name := range u.globalsAssigned {
			changed = append(changed, source{name: name})
		}
	}
	stale = map[string]bool{path: true}
	for _, get := range a.files.Range {
		if f := get.(func() *File)(); f != nil && (isWide || slices.ContainsFunc(changed, func(s source) bool { return f.read[s] })) {
			stale[f.Path] = true
		}
	}
	for path := range stale {
		a.files.Delete(path)
	}
	return stale
}

// mostRevised is the number of changed files beyond which starting again is quicker than taking each one in.
const mostRevised = 32

// Revised returns an analyzer of a source in which some files say something else. It starts from what this one has
// learnt, which stays as it is. Nothing may use this one meanwhile.
func (a *Analyzer) Revised(source Source) *Analyzer {
	revised := NewAnalyzer(source)
	var changed []string
	for path, get := range a.units.Range {
		old, now := get.(func() *unit)(), source.Read(path.(string))
		if (old == nil) != (now == nil) {
			return revised
		} else if old != nil && old != now.unit {
			changed = append(changed, old.path)
		}
	}
	if len(changed) > mostRevised || a.mentions != nil && !slices.Equal(a.mentions.paths, source.Paths()) {
		return revised
	}
	for from, to := range map[*sync.Map]*sync.Map{&a.units: &revised.units, &a.files: &revised.files, &a.trees: &revised.trees} {
		for key, kept := range from.Range {
			to.Store(key, kept)
		}
	}
	for key, t := range a.tables.Range {
		revised.tables.Store(key, t.(*table).forReplace())
	}
	slices.Sort(changed)
	for _, path := range changed {
		revised.Replace(path)
	}
	return revised
}

// forReplace returns the table itself, or a copy if Replace may change it.
func (t *table) forReplace() *table {
	if len(t.sought) == 0 {
		return t
	}
	copied := *t
	copied.items, copied.reads = slices.Clone(t.items), make(map[string][]lua.Node, len(t.reads))
	for key, reads := range t.reads {
		copied.reads[key] = slices.Clone(reads)
	}
	return &copied
}

// loadsOtherLibraries reports whether only one of two versions requires some module of a library, whose globals come and go with it.
func (a *Analyzer) loadsOtherLibraries(old, now *unit) bool {
	requires := func(u *unit, path string) bool {
		return slices.ContainsFunc(u.requires, func(r requireCall) bool { return r.path == path })
	}
	return slices.ContainsFunc(slices.Concat(old.requires, now.requires), func(r requireCall) bool {
		return requires(old, r.path) != requires(now, r.path) && a.unit(r.path) != nil && !slices.Contains(a.source.Paths(), r.path)
	})
}

// followTablesAgain forgets a file's own tables, and returns those of other files that its new version treats differently.
func (a *Analyzer) followTablesAgain(old, now *unit) (changed []source) {
	mentioned := map[string]bool{}
	for _, u := range []*unit{old, now} {
		for _, r := range u.requires {
			mentioned[r.path] = true
		}
		for v := range u.tree.Variables() {
			mentioned[v.Name()] = mentioned[v.Name()] || v.IsGlobal()
		}
	}
	before := map[lua.Node]*table{}
	for key, stored := range a.tables.Range {
		if origin, t := key.(tableKey).origin, stored.(*table); origin.File() == old.tree {
			a.tables.Delete(key)
		} else if slices.ContainsFunc(t.sought, func(name string) bool { return mentioned[name] }) {
			before[origin] = t
		}
	}
	if old.isScript && a.swapReads(before, old, now) {
		return nil
	}
	for origin := range before {
		a.tables.Delete(tableKey{origin, true})
	}
	for origin, was := range before {
		if t := a.table(origin, true); t.escaped != was.escaped || t.computed != was.computed || !slices.Equal(t.entries, was.entries) {
			changed = append(changed, source{table: origin})
		}
	}
	return changed
}

// swapReads spares following tables through every script that requires their module. It does so when both versions of one
// script do the same to each table, and hand none on. Then only the places of that script's reads have changed.
func (a *Analyzer) swapReads(tables map[lua.Node]*table, old, now *unit) (done bool) {
	shares := map[lua.Node]*table{}
	for origin := range tables {
		was, is := a.shareOf(old, origin), a.shareOf(now, origin)
		if len(was.entries)+len(is.entries)+len(was.sought)+len(is.sought) > 0 || was.escaped != is.escaped || was.unpacked != is.unpacked {
			return false
		}
		shares[origin] = is
	}
	for origin, t := range tables {
		for key, reads := range t.reads {
			if t.reads[key] = slices.DeleteFunc(reads, func(n lua.Node) bool { return n.File() == old.tree }); len(t.reads[key]) == 0 {
				delete(t.reads, key)
			}
		}
		for key, reads := range shares[origin].reads {
			t.reads[key] = append(t.reads[key], reads...)
		}
		t.items = append(slices.DeleteFunc(t.items, func(v lua.Variable) bool { return v.Declaration().File() == old.tree }), shares[origin].items...)
	}
	return true
}

// shareOf returns what one script alone does with another file's table. It has sought a name if the value passes through a global.
func (a *Analyzer) shareOf(u *unit, origin lua.Node) *table {
	f := a.newFlow(tableKey{origin, true})
	if holder, key := holderOf(origin); holder.Kind() == lua.Table {
		f.followHeld(a.shareOf(u, holder), key)
	}
	for _, entrance := range a.table(origin, true).entrances {
		path := entrance.path[:entrance.holders]
		for _, r := range u.requires {
			if r.path == entrance.name {
				f.required(r.node, path)
			}
		}
		for v := range u.tree.Variables() {
			if v.IsGlobal() && v.Name() == entrance.name {
				f.table.sought = append(f.table.sought, entrance.name)
			}
		}
	}
	f.finish()
	return f.table
}

// Gist returns all that the file's description tells the judges of other files, without the places.
// An edit that leaves it the same changes no other file's findings.
func (f *File) Gist() string {
	var out strings.Builder
	fmt.Fprintln(&out, len(f.tree.Errors) > 0, f.IsPrivate(), slices.Sorted(maps.Keys(f.globalsAssigned)), f.Ignored())
	for _, p := range f.properties {
		fmt.Fprintf(&out, "%q %s %s\n", p.Name, p.Type, p.ResourceKind)
	}
	for _, s := range f.Strings() {
		fmt.Fprintf(&out, "%q", s.Value)
	}
	for _, r := range f.Requires {
		fmt.Fprintf(&out, "%q %d\n", r.Name, r.function)
	}
	for _, function := range f.Functions {
		function.At = Place{}
		fmt.Fprintln(&out, function)
	}
	for _, h := range []Handler{f.OnMessage, f.OnInput} {
		h.At.Span = text.Span{}
		fmt.Fprintln(&out, h)
	}
	lines, hasIgnores := text.NewLines(f.src), len(f.Ignored()) > 0
	for _, use := range slices.Concat(f.Uses, f.Made) {
		if hasIgnores { // a comment at a call also silences the module that spells the name
			line, _ := lines.Position(use.At.Start)
			fmt.Fprint(&out, line)
		}
		texts := []*Text{&use.Name, &use.Within}
		for a := use.Address; a != nil; a = a.Spawner {
			parts := *a
			texts = append(texts, &parts.Socket, &parts.Path, &parts.Component)
			fmt.Fprint(&out, a.OwnScript, a.AsIs, a.Fault)
		}
		for _, t := range texts {
			t.Pieces = slices.Clone(t.Pieces)
			for i := range t.Pieces {
				if at := &t.Pieces[i].Literal; at.File == f.Path {
					at.Span = text.Span{}
				}
			}
			fmt.Fprint(&out, t.Pieces, t.Hashed)
		}
		use.Address, use.At, use.Through = nil, Place{}, Place{}
		fmt.Fprintln(&out, use)
	}
	return out.String()
}
