package gui

import (
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
)

// Rename implements model.Family.
func (Family) Rename(t model.Thing, id string) error {
	if l, ok := listNamed(t.Node.Name()); ok && t.Editable() == nil {
		return l.rename(t, id)
	}
	old := t.Node.Key()
	if err := ownNode(t); err != nil || id == old {
		return err
	}
	if err := checkNodeID(t.Scope, id); err != nil {
		return err
	}
	if old == "" || t.Root.Find("nodes", old) != t.Node { // nothing names it, so the scenes that use it need a stub
		reshape(t.Scope)
	}
	d, _ := t.Definition()
	uses, err := t.Index.UsesInFields(d)
	if err != nil {
		return err
	}
	for _, u := range uses {
		if block := u.Node.Parent(); u.Node.Name() == "id" && block.Parent() == block.Document().Root() {
			if err := makeRoom(u, id); err != nil {
				return err
			}
		}
	}
	if stale := t.Root.Find("nodes", id); stale.Exists() {
		discard(stale)
	}
	pendingOf(t.Owner).rename(old, id)
	return t.SetKey(id)
}

// makeRoom clears the way for a stub that follows its node's new id.
func makeRoom(stub index.Use, id string) error {
	renamed := stub.Renamed(id)
	if other := stub.Node.Document().Root().Find("nodes", renamed); IsStub(other) {
		discard(other) // stale, or the new id would have been taken in the template
	} else if other.Exists() {
		return model.Taken(other, renamed)
	}
	pendingOf(stub.File).rename(stub.Node.Text(), renamed)
	return nil
}
