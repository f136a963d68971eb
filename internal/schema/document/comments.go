package document

import (
	"bytes"
	"maps"
	"slices"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// When a file is formatted, a comment belongs to the field that it shares a line with,
// or else to the next field, or else to the end of its block. If its field is left out,
// it takes the field's line.
const leading, opening, closing, trailing = pbtext.Leading, pbtext.Opening, pbtext.Closing, pbtext.Trailing

type commentKey = pbtext.Anchor

// comments is nil for a layer without any, which costs the printer nothing.
type comments struct {
	src   []byte
	left  []text.Span
	owned map[commentKey][][]byte
}

func attachComments(l *layer) *comments {
	if len(l.Comments())+len(l.Remarks()) == 0 {
		return nil
	}
	c := &comments{src: l.Source(), left: l.Comments(), owned: map[commentKey][][]byte{}}
	// IDs follow the source, whatever edits have done to the order.
	open := []pbtext.ID{pbtext.Root}
	last, lastEnd := commentKey{ID: pbtext.Root, Slot: leading}, -1
	closeUpTo := func(parent pbtext.ID) {
		for block := open[len(open)-1]; block != parent; block = open[len(open)-1] {
			end := l.Span(block).End
			c.claim(end, last, lastEnd, commentKey{ID: block, Slot: closing})
			open, last, lastEnd = open[:len(open)-1], commentKey{ID: block, Slot: trailing}, end
		}
	}
	for id := pbtext.ID(1); int(id) < l.Len() && !l.IsNew(id) && l.ValueSpan(id).Start >= lastEnd; id++ {
		closeUpTo(l.Parent(id))
		span := l.ValueSpan(id)
		if l.Kind(id) == pbtext.Block {
			c.claim(span.Start, last, lastEnd, commentKey{ID: id, Slot: leading})
			open, last, lastEnd = append(open, id), commentKey{ID: id, Slot: opening}, span.Start+1
		} else {
			c.claim(span.End, last, lastEnd, commentKey{ID: id, Slot: leading})
			last, lastEnd = commentKey{ID: id, Slot: trailing}, span.End
		}
	}
	closeUpTo(pbtext.Root)
	c.claim(len(c.src), last, lastEnd, commentKey{ID: pbtext.Root, Slot: closing})
	maps.Copy(c.owned, l.Remarks())
	c.adoptFromRemoved(l)
	return c
}

// claim hands out the comments before an offset: to the last token if on its line, else to next.
func (c *comments) claim(before int, last commentKey, lastEnd int, next commentKey) {
	for ; len(c.left) > 0 && c.left[0].Start < before; c.left = c.left[1:] {
		span, owner := c.left[0], next
		if lastEnd >= 0 && len(bytes.Trim(c.src[lastEnd:span.Start], " \t,;]")) == 0 {
			owner = last
		}
		c.owned[owner] = append(c.owned[owner], bytes.TrimRight(c.src[span.Start:span.End], " \t"))
	}
}

// adoptFromRemoved keeps the comments of fields that a migration removed, at the end of their block.
func (c *comments) adoptFromRemoved(l *layer) {
	for id := pbtext.ID(1); int(id) < l.Len() && l.Edited(); id++ {
		home := id
		for at := id; at != pbtext.Root; at = l.Parent(at) {
			if l.Taken(at) {
				home = id
				break
			} else if l.Removed(at) {
				home = l.Parent(at)
			}
		}
		for s := leading; s <= trailing && home != id; s++ {
			key := commentKey{ID: home, Slot: closing}
			c.owned[key] = slices.Concat(c.owned[key], c.owned[commentKey{ID: id, Slot: s}])
		}
	}
}

func (c *comments) lines(out []byte, id pbtext.ID, s pbtext.Slot, depth int) []byte {
	if c == nil {
		return out
	}
	return c.appendLines(out, commentKey{ID: id, Slot: s}, depth)
}

func (c *comments) appendLines(out []byte, key commentKey, depth int) []byte {
	for _, comment := range c.owned[key] {
		out = append(append(appendIndent(out, depth), comment...), '\n')
	}
	return out
}

func (c *comments) sameLine(out []byte, id pbtext.ID, s pbtext.Slot) []byte {
	if c == nil {
		return out
	}
	for _, comment := range c.owned[commentKey{ID: id, Slot: s}] {
		out = append(append(out, ' '), comment...)
	}
	return out
}

// orphans prints the comments of a field that is left out, and those inside it
// unless it merges into a later block, which then prints them.
func (c *comments) orphans(out []byte, n Node, depth int) []byte {
	if c == nil {
		return out
	}
	id := n.id
	out = c.lines(c.lines(out, id, leading, depth), id, opening, depth)
	if parts := n.parts(); n.IsBlock() && parts[len(parts)-1] == id {
		for child := range n.Children() {
			out = c.orphans(out, child, depth)
		}
		for _, part := range parts {
			out = c.lines(out, part, closing, depth)
		}
	}
	return c.lines(out, id, trailing, depth)
}
