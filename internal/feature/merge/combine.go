package merge

import (
	"slices"

	"github.com/refold/refold/internal/feature/diff/tree"
)

// A combiner builds the merged tree. Whatever is in conflict comes from the preferred side.
type combiner struct {
	roots       tree.Trio // in the names of the base
	prefer      tree.Side
	pins        map[*tree.Node]pin // by identity
	conflicts   []Conflict         // of this round
	repairs     []Conflict         // the reasons for the pins
	orphanStubs []*tree.Node       // new stubs whose parent is missing
	pinned      bool               // a pin is new, so another round is needed
}

func newCombiner(roots tree.Trio, prefer tree.Side) *combiner {
	return &combiner{roots: roots, prefer: prefer, pins: map[*tree.Node]pin{}}
}

// run merges until the result needs no more repairs. Pins are only ever added, so the loop ends.
func (c *combiner) run() *tree.Node {
	for {
		c.conflicts, c.pinned = nil, false
		root := c.roots[c.prefer]
		if c.pinOf(c.roots)&pinWhole == 0 {
			root = c.block(&tree.Place{Node: c.roots[ours]}, c.roots)
		}
		if c.inspect(root); !c.pinned {
			return tree.RedoRenames(root)
		}
	}
}

// found returns the conflicts, of the last round and of the repairs.
func (c *combiner) found() []Conflict { return slices.Concat(c.conflicts, c.repairs) }

// dispute records a conflict, and returns the preferred side's version.
func (c *combiner) dispute(at *tree.Place, t tree.Trio, message string) *tree.Node {
	c.conflicts = append(c.conflicts, conflictAt(at, t, message))
	return t[c.prefer]
}

// field merges one field of a block.
func (c *combiner) field(holder *tree.Place, t tree.Trio) *tree.Node {
	n := t.Any()
	result, settled := t.Settled()
	if settled && (len(c.pins) == 0 || n.Form != tree.List || n.Indivisible()) {
		return result
	}
	at := holder.Into(n)
	counts := n.Form != tree.List && tree.PresenceCounts(holder.Node, n.Field)
	switch {
	case !t.OneForm(), n.Indivisible(), counts && slices.Contains(t[:], nil):
		return c.dispute(at, t, bothChanged(t, counts))
	case n.Form == tree.List:
		result = c.list(at, t)
	default:
		result = c.block(at, t.Filled(n.WithKids(nil)))
	}
	if len(result.Kids) == 0 && !counts {
		return nil
	}
	return result
}

// block merges a block that all three have.
func (c *combiner) block(at *tree.Place, t tree.Trio) *tree.Node {
	if t[ours].Indivisible() {
		if result, settled := t.Settled(); settled {
			return result
		}
		return c.dispute(at, t, bothChanged(t, true))
	}
	model, isTied := t[ours], tree.Tied(t[:]...)
	if isTied != nil {
		model = t[c.sideOfTiedFields(at, t, isTied)]
	}
	pinned := c.pinOf(t)
	var kids []*tree.Node
	for _, name := range tree.FieldNames(t[ours], t[theirs], t[base]) {
		var kid *tree.Node
		switch {
		case isTied != nil && isTied(name):
			kid = model.Get(name)
		case pinned.covers(name):
			kid = t[c.prefer].Get(name)
		default:
			kid = c.field(at, t.Get(name))
		}
		if kid != nil {
			kids = append(kids, kid)
		}
	}
	merged := model.WithKids(kids)
	merged.Overrides = merged.Overrides && (merged.IsLayoutNodes() || merged.Get("template_node_child") != nil)
	return merged
}

// sideOfTiedFields picks the side for the fields that go together.
func (c *combiner) sideOfTiedFields(at *tree.Place, t tree.Trio, isTied func(string) bool) tree.Side {
	var parts tree.Trio
	for v, n := range t {
		parts[v] = n.WithKids(slices.DeleteFunc(slices.Clone(n.Kids), func(kid *tree.Node) bool { return !isTied(kid.Name) }))
	}
	switch result, settled := parts.Settled(); {
	case settled && result == parts[ours]:
		return ours
	case settled:
		return theirs
	case t[ours].Kind() == "Shape":
		c.dispute(at, t, "both changed this shape")
	default:
		c.dispute(at, t, "both changed it, and one made it another type")
	}
	return c.prefer
}

func (c *combiner) list(at *tree.Place, t tree.Trio) *tree.Node {
	l := t.Any()
	if l.IsCells() {
		return c.cells(at, t)
	}
	linked := tree.IsLinked(at)
	rows := pairUp(t, linked)
	for i := range rows {
		r := &rows[i]
		if r.merged = c.entry(at, r); r.merged != nil && r.merged.Form == tree.Block && !linked {
			r.merged = tree.WithKey(r.merged, r.merged.ID())
		}
	}
	if l.Renamable() {
		c.findNameClashes(at, rows)
		inheritPlaces(t, rows)
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return r.merged == nil })
	kids := make([]*tree.Node, len(rows))
	for k, i := range c.order(at, t, rows) {
		kids[k] = rows[i].merged
	}
	merged := l.Copy()
	merged.Kids = kids
	return tree.Arrange(merged).Seal()
}

func (c *combiner) entry(list *tree.Place, r *row) *tree.Node {
	t, pinned := r.Trio, c.pinOf(r.Trio)
	n, preferred := t.Any(), t[c.prefer]
	isLayout := n.Kind() == "GuiLayout"
	switch result, settled := t.Settled(); {
	case pinned&pinGone != 0:
		return nil
	case pinned&pinWhole != 0, pinned != 0 && (t[ours] == nil || t[theirs] == nil):
		return preferred
	case contestsGuess(t):
		return c.dispute(r.at(list), t, unsureIdentity(t))
	case settled && pinned == 0 && (!isLayout || result == nil || len(c.pins) == 0):
		return result
	}
	at := r.at(list)
	switch removed := t[base] != nil && (t[ours] == nil || t[theirs] == nil); {
	case n.HoldsOverrides():
		if merged := c.block(at, t.Filled(n.Bare())); !merged.IsBare() {
			return merged
		}
		return nil
	case removed && n.IsStub() && (n.IsBare() || tree.Same(overridesOf(n), overridesOf(t[base]))):
		return nil // it only followed its template
	case removed:
		return c.dispute(at, t, removedAndChanged(t))
	case t[base] == nil && (isLayout || n.IsStub() && t[theirs].IsStub()):
		if isLayout || tree.Same(t[ours].Bare(), t[theirs].Bare()) {
			return c.block(at, t.Filled(n.Bare()))
		}
	case t[base] == nil && (n.Kind() == "EmitterProperty" || n.Kind() == "ParticleProperty"):
		return c.block(at, t.Filled(flatCurve(n)))
	case t[base] == nil && tree.Same(t[ours], t[theirs]):
		return n
	case t[base] != nil && t.OneForm() && n.Form == tree.Block:
		return c.block(at, t)
	}
	if t[base] == nil && !n.IsValue() && n.Kind() != "Property" {
		return c.dispute(at, t, "both added it, differently")
	}
	return c.dispute(at, t, bothChanged(t, true))
}

// flatCurve returns what a particle property is when the editor leaves it out: one point at zero.
func flatCurve(property *tree.Node) *tree.Node {
	points := property.Src.Message().Field("points")
	curve := &tree.Node{Name: points.Name, Form: tree.List, Field: points, Kids: []*tree.Node{tree.ValueOf(points, "")}}
	return property.WithKids(append(property.Bare().Kids, curve.Seal()))
}

func overridesOf(stub *tree.Node) *tree.Node {
	return stub.WithKids(slices.DeleteFunc(slices.Clone(stub.Kids), func(kid *tree.Node) bool { return tree.Identifies(kid.Name) }))
}

func (c *combiner) cells(at *tree.Place, t tree.Trio) *tree.Node {
	kids := make([]*tree.Node, 0, max(len(t[ours].All()), len(t[theirs].All())))
	var disputed []tree.Repaint
	for here := range tree.EachCell(t[base], t[ours], t[theirs]) {
		cell, settled := here.Settled()
		if !settled {
			cell, disputed = here[c.prefer], append(disputed, tree.Repaint{Before: here[ours], After: here[theirs]})
		}
		if cell != nil {
			kids = append(kids, cell)
		}
	}
	for i, region := range tree.Regions(disputed) {
		c.dispute(at.Up, tree.Trio{ours: disputed[i].Before, theirs: disputed[i].After}, "both changed the tiles at "+region.Corners())
	}
	return t.Any().WithKids(kids)
}

// contestsGuess reports whether one side's entry is paired by a guess, and the other side did something else to it.
// A new name is only ever guessed when it did.
func contestsGuess(t tree.Trio) bool {
	contested := func(v tree.Side) bool {
		return t[v] != nil && t[v].Guessed && (t[v].ID() != t[base].ID() || !tree.Same(t[base], t[v.Other()]))
	}
	return (contested(ours) || contested(theirs)) && !tree.Same(t[ours], t[theirs])
}
