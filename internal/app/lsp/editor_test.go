package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/txtar"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refold/refold/internal/base/text"
)

type object = map[string]any

type edit struct {
	Range   protocol.Range
	NewText string
}

type location struct {
	URI   string
	Range protocol.Range
}

type diagnostic struct {
	Range              protocol.Range
	Severity           int
	Code, Message      string
	RelatedInformation []struct{ Location location }
}

type workspaceEdit struct {
	Changes         map[string][]edit
	DocumentChanges []struct {
		TextDocument struct {
			URI     string
			Version *int
		}
		Edits []edit
	}
}

// An editor is a client with buffers. It counts positions by its own code, so that it is a second opinion.
type editor struct {
	testing.TB
	dir    string
	raw    io.Writer
	stream jsonrpc2.Stream
	inbox  chan jsonrpc2.Message
	ended  chan error
	lastID int64
	utf8   bool

	buffers     map[string]string // by the paths from dir
	versions    map[string]int
	checked     map[string]int // the version that each file's diagnostics are for
	diagnostics map[string][]diagnostic
	heard       []string // the other messages
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func onePixel() string {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	return encoded.String()
}

func fixture(t testing.TB) map[string]string {
	archive, err := txtar.ParseFile("testdata/game.txtar")
	must(t, err)
	files := map[string]string{"images/idle.png": onePixel(), "images/step.png": onePixel()}
	for _, f := range archive.Files {
		files[f.Name] = string(f.Data)
	}
	return files
}

func writeAll(t testing.TB, dir string, files map[string]string) string {
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

func readAll(t testing.TB, dir string) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains(name, ".refold-") {
			content, _ := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(content)
		}
		return err
	}))
	return files
}

// newProject writes files into a folder whose name needs escapes in a URI.
func newProject(t testing.TB, files map[string]string) string {
	return writeAll(t, filepath.Join(t.TempDir(), "my gäme 100% #1"), files)
}

const (
	plainClient = `{}`
	richClient  = `{"general":{"positionEncodings":["utf-8","utf-16"]},
		"workspace":{"workspaceEdit":{"documentChanges":true},"didChangeWatchedFiles":{"dynamicRegistration":true}},
		"textDocument":{"hover":{"contentFormat":["markdown"]},"documentSymbol":{"hierarchicalDocumentSymbolSupport":true}}}`
)

func launch(t testing.TB, dir string) *editor {
	serverIn, out := io.Pipe()
	in, serverOut := io.Pipe()
	e := &editor{TB: t, dir: dir, raw: out, inbox: make(chan jsonrpc2.Message, 1<<16), ended: make(chan error, 1),
		buffers: map[string]string{}, versions: map[string]int{}, checked: map[string]int{}, diagnostics: map[string][]diagnostic{}}
	e.stream = jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{in, out})
	go func() {
		e.ended <- Serve(context.Background(), Options{Version: "test"}, serverIn, serverOut)
		_ = serverOut.Close()
	}()
	go func() {
		defer close(e.inbox)
		for {
			frame, _, err := e.stream.(frameReader).ReadFrame(context.Background())
			if err != nil {
				return
			}
			m, _ := jsonrpc2.DecodeMessage(bytes.Clone(frame))
			e.inbox <- m
		}
	}()
	t.Cleanup(func() {
		_ = out.Close()
		for range e.inbox {
		}
	})
	return e
}

func start(t testing.TB, dir, capabilities string) *editor {
	e := launch(t, dir)
	var result struct {
		Capabilities struct{ PositionEncoding string }
	}
	e.ask("initialize", object{"processId": nil, "rootUri": uri.File(dir), "capabilities": json.RawMessage(capabilities)}, &result)
	e.utf8 = result.Capabilities.PositionEncoding == "utf-8"
	e.notify("initialized", object{})
	e.settle()
	return e
}

func (e *editor) send(m jsonrpc2.Message) {
	_, err := e.stream.Write(context.Background(), m)
	must(e, err)
}

func (e *editor) encode(params any) []byte {
	encoded, err := json.Marshal(params)
	must(e, err)
	return encoded
}

func (e *editor) notify(method string, params any) {
	e.send(jsonrpc2.NewNotification(method, e.encode(params)))
}

// receive takes in one message, and returns it if it is an answer.
func (e *editor) receive() *jsonrpc2.Response {
	e.Helper()
	select {
	case m := <-e.inbox:
		switch m := m.(type) {
		case nil:
			e.Fatal("the server has ended")
		case *jsonrpc2.Response:
			return m
		case *jsonrpc2.Call:
			e.heard = append(e.heard, m.Method()+" "+string(m.Params()))
			e.send(jsonrpc2.NewResponse(m.ID(), []byte("null"), nil))
		case *jsonrpc2.Notification:
			var params struct {
				URI, Message string
				Version      int
				Diagnostics  []diagnostic
			}
			if must(e, json.Unmarshal(m.Params(), &params)); strings.Contains(string(m.Params()), "internal error") {
				e.Fatalf("%s", m.Params())
			} else if params.Message != "" {
				e.heard = append(e.heard, params.Message)
			} else {
				e.diagnostics[e.name(params.URI)], e.checked[e.name(params.URI)] = params.Diagnostics, params.Version
			}
		}
	case <-time.After(2 * time.Minute):
		e.Fatal("the server is silent")
	}
	return nil
}

func (e *editor) post(method string, params any) jsonrpc2.ID {
	e.lastID++
	e.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(e.lastID), method, e.encode(params)))
	return jsonrpc2.NewNumberID(e.lastID)
}

func (e *editor) await(id jsonrpc2.ID, result any) error {
	e.Helper()
	for {
		switch r := e.receive(); {
		case r == nil || r.ID() != id:
		case codeOf(r.Err()) == jsonrpc2.InternalError:
			e.Fatal(r.Err())
		case r.Err() != nil || result == nil:
			return r.Err()
		default:
			return json.Unmarshal(r.Result(), result)
		}
	}
}

func codeOf(err error) jsonrpc2.Code {
	if known, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return known.Code
	}
	return 0
}

func (e *editor) try(method string, params, result any) error {
	return e.await(e.post(method, params), result)
}

func (e *editor) ask(method string, params, result any) {
	e.Helper()
	must(e, e.try(method, params, result))
}

func (e *editor) settle() { e.ask("workspace/executeCommand", object{"command": checkCommand}, nil) }

func (e *editor) path(name string) string { return filepath.Join(e.dir, filepath.FromSlash(name)) }

func (e *editor) name(address string) string {
	relative, err := filepath.Rel(e.dir, uri.MustParse(address).FsPath())
	must(e, err)
	return filepath.ToSlash(relative)
}

func (e *editor) document(name string) object {
	return object{"textDocument": object{"uri": uri.File(e.path(name))}}
}

// text returns a buffer, or the file as it would be loaded into one.
func (e *editor) text(name string) string {
	if content, isOpen := e.buffers[name]; isOpen {
		return content
	}
	content, _ := os.ReadFile(e.path(name))
	return strings.TrimPrefix(string(content), text.BOM)
}

func (e *editor) open(name, content string) {
	e.buffers[name] = content
	e.versions[name]++
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri.File(e.path(name)), "languageId": "", "version": e.versions[name], "text": content}})
}

func (e *editor) close(name string) {
	delete(e.buffers, name)
	e.notify("textDocument/didClose", e.document(name))
}

var lineEnd = regexp.MustCompile("\r\n|\n|\r")

func (e *editor) position(content string, offset int) protocol.Position {
	lines := lineEnd.Split(content[:offset], -1)
	last := lines[len(lines)-1]
	if e.utf8 {
		return protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(last))}
	}
	return protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(last))))}
}

func (e *editor) offset(content string, p protocol.Position) (start int) {
	if p.Line > 0 {
		start = lineEnd.FindAllStringIndex(content, -1)[p.Line-1][1]
	}
	if e.utf8 {
		return start + int(p.Character)
	}
	return start + len(string(utf16.Decode(utf16.Encode([]rune(content[start:]))[:p.Character])))
}

func (e *editor) covered(name string, r protocol.Range) string {
	content := e.text(name)
	return content[e.offset(content, r.Start):e.offset(content, r.End)]
}

// splice changes a buffer, opening it if need be, and sends only the change.
func (e *editor) splice(name string, start, end int, added string) {
	content, isOpen := e.buffers[name]
	if !isOpen {
		content = e.text(name)
		e.open(name, content)
	}
	e.buffers[name] = content[:start] + added + content[end:]
	e.versions[name]++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": uri.File(e.path(name)), "version": e.versions[name]},
		"contentChanges": []object{{"range": object{"start": e.position(content, start), "end": e.position(content, end)}, "text": added}}})
}

func (e *editor) find(name, wanted string) int {
	e.Helper()
	at := strings.Index(e.text(name), wanted)
	if at < 0 {
		e.Fatalf("%s has no %s", name, wanted)
	}
	return at
}

func (e *editor) replace(name, old, now string) {
	e.Helper()
	at := e.find(name, old)
	e.splice(name, at, at+len(old), now)
}

func (e *editor) atOffset(name string, offset int) object {
	params := e.document(name)
	params["position"] = e.position(e.text(name), offset)
	return params
}

// at returns the parameters for the place that a | marks in a piece of a file.
func (e *editor) at(name, marked string) object {
	e.Helper()
	return e.atOffset(name, e.find(name, strings.Replace(marked, "|", "", 1))+strings.Index(marked, "|"))
}

func (e *editor) edited(content string, edits []edit) string {
	result := content
	for _, one := range slices.Backward(edits) {
		result = result[:e.offset(content, one.Range.Start)] + one.NewText + result[e.offset(content, one.Range.End):]
	}
	return result
}

// apply makes a workspace edit in the buffers, and in the files that are not open.
func (e *editor) apply(w workspaceEdit) {
	all := map[string][]edit{}
	for address, edits := range w.Changes {
		all[e.name(address)] = edits
	}
	for _, change := range w.DocumentChanges {
		name, version := e.name(change.TextDocument.URI), change.TextDocument.Version
		if _, isOpen := e.buffers[name]; isOpen != (version != nil) || isOpen && *version != e.versions[name] {
			e.Fatalf("the edit of %s is for another version", name)
		}
		all[name] = change.Edits
	}
	for name, edits := range all {
		if content, isOpen := e.buffers[name]; isOpen {
			e.splice(name, 0, len(content), e.edited(content, edits))
		} else {
			old, _ := os.ReadFile(e.path(name))
			e.write(name, string(old[:text.BOMLength(old)])+e.edited(e.text(name), edits))
		}
	}
}

func (e *editor) report(name string) {
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": uri.File(e.path(name)), "type": 2}}})
}

func (e *editor) write(name, content string) {
	writeAll(e, e.dir, map[string]string{name: content})
	e.report(name)
}

// shown lists the diagnostics, each as its file, its rule and the text that it underlines.
func (e *editor) shown() (all []string) {
	for name, diagnostics := range e.diagnostics {
		for _, d := range diagnostics {
			all = append(all, fmt.Sprintf("%s %s %s", name, d.Code, e.covered(name, d.Range)))
		}
	}
	slices.Sort(all)
	return all
}

func (e *editor) expect(want ...string) {
	e.Helper()
	e.settle()
	same(e, e.shown(), want)
}

func same(t testing.TB, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}
