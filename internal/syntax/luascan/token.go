package luascan

import (
	"bytes"

	"github.com/refold/refold/internal/base/text"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	quotedToken // a string in quotes
	longToken   // a string in long brackets
	symbolToken
)

// token is small, and a lexer is a value, so that looking ahead is a copy.
type token struct {
	kind tokenKind
	// For a string, the span is its contents.
	text.Span
}

func (t token) isString() bool { return t.kind == quotedToken || t.kind == longToken }

type lexer struct {
	src []byte
	at  int
}

func (l *lexer) bytes(t token) []byte { return l.src[t.Start:t.End] }

// is reports whether t is the given name or symbol.
func (l *lexer) is(t token, word string) bool { return !t.isString() && string(l.bytes(t)) == word }

// accept consumes the next token if it is the given name or symbol.
func (l *lexer) accept(word string) bool {
	ahead := *l
	if !l.is(ahead.next(), word) {
		return false
	}
	*l = ahead
	return true
}

// peek returns the byte at an offset from the present one, or 0 past the end.
func (l *lexer) peek(offset int) byte {
	if l.at+offset < len(l.src) {
		return l.src[l.at+offset]
	}
	return 0
}

func (l *lexer) next() token {
	l.skipSpace()
	start, c, kind := l.at, l.peek(0), symbolToken
	switch {
	case start == len(l.src):
		kind = endToken
	case c == '"' || c == '\'':
		return token{quotedToken, l.quoted()}
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		kind = numberToken
		l.skipNumber()
	case isNameByte(c):
		kind = nameToken
		for isNameByte(l.peek(0)) {
			l.at++
		}
	case c == '.' || c == ':':
		// A run is one symbol, so that .. and :: are not taken for a member access.
		for l.peek(0) == c {
			l.at++
		}
	default:
		if span, ok := l.long(); ok {
			return token{longToken, span}
		}
		l.at++
	}
	return token{kind, text.Span{Start: start, End: l.at}}
}

func (l *lexer) skipSpace() {
	for l.at < len(l.src) {
		switch c := l.src[l.at]; {
		case c <= ' ':
			l.at++
		case c == '-' && l.peek(1) == '-':
			l.at += 2
			if _, ok := l.long(); !ok {
				l.skipLine()
			}
		default:
			return
		}
	}
}

func (l *lexer) skipLine() {
	for l.at < len(l.src) && !isLineBreak(l.src[l.at]) {
		l.at++
	}
}

// skipNumber takes letters too, which covers hexadecimal digits and LuaJIT's suffixes.
func (l *lexer) skipNumber() {
	exponent := byte('e')
	if l.peek(0) == '0' && lower(l.peek(1)) == 'x' {
		exponent = 'p'
	}
	for c := l.peek(0); isNameByte(c) || c == '.'; c = l.peek(0) {
		l.at++
		if sign := l.peek(0); lower(c) == exponent && (sign == '+' || sign == '-') {
			l.at++
		}
	}
}

// quoted ends an unfinished string with its line, so that the lines below are still read.
func (l *lexer) quoted() text.Span {
	quote := l.src[l.at]
	l.at++
	start := l.at
	for l.at < len(l.src) && l.src[l.at] != quote && !isLineBreak(l.src[l.at]) {
		if l.src[l.at] == '\\' {
			l.at += escapeLength(l.src[l.at:])
		} else {
			l.at++
		}
	}
	span := text.Span{Start: start, End: l.at}
	if l.peek(0) == quote {
		l.at++
	}
	return span
}

// long consumes a long bracket, if one opens here. An unfinished one runs to the end of the file.
func (l *lexer) long() (contents text.Span, ok bool) {
	if l.peek(0) != '[' {
		return contents, false
	}
	level := 0
	for l.peek(1+level) == '=' {
		level++
	}
	if l.peek(1+level) != '[' {
		return contents, false
	}
	closer := append(append([]byte{']'}, l.src[l.at+1:l.at+1+level]...), ']')
	start := l.at + len(closer)
	length := bytes.Index(l.src[start:], closer)
	if length < 0 {
		l.at = len(l.src)
		return text.Span{Start: start, End: l.at}, true
	}
	l.at = start + length + len(closer)
	return text.Span{Start: start, End: start + length}, true
}

func lower(c byte) byte       { return c | 0x20 }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }

// isNameByte takes non-ASCII bytes, as LuaJIT does.
func isNameByte(c byte) bool {
	return 'a' <= lower(c) && lower(c) <= 'z' || isDigit(c) || c == '_' || c >= 0x80
}
