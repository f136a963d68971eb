package diff

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema/document"
)

// Conflict is a place where the two sides cannot both have their way.
type Conflict struct {
	Address
	Line    int    `json:"line,omitempty"` // of its first marker
	Message string `json:"message"`

	where    document.Node // in ours or in theirs
	isRepair bool
}

func (c Conflict) String() string { return c.Address.String() + c.Message }

func conflictAt(at *place, t trio, message string) Conflict {
	c := Conflict{Address: at.address(), Message: message}
	for _, v := range []side{theirs, ours} {
		if n := t[v]; n != nil {
			if n.form == list && len(n.kids) > 0 {
				n = n.kids[0]
			}
			if n.src.Exists() {
				c.where = n.src
			}
		}
	}
	return c
}

func bothChanged(t trio, presenceCounts bool) string {
	spell := func(n *node) string {
		switch {
		case n == nil && presenceCounts:
			return "nothing"
		case n == nil:
			n = defaultOf(t.any())
		}
		if n.vector() != nil && n.vector().Name == "Quat" {
			return "euler " + n.euler().Text
		}
		return brief(n.value())
	}
	return fmt.Sprintf("ours has %s and theirs %s, where it was %s", spell(t[ours]), spell(t[theirs]), spell(t[base]))
}

func removedAndChanged(t trio) string {
	if t.any().isValue() || t.any().kind() == "Property" {
		return bothChanged(t, true)
	}
	keeper, what := ours, "changed it"
	if t[ours] == nil {
		keeper = theirs
	}
	if id := t[keeper].id(); id != t[base].id() {
		what = fmt.Sprintf("renamed it from %q", t[base].id())
	}
	return fmt.Sprintf("%s removed it, and %s %s", keeper.other(), keeper, what)
}

func unsureIdentity(t trio) string {
	did := func(n *node) string {
		switch {
		case n == nil:
			return "removed it"
		case n.id() != t[base].id() && n.guessed:
			return fmt.Sprintf("may have renamed it to %q", n.id())
		case n.id() != t[base].id():
			return fmt.Sprintf("renamed it to %q", n.id())
		case n.guessed:
			return "may have put another in its place"
		}
		return "changed it"
	}
	message := fmt.Sprintf("ours %s, and theirs %s", did(t[ours]), did(t[theirs]))
	if id := t[base].id(); id != t.any().id() {
		message = fmt.Sprintf("it was %q; %s", id, message)
	}
	return message
}

// distinct drops the conflicts that were found again, and the repairs that follow from a conflict in the same place.
func distinct(conflicts []Conflict) []Conflict {
	seen, disputed := map[string]bool{}, map[Address]bool{}
	for _, c := range conflicts {
		disputed[c.Address] = disputed[c.Address] || !c.isRepair
	}
	return slices.DeleteFunc(conflicts, func(c Conflict) bool {
		again := seen[c.String()]
		seen[c.String()] = true
		return again || c.isRepair && disputed[c.Address]
	})
}

// A hunk is lines that differ between the two ways to settle the conflicts.
type hunk struct {
	start, end [3]int // by side
	marker     int    // its line in the marked file
}

// mark joins the file as it is with ours preferred, and with theirs, by Git's markers.
func mark(settled [3][]string, markerSize int, ending string) (marked []byte, hunks []hunk) {
	count, size := 0, 0
	for _, line := range settled[ours] {
		size += len(line)
	}
	marked = make([]byte, 0, size+size/8)
	write := func(lines ...string) {
		for _, line := range lines {
			if len(marked) > 0 && marked[len(marked)-1] != '\n' {
				marked = append(marked, ending...)
			}
			marked, count = append(marked, line...), count+1
		}
	}
	var from align.Pair
	for _, p := range append(align.Lines(settled[ours], settled[theirs]), align.Pair{A: len(settled[ours]), B: len(settled[theirs])}) {
		if from != p {
			hunks = append(hunks, hunk{[3]int{ours: from.A, theirs: from.B}, [3]int{ours: p.A, theirs: p.B}, count + 1})
			write(strings.Repeat("<", markerSize) + " ours" + ending)
			write(settled[ours][from.A:p.A]...)
			write(strings.Repeat("=", markerSize) + ending)
			write(settled[theirs][from.B:p.B]...)
			write(strings.Repeat(">", markerSize) + " theirs" + ending)
		}
		if p.A < len(settled[ours]) {
			write(settled[ours][p.A])
		}
		from = align.Pair{A: p.A + 1, B: p.B + 1}
	}
	return marked, hunks
}

// locate gives each conflict the line of the first markers at or behind the place that its side has for it.
func locate(conflicts []Conflict, versions [3]*Version, settled [3][]string, hunks []hunk) {
	if len(hunks) == 0 {
		return
	}
	for _, v := range []side{ours, theirs} {
		source := versions[v].Content
		lines, partners := text.NewLines(source), partnersOf(splitLines(source), settled[v])
		for i := range conflicts {
			c := &conflicts[i]
			if offset, known := versions[v].offsetOf(c); known && c.Line == 0 {
				line, _ := lines.Position(offset)
				at := partners[min(line, len(partners))-1]
				k := sort.Search(len(hunks), func(k int) bool { return max(hunks[k].end[v], hunks[k].start[v]+1) > at })
				c.Line = hunks[min(k, len(hunks)-1)].marker
			}
		}
	}
	for i := range conflicts {
		conflicts[i].Line = cmp.Or(conflicts[i].Line, hunks[0].marker)
	}
	slices.SortStableFunc(conflicts, func(a, b Conflict) int { return a.Line - b.Line })
}

func (v *Version) offsetOf(c *Conflict) (offset int, known bool) {
	if v.settings == nil {
		if c.where.Exists() && c.where.Document() == v.doc {
			return c.where.Span().Start, true
		}
		return 0, false
	}
	for _, entry := range v.settings.Entries() {
		if keyOf(entry).Field() == c.Field {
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
