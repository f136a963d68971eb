package gui

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
)

func children(block document.Node) (blocks []document.Node) {
	if block.Key() == "" {
		return nil
	}
	for _, mention := range block.Parent().Mentions("parent", block.Key()) {
		blocks = append(blocks, mention.Parent())
	}
	return blocks
}

// subtree returns a block and all that are below it, parents first.
func subtree(block document.Node) []document.Node {
	all, seen := []document.Node{block}, map[document.Node]bool{block: true}
	for i := 0; i < len(all); i++ {
		for _, child := range children(all[i]) {
			if !seen[child] {
				all, seen[child] = append(all, child), true
			}
		}
	}
	return all
}

// inOrder puts a subtree in the drawing order.
func inOrder(s model.Scope, blocks []document.Node) []document.Node {
	if len(blocks) <= 2 {
		return blocks
	}
	wanted := map[document.Node]bool{}
	for _, block := range blocks[1:] {
		wanted[block] = true
	}
	below := slices.DeleteFunc(s.Root.List("nodes"), func(block document.Node) bool { return !wanted[block] })
	return depthFirst(append(blocks[:1:1], below...), link)
}

// stubsOf returns the stubs of a template node; other nodes have none.
func stubsOf(block document.Node) []document.Node {
	if !isTemplate(block) {
		return nil
	}
	return slices.DeleteFunc(subtree(block), func(stub document.Node) bool {
		template, _ := templateOf(block.Parent(), stub.Key())
		return !IsStub(stub) || template != block
	})
}

// lineage returns the node with that id and its ancestors, nearest first, stopping at a cycle.
func (v view) lineage(id string) (line []Node) {
	for seen := map[string]bool{"": true}; !seen[id]; id = line[len(line)-1].Parent {
		n := v.find(id)
		if !n.Base.Exists() {
			break
		}
		line, seen[id] = append(line, n), true
	}
	return line
}

// findPlace resolves the parent and the sibling that a user named. Either may be absent.
func findPlace(s model.Scope, to model.Placement) (parent, sibling document.Node, err error) {
	if parent, err = findOwn(s, to.Parent); err != nil {
		return parent, sibling, err
	}
	if isTemplate(parent) {
		return parent, sibling, parent.Errorf("a template node holds only the nodes of %s; add to that file, or put both under a box", parent.String("template"))
	}
	name := cmp.Or(to.Before, to.After)
	if name == "" {
		return parent, sibling, nil
	}
	switch sibling, err = findOwn(s, name); {
	case err != nil:
	case !sibling.Exists():
		err = s.File.Errorf("--before and --after take a node, not the file")
	case to.Parent != "" && sibling.String("parent") != parent.Key():
		err = sibling.Errorf("it is not a child of %s, so nothing there can go before or after it", to.Parent)
	case sibling.String("parent") != "":
		parent = s.Root.Find("nodes", sibling.String("parent"))
	}
	return parent, sibling, err
}

// findOwn resolves a node of the scene itself; "" and "." give none.
func findOwn(s model.Scope, address string) (document.Node, error) {
	t, err := model.One(s, address)
	switch {
	case err != nil || t.IsFile():
		return document.Node{}, err
	case !isNode(t):
		return document.Node{}, t.Node.Errorf("%s is not a node", model.Article(t.Kind))
	}
	return t.Node, ownNode(t)
}

// Move implements model.Family. A node goes last under its new parent, unless a sibling is named.
func (Family) Move(t model.Thing, to model.Placement, keepWorld bool) error {
	if l, ok := listNamed(t.Node.Name()); ok && t.Editable() == nil {
		return l.move(t, to)
	}
	if err := ownNode(t); err != nil {
		return err
	}
	return moveNode(t, to, keepWorld)
}

func moveNode(t model.Thing, to model.Placement, keepWorld bool) error {
	parent, sibling, err := findPlace(t.Scope, to)
	if err != nil || sibling == t.Node || !sibling.Exists() && parent.Key() == t.Node.String("parent") {
		return err
	}
	v := view{project: t.Project(), root: t.Root}
	if slices.ContainsFunc(v.lineage(parent.Key()), func(n Node) bool { return n.Base == t.Node }) {
		return model.OwnAncestor(t, parent.Key())
	}
	if keepWorld {
		if err := keepInPlace(t.Scope, t.Node, parent.Key()); err != nil {
			return err
		}
	}
	setParent(t.Node, parent.Key())
	t.Node.MoveBeside(sibling, to.Before == "")
	reshape(t.Scope, t.Node.Key())
	return nil
}

func setParent(block document.Node, parent string) {
	for _, version := range append(versions(block.Parent(), block.Key())[1:], block) {
		version.Set("parent", parent)
	}
}

// Remove implements model.Family. A font, texture or layer is also taken off the nodes that use it.
func (Family) Remove(t model.Thing, recursive bool) error {
	if err := t.Editable(); err != nil {
		return err
	}
	if l, ok := listNamed(t.Node.Name()); ok {
		return l.remove(t)
	}
	if _, n, err := nodeOf(t, ""); err == nil && n.Orphan() && n.Base == n.Entry {
		discard(t.Node)
		return nil
	}
	if err := ownNode(t); err != nil {
		return err
	}
	going := append(stubsOf(t.Node), t.Node)
	if recursive {
		going = subtree(t.Node)
	} else if err := handOver(t, going); err != nil {
		return err
	}
	for _, block := range going {
		discard(block)
	}
	reshape(t.Scope)
	return nil
}

// handOver gives the children of the blocks that go to the thing's parent, where they take its place.
func handOver(t model.Thing, going []document.Node) error {
	var staying []document.Node
	for _, block := range going {
		staying = append(staying, slices.DeleteFunc(children(block), IsStub)...)
	}
	if len(staying) > 0 && len(pendingOf(t.Owner).misplaced) > 0 {
		if err := catchUp(t.Owner); err != nil {
			return err
		}
	}
	parent := t.Node.String("parent")
	for _, child := range staying {
		if err := keepInPlace(t.Scope, child, parent); err != nil {
			return err
		}
		if child.Key() == parent { // a cycle of two
			setParent(child, "")
		} else {
			setParent(child, parent)
		}
	}
	return nil
}
