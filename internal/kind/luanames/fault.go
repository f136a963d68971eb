package luanames

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

// Problem is the kind of a fault, as the id of the rule that reports it.
type Problem string

// The problems.
const (
	BadAddress     Problem = "lua-address"
	BadType        Problem = "lua-component-type"
	BadAnimation   Problem = "lua-animation"
	BadNode        Problem = "lua-node"
	BadGuiResource Problem = "lua-gui-resource"
	BadAction      Problem = "lua-action"
	BadGroup       Problem = "lua-group"
	BadProperty    Problem = "lua-property"
	BadKey         Problem = "lua-factory-key"
	BadName        Problem = "lua-name"
	BadResource    Problem = "lua-resource"
	BadField       Problem = "lua-message-field"
	Unhandled      Problem = "lua-unhandled-message"
	Unsent         Problem = "lua-unsent-message"
	BadScriptType  Problem = "lua-script-type"
	NoFocus        Problem = "lua-input-focus"
)

// Fault is something in a Lua file that works for none of the owners of the scripts that run it.
type Fault struct {
	Problem Problem
	// Sure is set when the line must fail. Otherwise it is very likely a mistake.
	Sure    bool
	Span    text.Span
	Message string
	// Suggest returns the ending that names the nearest valid name. It may be nil.
	Suggest func() string
	// Caller and Call are where the engine is given the name, when that is not where it is spelled.
	Caller *project.File
	Call   text.Span
}

// Faults returns what is wrong with the names that a file spells, and with its calls.
func Faults(x *index.Index, file *project.File) []Fault {
	g, f := open(x, file)
	if f == nil {
		return nil
	}
	type key struct {
		problem Problem
		span    text.Span
	}
	var faults []Fault
	position := map[key]int{}
	for _, m := range g.mentionsOf(f) {
		fault, inFile := g.judge(m, f)
		i, listed := position[key{fault.Problem, fault.Span}]
		switch {
		case !inFile:
		case !listed:
			position[key{fault.Problem, fault.Span}], faults = len(faults), append(faults, fault)
		case fault.Sure && !faults[i].Sure:
			faults[i] = fault
		}
	}
	return slices.Concat(faults, g.wrongScriptType(f), g.neverFocused(f))
}

// judge returns the fault of a use, if it has one that is reported in a file.
func (g *game) judge(m mention, in *script.File) (fault Fault, found bool) {
	if m.Guarded || len(m.file.Syntax().Errors) > 0 {
		return fault, false
	}
	r := &reading{game: g, mention: m}
	failed := forAll(r, g.runnersOf(m.file, m.Function), func(runner runner) *miss {
		owners := g.owners(runner.path)
		if r.runner = runner; len(owners) == 0 {
			return abstain()
		}
		return forAll(r, owners, func(owner Owner) *miss {
			r.owner = &owner
			failed := r.read().atMost(r.ceiling())
			if failed != nil && !failed.plain {
				failed.message += diag.OwnerClause + owner.Name
			}
			if failed != nil && (owner.Idle || runner.reach != script.Called) {
				failed.idle = true
			}
			return failed
		})
	})
	if failed == nil || failed.level == unknowable {
		return fault, false
	}
	return g.place(failed, m, in)
}

// place puts a fault at the literal that spells the name or, if there is none that can be changed, at the call.
func (g *game) place(failed *miss, m mention, in *script.File) (fault Fault, found bool) {
	name := failed.name.String()
	fault = Fault{Problem: failed.problem, Sure: failed.level == sure, Span: m.At.Span, Message: failed.message}
	piece, spelled := spelling(failed.name)
	switch at := piece.Literal; {
	case !spelled || g.file(at.File).InLibrary() || at.File != in.Path && g.File(at.File).IsPrivate():
		found = m.At.File == in.Path
	case at.File == in.Path:
		if found, fault.Span = true, in.Locate(piece); at.File != m.At.File || at.Start < m.At.Start || at.End > m.At.End {
			fault.Caller, fault.Call = g.file(m.At.File), m.At.Span
		}
	}
	if !found || failed.choices == nil {
		return fault, found && failed.level > ifTypo
	}
	choices := func() []string { return slices.Compact(slices.Sorted(slices.Values(failed.choices()))) }
	suggest := func() string { return diag.Suggest(name, choices()) }
	if fault.Suggest = suggest; failed.only != nil { // a thousand scripts may miss one name in a world of thousands
		fault.Suggest = func() string { return index.Memo(g.x, failed.only.scope.File, *failed.only, suggest) }
	}
	if failed.level == ifTypo {
		meant := typoOf(name, choices())
		fault.Suggest, found = func() string { return diag.DidYouMean(meant) }, meant != ""
	}
	return fault, found
}

// typoOf returns the choice that a name is a slip for. Names that differ only in a number belong to a series, and are none.
func typoOf(name string, choices []string) string {
	withoutDigits := func(s string) string {
		return strings.Map(func(r rune) rune {
			if '0' <= r && r <= '9' {
				return -1
			}
			return r
		}, s)
	}
	meant := diag.NearMiss(name, choices)
	if nearest := diag.Nearest(name, choices); meant == "" && max(len(name), len(nearest)) >= 3 && len(name) < 4 {
		meant = diag.NearMiss("  "+name, []string{"  " + nearest}) // which allows a short name one slip too
		meant = strings.TrimPrefix(meant, "  ")
	}
	if withoutDigits(meant) == withoutDigits(name) {
		return ""
	}
	return meant
}
