package merge

import (
	"slices"

	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/schema/document"
)

// This file brings over what a side added as that side wrote it, since a merge is neither a formatter nor an upgrade.

// asWritten returns the text that a node was read from, before any migration. What a migration made has none.
func (p *patcher) asWritten(n *tree.Node) document.Node {
	src := n.Identity().Src
	if p.originals == nil || !src.Exists() || src.Name() != n.Name {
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
func (p *patcher) fill(dst document.Node, want *tree.Node) {
	written, read := p.asWritten(want), want.Identity()
	differsInside := func(name string) bool {
		old, now := read.Get(name), want.Get(name)
		return !tree.Same(old, now) && (old != nil && !old.IsValue() || now != nil && !now.IsValue())
	}
	if !written.Exists() || slices.ContainsFunc(tree.FieldNames(read, want), differsInside) {
		p.block(dst, nil, want)
		return
	}
	// It may name something that the other side renamed.
	if dst.Paste(written); !tree.Same(read, want) {
		p.block(dst, read, want)
	}
}

// spelling returns the text of a single field, if that says what want does without the rest of its block.
func (p *patcher) spelling(want *tree.Node) document.Node {
	if written := p.asWritten(want); written.Exists() && tree.Same(want.Identity(), want) && document.Same(written, want.Src) {
		return written
	}
	return document.Node{}
}

// respell gives a value that was just set the spelling that it came with.
func (p *patcher) respell(value document.Node, want *tree.Node) {
	if written := p.spelling(want); written.Exists() && value.Exists() {
		value.Paste(written)
	}
}
