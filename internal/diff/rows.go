package diff

import "slices"

// A row is one entry of a list, in each version and merged.
type row struct {
	trio
	places places
	merged *node
}

// pairUp finds each entry of a list in all three versions.
func pairUp(t trio, linked bool) []row {
	l, renames := t.any(), sureRenames
	if linked {
		renames = noRenames
	}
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
	from := [3][]int{ours: match(t[base], t[ours], renames), theirs: match(t[base], t[theirs], renames)}
	if !linked && l.renamable() {
		shareRenames(t, from)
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

// shareRenames takes one side's word for a rename that the other seems to have made too: it lacks the old name and has the new.
// It reports the entries that it paired, by side.
func shareRenames(t trio, from [3][]int) (paired [3][]int) {
	for _, v := range []side{ours, theirs} {
		known, kept := map[string]int{}, make([]bool, len(t[base].all()))
		for j, i := range from[v.other()] {
			if entry := t[v.other()].kids[j]; i != absent && entry.id() != t[base].kids[i].key && !entry.isStub() {
				known[entry.id()] = i
			}
		}
		for _, i := range from[v] {
			if i != absent {
				kept[i] = true
			}
		}
		for j, entry := range t[v].all() {
			if i, renamed := known[entry.key]; renamed && from[v][j] == absent && !kept[i] {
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
