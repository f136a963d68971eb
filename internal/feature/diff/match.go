package diff

import (
	"hash/maphash"
	"iter"
	"slices"
	"sync"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/schema"
)

// renaming is how readily a removed and an added entry are taken for one with a new name.
type renaming uint8

const (
	noRenames renaming = iota
	// sureRenames is for merging, where a wrong guess would carry one side's edit over to a stranger.
	sureRenames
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
		m.renamed(after, renames)
	}
	if after.name == dependencies {
		m.group(func(n *node, _ int, _ bool) (bucket, bool) {
			return bucket{sum: maphash.String(seed, withoutNumber(n.key))}, true
		}, func(gone, come []int) {
			if len(gone) == 1 && len(come) == 1 {
				m.inOrder(gone, come)
			}
		})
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

// renamed pairs entries that differ in their name alone, and then those that are much alike and in the same place.
func (m *matcher) renamed(l *node, renames renaming) {
	const telling = 5 // values, without which an entry must also have kept its place, as it must where order matters
	m.group(func(n *node, _ int, _ bool) (bucket, bool) { return bucket{sum: n.content()}, true }, func(gone, come []int) {
		if len(gone) == 1 && len(come) == 1 && (l.has(schema.Sorted) || !l.orderMatters() && len(m.after[come[0]].values()) >= telling) {
			m.inOrder(gone, come)
		}
	})
	m.inGaps((*node).content, func(gone, come []int) {
		if len(gone) == len(come) {
			m.inOrder(gone, come)
		}
	})
	holders := sync.OnceValue(func() map[uint64]int32 { return countValues(m.before) })
	// One coin among many is like any new coin. To be sure, the two must share values that no other entry has.
	convincing := func(old, now []uint64) bool {
		const alike, distinctive = 0.7, 3
		return likeness(old, now) >= alike &&
			(renames == likelyRenames || len(slices.DeleteFunc(shared(old, now), func(v uint64) bool { return holders()[v] > 1 })) >= distinctive)
	}
	m.inGaps((*node).category, func(gone, come []int) { m.alike(gone, come, convincing) })
}
