package document

import (
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// A copier prints a layer that already has the editor's layout and order. It copies the source in
// long runs, and stops only to spell a value again or to leave a default out.
type copier struct {
	*printer
	out    []byte
	copied int // how much of the source is dealt with
}

func (p *printer) copyTidy(out []byte) []byte {
	c := copier{printer: p, out: out}
	c.block(pbtext.Root, 0)
	c.skip(len(p.l.Source()), 0)
	return c.out
}

// skip copies the source up to start, and goes on from end.
func (c *copier) skip(start, end int) {
	c.out = append(c.out, c.l.Source()[c.copied:start]...)
	c.copied = end
}

func (c *copier) block(block pbtext.ID, depth int) (allDefault bool) {
	l, tree := c.l, c.l.Tree
	allDefault = true
	for id := tree.First(block); id != pbtext.Root; id = tree.Next(id) {
		f, printed, copied := l.catalog.FieldByID(tree.Tag(id)), len(c.out), c.copied
		var isDefault bool
		if word := tree.Word(id); isPlain(f, word) {
			isDefault = string(word) == f.Default
		} else if c.judgeForm(id, f); tree.Kind(id) == pbtext.Block {
			isDefault = c.block(id, depth+1)
		} else {
			value := tree.ValueSpan(id)
			c.skip(value.Start, value.End)
			c.out, isDefault = c.scalar(c.out, id, f)
		}
		if !isDefault || f.Is(schema.Repeated|schema.Oneof) {
			allDefault = false
		} else if omissible(f) && (f.Kind != schema.Block || !(Node{l, id}).masksScale()) {
			lines := tree.Lines(id, depth)
			c.out = c.out[:printed]
			c.copied = copied
			c.skip(lines.Start, lines.End)
		}
	}
	return allDefault
}
