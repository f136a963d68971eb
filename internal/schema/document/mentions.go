package document

import (
	"slices"

	"github.com/refold/refold/internal/syntax/pbtext"
)

// Mentions returns the fields of that name, in any entry of this block, that hold the text,
// such as the children lists that name an object. It is for edits: it builds an index.
func (n Node) Mentions(name, text string) []Node {
	l := n.l
	if l.mentions[name] == nil {
		if l.mentions == nil {
			l.mentions = map[string]map[string][]pbtext.ID{}
		}
		l.mentions[name] = map[string][]pbtext.ID{}
		for id := pbtext.ID(1); int(id) < l.Len(); id++ {
			if f := l.catalog.FieldByID(l.Tag(id)); f != nil && f.Name == name {
				Node{l, id}.noteMention()
			}
		}
	}
	var found []Node
	slices.Sort(l.mentions[name][text])
	for _, id := range slices.Compact(slices.Clone(l.mentions[name][text])) {
		field := Node{l, id}
		if field.Parent().Parent() == n && !field.Removed() && field.Text() == text {
			found = append(found, field)
		}
	}
	return found
}

// noteMention records a scalar's present text. Older records go stale, and Mentions passes over them.
func (n Node) noteMention() {
	if byText := n.l.mentions[n.Field().Name]; byText != nil {
		byText[n.Text()] = append(byText[n.Text()], n.id)
	}
}
