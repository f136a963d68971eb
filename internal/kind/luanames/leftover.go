package luanames

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/lua"
)

// This file finds the Lua that may still ask for a thing by its old name, where a rename could not tell.

// Leftover is such a place.
type Leftover struct {
	File    *project.File
	Span    text.Span
	Kind    index.Kind
	Scope   *project.File // the file that has the thing
	Message string
}

// A formerName is one that things of a kind had, in any number of files.
type formerName struct {
	kind  index.Kind
	name  string
	first *index.Renaming
	files map[*project.File]bool
	now   map[string]bool
}

type kindAndName struct {
	kind index.Kind
	name string
}

// An audit goes through one project's Lua.
type audit struct {
	*game
	byName     map[string][]*formerName
	sorted     []*formerName
	properties []*index.Renaming
	// unknown has the uses of each kind whose names are not wholly known, and passed those whose names come from elsewhere.
	unknown   map[index.Kind][]mention
	passed    map[kindAndName][]mention
	isPartial bool
	inFlow    map[*formerName]bool
	found     []Leftover
}

// Leftovers returns what may be left of the old names of the things that were renamed. Ask once the edits are rendered.
func Leftovers(x *index.Index) (all []Leftover) {
	var audits []*audit
	for _, r := range x.Renamings() {
		if r.File.Resource() == "" || r.Name == "" {
			continue
		}
		g := gameOf(x, r.File.Project())
		i := slices.IndexFunc(audits, func(a *audit) bool { return a.game == g })
		if i < 0 {
			i, audits = len(audits), append(audits, &audit{game: g, byName: map[string][]*formerName{},
				unknown: map[index.Kind][]mention{}, passed: map[kindAndName][]mention{}, inFlow: map[*formerName]bool{}})
		}
		audits[i].note(r)
	}
	for _, a := range audits {
		a.search()
		all = append(all, a.found...)
	}
	return all
}

func (a *audit) note(r *index.Renaming) {
	if r.Kind == index.Property {
		a.properties = append(a.properties, r)
	}
	i := slices.IndexFunc(a.byName[r.Name], func(old *formerName) bool { return old.kind == r.Kind })
	if i < 0 {
		old := &formerName{r.Kind, r.Name, r, map[*project.File]bool{}, map[string]bool{}}
		i, a.byName[r.Name], a.sorted = len(a.byName[r.Name]), append(a.byName[r.Name], old), append(a.sorted, old)
	}
	a.byName[r.Name][i].files[r.File], a.byName[r.Name][i].now[r.To] = true, true
}

func (old *formerName) describe() string {
	if old.first.To == "" {
		return fmt.Sprintf("the %s %q, which is gone", old.kind, old.name)
	}
	return fmt.Sprintf("the %s %q, which is now %q", old.kind, old.name, old.first.To)
}

func (a *audit) report(f *script.File, span text.Span, old *formerName, format string, args ...any) {
	a.found = append(a.found, Leftover{a.file(f.Path), span, old.kind, old.first.File, fmt.Sprintf(format, args...) + " may mean " + old.describe()})
}

func (a *audit) search() {
	slices.SortStableFunc(a.sorted, func(p, q *formerName) int { return cmp.Compare(p.name, q.name) })
	var files []*script.File
	seen := map[*script.File]bool{}
	for _, r := range a.everything().runs {
		a.isPartial = a.isPartial || r.partial
		for _, f := range r.Files {
			if !seen[f] {
				files, seen[f] = append(files, f), true
			}
		}
	}
	explained := map[script.Place]bool{}
	for _, f := range files {
		for _, m := range mentionsIn(f) {
			a.inspect(m, explained)
		}
	}
	for _, f := range files {
		if !a.file(f.Path).InLibrary() {
			a.looseStrings(f, explained)
		}
	}
	a.selfFields()
	a.hashOverrides()
}

// inspect reports a use that may ask for an old name, and notes what it says about the literals around.
func (a *audit) inspect(m mention, explained map[script.Place]bool) {
	for _, n := range namesOf(m) {
		for _, piece := range n.Pieces {
			explained[piece.Literal] = true
		}
		name, known := n.Known()
		piece, spelled := spelling(n.Text)
		switch at := piece.Literal; {
		case !known:
			a.unknown[n.kind] = append(a.unknown[n.kind], m)
		case m.Through.File != "" || at.File != m.At.File || at.Start < m.At.Start || at.End > m.At.End:
			a.passed[kindAndName{n.kind, name}] = append(a.passed[kindAndName{n.kind, name}], m)
		}
		if !spelled {
			continue
		}
		f := a.File(piece.Literal.File)
		for _, old := range a.matching(n) {
			switch reach := a.reach(m, old); {
			case !known && old.first.IsMove && reach != anywhere:
			case !known && reach > elsewhere:
				a.report(f, f.Locate(piece), old, "%q is put together as the game runs, and", n.Text)
			case reach == anywhere:
				a.report(f, f.Locate(piece), old, "only the running game knows where %q is looked up, so it", name)
			}
		}
	}
}

// matching returns the old names that a name or a pattern may be.
func (a *audit) matching(n kindedText) (found []*formerName) {
	candidates := a.byName[n.String()]
	if _, known := n.Known(); !known {
		prefix, _, _ := strings.Cut(n.String(), "*")
		start, _ := slices.BinarySearchFunc(a.sorted, prefix, func(old *formerName, prefix string) int { return cmp.Compare(old.name, prefix) })
		end := start
		for end < len(a.sorted) && strings.HasPrefix(a.sorted[end].name, prefix) {
			end++
		}
		candidates = a.sorted[start:end]
	}
	for _, old := range candidates {
		if old.kind == n.kind && n.Matches(old.name) {
			found = append(found, old)
		}
	}
	return found
}

// looseStrings reports the literals that spell an old name, and that lead nowhere that is known.
func (a *audit) looseStrings(f *script.File, explained map[script.Place]bool) {
	engineCalls := map[text.Span]bool{}
	for _, call := range f.Calls {
		engineCalls[call.At.Span] = true
	}
	for n := range f.Syntax().Nodes() {
		place := script.Place{File: f.Path, Span: n.Span()}
		if n.Kind() != lua.String || explained[place] {
			continue
		}
		for _, old := range a.spelledIn(n.Text()) {
			if old.kind == index.Object && isHashed(n) && !strings.HasPrefix(n.Text(), "/") {
				continue // as a hash, an object's id starts with a slash
			}
			if !isPlainText(n, engineCalls) && a.canFlow(old) && !a.leadsElsewhere(f, n.Text()) {
				a.report(f, f.Locate(script.Piece{Value: n.Text(), Literal: place}), old, "%q cannot be followed to a use, and", n.Text())
			}
		}
	}
}

// spelledIn returns the old names that a string is, or has in their place in an address or a node's id.
func (a *audit) spelledIn(s string) []*formerName {
	found := a.byName[s]
	if !strings.ContainsAny(s, ":#/") || path.Ext(s) != "" {
		return found
	}
	address := script.ParseAddress(s)
	parts := namesOf(mention{Use: &script.Use{Kind: script.KindAddress, Address: address}})
	if !strings.ContainsAny(s, ":#") && s[0] != '/' {
		parts = append(parts, steps(index.Node, address.Path)...)
	}
	for _, part := range parts {
		if !part.IsUnknown() {
			found = append(slices.Clip(found), a.matching(part)...)
		}
	}
	return found
}

// leadsElsewhere reports whether a string is a folder's path, or an address that still works for every owner of the code that has it.
func (a *audit) leadsElsewhere(f *script.File, s string) (works bool) {
	if !strings.ContainsAny(s, "#/") {
		return false
	} else if strings.Count(s, "/") > 1 && a.project.Resolve(path.Join("/", s)).Status == project.Folder {
		return true
	}
	m := mention{&script.Use{Kind: script.KindAddress, Mode: script.Posted, Address: script.ParseAddress(s)}, f}
	for _, runner := range a.runnersOf(f, 0) {
		for _, owner := range a.owners(runner.path) {
			r := reading{game: a.game, mention: m, runner: runner, owner: &owner}
			works = false
			r.at(m.Address, func(t target) *miss {
				works = works || t.isKnown()
				return abstain()
			})
			if !works {
				return false
			}
		}
	}
	return works
}

// isHashed reports whether a literal is all that hash is given.
func isHashed(n lua.Node) bool {
	callee := n.Parent().Child(0)
	return n.Parent().Kind() == lua.Call && callee.Kind() == lua.Name && callee.Text() == "hash"
}

// isPlainText reports whether a literal goes straight to a function that takes no name there.
func isPlainText(n lua.Node, engineCalls map[text.Span]bool) bool {
	for n = n.Parent(); n.Kind() == lua.Paren || n.Kind() == lua.Binary && n.Text() == ".."; {
		n = n.Parent()
	}
	callee := n.Child(0)
	return n.Kind() == lua.Call && (engineCalls[n.Span()] || callee.Kind() == lua.Name && hasWord("print pprint error assert require", callee.Text()))
}

// canFlow reports whether a string could get to where the name counts: the engine is given a name there that
// is not known, or the new name is handed around, and so may be compared with the old one on its way.
func (a *audit) canFlow(old *formerName) bool {
	flows, decided := a.inFlow[old]
	if !decided {
		reaches := func(m mention) bool { return a.reach(m, old) > elsewhere }
		flows = a.isPartial || slices.ContainsFunc(a.unknown[old.kind], reaches)
		for name := range old.now {
			flows = flows || slices.ContainsFunc(a.passed[kindAndName{old.kind, name}], reaches)
		}
		a.inFlow[old] = flows
	}
	return flows
}

// selfFields reports where a script's instance may be read under another name than self, or in a module.
func (a *audit) selfFields() {
	type search struct {
		file *script.File
		old  *formerName
	}
	done := map[search]bool{}
	for _, r := range a.properties {
		old := a.byName[r.Name][slices.IndexFunc(a.byName[r.Name], func(old *formerName) bool { return old.kind == r.Kind })]
		code := a.run(r.File.Resource())
		for i := 0; code != nil && i < len(code.Files); i++ {
			if f := code.Files[i]; !done[search{f, old}] {
				done[search{f, old}] = true
				a.fieldsIn(f, old)
			}
		}
	}
}

func (a *audit) fieldsIn(f *script.File, old *formerName) {
	for n := range f.Syntax().Nodes() {
		object, key := n.Child(0), n.Child(1)
		if n.Kind() != lua.Index || object.Kind() != lua.Name || key.Kind() == lua.Name || key.Text() != old.name {
			continue
		}
		if mayBeSelf(object, script.IsScript(f.Path)) {
			a.report(f, n.Span(), old, "%s.%s", object.Text(), old.name)
		}
	}
}

// mayBeSelf reports whether a variable is named self, is a local that starts as self or, in a script, is a first parameter.
func mayBeSelf(variable lua.Node, inScript bool) bool {
	declaration := variable.Variable().Declaration()
	switch statement := declaration.Parent().Parent(); {
	case declaration.Span().End == declaration.Span().Start: // a global, or a method's own self
		return false
	case variable.Text() == "self":
		return true
	case statement.Kind() == lua.Local:
		value := statement.Child(1).Child(declaration.Position())
		return value.Kind() == lua.Name && value.Text() == "self" && mayBeSelf(value, inScript)
	default:
		return inScript && statement.Kind() == lua.Function && declaration.Position() == 0
	}
}
