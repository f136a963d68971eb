package document

import (
	"slices"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Succeed removes a block that the new block n stands in for, and gives n its comments.
// Each stays with its field. If n lacks that field, it goes above the next one.
func (n Node) Succeed(old Node) {
	if c := attachComments(old.l); c != nil {
		above, behind := old.l.TakeComments(old.id)
		n.l.Remark(commentKey{ID: n.id, Slot: leading}, above...)
		n.l.Remark(commentKey{ID: n.id, Slot: trailing}, behind...)
		c.carry(old, n)
	}
	old.Remove()
}

func (c *comments) carry(from, to Node) {
	to.l.Remark(commentKey{ID: to.id, Slot: opening}, c.of(from, opening)...)
	var unplaced [][]byte
	for child := range from.Children() {
		counterpart := counterpartOf(child, to)
		if !counterpart.Exists() {
			unplaced = append(unplaced, c.within(child)...)
			continue
		}
		to.l.Remark(commentKey{ID: counterpart.id, Slot: leading}, append(unplaced, c.of(child, leading)...)...)
		to.l.Remark(commentKey{ID: counterpart.id, Slot: trailing}, c.of(child, trailing)...)
		if unplaced = nil; child.IsBlock() {
			c.carry(child, counterpart)
		}
	}
	to.l.Remark(commentKey{ID: to.id, Slot: closing}, append(unplaced, c.of(from, closing)...)...)
}

// counterpartOf returns the field of a block that will be written in place of one that was copied to it.
func counterpartOf(field, in Node) Node {
	f, counterparts := field.Field(), in.List(field.Name())
	i := slices.Index(field.Parent().List(field.Name()), field)
	if f != nil && f.Key != "" {
		i = slices.IndexFunc(counterparts, func(counterpart Node) bool { return counterpart.Key() == field.Key() })
	}
	if i < 0 || i >= len(counterparts) || counterparts[i].IsBlock() != field.IsBlock() || f != nil && field.IsBlock() && !f.Is(schema.Repeated) && counterparts[i].IsDefault() {
		return Node{}
	}
	return counterparts[i]
}

func (c *comments) of(n Node, s pbtext.Slot) [][]byte { return c.owned[commentKey{ID: n.id, Slot: s}] }

// within returns all the comments of a field, at any depth.
func (c *comments) within(n Node) [][]byte {
	all := slices.Concat(c.of(n, leading), c.of(n, opening))
	for child := range n.Children() {
		all = append(all, c.within(child)...)
	}
	return slices.Concat(all, c.of(n, closing), c.of(n, trailing))
}
