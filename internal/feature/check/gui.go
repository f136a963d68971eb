package check

import (
	"errors"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema/document"
)

var (
	missingParent = blocking("missing-parent", "A GUI node's parent is not one of the scene's own nodes.",
		"The parent was removed or renamed by hand, or lies inside a template. refold parent FILE NODE PARENT gives it another, and . detaches it.")
	noFont = fault("no-font", "A text node has no font.",
		"Set font to one of the scene's fonts, or to the path of a .font file.")
	tooManyNodes = fault("max-nodes", "A GUI scene has more nodes than its max_nodes.",
		"It fails to load. Raise max_nodes; the nodes of templates count, and so do those made by scripts.")
	missingStub = doubt("missing-stub", "A node of a template has no stub in a scene that uses it.",
		"The template gained the node after this scene was saved. check --fix writes the stubs, as the editor would.")
	staleStub = doubt("stale-stub", "A stub or a layout overrides a node that is gone.",
		"The override has no effect, and the editor drops it on its next save.")
	tooLarge = fault("too-large", "Templates nest or multiply past what refold follows.",
		"The limit is far above what the engine can load, so look for a template that is used by mistake.")
)

func (p *pass) gui(root document.Node) {
	for _, list := range []string{"fonts", "textures", "materials", "layers", "particlefxs", "layouts", "resources"} {
		p.ids(root.List(list), "name")
	}
	p.drawing(root)
	sound := p.guiStructure(root)
	nodes, err := gui.Expand(p.file, "")
	if err != nil {
		if f, ok := errors.AsType[*diag.Finding](err); ok {
			p.report(tooLarge, root, "%s", f.Message)
		}
		return
	}
	p.nodes(nodes, func(n gui.Node) document.Node { return n.Entry })
	if !sound {
		return
	}
	p.expandedIDs(root, nodes)
	for layout := range root.Each("layouts") {
		if layout.Has("nodes") {
			inLayout, _ := gui.Expand(p.file, layout.Key())
			p.nodes(inLayout, func(n gui.Node) document.Node { return layout.Find("nodes", n.ID) })
		}
	}
	p.stubs(root, gui.CompareStubs(root, nodes))
}

// guiStructure checks ids and parents, and reports whether the nodes are sound enough to count and to compare with stubs.
func (p *pass) guiStructure(root document.Node) bool {
	nodes, before := root.List("nodes"), len(p.findings)
	for _, node := range nodes {
		if !node.Has("id") && !wellFormed(node) {
			return false
		}
	}
	p.ids(nodes, "id")
	reported := map[string]bool{}
	for _, node := range nodes {
		parent := node.String("parent")
		if parent != "" && !gui.IsStub(node) && !root.Find("nodes", parent).Exists() && !reported[parent] {
			reported[parent] = true
			hint := p.hint(func() string { return diag.DidYouMean(diag.Nearest(parent, root.Keys("nodes"))) })
			p.report(missingParent, node.Get("parent"), "the parent %q is not in the scene%s", parent, hint)
		} else if parent != "" && !gui.IsStub(node) && gui.IsStub(root.Find("nodes", parent)) {
			p.report(missingParent, node.Get("parent"), "the parent %q is inside a template, and the editor looks only among the scene's own nodes", parent)
		}
	}
	p.parentCycles(nodes, func(node document.Node) (parent, link document.Node) {
		if node.String("parent") == "" {
			return parent, link
		}
		return root.Find("nodes", node.String("parent")), node.Get("parent")
	})
	for _, f := range p.findings[before:] {
		if f.Rule == duplicateID.ID || f.Rule == emptyID.ID || f.Rule == parentCycle.ID {
			return false
		}
	}
	return true
}

func (p *pass) expandedIDs(root document.Node, nodes []gui.Node) {
	first, count := make(map[string]gui.Node, len(nodes)), 0
	for _, n := range nodes {
		// Two nodes of one template are that template's finding.
		if other, taken := first[n.ID]; taken && other.Inherited() != n.Inherited() {
			own, inherited := n, other
			if n.Inherited() {
				own, inherited = other, n
			}
			p.report(duplicateID, at(own.Base, "id"), "the id %q is also that of a template's node", n.ID).Related = related(at(inherited.Base, "id"), "defined here")
		}
		if first[n.ID] = n; n.Kind() != "template" && (!n.Orphan() || n.Entry.Exists()) {
			count++
		}
	}
	if limit := root.Int("max_nodes"); count > limit {
		p.report(tooManyNodes, root.Get("max_nodes").Or(root.First("nodes")), "the scene has more nodes than its max_nodes, %d", limit).
			Related = related(root.Get("nodes"), diag.Count(count, "node")+" in all, with those of templates")
	}
}

// nodes judges what this file gives each node: its own fields, or those that a stub or layout overrides.
func (p *pass) nodes(nodes []gui.Node, blockOf func(gui.Node) document.Node) {
	for _, n := range nodes {
		if block := blockOf(n); block.Exists() && !n.Orphan() {
			p.node(n, n.Kind(), block)
			p.nodeTypeface(n, block)
		}
	}
}

func (p *pass) stubs(root document.Node, stubs gui.Stubs) {
	reported := map[document.Node]bool{}
	for _, stub := range stubs.Stale {
		p.report(staleStub, at(stub, "id"), "no template has the node %q any more", stub.Key())
		reported[stub] = true
	}
	for layout := range root.Each("layouts") {
		for node := range layout.Each("nodes") {
			if !reported[node] && !gui.IsStub(node) && !strings.Contains(node.Key(), "/") && node.Has("id") && !root.Find("nodes", node.Key()).Exists() {
				p.report(staleStub, at(node, "id"), "the layout %q overrides the node %q, which is not in the scene", layout.Key(), node.Key())
			}
		}
	}
	// One run writes the stubs of every template. It cannot fail here, as a template that cannot be read has no missing stubs.
	writeStubs := sync.OnceFunc(func() { _ = gui.SyncStubs(p.file) })
	for _, n := range stubs.Missing {
		outer, _, _ := strings.Cut(n.ID, "/")
		if template := root.Find("nodes", outer).Or(root); !reported[template] && !root.Find("nodes", n.ID).Exists() {
			reported[template] = true
			p.report(missingStub, at(template, "template"), "the template's node %q has no stub here", n.ID).Related = related(n.Base, "defined here")
			p.mend("Write the missing stubs", writeStubs)
		}
	}
}
