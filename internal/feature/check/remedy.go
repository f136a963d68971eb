package check

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/lua"
)

// Remedies returns what a user may choose to do about a finding, the best first: its fix, the nearest
// name, and a comment that silences it. The last two are offered only if they do make it go.
func (l *Live) Remedies(ctx context.Context, finding diag.Finding) (fixes []Fix, err error) {
	w := l.index.Workspace
	if finding.FixTitle != "" {
		finding.Message = strings.TrimSuffix(finding.Message, unreachedNote)
		fix, err := FixOf(ctx, w, finding)
		if err != nil {
			return nil, err
		} else if len(fix.Files) > 0 {
			fixes = append(fixes, fix)
		}
	}
	f := w.At(w.Abs(finding.File))
	content, err := f.Bytes()
	if err != nil { // that is the finding
		return fixes, nil
	}
	offer := func(title string, splices []text.Splice) {
		if i := slices.IndexFunc(splices, func(s text.Splice) bool { return l.mends(f, content, s, finding) }); i >= 0 {
			fixes = append(fixes, Fix{Title: title, Files: []FileEdits{{f.Path, splices[i : i+1]}}})
		}
	}
	if name := diag.Suggested(finding.Message); name != "" && len(fixes) == 0 {
		offer("Change to "+name, respellings(f, content, finding.Span(f.Lines()), name))
	}
	if f.IsLua() && finding.Rule != luaSyntax.ID && finding.Line > 0 {
		offer("Ignore "+finding.Rule+" on this line", ignoreComments(f, content, finding))
	}
	return fixes, nil
}

// mends reports whether a file has fewer findings like one once a splice is made, and no new slip in its syntax.
func (l *Live) mends(f *project.File, content []byte, splice text.Splice, finding diag.Finding) bool {
	changed, err := text.Apply(content, []text.Splice{splice})
	if err != nil {
		return false
	}
	count := func(c *Checker, f *project.File) (n int) {
		for _, other := range c.run(f, nil).findings {
			if other.Rule == finding.Rule || other.Rule == syntax.ID || other.Rule == luaSyntax.ID {
				n++
			}
		}
		return n
	}
	before, after := count(l.checker(), f), 0
	if w := l.index.Workspace; f.IsSettings() { // other files are read by it, so it needs a view of its own
		other := NewLive(w.Snapshot().WithText(f.Path, changed), l.top)
		after = count(other.checker(), other.index.Workspace.At(f.Path))
	} else {
		l.Try(f, changed, func() { after = count(l.checker(), f) })
	}
	return after < before
}

// respellings returns the ways in which a suggested name might replace the one at a span.
func respellings(f *project.File, content []byte, span text.Span, name string) (splices []text.Splice) {
	add := func(span text.Span, spelled string) {
		splices = append(splices, text.Splice{Start: span.Start, End: span.End, Text: []byte(spelled)})
	}
	if doc, err := f.Parsed(); err == nil {
		switch n := doc.NodeAt(span.Start); {
		case !n.Exists():
		case n.IsQuoted() && span != n.NameSpan():
			add(span, n.EscapeValue(name))
		default:
			add(span, name)
		}
		return splices
	}
	for _, u := range paths.Of(f) {
		if u.Span.Touches(span.Start) && !u.Implied {
			if splice, err := paths.Spell(u, name, f.Resource()); err == nil {
				return []text.Splice{splice}
			}
		}
	}
	if f.IsLua() {
		add(span, lua.Escape(name, content[max(span.Start-1, 0)]))
	} else { // a setting is suggested with its section
		add(span, name[strings.IndexByte(name, '.')+1:])
		add(span, name)
	}
	return splices
}

// ignoreComments returns the ways to silence a finding: in a comment that is there for its line, or in a new one above it.
func ignoreComments(f *project.File, content []byte, finding diag.Finding) (splices []text.Splice) {
	const mark = "-- refold:ignore "
	insert := func(at int, added string) {
		splices = append(splices, text.Splice{Start: at, End: at, Text: []byte(added)})
	}
	lines := f.Lines()
	for _, line := range []int{finding.Line, max(finding.Line-1, 1)} {
		if at := bytes.Index(lines.Text(line), []byte(mark)); at >= 0 {
			insert(lines.Offset(line, 1)+at+len(mark), finding.Rule+", ")
		}
	}
	line := lines.Text(finding.Line)
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	insert(lines.Offset(finding.Line, 1), string(indent)+mark+finding.Rule+text.LineEnding(content))
	return splices
}
