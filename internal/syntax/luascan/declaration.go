package luascan

import (
	"slices"

	"github.com/refold/refold/internal/base/text"
)

// PropertyFaults finds the calls of go.property that Defold, which reads them without running the script, refuses.
// Misplaced ones are not statements at the top level. Computed holds the defaults that are not written out.
func PropertyFaults(src []byte) (misplaced, computed []text.Span) {
	l := lexer{src, text.BOMLength(src)}
	depth := 0 // of blocks and brackets
	var previous token
	for t := l.next(); t.kind != endToken; previous, t = t, l.next() {
		if t.isString() {
			continue
		}
		switch string(l.bytes(t)) {
		case "function", "if", "do", "repeat", "(", "[", "{":
			depth++
		case "end", "until", ")", "]", "}":
			depth = max(depth-1, 0)
		case "go":
			call := l
			if l.is(previous, ".") || l.is(previous, ":") || l.is(previous, "function") || call.member() != "property" {
				continue
			}
			if span := (text.Span{Start: t.Start, End: call.at}); !call.accept("(") {
				continue
			} else if depth > 0 || l.awaitsValue(previous) {
				misplaced = append(misplaced, span)
			} else if span, ok := call.computedDefault(); ok {
				computed = append(computed, span)
			}
		}
	}
	return misplaced, computed
}

// awaitsValue reports whether what follows the token is part of an expression.
func (l *lexer) awaitsValue(t token) bool {
	word := string(l.bytes(t))
	if t.kind == symbolToken {
		return !slices.Contains([]string{")", "]", "}", ";", "::", "..."}, word)
	}
	return t.kind == nameToken && slices.Contains([]string{"return", "and", "or", "not", "while", "until", "in"}, word)
}

// computedDefault reads the arguments of go.property, and returns the default's place if it is not a literal.
func (l *lexer) computedDefault() (span text.Span, ok bool) {
	if !l.next().isString() || !l.accept(",") {
		return span, false
	}
	l.skipSpace()
	if ahead := *l; ahead.acceptLiteral(0) && ahead.accept(")") {
		return span, false
	}
	span = text.Span{Start: l.at, End: l.at}
	for depth := 1; ; span.End = l.at {
		switch t := l.next(); {
		case t.kind == endToken: // the call is still being written
			return span, false
		case l.is(t, "("):
			depth++
		case l.is(t, ")"):
			if depth--; depth == 0 {
				return span, true
			}
		}
	}
}

// acceptLiteral reads a number, a boolean, a string, or one of Defold's constructors with such arguments.
func (l *lexer) acceptLiteral(depth int) bool {
	if l.accept("-") {
		return l.next().kind == numberToken
	}
	t := l.next()
	switch {
	case t.kind == numberToken, t.isString(), l.is(t, "true"), l.is(t, "false"), l.is(t, "nil") && depth > 0:
		return true
	case depth > 1 || !l.isConstructor(t):
		return false
	case !l.accept("("):
		return l.next().isString()
	}
	for first := true; !l.accept(")"); first = false {
		if !first && !l.accept(",") || !l.acceptLiteral(depth+1) {
			return false
		}
	}
	return true
}

// isConstructor reads the rest of a function's name.
func (l *lexer) isConstructor(first token) bool {
	member := l.member()
	return l.is(first, "hash") && member == "" || l.is(first, "msg") && member == "url" || l.is(first, "resource") && member != "" ||
		l.is(first, "vmath") && (member == "vector3" || member == "vector4" || member == "quat")
}
