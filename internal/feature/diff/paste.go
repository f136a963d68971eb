package diff

import (
	"slices"

	"github.com/refold/refold/internal/schema/document"
)

// This file brings over what a side added as that side wrote it, since a merge is neither a formatter nor an upgrade.

// asWritten returns the text that a node was read from, before any migration. What a migration made has none.
func (p *patcher) asWritten(n *node) document.Node {
	src := n.identity().src
	if p.originals == nil || !src.Exists() || src.Name() != n.name {
		return document.Node{}
	}
	doc := src.Document()
	if !doc.Edited() {
		return src
	}
	if p.originals[doc] == nil {
		p.originals[doc] = document.Parse(doc.Name, doc.Type, doc.Source())
	}
	return src.In(p.originals[doc])
}

// fill makes a new entry say what want does.
func (p *patcher) fill(dst document.Node, want *node) {
	written, read := p.asWritten(want), want.identity()
	differsInside := func(name string) bool {
		old, now := read.get(name), want.get(name)
		return !same(old, now) && (old != nil && !old.isValue() || now != nil && !now.isValue())
	}
	if !written.Exists() || slices.ContainsFunc(fieldNames(read, want), differsInside) {
		p.block(dst, nil, want)
		return
	}
	// It may name something that the other side renamed.
	if dst.Paste(written); !same(read, want) {
		p.block(dst, read, want)
	}
}

// spelling returns the text of a single field, if that says what want does without the rest of its block.
func (p *patcher) spelling(want *node) document.Node {
	if written := p.asWritten(want); written.Exists() && same(want.identity(), want) && document.Same(written, want.src) {
		return written
	}
	return document.Node{}
}

// respell gives a value that was just set the spelling that it came with.
func (p *patcher) respell(value document.Node, want *node) {
	if written := p.spelling(want); written.Exists() && value.Exists() {
		value.Paste(written)
	}
}
