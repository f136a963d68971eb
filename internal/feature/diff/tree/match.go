package tree

import (
	"hash/maphash"
	"iter"
	"slices"
	"sync"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/schema"
)

// Renaming is how readily a removed and an added entry are taken for one with a new name.
type Renaming uint8

const (
	NoRenames Renaming = iota
	// SureRenames is for merging, where a wrong guess would carry one side's edit over to a stranger.
	SureRenames
	LikelyRenames
)

const Absent = -1

// A matcher pairs the entries of two versions of a list.
type matcher struct {
	before, after []*Node
	from, to      []int // for each entry after, its index before; and the other way round
}

// Match returns, for each entry of after, the index of the same thing in before, or absent.
func Match(before, after *Node, renames Renaming) []int {
	m := matcher{before.All(), after.All(), unmatched(len(after.All())), unmatched(len(before.All()))}
	if len(m.before) == 0 || len(m.after) == 0 {
		return m.from
	}
	// A lone unknown field may well be singular, whatever id it has inside.
	if after.ByPosition() || after.Field == nil && len(m.before) == 1 && len(m.after) == 1 && (m.after[0].Form == Block || m.after[0].Key == "") {
		for i := range min(len(m.before), len(m.after)) {
			m.pair(i, i)
		}
		return m.from
	}
	ambiguous := m.byKey()
	if ambiguous {
		m.unchanged()
	}
	if renames != NoRenames && after.Renamable() {
		m.renamed(after, renames)
	}
	if after.Name == dependencies {
		m.group(func(n *Node, _ int, _ bool) (bucket, bool) {
			return bucket{sum: maphash.String(seed, withoutNumber(n.Key))}, true
		}, func(gone, come []int) {
			if len(gone) == 1 && len(come) == 1 {
				m.inOrder(gone, come)
			}
		})
	}
	if ambiguous {
		m.inGaps(func(n *Node) uint64 { return maphash.String(seed, n.Key) }, m.mostAlike)
		m.group(func(n *Node, _ int, _ bool) (bucket, bool) {
			return bucket{sum: maphash.String(seed, n.Key)}, n.Key != ""
		}, m.mostAlike)
	}
	return m.from
}

func unmatched(count int) []int { return slices.Repeat([]int{Absent}, count) }

func (m *matcher) pair(i, j int) { m.to[i], m.from[j] = j, i }

// byKey pairs the entries whose key is theirs alone, and reports whether there are others.
func (m *matcher) byKey() (ambiguous bool) {
	type seen struct{ before, after, index int32 }
	keys := make(map[string]seen, len(m.before))
	for i, n := range m.before {
		keys[n.Key] = seen{keys[n.Key].before + 1, 0, int32(i)}
	}
	for j, n := range m.after {
		s, known := keys[n.Key]
		if !known {
			continue
		}
		if s.after++; n.Key != "" && s.before == 1 && s.after == 1 {
			m.pair(int(s.index), j)
		} else if ambiguous = true; m.to[s.index] != Absent {
			m.from[m.to[s.index]], m.to[s.index] = Absent, Absent
		}
		keys[n.Key] = s
	}
	return ambiguous
}

func LeftOver(partners []int) (indexes []int) {
	for i, partner := range partners {
		if partner == Absent {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// unchanged pairs equal entries: first those that kept their order, then those that moved.
func (m *matcher) unchanged() {
	sums := func(entries []*Node, indexes []int) []uint64 {
		all := make([]uint64, len(indexes))
		for k, i := range indexes {
			all[k] = entries[i].Sum
		}
		return all
	}
	gone, come := LeftOver(m.to), LeftOver(m.from)
	for _, p := range align.Common(sums(m.before, gone), sums(m.after, come)) {
		m.pair(gone[p.A], come[p.B])
	}
	m.group(func(n *Node, _ int, _ bool) (bucket, bool) { return bucket{sum: n.Sum}, true }, m.inOrder)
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
func (m *matcher) group(place func(n *Node, index int, isBefore bool) (bucket, bool), settle func(gone, come []int)) {
	gone, come := LeftOver(m.to), LeftOver(m.from)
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
func (m *matcher) inGaps(sum func(*Node) uint64, settle func(gone, come []int)) {
	for _, direction := range []func([]int) iter.Seq2[int, int]{slices.All[[]int], slices.Backward[[]int]} {
		if !slices.Contains(m.to, Absent) || !slices.Contains(m.from, Absent) {
			return
		}
		neighbours := func(partners []int, inAfter func(index, partner int) int) []int {
			all, last := make([]int, len(partners)), Absent
			for i, partner := range direction(partners) {
				if all[i] = last; partner != Absent {
					last = inAfter(i, partner)
				}
			}
			return all
		}
		before, after := neighbours(m.to, func(_, j int) int { return j }), neighbours(m.from, func(j, _ int) int { return j })
		m.group(func(n *Node, i int, isBefore bool) (bucket, bool) {
			if isBefore {
				return bucket{sum(n), before[i]}, true
			}
			return bucket{sum(n), after[i]}, true
		}, settle)
	}
}

// renamed pairs entries that differ in their name alone, and then those that are much alike and in the same place.
func (m *matcher) renamed(l *Node, renames Renaming) {
	const telling = 5 // values, without which an entry must also have kept its place, as it must where order matters
	m.group(func(n *Node, _ int, _ bool) (bucket, bool) { return bucket{sum: n.content()}, true }, func(gone, come []int) {
		if len(gone) == 1 && len(come) == 1 && (l.Has(schema.Sorted) || !l.OrderMatters() && len(m.after[come[0]].values()) >= telling) {
			m.inOrder(gone, come)
		}
	})
	m.inGaps((*Node).content, func(gone, come []int) {
		if len(gone) == len(come) {
			m.inOrder(gone, come)
		}
	})
	holders := sync.OnceValue(func() map[uint64]int32 { return countValues(m.before) })
	// One coin among many is like any new coin. To be sure, the two must share values that no other entry has.
	convincing := func(old, now []uint64) bool {
		const alike, distinctive = 0.7, 3
		return likeness(old, now) >= alike &&
			(renames == LikelyRenames || countShared(old, now, func(v uint64) bool { return holders()[v] == 1 }) >= distinctive)
	}
	m.inGaps((*Node).category, func(gone, come []int) { m.alike(gone, come, convincing) })
}

// Reordered marks the fewest entries of after that explain its order, given their places in before.
// GUI nodes are ordered among their siblings.
func Reordered(before, after *Node, from []int) []bool {
	siblings, moved := map[string][]int{}, make([]bool, len(from))
	for j, i := range from {
		if parent := after.Kids[j].TextOf("parent"); i != Absent && before.Kids[i].TextOf("parent") == parent {
			siblings[parent] = append(siblings[parent], j)
		}
	}
	for _, group := range siblings {
		order := make([]int, len(group))
		for k, j := range group {
			order[k] = from[j]
		}
		for k, stayed := range align.Rising(order) {
			moved[group[k]] = !stayed
		}
	}
	return moved
}
