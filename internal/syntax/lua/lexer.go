package lua

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

type token uint8

const (
	tokenEOF token = iota
	tokenName
	tokenNumber
	tokenString
	tokenStray
	tokenAnd
	tokenBreak
	tokenDo
	tokenElse
	tokenElseif
	tokenEnd
	tokenFalse
	tokenFor
	tokenFunction
	tokenIf
	tokenIn
	tokenLocal
	tokenNil
	tokenNot
	tokenOr
	tokenRepeat
	tokenReturn
	tokenThen
	tokenTrue
	tokenUntil
	tokenWhile
	tokenEqual
	tokenUnequal
	tokenAtMost
	tokenAtLeast
	tokenConcat
	tokenDots
	tokenLabel
	// A sign of one character is its own token, and all of them come after these.
)

var spellings = [...]string{tokenAnd: "and", tokenOr: "or", tokenNot: "not", tokenEqual: "==", tokenUnequal: "~=", tokenAtMost: "<=", tokenAtLeast: ">=",
	tokenConcat: "..", '#': "#", '%': "%", '*': "*", '+': "+", '-': "-", '/': "/", '<': "<", '>': ">", '^': "^"}

func keyword(word string) token {
	switch word {
	case "and":
		return tokenAnd
	case "break":
		return tokenBreak
	case "do":
		return tokenDo
	case "else":
		return tokenElse
	case "elseif":
		return tokenElseif
	case "end":
		return tokenEnd
	case "false":
		return tokenFalse
	case "for":
		return tokenFor
	case "function":
		return tokenFunction
	case "if":
		return tokenIf
	case "in":
		return tokenIn
	case "local":
		return tokenLocal
	case "nil":
		return tokenNil
	case "not":
		return tokenNot
	case "or":
		return tokenOr
	case "repeat":
		return tokenRepeat
	case "return":
		return tokenReturn
	case "then":
		return tokenThen
	case "true":
		return tokenTrue
	case "until":
		return tokenUntil
	case "while":
		return tokenWhile
	}
	return tokenName
}

// nameBytes has a bit for each letter, digit, underscore and byte outside ASCII.
var nameBytes = [4]uint64{0x03ff << 48, 0x07fffffe87fffffe, 1<<64 - 1, 1<<64 - 1}

func isDigit(c byte) bool     { return c-'0' < 10 }
func isHex(c byte) bool       { return isDigit(c) || (c|0x20)-'a' < 6 }
func isLetter(c byte) bool    { return (c|0x20)-'a' < 26 || c == '_' || c >= 0x80 }
func isNamePart(c byte) bool  { return nameBytes[c>>6]>>(c&63)&1 != 0 }
func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }
func isSpace(c byte) bool     { return c == ' ' || c-'\t' < 5 }

// IsName reports whether every version of Lua takes s as a name.
func IsName(s string) bool {
	for i := range len(s) {
		if !isNamePart(s[i]) || s[i] >= 0x80 {
			return false
		}
	}
	return s != "" && !isDigit(s[0]) && keyword(s) == tokenName && s != "goto"
}

// at returns a byte of s, or 0 past its end.
func at(s string, i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

func skip(s string, i int, in func(byte) bool) int {
	for i < len(s) && in(s[i]) {
		i++
	}
	return i
}

func lineEnd(s string, i int) int {
	for i < len(s) && !isLineBreak(s[i]) {
		i++
	}
	return i
}

// lexer holds the current token.
type lexer struct {
	src   string
	file  *File
	token token
	text.Span
	// previous is where the token before this one ended.
	previous int
	comments []text.Span
	stopped  bool
	lines    *text.Lines
}

func (l *lexer) word() string { return l.src[l.Start:l.End] }

func (l *lexer) line(offset int) int {
	if l.lines == nil {
		l.lines = text.NewLines([]byte(l.src))
	}
	line, _ := l.lines.Position(offset)
	return line
}

// report keeps the first error of each line, since the others mostly follow from it.
func (l *lexer) report(e Error) {
	errors := l.file.Errors
	if l.stopped || len(errors) > 0 && l.line(errors[len(errors)-1].Start) == l.line(e.Start) {
		return
	}
	l.file.Errors = append(l.file.Errors, e)
	l.stopped = len(l.file.Errors) == MaxErrors
}

func (l *lexer) fail(span text.Span, format string, args ...any) {
	l.report(Error{Span: span, Message: fmt.Sprintf(format, args...)})
}

func (l *lexer) quirk(span text.Span, message string) {
	if len(l.file.Quirks) < MaxErrors {
		l.file.Quirks = append(l.file.Quirks, Error{Span: span, Message: message})
	}
}

// stop ends the text here.
func (l *lexer) stop(format string, args ...any) {
	l.fail(l.Span, format, args...)
	l.stopped, l.token = true, tokenEOF
}

// next moves to the following token.
func (l *lexer) next() {
	l.previous = l.End
	s, i := l.src, l.End
	for {
		for i < len(s) && isSpace(s[i]) {
			i++
		}
		if at(s, i) != '-' || at(s, i+1) != '-' {
			break
		}
		start := i
		if size := longBracket(s, i+2); size > 0 {
			i = l.closeLong(i+2, size, "comment")
		} else {
			i = lineEnd(s, i)
		}
		l.comments = append(l.comments, text.Span{Start: start, End: i})
	}
	if i == len(s) || l.stopped {
		l.token, l.Start = tokenEOF, l.End
		return
	}
	c, following := s[i], at(s, i+1)
	l.token, l.Start, l.End = token(c), i, i+1
	if isLetter(c) {
		for i++; i < len(s) && isNamePart(s[i]); {
			i++
		}
		l.token, l.End = keyword(s[l.Start:i]), i
		return
	}
	switch c {
	case '(', ')', '{', '}', ']', ',', ';', '+', '-', '*', '/', '%', '^', '#':
	case '"', '\'':
		l.quoted()
	case '[':
		if size := longBracket(s, i); size > 0 {
			l.token = tokenString
			l.End = l.closeLong(i, size, "string")
		}
	case '=', '<', '>', '~':
		if following == '=' {
			l.token, l.End = tokenEqual+token(strings.IndexByte("=~<>", c)), i+2
		}
	case ':':
		if following == ':' {
			l.token, l.End = tokenLabel, i+2
		}
	case '.':
		switch {
		case following == '.' && at(s, i+2) == '.':
			l.token, l.End = tokenDots, i+3
		case following == '.':
			l.token, l.End = tokenConcat, i+2
		case isDigit(following):
			l.number()
		}
	default:
		if l.token = tokenStray; isDigit(c) {
			l.number()
		}
	}
}

// following returns the first byte after the current token that is no space or comment, and its offset.
func (l *lexer) following() (byte, int) {
	s, i := l.src, l.End
	for {
		for i < len(s) && isSpace(s[i]) {
			i++
		}
		if at(s, i) != '-' || at(s, i+1) != '-' {
			return at(s, i), i
		}
		if size := longBracket(s, i+2); size > 0 {
			i, _ = longEnd(s, i+2, size)
		} else {
			i = lineEnd(s, i)
		}
	}
}

// longBracket returns the length of the [==[ that starts at i, or 0.
func longBracket(s string, i int) int {
	if at(s, i) != '[' {
		return 0
	}
	end := skip(s, i+1, func(c byte) bool { return c == '=' })
	if at(s, end) != '[' {
		return 0
	}
	return end + 1 - i
}

func closingBracket(size int) string { return "]" + strings.Repeat("=", size-2) + "]" }

func longEnd(s string, start, size int) (end int, closed bool) {
	length := strings.Index(s[start+size:], closingBracket(size))
	if length < 0 {
		return len(s), false
	}
	return start + length + 2*size, true
}

func (l *lexer) closeLong(start, size int, what string) int {
	end, closed := longEnd(l.src, start, size)
	if !closed {
		l.fail(text.Span{Start: start, End: start + size}, "this long %s is never closed by %s", what, closingBracket(size))
	}
	return end
}

// quoted reads a string in quotes. An unfinished one ends with its line.
func (l *lexer) quoted() {
	s, i, quote := l.src, l.Start+1, l.src[l.Start]
	for i < len(s) && s[i] != quote && !isLineBreak(s[i]) {
		if s[i] != '\\' {
			i++
			continue
		}
		_, size, fault := escape(s[i:])
		switch span := (text.Span{Start: i, End: i + size}); fault {
		case unknownEscape:
			l.quirk(span, `LuaJIT does not know this escape; write \\ for a backslash`)
		case largeEscape:
			l.fail(span, `the escape %s is larger than a byte, \255`, s[i:i+size])
		}
		i += size
	}
	if l.token, l.End = tokenString, i; at(s, i) == quote {
		l.End++
	} else {
		l.fail(l.Span, "this string is not closed on its line")
	}
}

// number reads as much as LuaJIT would, and then judges it.
func (l *lexer) number() {
	s, i, exponent := l.src, l.Start, byte('e')
	if s[i] == '0' && at(s, i+1)|0x20 == 'x' {
		exponent = 'p'
	}
	for i < len(s) && (isNamePart(s[i]) || s[i] == '.' || (s[i] == '+' || s[i] == '-') && s[i-1]|0x20 == exponent) {
		i++
	}
	if l.token, l.End = tokenNumber, i; !isNumber(l.word()) {
		l.fail(l.Span, "%s is not a number", l.describe())
	}
}

func isNumber(s string) bool {
	i, digit, exponent := 0, isDigit, byte('e')
	switch base := at(s, 1) | 0x20; {
	case s[0] == '0' && base == 'x':
		i, digit, exponent = 2, isHex, 'p'
	case s[0] == '0' && base == 'b':
		i, digit, exponent = 2, func(c byte) bool { return c == '0' || c == '1' }, 0
	}
	whole := skip(s, i, digit)
	end, digits := whole, whole-i
	if at(s, end) == '.' && exponent != 0 {
		end = skip(s, end+1, digit)
		digits += end - whole - 1
	}
	if at(s, end)|0x20 == exponent {
		if end++; at(s, end) == '+' || at(s, end) == '-' {
			end++
		}
		if !isDigit(at(s, end)) {
			return false
		}
		end = skip(s, end, isDigit)
	}
	switch strings.ToLower(s[end:]) {
	case "", "i":
		return digits > 0
	case "ll", "ull", "llu":
		return digits > 0 && end == whole
	}
	return false
}

// describe names the current token in a message.
func (l *lexer) describe() string {
	switch l.token {
	case tokenEOF:
		return "the end of the file"
	case tokenString:
		return "a string"
	}
	return fmt.Sprintf("%.40q", l.word())
}
