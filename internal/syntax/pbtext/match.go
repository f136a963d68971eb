package pbtext

import "bytes"

// A matcher compares each field with a tree as the parser reads it. The parser can then
// forget the field, so that verifying a huge file needs no second index.
type matcher struct {
	want     *Tree
	embedded map[ID][]byte    // the rendered text of the tree's edited layers
	next     [MaxDepth + 2]ID // by depth, the field that must come next
	differs  bool
}

// Matches reports whether the text has exactly the tree's fields and values, whatever its layout.
// It is false if a layer inside the tree was edited.
func (t *Tree) Matches(text []byte) bool {
	for _, layer := range t.layers {
		if layer.Edited() {
			return false
		}
	}
	same, err := t.matches(text, nil)
	return same && err == nil
}

func (t *Tree) matches(text []byte, embedded map[ID][]byte) (bool, *Error) {
	m := &matcher{want: t, embedded: embedded}
	m.next[0] = t.First(Root)
	err := (&Tree{src: text}).read(m, 8)
	return !m.differs && m.next[0] == Root, err
}

// field takes a whole scalar, or a block that has just opened.
func (m *matcher) field(read *Tree, id ID, depth int) {
	t, want := m.want, m.next[depth]
	if m.differs = m.differs || want == Root || t.Kind(want) != read.Kind(id) || !bytes.Equal(t.Name(want), read.Name(id)); m.differs {
		return
	}
	m.next[depth] = t.Next(want)
	switch text, edited := m.embedded[want]; {
	case t.Kind(want) == Block:
		m.next[depth+1] = t.First(want)
	case edited:
		m.differs = !bytes.Equal(text, read.Value(id))
	case t.nodes[want].state&(fresh|changed) == 0 && bytes.Equal(t.raw(want), read.raw(id)):
	default:
		m.differs = !bytes.Equal(t.Value(want), read.Value(id))
	}
}

// closed takes the end of a block at that depth.
func (m *matcher) closed(depth int) { m.differs = m.differs || m.next[depth+1] != Root }
