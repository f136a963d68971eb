package verb

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// Subject holds the arguments that say which file and thing an operation is about. A handler embeds it.
type Subject struct {
	File, Target, Layout string
	Force, Own           bool
}

// FileParam is the argument FILE.
func (s *Subject) FileParam() Param { return Text("file", &s.File, "the file").At("FILE") }

// TargetParam is the argument TARGET.
func (s *Subject) TargetParam() Param {
	return Text("target", &s.Target, "an address such as player or player#sprite; . is the file itself").At("TARGET")
}

// ForceParam is the flag --force.
func (s *Subject) ForceParam() Param {
	return Switch("force", &s.Force, "allow fields, enum values and component types that refold does not know")
}

// OwnParam is the flag --own.
func (s *Subject) OwnParam() Param {
	return Switch("own", &s.Own, "with * in the target, leave out the matches that belong to other files")
}

// LayoutParam is the flag --layout.
func (s *Subject) LayoutParam() Param {
	return Text("layout", &s.Layout, "in a gui, the layout whose override is meant").Shown("NAME")
}

// SettingsFile returns the subject's file if it is a game.project, which has keys and no targets.
func (c *Call) SettingsFile(s *Subject) *project.File {
	if f, err := c.File(s.File); err == nil && f.IsSettings() && s.Layout == "" {
		return f
	}
	return nil
}

// Request says how a file is to be opened, and how values for it are read.
func (c *Call) Request(f *project.File, s *Subject) *model.Request {
	c.Forced = c.Forced || s.Force
	notef := func(format string, args ...any) { c.Notef("%s: %s", f.Name, fmt.Sprintf(format, args...)) }
	return &model.Request{File: f, Input: field.Input{Force: s.Force, Resource: f.ToResource, Notef: notef}, Layout: s.Layout, Families: all.FamilyOf, Index: c.Index}
}

// Scope opens the subject's file.
func (c *Call) Scope(s *Subject) (model.Scope, error) {
	f, err := c.File(s.File)
	if err != nil {
		return model.Scope{}, err
	}
	if s.Layout != "" && schema.Extension(f.Path) != "gui" {
		return model.Scope{}, diag.Usagef("--layout is for .gui files")
	}
	return c.Request(f, s).Open()
}

// Each calls edit on every thing that the target names.
func (c *Call) Each(s *Subject, edit func(model.Thing) error) error {
	scope, err := c.Scope(s)
	if err != nil {
		return err
	}
	things, err := model.Resolve(scope, s.Target, model.IsPattern(s.Target) && !s.Own)
	for i := 0; err == nil && i < len(things); i++ {
		if t := things[i]; !t.Node.Removed() { // Removing an earlier match may have removed this one too.
			err = model.Locate(t.Node, edit(t))
		}
		if f, ok := errors.AsType[*diag.Finding](err); ok {
			f.Message += narrowingAdvice(things, things[i], s.Target)
		}
	}
	return err
}

// narrowingAdvice says how a pattern can leave out the match that an edit failed on.
func narrowingAdvice(matches []model.Thing, failed model.Thing, pattern string) string {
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

// One returns the single thing that the target names. The file itself is refused.
func (c *Call) One(s *Subject) (model.Thing, error) {
	scope, err := c.Scope(s)
	if err != nil {
		return model.Thing{}, err
	}
	t, err := model.One(scope, s.Target)
	if err == nil && t.IsFile() {
		err = WholeFileError(t)
	}
	return t, err
}

// WholeFileError refuses the file itself as the target of a verb that needs something in it.
func WholeFileError(t model.Thing) error {
	return t.File.Errorf("this takes something in the file, not the file itself; refold tree lists the targets")
}
