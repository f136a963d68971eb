package document

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// This file decides where new fields go, and what goes with them.

func formOf(f *schema.Field) pbtext.Kind {
	switch f.Kind {
	case schema.Block:
		return pbtext.Block
	case schema.String, schema.Bytes:
		return pbtext.String
	}
	return pbtext.Word
}

func (n Node) add(f *schema.Field, after pbtext.ID, spelled string) Node {
	child := n.insert(f, after, spelled)
	if f.Kind != schema.Block {
		child.changed()
		return child
	}
	if axes := f.Message().Axes; axes > 0 && n.l.doc.spellsDefaults() {
		last := pbtext.Root
		for i := range axes {
			axis := &f.Message().Fields[i]
			last = child.insert(axis, last, axis.Default).id
		}
	}
	child.Complete()
	child.rekey()
	child.tellObserver()
	return child
}

func (n Node) insert(f *schema.Field, after pbtext.ID, spelled string) Node {
	n.l.doc.learnHabit()
	block := n
	if after != pbtext.Root {
		block.id = n.l.Parent(after) // another part of a block that is given twice
	}
	id := n.l.Insert(block.id, after, f.Name, formOf(f), []byte(spelled))
	n.l.SetTag(id, f.ID)
	if ix := block.index(); ix != nil {
		ix.placed(n.l, f, id, after)
	}
	return Node{n.l, id}
}

// Complete adds the fields that the editor always writes and the block lacks.
func (n Node) Complete() {
	message := n.Message()
	if message == nil {
		return
	}
	for i := range message.Fields {
		if f := &message.Fields[i]; f.Is(schema.Required|schema.AlwaysWritten) && !n.get(f).Exists() {
			n.add(f, n.placeFor(f), f.Default)
		}
	}
}

// placeFor returns the sibling that a new value of the field goes behind: the last
// of its own kind, or else of the nearest field before it in the editor's order.
func (n Node) placeFor(f *schema.Field) pbtext.ID {
	if ix := n.index(); ix != nil {
		for i := int(f.Index); i >= 0; i-- {
			if ix.last[i] != pbtext.Root {
				return ix.last[i]
			}
		}
		return pbtext.Root
	}
	place, nearest, count := pbtext.Root, uint16(0), 0
	for id := n.l.First(n.id); id != pbtext.Root; id = n.l.Next(id) {
		if tag := n.l.Tag(id); tag != 0 && tag <= f.ID && tag >= nearest {
			place, nearest = id, tag
		}
		count++
	}
	if count > indexFrom {
		n.l.buildIndex(n.id, n.Message())
	}
	return place
}

// placeBeforeFirst returns the place in front of the first entry that matches, or else the list's end.
func (n Node) placeBeforeFirst(f *schema.Field, matches func(Node) bool) pbtext.ID {
	previous := pbtext.Root
	for id := n.l.First(n.id); id != pbtext.Root; previous, id = id, n.l.Next(id) {
		if n.l.Tag(id) == f.ID && matches(Node{n.l, id}) {
			return previous
		}
	}
	return n.placeFor(f)
}

// CompareKeys is the order of a list that the editor keeps sorted.
func CompareKeys(list *schema.Field, a, b string) int {
	if list.Kind.IsInteger() {
		return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	}
	return strings.Compare(a, b)
}

func (n Node) clearOneof(chosen *schema.Field) {
	if !chosen.Is(schema.Oneof) {
		return
	}
	for child := range n.Children() {
		if f := child.Field(); f != nil && f.Is(schema.Oneof) {
			child.Remove()
		}
	}
}

func (n Node) noteEmptied() {
	if f := n.Field(); f != nil && omissible(f) && !n.l.doc.spellsDefaults() {
		if d := n.l.doc; len(d.emptied) == 0 || d.emptied[len(d.emptied)-1] != n {
			d.emptied = append(d.emptied, n)
		}
	}
}

// prune removes the optional blocks that edits left with only defaults. It waits until
// the file is written, so that a block stays valid while its fields are set one by one.
func (d *Document) prune() {
	for i := 0; i < len(d.emptied); i++ {
		block := d.emptied[i]
		f := block.Field()
		if f == nil || block.l.Removed(block.id) { // a component's new type may lack the field
			continue
		}
		if omissible(f) && block.IsDefault() && !block.masksScale() && !slices.ContainsFunc(block.parts(), block.l.HasComment) {
			block.Parent().removeAll(f.Name)
		}
	}
	d.emptied = nil
}
