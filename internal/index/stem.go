package index

import (
	"strings"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// This file is about things that are named after their files, as an atlas's images are.

const patternsField = "rename_patterns"

func isNamedAfterFile(list *schema.Field) bool {
	return list.Key != "" && list.Message().Field(list.Key).Is(schema.Resource)
}

// NameAfter returns the name that a file has in one of a block's lists: its base name, after the block's rename_patterns.
func NameAfter(block document.Node, path string) string {
	return Patterned(block, document.Stem(path))
}

// Patterned applies the comma-separated search=replace pairs of a block's rename_patterns in turn.
func Patterned(block document.Node, name string) string {
	for pair := range strings.SplitSeq(block.String(patternsField), ",") {
		if search, replacement, ok := strings.Cut(strings.TrimSpace(pair), "="); ok && search != "" {
			name = strings.ReplaceAll(name, search, replacement)
		}
	}
	return name
}

// stems has the entries of a list by their names. Edits only add to it, so an entry may have another name by now.
type stems map[string][]document.Node

func (x *Index) findByStem(block document.Node, list *schema.Field, name string) document.Node {
	stored, known := x.byStem.Load(block)
	if !known {
		fresh := stems{}
		for entry := range block.Each(list.Name) {
			fresh.add(entry)
		}
		stored, _ = x.byStem.LoadOrStore(block, fresh)
	}
	for _, entry := range stored.(stems)[name] {
		if !entry.Removed() && NameAfter(block, entry.Key()) == name {
			return entry
		}
	}
	return document.Node{}
}

func (s stems) add(entry document.Node) {
	if name := NameAfter(entry.Parent(), entry.Key()); name != "" {
		s[name] = append(s[name], entry)
	}
}

// noteStem keeps the entries by name up to date with an edited field.
func (x *Index) noteStem(n document.Node) {
	switch entry := n.Parent(); {
	case !n.IsQuoted():
	case n.Name() == patternsField:
		x.byStem.Delete(entry)
	case isKey(n) && entry.Field().Defines != "" && isNamedAfterFile(entry.Field()):
		if stored, known := x.byStem.Load(entry.Parent()); known {
			stored.(stems).add(entry)
		}
	}
}
