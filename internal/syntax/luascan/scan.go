// Package luascan finds script properties, required modules and strings in Lua source.
//
// It reads tokens rather than a grammar, so a file that is half written still yields what it has.
package luascan

import "github.com/refold/refold/internal/base/text"

// Script is what a Lua file declares and mentions. Each list is in source order and keeps repeats.
type Script struct {
	Properties []Property
	// Requires holds the module names that require is given as plain literals.
	Requires []String
	// Strings holds every string literal.
	Strings []String
}

// String is a string literal. Value has its escapes decoded; Span covers the source between its delimiters.
type String struct {
	Value string
	Span  text.Span
}

// Scan reads src. It never fails.
func Scan(src []byte) *Script {
	script := &Script{}
	l := lexer{src, text.BOMLength(src)}
	if l.peek(0) == '#' {
		l.skipLine()
	}
	var owner, previous token
	for t := l.next(); t.kind != endToken; owner, previous, t = previous, t, l.next() {
		switch {
		case t.isString():
			script.Strings = append(script.Strings, l.literal(t))
		case t.kind != nameToken, l.is(previous, ":"), l.is(previous, ".") && !l.is(owner, "_G"):
			// A member of another table is not the global of that name.
		case l.is(t, "require"):
			ahead := l
			if module, ok := ahead.stringArgument(); ok {
				script.Requires = append(script.Requires, module)
			}
		case l.is(t, "go"):
			ahead := l
			if property, ok := ahead.property(t.Start); ok {
				script.Properties = append(script.Properties, property)
			}
		}
	}
	return script
}

// stringArgument reads the arguments of a call whose only one is a literal, with or without parentheses.
func (l *lexer) stringArgument() (String, bool) {
	open := l.accept("(")
	t := l.next()
	if !t.isString() || open && !l.accept(")") {
		return String{}, false
	}
	return l.literal(t), true
}
