package pbtext

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/text"
)

// Render returns the source with every edit made. Each edited layer is parsed again
// and compared with its tree, so text that would mean anything else is never returned.
func (t *Tree) Render() ([]byte, error) {
	if !t.Edited() {
		return t.src, nil
	}
	out, _, err := t.render()
	return out, err
}

func (t *Tree) render() ([]byte, []text.Splice, error) {
	r := renderer{Tree: t, style: style{tree: t}, embedded: map[ID][]byte{}}
	r.block(Root)
	if r.err != nil {
		return nil, nil, r.err
	}
	splices := r.settled()
	out, err := text.Apply(t.src, splices)
	if err != nil {
		return nil, nil, fmt.Errorf("the edit failed its own check: %w", err)
	}
	same, syntax := t.matches(out, r.embedded)
	if syntax != nil {
		return nil, nil, fmt.Errorf("the edit failed its own check: %w", syntax)
	}
	if !same {
		return nil, nil, errors.New("the edit failed its own check: the new text means something else")
	}
	return out, splices, nil
}

// A renderer collects the splices of one layer. It works as if the source ended in a
// line break; settled takes that break away again.
type renderer struct {
	*Tree
	style    style
	splices  []text.Splice
	embedded map[ID][]byte
	err      error
}

// An item is one field as the source has it: a node, or a whole bracketed list.
type item struct {
	text.Span
	removed bool
}

func (r *renderer) replace(start, end int, replacement []byte) {
	r.splices = append(r.splices, text.Splice{Start: start, End: end, Text: replacement})
}

// replaceApart is replace for text that might run into a name directly behind it, as in a:"x"b:1.
func (r *renderer) replaceApart(start, end int, replacement []byte) {
	if end < len(r.src) && class[r.src[end]]&wordByte != 0 {
		replacement = append(replacement, ' ')
	}
	r.replace(start, end, replacement)
}

func (r *renderer) block(parent ID) {
	var (
		pending []ID // new and moved fields that wait for a place
		kept    item // the last field that stays
		hasKept bool
		erased  item // removed fields that share a line
	)
	for id := r.nodes[parent].first; id != Root; id = r.nodes[id].next {
		n := &r.nodes[id]
		if n.state&(fresh|moved) != 0 {
			if n.state&removed == 0 {
				pending = append(pending, id)
			}
			continue
		}
		current := item{text.Span{Start: int(n.name), End: int(n.end)}, n.state&removed != 0}
		if span, taken := r.taken[id]; taken && current.removed {
			current.Span = span
		}
		if n.state&inList != 0 {
			l := r.listAt(id)
			current, pending = r.list(l, pending)
			id = l.last
		} else if n.state&(dirty|removed) == dirty {
			r.inside(id)
		}
		if current.removed && erased.removed && r.sameLine(r.afterSeparator(erased.End), current.Start) {
			erased.End = current.End
			continue
		}
		if erased.removed {
			r.erase(parent, erased.Span, kept, hasKept)
			erased = item{}
		}
		if current.removed {
			erased = current
			continue
		}
		if len(pending) > 0 && hasKept {
			r.insertAfter(parent, kept.Span, pending)
		} else if len(pending) > 0 {
			r.insertBefore(parent, current.Span, pending)
		}
		kept, hasKept, pending = current, true, pending[:0]
	}
	if erased.removed {
		r.erase(parent, erased.Span, kept, hasKept)
	}
	if len(pending) > 0 && hasKept {
		r.insertAfter(parent, kept.Span, pending)
	} else if len(pending) > 0 {
		r.insertIntoEmpty(parent, pending)
	}
}

// inside renders the edits within a node of the source.
func (r *renderer) inside(id ID) {
	n := &r.nodes[id]
	switch layer := r.layers[id]; {
	case n.state&changed != 0:
		r.replaceApart(int(n.value), int(n.end), r.scalar(nil, id, r.indentAt(int(n.name)), false))
	case n.kind == Block:
		r.block(id)
	case layer != nil && layer.Edited():
		inner := r.renderLayer(id)
		style := r.style.literals(id, r.indentAt(int(n.name)))
		r.splices = append(r.splices, style.carryOut(r.src, r.ValueSpan(id), layer.src, inner)...)
	}
}

func (r *renderer) renderLayer(id ID) []text.Splice {
	out, splices, err := r.layers[id].render()
	if err != nil {
		r.err = err
	}
	r.embedded[id] = out
	return splices
}

// edited returns a stretch of a source node with the edits inside the node made.
func (r *renderer) edited(id ID, start int) []byte {
	outside := r.splices
	r.splices = nil
	r.inside(id)
	for i := range r.splices {
		r.splices[i].Start -= start
		r.splices[i].End -= start
	}
	out, err := text.Apply(r.src[start:r.nodes[id].end], r.splices)
	if err != nil {
		r.err = err
	}
	r.splices = outside
	return out
}

// erase deletes fields that share a line. Comments outside them stay.
func (r *renderer) erase(parent ID, span text.Span, previous item, hasPrevious bool) {
	end := r.afterSeparator(span.End)
	rest := r.skipIndent(end)
	lineStart, startsLine := r.lineStart(span.Start)
	switch next, endsLine := r.nextLine(end); {
	case startsLine && endsLine && (rest == len(r.src) || r.src[rest] != '#'):
		r.replace(lineStart, next, nil)
	case hasPrevious && r.sameLine(previous.End, span.Start):
		r.replaceApart(previous.End, span.End, nil)
	case !startsLine && (endsLine || r.closes(parent, rest)):
		r.replace(len(bytes.TrimRight(r.src[:span.Start], " \t")), end, nil)
	default:
		r.replace(span.Start, rest, nil)
	}
}

func (r *renderer) closes(block ID, at int) bool {
	return block != Root && at == int(r.nodes[block].end)-1
}

func (r *renderer) insertAfter(parent ID, anchor text.Span, ids []ID) {
	if next, endsLine := r.nextLine(r.afterSeparator(anchor.End)); endsLine {
		indent := r.indentAt(anchor.Start)
		if parent != Root && r.sameLine(int(r.nodes[parent].value), anchor.Start) {
			indent += r.style.indent()
		}
		r.replace(next, next, r.printLines(ids, indent))
		return
	}
	gap := r.style.inlineGap(parent)
	r.replaceApart(anchor.End, anchor.End, r.printInline([]byte(gap), ids, gap))
}

func (r *renderer) insertBefore(parent ID, anchor text.Span, ids []ID) {
	if start, startsLine := r.lineStart(anchor.Start); startsLine {
		start = r.aboveComments(start)
		r.replace(start, start, r.printLines(ids, r.indentAt(anchor.Start)))
		return
	}
	gap := r.style.inlineGap(parent)
	r.replace(anchor.Start, anchor.Start, append(r.printInline(nil, ids, gap), gap...))
}

func (r *renderer) insertIntoEmpty(parent ID, ids []ID) {
	if parent == Root {
		end := len(r.src)
		if end > r.start() && r.src[end-1] != '\n' {
			end++
		}
		r.replace(end, end, r.printLines(ids, ""))
		return
	}
	open, closer := int(r.nodes[parent].value)+1, int(r.nodes[parent].end)-1
	if start, startsLine := r.lineStart(closer); startsLine {
		r.replace(start, start, r.printLines(ids, r.indentAt(closer)+r.style.indent()))
		return
	}
	var out []byte
	if r.src[open] == ' ' {
		out = append(out, ' ')
	}
	out = r.printInline(out, ids, r.style.inlineGap(parent))
	if r.src[open] != ' ' && slices.ContainsFunc(r.emptyLists, func(l EmptyList) bool { return l.Parent == parent }) {
		out = append(out, ' ') // the block only seems empty
	}
	r.replace(open, open, out)
}

// settled returns the splices sorted, with neighbours joined, for the source as it really ends.
func (r *renderer) settled() []text.Splice {
	text.Sort(r.splices)
	joined := r.splices[:0]
	for _, s := range r.splices {
		if n := len(joined); n > 0 && joined[n-1].End == s.Start {
			joined[n-1].End = s.End
			joined[n-1].Text = append(joined[n-1].Text, s.Text...)
		} else {
			joined = append(joined, s)
		}
	}
	if len(joined) == 0 || joined[len(joined)-1].End <= len(r.src) {
		return joined
	}
	last, ending := &joined[len(joined)-1], []byte(text.LineEnding(r.src))
	last.End = len(r.src)
	switch {
	case last.Start > len(r.src):
		last.Start, last.Text = len(r.src), slices.Concat(ending, bytes.TrimSuffix(last.Text, ending))
	case len(last.Text) > 0:
		last.Text = bytes.TrimSuffix(last.Text, ending)
	default:
		last.Start = len(bytes.TrimSuffix(bytes.TrimSuffix(r.src[:last.Start], []byte("\n")), []byte("\r")))
	}
	return joined
}
