package lua

func (p *parser) atBlockEnd() bool {
	switch p.token {
	case tokenEOF, tokenEnd, tokenElse, tokenElseif, tokenUntil:
		return true
	}
	return false
}

// statements pushes each statement up to the end of the block.
func (p *parser) statements() {
	p.enter()
	for !p.atBlockEnd() {
		first := p.token
		p.statement()
		p.accept(';')
		switch {
		case first == tokenReturn && !p.atBlockEnd():
			p.fail(p.Span, `nothing may follow "return" in its block, but found %s%s`, p.describe(), p.advice())
		case first == tokenBreak && !p.atBlockEnd():
			p.quirk(p.Span, `nothing may follow "break" in its block`)
		}
	}
	p.nesting--
}

// openBlock reads a block, and leaves its locals in scope.
func (p *parser) openBlock() {
	start, mark := p.Start, len(p.stack)
	gotos, labels, locals := len(p.function.gotos), len(p.function.labels), len(p.declared)
	p.statements()
	p.resolveGotos(gotos, labels, locals)
	p.finish(Block, start, mark)
}

func (p *parser) block() {
	scope := len(p.declared)
	p.openBlock()
	p.closeScope(scope)
}

// loopBody leaves the body's locals in scope, since the condition of "repeat" sees them.
func (p *parser) loopBody() {
	outer := p.function.inLoop
	p.function.inLoop = true
	p.openBlock()
	p.function.inLoop = outer
}

// statement reads at least one token.
func (p *parser) statement() {
	opened, mark, scope := p.Span, len(p.stack), len(p.declared)
	switch p.token {
	case tokenName:
		if p.word() == "goto" {
			if c, _ := p.following(); isLetter(c) {
				p.next()
				p.function.gotos = append(p.function.gotos, p.labelled(Goto, opened.Start))
				return
			}
		}
		p.callOrAssignment()
	case '(':
		p.callOrAssignment()
	case tokenLocal:
		p.local()
	case tokenFunction:
		p.functionStatement()
	case tokenIf:
		for more := true; more; more = p.token == tokenElseif {
			p.next()
			p.condition()
			p.block()
		}
		if p.accept(tokenElse) {
			p.block()
		}
		p.closeWith(tokenEnd, "end", opened)
		p.finish(If, opened.Start, mark)
	case tokenWhile:
		p.next()
		p.expression()
		p.expect(tokenDo, `"do"`)
		p.loopBody()
		p.closeScope(scope)
		p.closeWith(tokenEnd, "end", opened)
		p.finish(While, opened.Start, mark)
	case tokenFor:
		p.forLoop()
	case tokenRepeat:
		p.next()
		p.loopBody()
		p.closeWith(tokenUntil, "until", opened)
		p.expression()
		p.closeScope(scope)
		p.finish(Repeat, opened.Start, mark)
	case tokenDo:
		p.next()
		p.block()
		p.closeWith(tokenEnd, "end", opened)
		p.top().start, p.top().end = int32(opened.Start), int32(p.previous)
	case tokenReturn:
		if p.next(); !p.atBlockEnd() && p.token != ';' {
			p.expressions()
		}
		p.finish(Return, opened.Start, mark)
	case tokenBreak:
		if !p.function.inLoop {
			p.fail(opened, `this "break" is not inside a loop`)
		}
		p.leaf(Break)
	case tokenLabel:
		p.next()
		p.function.labels = append(p.function.labels, p.labelled(Label, opened.Start))
	case ';':
		p.quirk(opened, "this semicolon follows no statement")
		p.next()
	default:
		p.expected("a statement")
		p.next()
	}
}

func (p *parser) condition() {
	if p.expression(); p.token == '=' {
		p.fail(p.Span, `expected "then", but found "="; write == to compare`)
		p.next()
		p.expression()
		p.finish(Binary, p.Start, len(p.stack)-2).operator = tokenEqual
	}
	p.expect(tokenThen, `"then"`)
}

// labelled reads the rest of a Goto or a Label.
func (p *parser) labelled(kind Kind, start int) jumpEnd {
	label := p.word()
	if p.token == tokenName {
		p.leaf(Word)
	} else {
		p.missing("the name of a label")
	}
	if kind == Label {
		p.expect(tokenLabel, `"::"`)
	}
	return jumpEnd{p.finish(kind, start, len(p.stack)-1).span(), label}
}

// newName reads a name that is about to be declared.
func (p *parser) newName() {
	if p.token == tokenName {
		p.leaf(Name)
	} else {
		p.missing("a name")
	}
}

func (p *parser) newNames() []int32 {
	start, mark := p.Start, len(p.stack)
	for p.newName(); p.accept(','); {
		p.newName()
	}
	return p.childrenOf(p.finish(List, start, mark))
}

func (p *parser) values() *record {
	start, mark := p.Start, len(p.stack)
	p.expressions()
	return p.finish(List, start, mark)
}

func (p *parser) local() {
	start, mark := p.Start, len(p.stack)
	p.next()
	if opened := p.Span; p.accept(tokenFunction) {
		p.newName()
		p.declare(p.childrenOf(p.finish(List, p.Start, mark)))
		p.functionBody(opened, p.Start, false)
		p.finish(List, p.Start, mark+1)
	} else {
		names := p.newNames()
		if p.accept('=') {
			p.values()
		} else {
			p.finish(List, p.Start, mark+1)
		}
		p.declare(names)
	}
	p.finish(Local, start, mark)
}

func (p *parser) functionStatement() {
	opened, mark := p.Span, len(p.stack)
	if p.next(); p.token == tokenName {
		p.variable()
	} else {
		p.missing("the name of the function")
	}
	method := false
	for !method && (p.token == '.' || p.token == ':') {
		method = p.token == ':'
		p.key()
		p.finish(Index, p.Start, mark)
	}
	p.finish(List, p.Start, mark)
	p.functionBody(opened, p.Start, method)
	p.finish(List, p.Start, mark+1)
	p.finish(Assign, opened.Start, mark)
}

func (p *parser) forLoop() {
	opened, mark, scope, kind := p.Span, len(p.stack), len(p.declared), GenericFor
	p.next()
	names := p.newNames()
	if len(names) == 1 && p.accept('=') {
		kind = NumericFor
	} else {
		p.expect(tokenIn, `"in" or "="`)
	}
	if limits := p.values(); kind == NumericFor && (limits.count < 2 || limits.count > 3) {
		p.fail(limits.span(), `a counting "for" takes a start, an end and perhaps a step`)
	}
	p.expect(tokenDo, `"do"`)
	p.declare(names)
	p.loopBody()
	p.closeScope(scope)
	p.closeWith(tokenEnd, "end", opened)
	p.finish(kind, opened.Start, mark)
}

func (p *parser) callOrAssignment() {
	start, mark := p.Start, len(p.stack)
	if p.suffixed(); p.token != '=' && p.token != ',' {
		// An unfinished statement stays in the tree as a bare expression.
		if kind := p.top().kind; kind != Call && kind != MethodCall {
			span := p.Span
			if p.line(p.previous) != p.line(p.Start) {
				span = p.top().span()
			}
			p.fail(span, `expected "=" or a call, but found %s%s`, p.describe(), p.advice())
		}
		return
	}
	for p.accept(',') {
		p.suffixed()
	}
	for _, id := range p.childrenOf(p.finish(List, start, mark)) {
		if target := &p.nodes[id]; target.kind != Name && target.kind != Index {
			p.fail(target.span(), "only a variable or a field can be assigned to")
		}
	}
	p.expect('=', `"="`)
	p.values()
	p.finish(Assign, start, mark)
}
