package tree

import (
	"slices"
	"sync"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/schema"
)

// Files do not record which thing is which. This file finds the pairs that another history explains as well,
// such as a copy that looks like a rename, so that a merge carries no edit along them.

// A review goes over the pairs of one match.
type review struct {
	comparison
	list     *Node
	from, to []int
	holders  func() map[uint64]int32
}

// matchSurely is match for a merge: it leaves apart the named entries that may be two things.
// It also returns the entries without a name whose pairing is a guess.
// Followed, which may be nil, reports whether something that used the old name now uses the new one.
func matchSurely(before, after *Node, followed func(old, now string) bool) (from, guesses []int) {
	from = Match(before, after, SureRenames)
	if before == nil || after == nil || after.Field == nil || after.Field.Kind != schema.Block || after.ByPosition() || Same(before, after) {
		return from, nil
	}
	r := review{comparison{newListVersion(before), newListVersion(after)}, after, from, unmatched(len(before.Kids)),
		sync.OnceValue(func() map[uint64]int32 { return countValues(before.Kids) })}
	for j, i := range from {
		if i != Absent {
			r.to[i] = j
		}
	}
	r.gatherCandidates()
	if after.Renamable() {
		r.separate(r.doubtfulRenames(followed))
		// An entry that loses its partner may be the rival of the next, as when names are passed along.
		for reused, round := r.reusedNames(), 0; len(reused) > 0 && round < crowd; reused, round = r.reusedNames(), round+1 {
			r.separate(reused)
		}
	}
	return from, r.namelessGuesses()
}

func (r *review) keepsName(j int) bool {
	return r.from[j] != Absent && r.before.entries[r.from[j]].Key == r.after.entries[j].Key
}

// gatherCandidates offers every entry that did not simply stay as it was.
func (r *review) gatherCandidates() {
	stayed := func(j int) bool {
		return j != Absent && r.keepsName(j) && Same(r.before.entries[r.from[j]], r.after.entries[j])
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
		r.to[r.from[j]], r.from[j] = Absent, Absent
	}
}

// run returns the new entries from start on, in one direction, and the entry with an old name that ends them.
func (r *review) run(start, step int) (added []int, end int) {
	for end = start; end >= 0 && end < len(r.from) && !r.keepsName(end) && (end-start)*step < crowd; end += step {
		if r.from[end] == Absent {
			added = append(added, end)
		}
	}
	return added, end
}

// placeless reports whether an entry's place in the list says nothing of what it was,
// because the list is sorted, or grouped by type or by parent.
func (r *review) placeless(i, j int) bool {
	old, now := r.before.entries[i], r.after.entries[j]
	return r.list.Has(schema.Sorted) || old.Name != now.Name || r.list.IsSceneNodes() && old.TextOf("parent") != now.TextOf("parent")
}

// doubtfulRenames returns the renamed entries that could be a copy, or could have been another entry.
func (r *review) doubtfulRenames(followed func(old, now string) bool) (doubtful []int) {
	equals := sync.OnceValue(func() map[uint64]int {
		counts := map[uint64]int{}
		for _, entry := range r.before.entries {
			counts[entry.content()]++
		}
		return counts
	})
	for j, i := range r.from {
		if i == Absent || r.keepsName(j) {
			continue
		}
		old, now := r.before.entries[i], r.after.entries[j]
		hasEqual := !old.IsStub() && equals()[old.content()] > 1
		// A copy is put behind its original, so what stands ahead may be the original. But it may be a copy of an equal entry too.
		neighbours, previous := r.run(j-1, -1)
		behind, next := r.run(j+1, 1)
		if hasEqual {
			neighbours = append(neighbours, behind...)
		}
		unsure := r.saysTooLittle(i, j) || hasEqual && previous != r.neighbour(i, -1) && next != r.neighbour(i, 1)
		if unsure && (followed == nil || !followed(old.Key, now.Key)) ||
			slices.ContainsFunc(neighbours, func(rival int) bool { return r.couldBecome(i, rival) }) ||
			slices.ContainsFunc(r.after.candidates(r.before, i), func(rival int) bool {
				return r.rivals(i, rival) || hasEqual && r.from[rival] == Absent && r.resembles(i, rival)
			}) {
			doubtful = append(doubtful, j)
		}
	}
	return doubtful
}

// neighbour returns the present place of the nearest entry in one direction that kept its name, or else the place beyond that end.
func (r *review) neighbour(i, step int) int {
	for at := i + step; at >= 0 && at < len(r.to) && (at-i)*step <= crowd; at += step {
		if r.to[at] != Absent && r.keepsName(r.to[at]) {
			return r.to[at]
		}
	}
	return max(-1, step*len(r.from))
}

// saysTooLittle reports whether a renamed entry's values cannot prove the rename: it has none, they changed
// in more than its placement, or an entry that also lost its name had the same.
func (r *review) saysTooLittle(i, j int) bool {
	old, now := r.before.entries[i], r.after.entries[j]
	onlyMoved := old.namesFile() && withoutPlacement(old) == withoutPlacement(now)
	return len(r.after.valuesOf(j)) == 0 || old.content() != now.content() && !onlyMoved ||
		!old.IsStub() && slices.ContainsFunc(r.before.holders[old.content()], func(twin int) bool {
			return twin != i && (r.to[twin] == Absent || !r.keepsName(r.to[twin]))
		})
}

// withoutPlacement returns a sum of what an entry is, wherever it is put.
func withoutPlacement(n *Node) uint64 {
	return n.WithKids(slices.DeleteFunc(slices.Clone(n.Kids), func(kid *Node) bool { return slices.Contains(placement, kid.Name) })).content()
}

// rivals reports whether an entry that seems new has a claim to be an old one, wherever it stands.
func (r *review) rivals(i, j int) bool {
	if r.from[j] != Absent || !r.couldBecome(i, j) {
		return false
	}
	own := func(v uint64) bool { return r.holders()[v] == 1 }
	return r.list.Has(schema.Sorted) || r.likeness(i, j) == 1 || r.placeless(i, j) && r.resembles(i, j) ||
		countShared(r.before.valuesOf(i), r.after.valuesOf(j), own) > 0
}

// reusedNames returns the entries that may only have taken the name of one that was renamed or removed.
func (r *review) reusedNames() (doubtful []int) {
	var named, order []int
	for i, j := range r.to {
		if j != Absent && r.keepsName(j) {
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
		if entry := r.after.entries[j]; entry.Key != "" && !entry.IsStub() && !Same(r.before.entries[i], entry) && r.nameIsReused(i, j, inItsPlace, end != j) {
			doubtful = append(doubtful, j)
		}
	}
	return doubtful
}

// goneAheadExplain reports whether the new entries in front of an old one are as much like those that used to stand there.
func (r *review) goneAheadExplain(i int, added []int) bool {
	gone := i
	for _, j := range slices.Backward(added) {
		for gone--; gone >= 0 && r.to[gone] != Absent && !r.keepsName(r.to[gone]); {
			gone--
		}
		if gone < 0 || r.to[gone] != Absent || r.couldBecome(i, j) && r.likeness(gone, j) < r.likeness(i, j) {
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
		return countShared(r.before.valuesOf(i), r.after.valuesOf(rival), lost) > 0
	}
	tookItsPlace := func(rival int) bool {
		return r.couldBecome(i, rival) && (!placeless || hasLostValue(rival)) && (r.likeness(i, rival) >= kept || moved || !r.resembles(i, j))
	}
	// Where places say nothing, an entry that has what this one lost may be the old one.
	tookItsValues := func(rival int) bool {
		return r.from[rival] == Absent && hasLostValue(rival) && r.likeness(i, rival) > kept && r.couldBecome(i, rival) &&
			(moved || placeless || r.placeless(i, rival) && !r.resembles(i, j))
	}
	return slices.ContainsFunc(inItsPlace, tookItsPlace) || r.wasAnother(i, j) || slices.ContainsFunc(r.after.candidates(r.before, i), tookItsValues)
}

// wasAnother reports whether an entry is more like one that is gone, or that changed too, than like the one that it is paired with.
func (r *review) wasAnother(i, j int) bool {
	kept := r.likeness(i, j)
	return slices.ContainsFunc(r.before.candidates(r.after, j), func(other int) bool {
		if other == i || r.likeness(other, j) <= kept || !r.resembles(other, j) {
			return false
		}
		successor := r.to[other]
		return successor == Absent || r.likeness(other, j) > r.likeness(other, successor) && (r.likeness(other, j) == 1 || r.after.entries[j].Key == "")
	})
}

// namelessGuesses returns the entries without a name that may be a copy of their partner, or the successor of its neighbour.
func (r *review) namelessGuesses() (guesses []int) {
	for j, i := range r.from {
		if i == Absent || r.after.entries[j].Key != "" {
			continue
		}
		old := r.before.entries[i]
		copied := j > 0 && r.from[j-1] == Absent && r.couldBecome(i, j-1) && (r.resembles(i, j-1) || !old.namesFile())
		isGone := func(other int) bool {
			return other >= 0 && other < len(r.to) && r.to[other] == Absent && r.couldBecome(other, j)
		}
		if copied || !Same(old, r.after.entries[j]) && (isGone(i-1) || isGone(i+1) || r.wasAnother(i, j)) {
			guesses = append(guesses, j)
		}
	}
	return guesses
}
