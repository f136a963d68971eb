package pbtext

import "github.com/refold/refold/internal/base/text"

// Slot is where a comment stands beside its field.
type Slot uint8

// The slots, in the order of the text.
const (
	Leading  Slot = iota // on the lines above
	Opening              // behind a block's opening brace
	Closing              // on the lines above a block's closing brace
	Trailing             // behind the value
)

// Anchor is one slot of one field.
type Anchor struct {
	ID   ID
	Slot Slot
}

// Remark gives a new field comments, each from its #.
func (t *Tree) Remark(at Anchor, comments ...[]byte) {
	if len(comments) == 0 {
		return
	}
	if t.remarks == nil {
		t.remarks = map[Anchor][][]byte{}
	}
	t.remarks[at] = append(t.remarks[at], comments...)
}

// Remarks returns the comments that Remark added.
func (t *Tree) Remarks() map[Anchor][][]byte { return t.remarks }

// TakeComments makes the comments directly above and behind a field go when it is removed, and returns them.
func (t *Tree) TakeComments(id ID) (above, behind [][]byte) {
	if t.taken == nil {
		t.taken = map[ID]text.Span{}
	}
	if t.IsNew(id) || t.InList(id) {
		t.taken[id] = t.Span(id)
		return t.remarks[Anchor{id, Leading}], t.remarks[Anchor{id, Trailing}]
	}
	own := t.Span(id)
	reach, taken := own, own
	if start, startsLine := t.lineStart(own.Start); startsLine {
		reach.Start = t.aboveComments(start)
	}
	if next, endsLine := t.nextLine(t.afterSeparator(own.End)); endsLine {
		reach.End = next
	}
	for _, c := range t.comments {
		if c.Start >= reach.Start && c.Start < own.Start {
			above, taken.Start = append(above, t.src[c.Start:c.End]), min(taken.Start, c.Start)
		} else if c.Start >= own.End && c.Start < reach.End {
			behind, taken.End = append(behind, t.src[c.Start:c.End]), c.End
		}
	}
	t.taken[id] = taken
	return above, behind
}

// Taken reports whether TakeComments was called on the field.
func (t *Tree) Taken(id ID) bool {
	_, taken := t.taken[id]
	return taken
}

// remarked reports whether a new block has a comment between its braces, so that it cannot go on one line.
func (t *Tree) remarked(id ID) bool {
	if t.remarks == nil {
		return false
	}
	found := len(t.remarks[Anchor{id, Opening}])+len(t.remarks[Anchor{id, Closing}]) > 0
	for child := t.First(id); child != Root && !found; child = t.Next(child) {
		found = len(t.remarks[Anchor{child, Leading}])+len(t.remarks[Anchor{child, Trailing}]) > 0 || t.remarked(child)
	}
	return found
}

func (r *renderer) remarkLines(out []byte, at Anchor, indent string) []byte {
	for _, comment := range r.remarks[at] {
		out = append(append(append(out, indent...), comment...), r.style.learn().ending...)
	}
	return out
}

func (r *renderer) remarkBehind(out []byte, at Anchor) []byte {
	for _, comment := range r.remarks[at] {
		out = append(append(out, ' '), comment...)
	}
	return out
}
