package gui

import (
	"slices"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Stubs is how a scene's stubs differ from the nodes of its templates.
// A template that cannot be read is not judged.
type Stubs struct {
	Missing  []Node          // nodes that have no stub
	Outdated []Node          // nodes whose stub has another type or parent
	Stale    []document.Node // stubs of nodes that no template has
}

// CompareStubs takes a scene and its expansion, and returns what SyncStubs would mend, apart from the order.
func CompareStubs(root document.Node, nodes []Node) (stubs Stubs) {
	wanted := make(map[document.Node]bool, len(nodes))
	for _, n := range nodes {
		switch wanted[n.Entry] = true; {
		case !n.Entry.Exists():
			stubs.Missing = append(stubs.Missing, n)
		case n.Entry.String("parent") != n.Parent || !sameType(n.Entry, n.Base):
			stubs.Outdated = append(stubs.Outdated, n)
		}
	}
	for block := range root.Each("nodes") {
		if IsStub(block) && !wanted[block] {
			stubs.Stale = append(stubs.Stale, block)
		}
	}
	return stubs
}

func sameType(a, b document.Node) bool {
	return isSpine(a) && isSpine(b) || document.SameField(a, b, "type") && document.SameField(a, b, "custom_type") && document.SameField(a, b, "custom_type_name")
}

// SyncStubs stages the edits that give each node of a scene's templates one stub, in order.
// Overrides stay, even on nodes that are gone, which may only have been renamed.
func SyncStubs(f *project.File) error {
	return (&pending{allStubs: true}).settle(f, nil)
}

// mendStubs brings the stubs of the chosen template nodes up to date, and returns the scene's
// nodes. New stubs go last. In a repair, all stale stubs go, or none if one of them has overrides.
func mendStubs(f *project.File, v view, chosen func(document.Node) bool, isRepair bool) ([]Node, error) {
	nodes, err := v.expand(chosen)
	if err != nil {
		return nil, err
	}
	stubs := CompareStubs(v.root, nodes)
	overrides := func(stub document.Node) bool {
		return slices.ContainsFunc(versions(v.root, stub.Key()), hasOverrides)
	}
	if isRepair && slices.ContainsFunc(stubs.Stale, overrides) {
		stubs.Stale = nil
	}
	for _, stub := range stubs.Stale {
		if template, _ := templateOf(v.root, stub.Key()); template.Exists() || isRepair {
			if overrides(stub) {
				f.Workspace().Notef("%s: %s is no longer in its template, so its overrides are gone", f.Name, stub.Key())
			}
			discard(stub)
		}
	}
	for _, n := range stubs.Outdated {
		for _, block := range versions(v.root, n.ID) {
			identify(block, n)
		}
	}
	for i, n := range nodes {
		if n.Entry.Exists() {
			continue
		}
		if nodes[i].Entry = v.root.Find("nodes", n.ID); !nodes[i].Entry.Exists() {
			nodes[i].Entry = appendOverride(v.root, n)
		} else if !IsStub(nodes[i].Entry) {
			return nil, model.Taken(nodes[i].Entry, n.ID)
		}
	}
	return nodes, nil
}

// appendOverride adds a block that overrides nothing yet to a scene or a layout.
func appendOverride(holder document.Node, n Node) document.Node {
	block := holder.AppendKeyed("nodes", n.ID)
	identify(block, n)
	block.SetBool("template_node_child", n.Inherited())
	return block
}

func identify(block document.Node, n Node) {
	block.Set("type", n.Base.String("type"))
	block.Set("custom_type", n.Base.String("custom_type"))
	block.Set("parent", n.Parent)
	block.CopyField(n.Base, "custom_type_name")
}

// holders returns what has a list of nodes: the scene, and each of its layouts.
func holders(root document.Node) []document.Node {
	return append([]document.Node{root}, root.List("layouts")...)
}

// versions returns the blocks with that id, in the scene and in its layouts.
func versions(root document.Node, id string) (blocks []document.Node) {
	for _, holder := range holders(root) {
		if block := holder.Find("nodes", id); block.Exists() {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// discard removes a node's block, and its overrides in layouts unless a twin has the same id.
func discard(block document.Node) {
	root, id := block.Parent(), block.Key()
	if block.Remove(); !root.Find("nodes", id).Exists() {
		for _, version := range versions(root, id) {
			version.Remove()
		}
	}
}
