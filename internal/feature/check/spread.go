package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file works out which results of a Live check an edit has made stale.

// gist returns what other files' findings can take from a file, without the places.
func gist(x *index.Index, f *project.File) string {
	var out strings.Builder
	for _, u := range x.PathsIn(f) {
		fmt.Fprintf(&out, "%q %s\n", u.Name, u.Role)
	}
	if f.IsLua() {
		return out.String() + luanames.Gist(x, f)
	}
	doc, err := f.Parsed()
	if err != nil {
		return ""
	}
	fmt.Fprintln(&out, doc.Root().Exists(), len(doc.Faults()), f.IsGoSource())
	doc.Root().Walk(func(n document.Node) bool {
		switch field := n.Field(); {
		case n.Is("TileCell"):
			return false
		case field == nil || field.Is(schema.Shared) || n.IsBlock() && field.Is(schema.Repeated):
			out.WriteString("\n" + n.Parent().Name() + "." + n.Name() + " ")
			if !n.IsBlock() && !n.Opened().Exists() {
				out.WriteString(n.Text() + "\x00" + n.Problem())
			}
		}
		return true
	})
	return out.String()
}

// takeEdits checks the edited files. One that other files cannot tell from what it was leaves the project settled.
func (l *Live) takeEdits() {
	for f, before := range l.edited {
		delete(l.edited, f)
		old, wasChecked := l.results[f]
		l.check(f)
		now := l.results[f]
		s, isListed := l.standing[f.Path]
		switch {
		case slices.ContainsFunc(old.uses, func(u use) bool { return u.file.InLibrary() && !slices.Contains(now.uses, u) }):
			l.Restart(l.base) // The index cannot tell whether the game still takes that file from its library.
			return
		case gist(l.index, f) != before.gist, before.spread, !wasChecked, !isListed, !slices.Equal(old.uses, now.uses), !slices.Equal(old.groups, now.groups):
			if l.gathered = false; !slices.Contains(l.spreads, f) {
				l.spreads = append(l.spreads, f)
			}
		case l.dropPointersTo(f), s.hasMore, old.unjudged.count+now.unjudged.count > 0:
			l.gathered = false
		case l.gathered:
			l.findings[f.Path] = l.own(f, s.reached)
		}
	}
}

// dropPointersTo forgets the results with a related place in a file, as that place may have moved. It reports whether any finding has one.
func (l *Live) dropPointersTo(f *project.File) (found bool) {
	pointsHere := func(finding diag.Finding) bool {
		return finding.Related != nil && finding.Related.File == f.Name && finding.File != f.Name
	}
	if l.gathered { // There are far fewer findings than results.
		for _, findings := range l.findings {
			found = found || slices.ContainsFunc(findings, pointsHere)
		}
		if !found {
			return false
		}
	}
	for other, r := range l.results {
		if slices.ContainsFunc(r.findings, pointsHere) {
			l.drop(other)
		}
	}
	return true
}

func (l *Live) drop(f *project.File) {
	if _, checked := l.results[f]; checked {
		delete(l.results, f)
		l.queue = append(l.queue, f)
	}
}

// spread forgets the results that the changes touch: those of the files that lead to them, and of the files whose
// names can mean things anywhere. Findings are all made again, as their advice may come from any file.
func (l *Live) spread() {
	dependents, err := l.index.Dependents(l.spreads, func(index.Use) bool { return true })
	l.spreads = nil
	for _, f := range dependents {
		l.drop(f)
	}
	for _, f := range l.files {
		if err != nil || len(l.results[f].findings) > 0 || l.index.LooksAround(f) {
			l.drop(f)
		}
	}
}
