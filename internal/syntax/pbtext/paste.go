package pbtext

import "bytes"

// An original is the field of another tree that a node was pasted from.
type original struct {
	tree *Tree
	id   ID
}

// Paste makes a scalar, or a new block, say what a field of an unedited tree says, in the same bytes.
// Only line endings and indentation follow the new place. What is edited afterwards is spelled anew, and the rest stays.
func (t *Tree) Paste(id ID, from *Tree, source ID) {
	if from.Kind(source) != Block {
		t.SetValue(id, from.Kind(source), from.Value(source))
	}
	for child := t.First(id); child != Root; child = t.Next(child) {
		t.Remove(child)
	}
	if t.pasted == nil {
		t.pasted = map[ID]original{}
	}
	t.copyBelow(id, original{from, source})
}

func (t *Tree) copyBelow(id ID, o original) {
	t.pasted[id] = o
	last := Root
	for child := o.tree.First(o.id); child != Root; child = o.tree.Next(child) {
		last = t.Insert(id, last, string(o.tree.Name(child)), o.tree.Kind(child), o.tree.Value(child))
		t.copyBelow(last, original{o.tree, child})
	}
}

// stillSays reports whether a node says what its original does.
func (t *Tree) stillSays(id ID, o original) bool {
	if layer := t.layers[id]; o.tree == nil || layer != nil && layer.Edited() || t.Kind(id) != o.tree.Kind(o.id) ||
		!bytes.Equal(t.Name(id), o.tree.Name(o.id)) || !bytes.Equal(t.Value(id), o.tree.Value(o.id)) {
		return false
	}
	mine, theirs := t.First(id), o.tree.First(o.id)
	for mine != Root && theirs != Root && t.stillSays(mine, original{o.tree, theirs}) {
		mine, theirs = t.Next(mine), o.tree.Next(theirs)
	}
	return mine == Root && theirs == Root
}

// printPasted prints a node as its original has it, from its name or from its value, unless it was edited since.
func (r *renderer) printPasted(out []byte, id ID, indent string, withName bool) (_ []byte, printed bool) {
	o := r.pasted[id]
	if !r.stillSays(id, o) || withName && o.tree.InList(o.id) {
		return out, false
	}
	span := o.tree.ValueSpan(o.id)
	if withName {
		span = o.tree.Span(o.id)
	}
	formerIndent, first := []byte(o.tree.indentAt(span.Start)), true
	for line := range bytes.Lines(o.tree.src[span.Start:span.End]) {
		line, ended := bytes.CutSuffix(line, []byte("\n"))
		line = bytes.TrimSuffix(line, []byte("\r"))
		if rest, indented := bytes.CutPrefix(line, formerIndent); indented && !first && len(rest) > 0 {
			out, line = append(out, indent...), rest
		}
		if out, first = append(out, line...), false; ended {
			out = append(out, r.style.learn().ending...)
		}
	}
	return out, true
}
