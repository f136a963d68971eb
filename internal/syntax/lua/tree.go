// Package lua parses Lua 5.1 and LuaJIT into a tree with byte ranges and resolved names, and rewrites string literals.
// It never runs Lua. A parsed file does not change, so any number of goroutines may read it.
package lua

import (
	"iter"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// Parsing stops with an error at these limits, so a walk over a tree may recurse.
const (
	// MaxNesting limits blocks and expressions inside one another. It is Lua's own limit.
	MaxNesting = 200
	// MaxHeight limits the whole tree, and with it chains such as a.b.c and 1+2+3.
	MaxHeight = 5000
	// MaxSize limits the bytes of one file.
	MaxSize = 64 << 20
	// MaxErrors limits the errors of one file.
	MaxErrors = 100
)

// File is a parsed text.
type File struct {
	// Errors are in source order. Only the first is sure to be a mistake of its own.
	Errors []Error
	// Quirks are what LuaJIT refuses but Lua 5.1 or 5.2 accepts, such as an unknown escape or a lone semicolon.
	Quirks []Error
	// Comments include their dashes and brackets, but no final line break.
	Comments []text.Span

	// The tree is kept in arrays without pointers, which cost the garbage collector nothing.
	// They refer to one another by index, and index 0 stands for none.
	src       string
	nodes     []record
	children  []int32
	variables []variableRecord
}

type record struct {
	kind               Kind
	operator           token
	height             uint16
	start, end, parent int32
	// A Name holds its variable and that variable's next use here. Other nodes hold a range of File.children.
	first, count int32
}

type variableRecord struct{ declaration, firstUse int32 }

// Root is a Block. After an error it holds what could be read.
func (f *File) Root() Node { return Node{f, int32(len(f.nodes) - 1)} }

// Nodes yields every node, each after its children.
func (f *File) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id := 1; id < len(f.nodes) && yield(Node{f, int32(id)}); id++ {
		}
	}
}

// Variables yields every local variable and parameter, and every global that the file names.
func (f *File) Variables() iter.Seq[Variable] {
	return func(yield func(Variable) bool) {
		for id := 1; id < len(f.variables) && yield(Variable{f, int32(id)}); id++ {
		}
	}
}

// Error is a fault in the text.
type Error struct {
	text.Span
	Message string
	// Opened is the keyword or bracket that was left open, if that is the fault.
	Opened text.Span
}

// Variable is a local variable, a parameter or a global. It may be compared, and be a map's key.
type Variable struct {
	file *File
	id   int32
}

// Declaration returns the Name that declares v. A global has none, and the self of a method has an empty span.
func (v Variable) Declaration() Node { return v.file.node(v.file.variables[v.id].declaration) }

// IsGlobal reports whether no declaration is in sight.
func (v Variable) IsGlobal() bool { return v.file.variables[v.id].declaration == 0 }

// Name returns the name of v.
func (v Variable) Name() string {
	r := v.file.variables[v.id]
	return v.file.node(max(r.declaration, r.firstUse)).Text()
}

// Uses yields the other Names of v, both read and assigned, in source order.
func (v Variable) Uses() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id := v.file.variables[v.id].firstUse; id != 0 && yield(Node{v.file, id}); {
			id = v.file.nodes[id].count
		}
	}
}

// Node is a statement, an expression or a part of one. It may be compared, and be a map's key.
// The zero Node has the kind None, and stands for a child or parent that is not there.
type Node struct {
	file *File
	id   int32
}

func (f *File) node(id int32) Node {
	if id == 0 {
		return Node{}
	}
	return Node{f, id}
}

var noRecord record

func (n Node) record() *record {
	if n.file == nil {
		return &noRecord
	}
	return &n.file.nodes[n.id]
}

// File returns the file that holds n.
func (n Node) File() *File { return n.file }

// Kind says what n is, and so what its children are.
func (n Node) Kind() Kind { return n.record().kind }

// Span returns the bytes of n.
func (n Node) Span() text.Span { return n.record().span() }

func (r *record) span() text.Span { return text.Span{Start: int(r.start), End: int(r.end)} }

// Parent returns the node that n is a child of.
func (n Node) Parent() Node { return n.file.node(n.record().parent) }

// Variable returns what a Name means. It is only for a Name.
func (n Node) Variable() Variable { return Variable{n.file, n.record().first} }

// Len counts the children.
func (n Node) Len() int {
	if r := n.record(); r.kind != Name {
		return int(r.count)
	}
	return 0
}

// Child returns a child, or the zero Node when there is no such child.
func (n Node) Child(i int) Node {
	if i < 0 || i >= n.Len() {
		return Node{}
	}
	return Node{n.file, n.file.children[int(n.record().first)+i]}
}

// Children yields the children with their positions.
func (n Node) Children() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		for i := 0; i < n.Len() && yield(i, n.Child(i)); i++ {
		}
	}
}

// Position returns the place of n among the children of its parent, which it must have.
func (n Node) Position() int {
	parent := n.Parent().record()
	i, _ := slices.BinarySearch(n.file.children[parent.first:][:parent.count], n.id)
	return i
}

// Text returns the value of a String, the name in a Name or a Word, a Number as written, or an operator.
func (n Node) Text() string {
	r := n.record()
	switch r.kind {
	case Name, Number:
		if r.start == r.end {
			return "self"
		}
		return n.file.src[r.start:r.end]
	case Word:
		start := r.end
		for start > r.start && isNamePart(n.file.src[start-1]) {
			start--
		}
		return n.file.src[start:r.end]
	case String:
		l := split(n.file.src[r.start:r.end])
		if !strings.Contains(l.body, `\`) && !strings.Contains(l.body, "\r") {
			return l.body
		}
		return decode(l.body, l.read)
	case Unary, Binary:
		return spellings[r.operator]
	}
	return ""
}

// Kind is the form of a node.
type Kind uint8

// Each comment lists the children. They are all there even after an error, some perhaps as Bad.
const (
	None Kind = iota
	Bad       // Stands where something is missing.
	Nil
	True
	False
	Vararg // Is "...", also among parameters.
	Number
	String
	Word // Is the key in a.key, a:key() or {key = 1}. Its span includes the dot or colon.
	Name // Has a Variable.

	Index      // Object, key.
	Call       // Function, arguments...
	MethodCall // Object, Word, arguments...
	Function   // List of parameters, Block.
	Table      // Each is a Pair or a value.
	Pair       // Key, value.
	Unary      // Operand.
	Binary     // Left, right.
	Paren      // Expression.
	List       // Names or expressions.

	Block      // Statements, among them Call, MethodCall and the Block of a "do".
	Local      // List of Names, List of values. "local function f" is one too.
	Assign     // List of targets, List of values. "function a.b" is one too.
	If         // Condition, Block, and so on for each "elseif", then the Block of "else" if there is one.
	While      // Condition, Block.
	Repeat     // Block, condition.
	NumericFor // List of one Name, List of limits, Block.
	GenericFor // List of Names, List of values, Block.
	Return     // Values.
	Break
	Goto  // Word.
	Label // Word.
)

// Walk visits n and, unless visit returns false, all that is inside it, in source order.
func (n Node) Walk(visit func(Node) bool) {
	if visit(n) {
		for i := range n.Len() {
			n.Child(i).Walk(visit)
		}
	}
}

// Enclosing returns the nearest node of a kind around n.
func (n Node) Enclosing(kind Kind) Node {
	for n = n.Parent(); n.Kind() != None && n.Kind() != kind; {
		n = n.Parent()
	}
	return n
}

// IsTarget reports whether n stands on the left of an assignment.
func (n Node) IsTarget() bool {
	list := n.Parent()
	return list.Kind() == List && list.Parent().Kind() == Assign && list.Parent().Child(0) == list
}
