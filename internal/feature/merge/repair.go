package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/feature/diff/tree"
)

// This file finds where two sound changes make a broken file together. Each fault is a conflict, and is
// mended by pinning its causes to the preferred side, which has no such fault, and merging again.

// A pin says how much of an entry must be as the preferred side has it. An entry with any pin is kept only if that side has it.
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

func (c *combiner) pinOf(t tree.Trio) (p pin) {
	for _, n := range t {
		if n != nil && len(c.pins) > 0 {
			p |= c.pins[n.Identity()]
		}
	}
	return p
}

// pin adds a pin to an entry, and reports whether the entry lacked it.
func (c *combiner) pin(n *tree.Node, p pin) bool {
	if n == nil || c.pins[n.Identity()]&p == p {
		return false
	}
	c.pins[n.Identity()] |= p
	c.pinned = true
	return true
}

func (c *combiner) repair(at *tree.Place, t tree.Trio, message string) {
	c.repairs = append(c.repairs, conflictAt(at, t, message))
	c.repairs[len(c.repairs)-1].isRepair = true
}

// findNameClashes looks for a name that one side gave to one entry, and the other side to another.
func (c *combiner) findNameClashes(list *tree.Place, rows []row) {
	var claims [3]map[string]*row
	for i := range rows {
		r := &rows[i]
		if r.merged == nil {
			continue
		}
		id := r.merged.ID()
		for _, v := range []tree.Side{ours, theirs} {
			has := func(v tree.Side) bool { return r.Trio[v] != nil && r.Trio[v].ID() == id }
			if id == "" || !has(v) || has(v.Other()) {
				continue
			}
			if twin := claims[v.Other()][id]; twin != nil {
				if first, second := c.pin(r.Any(), pinName), c.pin(twin.Any(), pinName); first || second {
					c.repair(list.Entry(r.Trio[v], r.places[v]), r.Trio, "each side gave this name to something else")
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
	versions [3]map[string]*tree.Node
	merged   map[string]*tree.Node
}

func (ix *index) trio(key string) tree.Trio {
	return tree.Trio{ix.versions[base][key], ix.versions[ours][key], ix.versions[theirs][key]}
}

func (c *combiner) inspect(root *tree.Node) {
	for _, l := range tree.LinksOf(root) {
		t := c.roots.Get(l.List)
		if tree.Same(t[ours], t[theirs]) && tree.Same(t[ours], root.Get(l.List)) && l.List != "nodes" {
			continue
		}
		ix := &index{[3]map[string]*tree.Node{tree.ByKey(t[base]), tree.ByKey(t[ours]), tree.ByKey(t[theirs])}, tree.ByKey(root.Get(l.List))}
		if c.findDangling(root, l, ix); l.Field == "parent" {
			c.findCycles(root, l, ix)
			c.restoreChildren(l, ix)
		}
	}
	// A new stub with no override only mirrors its template, so it is dropped without a conflict once its parent is surely gone.
	if !c.pinned {
		for _, stub := range c.orphanStubs {
			c.pin(stub, pinGone)
		}
	}
	c.orphanStubs = nil
}

// eachMention visits every entry that names something by the link, with that name. A layout's node names its own.
func eachMention(root *tree.Node, l tree.Link, visit func(at func() *tree.Place, holder *tree.Node, field, name string)) {
	top := &tree.Place{Node: root}
	each := func(list *tree.Place) {
		for i, holder := range list.Node.All() {
			at := func() *tree.Place { return list.Entry(holder, i) }
			if name, _ := l.Named(holder.TextOf(l.Field)); name != "" {
				visit(at, holder, l.Field, name)
			}
			if l.List == "nodes" && holder.IsLayoutNodes() {
				visit(at, holder, "", holder.Key)
			}
		}
	}
	each(top.Into(root.Get(l.Holders)))
	for i, layout := range root.Get("layouts").All() {
		each(top.Into(root.Get("layouts")).Entry(layout, i).Into(layout.Get("nodes")))
	}
}

// findDangling looks for what one side removed and the other began to use.
func (c *combiner) findDangling(root *tree.Node, l tree.Link, ix *index) {
	var missingOnASide map[string]bool // A name that one side already uses without having it is no new fault.
	eachMention(root, l, func(at func() *tree.Place, holder *tree.Node, field, name string) {
		if ix.merged[name] != nil || ix.trio(name).Any() == nil {
			return
		}
		if missingOnASide == nil {
			missingOnASide = map[string]bool{}
			for _, v := range []tree.Side{ours, theirs} {
				eachMention(c.roots[v], l, func(_ func() *tree.Place, _ *tree.Node, _, name string) {
					missingOnASide[name] = missingOnASide[name] || ix.versions[v][name] == nil
				})
			}
		}
		named := ix.trio(name)
		switch {
		case missingOnASide[name]:
			return
		case holder.IsStub() && holder.IsBare() && ix.versions[base][holder.Key] == nil && c.pinOf(ix.trio(holder.Key)) == 0:
			c.orphanStubs = append(c.orphanStubs, holder)
			return
		}
		if first, second := c.pin(holder, cmp.Or(pinFor(field), pinWhole)), c.pin(named.Any(), pinExists); first || second {
			user, message := ours, "%s overrides it in this layout, and %s does not have it"
			if named[ours] == nil {
				user = theirs
			}
			if message = fmt.Sprintf(message, user, user.Other()); field != "" {
				message = fmt.Sprintf("%s gives it the %s %q, which %s does not have", user, field, strings.ReplaceAll(name, tree.Namesake, ""), user.Other())
			}
			var where tree.Trio
			where[user] = cmp.Or(holder.Get(field), holder)
			if c.pinOf(tree.Trio{holder})&pinExists == 0 { // one that was brought back needs its parent, which is no new conflict
				c.repair(at(), where, message)
			}
		}
	})
}

// findCycles looks for parents that lead back to where they started.
func (c *combiner) findCycles(root *tree.Node, l tree.Link, ix *index) {
	all := root.Get(l.List)
	reached := make(map[*tree.Node]int32, len(all.All())) // from which start, counted from 1
	for start, n := range all.All() {
		for ; n != nil && reached[n] == 0; n = ix.merged[n.TextOf("parent")] {
			if reached[n] = int32(start + 1); n.Get("parent") == nil {
				n = nil
				break
			}
		}
		if n == nil || reached[n] != int32(start+1) {
			continue
		}
		cycle := []*tree.Node{n}
		for next := ix.merged[n.TextOf("parent")]; next != n; next = ix.merged[next.TextOf("parent")] {
			cycle = append(cycle, next)
		}
		lacks := func(v tree.Side) bool {
			return slices.ContainsFunc(cycle, func(n *tree.Node) bool { return !tree.Same(n.Get("parent"), ix.versions[v][n.Key].Get("parent")) })
		}
		for _, member := range cycle {
			t := ix.trio(member.Key)
			if lacks(ours) && lacks(theirs) && !tree.Same(t[ours].Get("parent"), t[theirs].Get("parent")) && c.pin(member, pinParent) {
				c.repair((&tree.Place{Node: root}).Into(all).Entry(member, 0), t.Get("parent"), "with the new parents of both sides, it would be its own ancestor")
			}
		}
	}
}

// restoreChildren undoes the rest of a removal that did not prevail: the children that went along or
// were handed on, and their overrides in layouts.
func (c *combiner) restoreChildren(l tree.Link, ix *index) {
	preferred, remover := c.roots[c.prefer], ix.versions[c.prefer.Other()]
	rescued := func(key string) bool {
		return ix.merged[key] != nil && ix.versions[base][key] != nil && remover[key] == nil
	}
	for _, child := range preferred.Get(l.List).All() {
		parent := child.TextOf("parent")
		switch former := ix.versions[base][child.Key]; {
		case parent == "" || !rescued(parent) || former.TextOf("parent") != parent:
		case remover[child.Key] == nil:
			c.pin(child, pinExists)
		case remover[child.Key].TextOf("parent") != parent:
			c.pin(child, pinParent|pinTransform)
		}
	}
	for _, layout := range preferred.Get("layouts").All() {
		for _, n := range layout.Get("nodes").All() {
			if rescued(n.Key) {
				c.pin(n, pinWhole)
			}
		}
	}
}
