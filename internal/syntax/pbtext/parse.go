package pbtext

import (
	"bytes"

	"github.com/refold/refold/internal/base/text"
)

// Limits, far above any real file.
const (
	MaxDepth = 100     // blocks inside blocks in one layer, as in protobuf's own readers
	MaxSize  = 1 << 30 // keeps every offset within 32 bits
)

const (
	spaceByte = 1 << iota
	nameStartByte
	wordByte
	stringStopByte
)

var class = func() (table [256]uint8) {
	for _, c := range " \t\r\n\v\f" {
		table[c] |= spaceByte
	}
	for c := 'a'; c <= 'z'; c++ {
		table[c] |= nameStartByte | wordByte
		table[c-'a'+'A'] |= nameStartByte | wordByte
	}
	table['_'] |= nameStartByte | wordByte
	for _, c := range "0123456789.+-" {
		table[c] |= wordByte
	}
	for _, c := range "\"'\\\n" {
		table[c] |= stringStopByte
	}
	return table
}()

// Parse indexes src, reading past a byte-order mark. The tree keeps src, which must not change.
func Parse(src []byte) (*Tree, *Error) { return (*Room)(nil).Parse(src) }

// Parse is the function Parse, with the memory of the tree and its layers taken from the room.
func (r *Room) Parse(src []byte) (*Tree, *Error) {
	t := &Tree{src: src, room: r}
	if err := t.parse(); err != nil {
		return nil, err
	}
	return t, nil
}

type parser struct {
	*Tree
	err     *Error
	match   *matcher // if set, fields are compared and not kept
	outside bool     // the error's span is already in the outermost source
}

func (t *Tree) parse() *Error {
	// The editor gives each field and each closing brace a line, so this is nearly always the only allocation.
	fields := bytes.Count(t.src, []byte{'\n'})
	if t.outer == nil { // embedded data may have many braces in one line
		fields = max(fields-bytes.Count(t.src, []byte{'}'}), fields/2)
	}
	// A little is spare for edits, and blank lines must not reserve more than could be used.
	return t.read(nil, min(fields+fields/32, len(t.src)/8)+4)
}

func (t *Tree) read(match *matcher, fields int) *Error {
	if len(t.src) > MaxSize {
		return &Error{Cause: TooLarge, Message: "the file is larger than 1 GiB"}
	}
	root := node{end: uint32(len(t.src))}
	t.nodes = append(t.room.forNodes(fields), root)
	p := parser{Tree: t, match: match}
	if match == nil {
		if t.tidy = p.readTidy(); t.tidy {
			return nil
		}
		t.nodes, t.comments, p.err = append(t.nodes[:0], root), nil, nil
	}
	if p.fields(Root, t.start(), 0, 0); p.err != nil && !p.outside {
		p.err.Span = t.OuterSpan(p.err.Span)
	}
	return p.err
}

// start is the offset of the first byte of text. Only a file may have a byte-order mark.
func (t *Tree) start() int {
	if t.outer != nil {
		return 0
	}
	return text.BOMLength(t.src)
}

// fields reads up to and including the closer, which is 0 for the end of the source.
func (p *parser) fields(parent ID, at int, closer byte, depth int) int {
	src, last := p.src, Root
	for {
		if at = p.skip(at); at == len(src) {
			if closer != 0 {
				p.unclosed(parent)
			}
			return at
		}
		name := at
		if src[at] == closer && closer != 0 {
			return at + 1
		} else if at = nameEnd(src, at); at == name {
			p.notAField(at, closer)
			return at
		}
		at = p.skip(at)
		colon := at < len(src) && src[at] == ':'
		if colon {
			at = p.skip(at + 1)
		}
		if p.match != nil {
			p.nodes, last = p.nodes[:parent+1], Root
		}
		if at < len(src) && src[at] == '[' {
			at, last = p.list(parent, last, name, at, colon, depth)
		} else {
			at, last = p.value(parent, last, name, at, colon, depth)
		}
		if p.err != nil {
			return at
		}
		if at = p.skip(at); at < len(src) && (src[at] == ',' || src[at] == ';') {
			at++
		}
	}
}

func (t *Tree) add(parent, last ID, name, value int) ID {
	id := ID(len(t.nodes))
	t.nodes = append(t.nodes, node{})
	n := &t.nodes[id] // filled in place, which is faster than copying it in
	if n.name, n.value, n.parent = uint32(name), uint32(value), parent; last == Root {
		t.nodes[parent].first = id
	} else {
		t.nodes[last].next = id
	}
	return id
}

func (p *parser) list(parent, last ID, name, at int, colon bool, depth int) (int, ID) {
	if at = p.skip(at + 1); at < len(p.src) && p.src[at] == ']' {
		p.emptyLists = append(p.emptyLists, EmptyList{parent, text.Span{Start: name, End: nameEnd(p.src, name)}, colon})
		return at + 1, last
	}
	for {
		if at, last = p.value(parent, last, name, at, colon, depth); p.err != nil {
			return at, last
		}
		p.nodes[last].state |= inList
		at = p.skip(at)
		switch {
		case at < len(p.src) && p.src[at] == ']':
			return at + 1, last
		case at < len(p.src) && p.src[at] == ',':
			at = p.skip(at + 1)
		default:
			p.unexpected(at, `"," or "]"`)
			return at, last
		}
	}
}

func (p *parser) value(parent, last ID, name, at int, colon bool, depth int) (int, ID) {
	src, id := p.src, p.add(parent, last, name, at)
	var c byte
	if at < len(src) {
		c = src[at]
	}
	switch {
	case c == '{' || c == '<':
		if depth == MaxDepth {
			p.fail(at, TooLarge, "blocks are nested more than %d deep", MaxDepth)
			return at, id
		}
		if p.match != nil {
			p.match.field(p.Tree, id, depth)
		}
		at = p.fields(id, at+1, c+2, depth+1) // each closer is two code points after its opener
	case !colon:
		p.noColon(name, at)
	case class[c]&wordByte != 0:
		p.nodes[id].kind = Word
		for at++; at < len(src) && class[src[at]]&wordByte != 0; at++ {
		}
	case c == '"' || c == '\'':
		p.nodes[id].kind = String
		at = p.literals(id, at)
	default:
		p.unexpected(at, "a value for "+string(p.Name(id)))
	}
	switch p.nodes[id].end = uint32(at); {
	case p.match == nil || p.err != nil:
	case p.Kind(id) == Block:
		p.match.closed(depth)
	default:
		p.match.field(p.Tree, id, depth)
	}
	return at, id
}

// literals reads a run of adjacent strings and returns the end of the last.
func (p *parser) literals(id ID, at int) int {
	src := p.src
	for {
		open, quote := at, src[at]
		for at++; ; {
			for at < len(src) && class[src[at]]&stringStopByte == 0 {
				at++
			}
			if at == len(src) || src[at] == '\n' {
				p.unterminated(open, at)
				return at
			}
			if src[at] == quote {
				break
			}
			if src[at] != '\\' {
				at++
				continue
			}
			p.nodes[id].state |= escaped
			if at+1 < len(src) && unescaped[src[at+1]] != 0 {
				at += 2
			} else if _, _, size := numericEscape(src[at:]); size > 0 {
				at += size
			} else {
				p.badEscape(open, at)
				return at
			}
		}
		at++
		next := skipBlank(src, at)
		if next == len(src) || (src[next] != '"' && src[next] != '\'') {
			return at
		}
		p.nodes[id].state |= escaped
		at = p.skip(at)
	}
}

// skip passes white space and comments, and records the comments.
func (p *parser) skip(at int) int {
	src := p.src
	for at < len(src) {
		if c := src[at]; class[c]&spaceByte != 0 {
			at++
		} else if c == '#' {
			at = p.comment(at)
		} else {
			break
		}
	}
	return at
}

func (p *parser) comment(at int) int {
	end := lineEnd(p.src, at)
	p.comments = append(p.comments, text.Span{Start: at, End: end})
	return end
}

// skipBlank passes white space and comments.
func skipBlank(src []byte, at int) int {
	for at < len(src) {
		if c := src[at]; class[c]&spaceByte != 0 {
			at++
		} else if c == '#' {
			at = lineEnd(src, at)
		} else {
			break
		}
	}
	return at
}

// lineEnd returns where the line's ending starts. A lone CR ends a comment too, as in Java.
func lineEnd(src []byte, at int) int {
	for at < len(src) && src[at] != '\n' && src[at] != '\r' {
		at++
	}
	return at
}

// nameEnd returns the end of the field name or [extension.name] at the offset; at itself if there is none.
func nameEnd(src []byte, at int) int {
	end := at + 1
	if src[at] == '[' {
		for end < len(src) && (class[src[end]]&wordByte != 0 || src[end] == '/') {
			end++
		}
		if end == len(src) || src[end] != ']' || class[src[at+1]]&nameStartByte == 0 {
			return at
		}
		return end + 1
	}
	if class[src[at]]&nameStartByte == 0 {
		return at
	}
	for end < len(src) && class[src[end]]&wordByte != 0 {
		end++
	}
	return end
}

// IsWord reports whether s can stand as a value without quotes.
func IsWord(s string) bool {
	for i := range len(s) {
		if class[s[i]]&wordByte == 0 {
			return false
		}
	}
	return s != ""
}

// IsName reports whether s can be a field name.
func IsName(s string) bool { return s != "" && nameEnd([]byte(s), 0) == len(s) }
