package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/navigate"
)

// spotAt reports false where there is no name.
func (s *server) spotAt(at protocol.TextDocumentPositionParams) (subject, navigate.Spot, bool) {
	subject, isServed := s.subjectOf(at.TextDocument)
	if !isServed {
		return subject, navigate.Spot{}, false
	}
	spot, isName := navigate.At(subject.Index(), subject.file, subject.offset(at.Position))
	return subject, spot, isName
}

func (s *server) definition(_ context.Context, params *protocol.DefinitionParams) (protocol.LocationSlice, error) {
	_, spot, _ := s.spotAt(params.TextDocumentPositionParams)
	found, err := spot.Definitions()
	return s.newPlaces().locations(found), err
}

func (s *server) references(_ context.Context, params *protocol.ReferenceParams) (protocol.LocationSlice, error) {
	_, spot, isName := s.spotAt(params.TextDocumentPositionParams)
	if !isName {
		return protocol.LocationSlice{}, nil
	}
	found, err := spot.References(params.Context.IncludeDeclaration)
	return s.newPlaces().locations(found), err
}

func (s *server) hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	subject, isServed := s.subjectOf(params.TextDocument)
	if !isServed {
		return nil, nil
	}
	d := navigate.Describe(subject.Index(), subject.file, subject.offset(params.Position))
	if len(d.Paragraphs) == 0 {
		return nil, nil
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: readable(strings.Join(d.Paragraphs, "\n\n"))}
	decoded := readable(strings.TrimSuffix(d.Decoded, "\n"))
	if s.client.showsMarkdown {
		content.Kind, content.Value = protocol.MarkupKindMarkdown, plainInMarkdown(content.Value)
		if decoded != "" {
			decoded = fenced(decoded)
		}
	}
	if decoded != "" {
		content.Value += "\n\n" + decoded
	}
	return &protocol.Hover{Contents: content, Range: new(subject.rangeOf(d.Span))}, nil
}

// plainInMarkdown keeps a user's name from becoming a link or a picture.
func plainInMarkdown(plain string) string {
	var out strings.Builder
	for _, c := range plain {
		if strings.ContainsRune("\\`*_[]<&~", c) {
			out.WriteByte('\\')
		}
		out.WriteRune(c)
	}
	return out.String()
}

func fenced(code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += fence
	}
	return fence + "\n" + code + "\n" + fence
}

func (s *server) links(_ context.Context, params *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
	links := []protocol.DocumentLink{}
	if subject, isServed := s.subjectOf(params.TextDocument); isServed {
		for _, link := range navigate.Links(subject.Index(), subject.file) {
			if path := onDisk(link.Target); path != "" {
				links = append(links, protocol.DocumentLink{Range: subject.rangeOf(link.Span), Target: new(s.uriOf(path))})
			}
		}
	}
	return links, nil
}

func (s *server) documentSymbols(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	subject, isServed := s.subjectOf(params.TextDocument)
	if !isServed {
		return protocol.DocumentSymbolSlice{}, nil
	}
	symbols := navigate.Symbols(subject.Index(), subject.file)
	if !s.client.nestsSymbols {
		return s.symbolList(navigate.Flatten(symbols)), nil
	}
	return subject.symbolTree(symbols), nil
}

func (r *ruler) symbolTree(symbols []navigate.Symbol) protocol.DocumentSymbolSlice {
	tree := protocol.DocumentSymbolSlice{}
	for _, symbol := range symbols {
		tree = append(tree, protocol.DocumentSymbol{Name: diag.Printable(symbol.Name), Detail: new(diag.Printable(symbol.Kind)), Kind: symbolKind(symbol),
			Range: r.rangeOf(symbol.Whole), SelectionRange: r.rangeOf(symbol.Span), Children: r.symbolTree(symbol.Children)})
	}
	return tree
}

func (s *server) symbolList(symbols []navigate.Symbol) protocol.SymbolInformationSlice {
	list, places := protocol.SymbolInformationSlice{}, s.newPlaces()
	for _, symbol := range symbols {
		list = append(list, protocol.SymbolInformation{Location: places.location(symbol.File.Path, symbol.Span),
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: diag.Printable(symbol.Name), Kind: symbolKind(symbol), ContainerName: new(symbol.File.Name)}})
	}
	return list
}

func symbolKind(symbol navigate.Symbol) protocol.SymbolKind {
	switch {
	case symbol.Kind == "property", symbol.Kind == "setting":
		return protocol.SymbolKindProperty
	case symbol.Kind == "collection", symbol.Kind == "template":
		return protocol.SymbolKindNamespace
	case strings.Contains(symbol.Name, "#"):
		return protocol.SymbolKindField
	}
	return protocol.SymbolKindObject
}

func (s *server) workspaceSymbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) (protocol.SymbolInformationSlice, error) {
	const most = 500
	var symbols []navigate.Symbol
	for _, g := range s.games() {
		if p := g.Index().Workspace.ProjectAt(g.top); p != nil {
			found, err := navigate.Search(ctx, g.Index(), p, params.Query, most-len(symbols))
			if err != nil {
				return nil, err
			}
			symbols = append(symbols, found...)
		}
	}
	return s.symbolList(symbols), nil
}
