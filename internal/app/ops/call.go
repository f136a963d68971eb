package ops

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// A call is what a handler works with.
type call struct {
	*project.Workspace
	index       *index.Index
	ctx         context.Context
	transaction *transaction

	edited   bool // some operation changed what a file says
	forced   bool
	claims   bool // some operation must have its project to itself
	findings []diag.Finding
	canvases map[document.Node]*tiles.Canvas // by layer, so that a batch of fills indexes each once
	steps    []step                          // what apply or a library user has run, to find which one a refusal is about
}

func (s *transaction) newCall() *call {
	w := project.NewWorkspace(s.options.Dir)
	w.OnProject = func(root string) error { return s.locks.settle(s.ctx, root) }
	if s.options.Snapshot != nil {
		w = project.Begin(s.options.Snapshot, s.options.Dir)
	}
	w.Confine = s.options.Confine
	if s.options.Prepare != nil {
		s.options.Prepare(w)
	}
	return &call{Workspace: w, index: all.Index(s.ctx, w), ctx: s.ctx, transaction: s}
}

func (c *call) do(op *Op, args []value.Member) (Result, error) {
	if err := c.ctx.Err(); err != nil {
		return nil, err
	}
	h, err := op.bind(args)
	if err != nil {
		return nil, err
	}
	if _, paints := h.(painter); !paints && op.Effect != Reads {
		c.canvases = nil
	}
	c.edited = c.edited || op.Effect == Edits
	return h.run(c)
}

// top returns the project's folder, or else the working folder.
func (c *call) top() string {
	if p := c.ProjectAt(c.Dir); p != nil {
		return p.Root
	}
	return c.Dir
}

// files returns what the paths hold, each file once. No path means the project, or else the working folder.
func (c *call) files(paths []string) ([]*project.File, error) {
	if len(paths) == 0 {
		paths = []string{c.top()}
	}
	var files []*project.File
	seen := map[*project.File]bool{}
	for _, path := range paths {
		named, err := c.File(path)
		if err != nil {
			return nil, err
		}
		found, err := c.FilesUnder(named.Path)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			if !seen[f] {
				files, seen[f] = append(files, f), true
			}
		}
	}
	return files, nil
}

// subject is the arguments that say which file an operation is about, and how to read values for it.
type subject struct {
	file, target, layout string
	force, own           bool
}

func (s *subject) fileParam() Param { return text("file", &s.file, "the file").at("FILE") }

func (s *subject) targetParam() Param {
	return text("target", &s.target, "an address such as player or player#sprite; . is the file itself").at("TARGET")
}

func (s *subject) forceParam() Param {
	return toggle("force", &s.force, "allow fields, enum values and component types that refold does not know")
}

func (s *subject) ownParam() Param {
	return toggle("own", &s.own, "with * in the target, leave out the matches that belong to other files")
}

func (s *subject) layoutParam() Param {
	return text("layout", &s.layout, "in a gui, the layout whose override is meant").shown("NAME")
}

func (c *call) request(f *project.File, s *subject) *model.Request {
	c.forced = c.forced || s.force
	notef := func(format string, args ...any) { c.Notef("%s: %s", f.Name, fmt.Sprintf(format, args...)) }
	return &model.Request{File: f, Input: field.Input{Force: s.force, Resource: f.ToResource, Notef: notef}, Layout: s.layout, Families: all.FamilyOf, Index: c.index}
}

func (c *call) scope(s *subject) (model.Scope, error) {
	f, err := c.File(s.file)
	if err != nil {
		return model.Scope{}, err
	}
	if s.layout != "" && schema.Extension(f.Path) != "gui" {
		return model.Scope{}, diag.Usagef("--layout is for .gui files")
	}
	return c.request(f, s).Open()
}

// each calls edit on every thing that the target names.
func (c *call) each(s *subject, edit func(model.Thing) error) error {
	scope, err := c.scope(s)
	if err != nil {
		return err
	}
	things, err := model.Resolve(scope, s.target, model.IsPattern(s.target) && !s.own)
	for i := 0; err == nil && i < len(things); i++ {
		if t := things[i]; !t.Node.Removed() { // an earlier match may have taken it along
			err = model.Locate(t.Node, edit(t))
		}
		if f, ok := errors.AsType[*diag.Finding](err); ok {
			f.Message += narrowing(things, things[i], s.target)
		}
	}
	return err
}

// narrowing says how a pattern can leave out the match that an edit failed on.
func narrowing(matches []model.Thing, failed model.Thing, pattern string) string {
	isOwn := func(t model.Thing) bool { return t.Owner == t.File }
	switch {
	case !isOwn(failed) && slices.ContainsFunc(matches, isOwn):
		others := slices.DeleteFunc(slices.Clone(matches), isOwn)
		return "; --own leaves out the matches in other files: " + diag.List(model.Addresses(others))
	case failed.Kind != matches[0].Kind && !strings.Contains(pattern, ":"):
		return fmt.Sprintf("; the pattern matches more than one kind, and '%s:%s' only the first", matches[0].Kind, pattern)
	}
	return ""
}

// one returns the single thing, not the file itself, that the target names.
func (c *call) one(s *subject) (model.Thing, error) {
	scope, err := c.scope(s)
	if err != nil {
		return model.Thing{}, err
	}
	t, err := model.One(scope, s.target)
	if err == nil && t.IsFile() {
		err = errWholeFile(t)
	}
	return t, err
}

func errWholeFile(t model.Thing) error {
	return t.File.Errorf("this takes something in the file, not the file itself; refold tree lists the targets")
}
