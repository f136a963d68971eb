package document

import (
	"slices"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// CopyFrom makes a block say what another does, which may be in another document or of a
// kindred message. Fields are matched by name and written in this file's style; unknown
// ones come along. The fields in except are left as they are.
func (n Node) CopyFrom(source Node, except ...string) {
	var names []string
	for _, block := range []Node{source, n} {
		for child := range block.Children() {
			name := child.Name()
			foreign := child.Field() != nil && n.field(name) == nil
			if !foreign && !slices.Contains(names, name) && !slices.Contains(except, name) {
				names = append(names, name)
			}
		}
	}
	// The type decides how the data is read, and an older scale whether scale3 is needed.
	slices.SortStableFunc(names, func(a, b string) int { return copyRank(a) - copyRank(b) })
	formerType := n.EmbeddedType()
	for _, name := range names {
		if name == "data" && n.EmbeddedType() != formerType {
			n.Set(name, "") // the fields that both types have would stay in the old type's order
		}
		n.CopyField(source, name)
	}
}

func copyRank(name string) int {
	if name == "data" || name == "scale3" {
		return 1
	}
	return 0
}

// CopyField makes one field of a block say what it does in another block.
func (n Node) CopyField(source Node, name string) {
	f, from := n.field(name), source.Get(name)
	switch {
	case !from.Exists():
		n.Unset(name)
	case f == nil || from.Problem() != "":
		n.removeAll(name)
		for _, child := range source.List(name) {
			n.copyVerbatim(child)
		}
	case f.Is(schema.Repeated) && f.Kind == schema.Block:
		present := n.List(name)
		for _, entry := range source.List(name) {
			if len(present) == 0 {
				present = append(present, n.Append(name))
			}
			present[0].CopyFrom(entry)
			present = present[1:]
		}
		for _, entry := range present {
			entry.Remove()
		}
	case f.Is(schema.Repeated):
		n.SetList(name, source.Strings(name))
	case f.Kind == schema.Block:
		n.Ensure(name).CopyFrom(from)
	case from.Opened().Message() != nil && n.Data().Message() == from.Opened().Message():
		n.Data().CopyFrom(from.Opened())
	default:
		n.Set(name, from.currentText())
	}
}

// currentText is Text, with any edits to the data inside it made.
func (n Node) currentText() string {
	if inner := n.Opened(); inner.edited() {
		if out, err := inner.l.Render(); err == nil {
			return string(out)
		}
	}
	return n.Text()
}

func (n Node) copyVerbatim(source Node) {
	form := source.l.Kind(source.id)
	copied := n.AddUnknown(source.Name(), form, string(source.l.Value(source.id)))
	if form == pbtext.Block {
		for child := range source.Children() {
			copied.copyVerbatim(child)
		}
	}
}
