package pbtext

import "github.com/refold/refold/internal/base/text"

// This file is the short way through text that has the editor's layout, as nearly all does.

// Tidy reports whether the source has the editor's layout: "name: value", "name {" and "}" on lines
// of their own, two spaces of indentation for each level, LF endings, and nothing else.
func (t *Tree) Tidy() bool { return t.tidy }

// Lines returns the whole lines of a node of a tidy source, which is that many blocks deep.
func (t *Tree) Lines(id ID, depth int) text.Span {
	n := &t.nodes[id]
	return text.Span{Start: int(n.name) - 2*depth, End: int(n.end) + 1}
}

// readTidy indexes the source just as fields would, or gives up at the first thing that is not tidy.
func (p *parser) readTidy() bool {
	src, nodes := p.src, p.nodes
	if len(src) == 0 || src[len(src)-1] != '\n' { // which stops every scan below
		return false
	}
	parent, last, indent := Root, Root, 0
	for at := 0; at < len(src); at++ {
		name := at + indent
		for src[at] == ' ' {
			at++
		}
		if at != name || class[src[at]]&nameStartByte == 0 {
			if at != name-2 || src[at] != '}' || src[at+1] != '\n' {
				return false
			}
			at++
			nodes[parent].end = uint32(at)
			parent, last, indent = nodes[parent].parent, parent, indent-2
			continue
		}
		for at++; class[src[at]]&wordByte != 0; at++ {
		}
		id := ID(len(nodes))
		if len(nodes) == cap(nodes) {
			nodes = append(nodes, node{})
		}
		nodes = nodes[:id+1]
		n := &nodes[id]
		if n.name, n.parent = uint32(name), parent; last == Root {
			nodes[parent].first = id
		} else {
			nodes[last].next = id
		}
		switch last = id; {
		case src[at] == ' ' && src[at+1] == '{' && indent < 2*MaxDepth:
			n.value = uint32(at + 1)
			at, parent, last, indent = at+2, id, Root, indent+2
		case src[at] != ':' || src[at+1] != ' ':
			return false
		case class[src[at+2]]&wordByte != 0:
			n.kind, n.value = Word, uint32(at+2)
			for at += 3; class[src[at]]&wordByte != 0; at++ {
			}
		case src[at+2] == '"':
			p.nodes, n.kind, n.value = nodes, String, uint32(at+2)
			if at = p.literals(id, at+2); p.err != nil || p.comments != nil {
				return false
			}
		default:
			return false
		}
		if n.end = uint32(at); src[at] != '\n' {
			return false
		}
	}
	p.nodes = nodes
	return parent == Root
}
