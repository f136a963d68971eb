package edit

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/lua"
)

// This file renames and removes what is no entry of a list: a script's properties, and the names that belong to a whole project.

// named returns what the target names in a script or in game.project. For any other file, it returns a definition with no kind.
func named(c *verb.Call, s *verb.Subject) (d index.Definition, err error) {
	f, err := c.File(s.File)
	switch {
	case err != nil || !f.IsLua() && !f.IsSettings():
		return d, err
	case f.Resource() == "":
		return d, f.Errorf("is in no project, so what uses its names cannot be found")
	}
	if _, err := f.Bytes(); err != nil {
		return d, err
	}
	if f.IsLua() && len(script.Of(f).Syntax().Errors) > 0 {
		first := script.Of(f).Syntax().Errors[0]
		return d, errorAt(f, first.Span, "mend this first, as names may be missed after it: "+first.Message)
	}
	if d, err = model.Named(c.Index, f, s.Target); err == nil && luanames.IsEngines(c.Index, f.Project(), d.Kind, d.Name) {
		err = f.Errorf("the %s %q is the engine's own, and cannot be changed", d.Kind, d.Name)
	}
	return d, err
}

func errorAt(f *project.File, span text.Span, message string) error {
	finding := f.FindingOver(span)
	finding.Message = message
	return finding
}

func (o *rename) named(c *verb.Call, d index.Definition) error {
	switch {
	case o.id == d.Name:
		return nil
	case d.Kind == index.Socket:
		world, err := c.Request(d.File, &o.Subject).Open()
		if err != nil {
			return err
		}
		if len(scene.WorldsNamed(c.Index, scene.World{}, d.File.Project(), d.Name)) > 1 {
			return d.Node.Errorf("more than one world is named %q; use set FILE name=%s on the one that is meant", d.Name, o.id)
		}
		return setAll(world.Itself(), []field.Assignment{field.Assign("name", value.Text(o.id))})
	case d.Kind == index.Message && o.leaveLua:
		return d.File.Errorf("a message is only in Lua, so --no-lua leaves nothing to rename")
	}
	if err := o.checkName(c, d); err != nil {
		return err
	}
	r, err := c.Index.Plan(d, o.id)
	if err != nil {
		return err
	}
	for _, property := range declarations(d) {
		piece := property.Name.Pieces[0]
		r.Own = append(r.Own, index.Use{Kind: d.Kind, Name: d.Name, Site: index.Site{File: d.File}, Span: script.Of(d.File).Locate(piece),
			Lua: &index.Literal{Source: d.File.Source(), Whole: piece.Literal.Span, Part: text.Span{End: len(d.Name)}}})
	}
	if err := c.Index.Follow(r); err != nil || d.Kind == index.Property || d.Kind == index.Message {
		return err
	}
	return stillThere(c, d)
}

// stillThere refuses the edit of a name that files outside the project's reach go on to have.
func stillThere(c *verb.Call, d index.Definition) error {
	if _, answer := c.Index.Lookup(d.Kind, index.Scope{File: d.File}, d.Name); answer == index.Found {
		return d.File.Errorf("a library or an ignored file has the %s %q too, and cannot be changed", d.Kind, d.Name)
	}
	return nil
}

// checkName refuses a new name that something else has, since the uses of the two could not be told apart again.
func (o *rename) checkName(c *verb.Call, d index.Definition) error {
	other, answer, err := c.Index.LookupNow(d.Kind, index.Scope{File: d.File}, o.id)
	switch p := d.File.Project(); {
	case err != nil:
		return err
	case d.Kind == index.Property && !lua.IsName(o.id):
		return d.File.Errorf("%q cannot be a property, as self.%[1]s would be no name in Lua", o.id)
	case o.id == "" || !utf8.ValidString(o.id):
		return d.File.Errorf("%q cannot be a name", o.id)
	case luanames.IsEngines(c.Index, p, d.Kind, o.id):
		return d.File.Errorf("%q is the name of one of the engine's own %ss", o.id, d.Kind)
	case answer == index.Found && d.Kind == index.Property:
		return errorAt(d.File, other.Span, fmt.Sprintf("the property %q is already declared", o.id))
	case answer == index.Found && !o.Force:
		return d.File.Errorf("the project already has the %s %q; --force makes the two one", d.Kind, o.id)
	case d.Kind == index.Property && !o.Force && !o.leaveLua:
		for _, field := range luanames.Analyzer(c.Index, p).File(d.File.Resource()).SelfFields {
			if field.Name.String() == o.id {
				return errorAt(d.File, field.Name.Pieces[0].Literal.Span, fmt.Sprintf("self.%s is in use, and would come to mean the property; choose another name, or give --force", o.id))
			}
		}
	}
	return nil
}

func declarations(d index.Definition) []script.Property {
	if d.Kind != index.Property {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(script.Of(d.File).Properties()), func(p script.Property) bool {
		name, known := p.Name.Known()
		return !known || name != d.Name
	})
}

// setAll is model.SetAll that has the addresses in a world follow its name.
func setAll(t model.Thing, changes []field.Assignment) error {
	for _, a := range changes {
		if t.IsFile() && t.Root.Is("Collection") && a.Path.Is("name") && a.Mode == field.Replace && a.Value.IsScalar() {
			if err := followSocket(t, a.Value.Text); err != nil {
				return err
			}
		}
	}
	return model.SetAll(t, changes)
}

func followSocket(t model.Thing, name string) error {
	d := index.Definition{Kind: index.Socket, Name: t.Root.String("name"), File: t.Owner, Node: t.Root.Get("name")}
	if name == d.Name || d.Name == "" || name == "" || t.Owner.Resource() == "" {
		return nil
	}
	switch isLoaded := func(w scene.World) bool { return w.File == t.Owner && !w.Assumed }; {
	case !slices.ContainsFunc(scene.Worlds(t.Index, t.Owner), isLoaded): // only then is its name a socket
		return nil
	case len(scene.WorldsNamed(t.Index, scene.World{}, t.Project(), d.Name)) > 1:
		t.Notef("%s: another world is also named %q, so addresses with that socket stay as they are", t.Owner.Name, d.Name)
		return nil
	}
	if others := scene.WorldsNamed(t.Index, scene.World{}, t.Project(), name); len(others) > 0 && !t.Input.Force {
		if uses, err := t.Index.Uses(d); err != nil {
			return err
		} else if len(uses) > 0 {
			return d.Node.Errorf("%s is already named %q, so the addresses of the two worlds would be alike; --force goes on", others[0].Resource(), name)
		}
	}
	return t.Index.Rename(d, name)
}

func removeNamed(c *verb.Call, d index.Definition) error {
	switch d.Kind {
	case index.Property:
		return removeProperty(c, d)
	case index.Action:
		uses, err := c.Index.UsesInFields(d)
		if err != nil {
			return err
		}
		for _, u := range uses {
			u.Node.Parent().Remove()
		}
		return stillThere(c, d)
	}
	return d.File.Errorf("%s lasts as long as anything has it, so it cannot be removed; refold refs %s %s:%s lists those places",
		model.Article(string(d.Kind)), d.File.Name, d.Kind, verb.ShellWord(d.Name))
}

func removeProperty(c *verb.Call, d index.Definition) error {
	src, err := d.File.Bytes()
	if err != nil {
		return err
	}
	var splices []text.Splice
	for _, property := range declarations(d) {
		if property.Misplaced {
			return errorAt(d.File, property.At.Span, "this go.property is part of other code, so remove it by hand")
		}
		splices = append(splices, withoutStatement(src, property.At.Span))
	}
	if src, err = text.Apply(src, splices); err == nil {
		err = c.Index.DropOverrides(d)
	}
	if err == nil {
		d.File.Write(src)
		c.Index.NoteRemoval(d)
	}
	return err
}

// withoutStatement takes a statement out with its semicolon, and with its line if nothing else is on that.
func withoutStatement(src []byte, statement text.Span) text.Splice {
	const blanks = " \t"
	before := bytes.TrimRight(src[:statement.Start], blanks)
	after := bytes.TrimLeft(bytes.TrimPrefix(bytes.TrimLeft(src[statement.End:], blanks), []byte(";")), blanks)
	rest, endsLine := bytes.CutPrefix(bytes.TrimPrefix(after, []byte("\r")), []byte("\n"))
	if head := bytes.TrimPrefix(before, []byte("\uFEFF")); endsLine && (len(head) == 0 || head[len(head)-1] == '\n') {
		return text.Splice{Start: len(before), End: len(src) - len(rest)}
	}
	return text.Splice{Start: statement.Start, End: len(src) - len(after)}
}
