package lua

import (
	"strings"

	"github.com/refold/refold/internal/base/text"
)

const unaryPriority = 8

// priorities says how tightly a binary operator holds its left and right sides. Other tokens get zeros.
func priorities(t token) (left, right int) {
	switch t {
	case tokenOr:
		return 1, 1
	case tokenAnd:
		return 2, 2
	case tokenEqual, tokenUnequal, tokenAtMost, tokenAtLeast, '<', '>':
		return 3, 3
	case tokenConcat:
		return 5, 4
	case '+', '-':
		return 6, 6
	case '*', '/', '%':
		return 7, 7
	case '^':
		return 10, 9
	}
	return 0, 0
}

func (p *parser) expression() { p.operation(0) }

func (p *parser) expressions() {
	for p.expression(); p.accept(','); {
		p.expression()
	}
}

// operation reads an expression whose operators bind more tightly than limit.
func (p *parser) operation(limit int) {
	p.enter()
	start, mark := p.Start, len(p.stack)
	if p.token == tokenNot || p.token == '-' || p.token == '#' {
		operator := p.token
		p.next()
		p.operation(unaryPriority)
		p.finish(Unary, start, mark).operator = operator
	} else {
		p.operand()
	}
	for left, right := priorities(p.token); left > limit; left, right = priorities(p.token) {
		operator := p.token
		p.next()
		p.operation(right)
		p.finish(Binary, start, mark).operator = operator
	}
	p.nesting--
}

func (p *parser) operand() {
	switch opened := p.Span; p.token {
	case tokenNumber:
		p.leaf(Number)
	case tokenString:
		p.leaf(String)
	case tokenNil:
		p.leaf(Nil)
	case tokenTrue:
		p.leaf(True)
	case tokenFalse:
		p.leaf(False)
	case tokenDots:
		if !p.function.vararg {
			p.fail(opened, `this function has no "..." among its parameters`)
		}
		p.leaf(Vararg)
	case '{':
		p.table()
	case tokenFunction:
		p.next()
		p.functionBody(opened, opened.Start, false)
	default:
		p.suffixed()
	}
}

// suffixed reads a name or a parenthesis, and the fields and calls after it.
func (p *parser) suffixed() {
	first, mark := p.Span, len(p.stack)
	switch p.token {
	case tokenName:
		p.variable()
	case '(':
		p.next()
		p.expression()
		p.closeWith(')', ")", first)
		p.finish(Paren, first.Start, mark)
	default:
		p.missing("an expression")
		return
	}
	for {
		kind := Index
		switch p.token {
		case '.':
			p.key()
		case '[':
			p.bracketed()
		case ':':
			p.key()
			p.arguments()
			kind = MethodCall
		case '(', '{', tokenString:
			p.arguments()
			kind = Call
		default:
			return
		}
		p.finish(kind, first.Start, mark)
	}
}

// key reads a dot or a colon and the name after it.
func (p *parser) key() {
	start := p.Start
	if p.next(); p.token == tokenName {
		p.leaf(Word).start = int32(start)
	} else {
		p.missing("the name of a field")
	}
}

func (p *parser) bracketed() {
	opened := p.Span
	p.next()
	p.expression()
	p.closeWith(']', "]", opened)
}

func (p *parser) arguments() {
	switch opened := p.Span; p.token {
	case tokenString:
		p.leaf(String)
	case '{':
		p.table()
	case '(':
		if p.previous < p.Start && strings.ContainsAny(p.src[p.previous:p.Start], "\r\n") {
			p.quirk(opened, `this "(" could start a statement or continue a call; join the lines, or end the one before with a semicolon`)
		}
		if p.next(); p.token != ')' {
			p.expressions()
		}
		p.closeWith(')', ")", opened)
	default:
		p.expected("the arguments of the method")
	}
}

func (p *parser) table() {
	opened, mark := p.Span, len(p.stack)
	for p.next(); p.token != '}' && p.token != tokenEOF; {
		if p.tableItem(); p.accept(',') || p.accept(';') {
			continue
		}
		// A forgotten comma is far more common than a table that is cut off before such a token.
		if p.token != tokenName && p.token != tokenString && p.token != tokenNumber && p.token != '{' && p.token != '[' {
			break
		}
		p.expected(`"," or "}"`)
	}
	p.closeWith('}', "}", opened)
	p.finish(Table, opened.Start, mark)
}

func (p *parser) tableItem() {
	start, mark := p.Start, len(p.stack)
	switch {
	case p.token == '[':
		p.bracketed()
	case p.token == tokenName && p.beforeEquals():
		p.leaf(Word)
	default:
		p.expression()
		return
	}
	p.expect('=', `"="`)
	p.expression()
	p.finish(Pair, start, mark)
}

func (p *parser) beforeEquals() bool {
	c, offset := p.following()
	return c == '=' && at(p.src, offset+1) != '='
}

// functionBody reads the parameters and the block. The keyword "function" is at opened.
func (p *parser) functionBody(opened text.Span, start int, method bool) {
	mark, scope, outer, parenthesis := len(p.stack), len(p.declared), p.function, p.Span
	p.function = functionState{}
	if method {
		p.push(Name, p.previous, p.previous)
	}
	if p.accept('(') {
		for more := p.token != ')'; more; more = !p.function.vararg && p.accept(',') {
			if p.function.vararg = p.token == tokenDots; p.function.vararg {
				p.leaf(Vararg)
			} else {
				p.newName()
			}
		}
		p.closeWith(')', ")", parenthesis)
	} else {
		p.expected(`"("`)
	}
	p.declare(p.childrenOf(p.finish(List, parenthesis.Start, mark)))
	p.block()
	p.closeScope(scope)
	p.reportGotos()
	p.function = outer
	p.closeWith(tokenEnd, "end", opened)
	p.finish(Function, start, mark)
}
