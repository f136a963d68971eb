package script

import (
	"bytes"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/lua"
)

// Parsed is what one Lua file says without any other being read. After a syntax error, it tells of what could be read.
type Parsed struct{ *unit }

// Parse reads the Lua at a project path.
func Parse(path string, src []byte) *Parsed { return &Parsed{newUnit(path, src)} }

// Of returns a file's Lua, which is parsed once for as long as its bytes stay the same.
func Of(f *project.File) *Parsed { return At(f, f.Resource()) }

// At is Of for the project path that led to the file.
func At(f *project.File, path string) *Parsed {
	type key struct{ path string }
	return project.Memo(f, key{path}, func(src []byte) *Parsed { return Parse(path, src) })
}

// Syntax returns the tree and its errors.
func (u *unit) Syntax() *lua.File { return u.tree }

// Properties returns the calls of go.property, in source order.
func (u *unit) Properties() []Property { return u.properties }

// Declaration returns the go.property of that name and its position among them, or nil and -1. P may be nil.
func (p *Parsed) Declaration(name string) (*Property, int) {
	for i := 0; p != nil && i < len(p.properties); i++ {
		if declared, known := p.properties[i].Name.Known(); known && declared == name {
			return &p.properties[i], i
		}
	}
	return nil, -1
}

// DeclaredNames lists a script's properties. P may be nil.
func (p *Parsed) DeclaredNames() (names []string) {
	for i := 0; p != nil && i < len(p.properties); i++ {
		if name, known := p.properties[i].Name.Known(); known {
			names = append(names, name)
		}
	}
	return names
}

// String is a string literal. Value has its escapes decoded, and Span covers the source between its delimiters.
type String struct {
	Value string
	Span  text.Span
}

func (u *unit) stringAt(n lua.Node) String {
	value := n.Text()
	return String{value, u.Locate(Piece{Value: value, Literal: u.place(n)})}
}

// Strings returns every string literal, in source order.
func (u *unit) Strings() (all []String) {
	for n := range u.tree.Nodes() {
		if n.Kind() == lua.String {
			all = append(all, u.stringAt(n))
		}
	}
	return all
}

// Spellings returns the values of the string literals and the bare keys, each once.
func (u *unit) Spellings() (all []string) {
	seen := map[string]bool{}
	for n := range u.tree.Nodes() {
		if n.Kind() != lua.String && n.Kind() != lua.Word {
			continue
		}
		if spelled := n.Text(); !seen[spelled] {
			all, seen[spelled] = append(all, spelled), true
		}
	}
	return all
}

// Modules returns the literals that require is given, which make the build bring a module in.
func (u *unit) Modules() (all []String) {
	for _, r := range u.requires {
		if isRequire(r.node.Child(0)) {
			all = append(all, u.stringAt(r.node.Child(1)))
		}
	}
	return all
}

// Locate returns the bytes that spell a piece of one of the file's literals.
func (u *unit) Locate(p Piece) text.Span {
	part, spelled := text.Span{Start: p.Offset, End: p.Offset + len(p.Value)}, u.src[p.Literal.Start:p.Literal.End]
	if len(spelled) > 0 && (spelled[0] == '"' || spelled[0] == '\'') && bytes.IndexByte(spelled, '\\') < 0 {
		return text.Span{Start: p.Literal.Start + 1 + part.Start, End: p.Literal.Start + 1 + part.End}
	}
	return lua.Locate(u.src, p.Literal.Span, part)
}

// AssignsGlobal reports whether the file gives a global a value.
func (u *unit) AssignsGlobal(name string) bool { return len(u.globalsAssigned[name]) > 0 }

// IsPrivate reports whether no other script can run the file's code or read its values:
// it is a script that assigns no global but the engine's callbacks.
func (u *unit) IsPrivate() bool {
	for _, targets := range u.globalsAssigned {
		if value := valueOf(targets[0]); value.Kind() != lua.Function || u.callbackName(value) == "" {
			return false
		}
	}
	return u.isScript
}
