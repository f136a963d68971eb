package tree

import (
	"slices"
	"sync"
)

// This file pairs the entries of both sides with those of the base.

// Identify pairs the entries of both sides with those of the base. In the lists that it returns, the guesses are marked.
func Identify(t Trio) (_ Trio, from [3][]int) {
	var guesses [3][]int
	for _, v := range []Side{Ours, Theirs} {
		from[v], guesses[v] = matchSurely(t[Base], t[v], nil)
	}
	if t.Any().Renamable() {
		shareRenames(t, from)
	}
	for v, successors := range guessSuccessors(t, from) {
		t[v] = markGuesses(t[v], append(guesses[v], successors...))
	}
	return t, from
}

// shareRenames takes one side's word for a rename that the other seems to have made too: it lacks the old name and has the new.
// It also ends the doubt about an entry that kept its name, if the other side has the very same.
// It reports the entries that it paired, by side.
func shareRenames(t Trio, from [3][]int) (paired [3][]int) {
	for _, v := range []Side{Ours, Theirs} {
		known, equal, kept := map[string]int{}, map[uint64]int{}, make([]bool, len(t[Base].All()))
		for j, i := range from[v.Other()] {
			if entry := t[v.Other()].Kids[j]; i != Absent && entry.ID() != t[Base].Kids[i].Key && !entry.IsStub() {
				known[entry.ID()] = i
			} else if i != Absent {
				equal[entry.Sum] = i
			}
		}
		for _, i := range from[v] {
			if i != Absent {
				kept[i] = true
			}
		}
		for j, entry := range t[v].All() {
			i, found := known[entry.Key]
			if !found {
				i, found = equal[entry.Sum]
			}
			if found && from[v][j] == Absent && !kept[i] {
				from[v][j], kept[i], paired[v] = i, true, append(paired[v], j)
			}
		}
	}
	return paired
}

// InNamesOfBase undoes the renames of both sides.
func InNamesOfBase(roots Trio) Trio {
	for _, v := range []Side{Ours, Theirs} {
		roots[v] = UndoRenames(roots[Base], roots[v], SureRenames)
	}
	for _, l := range LinksOf(roots[Base]) {
		t := roots.Get(l.List)
		if t[Base] == nil || Same(t[Base], t[Ours]) || Same(t[Base], t[Theirs]) {
			continue
		}
		from := [3][]int{Ours: Match(t[Base], t[Ours], NoRenames), Theirs: Match(t[Base], t[Theirs], NoRenames)}
		renamed := shareRenames(t, from)
		for v, successors := range guessSuccessors(t, from) {
			paired := slices.Concat(renamed[v], successors)
			roots[v] = rewrite(roots[v], func(kid *Node) *Node {
				if kid == t[v] {
					return markGuesses(kid, successors)
				}
				return kid
			})
			former := names{}
			for _, j := range paired {
				former[t[v].Kids[j].Key] = t[Base].Kids[from[v][j]].Key
			}
			roots[v] = respellBack(roots[v], l, former)
		}
	}
	return roots
}

// guessSuccessors looks at each entry that one side seems to have removed, and the other removed, renamed or reordered.
// The first may have renamed and changed it, so it is paired with that side's likeliest addition, which makes a conflict.
// It returns the entries that it paired, by side.
func guessSuccessors(t Trio, from [3][]int) (paired [3][]int) {
	l := t.Any()
	if l.Field == nil || l.Field.Key == "" || l.HoldsOverrides() || l.Field.Message().Name == "Property" {
		return paired
	}
	var to [3][]int
	var added [3]map[string]bool
	for _, v := range []Side{Ours, Theirs} {
		to[v], added[v] = unmatched(len(t[Base].All())), map[string]bool{}
		for j, i := range from[v] {
			if i == Absent {
				added[v][t[v].Kids[j].Key] = true
			} else {
				to[v][i] = j
			}
		}
	}
	before := newListVersion(t[Base])
	for _, v := range []Side{Ours, Theirs} {
		additions := sync.OnceValue(func() *listVersion {
			after := newListVersion(t[v])
			for _, j := range LeftOver(from[v]) {
				after.addCandidate(j)
			}
			return after
		})
		reordered := sync.OnceValue(func() []bool { return Reordered(t[Base], t[v.Other()], from[v.Other()]) })
		for i, old := range t[Base].All() {
			if to[v][i] != Absent || old.Key == "" || old.IsStub() {
				continue
			}
			there := to[v.Other()][i]
			keepsName := there != Absent && t[v.Other()].Kids[there].ID() == old.ID()
			if keepsName && (!l.OrderMatters() || !reordered()[there]) {
				continue
			}
			// What both sides added under one name meets anyway.
			j := likeliestSuccessor(comparison{before, additions()}, i, from[v])
			if j != Absent && !added[v.Other()][t[v].Kids[j].Key] && (!keepsName || t[v].Kids[j].ID() != old.ID()) {
				from[v][j], paired[v] = i, append(paired[v], j)
			}
		}
	}
	return paired
}

func likeliestSuccessor(c comparison, i int, from []int) int {
	successor, old := Absent, c.before.entries[i]
	for _, j := range c.after.candidates(c.before, i) {
		// A key that says what an entry is about, such as a binding's input, does not change along with all the rest.
		if from[j] != Absent || c.after.entries[j].Key == "" || !c.couldBecome(i, j) || !old.Renamable() && c.likeness(i, j) == 0 {
			continue
		}
		if successor == Absent || c.likeness(i, j) > c.likeness(i, successor) {
			successor = j
		}
	}
	return successor
}

// markGuesses returns a list in which those entries say that their identity is a guess.
func markGuesses(l *Node, guesses []int) *Node {
	if len(guesses) == 0 {
		return l
	}
	kids := slices.Clone(l.Kids)
	for _, j := range guesses {
		kids[j] = kids[j].Copy()
		kids[j].Guessed = true
	}
	return l.WithKids(kids)
}
