package diff

import (
	"cmp"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/diff/tree"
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
	tree.Address
	Type   string       `json:"type,omitempty"` // of a thing that was added or removed
	Old    *value.Value `json:"old,omitempty"`
	New    *value.Value `json:"new,omitempty"`
	Region *tree.Region `json:"region,omitempty"`
	values []string     // of a thing that was added, as lines
}

// sourceFields says what a thing is made from, which its own line gives.
var sourceFields = []string{"prototype", "collection", "component", "template", "image", "action"}

func (c Change) String() string { return c.Address.String() + c.describe() }

func (c Change) describe() string {
	switch c.Kind {
	case Added, Removed:
		what := *cmp.Or(c.New, c.Old)
		if c.Type == "" {
			return c.Kind + " " + tree.Brief(what)
		}
		text := c.Kind + " " + c.Type
		for _, name := range sourceFields {
			if path, has := what.Member(name); has {
				text += " " + path.Text
			}
		}
		if parent, has := what.Member("parent"); has {
			text += " under " + parent.Text
		}
		return text
	case Renamed:
		return "renamed from " + tree.Show(*c.Old)
	case Reparented:
		return "re-parented: " + c.Old.Text + " -> " + c.New.Text
	case Reordered:
		return "reordered: place " + c.Old.Text + " -> " + c.New.Text
	case Overridden:
		return "overridden to " + tree.Show(*c.New)
	case OverrideLost:
		return "override lost, was " + tree.Show(*c.Old)
	case Tiles:
		return describeTiles(c.Region)
	}
	return tree.Show(*c.Old) + " -> " + tree.Show(*c.New)
}

// compare returns what changed between two versions of one type.
func compare(before, after *tree.Version) []Change {
	c := comparer{changes: []Change{}, shown: map[string]string{}}
	later := tree.UndoRenames(before.Root, after.Root, tree.LikelyRenames)
	for _, l := range []string{tree.Objects, "nodes"} {
		for _, entry := range later.Get(l).All() {
			if entry.Form == tree.Block && entry.Origin != nil {
				c.shown[entry.Key] = entry.Origin.Key
			}
		}
	}
	c.fields(&tree.Place{Node: later}, before.Root, later)
	return c.changes
}

type comparer struct {
	changes []Change
	shown   map[string]string // the later ids of objects or nodes, by the earlier
}

func (c *comparer) add(kind string, at tree.Address, before, after *value.Value) *Change {
	c.changes = append(c.changes, Change{Kind: kind, Address: at, Old: before, New: after})
	return &c.changes[len(c.changes)-1]
}

// asRead returns a node's value in the names of its own version.
func asRead(n *tree.Node) *value.Value {
	if n == nil {
		return nil
	}
	return new(original(n).Value())
}

func original(n *tree.Node) *tree.Node {
	if n.Origin != nil && n.Origin.Form == n.Form && len(n.Origin.Kids) == len(n.Kids) {
		return n.Origin
	}
	return n
}

func (c *comparer) fields(at *tree.Place, before, after *tree.Node) {
	for _, name := range tree.FieldNames(after, before) {
		old, now := before.Get(name), after.Get(name)
		if tree.Same(old, now) {
			continue
		}
		either := cmp.Or(now, old)
		here := at.Into(either)
		switch isEntry := at.Up != nil && at.Up.Node.Form == tree.List; {
		case isEntry && name == after.KeyField() && after.Field != nil && before.ID() != after.ID():
			c.add(Renamed, at.Address(), new(value.Text(before.TextOf(name))), new(value.Text(after.TextOf(name))))
		case isEntry && name == "parent" && either.IsValue():
			parent := after.TextOf(name)
			c.add(Reparented, at.Address(), new(value.Text(cmp.Or(before.TextOf(name), "."))), new(value.Text(cmp.Or(c.shown[parent], parent, "."))))
		case either.Form == tree.List || old != nil && now != nil:
			c.values(here, old, now)
		case !tree.PresenceCounts(after, either.Field):
			c.values(here, cmp.Or(old, tree.DefaultOf(either)), cmp.Or(now, tree.DefaultOf(either)))
		default:
			c.cameOrWent(here, old, now, after.Overrides)
		}
	}
}

func (c *comparer) cameOrWent(at *tree.Place, before, after *tree.Node, isOverride bool) {
	kinds := [2]string{Added, Removed}
	if isOverride {
		kinds = [2]string{Overridden, OverrideLost}
	}
	kind := kinds[0]
	if after == nil {
		kind = kinds[1]
	}
	change := c.add(kind, at.Address(), asRead(before), asRead(after))
	// What a stub or a layout holds is listed as overrides.
	if change.Type = at.Node.Noun(); kind == Added && change.Type != "" && !after.IsStub() && after.Kind() != "GuiLayout" {
		added := *at
		added.Node = original(after)
		change.values = valuesOf(&added, append([]string{"parent", "input", "shape_type"}, sourceFields...)...)
	}
}

func (c *comparer) values(at *tree.Place, before, after *tree.Node) {
	n := at.Node
	before, after = cmp.Or(before, tree.DefaultOf(n)), cmp.Or(after, tree.DefaultOf(n))
	switch {
	case n.Form == tree.List && n.IsCells():
		c.cells(at, before, after)
	case before.Form != after.Form:
		c.add(Changed, at.Address(), asRead(before), asRead(after))
	case n.Form == tree.List && !n.Indivisible():
		c.entries(at, before, after)
	case before.Vector() != nil && after.Vector() != nil:
		c.vectors(at, before, after)
	case n.Kind() == "Property" && before.TextOf("type") != after.TextOf("type"), n.Form == tree.Block && n.Kind() != "Property":
		c.fields(at, before, after)
	default:
		c.add(Changed, at.Address(), asRead(before), asRead(after))
	}
}

// vectors gives one line for a vector: its one changed axis, its angles, or all of it.
func (c *comparer) vectors(at *tree.Place, before, after *tree.Node) {
	if after.Vector().Name == "Quat" && after.Name == "rotation" {
		if old, now := before.Euler(), after.Euler(); old.Text != now.Text {
			c.add(Changed, at.Up.Address().With("euler"), &old, &now)
			return
		}
	}
	changed := 0
	for _, name := range tree.FieldNames(before, after) {
		if !tree.Same(before.Get(name), after.Get(name)) {
			changed++
		}
	}
	if changed == 1 {
		c.fields(at, before, after)
	} else {
		c.add(Changed, at.Address(), new(before.Value()), new(after.Value()))
	}
}

func (c *comparer) cells(at *tree.Place, before, after *tree.Node) {
	var changed []tree.Repaint
	for here := range tree.EachCell(before, after, nil) {
		if !tree.Same(here[0], here[1]) {
			changed = append(changed, tree.Repaint{Before: here[0], After: here[1]})
		}
	}
	for _, region := range tree.Regions(changed) {
		c.add(Tiles, at.Up.Address(), nil, nil).Region = region
	}
}

func (c *comparer) entries(at *tree.Place, before, after *tree.Node) {
	renames := tree.LikelyRenames
	if tree.IsLinked(at) {
		renames = tree.NoRenames
	}
	from, kept := tree.Match(before, after, renames), make([]bool, len(before.Kids))
	for _, i := range from {
		if i != tree.Absent {
			kept[i] = true
		}
	}
	whole := map[string]bool{} // templates that came or went, whose stubs need no word
	for i, entry := range before.Kids {
		if !kept[i] {
			c.entry(at.Entry(entry, i), entry, nil, whole)
		}
	}
	for j, entry := range after.Kids {
		if from[j] == tree.Absent {
			c.entry(at.Entry(entry, j), nil, entry, whole)
		} else if old := before.Kids[from[j]]; !tree.Same(old, entry) {
			c.entry(at.Entry(entry, j), old, entry, whole)
		}
	}
	if after.OrderMatters() {
		c.order(at, before, after, from)
	}
}

func (c *comparer) entry(at *tree.Place, before, after *tree.Node, whole map[string]bool) {
	n := at.Node
	switch {
	case before != nil && after != nil && (before.Name != after.Name || n.Kind() == "EmbeddedComponent" && before.TextOf("type") != after.TextOf("type")):
		c.cameOrWent(at.Up.Entry(before, at.Index), before, nil, false)
		c.cameOrWent(at, nil, after, false)
	case before != nil && after != nil:
		c.values(at, before, after)
	case n.HoldsOverrides():
		c.fields(at, cmp.Or(before, n.Bare()), cmp.Or(after, n.Bare()))
	case n.IsStub():
		if !whole[tree.TemplateOf(n.Key)] {
			c.cameOrWent(at, before, after, false)
		}
		if !whole[tree.TemplateOf(n.Key)] || after != nil {
			c.fields(at, cmp.Or(before, n.Bare()), cmp.Or(after, n.Bare()))
		}
	default:
		whole[n.Key] = true
		c.cameOrWent(at, before, after, n.Kind() == "Property")
		if after.Kind() == "GuiLayout" {
			c.fields(at, after.Bare(), after)
		}
	}
}

// order reports the fewest entries that explain a new order. GUI nodes are ordered among their siblings.
func (c *comparer) order(at *tree.Place, before, after *tree.Node, from []int) {
	places := func(l *tree.Node) []int {
		all, counts := make([]int, len(l.Kids)), map[string]int{}
		for i, entry := range l.Kids {
			all[i] = counts[entry.TextOf("parent")]
			counts[entry.TextOf("parent")]++
		}
		return all
	}
	oldPlaces, newPlaces := places(before), places(after)
	moved := tree.Reordered(before, after, from)
	for j, i := range from {
		if moved[j] {
			c.add(Reordered, at.Entry(after.Kids[j], j).Address(), new(value.Int(oldPlaces[i])), new(value.Int(newPlaces[j])))
		}
	}
}
