package diff

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
)

// List gives the listing of a file.
// Of a file with Git's markers it lists both sides, with markers around the facts that differ.
func List(f File, name string) (string, error) {
	var listings [3][]string
	for side, choice := range map[side]Choice{ours: Ours, theirs: Theirs} {
		settled, conflicts, err := Settle(f.Content, choice)
		if err != nil {
			return "", err
		}
		v, err := Read(File{Name: f.Name, Content: settled}, name)
		if err != nil {
			return "", err
		}
		if len(conflicts) == 0 {
			return v.Listing(), nil
		}
		listings[side] = splitLines([]byte(v.Listing()))
	}
	marked, _ := mark(listings, shortestMarker, "\n")
	return string(marked), nil
}

// Listing gives all that a file means, a fact to a line, so that a line diff of two listings is readable.
func (v *Version) Listing() string {
	var out lister
	out.node(&place{node: v.root})
	for _, comment := range v.comments {
		out.line(Address{}, comment.Text)
	}
	return out.String()
}

type lister struct{ strings.Builder }

func (l *lister) line(at Address, text string) {
	l.WriteString(diag.Printable(at.String()+text) + "\n")
}

func (l *lister) node(at *place) {
	switch n := at.node; {
	case n.form == list && n.isCells():
		l.cells(at)
	case n.vector() != nil && n.vector().Name == "Quat" && n.name == "rotation":
		l.line(at.address(), show(n.value())+" (euler "+n.euler().Text+")")
	case n.isValue(), n.vector() != nil, n.kind() == "Property", n.form == list && n.indivisible():
		l.line(at.address(), show(n.value()))
	case n.form == list:
		for i, entry := range n.kids {
			l.node(at.entry(entry, i))
		}
	default:
		noun := n.noun()
		if n.isLayoutNodes() {
			noun = ""
		}
		if noun != "" || len(n.kids) == 0 && at.up != nil {
			l.line(at.address(), "["+noun+"]")
		}
		inTarget := at.address().Field == "" && at.up != nil && at.up.node.form == list
		for _, name := range fieldNames(n) {
			inNoun := name == "template_node_child" || name == "type" && (n.kind() == "GuiNode" || n.kind() == "EmbeddedComponent")
			if !inTarget || name != "id" && name != "name" && !inNoun {
				l.node(at.into(n.get(name)))
			}
		}
	}
}

// cells gives a line for each run of cells in a row. Runs break at fixed columns, so that one new tile changes one short line.
func (l *lister) cells(at *place) {
	const width = 16
	layer, cells := at.up.address(), at.node.kids
	for len(cells) > 0 {
		first := cells[0].point()
		var run []string
		for len(cells) > 0 {
			p := cells[0].point()
			if p.Y != first.Y || p.X != first.X+int32(len(run)) || len(run) > 0 && p.X%width == 0 {
				break
			}
			run, cells = append(run, cells[0].text), cells[1:]
		}
		l.line(layer, fmt.Sprintf("tiles %s: %s", first, strings.Join(run, " ")))
	}
}
