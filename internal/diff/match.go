package diff

import (
	"hash/maphash"
	"iter"
	"slices"

	"github.com/refold/refold/internal/align"
	"github.com/refold/refold/internal/schema"
)

// renaming is how readily a removed and an added entry are taken for one with a new name.
type renaming uint8

const (
	noRenames renaming = iota
	// exactRenames is for merging, where a wrong guess would carry one side's edit over to a stranger.
	exactRenames
	likelyRenames
)

const absent = -1

// A matcher pairs the entries of two versions of a list.
type matcher struct {
	before, after []*node
	from, to      []int // for each entry after, its index before; and the other way round
}

// match returns, for each entry of after, the index of the same thing in before, or absent.
func match(before, after *node, renames renaming) []int {
	m := matcher{before.all(), after.all(), unmatched(len(after.all())), unmatched(len(before.all()))}
	if len(m.before) == 0 || len(m.after) == 0 {
		return m.from
	}
	// A lone unknown field may well be singular, whatever id it has inside.
	if after.byPosition() || after.field == nil && len(m.before) == 1 && len(m.after) == 1 && (m.after[0].form == block || m.after[0].key == "") {
		for i := range min(len(m.before), len(m.after)) {
			m.pair(i, i)
		}
		return m.from
	}
	ambiguous := m.byKey()
	if ambiguous {
		m.unchanged()
	}
	if renames != noRenames && after.renamable() {
		m.renamed(after.has(schema.Sorted), renames)
	}
	if ambiguous {
		m.inGaps(func(n *node) uint64 { return maphash.String(seed, n.key) }, m.mostAlike)
		m.group(func(n *node, _ int, _ bool) (bucket, bool) {
			return bucket{sum: maphash.String(seed, n.key)}, n.key != ""
		}, m.mostAlike)
	}
	return m.from
}

func unmatched(count int) []int { return slices.Repeat([]int{absent}, count) }

func (m *matcher) pair(i, j int) { m.to[i], m.from[j] = j, i }

// byKey pairs the entries whose key is theirs alone, and reports whether there are others.
func (m *matcher) byKey() (ambiguous bool) {
	type seen struct{ before, after, index int32 }
	keys := make(map[string]seen, len(m.before))
	for i, n := range m.before {
		keys[n.key] = seen{keys[n.key].before + 1, 0, int32(i)}
	}
	for j, n := range m.after {
		s, known := keys[n.key]
		if !known {
			continue
		}
		if s.after++; n.key != "" && s.before == 1 && s.after == 1 {
			m.pair(int(s.index), j)
		} else if ambiguous = true; m.to[s.index] != absent {
			m.from[m.to[s.index]], m.to[s.index] = absent, absent
		}
		keys[n.key] = s
	}
	return ambiguous
}

func leftOver(partners []int) (indexes []int) {
	for i, partner := range partners {
		if partner == absent {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// unchanged pairs equal entries: first those that kept their order, then those that moved.
func (m *matcher) unchanged() {
	sums := func(entries []*node, indexes []int) []uint64 {
		all := make([]uint64, len(indexes))
		for k, i := range indexes {
			all[k] = entries[i].sum
		}
		return all
	}
	gone, come := leftOver(m.to), leftOver(m.from)
	for _, p := range align.Common(sums(m.before, gone), sums(m.after, come)) {
		m.pair(gone[p.A], come[p.B])
	}
	m.group(func(n *node, _ int, _ bool) (bucket, bool) { return bucket{sum: n.sum}, true }, m.inOrder)
}

func (m *matcher) inOrder(gone, come []int) {
	for k := range min(len(gone), len(come)) {
		m.pair(gone[k], come[k])
	}
}

// A bucket gathers the entries that could be one another.
type bucket struct {
	sum       uint64
	neighbour int
}

// group sorts what is not yet paired into buckets, and hands over each that has entries of both versions.
func (m *matcher) group(place func(n *node, index int, isBefore bool) (bucket, bool), settle func(gone, come []int)) {
	gone, come := leftOver(m.to), leftOver(m.from)
	if len(gone) == 0 || len(come) == 0 {
		return
	}
	buckets := map[bucket]*[2][]int{}
	for _, i := range gone {
		if b, ok := place(m.before[i], i, true); ok {
			if buckets[b] == nil {
				buckets[b] = new([2][]int)
			}
			buckets[b][0] = append(buckets[b][0], i)
		}
	}
	for _, j := range come {
		if b, ok := place(m.after[j], j, false); ok && buckets[b] != nil {
			buckets[b][1] = append(buckets[b][1], j)
		}
	}
	for _, members := range buckets {
		if len(members[1]) > 0 {
			settle(members[0], members[1])
		}
	}
}

// inGaps groups the entries that follow the same paired entry, and then those that precede the same one.
func (m *matcher) inGaps(sum func(*node) uint64, settle func(gone, come []int)) {
	for _, direction := range []func([]int) iter.Seq2[int, int]{slices.All[[]int], slices.Backward[[]int]} {
		if !slices.Contains(m.to, absent) || !slices.Contains(m.from, absent) {
			return
		}
		neighbours := func(partners []int, inAfter func(index, partner int) int) []int {
			all, last := make([]int, len(partners)), absent
			for i, partner := range direction(partners) {
				if all[i] = last; partner != absent {
					last = inAfter(i, partner)
				}
			}
			return all
		}
		before, after := neighbours(m.to, func(_, j int) int { return j }), neighbours(m.from, func(j, _ int) int { return j })
		m.group(func(n *node, i int, isBefore bool) (bucket, bool) {
			if isBefore {
				return bucket{sum(n), before[i]}, true
			}
			return bucket{sum(n), after[i]}, true
		}, settle)
	}
}

// renamed pairs entries that differ in their name alone. One that says little must also have kept its place.
func (m *matcher) renamed(sorted bool, renames renaming) {
	const telling = 5 // values; a new GUI node has four
	m.group(func(n *node, _ int, _ bool) (bucket, bool) { return bucket{sum: n.content()}, true }, func(gone, come []int) {
		if len(gone) == 1 && len(come) == 1 && (sorted || len(m.after[come[0]].values()) >= telling) {
			m.inOrder(gone, come)
		}
	})
	m.inGaps((*node).content, func(gone, come []int) {
		if len(gone) == len(come) {
			m.inOrder(gone, come)
		}
	})
	if renames == likelyRenames {
		m.inGaps(func(n *node) uint64 { return maphash.String(seed, n.name+" "+n.textOf("type")) }, func(gone, come []int) { m.alike(gone, come, 0.7) })
	}
}

// describes reports whether a field is part of what an entry is, and not of what it is called or where it hangs.
func (n *node) describes(kid *node) bool { return kid.name != n.keyField() && kid.name != "parent" }

func (n *node) content() uint64 {
	sum := maphash.String(seed, n.name)
	for _, kid := range n.kids {
		if n.describes(kid) {
			sum += kid.sum
		}
	}
	return sum
}

// values returns a sum for each value in an entry, with the way to it, in order.
func (n *node) values() (sums []uint64) {
	var collect func(n *node, way uint64)
	collect = func(n *node, way uint64) {
		if n.isValue() {
			sums = append(sums, mix(way, n.sum))
		}
		for _, kid := range n.kids {
			collect(kid, mix(way, maphash.String(seed, n.name+n.key)))
		}
	}
	for _, kid := range n.kids {
		if n.describes(kid) {
			collect(kid, 0)
		}
	}
	slices.Sort(sums)
	return sums
}

// likeness is the share of their values that two entries have in common.
func likeness(a, b []uint64) float64 {
	total, shared := len(a)+len(b), 0
	if total == 0 {
		return 1
	}
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			a, b, shared = a[1:], b[1:], shared+2
		case a[0] < b[0]:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return float64(shared) / float64(total)
}

// mostAlike pairs as many entries as it can, in order. Where one version has more, it picks those most alike.
// Pairing too many is the safe mistake: it makes a conflict where two edits would otherwise pass each other.
func (m *matcher) mostAlike(gone, come []int) {
	if len(gone) == len(come) {
		m.inOrder(gone, come)
	} else {
		m.alike(gone, come, 0)
	}
}

// alike pairs, in order, as many entries as have at least that likeness.
func (m *matcher) alike(gone, come []int, least float64) {
	const affordable = 1 << 12
	if len(gone)*len(come) > affordable {
		for k := range min(len(gone), len(come)) {
			if least == 0 || likeness(m.before[gone[k]].values(), m.after[come[k]].values()) >= least {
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
			if with := best[i+1][j+1] + affordable + score; score >= least && with >= best[i][j] {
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
