// Package lsp serves text editors over the Language Server Protocol. It only translates: what it says comes from
// the index, check and the operations. It never writes a file.
//
// One goroutine reads messages, and another owns all state. That one answers messages in order, and checks files
// in short steps while none is waiting.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/refold/refold/internal/store/snapshot"
)

// Options is what the command line says.
type Options struct {
	Version string
	// NoRename keeps rename from being offered. The Defold editor drops the edits of every file but Lua, which would break the game.
	NoRename bool
}

type server struct {
	*connection
	options Options
	client  client

	isInitialized, isShutDown bool

	snapshot  *snapshot.Snapshot
	folders   []string             // of the workspace
	documents map[string]*document // the open ones, by path
	projects  map[string]*game     // by root or, for a file that is in no project, by its path
	watcher   *watcher
	due       []*document // those whose diagnostics come before the rest
	resume    time.Time   // when the rest may be checked
}

// Serve answers one client until it exits, closes its input or ctx ends.
func Serve(ctx context.Context, options Options, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{connection: connect(ctx, in, out), options: options, snapshot: snapshot.New(),
		documents: map[string]*document{}, projects: map[string]*game{}, watcher: newWatcher()}
	defer s.watcher.close()
	for {
		var idle <-chan time.Time
		if wait, hasWork := s.nextWork(); hasWork && len(s.inbox) == 0 {
			idle = time.After(wait)
		}
		select {
		case m, isOpen := <-s.inbox:
			switch {
			case !isOpen, m.method == protocol.MethodExit && s.isShutDown:
				return nil
			case m.method == protocol.MethodExit:
				return errors.New("the editor sent exit without shutdown")
			}
			s.handle(m)
		case <-s.watcher.ready:
			s.logFailure(s.guarded(s.takeDiskChanges))
		case <-idle:
			s.work()
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *server) handle(m *message) {
	var result any
	err := s.guarded(func() (err error) {
		result, err = s.dispatch(m)
		return err
	})
	if m.isCall {
		s.reply(m, result, err)
	} else if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
		s.logFailure(err)
	}
}

// guarded turns a panic into an error. What was worked out may be half done by then, so it is all dropped.
func (s *server) guarded(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error, please report it: %v\n%s", cause, debug.Stack())
			for _, g := range s.projects {
				g.isDamaged = true
			}
		}
	}()
	return do()
}

func (s *server) dispatch(m *message) (any, error) {
	switch {
	case m.ctx.Err() != nil:
		return nil, protocol.ErrRequestCancelled
	case m.method == protocol.MethodInitialize && !s.isInitialized:
		return request(m, s.initialize)
	case !s.isInitialized:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.isShutDown, m.method == protocol.MethodInitialize:
		return nil, fmt.Errorf("%s comes too late: %w", m.method, jsonrpc2.ErrInvalidRequest)
	}
	switch m.method {
	case protocol.MethodInitialized:
		s.initialized()
		return nil, nil
	case protocol.MethodShutdown:
		s.isShutDown = true
		return nil, nil
	case protocol.MethodTextDocumentDidOpen:
		return notification(m, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return notification(m, s.didChange)
	case protocol.MethodTextDocumentDidSave:
		return notification(m, s.didSave)
	case protocol.MethodTextDocumentDidClose:
		return notification(m, s.didClose)
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return notification(m, s.didChangeWatchedFiles)
	case protocol.MethodWorkspaceDidRenameFiles:
		return notification(m, s.didRenameFiles)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return notification(m, s.didChangeFolders)
	case protocol.MethodWorkspaceExecuteCommand:
		return request(m, s.executeCommand)
	case protocol.MethodTextDocumentCodeAction:
		return request(m, s.codeActions)
	case protocol.MethodTextDocumentCompletion:
		return request(m, s.completion)
	case protocol.MethodTextDocumentHover:
		return request(m, s.hover)
	case protocol.MethodTextDocumentDefinition:
		return request(m, s.definition)
	case protocol.MethodTextDocumentReferences:
		return request(m, s.references)
	case protocol.MethodTextDocumentDocumentSymbol:
		return request(m, s.documentSymbols)
	case protocol.MethodWorkspaceSymbol:
		return request(m, s.workspaceSymbols)
	case protocol.MethodTextDocumentDocumentLink:
		return request(m, s.links)
	case protocol.MethodTextDocumentFormatting:
		return request(m, s.format)
	case protocol.MethodTextDocumentPrepareRename:
		return request(m, s.prepareRename)
	case protocol.MethodTextDocumentRename:
		return request(m, s.rename)
	case protocol.MethodWorkspaceWillRenameFiles:
		return request(m, s.willRenameFiles)
	}
	return nil, fmt.Errorf("%q: %w", m.method, jsonrpc2.ErrMethodNotFound)
}

func request[Params, Result any](m *message, answer func(context.Context, *Params) (Result, error)) (any, error) {
	params := new(Params)
	if err := protocol.Unmarshal(m.params, params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s: %v", m.method, err)
	}
	return answer(m.ctx, params)
}

func notification[Params any](m *message, take func(*Params) error) (any, error) {
	return request(m, func(_ context.Context, params *Params) (any, error) { return nil, take(params) })
}
