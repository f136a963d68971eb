package check

import (
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

// withLeftovers adds the Lua that renames broke by force, and the Lua and overrides that may still ask for an old name. No check could find either afterwards.
func withLeftovers(x *index.Index, found []newFinding) []newFinding {
	known := map[diag.Place]bool{}
	for _, f := range found {
		known[f.Place] = true
	}
	add := func(f diag.Finding) {
		if !known[f.Place] {
			found, known[f.Place] = append(found, newFinding{f, true}), true
		}
	}
	for _, r := range x.Renamings() {
		for _, f := range r.Broken {
			add(describeAs(luaRuleIn(r.Kind, r.File), &f, f.Message))
		}
	}
	for _, left := range luanames.Leftovers(x) {
		f := describeAs(luaRuleIn(left.Kind, left.Scope), left.File.FindingOver(left.Span), left.Message)
		if !left.File.IsLua() || !slices.Contains(script.Of(left.File).Ignored()[f.Line], f.Rule) {
			add(f)
		}
	}
	return found
}

func luaRuleIn(kind index.Kind, f *project.File) *Rule {
	if kind == index.Message {
		return RuleByID(string(luanames.Unhandled))
	}
	root, _ := f.Root() // a file with no root is no scene, which is all that matters here
	return luaRuleFor(index.Use{Kind: kind, Scope: index.Scope{File: f, Block: root}})
}
