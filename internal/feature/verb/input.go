package verb

import (
	"errors"
	"io"
	"os"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/progress"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/store/project"
)

// Streams is the input that can be read only once: standard input and pipes. It keeps what it read, in case a call starts over.
type Streams struct {
	Stdin io.Reader // nil when there is none
	kept  map[string][]byte
}

// ReadInput returns the contents of a file that the user named as input, or of standard input for "-".
func (c *Call) ReadInput(path string) (content []byte, name string, err error) {
	if path != "-" {
		f, err := c.InputFile(path)
		if err != nil {
			return nil, "", err
		}
		content, err = f.Bytes()
		return content, f.Name, err
	}
	stdin := c.Streams.Stdin
	if stdin == nil {
		return nil, "", diag.Usagef("there is no standard input here; give the data itself, or a file")
	}
	content, err = c.stream("standard input", func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil })
	return content, "standard input", err
}

// InputFile returns a file that is only to be read. It may also be the null device or a shell's <(…).
func (c *Call) InputFile(path string) (*project.File, error) {
	if c.Confine != "" || path != os.DevNull && path != "/dev/stdin" && !strings.HasPrefix(path, "/dev/fd/") && !strings.HasPrefix(path, "/proc/self/fd/") {
		return c.File(path)
	}
	content, err := c.stream(path, func() (io.ReadCloser, error) { return os.Open(path) })
	if err != nil {
		return nil, err
	}
	f := c.At(c.Abs(path))
	f.Assume(content)
	return f, nil
}

// stream reads a stream to its end, or returns what an earlier try of the call read from it.
func (c *Call) stream(name string, open func() (io.ReadCloser, error)) ([]byte, error) {
	if content, kept := c.Streams.kept[name]; kept {
		return content, nil
	}
	defer progress.Begin(c.Context, "waiting for input", 0).End()
	reader, err := open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	content, err := project.ReadStream(name, reader)
	if err != nil {
		return nil, err
	}
	if c.Streams.kept == nil {
		c.Streams.kept = map[string][]byte{}
	}
	c.Streams.kept[name] = content
	return content, nil
}

// ReadJSON returns an Input argument as JSON values.
func (c *Call) ReadJSON(given value.Value) ([]value.Value, error) {
	if given.Kind != value.String {
		return []value.Value{given}, nil
	}
	content, name, err := c.ReadInput(given.Text)
	if err != nil {
		return nil, err
	}
	values, err := value.ParseAll(content)
	if err != nil {
		return nil, InJSONFile(name, err)
	}
	return values, nil
}

// InJSONFile places an error in a JSON file. A syntax error also gets its line and column.
func InJSONFile(name string, err error) error {
	finding := &diag.Finding{Place: diag.Place{File: name}, Severity: diag.Error, Message: err.Error()}
	if syntax, ok := errors.AsType[*value.SyntaxError](err); ok {
		finding.Line, finding.Column, finding.Message = syntax.Line, syntax.Column, "bad JSON: "+syntax.Message
	}
	return finding
}
