package mcpserver

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

// A patientTransport answers every call that came before the end of the input. The SDK would drop
// those, so that a script that pipes its calls in would get nothing, or lose the report of an edit.
type patientTransport struct{ mcp.IOTransport }

func (t *patientTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := t.IOTransport.Connect(ctx)
	return &patientConnection{Connection: connection, open: map[jsonrpc.ID]bool{}, answered: make(chan struct{}, 1)}, err
}

type patientConnection struct {
	mcp.Connection
	mutex    sync.Mutex
	open     map[jsonrpc.ID]bool
	answered chan struct{}
}

func (c *patientConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	// A subscription is a call that stays open for as long as the client does.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.mutex.Lock()
		c.open[request.ID] = true
		c.mutex.Unlock()
	}
	for errors.Is(err, io.EOF) && c.waiting() {
		select {
		case <-c.answered:
		case <-ctx.Done():
			return nil, err
		}
	}
	return message, err
}

func (c *patientConnection) waiting() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return len(c.open) > 0
}

func (c *patientConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if response, ok := message.(*jsonrpc.Response); ok {
		delete(c.open, response.ID)
	}
	if err != nil { // nobody is listening
		clear(c.open)
	}
	select {
	case c.answered <- struct{}{}:
	default:
	}
	return err
}
