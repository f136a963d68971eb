package gui

import (
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Rename implements model.Family. A node's id is followed into children, layouts and the stubs
// of every scene that uses this one; a resource's or layer's name into the nodes that use it.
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
	if t.Root.Find("nodes", old) != t.Node { // its twin keeps all that mentions the id
		t.Node.Set("id", id)
		reshape(t.Owner)
		return nil
	}
	scenes, err := withUsers(t.Owner)
	if err != nil {
		return err
	}
	// Every stub is found before any changes, since the changes break the paths that find them.
	var changes []renaming
	for _, f := range scenes {
		if changes, err = appendRenamings(changes, f, t.Node, id); err != nil {
			return err
		}
	}
	for _, change := range changes {
		if err := change.apply(); err != nil {
			return err
		}
	}
	reshape(t.Owner)
	return model.NoteLuaStrings(t.Owner, old)
}

type renaming struct {
	file     *project.File
	root     document.Node
	old, new string
}

// appendRenamings adds the ids of a scene that have the renamed node's id as a part.
func appendRenamings(changes []renaming, f *project.File, renamed document.Node, id string) ([]renaming, error) {
	v, err := viewOf(f, "")
	if err != nil {
		return nil, err
	}
	candidates := []document.Node{renamed}
	if v.root != renamed.Parent() || isTemplate(renamed) {
		candidates = v.root.List("nodes")
	}
	for _, block := range candidates {
		old := block.Key()
		if block == renamed {
			changes = append(changes, renaming{f, v.root, old, id})
		} else if at := v.offsetOf(renamed, old); at >= 0 && IsStub(block) {
			changes = append(changes, renaming{f, v.root, old, old[:at] + id + old[at+len(renamed.Key()):]})
		}
	}
	return changes, nil
}

// offsetOf returns where in a stub's id the part for that block starts, or -1.
func (v view) offsetOf(block document.Node, id string) int {
	for rest := id; strings.Contains(rest, block.Key()); {
		template, inner := templateOf(v.root, rest)
		if template == block || v.root.Find("nodes", rest) == block {
			return len(id) - len(rest)
		}
		if !template.Exists() {
			break
		}
		var err error
		if v, err = v.open(template); err != nil {
			break
		}
		rest = inner
	}
	return -1
}

func (r renaming) apply() error {
	if other := r.root.Find("nodes", r.new); IsStub(other) {
		discard(other) // stale, or the new id would have been taken in the template
	} else if other.Exists() {
		return model.Taken(other, r.new)
	}
	for _, holder := range holders(r.root) {
		if block := holder.Find("nodes", r.old); block.Exists() {
			block.Set("id", r.new)
		}
		if r.old != "" {
			for _, mention := range holder.Mentions("parent", r.old) {
				mention.SetValue(r.new)
			}
		}
	}
	d := owe(r.file)
	for _, noted := range []map[string]bool{d.misplaced, d.templates} {
		if noted[r.old] {
			noted[r.new] = true
		}
	}
	return nil
}
