package document

import (
	"bytes"
	"slices"
	"sync"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Format prints the document under the editor's general rules. Meaning, comments, unknown
// fields and CRLF line endings stay; a byte-order mark goes. A value of the wrong type is an error.
func (d *Document) Format() ([]byte, error) {
	if err := d.Err(); err != nil {
		return nil, err
	}
	out, err := d.Root().Format()
	if text.LineEnding(d.src) == "\r\n" {
		out = bytes.ReplaceAll(out, []byte("\n"), []byte("\r\n"))
	}
	return out, err
}

// Format prints the message of a file, or of embedded data, as a file of its own. The caller must not change the text.
func (n Node) Format() ([]byte, error) { return n.format(pbtext.EditorBreak) }

// FormatAsObjectData prints a game object as it stands inside a collection.
func (n Node) FormatAsObjectData() ([]byte, error) { return n.format("") }

func (n Node) format(split string) ([]byte, error) {
	p, _ := printers.Get().(*printer)
	defer func() {
		*p = printer{spare: p.spare}
		printers.Put(p)
	}()
	out := p.borrow(n.l, split)
	if p.faulty.Exists() {
		f := p.faulty.Finding()
		f.Rule, f.Message = "value-type", p.faulty.Problem()
		return nil, f
	}
	if src := n.l.Source(); bytes.Equal(out, src) {
		return src[:len(src):len(src)], nil
	}
	if cap(out) > mostSpare { // it was not kept
		return out, nil
	}
	return bytes.Clone(out), nil
}

// printers keeps buffers from one file to the next.
var printers = sync.Pool{New: func() any { return new(printer) }}

const mostSpare = 1 << 20

// borrow prints a layer into a buffer that is valid until the printer's next use.
func (p *printer) borrow(l *layer, split string) []byte {
	var buffer []byte
	if n := len(p.spare); n > 0 {
		buffer, p.spare = p.spare[n-1], p.spare[:n-1]
	}
	size := len(l.Source())
	if buffer = p.layer(slices.Grow(buffer, size+size/16), l, split); cap(buffer) <= mostSpare {
		p.spare = append(p.spare, buffer[:0])
	}
	return buffer
}

type printer struct {
	l        *layer
	split    string
	comments *comments
	faulty   Node     // the first value that does not suit its field
	spare    [][]byte // buffers that are free
}

func (p *printer) layer(out []byte, l *layer, split string) []byte {
	outerLayer, outerSplit, outerComments := p.l, p.split, p.comments
	p.l, p.split, p.comments = l, split, attachComments(l)
	if l.Tidy() && !l.unsorted && !l.repeats && !l.Edited() {
		out = p.copyTidy(out)
	} else {
		out, _ = p.fields(out, pbtext.Root, 0)
	}
	p.l, p.split, p.comments = outerLayer, outerSplit, outerComments
	return out
}

// fields prints what a block holds, and reports whether all of it is at its default.
func (p *printer) fields(out []byte, block pbtext.ID, depth int) (_ []byte, allDefault bool) {
	l := p.l
	allDefault = true
	if p.inOrder(block) {
		for id := l.First(block); id != pbtext.Root; id = l.Next(id) {
			var isDefault bool
			out, isDefault = p.field(out, id, depth)
			allDefault = allDefault && isDefault
		}
		return p.comments.lines(out, block, closing, depth), allDefault
	}
	for _, child := range p.sorted(block) {
		if !child.Counts() {
			if !p.faulty.Exists() && child.Problem() != "" {
				p.faulty = child
			}
			out = p.comments.orphans(out, child, depth)
			continue
		}
		var isDefault bool
		out, isDefault = p.field(out, child.id, depth)
		allDefault = allDefault && isDefault
	}
	for _, part := range (Node{l, block}).parts() {
		out = p.comments.lines(out, part, closing, depth)
	}
	return out, allDefault
}

// inOrder reports whether a block can be printed as it stands, which is the usual case.
func (p *printer) inOrder(block pbtext.ID) bool {
	l, previous := p.l, uint16(0)
	if !l.unsorted && !l.Edited() {
		return !l.repeats
	}
	for id := l.First(block); id != pbtext.Root; id = l.Next(id) {
		tag := l.Tag(id)
		if tag < previous || tag != 0 && l.catalog.FieldByID(tag).Is(schema.Map|schema.Oneof) && l.Next(id) != pbtext.Root {
			return false
		}
		previous = tag
	}
	return !l.repeats
}

// sorted returns a block's fields in the editor's order. An unknown field stays behind
// the one that it follows, and its later values go with it, so that they keep their order.
func (p *printer) sorted(block pbtext.ID) []Node {
	type ranked struct {
		Node
		rank uint16
		key  string
	}
	var children []ranked
	var last ranked
	unknown := map[string]ranked{}
	for child := range (Node{p.l, block}).Children() {
		if last.Node = child; child.Field() != nil && !child.Counts() { // it is not printed, so nothing can follow it
			children = append(children, ranked{child, child.Field().ID, ""})
			continue
		} else if child.Field() != nil {
			last.rank, last.key = child.Field().ID, ""
			if child.Field().Is(schema.Map) {
				last.key = child.Key()
			}
		} else if first, seen := unknown[child.Name()]; seen {
			last.rank, last.key = first.rank, first.key
		} else {
			unknown[child.Name()] = last
		}
		children = append(children, last)
	}
	slices.SortStableFunc(children, func(a, b ranked) int {
		if a.rank != b.rank {
			return int(a.rank) - int(b.rank)
		}
		return bytes.Compare([]byte(a.key), []byte(b.key))
	})
	nodes := make([]Node, len(children))
	for i, child := range children {
		nodes[i] = child.Node
	}
	return nodes
}

func (p *printer) field(out []byte, id pbtext.ID, depth int) (_ []byte, isDefault bool) {
	l, start := p.l, len(out)
	f := l.catalog.FieldByID(l.Tag(id))
	out = appendIndent(p.comments.lines(out, id, leading, depth), depth)
	if f == nil {
		out = append(out, l.Name(id)...)
	} else {
		out = append(out, f.Name...)
		p.judgeForm(id, f)
	}
	if l.Kind(id) == pbtext.Block {
		out = append(p.comments.sameLine(append(out, ' ', '{'), id, opening), '\n')
		out, isDefault = p.fields(out, id, depth+1)
		out = append(appendIndent(out, depth), '}')
	} else {
		out, isDefault = p.scalar(append(out, ':', ' '), id, f)
	}
	if isDefault = isDefault && f != nil && !f.Is(schema.Repeated|schema.Oneof); isDefault && omissible(f) && !(Node{l, id}).masksScale() {
		return p.comments.orphans(out[:start], Node{l, id}, depth), true
	}
	return append(p.comments.sameLine(out, id, trailing), '\n'), isDefault
}

// judgeForm notes a block, string, word or list where the field takes another.
func (p *printer) judgeForm(id pbtext.ID, f *schema.Field) {
	if (p.l.Kind(id) != formOf(f) || p.l.InList(id) && !f.Is(schema.Repeated)) && !p.faulty.Exists() {
		p.faulty = Node{p.l, id}
	}
}

func (p *printer) scalar(out []byte, id pbtext.ID, f *schema.Field) (_ []byte, atDefault bool) {
	l := p.l
	if l.Kind(id) == pbtext.String {
		if f != nil && f.Is(embedding) {
			return p.data(out, Node{l, id}), false
		}
		decoded := l.Value(id)
		return pbtext.AppendQuoted(out, decoded, p.split), f != nil && string(decoded) == f.Default
	}
	word := l.Value(id)
	if f != nil {
		if spelled, ok := appendCanonical(out, f, word); ok {
			return spelled, isDefault(f, spelled[len(out):])
		} else if !(Node{l, id}).UnknownEnum() && !p.faulty.Exists() {
			p.faulty = Node{l, id}
		}
	}
	return append(out, word...), false
}

func (p *printer) data(out []byte, data Node) []byte {
	inner := data.Opened()
	if inner.Message() == nil {
		return pbtext.AppendQuoted(out, []byte(data.currentText()), p.split)
	}
	split := pbtext.EditorBreak
	if data.Field().Is(schema.EmbedsObject) {
		split = ""
	}
	return pbtext.AppendQuoted(out, p.borrow(inner.l, split), p.split)
}

func appendIndent(out []byte, depth int) []byte {
	for range depth {
		out = append(out, ' ', ' ')
	}
	return out
}
