package luanames

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
)

// This file judges whether a script is of the kind, and in the state, that its code needs.

// wrongScriptType returns the calls that only another type of script may make, the first of each function.
func (g *game) wrongScriptType(f *script.File) (faults []Fault) {
	reported := map[int]bool{}
	for _, call := range f.Calls {
		namespace, _, _ := strings.Cut(call.Name, ".")
		needed := scriptTypeFor(namespace)
		isOwn := script.IsScript(f.Path)
		if needed == "" || needed == schema.Extension(f.Path) || call.Guarded || reported[call.Function] || !isOwn && call.Conditional || call.Name == "go.property" {
			continue
		}
		runners := g.runnersOf(f, call.Function)
		if slices.ContainsFunc(runners, func(r runner) bool { return schema.Extension(r.path) == needed }) {
			continue
		}
		i := slices.IndexFunc(runners, func(r runner) bool {
			return r.reach == script.Called && (isOwn || !r.partial) && g.isOwned(r.path) // a test library may replace the engine's functions
		})
		if i >= 0 && (isOwn || !g.shares(f.Path)) {
			reported[call.Function] = true
			message := fmt.Sprintf("%s works only in a .%s, and %s runs this", call.Name, needed, runners[i].path)
			// A function inside another may be handed to a script of the right type.
			faults = append(faults, Fault{Problem: BadScriptType, Sure: isOwn && !call.Nested, Span: call.At.Span, Message: message})
		}
	}
	return faults
}

func scriptTypeFor(namespace string) string {
	switch namespace {
	case "go":
		return "script"
	case "gui":
		return "gui_script"
	case "render":
		return "render_script"
	}
	return ""
}

func (g *game) isOwned(path string) bool {
	return slices.ContainsFunc(g.owners(path), func(o Owner) bool { return !o.Idle })
}

// focus is which objects are given the input focus from outside.
type focus struct {
	objects map[index.Scope]bool
	any     bool // one is given it that only the running game knows
}

func (g *game) findFocus() *focus {
	f := &focus{objects: map[index.Scope]bool{}}
	for _, sender := range g.habits().runs {
		for _, a := range sender.FocusTargets() {
			owners := g.owners(sender.path)
			if len(owners) == 0 && g.file(sender.path).InLibrary() {
				owners = []Owner{{}}
			}
			for i := 0; i < len(owners) && !isOwnObject(a); i++ {
				r := reading{game: g, mention: mention{Use: &script.Use{Mode: script.Posted}}, owner: &owners[i]}
				r.at(a, func(t target) *miss {
					f.objects[t.object], f.any = true, f.any || !t.isKnown()
					return abstain()
				})
			}
		}
	}
	return f
}

func isOwnObject(a *script.Address) bool { return a.Socket.IsEmpty() && a.Path.IsEmpty() }

// neverFocused returns a fault if a script reads input that none of its owners asks for.
func (g *game) neverFocused(f *script.File) []Fault {
	if !f.OnInput.Defined || f.OnInput.Empty || g.shares(f.Path) {
		return nil
	}
	acquires := func(path string) bool {
		r := g.run(path)
		return r == nil || r.partial || slices.ContainsFunc(r.FocusTargets(), isOwnObject)
	}
	if acquires(f.Path) {
		return nil
	}
	name := ""
	for _, owner := range g.owners(f.Path) {
		if !owner.Object.Block.Exists() {
			continue
		}
		for _, component := range (target{object: owner.Object}).components() {
			if path, hasScript := scriptOf(owner.Object, component); hasScript && acquires(path) {
				return nil
			}
		}
		if g.focused().any || g.focused().objects[owner.Object] || !g.census().complete {
			return nil
		} else if name == "" {
			name = owner.Name
		}
	}
	// A library that is not fetched may give the focus to any object that it is told of.
	if name == "" || slices.ContainsFunc(g.habits().runs, func(r *run) bool { return r.partial }) {
		return nil
	}
	return []Fault{{Problem: NoFocus, Span: f.OnInput.At.Span, Message: "on_input is never called, as nothing sends acquire_input_focus to " + name}}
}
