// Package refold reads and edits the files of a Defold project. Bytes that an edit does not
// touch stay as they are, and new ones are what the editor would write.
//
// Targets, fields and values are spelled as on refold's command line: the target
// "player#sprite", the field "position.x", the assignment "position=200,100".
//
// Edits are staged in memory, and later calls see them. A call that fails stages nothing.
// A Project and its Files are for one goroutine at a time.
package refold

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/find"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// Project is a Defold project with the edits staged so far. It reads each file once, when first
// needed, and afresh after a Commit. Nothing needs closing.
type Project struct {
	session *ops.Session
	root    string
}

// Open returns the project whose game.project is in the folder, or in the nearest one above it.
// Paths that are given to the project start from that top folder.
func Open(dir string) (*Project, error) {
	absolute, err := filepath.Abs(dir)
	if err == nil {
		_, err = os.Stat(absolute)
	}
	if err != nil {
		return nil, err
	}
	found := project.NewWorkspace(absolute).ProjectAt(absolute)
	if found == nil {
		return nil, fmt.Errorf("there is no %s in %s or above it", project.SettingsName, dir)
	}
	return &Project{ops.NewSession(context.Background(), ops.Options{Dir: found.Root}), found.Root}, nil
}

// File returns the file at a path, such as "main/main.collection". A wrong path is an error of the first call on it.
func (p *Project) File(path string) *File { return &File{p.session, path} }

// Create stages a file with the editor's starting values for its extension, and then these
// FIELD=VALUE assignments. Like os.Create, it replaces a file that is there.
func (p *Project) Create(path string, fields ...string) (*File, error) {
	f := p.File(path)
	if err := f.edit("new", assignments(fields), value.Field("replace", value.Boolean(true))); err != nil {
		return nil, err
	}
	return f, nil
}

// Apply stages operations in the form that "refold apply" reads: a JSON array, or JSON lines.
// Every verb of the command line but fetch is there. If one fails, none is staged.
func (p *Project) Apply(operations []byte) error {
	parsed, err := value.ParseAll(operations)
	if err == nil && len(parsed) == 0 {
		err = ops.ErrNoOperations
	}
	if err != nil {
		return located(err)
	}
	if len(parsed) != 1 || parsed[0].Kind != value.List {
		parsed = []value.Value{value.ListOf(parsed...)}
	}
	_, err = do(p.session, "apply", value.Field("operations", parsed[0]))
	return err
}

// Query picks things from a whole project, as the arguments of "refold find" do.
type Query struct {
	Kind  string   // such as "sprite", "object", "text" or "atlas"
	Where []string // conditions that must all hold, such as "position.x>100"
	In    []string // files, folders or globs; none means the whole project
}

// Match is a thing that Find found. File and Target are as Project.File and the methods of File take them.
type Match struct {
	File         string
	Line, Column int
	Target       string
	Kind         string
}

// Find returns the things that match, staged edits included. A misspelled kind or field is an error.
// So is a file that does not parse, and then the matches in the other files are returned too.
func (p *Project) Find(q Query) (matches []Match, err error) {
	result, err := do(p.session, "find", text("kind", q.Kind), value.Field("where", value.Strings(q.Where)), value.Field("in", value.Strings(q.In)))
	if err != nil {
		return nil, err
	}
	found, _ := result.(find.Matches)
	for _, m := range found.Matches {
		matches = append(matches, Match{m.File, m.Line, m.Column, m.Target, m.Kind})
	}
	if len(found.Unread) > 0 {
		_, err = p.File(found.Unread[0]).Targets() // which gives the place of the fault
	}
	return matches, err
}

// Check returns the findings for these files or, with none, for the whole project, staged edits included.
func (p *Project) Check(paths ...string) ([]Finding, error) {
	result, err := do(p.session, "check", value.Field("paths", value.Strings(paths)))
	if checked, ok := result.(*check.Findings); ok && err == nil {
		return findings(checked.Findings), nil
	}
	return nil, err
}

// Import stages what "refold import" makes of a source in a folder. Each prototype is CLASS=/PATH.go.
// A conflict with edits made since the last import is an error, and Commit returns what was left out as warnings.
func (p *Project) Import(source, folder string, prototypes ...string) error {
	_, err := do(p.session, "import", value.Field("source", value.Text(source)), value.Field("output", value.Text(folder)), value.Field("prototype", value.Strings(prototypes)))
	return err
}

// Fetch downloads the libraries that the saved game.project declares, as "refold fetch" does. It is the only call
// that uses the network, and it writes at once. The error names each library that failed, whose cached zip stays in use.
func (p *Project) Fetch(ctx context.Context) error {
	op, err := ops.Lookup("fetch")
	if err != nil {
		return err
	}
	defer p.session.Refresh()
	outcome, err := ops.Run(ctx, ops.Options{Dir: p.root}, op, nil)
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err == nil && outcome.Failed():
		err = &check.Refusal{Findings: outcome.Findings}
	}
	return located(err)
}

// Commit writes every staged edit, or none, and returns warnings about what the edits leave incomplete.
//
// It refuses edits that would break a file, and never overwrites a file that changed after it was read.
// The edits then stay staged, and the next call makes them again on the files as they are by then.
func (p *Project) Commit() (warnings []Finding, err error) {
	outcome, err := p.session.Finish()
	if err != nil {
		return nil, located(err)
	}
	return findings(outcome.Findings), nil
}

func do(session *ops.Session, name string, args ...value.Member) (verb.Result, error) {
	op, err := ops.Lookup(name)
	if err != nil {
		return nil, err
	}
	result, err := session.Do(op, args)
	return result, located(err)
}
