package pbtext

// This file spells new and moved fields in the layer's style.

func (r *renderer) printLines(ids []ID, indent string) []byte {
	var out []byte
	for _, id := range ids {
		out = r.printLine(out, id, indent)
	}
	return out
}

func (r *renderer) printLine(out []byte, id ID, indent string) []byte {
	out = r.remarkLines(out, Anchor{id, Leading}, indent)
	out = r.remarkBehind(r.printField(append(out, indent...), id, indent, false), Anchor{id, Trailing})
	return append(out, r.style.learn().ending...)
}

func (r *renderer) printInline(out []byte, ids []ID, gap string) []byte {
	for i, id := range ids {
		if i > 0 {
			out = append(out, gap...)
		}
		out = r.printField(r.remarkLines(out, Anchor{id, Leading}, ""), id, "", true)
		out = r.remarkLines(out, Anchor{id, Trailing}, " ")
	}
	return out
}

func (r *renderer) printField(out []byte, id ID, indent string, inline bool) []byte {
	n := &r.nodes[id]
	if n.state&(fresh|inList) == 0 {
		return append(out, r.edited(id, int(n.name))...)
	}
	if out, printed := r.printPasted(out, id, indent, true); printed {
		return out
	}
	out = append(out, r.Name(id)...)
	if brace := r.style.learn().beforeBrace; n.kind == Block {
		out = append(out, brace[:len(brace)-1]...)
	} else {
		out = append(out, ':', ' ')
	}
	if n.state&fresh == 0 {
		return append(out, r.edited(id, int(n.value))...)
	}
	return r.printValue(out, id, indent, inline)
}

func (r *renderer) printValue(out []byte, id ID, indent string, inline bool) []byte {
	if r.Kind(id) != Block {
		return r.scalar(out, id, indent, inline)
	}
	s := r.style.learn()
	out = append(out, '{')
	if (inline || s.onOneLine(id)) && !r.remarked(id) {
		gap := s.padding
		for child := r.First(id); child != Root; child = r.Next(child) {
			out = r.printField(append(out, gap...), child, "", true)
			gap = s.gap
		}
		return append(append(out, s.padding...), '}')
	}
	out = append(r.remarkBehind(out, Anchor{id, Opening}), s.ending...)
	deeper := indent + s.unit
	for child := r.First(id); child != Root; child = r.Next(child) {
		out = r.printLine(out, child, deeper)
	}
	return append(append(r.remarkLines(out, Anchor{id, Closing}, deeper), indent...), '}')
}

func (r *renderer) scalar(out []byte, id ID, indent string, inline bool) []byte {
	if out, printed := r.printPasted(out, id, indent, false); printed {
		return out
	}
	value := r.Value(id)
	if r.Kind(id) == Word {
		return append(out, value...)
	}
	if layer := r.layers[id]; layer != nil && layer.Edited() {
		r.renderLayer(id)
		value = r.embedded[id]
	}
	quote := byte('"')
	if !r.IsNew(id) && r.raw(id)[0] == '\'' {
		quote = '\''
	}
	var style literalStyle
	if !inline {
		style = r.style.literals(id, indent)
	}
	return append(style.escape(append(out, quote), value, quote, true), quote)
}
