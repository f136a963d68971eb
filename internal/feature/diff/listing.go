package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/diff/tree"
)

// listBothSides gives the listing of a file. If the file has Git's markers, the listing has markers around the facts that differ.
func listBothSides(f tree.File, name string) (string, error) {
	var listings [2][]string
	for side, keepTheirs := range []bool{false, true} {
		settled, conflicts, err := align.Unmark(f.Content, keepTheirs)
		if err != nil {
			return "", err
		}
		v, err := tree.Read(tree.File{Name: f.Name, Content: settled, Project: f.Project}, name)
		if err != nil {
			return "", err
		}
		if len(conflicts) == 0 {
			return factsOf(v), nil
		}
		listings[side] = align.Split([]byte(factsOf(v)))
	}
	marked, _ := align.Mark(listings[0], listings[1], align.MarkerSize, "\n")
	return string(marked), nil
}

// factsOf gives all that a file means, a fact to a line, so that a line diff of two listings is readable.
func factsOf(v *tree.Version) string {
	var out lister
	out.node(&tree.Place{Node: v.Root})
	for _, comment := range v.Comments {
		out.line(tree.Address{}, comment.Text)
	}
	return out.String()
}

type lister struct {
	strings.Builder
	sumsTiles bool // A layer gets one line.
}

func (l *lister) line(at tree.Address, text string) {
	l.WriteString(diag.Printable(at.String()+text) + "\n")
}

func (l *lister) node(at *tree.Place) {
	switch n := at.Node; {
	case n.Form == tree.List && n.IsCells() && l.sumsTiles:
		l.area(at)
	case n.Form == tree.List && n.IsCells():
		l.cells(at)
	case n.Vector() != nil && n.Vector().Name == "Quat" && n.Name == "rotation":
		l.line(at.Address(), tree.Show(n.Value())+" (euler "+n.Euler().Text+")")
	case n.IsValue(), n.Vector() != nil, n.Kind() == "Property", n.Form == tree.List && n.Indivisible():
		l.line(at.Address(), tree.Show(n.Value()))
	case n.Form == tree.List:
		for i, entry := range n.Kids {
			l.node(at.Entry(entry, i))
		}
	default:
		noun := n.Noun()
		if n.IsLayoutNodes() {
			noun = ""
		}
		if noun != "" || len(n.Kids) == 0 && at.Up != nil {
			l.line(at.Address(), "["+noun+"]")
		}
		for _, name := range fieldsOf(at) {
			l.node(at.Into(n.Get(name)))
		}
	}
}

// fieldsOf returns a block's fields, without those that its address and its noun give.
func fieldsOf(at *tree.Place) []string {
	n := at.Node
	inTarget := at.Address().Field == "" && at.Up != nil && at.Up.Node.Form == tree.List
	return slices.DeleteFunc(slices.Clone(tree.FieldNames(n)), func(name string) bool {
		inNoun := name == "template_node_child" || name == "type" && (n.Kind() == "GuiNode" || n.Kind() == "EmbeddedComponent")
		return inTarget && (name == "id" || name == "name" || inNoun)
	})
}

// area gives one line for all the cells of a layer.
func (l *lister) area(at *tree.Place) {
	var cells []*tree.Region
	for _, cell := range at.Node.Kids {
		p := cell.Point()
		cells = append(cells, &tree.Region{From: [2]int32{p.X, p.Y}, To: [2]int32{p.X, p.Y}, Painted: 1})
	}
	if len(cells) > 0 {
		l.line(at.Up.Address(), describeTiles(sum(cells)))
	}
}

// cells gives a line for each run of cells in a row. Runs break at fixed columns, so that one new tile changes one short line.
func (l *lister) cells(at *tree.Place) {
	const width = 16
	layer, cells := at.Up.Address(), at.Node.Kids
	for len(cells) > 0 {
		first := cells[0].Point()
		var run []string
		for len(cells) > 0 {
			p := cells[0].Point()
			if p.Y != first.Y || p.X != first.X+int32(len(run)) || len(run) > 0 && p.X%width == 0 {
				break
			}
			run, cells = append(run, cells[0].Text), cells[1:]
		}
		l.line(layer, fmt.Sprintf("tiles %s: %s", first, strings.Join(run, " ")))
	}
}
