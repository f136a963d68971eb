package lua

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/text"
)

// parsers keeps the arrays that grow during a parse, so that a file allocates only their final size.
var parsers = sync.Pool{New: func() any { return &parser{symbols: map[string]int32{}} }}

// Parse reads a whole file. It always returns a tree.
func Parse(src []byte) *File {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	file := &File{src: string(src[:min(len(src), MaxSize)])}
	clear(p.symbols)
	*p = parser{
		lexer: lexer{src: file.src, file: file, comments: p.comments[:0]}, function: functionState{vararg: true},
		nodes: append(p.nodes[:0], record{}), children: p.children[:0], stack: p.stack[:0],
		variables: append(p.variables[:0], variableRecord{}), scoping: append(p.scoping[:0], scoping{}),
		symbols: p.symbols, visible: p.visible[:0], declared: p.declared[:0],
	}
	switch p.End = text.BOMLength(src); {
	case len(src) > MaxSize:
		p.stop("the file is larger than the limit of %d MiB", MaxSize>>20)
	case text.IsUTF16(src):
		p.stop("the file is saved as UTF-16, which Lua cannot read; save it as UTF-8")
	case at(p.src, p.End) == '#':
		p.End = lineEnd(p.src, p.End)
	}
	p.next()
	for p.statements(); p.token != tokenEOF; p.statements() {
		p.fail(p.Span, "%s belongs to no open block", p.describe())
		p.next()
	}
	p.resolveGotos(0, 0, 0)
	p.reportGotos()
	p.finish(Block, 0, 0).end = int32(len(p.src))
	file.nodes, file.children = slices.Clone(p.nodes), slices.Clone(p.children)
	file.variables, file.Comments = slices.Clone(p.variables), slices.Clone(p.comments)
	slices.SortStableFunc(file.Errors, func(a, b Error) int { return cmp.Compare(a.Start, b.Start) })
	return file
}

// parser builds the tree from the leaves up. Each rule pushes one node, made of those that it pushed meanwhile.
type parser struct {
	lexer
	nodes    []record
	children []int32
	stack    []int32
	nesting  int
	function functionState
	// outdented is the first block whose "end" stands further left than the line that opened it.
	outdented text.Span

	variables []variableRecord
	scoping   []scoping
	// symbols numbers the names, visible holds the innermost variable of each, and declared lists the locals in scope.
	symbols           map[string]int32
	visible, declared []int32
}

type functionState struct {
	vararg, inLoop bool
	labels, gotos  []jumpEnd
}

// push adds a node. The pointer holds until the next one is added.
func (p *parser) push(kind Kind, start, end int) *record {
	p.stack = append(p.stack, int32(len(p.nodes)))
	p.nodes = append(p.nodes, record{kind: kind, start: int32(start), end: int32(end)})
	return &p.nodes[len(p.nodes)-1]
}

// leaf makes a node of the current token.
func (p *parser) leaf(kind Kind) *record {
	n := p.push(kind, p.Start, p.End)
	p.next()
	return n
}

// finish replaces the nodes from mark on by their parent, which ends with the last token read.
func (p *parser) finish(kind Kind, start, mark int) *record {
	id, first, height := int32(len(p.nodes)), len(p.children), uint16(0)
	start = min(start, p.previous)
	for _, childID := range p.stack[mark:] {
		child := &p.nodes[childID]
		child.parent, height, start = id, max(height, child.height+1), min(start, int(child.start))
		p.children = append(p.children, childID)
	}
	p.stack = p.stack[:mark]
	n := p.push(kind, start, p.previous)
	n.first, n.count, n.height = int32(first), int32(len(p.children)-first), height
	if height > MaxHeight {
		p.stop("this chain of operators, fields or calls is longer than the limit of %d", MaxHeight)
	}
	return n
}

// top returns the node that was pushed last.
func (p *parser) top() *record { return &p.nodes[len(p.nodes)-1] }

func (p *parser) childrenOf(n *record) []int32 { return p.children[n.first:][:n.count] }

func (p *parser) enter() {
	if p.nesting++; p.nesting > MaxNesting {
		p.stop("blocks and expressions are nested deeper than Lua's limit of %d", MaxNesting)
	}
}

func (p *parser) accept(t token) bool {
	if p.token != t {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(t token, spelled string) {
	if !p.accept(t) {
		p.expected(spelled)
	}
}

func (p *parser) expected(what string) {
	p.fail(p.Span, "expected %s, but found %s%s", what, p.describe(), p.advice())
}

// missing stands in for what was expected.
func (p *parser) missing(what string) {
	p.expected(what)
	p.push(Bad, p.previous, p.previous)
}

// advice explains the operators that people bring from other languages.
func (p *parser) advice() string {
	rest := p.src[p.Start:]
	for _, sign := range [...]string{"+", "-", "*", "/", "%", ".."} {
		if strings.HasPrefix(rest, sign+"=") {
			return fmt.Sprintf("; Lua has no %s=, so write a = a %[1]s b", sign)
		}
	}
	for _, habit := range [...][2]string{{"!=", "write ~="}, {"!", "write not"}, {"&&", "write and"}, {"||", "write or"},
		{"&", "use bit.band"}, {"|", "use bit.bor"}, {"++", "write a = a + 1"}} {
		if strings.HasPrefix(rest, habit[0]) {
			return "; Lua has no " + habit[0] + ", so " + habit[1]
		}
	}
	if strings.HasPrefix(rest, "//") || p.token == '/' && strings.HasSuffix(p.src[:p.Start], "/") {
		return "; Lua has no //, so write -- for a comment, or math.floor(a / b)"
	}
	return ""
}

// closeWith reads the token that ends what opened.
func (p *parser) closeWith(t token, spelled string, opened text.Span) {
	if p.token == t {
		if t == tokenEnd && p.outdented.End == 0 && p.isOutdented(opened) {
			p.outdented = opened
		}
		p.next()
		return
	}
	if p.stopped {
		return
	}
	// A block that lacks its "end" takes that of the block around it, and only the indentation tells.
	if p.token == tokenEOF && t == tokenEnd && p.outdented.Start > opened.Start {
		opened = p.outdented
	}
	p.report(Error{Span: p.Span, Opened: opened, Message: fmt.Sprintf("expected %q to close the %q of line %d, but found %s%s",
		spelled, p.src[opened.Start:opened.End], p.line(opened.Start), p.describe(), p.advice())})
}

// isOutdented reports whether the current token starts its line, further left than the line of opened starts.
func (p *parser) isOutdented(opened text.Span) bool {
	start := p.Start
	for start > 0 && (p.src[start-1] == ' ' || p.src[start-1] == '\t') {
		start--
	}
	if start == 0 || p.src[start-1] != '\n' {
		return false
	}
	// The search is cut short so that a very long line is not read once for each of its blocks.
	before := p.src[max(0, opened.Start-200):opened.Start]
	line, indent := before[strings.LastIndexByte(before, '\n')+1:], p.src[start:p.Start]
	return isSpace(at(line, len(indent))) && strings.HasPrefix(line, indent)
}
