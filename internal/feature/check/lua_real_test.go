package check_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

var typosOfEachKind = flag.Int("typos", 100, "how many typos of each kind of name are planted in real Lua")

// A literalName is a name that one literal spells whole, in code that a script with an owner calls.
type literalName struct {
	root, path string
	span       text.Span
}

// TestTyposInRealLua needs checkouts of games, in the folder that REFOLD_LUA names. It changes none of them.
func TestTyposInRealLua(t *testing.T) {
	top := os.Getenv("REFOLD_LUA")
	if top == "" {
		t.Skip("REFOLD_LUA is not set")
	}
	files, err := project.NewWorkspace(top).FilesUnder(top)
	noError(t, err)
	byKind := map[string][]literalName{}
	for _, f := range files {
		if f.Resource() == "/"+project.SettingsName {
			for name, kind := range literalNames(t, f.Project().Root) {
				byKind[kind] = append(byKind[kind], name)
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		names, random := byKind[kind], rand.New(rand.NewPCG(*plantSeed, 0))
		slices.SortFunc(names, func(a, b literalName) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		planted, found := min(len(names), *typosOfEachKind), 0
		for _, i := range random.Perm(len(names))[:planted] {
			if missed := names[i].plant(t, random); missed != "" {
				t.Logf("missed %s: %s", kind, missed)
			} else {
				found++
			}
		}
		if t.Logf("%s: found %d of %d, drawn from %d", kind, found, planted, len(names)); found*100 < planted*95 {
			t.Errorf("%s: fewer than 95%% are found", kind)
		}
	}
}

// literalNames goes by the analysis of Lua alone, so that a name which the rules overlook is still planted.
func literalNames(t *testing.T, root string) map[literalName]string {
	w := project.NewWorkspace(root)
	x, p := all.Index(t.Context(), w), w.ProjectAt(root)
	analyzer, kinds := luanames.Analyzer(x, p), map[literalName]string{}
	each := func(use *script.Use, visit func(literalName, string)) {
		parts := map[string]script.Text{string(use.Kind): use.Name}
		if a := use.Address; use.Kind == script.KindAddress {
			parts = map[string]script.Text{"socket": a.Socket, "object": a.Path, "component": a.Component}
		}
		for kind, name := range parts {
			if len(name.Pieces) == 1 && name.Pieces[0].Literal.File != "" && strings.ContainsFunc(name.String(), isLetter) {
				file := name.Pieces[0].Literal.File
				visit(literalName{root, file, analyzer.File(file).Locate(name.Pieces[0])}, kind)
			}
		}
	}
	scripts, err := x.FilesWith(p, "script", "gui_script", "render_script")
	noError(t, err)
	harmless, modes := map[literalName]bool{}, map[literalName]script.Mode{}
	for _, f := range scripts {
		if !slices.ContainsFunc(luanames.Owners(x, f), func(o luanames.Owner) bool { return !o.Idle }) {
			continue
		}
		// A constant that both makes and uses a name, or both sends and awaits a message, may be spelled in any way.
		run := analyzer.Run(f.Resource())
		for use := range run.Made() {
			each(use, func(name literalName, _ string) { harmless[name] = true })
		}
		for use := range run.Uses(script.Called) {
			each(use, func(name literalName, kind string) {
				if mode, seen := modes[name]; use.Kind == script.KindMessage {
					harmless[name], modes[name], kind = harmless[name] || seen && mode != use.Mode, use.Mode, kind+" "+string(use.Mode)
				} else if use.Kind == script.KindMessageField {
					defined, _ := script.EngineMessage(use.Within.String())
					harmless[name] = harmless[name] || defined.To == "" // a game's own message may have any field
				}
				if !use.Guarded && use.Mode != script.Asked && !p.Resolve(name.path).File.InLibrary() {
					kinds[name] = kind
				}
			})
		}
	}
	maps.DeleteFunc(kinds, func(name literalName, _ string) bool { return harmless[name] })
	return kinds
}

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// plant drops, doubles, replaces or swaps a letter. It returns the line if no finding there mentions the change.
func (n literalName) plant(t *testing.T, random *rand.Rand) (missed string) {
	w := project.NewWorkspace(n.root)
	f := w.At(w.ProjectAt(n.root).Path(n.path))
	source, err := f.Bytes()
	noError(t, err)
	at := n.span.Start + random.IntN(n.span.End-n.span.Start)
	// The x of "position.x" is left alone, as another letter there makes another valid name.
	for !isLetter(rune(source[at])) || at == n.span.End-1 && at > n.span.Start+1 && source[at-1] == '.' {
		at = n.span.Start + random.IntN(n.span.End-n.span.Start)
	}
	letter, slip := source[at], text.Splice{Start: at, End: at + 1}
	switch way := random.IntN(4); {
	case way == 0 && n.span.End-n.span.Start > 2:
	case way == 1 && at+1 < n.span.End && isLetter(rune(source[at+1])) && source[at+1] != letter:
		slip.End, slip.Text = at+2, []byte{source[at+1], letter}
	case way == 2:
		slip.Text = []byte{letter, letter}
	default:
		slip.Text = []byte{'a' + (letter|0x20-'a'+1)%26}
	}
	changed, err := text.Apply(source, []text.Splice{slip})
	noError(t, err)
	line, _ := text.NewLines(changed).Position(at)
	onLine := func(x *index.Index, f *project.File) []diag.Finding {
		report, err := check.Run(x, []*project.File{f}, nil)
		noError(t, err)
		return slices.DeleteFunc(report.Findings, func(f diag.Finding) bool { return f.Line != line })
	}
	x := all.Index(t.Context(), w)
	f.Write(changed)
	if after := onLine(x, f); len(after) > 0 {
		was := x.Before()
		before := onLine(was, was.Workspace.At(f.Path))
		if !slices.EqualFunc(before, after, func(a, b diag.Finding) bool { return a.Identity() == b.Identity() }) {
			return ""
		}
	}
	return fmt.Sprintf("%s%s:%d: %.120s", n.root, n.path, line, strings.TrimSpace(string(text.NewLines(changed).Text(line))))
}
