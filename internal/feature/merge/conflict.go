package merge

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/schema/document"
)

// Conflict is a place where the two sides cannot both have their way.
type Conflict struct {
	tree.Address
	Line    int    `json:"line,omitempty"` // of its first marker
	Message string `json:"message"`

	where    document.Node // in ours or in theirs
	isRepair bool
}

func (c Conflict) String() string { return c.Address.String() + c.Message }

func conflictAt(at *tree.Place, t tree.Trio, message string) Conflict {
	c := Conflict{Address: at.Address(), Message: message}
	for _, v := range []tree.Side{theirs, ours} {
		if n := t[v]; n != nil {
			if n.Form == tree.List && len(n.Kids) > 0 {
				n = n.Kids[0]
			}
			if n.Src.Exists() {
				c.where = n.Src
			}
		}
	}
	return c
}

func bothChanged(t tree.Trio, presenceCounts bool) string {
	spell := func(n *tree.Node) string {
		switch {
		case n == nil && presenceCounts:
			return "nothing"
		case n == nil:
			n = tree.DefaultOf(t.Any())
		}
		if n.Vector() != nil && n.Vector().Name == "Quat" {
			return "euler " + n.Euler().Text
		}
		return tree.Brief(n.Value())
	}
	return fmt.Sprintf("ours has %s and theirs %s, where it was %s", spell(t[ours]), spell(t[theirs]), spell(t[base]))
}

func removedAndChanged(t tree.Trio) string {
	if t.Any().IsValue() || t.Any().Kind() == "Property" {
		return bothChanged(t, true)
	}
	keeper, what := ours, "changed it"
	if t[ours] == nil {
		keeper = theirs
	}
	if id := t[keeper].ID(); id != t[base].ID() {
		what = fmt.Sprintf("renamed it from %q", t[base].ID())
	}
	return fmt.Sprintf("%s removed it, and %s %s", keeper.Other(), keeper, what)
}

func unsureIdentity(t tree.Trio) string {
	did := func(n *tree.Node) string {
		switch {
		case n == nil:
			return "removed it"
		case n.ID() != t[base].ID() && n.Guessed:
			return fmt.Sprintf("may have renamed it to %q", n.ID())
		case n.ID() != t[base].ID():
			return fmt.Sprintf("renamed it to %q", n.ID())
		case n.Guessed:
			return "may have put another in its place"
		}
		return "changed it"
	}
	message := fmt.Sprintf("ours %s, and theirs %s", did(t[ours]), did(t[theirs]))
	if id := t[base].ID(); id != t.Any().ID() {
		message = fmt.Sprintf("it was %q; %s", id, message)
	}
	return message
}

// distinct drops the conflicts that were found again, and the repairs that follow from a conflict in the same place.
func distinct(conflicts []Conflict) []Conflict {
	seen, disputed := map[string]bool{}, map[tree.Address]bool{}
	for _, c := range conflicts {
		disputed[c.Address] = disputed[c.Address] || !c.isRepair
	}
	return slices.DeleteFunc(conflicts, func(c Conflict) bool {
		again := seen[c.String()]
		seen[c.String()] = true
		return again || c.isRepair && disputed[c.Address]
	})
}

// locate gives each conflict the line of the first markers at or behind the place that its side has for it.
func locate(conflicts []Conflict, versions [3]*tree.Version, settled [3][]string, hunks []align.Hunk) {
	if len(hunks) == 0 {
		return
	}
	for _, v := range []tree.Side{ours, theirs} {
		source := versions[v].Content
		lines, partners := text.NewLines(source), partnersOf(splitLines(source), settled[v])
		for i := range conflicts {
			c := &conflicts[i]
			if offset, known := offsetOf(versions[v], c); known && c.Line == 0 {
				line, _ := lines.Position(offset)
				at := partners[min(line, len(partners))-1]
				k := sort.Search(len(hunks), func(k int) bool {
					if v == theirs {
						return max(hunks[k].End.B, hunks[k].Start.B+1) > at
					}
					return max(hunks[k].End.A, hunks[k].Start.A+1) > at
				})
				c.Line = hunks[min(k, len(hunks)-1)].Marker
			}
		}
	}
	for i := range conflicts {
		conflicts[i].Line = cmp.Or(conflicts[i].Line, hunks[0].Marker)
	}
	slices.SortStableFunc(conflicts, func(a, b Conflict) int { return a.Line - b.Line })
}

func offsetOf(v *tree.Version, c *Conflict) (offset int, known bool) {
	if v.Settings == nil {
		if c.where.Exists() && c.where.Document() == v.Doc {
			return c.where.Span().Start, true
		}
		return 0, false
	}
	for _, entry := range v.Settings.Entries() {
		if tree.KeyOf(entry).Field() == c.Field {
			return entry.KeySpan.Start, true
		}
	}
	return 0, false
}

// partnersOf gives each line of a, and its end, the same line of b, or else the one behind the last that they share.
func partnersOf(a, b []string) []int {
	partners, pairs, next := make([]int, len(a)+1), align.Lines(a, b), 0
	for i := range partners {
		if partners[i] = next; len(pairs) > 0 && pairs[0].A == i {
			partners[i], next, pairs = pairs[0].B, pairs[0].B+1, pairs[1:]
		}
	}
	return partners
}

func splitLines(content []byte) []string { return align.Split(content[text.BOMLength(content):]) }
