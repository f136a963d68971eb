package lsp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/refold/refold/internal/base/diag"
)

// A connection carries messages. The library's own ends at the first one that is malformed, and runs them out of order.
type connection struct {
	stream  jsonrpc2.Stream
	inbox   chan *message // closed when the input ends
	cancels sync.Map      // for the id of each unanswered request, its context.CancelFunc
}

// A message is a request or a notification.
type message struct {
	ctx    context.Context
	method string
	params []byte
	id     jsonrpc2.ID
	isCall bool
}

// A frameReader gives a message's bytes, so that a fault in those can be told from the end of the input.
type frameReader interface {
	ReadFrame(context.Context) ([]byte, int64, error)
}

func connect(ctx context.Context, in io.Reader, out io.Writer) *connection {
	both := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}
	c := &connection{stream: jsonrpc2.NewHeaderStream(both), inbox: make(chan *message, 1024)}
	go c.read(ctx)
	return c
}

func (c *connection) read(ctx context.Context) {
	defer close(c.inbox)
	frames := c.stream.(frameReader)
	for {
		frame, _, err := frames.ReadFrame(ctx)
		if err != nil && !errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			return
		}
		var decoded jsonrpc2.Message
		if err == nil {
			decoded, err = jsonrpc2.DecodeMessage(bytes.Clone(frame))
		}
		m := &message{ctx: ctx}
		switch decoded := decoded.(type) {
		case *jsonrpc2.Call:
			var cancel context.CancelFunc
			m.ctx, cancel = context.WithCancel(ctx)
			m.method, m.params, m.id, m.isCall = decoded.Method(), decoded.Params(), decoded.ID(), true
			c.cancels.Store(m.id, cancel)
		case *jsonrpc2.Notification:
			m.method, m.params = decoded.Method(), decoded.Params()
		}
		switch {
		case err != nil:
			c.write(jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.NewError(jsonrpc2.ParseError, err.Error())))
		case m.method == protocol.MethodCancelRequest && !m.isCall:
			c.cancel(m.params)
		case m.isCall || m.method != "":
			select {
			case c.inbox <- m:
			case <-ctx.Done():
				return
			}
		}
	}
}

func (c *connection) cancel(encoded []byte) {
	var params protocol.CancelParams
	_ = protocol.Unmarshal(encoded, &params) // then it names no request
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, isWaiting := c.cancels.Load(id); isWaiting {
		cancel.(context.CancelFunc)()
	}
}

// write passes over a failure: a client that has gone also ends the input.
func (c *connection) write(m jsonrpc2.Message) { _, _ = c.stream.Write(context.Background(), m) }

// requestFailed is the protocol's code for a request that was well formed, but is refused.
const requestFailed jsonrpc2.Code = -32803

func (c *connection) reply(m *message, result any, err error) {
	var encoded []byte
	if err == nil {
		encoded, err = protocol.Marshal(result)
	}
	if known, hasCode := errors.AsType[*jsonrpc2.Error](err); hasCode {
		err = jsonrpc2.NewError(known.Code, readable(err.Error()))
	} else if errors.Is(err, context.Canceled) {
		err = protocol.ErrRequestCancelled
	} else if err != nil {
		err = jsonrpc2.NewError(requestFailed, readable(err.Error()))
	}
	c.write(jsonrpc2.NewResponse(m.id, encoded, err))
	if cancel, isWaiting := c.cancels.LoadAndDelete(m.id); isWaiting {
		cancel.(context.CancelFunc)()
	}
}

// notify takes only the protocol's own types, which always encode.
func (c *connection) notify(method string, params any) {
	encoded, _ := protocol.Marshal(params)
	c.write(jsonrpc2.NewNotification(method, encoded))
}

// call sends a request whose answer is of no use.
func (c *connection) call(method string, params any) {
	encoded, _ := protocol.Marshal(params)
	c.write(jsonrpc2.NewCall(jsonrpc2.NewStringID(method), method, encoded))
}

func (c *connection) warn(message string) {
	c.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: readable(message)})
}

func (c *connection) logFailure(err error) {
	if err != nil {
		c.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: readable(err.Error())})
	}
}

// readable spells out what is not printable in each line of a message.
func readable(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = diag.Printable(line)
	}
	return strings.Join(lines, "\n")
}
