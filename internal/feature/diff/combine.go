package diff

import (
	"cmp"
	"slices"
)

type side int

const (
	base side = iota
	ours
	theirs
)

func (s side) other() side { return ours + theirs - s }

func (s side) String() string { return [...]string{"base", "ours", "theirs"}[s] }

// A trio is one thing in each version; nil where that version lacks it.
type trio [3]*node

func (t trio) any() *node { return cmp.Or(t[ours], t[theirs], t[base]) }

func (t trio) get(name string) trio {
	return trio{t[base].get(name), t[ours].get(name), t[theirs].get(name)}
}

// settled returns the outcome when at most one side has something new to say.
func (t trio) settled() (*node, bool) {
	switch {
	case same(t[ours], t[theirs]), same(t[base], t[theirs]):
		return t[ours], true
	case same(t[base], t[ours]):
		return t[theirs], true
	}
	return nil, false
}

// contestsGuess reports whether one side's entry is paired by a guess, and the other side did something else to it.
func (t trio) contestsGuess() bool {
	contested := func(v side) bool { return t[v] != nil && t[v].guessed && !same(t[base], t[v.other()]) }
	return (contested(ours) || contested(theirs)) && !same(t[ours], t[theirs])
}

// filled puts a stand-in where a version has nothing.
func (t trio) filled(with *node) trio {
	return trio{cmp.Or(t[base], with), cmp.Or(t[ours], with), cmp.Or(t[theirs], with)}
}

func (t trio) oneForm() bool {
	return !slices.ContainsFunc(t[:], func(n *node) bool { return n != nil && n.form != t.any().form })
}

// A combiner builds the merged tree. Whatever is in conflict comes from the preferred side.
type combiner struct {
	roots     trio // in the names of the base
	prefer    side
	pins      map[*node]pin // by identity
	conflicts []Conflict    // of this round
	repairs   []Conflict    // the reasons for the pins
	strays    []*node       // new stubs whose parent is missing
	pinned    bool          // a pin is new, so another round is needed
}

func newCombiner(roots trio, prefer side) *combiner {
	return &combiner{roots: roots, prefer: prefer, pins: map[*node]pin{}}
}

// run merges until the result needs no more repairs. Pins only grow, so that comes.
func (c *combiner) run() *node {
	for {
		c.conflicts, c.pinned = nil, false
		root := c.roots[c.prefer]
		if c.pinOf(c.roots)&pinWhole == 0 {
			root = c.block(&place{node: c.roots[ours]}, c.roots)
		}
		if c.inspect(root); !c.pinned {
			return redoRenames(root)
		}
	}
}

// found returns the conflicts, of the last round and of the repairs.
func (c *combiner) found() []Conflict { return slices.Concat(c.conflicts, c.repairs) }

// dispute records a conflict, and returns the preferred side's version.
func (c *combiner) dispute(at *place, t trio, message string) *node {
	c.conflicts = append(c.conflicts, conflictAt(at, t, message))
	return t[c.prefer]
}

// field merges one field of a block.
func (c *combiner) field(holder *place, t trio) *node {
	n := t.any()
	result, settled := t.settled()
	if settled && (len(c.pins) == 0 || n.form != list || n.indivisible()) {
		return result
	}
	at := holder.into(n)
	counts := n.form != list && presenceCounts(holder.node, n.field)
	switch {
	case !t.oneForm(), n.indivisible(), counts && slices.Contains(t[:], nil):
		return c.dispute(at, t, bothChanged(t, counts))
	case n.form == list:
		result = c.list(at, t)
	default:
		result = c.block(at, t.filled(n.withKids(nil)))
	}
	if len(result.kids) == 0 && !counts {
		return nil
	}
	return result
}

// block merges a block that all three have.
func (c *combiner) block(at *place, t trio) *node {
	if t[ours].indivisible() {
		if result, settled := t.settled(); settled {
			return result
		}
		return c.dispute(at, t, bothChanged(t, true))
	}
	model, isTied := t[ours], tied(t[:]...)
	if isTied != nil {
		model = t[c.tiedSide(at, t, isTied)]
	}
	pinned := c.pinOf(t)
	var kids []*node
	for _, name := range fieldNames(t[ours], t[theirs], t[base]) {
		var kid *node
		switch {
		case isTied != nil && isTied(name):
			kid = model.get(name)
		case pinned.covers(name):
			kid = t[c.prefer].get(name)
		default:
			kid = c.field(at, t.get(name))
		}
		if kid != nil {
			kids = append(kids, kid)
		}
	}
	merged := model.withKids(kids)
	merged.overrides = merged.overrides && (merged.isLayoutNodes() || merged.get("template_node_child") != nil)
	return merged
}

// tiedSide picks the side for the fields that go together.
func (c *combiner) tiedSide(at *place, t trio, isTied func(string) bool) side {
	var parts trio
	for v, n := range t {
		parts[v] = n.withKids(slices.DeleteFunc(slices.Clone(n.kids), func(kid *node) bool { return !isTied(kid.name) }))
	}
	switch result, settled := parts.settled(); {
	case settled && result == parts[ours]:
		return ours
	case settled:
		return theirs
	case t[ours].kind() == "Shape":
		c.dispute(at, t, "both changed this shape")
	default:
		c.dispute(at, t, "both changed it, and one made it another type")
	}
	return c.prefer
}

func (c *combiner) list(at *place, t trio) *node {
	l := t.any()
	if l.isCells() {
		return c.cells(at, t)
	}
	linked := isLinked(at)
	rows := pairUp(t, linked)
	for i := range rows {
		r := &rows[i]
		if r.merged = c.entry(at, r); r.merged != nil && r.merged.form == block && !linked {
			r.merged = withKey(r.merged, r.merged.id())
		}
	}
	if l.renamable() {
		c.findTwins(at, rows)
		inheritPlaces(t, rows)
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return r.merged == nil })
	kids := make([]*node, len(rows))
	for k, i := range c.order(at, t, rows) {
		kids[k] = rows[i].merged
	}
	merged := l.copy()
	merged.kids = kids
	return arrange(merged).seal()
}

func (c *combiner) entry(list *place, r *row) *node {
	t, pinned := r.trio, c.pinOf(r.trio)
	n, preferred := t.any(), t[c.prefer]
	isLayout := n.kind() == "GuiLayout"
	switch result, settled := t.settled(); {
	case pinned&pinGone != 0:
		return nil
	case pinned&pinWhole != 0, pinned != 0 && (t[ours] == nil || t[theirs] == nil):
		return preferred
	case t.contestsGuess():
		return c.dispute(r.at(list), t, unsureIdentity(t))
	case settled && pinned == 0 && (!isLayout || result == nil || len(c.pins) == 0):
		return result
	}
	at := r.at(list)
	switch removed := t[base] != nil && (t[ours] == nil || t[theirs] == nil); {
	case n.holdsOverrides():
		if merged := c.block(at, t.filled(n.bare())); !merged.isBare() {
			return merged
		}
		return nil
	case removed && n.isStub() && (n.isBare() || same(overridesOf(n), overridesOf(t[base]))):
		return nil // it only followed its template
	case removed:
		return c.dispute(at, t, removedAndChanged(t))
	case t[base] == nil && (isLayout || n.isStub() && t[theirs].isStub()):
		if isLayout || same(t[ours].bare(), t[theirs].bare()) {
			return c.block(at, t.filled(n.bare()))
		}
	case t[base] == nil && (n.kind() == "EmitterProperty" || n.kind() == "ParticleProperty"):
		return c.block(at, t.filled(flatCurve(n)))
	case t[base] == nil && same(t[ours], t[theirs]):
		return n
	case t[base] != nil && t.oneForm() && n.form == block:
		return c.block(at, t)
	}
	if t[base] == nil && !n.isValue() && n.kind() != "Property" {
		return c.dispute(at, t, "both added it, differently")
	}
	return c.dispute(at, t, bothChanged(t, true))
}

// flatCurve returns what a particle property is when the editor leaves it out: one point at zero.
func flatCurve(property *node) *node {
	points := property.src.Message().Field("points")
	curve := &node{name: points.Name, form: list, field: points, kids: []*node{valueOf(points, "")}}
	return property.withKids(append(property.bare().kids, curve.seal()))
}

func overridesOf(stub *node) *node {
	return stub.withKids(slices.DeleteFunc(slices.Clone(stub.kids), func(kid *node) bool { return identifies(kid.name) }))
}

func (c *combiner) cells(at *place, t trio) *node {
	kids := make([]*node, 0, max(len(t[ours].all()), len(t[theirs].all())))
	var disputed []repaint
	for here := range eachPlace(t[base], t[ours], t[theirs]) {
		cell, settled := here.settled()
		if !settled {
			cell, disputed = here[c.prefer], append(disputed, repaint{here[ours], here[theirs]})
		}
		if cell != nil {
			kids = append(kids, cell)
		}
	}
	for i, region := range regions(disputed) {
		c.dispute(at.up, trio{ours: disputed[i].before, theirs: disputed[i].after}, "both changed the tiles at "+region.corners())
	}
	return t.any().withKids(kids)
}
