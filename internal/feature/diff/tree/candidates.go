package tree

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema"
)

// This file finds the entries of one version that an entry of another could be.

// crowd bounds how many entries are held against one, which keeps the work linear.
const crowd = 32

// A listVersion is one version of a list, with what comparing its entries needs.
type listVersion struct {
	entries []*Node
	values  [][]uint64       // of each entry, once they were asked for
	holders map[uint64][]int // the candidates that have a value, or a category
}

func newListVersion(l *Node) *listVersion {
	return &listVersion{entries: l.All(), values: make([][]uint64, len(l.All())), holders: map[uint64][]int{}}
}

func (r *listVersion) valuesOf(i int) []uint64 {
	if r.values[i] == nil {
		r.values[i] = r.entries[i].values()
	}
	return r.values[i]
}

func (r *listVersion) addCandidate(i int) {
	for _, v := range append([]uint64{r.entries[i].category(), r.entries[i].content()}, r.valuesOf(i)...) {
		r.holders[v] = append(r.holders[v], i)
	}
}

// candidates returns those that share something with an entry of another version. Of a crowd, it returns only a sample.
func (r *listVersion) candidates(other *listVersion, i int) (found []int) {
	sample := func(holders []int) []int { return holders[:min(len(holders), crowd)] }
	found = slices.Concat(sample(r.holders[other.entries[i].category()]), sample(r.holders[other.entries[i].content()]))
	for _, v := range other.valuesOf(i) {
		if len(r.holders[v]) <= crowd {
			found = append(found, r.holders[v]...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// A comparison measures the entries of two versions of a list against each other. An i is before, and a j is after.
type comparison struct{ before, after *listVersion }

func (c comparison) likeness(i, j int) float64 {
	return likeness(c.before.valuesOf(i), c.after.valuesOf(j))
}

// couldBecome reports whether a rename and some edits could have turned one entry into another, and left something of it.
func (c comparison) couldBecome(i, j int) bool {
	old, now := c.before.entries[i], c.after.entries[j]
	inCommon := countShared(c.before.valuesOf(i), c.after.valuesOf(j), nil) > 0
	switch {
	case old.Form != Block || now.Form != Block || old.IsStub() != now.IsStub():
		return false
	case old.category() != now.category(): // It may have been embedded or extracted.
		return old.Name != now.Name && inCommon
	}
	return inCommon || len(c.before.valuesOf(i)) < 2 || !old.namesFile() || !now.namesFile()
}

// resembles reports whether two entries have at least half of their values in common.
func (c comparison) resembles(i, j int) bool { return c.likeness(i, j) >= 0.5 && c.couldBecome(i, j) }

// namesFile reports whether the path of one of the project's own files is among an entry's values.
func (n *Node) namesFile() bool {
	return n.IsValue() && n.Has(schema.Resource) && !strings.HasPrefix(n.Text, "/builtins/") || slices.ContainsFunc(n.Kids, (*Node).namesFile)
}
