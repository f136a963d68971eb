package diff

import (
	"slices"

	"github.com/refold/refold/internal/align"
)

// places is where one entry stands in each version of a list, or absent.
type places [3]int

// sequence returns the entries that a version has, in its order.
func sequence(entries []places, v side) (order []int) {
	for i, p := range entries {
		if p[v] != absent {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return entries[a][v] - entries[b][v] })
	return order
}

// mergeOrder returns an order of the entries that has the moves and the additions of both sides.
// When there is none, it gives the preferred side's, and one of the entries in dispute.
//
// Entries that neither side moved are anchors. Every other lies in a gap between two, and
// which gap that is merges as any value does.
func mergeOrder(entries []places, prefer side) (order []int, disputed int) {
	sequences := [3][]int{sequence(entries, base), sequence(entries, ours), sequence(entries, theirs)}
	isAnchor := anchors(entries, sequences)
	gaps := slices.Repeat([]places{{absent, absent, absent}}, len(entries))
	for v, seq := range sequences {
		passed := 0
		for _, i := range seq {
			if gaps[i][v] = passed; isAnchor[i] {
				passed++
			}
		}
	}
	disputed = absent
	chosen := make([]int, len(entries))
	for i, gap := range gaps {
		switch chosen[i] = gap[ours]; {
		case gap[ours] == absent, gap[ours] == gap[base] && gap[theirs] != absent:
			chosen[i] = gap[theirs]
		case gap[theirs] != absent && gap[theirs] != gap[ours] && gap[theirs] != gap[base]:
			disputed = i
		}
	}
	// take returns what a side has in its next gap and stays there, and drops the anchor behind it.
	rest := sequences
	take := func(v side) (run []int, anchor int) {
		for len(rest[v]) > 0 {
			i := rest[v][0]
			if rest[v] = rest[v][1:]; isAnchor[i] {
				return run, i
			} else if gaps[i][v] == chosen[i] {
				run = append(run, i)
			}
		}
		return run, absent
	}
	for more := disputed == absent; more; {
		left, anchor := take(ours)
		right, _ := take(theirs)
		if len(left) > 0 && len(right) > 0 {
			left, right, disputed = leader(entries, left, right, func(i int) bool { return gaps[i][ours] == gaps[i][theirs] })
		}
		if order = append(order, weave(left, right)...); anchor != absent {
			order = append(order, anchor)
		}
		more = anchor != absent && disputed == absent
	}
	if disputed == absent {
		disputed = contradiction(entries, sequences, order)
	}
	if disputed != absent {
		order = weave(sequences[prefer], sequences[prefer.other()])
	}
	return order, disputed
}

func anchors(entries []places, sequences [3][]int) []bool {
	isAnchor := make([]bool, len(entries))
	inAll := func(i int) bool { return !slices.Contains(entries[i][:], absent) }
	for i := range entries {
		isAnchor[i] = inAll(i)
	}
	for _, seq := range sequences[ours:] {
		var common, before []int
		for _, i := range seq {
			if inAll(i) {
				common, before = append(common, i), append(before, entries[i][base])
			}
		}
		for k, stayed := range align.Rising(before) {
			isAnchor[common[k]] = isAnchor[common[k]] && stayed
		}
	}
	return isAnchor
}

// leader puts first the run whose order of the shared entries counts.
func leader(entries []places, left, right []int, shared func(int) bool) (lead, other []int, disputed int) {
	onlyShared := func(run []int) []int {
		return slices.DeleteFunc(slices.Clone(run), func(i int) bool { return !shared(i) })
	}
	asInBase := func(run []int) bool {
		return !slices.ContainsFunc(run, func(i int) bool { return entries[i][base] == absent }) &&
			slices.IsSortedFunc(run, func(a, b int) int { return entries[a][base] - entries[b][base] })
	}
	switch a, b := onlyShared(left), onlyShared(right); {
	case slices.Equal(a, b), asInBase(b):
		return left, right, absent
	case asInBase(a):
		return right, left, absent
	default:
		return left, right, a[0]
	}
}

// weave keeps the order of lead. What only other has goes in front of the next entry that both have.
func weave(lead, other []int) []int {
	if len(lead) == 0 || len(other) == 0 {
		return slices.Concat(lead, other)
	}
	ahead := make(map[int][]int, len(lead))
	for _, i := range lead {
		ahead[i] = nil
	}
	var waiting, order []int
	for _, i := range other {
		if _, shared := ahead[i]; shared {
			ahead[i], waiting = waiting, nil
		} else {
			waiting = append(waiting, i)
		}
	}
	for _, i := range lead {
		order = append(append(order, ahead[i]...), i)
	}
	return append(order, waiting...)
}

// contradiction finds neighbours that both sides have one way round and the order has the other.
func contradiction(entries []places, sequences [3][]int, order []int) int {
	merged := make([]int, len(entries))
	for k, i := range order {
		merged[i] = k
	}
	before := func(v side, a, b int) bool { return entries[a][v] != absent && entries[a][v] < entries[b][v] }
	for _, seq := range [][]int{sequences[ours], sequences[theirs], order} {
		for k := 1; k < len(seq); k++ {
			first, second := seq[k-1], seq[k]
			if merged[first] > merged[second] {
				first, second = second, first
			}
			if before(ours, second, first) && before(theirs, second, first) {
				return first
			}
		}
	}
	return absent
}

// depthFirst orders the entries of a hierarchy: each parent, and then its children in the order that siblings gives them.
// It returns nil when ids repeat or parents form a cycle.
func depthFirst(entries []*node, siblings func(parent string, members []int) []int) []int {
	known := make(map[string]bool, len(entries))
	for _, entry := range entries {
		known[entry.key] = true
	}
	children := map[string][]int{}
	for i, entry := range entries {
		parent := entry.textOf("parent")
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
				visit(entries[i].key)
			}
		}
	}
	if visit(""); len(order) != len(entries) {
		return nil
	}
	return order
}
