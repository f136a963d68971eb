package pbtext

import (
	"bytes"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// A style is the habits of one layer, learnt from its source when new text first needs them.
// Where the source shows none, they are the editor's.
type style struct {
	tree *Tree

	learnt        bool
	ending        string
	unit          string          // one level of indentation
	beforeBrace   string          // between a block's name and its brace
	oneLine       map[string]bool // by name: whether such blocks stand on one line
	oneLineLeaves bool            // the same, for unseen blocks of numbers
	padding, gap  string          // inside the braces of a one-line block; between its fields
	strings       literalStyle
	stringsKnown  bool
}

// sampleSize bounds the nodes that are looked at, so that a small edit of a huge file stays cheap.
const sampleSize = 2000

func (s *style) learn() *style {
	if s.learnt {
		return s
	}
	t := s.tree
	*s = style{tree: t, learnt: true, ending: text.LineEnding(t.src), oneLine: map[string]bool{}, padding: " ", gap: " "}
	leafSeen := false
	for id := ID(1); id < ID(min(len(t.nodes), sampleSize)) && !t.IsNew(id); id++ {
		n := &t.nodes[id]
		if n.kind == String && n.state&(escaped|changed) == escaped && !s.stringsKnown {
			s.strings, s.stringsKnown = literalStyleOf(t.raw(id))
		}
		if n.kind != Block || n.state&inList != 0 {
			continue
		}
		name := string(t.Name(id))
		if between := string(t.src[int(n.name)+len(name) : n.value]); s.beforeBrace == "" && strings.Trim(between, ": ") == "" {
			s.beforeBrace = between + "{"
		}
		if int(id)+1 == len(t.nodes) || t.nodes[id+1].parent != id || t.IsNew(id+1) {
			continue
		}
		oneLine := t.sameLine(int(n.value), int(n.end))
		if _, seen := s.oneLine[name]; !seen {
			s.oneLine[name] = oneLine
		}
		if !leafSeen && t.holdsOnlyWords(id) {
			leafSeen, s.oneLineLeaves = true, oneLine
		}
		s.learnFromBlock(id, oneLine)
	}
	if s.unit == "" {
		s.unit = "  "
	}
	if s.beforeBrace == "" {
		s.beforeBrace = " {"
	}
	return s
}

func (s *style) learnFromBlock(id ID, oneLine bool) {
	t := s.tree
	child := int(t.nodes[id+1].name)
	if oneLine {
		if child == int(t.nodes[id].value)+1 {
			s.padding = ""
		}
		if gap := t.gapIn(id); gap != "" {
			s.gap = gap
		}
	} else if _, first := t.lineStart(child); first && s.unit == "" {
		if unit, deeper := strings.CutPrefix(t.indentAt(child), t.indentAt(int(t.nodes[id].name))); deeper {
			s.unit = unit
		}
	}
}

func (t *Tree) holdsOnlyWords(block ID) bool {
	for id := t.First(block); id != Root; id = t.Next(id) {
		if t.Kind(id) != Word {
			return false
		}
	}
	return true
}

// gapIn returns what parts the first two fields of a block, if they share a line.
func (t *Tree) gapIn(block ID) string {
	var pair []*node
	for id := t.nodes[block].first; id != Root && len(pair) < 2; id = t.nodes[id].next {
		if n := &t.nodes[id]; n.state&(fresh|moved) == 0 {
			pair = append(pair, n)
		}
	}
	if len(pair) < 2 {
		return ""
	}
	a, b := pair[0], pair[1]
	if (a.state|b.state)&inList != 0 || len(bytes.Trim(t.src[a.end:b.name], ",; \t")) > 0 {
		return ""
	}
	return string(t.src[a.end:b.name])
}

func (s *style) indent() string { return s.learn().unit }

func (s *style) inlineGap(block ID) string {
	if gap := s.tree.gapIn(block); gap != "" {
		return gap
	}
	return s.learn().gap
}

// onOneLine reports whether a new block should stand on one line.
func (s *style) onOneLine(id ID) bool {
	if oneLine, seen := s.learn().oneLine[string(s.tree.Name(id))]; seen {
		return oneLine
	}
	return s.oneLineLeaves && s.tree.holdsOnlyWords(id)
}

// literals returns the layout for a string: its own, or else that of the layer's other strings.
func (s *style) literals(id ID, indent string) literalStyle {
	t := s.tree
	if !t.IsNew(id) {
		if own, known := literalStyleOf(t.raw(id)); known {
			return own
		}
	}
	switch s.learn(); {
	case s.stringsKnown:
		return s.strings
	case t.KeepStringsWhole:
		return literalStyle{}
	case s.unit == "  ":
		indent = "  " // the editor's, at any depth
	}
	return literalStyle{gap: s.ending + indent, splitPairs: true, emptyLast: true}
}
