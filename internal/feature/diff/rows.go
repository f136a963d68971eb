package diff

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/schema"
)

// A row is one entry of a list, in each version and merged.
type row struct {
	trio
	places places
	merged *node
}

// pairUp finds each entry of a list in all three versions.
func pairUp(t trio, linked bool) []row {
	l := t.any()
	rows := make([]row, len(t[base].all()), len(t[base].all())+8)
	for i, entry := range t[base].all() {
		rows[i] = row{trio: trio{entry}, places: places{i, absent, absent}}
	}
	// What both added meets under its name. Without one, it must be equal, and in the same place if that matters.
	type addition struct {
		key           string
		sum           uint64
		after, repeat int
	}
	added := map[addition]int{}
	from := [3][]int{}
	if linked {
		from[ours], from[theirs] = match(t[base], t[ours], noRenames), match(t[base], t[theirs], noRenames)
	} else {
		t, from = identify(t)
	}
	for _, v := range []side{ours, theirs} {
		repeats, previous := map[addition]int{}, absent
		for j, i := range from[v] {
			entry := t[v].kids[j]
			if i != absent {
				previous = i
			} else {
				id := addition{key: entry.key}
				switch {
				case l.byPosition():
					id.after = j
				case l.field == nil && t[base] == nil && len(t[ours].all()) <= 1 && len(t[theirs].all()) <= 1 && (entry.form == block || entry.key == ""):
					id.key = "" // an unknown field may be singular
				case entry.key == "" && l.orderMatters():
					id.sum, id.after = entry.sum, previous
				case entry.key == "":
					id.sum = entry.sum
				}
				repeats[id]++
				id.repeat = repeats[id]
				var met bool
				if i, met = added[id]; !met {
					i, added[id], rows = len(rows), len(rows), append(rows, row{places: places{absent, absent, absent}})
				}
			}
			rows[i].trio[v], rows[i].places[v] = entry, j
		}
	}
	return rows
}

// identify pairs the entries of both sides with those of the base. In the lists that it returns, the guesses are marked.
func identify(t trio) (_ trio, from [3][]int) {
	var guesses [3][]int
	for _, v := range []side{ours, theirs} {
		from[v], guesses[v] = matchSurely(t[base], t[v], nil)
	}
	if t.any().renamable() {
		shareRenames(t, from)
	}
	for v, heirs := range guessHeirs(t, from) {
		t[v] = markGuesses(t[v], append(guesses[v], heirs...))
	}
	return t, from
}

// shareRenames takes one side's word for a rename that the other seems to have made too: it lacks the old name and has the new.
// It also ends the doubt about an entry that kept its name, if the other side has the very same.
// It reports the entries that it paired, by side.
func shareRenames(t trio, from [3][]int) (paired [3][]int) {
	for _, v := range []side{ours, theirs} {
		known, equal, kept := map[string]int{}, map[uint64]int{}, make([]bool, len(t[base].all()))
		for j, i := range from[v.other()] {
			if entry := t[v.other()].kids[j]; i != absent && entry.id() != t[base].kids[i].key && !entry.isStub() {
				known[entry.id()] = i
			} else if i != absent {
				equal[entry.sum] = i
			}
		}
		for _, i := range from[v] {
			if i != absent {
				kept[i] = true
			}
		}
		for j, entry := range t[v].all() {
			i, found := known[entry.key]
			if !found {
				i, found = equal[entry.sum]
			}
			if found && from[v][j] == absent && !kept[i] {
				from[v][j], kept[i], paired[v] = i, true, append(paired[v], j)
			}
		}
	}
	return paired
}

// inheritPlaces lets an entry that was both renamed and changed keep its place. To the rest of the merge,
// which cannot be sure of such a rename, it is one entry removed and another added.
func inheritPlaces(t trio, rows []row) {
	former, added := rows[:len(t[base].all())], rows[len(t[base].all()):]
	for _, v := range []side{ours, theirs} {
		if len(added) == 0 || !slices.ContainsFunc(former, func(r row) bool { return r.trio[v] == nil }) {
			continue
		}
		from := match(t[base], t[v], likelyRenames)
		for k := range added {
			heir := &added[k]
			if heir.trio[v] == nil || heir.trio[v.other()] != nil || from[heir.places[v]] == absent {
				continue
			}
			if gone := former[from[heir.places[v]]]; gone.merged == nil {
				for _, w := range []side{base, v.other()} {
					heir.trio[w], heir.places[w] = gone.trio[w], gone.places[w]
				}
			}
		}
	}
}

func (r *row) at(list *place) *place {
	for _, v := range []side{ours, theirs, base} {
		if r.trio[v] != nil {
			return list.entry(r.trio[v], r.places[v])
		}
	}
	return list
}

// order returns the rows' indexes in the merged order.
func (c *combiner) order(at *place, t trio, rows []row) []int {
	l := at.node
	among := func(members []int, belongs func(side, *node) bool) []int {
		entries := make([]places, len(members))
		for k, i := range members {
			entries[k] = rows[i].places
			for v, n := range rows[i].trio {
				if n != nil && !belongs(side(v), n) {
					entries[k][v] = absent
				}
			}
			if entries[k][ours] == absent && entries[k][theirs] == absent { // its parent is missing
				entries[k] = rows[i].places
			}
		}
		prefer := ours
		if l.orderMatters() {
			prefer = c.prefer
		}
		order, disputed := mergeOrder(entries, prefer)
		if disputed != absent && l.orderMatters() {
			r := &rows[members[disputed]]
			c.dispute(r.at(at), r.trio, "both changed the order here, differently")
		}
		for k := range order {
			order[k] = members[order[k]]
		}
		return order
	}
	all, merged := make([]int, len(rows)), make([]*node, len(rows))
	for i := range rows {
		all[i], merged[i] = i, rows[i].merged
	}
	if l.isSceneNodes() {
		// The child of a removed node already had a place among its new siblings: that node's.
		kept, versions := byKey(&node{kids: merged}), [3]map[string]*node{byKey(t[base]), byKey(t[ours]), byKey(t[theirs])}
		keptAncestor := func(v side, n *node) string {
			parent := n.textOf("parent")
			for steps := len(versions[v]); parent != "" && kept[parent] == nil && steps > 0; steps-- {
				parent = versions[v][parent].textOf("parent")
			}
			return parent
		}
		if order := depthFirst(merged, func(parent string, members []int) []int {
			if len(members) == 1 {
				return members
			}
			return among(members, func(v side, n *node) bool { return keptAncestor(v, n) == parent })
		}); order != nil {
			return order
		}
	}
	order := among(all, func(side, *node) bool { return true })
	if l.is("Tilemap", "layers") {
		depth := func(i int) float64 {
			z, _ := strconv.ParseFloat(merged[i].textOf("z"), 64)
			return z
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(depth(a), depth(b)) })
	} else if l.has(schema.Sorted) {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(merged[a].key, merged[b].key) })
	}
	return order
}
