package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// This file finds where two sound changes make a broken file together. Each fault is a conflict, and is
// mended by pinning its causes to the preferred side, which has no such fault, and merging again.

// A pin says how much of an entry must be as the preferred side has it. With any pin, it exists only if it does there.
type pin uint16

const (
	pinExists pin = 1 << iota
	pinWhole
	pinGone // whichever side is preferred
	pinName
	pinParent
	pinTransform
	pinResource // and the next ones, for each of resourceFields
)

var resourceFields = []string{"font", "texture", "material", "particlefx", "spine_scene", "layer", "profile", "collision_group"}

func pinFor(field string) pin {
	switch field {
	case "id", "name":
		return pinName
	case "parent":
		return pinParent
	case "position", "rotation", "scale", "scale3":
		return pinTransform
	}
	if i := slices.Index(resourceFields, field); i >= 0 {
		return pinResource << i
	}
	return 0
}

func (p pin) covers(field string) bool { return p != 0 && p&pinFor(field) != 0 }

func (c *combiner) pinOf(t trio) (p pin) {
	for _, n := range t {
		if n != nil && len(c.pins) > 0 {
			p |= c.pins[n.identity()]
		}
	}
	return p
}

// pin reports whether it is new.
func (c *combiner) pin(n *node, p pin) bool {
	if n == nil || c.pins[n.identity()]&p == p {
		return false
	}
	c.pins[n.identity()] |= p
	c.pinned = true
	return true
}

func (c *combiner) repair(at *place, t trio, message string) {
	c.repairs = append(c.repairs, conflictAt(at, t, message))
	c.repairs[len(c.repairs)-1].isRepair = true
}

// findTwins looks for a name that one side gave to one entry, and the other side to another.
func (c *combiner) findTwins(list *place, rows []row) {
	var claims [3]map[string]*row
	for i := range rows {
		r := &rows[i]
		if r.merged == nil {
			continue
		}
		id := r.merged.id()
		for _, v := range []side{ours, theirs} {
			has := func(v side) bool { return r.trio[v] != nil && r.trio[v].id() == id }
			if id == "" || !has(v) || has(v.other()) {
				continue
			}
			if twin := claims[v.other()][id]; twin != nil {
				if first, second := c.pin(r.any(), pinName), c.pin(twin.any(), pinName); first || second {
					c.repair(list.entry(r.trio[v], r.places[v]), r.trio, "each side gave this name to something else")
				}
			}
			if claims[v] == nil {
				claims[v] = map[string]*row{}
			}
			claims[v][id] = r
		}
	}
}

// An index finds the entries of a top list by key, in each version and merged.
type index struct {
	versions [3]map[string]*node
	merged   map[string]*node
}

func (ix *index) trio(key string) trio {
	return trio{ix.versions[base][key], ix.versions[ours][key], ix.versions[theirs][key]}
}

func (c *combiner) inspect(root *node) {
	for _, l := range linksOf(root) {
		t := c.roots.get(l.list)
		if same(t[ours], t[theirs]) && same(t[ours], root.get(l.list)) && l.list != "nodes" {
			continue
		}
		ix := &index{[3]map[string]*node{byKey(t[base]), byKey(t[ours]), byKey(t[theirs])}, byKey(root.get(l.list))}
		if c.findDangling(root, l, ix); l.field == "parent" {
			c.findCycles(root, l, ix)
			c.keepFamilies(l, ix)
		}
	}
	// A new stub with no override only mirrors its template, so it goes without a word, once its parent is sure to.
	if !c.pinned {
		for _, stub := range c.strays {
			c.pin(stub, pinGone)
		}
	}
	c.strays = nil
}

// eachMention visits every entry that names something by the link, with that name. A layout's node names its own.
func eachMention(root *node, l link, visit func(at func() *place, holder *node, field, name string)) {
	top := &place{node: root}
	each := func(list *place) {
		for i, holder := range list.node.all() {
			at := func() *place { return list.entry(holder, i) }
			if name, _ := l.named(holder.textOf(l.field)); name != "" {
				visit(at, holder, l.field, name)
			}
			if l.list == "nodes" && holder.isLayoutNodes() {
				visit(at, holder, "", holder.key)
			}
		}
	}
	each(top.into(root.get(l.holders)))
	for i, layout := range root.get("layouts").all() {
		each(top.into(root.get("layouts")).entry(layout, i).into(layout.get("nodes")))
	}
}

// findDangling looks for what one side removed and the other began to use.
func (c *combiner) findDangling(root *node, l link, ix *index) {
	var excused map[string]bool // missing on a side too
	eachMention(root, l, func(at func() *place, holder *node, field, name string) {
		if ix.merged[name] != nil || ix.trio(name).any() == nil {
			return
		}
		if excused == nil {
			excused = map[string]bool{}
			for _, v := range []side{ours, theirs} {
				eachMention(c.roots[v], l, func(_ func() *place, _ *node, _, name string) {
					excused[name] = excused[name] || ix.versions[v][name] == nil
				})
			}
		}
		named := ix.trio(name)
		switch {
		case excused[name]:
			return
		case holder.isStub() && holder.isBare() && ix.versions[base][holder.key] == nil && c.pinOf(ix.trio(holder.key)) == 0:
			c.strays = append(c.strays, holder)
			return
		}
		if first, second := c.pin(holder, cmp.Or(pinFor(field), pinWhole)), c.pin(named.any(), pinExists); first || second {
			user, message := ours, "%s overrides it in this layout, and %s does not have it"
			if named[ours] == nil {
				user = theirs
			}
			if message = fmt.Sprintf(message, user, user.other()); field != "" {
				message = fmt.Sprintf("%s gives it the %s %q, which %s does not have", user, field, strings.ReplaceAll(name, namesake, ""), user.other())
			}
			var where trio
			where[user] = cmp.Or(holder.get(field), holder)
			if c.pinOf(trio{holder})&pinExists == 0 { // one that was brought back needs its parent, which is no new conflict
				c.repair(at(), where, message)
			}
		}
	})
}

// findCycles looks for parents that lead back to where they started.
func (c *combiner) findCycles(root *node, l link, ix *index) {
	all := root.get(l.list)
	reached := make(map[*node]int32, len(all.all())) // from which start, counted from 1
	for start, n := range all.all() {
		for ; n != nil && reached[n] == 0; n = ix.merged[n.textOf("parent")] {
			if reached[n] = int32(start + 1); n.get("parent") == nil {
				n = nil
				break
			}
		}
		if n == nil || reached[n] != int32(start+1) {
			continue
		}
		ring := []*node{n}
		for next := ix.merged[n.textOf("parent")]; next != n; next = ix.merged[next.textOf("parent")] {
			ring = append(ring, next)
		}
		lacks := func(v side) bool {
			return slices.ContainsFunc(ring, func(n *node) bool { return !same(n.get("parent"), ix.versions[v][n.key].get("parent")) })
		}
		for _, member := range ring {
			t := ix.trio(member.key)
			if lacks(ours) && lacks(theirs) && !same(t[ours].get("parent"), t[theirs].get("parent")) && c.pin(member, pinParent) {
				c.repair((&place{node: root}).into(all).entry(member, 0), t.get("parent"), "with the new parents of both sides, it would be its own ancestor")
			}
		}
	}
}

// keepFamilies undoes the rest of a removal that did not prevail: the children that went along or
// were handed on, and their overrides in layouts.
func (c *combiner) keepFamilies(l link, ix *index) {
	preferred, remover := c.roots[c.prefer], ix.versions[c.prefer.other()]
	rescued := func(key string) bool {
		return ix.merged[key] != nil && ix.versions[base][key] != nil && remover[key] == nil
	}
	for _, child := range preferred.get(l.list).all() {
		parent := child.textOf("parent")
		switch former := ix.versions[base][child.key]; {
		case parent == "" || !rescued(parent) || former.textOf("parent") != parent:
		case remover[child.key] == nil:
			c.pin(child, pinExists)
		case remover[child.key].textOf("parent") != parent:
			c.pin(child, pinParent|pinTransform)
		}
	}
	for _, layout := range preferred.get("layouts").all() {
		for _, n := range layout.get("nodes").all() {
			if rescued(n.key) {
				c.pin(n, pinWhole)
			}
		}
	}
}
