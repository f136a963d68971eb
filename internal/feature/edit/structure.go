package edit

import (
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/find"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/field"
)

// This file holds the verbs that add, remove and rearrange things.

func addOp() *verb.Op {
	return &verb.Op{
		Name: "add", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(add) },
		Summary: "Add an object, a component or another thing",
		Details: "TARGET is the new thing's address. The kinds are:\n" +
			"  collection     object (embedded, or referenced with prototype=), collection (with collection=)\n" +
			"  any object     component (with component=), or an embeddable type: sprite, label, camera, ...\n" +
			"  collision obj. box, sphere, capsule; also inside an object, as player#body/feet\n" +
			"  gui            box, text, pie, template, particlefx; font, texture, material, layer, layout\n" +
			"  atlas          image (TARGET is its path; --parent ANIMATION makes it a frame), animation\n" +
			"  tilesource     animation\n" +
			"  tilemap        layer\n" +
			"  particlefx     emitter, modifier (TARGET is its emitter, or . for all emitters)\n" +
			"  material       constant (stage=vertex or fragment), sampler, attribute\n" +
			"  model, sprite  material (models), texture (TARGET is the sampler), attribute\n" +
			"  input_binding  key, mouse, gamepad, touch, text (TARGET is the input; with action=)\n" +
			"A library is a setting: set game.project project.dependencies+=URL",
		Examples: []string{
			"add main/main.collection object sign position=480,500",
			"add main/main.collection label sign#text text=Welcome",
			"add main/main.collection object bonus prototype=/main/coin.go --parent sign",
		},
	}
}

type add struct {
	verb.Subject
	kind   string
	fields []value.Member
	place  model.Placement
}

func (o *add) Params() []verb.Param {
	target := o.TargetParam()
	target.Help = "the new thing's id; for a component in a collection, OBJECT#ID"
	return append([]verb.Param{
		o.FileParam(), verb.Text("kind", &o.kind, "what to add, such as object or sprite").At("KIND"), target, verb.Fields(&o.fields, "fields of the new thing"),
		verb.Text("parent", &o.place.Parent, "the object or node to put it under").Shown("ID"), o.ForceParam(),
	}, orderParams(&o.place)...)
}

func orderParams(place *model.Placement) []verb.Param {
	return []verb.Param{
		verb.Text("before", &place.Before, "put it before this sibling; a GUI node is then drawn under it").Shown("ID"),
		verb.Text("after", &place.After, "put it after this sibling; a GUI node is then drawn over it").Shown("ID"),
	}
}

func checkOrder(place model.Placement) error {
	if place.Before != "" && place.After != "" {
		return diag.Usagef("give --before or --after, not both")
	}
	return nil
}

func (o *add) Run(c *verb.Call) (verb.Result, error) {
	changes, err := field.ParseAssignments(o.fields)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(o.place); err != nil {
		return nil, err
	}
	s, err := c.Scope(&o.Subject)
	if err != nil {
		return nil, err
	}
	_, err = s.Family().Add(s, model.Addition{Kind: o.kind, Address: o.Target, Fields: changes, Placement: o.place})
	return nil, model.Locate(s.Root, err)
}

func removeOp() *verb.Op {
	return &verb.Op{
		Name: "rm", Group: verb.Editing, Effect: verb.Edits, ForFiles: "delete", New: func() verb.Handler { return new(remove) },
		Synonyms: []string{"remove"},
		Summary:  "Remove a thing, with its overrides in every file",
		Details: "Its children go to its parent, and stay where they are in the world.\nEach use that remains, in files and in Lua, gets a warning.\n" +
			"It also takes a script's property:NAME, and action:NAME of game.project, which removes that action's bindings.",
		Examples: []string{"rm main/main.collection coin1", "rm main/main.collection 'coin*' --recursive", "rm --each label --in main"},
	}
}

type remove struct {
	verb.Subject
	each      find.Query
	recursive bool
}

func (o *remove) Params() []verb.Param {
	return o.each.Params(o.FileParam(), o.TargetParam(), verb.Switch("recursive", &o.recursive, "remove its children too").Letter("r"), o.OwnParam())
}

func (o *remove) Run(c *verb.Call) (verb.Result, error) {
	if !o.each.IsGiven() {
		if d, err := named(c, &o.Subject); err != nil {
			return nil, err
		} else if d.Kind != "" {
			return nil, removeNamed(c, d)
		}
	}
	return o.each.Edit(c, &o.Subject, nil, func(t model.Thing) error {
		if t.IsFile() {
			return t.File.Errorf("rm takes something in the file, not the file itself; refold tree lists the targets, and refold delete removes a file")
		}
		return t.Family().Remove(t, o.recursive)
	})
}

func renameOp() *verb.Op {
	return &verb.Op{
		Name: "rename", Group: verb.Editing, Effect: verb.Edits, ForFiles: "mv", New: func() verb.Handler { return new(rename) },
		Summary: "Change an id, here and wherever files and Lua use it",
		Details: "Each Lua string that means the thing is rewritten. One that also means another thing, for another owner of its\n" +
			"script, refuses the edit. Lua that may mean the thing, but cannot be followed, gets a warning.\n" +
			"A script has the targets property:NAME, and game.project has action:NAME, group:NAME and message:NAME.",
		Examples: []string{"rename main/player.go script control", "rename main/main.collection score tally", "rename main/player.script property:speed pace"},
	}
}

type rename struct {
	verb.Subject
	id       string
	leaveLua bool
}

func (o *rename) Params() []verb.Param {
	return []verb.Param{o.FileParam(), o.TargetParam(), verb.Text("id", &o.id, "the new id").At("ID").Alias("to", "new_id"),
		verb.Switch("force", &o.Force, "go on where that breaks another owner of a script, or captures a name"), noLuaParam(&o.leaveLua)}
}

func noLuaParam(leaveLua *bool) verb.Param {
	return verb.Switch("no_lua", leaveLua, "leave Lua as it is when an id changes")
}

func (o *rename) Run(c *verb.Call) (verb.Result, error) {
	defer c.Index.RenameIn(index.Manner{Force: o.Force, LeaveLua: o.leaveLua})()
	if d, err := named(c, &o.Subject); err != nil {
		return nil, err
	} else if d.Kind != "" {
		return nil, o.named(c, d)
	}
	t, err := c.One(&o.Subject)
	if err != nil {
		return nil, err
	}
	return nil, model.Locate(t.Node, t.Family().Rename(t, o.id))
}

func parentOp() *verb.Op {
	return &verb.Op{
		Name: "parent", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(reparent) },
		Synonyms: []string{"reparent"},
		Summary:  "Put an object or node under another, or reorder it",
		Details:  "Its local transform stays, unless --keep-world.",
		Examples: []string{"parent main/main.collection coin1 player --keep-world", "parent main/main.collection coin1 ."},
	}
}

type reparent struct {
	verb.Subject
	place     model.Placement
	keepWorld bool
}

func (o *reparent) Params() []verb.Param {
	return append([]verb.Param{
		o.FileParam(), o.TargetParam(), verb.Text("parent", &o.place.Parent, "the new parent; . detaches").At("PARENT").Optional(),
		verb.Switch("keep_world", &o.keepWorld, "change its transform so that it stays where it is"), o.OwnParam(),
	}, orderParams(&o.place)...)
}

func (o *reparent) Run(c *verb.Call) (verb.Result, error) {
	if o.place == (model.Placement{}) {
		return nil, diag.Usagef("parent needs PARENT (. detaches), --before or --after")
	}
	if err := checkOrder(o.place); err != nil {
		return nil, err
	}
	return nil, c.Each(&o.Subject, func(t model.Thing) error {
		if t.IsFile() {
			return verb.WholeFileError(t)
		}
		return t.Family().Move(t, o.place, o.keepWorld)
	})
}

func copyOp() *verb.Op {
	return &verb.Op{
		Name: "copy", Group: verb.Editing, Effect: verb.Edits, ForFiles: "cp", New: func() verb.Handler { return new(duplicate) },
		Synonyms: []string{"duplicate"},
		Summary:  "Duplicate a thing with its children",
		Details:  "Children whose ids are taken get a number. For a component, ID may be OBJECT#ID. Fields are set on the copy.",
		Examples: []string{"copy main/main.collection coin1 bonus position.x=700", "copy main/player.go body sensor --to main/coin.go"},
	}
}

type duplicate struct {
	verb.Subject
	id, to string
	fields []value.Member
}

func (o *duplicate) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), o.TargetParam(), verb.Text("id", &o.id, "the copy's id").At("ID"), verb.Fields(&o.fields, "fields in which the copy differs"),
		verb.Text("to", &o.to, "copy into this other file").Shown("FILE"),
	}
}

func (o *duplicate) Run(c *verb.Call) (verb.Result, error) {
	changes, err := field.ParseAssignments(o.fields)
	if err != nil {
		return nil, err
	}
	t, err := c.One(&o.Subject)
	if err != nil {
		return nil, err
	}
	into := verb.Subject{File: o.to}
	if o.to == "" {
		if into.File = o.File; t.Editable() != nil {
			return nil, t.Editable()
		}
	}
	to, err := c.Scope(&into)
	if err != nil {
		return nil, err
	}
	id := o.id
	if _, isScene := t.Family().(scene.Family); !isScene && to.File != t.File {
		if to, id, err = scene.Holder(to, id); err != nil {
			return nil, err
		}
	}
	copied, err := t.Family().Copy(t, to, id)
	if err != nil {
		return nil, model.Locate(t.Node, err)
	}
	return nil, model.SetAll(copied, changes)
}
