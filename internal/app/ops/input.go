package ops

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

// read returns the contents of a file that the user named as input, or of standard input for "-".
func (c *call) read(path string) (content []byte, name string, err error) {
	if path != "-" {
		f, err := c.input(path)
		if err != nil {
			return nil, "", err
		}
		content, err = f.Bytes()
		return content, f.Name, err
	}
	stdin := c.transaction.options.Stdin
	if stdin == nil {
		return nil, "", diag.Usagef("there is no standard input here; give the data itself, or a file")
	}
	content, err = c.stream("standard input", func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil })
	return content, "standard input", err
}

// input is File for one that is only read, and so may also be the null device or a shell's <(…).
func (c *call) input(path string) (*project.File, error) {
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

// stream reads what can be read only once, and keeps it in case the call starts over.
func (c *call) stream(name string, open func() (io.ReadCloser, error)) ([]byte, error) {
	if content, kept := c.transaction.streams[name]; kept {
		return content, nil
	}
	defer progress.Begin(c.ctx, "waiting for input", 0).End()
	reader, err := open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	content, err := project.ReadStream(name, reader)
	if err == nil {
		c.transaction.streams[name] = content
	}
	return content, err
}

// readJSON returns an Input argument as JSON values.
func (c *call) readJSON(given value.Value) ([]value.Value, error) {
	if given.Kind != value.String {
		return []value.Value{given}, nil
	}
	content, name, err := c.read(given.Text)
	if err != nil {
		return nil, err
	}
	values, err := value.ParseAll(content)
	if err != nil {
		return nil, inJSONFile(name, err)
	}
	return values, nil
}

// inJSONFile gives an error the name of a JSON file, and a syntax error its line there.
func inJSONFile(name string, err error) error {
	finding := &diag.Finding{Place: diag.Place{File: name}, Severity: diag.Error, Message: err.Error()}
	if syntax, ok := errors.AsType[*value.SyntaxError](err); ok {
		finding.Line, finding.Column, finding.Message = syntax.Line, syntax.Column, "bad JSON: "+syntax.Message
	}
	return finding
}
