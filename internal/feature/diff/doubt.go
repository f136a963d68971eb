package diff

import (
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/schema"
)

// Files do not record which thing is which. This file finds the pairs that another history explains as well,
// such as a copy that looks like a rename, so that a merge carries no edit along them.

// crowd bounds how many entries are held against one, which keeps the work linear.
const crowd = 32

// A roster is one version of a list, with what comparing its entries needs.
type roster struct {
	entries []*node
	values  [][]uint64       // of each entry, once they were asked for
	holders map[uint64][]int // the candidates that have a value, or a category
}

func newRoster(l *node) *roster {
	return &roster{entries: l.all(), values: make([][]uint64, len(l.all())), holders: map[uint64][]int{}}
}

func (r *roster) valuesOf(i int) []uint64 {
	if r.values[i] == nil {
		r.values[i] = r.entries[i].values()
	}
	return r.values[i]
}

func (r *roster) addCandidate(i int) {
	for _, v := range append([]uint64{r.entries[i].category(), r.entries[i].content()}, r.valuesOf(i)...) {
		r.holders[v] = append(r.holders[v], i)
	}
}

// candidates returns those that share something with an entry of another version. Of a crowd, it returns only a sample.
func (r *roster) candidates(other *roster, i int) (found []int) {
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
type comparison struct{ before, after *roster }

func (c comparison) likeness(i, j int) float64 {
	return likeness(c.before.valuesOf(i), c.after.valuesOf(j))
}

// couldBecome reports whether a rename and some edits could have turned one entry into another, and left something of it.
func (c comparison) couldBecome(i, j int) bool {
	old, now := c.before.entries[i], c.after.entries[j]
	inCommon := len(shared(c.before.valuesOf(i), c.after.valuesOf(j))) > 0
	switch {
	case old.form != block || now.form != block || old.isStub() != now.isStub():
		return false
	case old.category() != now.category(): // It may have been embedded or extracted.
		return old.name != now.name && inCommon
	}
	return inCommon || len(c.before.valuesOf(i)) < 2 || !old.namesFile() || !now.namesFile()
}

// resembles reports whether two entries have at least half of their values in common.
func (c comparison) resembles(i, j int) bool { return c.couldBecome(i, j) && c.likeness(i, j) >= 0.5 }

// namesFile reports whether the path of one of the project's own files is among an entry's values.
func (n *node) namesFile() bool {
	return n.isValue() && n.has(schema.Resource) && !strings.HasPrefix(n.text, "/builtins/") || slices.ContainsFunc(n.kids, (*node).namesFile)
}

// A review goes over the pairs of one match.
type review struct {
	comparison
	list     *node
	from, to []int
	holders  func() map[uint64]int32
}

// matchSurely is match for a merge: it leaves apart the named entries that may be two things.
// It also returns the entries without a name whose pairing is a guess.
// Followed, which may be nil, reports whether something that used the old name now uses the new one.
func matchSurely(before, after *node, followed func(old, now string) bool) (from, guesses []int) {
	from = match(before, after, sureRenames)
	if before == nil || after == nil || after.field == nil || after.field.Kind != schema.Block || after.byPosition() || same(before, after) {
		return from, nil
	}
	r := review{comparison{newRoster(before), newRoster(after)}, after, from, unmatched(len(before.kids)),
		sync.OnceValue(func() map[uint64]int32 { return countValues(before.kids) })}
	for j, i := range from {
		if i != absent {
			r.to[i] = j
		}
	}
	r.gatherCandidates()
	if after.renamable() {
		r.separate(r.doubtfulRenames(followed))
		// An entry that loses its partner may be the rival of the next, as when names are passed along.
		for reused, round := r.reusedNames(), 0; len(reused) > 0 && round < crowd; reused, round = r.reusedNames(), round+1 {
			r.separate(reused)
		}
	}
	return from, r.namelessGuesses()
}

func (r *review) keepsName(j int) bool {
	return r.from[j] != absent && r.before.entries[r.from[j]].key == r.after.entries[j].key
}

// gatherCandidates offers every entry that did not simply stay as it was.
func (r *review) gatherCandidates() {
	stayed := func(j int) bool {
		return j != absent && r.keepsName(j) && same(r.before.entries[r.from[j]], r.after.entries[j])
	}
	for i, j := range r.to {
		if !stayed(j) {
			r.before.addCandidate(i)
		}
	}
	for j := range r.from {
		if !stayed(j) {
			r.after.addCandidate(j)
		}
	}
}

func (r *review) separate(entries []int) {
	for _, j := range entries {
		r.to[r.from[j]], r.from[j] = absent, absent
	}
}

// run returns the new entries from start on, in one direction, and the entry with an old name that ends them.
func (r *review) run(start, step int) (added []int, end int) {
	for end = start; end >= 0 && end < len(r.from) && !r.keepsName(end) && (end-start)*step < crowd; end += step {
		if r.from[end] == absent {
			added = append(added, end)
		}
	}
	return added, end
}

// placeless reports whether an entry's place in the list says nothing of what it was: the list is sorted, or follows the parents.
func (r *review) placeless(i, j int) bool {
	return r.list.has(schema.Sorted) || r.list.isSceneNodes() && r.before.entries[i].textOf("parent") != r.after.entries[j].textOf("parent")
}

// doubtfulRenames returns the renamed entries that could be a copy, or could have been another entry.
func (r *review) doubtfulRenames(followed func(old, now string) bool) (doubtful []int) {
	for j, i := range r.from {
		if i == absent || r.keepsName(j) {
			continue
		}
		old, now := r.before.entries[i], r.after.entries[j]
		hasTwin := slices.ContainsFunc(r.before.holders[old.content()], func(twin int) bool {
			return twin != i && (r.to[twin] == absent || !r.keepsName(r.to[twin]))
		})
		// Only what uses it vouches for an entry that has a twin or nothing but a name, or that was changed as well.
		onlyMoved := old.namesFile() && withoutPlacement(old) == withoutPlacement(now)
		faceless := hasTwin && !old.isStub() || len(r.after.valuesOf(j)) == 0 || old.content() != now.content() && !onlyMoved
		faceless = faceless && (followed == nil || !followed(old.key, now.key))
		// A copy is put behind its original.
		ahead, _ := r.run(j-1, -1)
		if faceless || slices.ContainsFunc(ahead, func(rival int) bool { return r.couldBecome(i, rival) }) ||
			slices.ContainsFunc(r.after.candidates(r.before, i), func(rival int) bool { return r.rivals(i, rival) }) {
			doubtful = append(doubtful, j)
		}
	}
	return doubtful
}

// withoutPlacement returns a sum of what an entry is, wherever it is put.
func withoutPlacement(n *node) uint64 {
	return n.withKids(slices.DeleteFunc(slices.Clone(n.kids), func(kid *node) bool { return slices.Contains(placement, kid.name) })).content()
}

// rivals reports whether an entry that seems new has a claim to be an old one, wherever it stands.
func (r *review) rivals(i, j int) bool {
	if r.from[j] != absent || !r.couldBecome(i, j) {
		return false
	}
	own := func(v uint64) bool { return r.holders()[v] == 1 }
	return r.list.has(schema.Sorted) || r.likeness(i, j) == 1 || r.placeless(i, j) && r.resembles(i, j) ||
		slices.ContainsFunc(shared(r.before.valuesOf(i), r.after.valuesOf(j)), own)
}

// reusedNames returns the entries that may only have taken the name of one that was renamed or removed.
func (r *review) reusedNames() (doubtful []int) {
	var named, order []int
	for i, j := range r.to {
		if j != absent && r.keepsName(j) {
			named, order = append(named, i), append(order, j)
		}
	}
	// The entries that kept their order show where each of the others used to stand.
	stayed, previous := align.Rising(order), -1
	for k, i := range named {
		j := order[k]
		inItsPlace, end := r.run(previous+1, 1)
		if stayed[k] {
			previous = j
		}
		if end == j && r.goneAheadExplain(i, inItsPlace) {
			inItsPlace = nil
		}
		if entry := r.after.entries[j]; entry.key != "" && !entry.isStub() && !same(r.before.entries[i], entry) && r.nameIsReused(i, j, inItsPlace, end != j) {
			doubtful = append(doubtful, j)
		}
	}
	return doubtful
}

// goneAheadExplain reports whether the new entries in front of an old one are as much like those that used to stand there.
func (r *review) goneAheadExplain(i int, added []int) bool {
	gone := i
	for _, j := range slices.Backward(added) {
		for gone--; gone >= 0 && r.to[gone] != absent && !r.keepsName(r.to[gone]); {
			gone--
		}
		if gone < 0 || r.to[gone] != absent || r.couldBecome(i, j) && r.likeness(gone, j) < r.likeness(i, j) {
			return false
		}
	}
	return true
}

func (r *review) nameIsReused(i, j int, inItsPlace []int, moved bool) bool {
	if r.before.entries[i].content() == r.after.entries[j].content() {
		return false
	}
	kept, placeless := r.likeness(i, j), r.placeless(i, j)
	lost := func(v uint64) bool { _, has := slices.BinarySearch(r.after.valuesOf(j), v); return !has }
	hasLostValue := func(rival int) bool {
		return slices.ContainsFunc(shared(r.before.valuesOf(i), r.after.valuesOf(rival)), lost)
	}
	tookItsPlace := func(rival int) bool {
		return r.couldBecome(i, rival) && (!placeless || hasLostValue(rival)) && (r.likeness(i, rival) >= kept || moved || !r.resembles(i, j))
	}
	// Where places say nothing, an entry that has what this one lost may be the old one.
	tookItsValues := func(rival int) bool {
		return r.from[rival] == absent && r.couldBecome(i, rival) && hasLostValue(rival) && r.likeness(i, rival) > kept &&
			(moved || placeless || r.placeless(i, rival) && !r.resembles(i, j))
	}
	return slices.ContainsFunc(inItsPlace, tookItsPlace) || r.wasAnother(i, j) || slices.ContainsFunc(r.after.candidates(r.before, i), tookItsValues)
}

// wasAnother reports whether an entry is more like one that is gone, or that changed too, than like the one that it is paired with.
func (r *review) wasAnother(i, j int) bool {
	return slices.ContainsFunc(r.before.candidates(r.after, j), func(other int) bool {
		if other == i || !r.resembles(other, j) || r.likeness(other, j) <= r.likeness(i, j) {
			return false
		}
		heir := r.to[other]
		return heir == absent || r.likeness(other, j) > r.likeness(other, heir) && (r.likeness(other, j) == 1 || r.after.entries[j].key == "")
	})
}

// namelessGuesses returns the entries without a name that may be a copy of their partner, or the heir of its neighbour.
func (r *review) namelessGuesses() (guesses []int) {
	for j, i := range r.from {
		if i == absent || r.after.entries[j].key != "" {
			continue
		}
		old := r.before.entries[i]
		copied := j > 0 && r.from[j-1] == absent && r.couldBecome(i, j-1) && (r.resembles(i, j-1) || !old.namesFile())
		isGone := func(other int) bool {
			return other >= 0 && other < len(r.to) && r.to[other] == absent && r.couldBecome(other, j)
		}
		if copied || !same(old, r.after.entries[j]) && (isGone(i-1) || isGone(i+1) || r.wasAnother(i, j)) {
			guesses = append(guesses, j)
		}
	}
	return guesses
}

// guessHeirs looks at each entry that neither side has under its old name. A side that seems to have removed it
// may have renamed and changed it, so it is paired with that side's likeliest addition, which makes a conflict.
// It returns the entries that it paired, by side.
func guessHeirs(t trio, from [3][]int) (paired [3][]int) {
	l := t.any()
	if l.field == nil || l.field.Key == "" || l.holdsOverrides() || l.field.Message().Name == "Property" {
		return paired
	}
	var to [3][]int
	var added [3]map[string]bool
	for _, v := range []side{ours, theirs} {
		to[v], added[v] = unmatched(len(t[base].all())), map[string]bool{}
		for j, i := range from[v] {
			if i == absent {
				added[v][t[v].kids[j].key] = true
			} else {
				to[v][i] = j
			}
		}
	}
	before := newRoster(t[base])
	for _, v := range []side{ours, theirs} {
		additions := sync.OnceValue(func() *roster {
			after := newRoster(t[v])
			for _, j := range leftOver(from[v]) {
				after.addCandidate(j)
			}
			return after
		})
		for i, old := range t[base].all() {
			there := to[v.other()][i]
			if to[v][i] != absent || old.key == "" || old.isStub() || there != absent && t[v.other()].kids[there].id() == old.id() {
				continue
			}
			// What both sides added under one name meets anyway.
			if j := likeliestHeir(comparison{before, additions()}, i, from[v]); j != absent && !added[v.other()][t[v].kids[j].key] {
				from[v][j], paired[v] = i, append(paired[v], j)
			}
		}
	}
	return paired
}

func likeliestHeir(c comparison, i int, from []int) int {
	heir, old := absent, c.before.entries[i]
	for _, j := range c.after.candidates(c.before, i) {
		// A key that says what an entry is about, such as a binding's input, does not change along with all the rest.
		if from[j] != absent || c.after.entries[j].key == "" || !c.couldBecome(i, j) || !old.renamable() && c.likeness(i, j) == 0 {
			continue
		}
		if heir == absent || c.likeness(i, j) > c.likeness(i, heir) {
			heir = j
		}
	}
	return heir
}

// markGuesses returns a list in which those entries say that their identity is a guess.
func markGuesses(l *node, guesses []int) *node {
	if len(guesses) == 0 {
		return l
	}
	kids := slices.Clone(l.kids)
	for _, j := range guesses {
		kids[j] = kids[j].copy()
		kids[j].guessed = true
	}
	return l.withKids(kids)
}
