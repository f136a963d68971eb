package tree

import (
	"hash/maphash"
	"slices"
)

// This file measures how alike two entries are, for those that no key can pair.

// describes reports whether a field is part of what an entry is, and not of what it is called or where it hangs.
func (n *Node) describes(kid *Node) bool { return kid.Name != n.KeyField() && kid.Name != "parent" }

func (n *Node) content() uint64 {
	sum := maphash.String(seed, n.Name)
	for _, kid := range n.Kids {
		if n.describes(kid) {
			sum += kid.Sum
		}
	}
	return sum
}

// values returns a sum for each value in an entry, with the way to it, in order.
func (n *Node) values() (sums []uint64) {
	var collect func(n *Node, way uint64)
	collect = func(n *Node, way uint64) {
		if n.IsValue() {
			sums = append(sums, mix(way, n.Sum))
		}
		for _, kid := range n.Kids {
			collect(kid, mix(way, maphash.String(seed, n.Name+n.Key)))
		}
	}
	for _, kid := range n.Kids {
		if n.describes(kid) {
			collect(kid, 0)
		}
	}
	slices.Sort(sums)
	return sums
}

// countValues returns how many of the entries have each value.
func countValues(entries []*Node) map[uint64]int32 {
	counts := map[uint64]int32{}
	for _, entry := range entries {
		for _, v := range entry.values() {
			counts[v]++
		}
	}
	return counts
}

// category returns a number for an entry's list and type.
func (n *Node) category() uint64 {
	return maphash.String(seed, n.Name+" "+n.TextOf("type")+n.TextOf("shape_type"))
}

// countShared counts the values that two sorted lists both have. If there is a test, it counts only those that pass it.
func countShared(a, b []uint64, test func(uint64) bool) (count int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			if test == nil || test(a[0]) {
				count++
			}
			a, b = a[1:], b[1:]
		}
	}
	return count
}

// likeness is the share of their values that two entries have in common.
func likeness(a, b []uint64) float64 {
	if len(a)+len(b) == 0 {
		return 1
	}
	return 2 * float64(countShared(a, b, nil)) / float64(len(a)+len(b))
}

// mostAlike pairs as many entries as it can, in order. Where one version has more, it picks those most alike.
// Pairing too many is the safe mistake: it makes a conflict where two edits would otherwise pass each other.
func (m *matcher) mostAlike(gone, come []int) {
	if len(gone) == len(come) {
		m.inOrder(gone, come)
	} else {
		m.alike(gone, come, func(_, _ []uint64) bool { return true })
	}
}

// alike pairs, in order, as many entries as the test accepts.
func (m *matcher) alike(gone, come []int, accepts func(old, now []uint64) bool) {
	const affordable = 1 << 12
	if len(gone)*len(come) > affordable {
		for k := range min(len(gone), len(come)) {
			if accepts(m.before[gone[k]].values(), m.after[come[k]].values()) {
				m.pair(gone[k], come[k])
			}
		}
		return
	}
	values := make([][]uint64, len(come))
	for j, index := range come {
		values[j] = m.after[index].values()
	}
	// best[i][j] is the score for gone[i:] and come[j:]. A pair is worth more than all likeness together.
	best := make([][]float64, len(gone)+1)
	best[len(gone)] = make([]float64, len(come)+1)
	paired := make([][]bool, len(gone))
	for i := len(gone) - 1; i >= 0; i-- {
		best[i], paired[i] = make([]float64, len(come)+1), make([]bool, len(come))
		own := m.before[gone[i]].values()
		for j := len(come) - 1; j >= 0; j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1])
			score := likeness(own, values[j])
			if m.before[gone[i]].category() == m.after[come[j]].category() {
				score++
			}
			if with := best[i+1][j+1] + affordable + score; with >= best[i][j] && accepts(own, values[j]) {
				best[i][j], paired[i][j] = with, true
			}
		}
	}
	for i, j := 0, 0; i < len(gone) && j < len(come); {
		switch {
		case paired[i][j]:
			m.pair(gone[i], come[j])
			i, j = i+1, j+1
		case best[i][j] == best[i+1][j]:
			i++
		default:
			j++
		}
	}
}
