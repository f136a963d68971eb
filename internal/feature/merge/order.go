package merge

import (
	"slices"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/feature/diff/tree"
)

// places is where one entry stands in each version of a list, or absent.
type places [3]int

// sequence returns the entries that a version has, in its order.
func sequence(entries []places, v tree.Side) (order []int) {
	for i, p := range entries {
		if p[v] != tree.Absent {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return entries[a][v] - entries[b][v] })
	return order
}

// mergeOrder returns an order of the entries that has the moves and the additions of both sides.
// When there is none, it gives the preferred side's, and one of the entries in dispute.
func mergeOrder(entries []places, prefer tree.Side) (order []int, disputed int) {
	o := orderer{entries: entries}
	for v := range o.all {
		o.all[v] = sequence(entries, tree.Side(v))
		o.common[v] = slices.DeleteFunc(slices.Clone(o.all[v]), func(i int) bool { return !o.isCommon(i) })
	}
	for _, v := range []tree.Side{ours, theirs} {
		before := make([]int, len(o.common[v]))
		for k, i := range o.common[v] {
			before[k] = entries[i][base]
		}
		o.moved[v] = make([]bool, len(entries))
		for k, stayed := range align.Rising(before) {
			o.moved[v][o.common[v][k]] = !stayed
		}
	}
	order, disputed = o.commonOrder()
	if disputed == tree.Absent {
		disputed = o.placedTwice()
	}
	if disputed != tree.Absent {
		return o.insertAdditions(o.all[prefer], prefer.Other()), disputed
	}
	return o.insertAdditions(o.insertAdditions(order, ours), theirs), tree.Absent
}

type orderer struct {
	entries     []places
	all, common [3][]int  // each version's sequence, and that of the entries that all three have
	moved       [3][]bool // the fewest entries that explain a side's order
}

func (o *orderer) isCommon(i int) bool { return !slices.Contains(o.entries[i][:], tree.Absent) }

// commonOrder turns round every pair that either side turned round, and no other. There may be no such order.
func (o *orderer) commonOrder() (order []int, disputed int) {
	switch b, mine, other := o.common[base], o.common[ours], o.common[theirs]; {
	case slices.Equal(b, other), slices.Equal(mine, other):
		return mine, tree.Absent
	case slices.Equal(b, mine):
		return other, tree.Absent
	}
	order = slices.Clone(o.common[base])
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := o.entries[i], o.entries[j]
		was := a[base] - b[base]
		if (a[ours] < b[ours]) != (was < 0) || (a[theirs] < b[theirs]) != (was < 0) {
			return -was
		}
		return was
	})
	// Sorting cannot tell that its comparisons went in a circle, but counting the turned pairs can.
	byOurs, byTheirs, inAll := o.turned(o.common[ours], base), o.turned(o.common[theirs], base), o.turned(order, base)
	if inAll == byOurs+o.turned(order, ours) && inAll == byTheirs+o.turned(order, theirs) && 2*inAll == byOurs+byTheirs+o.turned(o.common[ours], theirs) {
		return order, tree.Absent
	}
	return nil, slices.Index(o.moved[ours], true)
}

// turned counts the pairs of a sequence that a version has the other way round.
func (o *orderer) turned(sequence []int, v tree.Side) (count int) {
	passed := make([]int, o.entries[o.all[v][len(o.all[v])-1]][v]+2) // a Fenwick tree over the version's places
	for k, i := range sequence {
		count += k
		for at := o.entries[i][v] + 1; at > 0; at -= at & -at {
			count -= passed[at]
		}
		for at := o.entries[i][v] + 1; at < len(passed); at += at & -at {
			passed[at]++
		}
	}
	return count
}

// placedTwice finds an entry that both sides moved or added, and not to the same place.
func (o *orderer) placedTwice() int {
	var shared [3][]int
	for _, v := range []tree.Side{ours, theirs} {
		shared[v] = slices.DeleteFunc(slices.Clone(o.all[v]), func(i int) bool { return o.entries[i][v.Other()] == tree.Absent })
	}
	if slices.Equal(shared[ours], shared[theirs]) {
		return tree.Absent
	}
	placedByBoth := func(i int) bool { return !o.isCommon(i) || o.moved[ours][i] && o.moved[theirs][i] }
	// Each is judged by how many fixed entries it has before it, and by its order among the others.
	var sequences [3][][2]int
	for _, v := range []tree.Side{ours, theirs} {
		fixed := 0
		for _, i := range shared[v] {
			if placedByBoth(i) {
				sequences[v] = append(sequences[v], [2]int{i, fixed})
			} else if !o.moved[ours][i] && !o.moved[theirs][i] {
				fixed++
			}
		}
	}
	for k, mine := range sequences[ours] {
		if mine != sequences[theirs][k] {
			return mine[0]
		}
	}
	return tree.Absent
}

// insertAdditions adds to an order what only a side has: each in front of the next entry there that the other side left in its place.
func (o *orderer) insertAdditions(order []int, v tree.Side) []int {
	ahead, placed := make([][]int, len(o.entries)), make([]bool, len(o.entries))
	for _, i := range order {
		placed[i] = true
	}
	var waiting []int
	for _, i := range o.all[v] {
		if !placed[i] {
			waiting = append(waiting, i)
		} else if !o.moved[v.Other()][i] || o.moved[v][i] {
			ahead[i], waiting = waiting, nil
		}
	}
	joined := make([]int, 0, len(o.entries))
	for _, i := range order {
		joined = append(append(joined, ahead[i]...), i)
	}
	return append(joined, waiting...)
}

// depthFirst orders the entries of a hierarchy: each parent, and then its children in the order that siblings gives them.
// It returns nil when ids repeat or parents form a cycle.
func depthFirst(entries []*tree.Node, siblings func(parent string, members []int) []int) []int {
	known := make(map[string]bool, len(entries))
	for _, entry := range entries {
		known[entry.Key] = true
	}
	children := map[string][]int{}
	for i, entry := range entries {
		parent := entry.TextOf("parent")
		if !known[parent] {
			parent = ""
		}
		children[parent] = append(children[parent], i)
	}
	if len(known) != len(entries) || known[""] {
		return nil
	}
	order := make([]int, 0, len(entries))
	var visit func(parent string)
	visit = func(parent string) {
		if members := children[parent]; len(members) > 0 {
			for _, i := range siblings(parent, members) {
				order = append(order, i)
				visit(entries[i].Key)
			}
		}
	}
	if visit(""); len(order) != len(entries) {
		return nil
	}
	return order
}
