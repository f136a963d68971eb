package diff

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/value"
)

// The kinds of change.
const (
	Changed      = "changed"
	Added        = "added"
	Removed      = "removed"
	Renamed      = "renamed"
	Reparented   = "reparented"
	Reordered    = "reordered"
	Tiles        = "tiles"
	Overridden   = "overridden"
	OverrideLost = "override_lost"
)

// Change is one difference in meaning.
type Change struct {
	Kind string `json:"kind"`
	Address
	Type   string       `json:"type,omitempty"` // of a thing that was added or removed
	Old    *value.Value `json:"old,omitempty"`
	New    *value.Value `json:"new,omitempty"`
	Region *Region      `json:"region,omitempty"`
}

func (c Change) String() string { return c.Address.String() + c.describe() }

func (c Change) describe() string {
	switch c.Kind {
	case Added, Removed:
		what := *cmp.Or(c.New, c.Old)
		if c.Type == "" {
			return c.Kind + " " + brief(what)
		}
		text := c.Kind + " " + c.Type
		for _, name := range []string{"prototype", "collection", "component", "template", "image", "action"} {
			if path, has := what.Member(name); has {
				text += " " + path.Text
			}
		}
		if parent, has := what.Member("parent"); has {
			text += " under " + parent.Text
		}
		return text
	case Renamed:
		return "renamed from " + show(*c.Old)
	case Reparented:
		return "re-parented: " + c.Old.Text + " -> " + c.New.Text
	case Reordered:
		return "reordered: place " + c.Old.Text + " -> " + c.New.Text
	case Overridden:
		return "overridden to " + show(*c.New)
	case OverrideLost:
		return "override lost, was " + show(*c.Old)
	case Tiles:
		var counts []string
		for i, count := range []int{c.Region.Painted, c.Region.Replaced, c.Region.Erased} {
			if count > 0 {
				counts = append(counts, fmt.Sprintf("%d %s", count, []string{"painted", "replaced", "erased"}[i]))
			}
		}
		return "tiles " + c.Region.corners() + ": " + strings.Join(counts, ", ")
	}
	return show(*c.Old) + " -> " + show(*c.New)
}

// Compare returns what changed between two versions of one type.
func Compare(before, after *Version) []Change {
	c := comparer{changes: []Change{}, shown: map[string]string{}}
	later := undoRenames(before.root, after.root, likelyRenames)
	for _, l := range []string{objects, "nodes"} {
		for _, entry := range later.get(l).all() {
			if entry.form == block && entry.origin != nil {
				c.shown[entry.key] = entry.origin.key
			}
		}
	}
	c.fields(&place{node: later}, before.root, later)
	return c.changes
}

type comparer struct {
	changes []Change
	shown   map[string]string // the later ids of objects or nodes, by the earlier
}

func (c *comparer) add(kind string, at Address, before, after *value.Value) *Change {
	c.changes = append(c.changes, Change{Kind: kind, Address: at, Old: before, New: after})
	return &c.changes[len(c.changes)-1]
}

// asRead returns a node's value in the names of its own version.
func asRead(n *node) *value.Value {
	if n == nil {
		return nil
	}
	if n.origin != nil && n.origin.form == n.form && len(n.origin.kids) == len(n.kids) {
		n = n.origin
	}
	return new(n.value())
}

func (c *comparer) fields(at *place, before, after *node) {
	for _, name := range fieldNames(after, before) {
		old, now := before.get(name), after.get(name)
		if same(old, now) {
			continue
		}
		either := cmp.Or(now, old)
		here := at.into(either)
		switch isEntry := at.up != nil && at.up.node.form == list; {
		case isEntry && name == after.keyField() && after.field != nil && before.id() != after.id():
			c.add(Renamed, at.address(), new(value.Text(before.textOf(name))), new(value.Text(after.textOf(name))))
		case isEntry && name == "parent" && either.isValue():
			parent := after.textOf(name)
			c.add(Reparented, at.address(), new(value.Text(cmp.Or(before.textOf(name), "."))), new(value.Text(cmp.Or(c.shown[parent], parent, "."))))
		case either.form == list || old != nil && now != nil:
			c.values(here, old, now)
		case !presenceCounts(after, either.field):
			c.values(here, cmp.Or(old, defaultOf(either)), cmp.Or(now, defaultOf(either)))
		default:
			c.cameOrWent(here, old, now, after.overrides)
		}
	}
}

func (c *comparer) cameOrWent(at *place, before, after *node, isOverride bool) {
	kinds := [2]string{Added, Removed}
	if isOverride {
		kinds = [2]string{Overridden, OverrideLost}
	}
	kind := kinds[0]
	if after == nil {
		kind = kinds[1]
	}
	c.add(kind, at.address(), asRead(before), asRead(after)).Type = at.node.noun()
}

func (c *comparer) values(at *place, before, after *node) {
	n := at.node
	before, after = cmp.Or(before, defaultOf(n)), cmp.Or(after, defaultOf(n))
	switch {
	case n.form == list && n.isCells():
		c.cells(at, before, after)
	case before.form != after.form:
		c.add(Changed, at.address(), asRead(before), asRead(after))
	case n.form == list && !n.indivisible():
		c.entries(at, before, after)
	case before.vector() != nil && after.vector() != nil:
		c.vectors(at, before, after)
	case n.kind() == "Property" && before.textOf("type") != after.textOf("type"), n.form == block && n.kind() != "Property":
		c.fields(at, before, after)
	default:
		c.add(Changed, at.address(), asRead(before), asRead(after))
	}
}

// vectors gives one line for a vector: its one changed axis, its angles, or all of it.
func (c *comparer) vectors(at *place, before, after *node) {
	if after.vector().Name == "Quat" && after.name == "rotation" {
		if old, now := before.euler(), after.euler(); old.Text != now.Text {
			c.add(Changed, at.up.address().with("euler"), &old, &now)
			return
		}
	}
	changed := 0
	for _, name := range fieldNames(before, after) {
		if !same(before.get(name), after.get(name)) {
			changed++
		}
	}
	if changed == 1 {
		c.fields(at, before, after)
	} else {
		c.add(Changed, at.address(), new(before.value()), new(after.value()))
	}
}

func (c *comparer) cells(at *place, before, after *node) {
	var changed []repaint
	for here := range eachPlace(before, after, nil) {
		if !same(here[0], here[1]) {
			changed = append(changed, repaint{here[0], here[1]})
		}
	}
	for _, region := range regions(changed) {
		c.add(Tiles, at.up.address(), nil, nil).Region = region
	}
}

func (c *comparer) entries(at *place, before, after *node) {
	renames := likelyRenames
	if isLinked(at) {
		renames = noRenames
	}
	from, kept := match(before, after, renames), make([]bool, len(before.kids))
	for _, i := range from {
		if i != absent {
			kept[i] = true
		}
	}
	whole := map[string]bool{} // templates that came or went, whose stubs need no word
	for i, entry := range before.kids {
		if !kept[i] {
			c.entry(at.entry(entry, i), entry, nil, whole)
		}
	}
	for j, entry := range after.kids {
		if from[j] == absent {
			c.entry(at.entry(entry, j), nil, entry, whole)
		} else if old := before.kids[from[j]]; !same(old, entry) {
			c.entry(at.entry(entry, j), old, entry, whole)
		}
	}
	if after.orderMatters() {
		c.order(at, before, after, from)
	}
}

func (c *comparer) entry(at *place, before, after *node, whole map[string]bool) {
	n := at.node
	switch {
	case before != nil && after != nil && (before.name != after.name || n.kind() == "EmbeddedComponent" && before.textOf("type") != after.textOf("type")):
		c.cameOrWent(at.up.entry(before, at.index), before, nil, false)
		c.cameOrWent(at, nil, after, false)
	case before != nil && after != nil:
		c.values(at, before, after)
	case n.holdsOverrides():
		c.fields(at, cmp.Or(before, n.bare()), cmp.Or(after, n.bare()))
	case n.isStub():
		if !whole[templateOf(n.key)] {
			c.cameOrWent(at, before, after, false)
		}
		if !whole[templateOf(n.key)] || after != nil {
			c.fields(at, cmp.Or(before, n.bare()), cmp.Or(after, n.bare()))
		}
	default:
		whole[n.key] = true
		c.cameOrWent(at, before, after, n.kind() == "Property")
		if after.kind() == "GuiLayout" {
			c.fields(at, after.bare(), after)
		}
	}
}

// order reports the fewest entries that explain a new order. GUI nodes are ordered among their siblings.
func (c *comparer) order(at *place, before, after *node, from []int) {
	places := func(l *node) []int {
		all, counts := make([]int, len(l.kids)), map[string]int{}
		for i, entry := range l.kids {
			all[i] = counts[entry.textOf("parent")]
			counts[entry.textOf("parent")]++
		}
		return all
	}
	oldPlaces, newPlaces := places(before), places(after)
	siblings, moved := map[string][]int{}, make([]bool, len(from))
	for j, i := range from {
		if parent := after.kids[j].textOf("parent"); i != absent && before.kids[i].textOf("parent") == parent {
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
	for j, i := range from {
		if moved[j] {
			c.add(Reordered, at.entry(after.kids[j], j).address(), new(value.Int(oldPlaces[i])), new(value.Int(newPlaces[j])))
		}
	}
}
