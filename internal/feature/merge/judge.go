package merge

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/store/project"
)

// This file holds the merged file to the rules of check, for the faults that repair.go has no rule of its own for.

// faultsOf checks a file by itself. During a merge, the other files may be of either side.
func faultsOf(v *tree.Version) []diag.Finding {
	nowhere := filepath.FromSlash("/\x00") // no folder has this name, so nothing is read from the disk
	w := project.NewWorkspace(nowhere)
	w.Confine = nowhere
	f := w.At(filepath.Join(nowhere, "merged."+v.Doc.Type.Extension))
	f.Type = v.Doc.Type // with the extensions of the real project
	f.Write(v.Content)
	found := check.Alone(all.Index(context.Background(), w), f)
	return slices.DeleteFunc(found, func(f diag.Finding) bool { return f.Severity != diag.Error })
}

// newFaults returns the faults that neither side has. A rule counts only if it finds more faults than in both sides together.
func (m *merger) newFaults(merged *tree.Version) []diag.Finding {
	if merged == m.versions[ours] {
		return nil
	}
	found := faultsOf(merged)
	if len(found) == 0 {
		return nil
	}
	if m.faults == nil {
		m.faults = &[3][]diag.Finding{ours: faultsOf(m.versions[ours]), theirs: faultsOf(m.versions[theirs])}
	}
	// Messages hold ids and counts, which a merge changes, so an old fault may come in new words.
	known, growth := map[[2]string]bool{}, map[string]int{}
	for _, f := range slices.Concat(m.faults[ours], m.faults[theirs]) {
		known[[2]string{f.Rule, f.Message}] = true
		growth[f.Rule]--
	}
	for _, f := range found {
		growth[f.Rule]++
	}
	return slices.DeleteFunc(found, func(f diag.Finding) bool { return known[[2]string{f.Rule, f.Message}] || growth[f.Rule] <= 0 })
}

// judge pins the smallest things around each new fault that are not pinned yet, and returns what is only worth a warning.
func (m *merger) judge(c *combiner, want *tree.Node, merged *tree.Version) (warnings []string) {
	lines := text.NewLines(merged.Content)
	for _, f := range m.newFaults(merged) {
		if f.Rule == "max-nodes" {
			warnings = append(warnings, f.Message)
			continue
		}
		way := entryAt(f.Place, lines, merged.Root, want)
		if f.Related != nil && f.Related.File == f.File {
			if other := entryAt(f.Related.Place, lines, merged.Root, want); other.Up != nil {
				c.pin(other.Node, pinWhole)
			}
		}
		at := way
		for at != nil && (at.Up != nil && at.Up.Node.Form != tree.List || !c.pin(at.Node, pinWhole)) {
			at = at.Up
		}
		if at != nil {
			c.repair(way, tree.Trio{ours: way.Node}, "with the changes of both sides, "+f.Message)
		}
	}
	return warnings
}

// entryAt returns the innermost entry of want that stands at a place in the file. Got is the same tree, read from that file.
func entryAt(p diag.Place, lines *text.Lines, got, want *tree.Node) *tree.Place {
	holds := func(n *tree.Node) bool {
		if n.Form != tree.Block || !n.Src.Exists() || n.Src.IsNew() {
			return false
		}
		first, _ := lines.Position(n.Src.Span().Start)
		last, _ := lines.Position(n.Src.Span().End)
		return first <= p.Line && p.Line <= last
	}
	at := &tree.Place{Node: want}
	innermost := at
	for descended := true; descended; {
		descended = false
		for _, kid := range got.Kids {
			twin := at.Node.Get(kid.Name)
			if twin == nil {
				continue
			}
			if holds(kid) {
				got, at, descended = kid, at.Into(twin), true
				break
			}
			if i := slices.IndexFunc(kid.Kids, holds); kid.Form == tree.List && i >= 0 {
				if j := slices.IndexFunc(twin.Kids, func(n *tree.Node) bool { return tree.Same(n, kid.Kids[i]) }); j >= 0 {
					got, at, descended = kid.Kids[i], at.Into(twin).Entry(twin.Kids[j], j), true
					innermost = at
					break
				}
			}
		}
	}
	return innermost
}
