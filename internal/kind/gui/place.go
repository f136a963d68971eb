package gui

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// This file keeps a node where it is on the screen when it gets another parent.

var transformFields = []string{"position", "rotation", "scale"}

// A placing is the transform that a node needs in one layout of one scene.
type placing struct {
	file *project.File
	view view
	id   string
	want document.Node
}

// keepInPlace changes a node's transform so that it stays where it is under another parent:
// in every layout, and in every scene that has the node through a template.
func keepInPlace(s model.Scope, block document.Node, parent string) error {
	placings := placingsIn(s, s.Owner, "", block, parent)
	d, _ := s.Thing("node", block.Key(), block).Definition()
	uses, err := s.Index.Uses(d)
	if err != nil {
		return err
	}
	for _, u := range uses {
		if stub := u.Node.Parent(); u.File != s.Owner && u.Node.Name() == "id" && stub.Parent() == stub.Document().Root() && u.Span.End == len(stub.Key()) {
			placings = append(placings, placingsIn(s, u.File, stub.Key()[:u.Span.Start], block, parent)...)
		}
	}
	field.SetTransform(block, field.Transform(placings[0].want))
	// A scene inherits from those further in, which have the shorter ids.
	slices.SortStableFunc(placings, func(a, b placing) int { return strings.Count(a.id, "/") - strings.Count(b.id, "/") })
	for _, p := range placings[1:] {
		for _, name := range transformFields {
			if n := p.node(block); !document.SameField(p.want, n.Source(name), name) {
				override(p.file, p.view, n, nodeMessage.Field(name), p.want)
			}
		}
	}
	return nil
}

func (p placing) node(block document.Node) Node {
	if p.view.root == block.Parent() {
		return p.view.own(block)
	}
	return p.view.find(p.id)
}

// placingsIn works out the transforms for each layout of a scene in which the node's id has a prefix.
func placingsIn(s model.Scope, f *project.File, prefix string, block document.Node, parent string) (placings []placing) {
	root, _ := f.Root() // the index has read it
	inScene := func(id string) string { return strings.TrimSuffix(prefix+id, "/") }
	for _, layout := range append([]document.Node{{}}, root.List("layouts")...) {
		p := placing{file: f, view: view{f.Project(), root, layout}, id: prefix + block.Key()}
		from, to := p.view.lineage(inScene(block.String("parent"))), p.view.lineage(inScene(parent))
		for len(from) > 0 && len(to) > 0 && from[len(from)-1].ID == to[len(to)-1].ID {
			from, to = from[:len(from)-1], to[:len(to)-1]
		}
		p.want = p.node(block).only(transformFields...)
		p.want.Set("id", block.Key())
		model.Reparent(s, p.want, transforms(from), transforms(to))
		placings = append(placings, p)
	}
	return placings
}

func transforms(nodes []Node) (blocks []document.Node) {
	for _, n := range nodes {
		blocks = append(blocks, n.only(transformFields...))
	}
	return blocks
}
