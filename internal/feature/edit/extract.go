package edit

import (
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// This file holds the verbs that move things into a file of their own, and back.

func extractOp() *verb.Op {
	return &verb.Op{
		Name: "extract", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(extract) },
		Summary: "Move objects, a component or a node into a file of their own",
		Details: "NEWFILE's extension says what is made. A .collection takes objects with their children, and is placed as a\n" +
			"sub-collection. A .gui takes a node with all below it, and is placed as a template. Nothing moves on screen,\n" +
			"and overrides, layouts and Lua follow the new paths. Any other file takes one embedded object or component.",
		Examples: []string{"extract main/player.go sprite main/player.sprite", "extract main/main.collection 'coin*' main/coins.collection"},
	}
}

type extract struct {
	verb.Subject
	targets  []string
	to, id   string
	leaveLua bool
}

func (o *extract) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), verb.Texts("target", &o.targets, "what to move; a .collection takes several").At("TARGET").Alias("targets"),
		verb.Text("newfile", &o.to, "the file to create").At("NEWFILE").Alias("to", "new_file"),
		verb.Text("id", &o.id, "the id of the sub-collection or template node; by default the file's name").Shown("ID"),
		verb.Switch("force", &o.Force, "replace a file that exists, and go on where a path cannot follow"), noLuaParam(&o.leaveLua),
	}
}

func (o *extract) Run(c *verb.Call) (verb.Result, error) {
	defer c.Index.RenameIn(index.Manner{Force: o.Force, LeaveLua: o.leaveLua})()
	things, err := o.things(c)
	if err != nil {
		return nil, err
	}
	to, err := c.FileToCreate(o.to, o.Force)
	if err != nil {
		return nil, err
	}
	t, extension := things[0], schema.Extension(to.Path)
	switch {
	case extension == t.File.Type.Extension && (extension == "collection" || extension == "gui" && len(things) == 1):
		return nil, o.regroup(c, things, to)
	case len(things) > 1:
		return nil, t.File.Errorf("only a .collection takes more than one thing, and these are %d: %s", len(things), diag.List(model.Addresses(things)))
	case o.id != "":
		return nil, diag.Usagef("--id is for a new sub-collection or template")
	}
	return nil, scene.Extract(t, to)
}

func (o *extract) things(c *verb.Call) (things []model.Thing, err error) {
	s, err := c.Scope(&o.Subject)
	if err != nil {
		return nil, err
	}
	for _, target := range o.targets {
		matches, err := model.Resolve(s, target, model.IsPattern(target))
		if err != nil {
			return nil, err
		} else if matches[0].IsFile() {
			return nil, verb.WholeFileError(matches[0])
		}
		things = append(things, matches...)
	}
	if len(things) == 0 {
		return nil, diag.Usagef("extract needs a target")
	}
	return things, nil
}

// regroup makes a sub-collection or a template.
func (o *extract) regroup(c *verb.Call, things []model.Thing, to *project.File) (err error) {
	t := things[0]
	if to.Resource() == "" || t.File.Resource() == "" || to.Project() != t.Project() {
		return to.Errorf("the new file must be in the same project as %s, so that it can be referred to", t.File.Name)
	} else if users, err := c.Index.Referrers(to); err != nil {
		return err
	} else if to == t.File || to.Exists() && len(users) > 0 {
		return to.Errorf("is in use, so it cannot be replaced; choose another name")
	}
	var broken []diag.Finding
	if to.Type.Extension == "collection" {
		broken, err = scene.ExtractCollection(things, to, o.id, luanames.Addresses(c.Index, t.Project()))
	} else {
		inLua := luanames.NodeIDs(c.Index, t.Project())
		template := model.Scope{Request: c.Request(to, &o.Subject), Owner: to, Root: to.Create(), Type: to.Type}
		broken, err = gui.ExtractTemplate(t, template, o.id, inLua)
	}
	c.Leftovers = append(c.Leftovers, broken...)
	return err
}

func embedOp() *verb.Op {
	return &verb.Op{
		Name: "embed", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(embed) },
		Summary: "Copy a referenced object, component, sub-collection or template into the file",
		Details: "Its overrides come along. The referenced file stays, as others may use it.\n" +
			"The objects of a sub-collection and the nodes of a template take its place, and paths in overrides and Lua follow.",
		Examples: []string{"embed main/main.collection player"},
	}
}

type embed struct {
	verb.Subject
	keepIDs, leaveLua bool
}

func (o *embed) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), o.TargetParam(), o.OwnParam(), verb.Switch("keep_ids", &o.keepIDs, "let a template's nodes keep ids such as button/label"),
		verb.Switch("force", &o.Force, "go on where a path cannot follow"), noLuaParam(&o.leaveLua),
	}
}

func (o *embed) Run(c *verb.Call) (verb.Result, error) {
	defer c.Index.RenameIn(index.Manner{Force: o.Force, LeaveLua: o.leaveLua})()
	return nil, c.Each(&o.Subject, func(t model.Thing) (err error) {
		var broken []diag.Finding
		switch isGui := t.Root.Is("Gui"); {
		case !isGui && !scene.IsSubCollection(t.Node):
			err = scene.Embed(t)
		case t.File.Resource() == "":
			err = t.File.Errorf("is in no project, so what it refers to cannot be found")
		case isGui:
			broken, err = gui.EmbedTemplate(t, o.keepIDs, luanames.NodeIDs(c.Index, t.Project()))
		default:
			broken, err = scene.EmbedCollection(t, luanames.Addresses(c.Index, t.Project()))
		}
		c.Leftovers = append(c.Leftovers, broken...)
		return err
	})
}
