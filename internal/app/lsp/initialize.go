package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
)

// client is what the editor can do, where that changes an answer.
type client struct {
	countsBytes   bool // its positions are in UTF-8, not UTF-16
	watches       bool
	takesVersions bool // in a workspace edit
	nestsSymbols  bool
	showsMarkdown bool
	prepares      bool // it asks what would be renamed before it asks for the new name
}

func clientOf(can protocol.ClientCapabilities) (c client) {
	is := func(flag *bool) bool { return flag != nil && *flag }
	c.countsBytes = can.General != nil && slices.Contains(can.General.PositionEncodings, protocol.PositionEncodingKindUTF8)
	if w := can.Workspace; w != nil {
		c.watches = w.DidChangeWatchedFiles != nil && is(w.DidChangeWatchedFiles.DynamicRegistration)
		c.takesVersions = w.WorkspaceEdit != nil && is(w.WorkspaceEdit.DocumentChanges)
	}
	if d := can.TextDocument; d != nil {
		c.nestsSymbols = d.DocumentSymbol != nil && is(d.DocumentSymbol.HierarchicalDocumentSymbolSupport)
		c.prepares = d.Rename != nil && is(d.Rename.PrepareSupport)
		c.showsMarkdown = d.Hover != nil && slices.Contains(d.Hover.ContentFormat, protocol.MarkupKindMarkdown)
	}
	return c
}

func (s *server) initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.client, s.isInitialized = clientOf(params.Capabilities), true
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // The Defold editor and older clients send only this.
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addFolders(folders)

	encoding := protocol.PositionEncodingKindUTF16
	if s.client.countsBytes {
		encoding = protocol.PositionEncodingKindUTF8
	}
	const yes = protocol.Boolean(true)
	anyFile := protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}}}}
	result := &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "refold", Version: protocol.NewOptional(s.options.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding:   encoding,
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"\"", "'", "#", "/", ":"}},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAll}},

			HoverProvider: yes, DefinitionProvider: yes, ReferencesProvider: yes, DocumentSymbolProvider: yes,
			WorkspaceSymbolProvider: yes, DocumentFormattingProvider: yes,

			DocumentLinkProvider:   &protocol.DocumentLinkOptions{},
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{checkCommand}},
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
				FileOperations:   &protocol.FileOperationOptions{WillRename: anyFile, DidRename: anyFile},
			},
		},
	}
	switch {
	case s.options.NoRename:
	case s.client.prepares:
		result.Capabilities.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	default: // The protocol allows the options only for a client that prepares.
		result.Capabilities.RenameProvider = yes
	}
	return result, nil
}

func (s *server) initialized() {
	if s.client.watches {
		s.call(protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{Registrations: []protocol.Registration{{
			ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: protocol.LSPAny(`{"watchers":[{"globPattern":"**/*"}]}`),
		}}})
	}
	s.findProjects()
}
