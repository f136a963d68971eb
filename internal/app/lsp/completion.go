package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/complete"
)

func (s *server) completion(_ context.Context, params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	subject, isServed := s.subjectOf(params.TextDocument)
	if !isServed {
		return list, nil
	}
	offer := complete.At(subject.Live, subject.file, subject.offset(params.Position))
	list.IsIncomplete = offer.IsCut
	for _, c := range offer.Choices {
		item := protocol.CompletionItem{Label: diag.Printable(c.Word), Kind: completionKind(offer.Kind), Detail: protocol.NewOptional(offer.Kind),
			TextEdit: &protocol.TextEdit{Range: subject.rangeOf(offer.Span), NewText: offer.Spell(c.Word)}}
		if c.Help != "" {
			item.Documentation = protocol.String(readable(c.Help))
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func completionKind(kind string) protocol.CompletionItemKind {
	switch kind {
	case "file":
		return protocol.CompletionItemKindFile
	case "field", "setting", "property":
		return protocol.CompletionItemKindProperty
	case "value":
		return protocol.CompletionItemKindEnumMember
	case "section":
		return protocol.CompletionItemKindModule
	}
	return protocol.CompletionItemKindValue
}
