package scene

import (
	"slices"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
)

// Children returns the objects that an object lists as its children, where they exist.
func Children(object document.Node) []document.Node {
	var children []document.Node
	for id := range object.Each("children") {
		if child := Instance(object.Parent(), id.Text()); IsObject(child) {
			children = append(children, child)
		}
	}
	return children
}

// Parents maps each object of a collection that has a parent to the first that claims it.
func Parents(collection document.Node) map[document.Node]document.Node {
	parents := map[document.Node]document.Node{}
	for _, object := range Instances(collection) {
		for _, child := range Children(object) {
			if !parents[child].Exists() {
				parents[child] = object
			}
		}
	}
	return parents
}

// mentions returns the entries of children lists that name the object.
func mentions(object document.Node) []document.Node {
	return object.Parent().Mentions("children", object.Key())
}

func parentOf(object document.Node) document.Node {
	for _, entry := range mentions(object) {
		return entry.Parent()
	}
	return document.Node{}
}

// lineage returns the object and its ancestors, nearest first, stopping at a cycle.
func lineage(object document.Node) []document.Node {
	var line []document.Node
	for seen := map[document.Node]bool{}; object.Exists() && !seen[object]; object = parentOf(object) {
		line, seen[object] = append(line, object), true
	}
	return line
}

// descendants returns the object and everything below it, parents first.
func descendants(object document.Node) []document.Node {
	all, seen := []document.Node{object}, map[document.Node]bool{object: true}
	for i := 0; i < len(all); i++ {
		for _, child := range Children(all[i]) {
			if !seen[child] {
				all, seen[child] = append(all, child), true
			}
		}
	}
	return all
}

func detach(object document.Node) {
	for _, entry := range mentions(object) {
		entry.Remove()
	}
}

func attach(object, parent document.Node) {
	if parent.Exists() && !parent.Find("children", object.Key()).Exists() {
		parent.AppendValue("children", object.Key())
	}
}

// findParent resolves the parent that a user named; "." gives no node.
func findParent(s model.Scope, address string) (document.Node, error) {
	parent, err := model.One(s, address)
	switch {
	case err != nil || parent.IsFile():
		return document.Node{}, err
	case parent.Owner != s.Owner:
		return document.Node{}, s.File.Errorf("%s is in %s; a parent must be in the same collection", parent.Address, parent.Owner.Name)
	case !IsObject(parent.Node):
		return document.Node{}, parent.Node.Errorf("%s cannot be a parent; only an object can", model.Article(parent.Kind))
	}
	return parent.Node, nil
}

// Move implements model.Family.
func (Family) Move(t model.Thing, to model.Placement, keepWorld bool) error {
	if err := t.Editable(); err != nil {
		return err
	}
	if !IsObject(t.Node) {
		return model.Cannot(t, "given a parent; only an object can")
	}
	if to.Before != "" || to.After != "" {
		return errNoOrder(t.Scope)
	}
	parent, err := findParent(t.Scope, to.Parent)
	if err != nil || parent == parentOf(t.Node) && len(mentions(t.Node)) <= 1 {
		return err
	}
	above := lineage(parent)
	if slices.Contains(above, t.Node) {
		return model.OwnAncestor(t, parent.Key())
	}
	if keepWorld {
		model.Reparent(t.Scope, t.Node, lineage(t.Node)[1:], above)
	}
	detach(t.Node)
	attach(t.Node, parent)
	return nil
}

func errNoOrder(s model.Scope) error {
	return s.File.Errorf("--before and --after do not apply here: objects and components are drawn by z, and a new one goes last")
}

// Remove implements model.Family.
func (Family) Remove(t model.Thing, recursive bool) error {
	if err := t.Editable(); err != nil {
		return err
	}
	if isComponent(t.Node) {
		err := t.DropOverrides(t.Node)
		t.Node.Remove()
		return err
	}
	going := []document.Node{t.Node}
	if recursive {
		going = descendants(t.Node)
	}
	parent := parentOf(t.Node)
	for _, child := range Children(t.Node) {
		if !recursive && child != t.Node {
			model.Reparent(t.Scope, child, going, nil)
			if child != parent {
				attach(child, parent)
			}
		}
	}
	for _, object := range going {
		if err := t.DropOverrides(object); err != nil {
			return err
		}
		id, claims := object.Key(), mentions(object)
		if object.Remove(); !Instance(t.Root, id).Exists() { // a twin with the same id keeps its parent
			for _, entry := range claims {
				entry.Remove()
			}
		}
	}
	return nil
}
