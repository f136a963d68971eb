package ops

import (
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/field"
)

// This file holds the verbs that add, remove and rearrange things.

func addOp() *Op {
	return &Op{
		Name: "add", Group: Editing, Effect: Edits, new: func() handler { return new(add) },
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
	subject
	kind   string
	fields []value.Member
	place  model.Placement
}

func (o *add) params() []Param {
	target := o.targetParam()
	target.Help = "the new thing's id; for a component in a collection, OBJECT#ID"
	return append([]Param{
		o.fileParam(), text("kind", &o.kind, "what to add, such as object or sprite").at("KIND"), target, assignments(&o.fields, "fields of the new thing"),
		text("parent", &o.place.Parent, "the object or node to put it under").shown("ID"), o.forceParam(),
	}, orderParams(&o.place)...)
}

func orderParams(place *model.Placement) []Param {
	return []Param{
		text("before", &place.Before, "put it before this sibling; a GUI node is then drawn under it").shown("ID"),
		text("after", &place.After, "put it after this sibling; a GUI node is then drawn over it").shown("ID"),
	}
}

func checkOrder(place model.Placement) error {
	if place.Before != "" && place.After != "" {
		return diag.Usagef("give --before or --after, not both")
	}
	return nil
}

func (o *add) run(c *call) (Result, error) {
	changes, err := field.ParseAssignments(o.fields)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(o.place); err != nil {
		return nil, err
	}
	s, err := c.scope(&o.subject)
	if err != nil {
		return nil, err
	}
	_, err = s.Family().Add(s, model.Addition{Kind: o.kind, Address: o.target, Fields: changes, Placement: o.place})
	return nil, model.Locate(s.Root, err)
}

func removeOp() *Op {
	return &Op{
		Name: "rm", Group: Editing, Effect: Edits, new: func() handler { return new(remove) },
		Summary:  "Remove a thing and every mention of it in the file",
		Details:  "Its children go to its parent, and stay where they are in the world.\nAnother file that still plays a removed animation, or overrides a removed script or object, gets a warning.",
		Examples: []string{"rm main/main.collection coin1", "rm main/main.collection 'coin*' --recursive"},
	}
}

type remove struct {
	subject
	recursive bool
}

func (o *remove) params() []Param {
	return []Param{o.fileParam(), o.targetParam(), toggle("recursive", &o.recursive, "remove its children too").short("r"), o.ownParam()}
}

func (o *remove) run(c *call) (Result, error) {
	return nil, c.each(&o.subject, func(t model.Thing) error {
		if t.IsFile() {
			return errWholeFile(t)
		}
		return t.Family().Remove(t, o.recursive)
	})
}

func renameOp() *Op {
	return &Op{
		Name: "rename", Group: Editing, Effect: Edits, new: func() handler { return new(rename) },
		Summary:  "Change an id, here and wherever the project's files use it",
		Details:  "Lua is never changed; strings that may need the same change are listed.",
		Examples: []string{"rename main/player.go script control", "rename main/main.collection player hero"},
	}
}

type rename struct {
	subject
	id string
}

func (o *rename) params() []Param {
	return []Param{o.fileParam(), o.targetParam(), text("id", &o.id, "the new id").at("ID").also("to", "new_id")}
}

func (o *rename) run(c *call) (Result, error) {
	t, err := c.one(&o.subject)
	if err != nil {
		return nil, err
	}
	return nil, model.Locate(t.Node, t.Family().Rename(t, o.id))
}

func parentOp() *Op {
	return &Op{
		Name: "parent", Group: Editing, Effect: Edits, new: func() handler { return new(reparent) },
		Summary:  "Put an object or node under another, or reorder it",
		Details:  "Its local transform stays, unless --keep-world.",
		Examples: []string{"parent main/main.collection coin1 player --keep-world", "parent main/main.collection coin1 ."},
	}
}

type reparent struct {
	subject
	place     model.Placement
	keepWorld bool
}

func (o *reparent) params() []Param {
	return append([]Param{
		o.fileParam(), o.targetParam(), text("parent", &o.place.Parent, "the new parent; . detaches").at("PARENT").optional(),
		toggle("keep_world", &o.keepWorld, "change its transform so that it stays where it is"), o.ownParam(),
	}, orderParams(&o.place)...)
}

func (o *reparent) run(c *call) (Result, error) {
	if o.place == (model.Placement{}) {
		return nil, diag.Usagef("parent needs PARENT (. detaches), --before or --after")
	}
	if err := checkOrder(o.place); err != nil {
		return nil, err
	}
	return nil, c.each(&o.subject, func(t model.Thing) error {
		if t.IsFile() {
			return errWholeFile(t)
		}
		return t.Family().Move(t, o.place, o.keepWorld)
	})
}

func copyOp() *Op {
	return &Op{
		Name: "copy", Group: Editing, Effect: Edits, new: func() handler { return new(duplicate) },
		Summary:  "Duplicate a thing with its children",
		Details:  "Children whose ids are taken get a number. For a component, ID may be OBJECT#ID. Fields are set on the copy.",
		Examples: []string{"copy main/main.collection coin1 bonus position.x=700", "copy main/player.go body sensor --to main/coin.go"},
	}
}

type duplicate struct {
	subject
	id, to string
	fields []value.Member
}

func (o *duplicate) params() []Param {
	return []Param{
		o.fileParam(), o.targetParam(), text("id", &o.id, "the copy's id").at("ID"), assignments(&o.fields, "fields in which the copy differs"),
		text("to", &o.to, "copy into this other file").shown("FILE"),
	}
}

func (o *duplicate) run(c *call) (Result, error) {
	changes, err := field.ParseAssignments(o.fields)
	if err != nil {
		return nil, err
	}
	t, err := c.one(&o.subject)
	if err != nil {
		return nil, err
	}
	into := subject{file: o.to}
	if o.to == "" {
		if into.file = o.file; t.Editable() != nil {
			return nil, t.Editable()
		}
	}
	to, err := c.scope(&into)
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

func extractOp() *Op {
	return &Op{
		Name: "extract", Group: Editing, Effect: Edits, new: func() handler { return new(extract) },
		Summary:  "Move an embedded object or component into a file of its own",
		Examples: []string{"extract main/player.go sprite main/player.sprite"},
	}
}

type extract struct {
	subject
	to string
}

func (o *extract) params() []Param {
	return []Param{o.fileParam(), o.targetParam(), text("newfile", &o.to, "the file to create").at("NEWFILE").also("to", "new_file"),
		toggle("force", &o.force, "replace a file that exists")}
}

func (o *extract) run(c *call) (Result, error) {
	t, err := c.one(&o.subject)
	if err != nil {
		return nil, err
	}
	to, err := c.vacant(o.to, o.force)
	if err != nil {
		return nil, err
	}
	return nil, scene.Extract(t, to)
}

func embedOp() *Op {
	return &Op{
		Name: "embed", Group: Editing, Effect: Edits, new: func() handler { return new(embed) },
		Summary:  "Copy a referenced object or component into the file",
		Details:  "Its overrides come along. The referenced file stays, as others may use it.",
		Examples: []string{"embed main/main.collection player"},
	}
}

type embed struct{ subject }

func (o *embed) params() []Param { return []Param{o.fileParam(), o.targetParam(), o.ownParam()} }

func (o *embed) run(c *call) (Result, error) { return nil, c.each(&o.subject, scene.Embed) }
