// Package mcpserver serves the operation table to coding agents, over the Model Context Protocol.
package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

const instructions = `Use these tools for Defold's .collection, .go, .gui, .atlas, .tilemap and other resource files, and for game.project. ` +
	`Do not write those by hand: they nest messages in escaped strings. Lua files are plain text and yours to edit.
Start with tree to learn a file's targets, make every edit with apply, and end with check. explain is the manual. ` +
	`find searches the whole project. Paths start from its top folder. Any tool answers in JSON with "json", and gives more of a long answer with "page".`

// A server keeps nothing that it read, so each call sees the disk as it is.
type server struct {
	root string

	editing  sync.Mutex
	lastEdit string // the answer to the last apply, which cannot be run again for a later page
}

// Serve answers one client until its input ends. No path may leave the project at or above the folder, or else the folder itself.
func Serve(ctx context.Context, dir, version string, in io.Reader, out io.Writer) error {
	s := &server{root: dir}
	if p := project.NewWorkspace(dir).ProjectAt(dir); p != nil {
		s.root = p.Root
	}
	protocol := mcp.NewServer(&mcp.Implementation{Name: "refold", Version: version}, &mcp.ServerOptions{Instructions: instructions})
	for _, t := range tools() {
		protocol.AddTool(t.describe(), func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return s.answer(ctx, t, request.Params.Arguments), nil
		})
	}
	protocol.AddReceivingMiddleware(pointToApply)
	err := protocol.Run(ctx, &patientTransport{mcp.IOTransport{Reader: io.NopCloser(in), Writer: keptOpen{out}, MaxLineLength: project.MaxFileSize}})
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// pointToApply tells a client that calls an edit as if it were a tool where to send it.
func pointToApply(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if call, ok := request.(*mcp.CallToolRequest); ok && err != nil && call.Params != nil {
			op, _ := ops.Lookup(call.Params.Name)
			if refused, ok := errors.AsType[*jsonrpc.Error](err); ok && op != nil && !slices.ContainsFunc(tools(), func(t tool) bool { return t.op.Name == op.Name }) {
				refused.Message += fmt.Sprintf(`; call apply with {"operations": [{"op": %q, …}]}`, op.Name)
			}
		}
		return result, err
	}
}

// A request is a tool call, with the server's own arguments taken out.
type request struct {
	args                   []value.Member
	page                   int
	asJSON, dryRun, strict bool
}

func (t tool) read(arguments []byte) (r request, err error) {
	r.page = 1
	if len(arguments) == 0 {
		return r, nil
	}
	given, err := value.Parse(arguments)
	if err != nil {
		return r, diag.Usagef("the arguments: %v", err)
	} else if given.Kind != value.Object && given.Kind != value.Null {
		return r, diag.Usagef("the arguments must be a JSON object")
	}
	switches := map[string]*bool{"json": &r.asJSON}
	if t.edits() {
		switches["dry_run"], switches["strict"] = &r.dryRun, &r.strict
	} else if t.downloads() {
		switches["dry_run"] = &r.dryRun
	}
	for _, arg := range given.Members {
		switch {
		case arg.Value.Kind == value.Null:
		case arg.Name == "page":
			var page float64
			if page, err = field.Number(arg.Name, arg.Value, 32); err == nil && (page < 1 || page > 1e6) {
				err = errors.New("page counts from 1")
			}
			r.page = int(page)
		case switches[arg.Name] != nil:
			*switches[arg.Name], err = field.Boolean(arg.Name, arg.Value)
		case slices.Contains(t.withheld, arg.Name):
			err = fmt.Errorf(`this tool only looks; for %q, call apply with {"operations": [{"op": %q, %[1]q: …}]}`, arg.Name, t.op.Name)
		case t.edits() && arg.Name == "op":
			err = errors.New(`put the operation in a list: {"operations": [{"op": …}]}`)
		default:
			if t.edits() { // some clients send a list as a string
				arg.Value, err = arg.Value.Structured()
			}
			r.args = append(r.args, arg)
		}
		if err != nil {
			return r, diag.Usagef("%v", err)
		}
	}
	if t.edits() && r.page == 1 && len(r.args) == 0 {
		return r, diag.Usagef(`apply needs "operations", a list such as [{"op": "set", "file": "main/main.collection", "target": "player", "fields": {"position.x": 10}}]`)
	}
	return r, nil
}

func (s *server) answer(ctx context.Context, t tool, arguments []byte) (result *mcp.CallToolResult) {
	defer func() { // one fault must not end the agent's whole connection
		if fault := recover(); fault != nil {
			result = refusal(t, fmt.Errorf("internal error, please report it: %v", fault))
		}
	}()
	r, err := t.read(arguments)
	if err != nil {
		return refusal(t, err)
	}
	options := ops.Options{Dir: s.root, Confine: s.root, DryRun: r.dryRun || !t.edits() && !t.downloads(), Strict: r.strict, Diffs: true}
	if t.edits() {
		s.editing.Lock()
		defer s.editing.Unlock()
		if r.page > 1 {
			return t.page(s.lastEdit, r.page)
		}
		s.lastEdit = ""
	}
	outcome, err := ops.Run(ctx, options, t.op, r.args)
	if err != nil {
		return refusal(t, err)
	}
	text := t.report(outcome, r.asJSON)
	if t.edits() {
		s.lastEdit = text
	}
	result = t.page(text, r.page)
	if picture, ok := outcome.Result.(interface{ PNG() []byte }); ok && r.page == 1 {
		result.Content = append(result.Content, &mcp.ImageContent{Data: picture.PNG(), MIMEType: "image/png"})
	}
	return result
}
