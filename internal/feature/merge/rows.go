package merge

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/schema"
)

// A row is one entry of a list, in each version and merged.
type row struct {
	tree.Trio
	places places
	merged *tree.Node
}

// pairUp finds each entry of a list in all three versions.
func pairUp(t tree.Trio, linked bool) []row {
	l := t.Any()
	rows := make([]row, len(t[base].All()), len(t[base].All())+8)
	for i, entry := range t[base].All() {
		rows[i] = row{Trio: tree.Trio{entry}, places: places{i, tree.Absent, tree.Absent}}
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
		from[ours], from[theirs] = tree.Match(t[base], t[ours], tree.NoRenames), tree.Match(t[base], t[theirs], tree.NoRenames)
	} else {
		t, from = tree.Identify(t)
	}
	for _, v := range []tree.Side{ours, theirs} {
		repeats, previous := map[addition]int{}, tree.Absent
		for j, i := range from[v] {
			entry := t[v].Kids[j]
			if i != tree.Absent {
				previous = i
			} else {
				id := addition{key: entry.Key}
				switch {
				case l.ByPosition():
					id.after = j
				case l.Field == nil && t[base] == nil && len(t[ours].All()) <= 1 && len(t[theirs].All()) <= 1 && (entry.Form == tree.Block || entry.Key == ""):
					id.key = "" // an unknown field may be singular
				case entry.Key == "" && l.OrderMatters():
					id.sum, id.after = entry.Sum, previous
				case entry.Key == "":
					id.sum = entry.Sum
				}
				repeats[id]++
				id.repeat = repeats[id]
				var met bool
				if i, met = added[id]; !met {
					i, added[id], rows = len(rows), len(rows), append(rows, row{places: places{tree.Absent, tree.Absent, tree.Absent}})
				}
			}
			rows[i].Trio[v], rows[i].places[v] = entry, j
		}
	}
	return rows
}

// inheritPlaces lets an entry that was both renamed and changed keep its place. To the rest of the merge,
// which cannot be sure of such a rename, it is one entry removed and another added.
func inheritPlaces(t tree.Trio, rows []row) {
	former, added := rows[:len(t[base].All())], rows[len(t[base].All()):]
	for _, v := range []tree.Side{ours, theirs} {
		if len(added) == 0 || !slices.ContainsFunc(former, func(r row) bool { return r.Trio[v] == nil }) {
			continue
		}
		from := tree.Match(t[base], t[v], tree.LikelyRenames)
		for k := range added {
			successor := &added[k]
			if successor.Trio[v] == nil || successor.Trio[v.Other()] != nil || from[successor.places[v]] == tree.Absent {
				continue
			}
			if gone := former[from[successor.places[v]]]; gone.merged == nil {
				for _, w := range []tree.Side{base, v.Other()} {
					successor.Trio[w], successor.places[w] = gone.Trio[w], gone.places[w]
				}
			}
		}
	}
}

func (r *row) at(list *tree.Place) *tree.Place {
	for _, v := range []tree.Side{ours, theirs, base} {
		if r.Trio[v] != nil {
			return list.Entry(r.Trio[v], r.places[v])
		}
	}
	return list
}

// order returns the rows' indexes in the merged order.
func (c *combiner) order(at *tree.Place, t tree.Trio, rows []row) []int {
	l := at.Node
	among := func(members []int, belongs func(tree.Side, *tree.Node) bool) []int {
		entries := make([]places, len(members))
		for k, i := range members {
			entries[k] = rows[i].places
			for v, n := range rows[i].Trio {
				if n != nil && !belongs(tree.Side(v), n) {
					entries[k][v] = tree.Absent
				}
			}
			if entries[k][ours] == tree.Absent && entries[k][theirs] == tree.Absent { // its parent is missing
				entries[k] = rows[i].places
			}
		}
		prefer := ours
		if l.OrderMatters() {
			prefer = c.prefer
		}
		order, disputed := mergeOrder(entries, prefer)
		if disputed != tree.Absent && l.OrderMatters() {
			r := &rows[members[disputed]]
			c.dispute(r.at(at), r.Trio, "both changed the order here, differently")
		}
		for k := range order {
			order[k] = members[order[k]]
		}
		return order
	}
	all, merged := make([]int, len(rows)), make([]*tree.Node, len(rows))
	for i := range rows {
		all[i], merged[i] = i, rows[i].merged
	}
	if l.IsSceneNodes() {
		// The child of a removed node already had a place among its new siblings: that node's.
		kept, versions := tree.ByKey(&tree.Node{Kids: merged}), [3]map[string]*tree.Node{tree.ByKey(t[base]), tree.ByKey(t[ours]), tree.ByKey(t[theirs])}
		keptAncestor := func(v tree.Side, n *tree.Node) string {
			parent := n.TextOf("parent")
			for steps := len(versions[v]); parent != "" && kept[parent] == nil && steps > 0; steps-- {
				parent = versions[v][parent].TextOf("parent")
			}
			return parent
		}
		if order := depthFirst(merged, func(parent string, members []int) []int {
			if len(members) == 1 {
				return members
			}
			return among(members, func(v tree.Side, n *tree.Node) bool { return keptAncestor(v, n) == parent })
		}); order != nil {
			return order
		}
	}
	order := among(all, func(tree.Side, *tree.Node) bool { return true })
	if l.Is("Tilemap", "layers") {
		depth := func(i int) float64 {
			z, _ := strconv.ParseFloat(merged[i].TextOf("z"), 64)
			return z
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(depth(a), depth(b)) })
	} else if l.Has(schema.Sorted) {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(merged[a].Key, merged[b].Key) })
	}
	return order
}
