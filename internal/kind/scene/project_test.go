package scene_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/app/cli"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// reporter is what testing.T and rapid.T share.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A folder is where a test runs commands.
type folder struct {
	t   reporter
	dir string
}

func (f folder) try(args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	status = cli.Run(context.Background(), append([]string{"-C", f.dir}, args...), nil, &out, &errs)
	return out.String(), errs.String(), status
}

func (f folder) run(args ...string) string {
	f.t.Helper()
	stdout, stderr, status := f.try(args...)
	if status != 0 {
		f.t.Fatalf("refold %q: exit %d\n%s", args, status, stderr)
	}
	return stdout
}

// script runs commands on one file. Each is a verb and the words that follow the file's name.
func (f folder) script(file string, commands ...string) {
	f.t.Helper()
	for _, command := range commands {
		words := strings.Fields(command)
		f.run(append([]string{words[0], file}, words[1:]...)...)
	}
}

func (f folder) read(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.t.Fatalf("%v", err)
	}
	return string(content)
}

func (f folder) write(name, content string) {
	f.t.Helper()
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o666); err != nil {
		f.t.Fatalf("%v", err)
	}
}

func (f folder) parse(name string) *document.Document {
	return document.Parse(name, schema.TypeOf(name), []byte(f.read(name)))
}

func (f folder) inEditorForm(name string) bool {
	d := f.parse(name)
	formatted, err := d.Format()
	return err == nil && bytes.Equal(formatted, d.Source())
}
