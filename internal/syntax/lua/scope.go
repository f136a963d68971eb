package lua

import (
	"slices"

	"github.com/refold/refold/internal/base/text"
)

// scoping is what the parser knows about a variable beyond its record.
type scoping struct{ symbol, shadows, lastUse int32 }

func (p *parser) symbol(name string) int32 {
	symbol, seen := p.symbols[name]
	if !seen {
		symbol = int32(len(p.visible))
		p.symbols[name], p.visible = symbol, append(p.visible, 0)
	}
	return symbol
}

func (p *parser) newVariable(symbol, declaration int32) int32 {
	v := int32(len(p.variables))
	p.variables = append(p.variables, variableRecord{declaration: declaration})
	p.scoping = append(p.scoping, scoping{symbol: symbol, shadows: p.visible[symbol]})
	p.visible[symbol] = v
	return v
}

func (p *parser) nameOf(n *record) string {
	if n.start == n.end {
		return "self"
	}
	return p.src[n.start:n.end]
}

// declare brings the names among nodes into scope.
func (p *parser) declare(nodes []int32) {
	for _, id := range nodes {
		if n := &p.nodes[id]; n.kind == Name {
			n.first = p.newVariable(p.symbol(p.nameOf(n)), id)
			p.declared = append(p.declared, n.first)
		}
	}
}

func (p *parser) closeScope(mark int) {
	for _, v := range slices.Backward(p.declared[mark:]) {
		p.visible[p.scoping[v].symbol] = p.scoping[v].shadows
	}
	p.declared = p.declared[:mark]
}

// variable reads a name that is used.
func (p *parser) variable() {
	id, symbol := int32(len(p.nodes)), p.symbol(p.word())
	v := p.visible[symbol]
	if v == 0 {
		v = p.newVariable(symbol, 0)
	}
	if last := p.scoping[v].lastUse; last == 0 {
		p.variables[v].firstUse = id
	} else {
		p.nodes[last].count = id
	}
	p.scoping[v].lastUse = id
	p.leaf(Name).first = v
}

// jumpEnd is a goto or a label.
type jumpEnd struct {
	text.Span
	label string
}

// resolveGotos drops the jumps of a block that lead to its own labels, and forgets those labels.
// The marks are the numbers of gotos, labels and locals from before the block.
func (p *parser) resolveGotos(gotos, labels, locals int) {
	f := &p.function
	if len(f.labels) == labels {
		return
	}
	offsets := map[string]int{}
	for _, l := range f.labels[labels:] {
		if _, taken := offsets[l.label]; taken {
			p.fail(l.Span, "this block already has the label %q", l.label)
		}
		offsets[l.label] = l.Start
	}
	// A jump to the labels that end a block skips no declaration, since nothing could use it.
	lastStatement := 0
	for _, id := range slices.Backward(p.stack) {
		if lastStatement = int(p.nodes[id].start); p.nodes[id].kind != Label {
			break
		}
	}
	own := p.declared[locals:]
	declaration := func(v int32) *record { return &p.nodes[p.variables[v].declaration] }
	open := slices.DeleteFunc(f.gotos[gotos:], func(jump jumpEnd) bool {
		target, found := offsets[jump.label]
		i, _ := slices.BinarySearchFunc(own, jump.Start, func(v int32, offset int) int { return int(declaration(v).start) - offset })
		if found && i < len(own) && int(declaration(own[i]).start) < target && target < lastStatement {
			p.fail(jump.Span, "this goto jumps into the scope of the local %q", p.nameOf(declaration(own[i])))
		}
		return found
	})
	f.gotos, f.labels = f.gotos[:gotos+len(open)], f.labels[:labels]
}

func (p *parser) reportGotos() {
	// After another error the blocks may not be the ones that were meant.
	if len(p.file.Errors) == 0 {
		for _, jump := range p.function.gotos {
			p.fail(jump.Span, "no label %q is visible from this goto", jump.label)
		}
	}
}
