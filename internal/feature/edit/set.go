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

func setOp() *verb.Op {
	return &verb.Op{
		Name: "set", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(set) },
		Synonyms: []string{"edit"},
		Summary:  "Change fields",
		Details: "A value is read by its field's type: 1.5, true, an enum's ending such as add, 200,100 for a vector,\n" +
			"#ff8800, a path, or JSON. FIELD+=VALUE appends to a list and FIELD-=VALUE removes from it.\n" +
			"A field that gets its default is removed. The target is . (the file) when left out.",
		Examples: []string{
			"set main/main.collection player position=200,100 euler.z=90 scale=2",
			"set main/player.go sprite blend_mode=add",
			"set main/player.go body mask+=enemy",
			"set main/main.collection 'coin*' position.y=300",
			"set --each sprite --where default_animation=coin --in main blend_mode=screen",
		},
	}
}

type set struct {
	verb.Subject
	each     find.Query
	fields   []value.Member
	leaveLua bool
}

func (o *set) Params() []verb.Param {
	return o.each.Params(o.FileParam(), o.TargetParam().Optional(), verb.Fields(&o.fields, "the fields and their new values").At("FIELD=VALUE"), o.LayoutParam(), o.OwnParam(), o.ForceParam(), noLuaParam(&o.leaveLua))
}

func (o *set) Run(c *verb.Call) (verb.Result, error) {
	if f := c.SettingsFile(&o.Subject); f != nil && !o.each.IsGiven() {
		return nil, setSettings(c, f, &o.Subject, o.fields)
	}
	changes, err := field.ParseAssignments(o.fields)
	if err != nil {
		return nil, err
	}
	defer c.Index.RenameIn(index.Manner{Force: o.Force, LeaveLua: o.leaveLua})()
	paths := make([]field.Path, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	return o.each.Edit(c, &o.Subject, paths, func(t model.Thing) error { return setAll(t, changes) })
}

func unsetOp() *verb.Op {
	return &verb.Op{
		Name: "unset", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(unset) },
		Summary:  "Put fields back to their default, or an override back to its inherited value",
		Details:  "A path that ends in [...] removes those entries from a list.",
		Examples: []string{"unset main/main.collection player position scale", "unset main/main.collection player#script speed", "unset --each object --where 'id~=coin*' position.y"},
	}
}

var errNothingToUnset = diag.Usagef("unset needs FIELD: the fields to put back")

type unset struct {
	verb.Subject
	each   find.Query
	fields []string
}

func (o *unset) Params() []verb.Param {
	return o.each.Params(o.FileParam(), o.TargetParam().OptionalInJSON(), verb.Texts("fields", &o.fields, "the fields to put back").At("FIELD").Optional(), o.LayoutParam(), o.OwnParam())
}

func (o *unset) Run(c *verb.Call) (verb.Result, error) {
	if f := c.SettingsFile(&o.Subject); f != nil && !o.each.IsGiven() {
		return nil, o.settings(c, f)
	}
	if len(o.fields) == 0 {
		return nil, errNothingToUnset
	}
	paths := make([]field.Path, len(o.fields))
	for i, name := range o.fields {
		var err error
		if paths[i], err = field.ParsePath(name); err != nil {
			return nil, err
		}
	}
	return o.each.Edit(c, &o.Subject, paths, func(t model.Thing) (err error) {
		for i := 0; i < len(paths) && err == nil; i++ {
			err = t.Family().Unset(t, paths[i])
		}
		return err
	})
}

func overrideOp() *verb.Op {
	return &verb.Op{
		Name: "override", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(override) },
		Summary: "Set script properties for one object",
		Details: "The value goes to the level that the target calls for, and its type comes from the script's go.property.\n" +
			"An object with one script stands for that script. A quat takes three angles in degrees, or four numbers.",
		Examples: []string{
			"override main/main.collection player#script speed=150",
			"override main/main.collection player#script --unset speed",
		},
	}
}

type override struct {
	verb.Subject
	fields []value.Member
	kind   string
	unset  []string
}

func (o *override) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), o.TargetParam(), verb.Fields(&o.fields, "the properties and their values").Shown("NAME=VALUE"),
		verb.Text("type", &o.kind, "the type, where there is no script to ask: "+diag.List(scene.PropertyTypes())).Shown("TYPE"),
		verb.Texts("unset", &o.unset, "remove the override of this property").Shown("NAME"),
	}
}

func (o *override) Run(c *verb.Call) (verb.Result, error) {
	if len(o.fields)+len(o.unset) == 0 {
		return nil, diag.Usagef("override needs NAME=VALUE or --unset NAME")
	}
	kind, err := scene.ParseType(o.kind)
	if err != nil {
		return nil, err
	}
	changes, err := field.ParseAssignments(o.fields)
	if err != nil {
		return nil, err
	}
	for _, name := range o.unset {
		changes = append(changes, field.Assign(name, value.Value{}))
	}
	s, err := c.Scope(&o.Subject)
	if err != nil {
		return nil, err
	}
	sites, err := scene.Sites(s, o.Target)
	for _, site := range sites {
		for i := 0; i < len(changes) && err == nil; i++ {
			err = site.Set(changes[i], kind)
		}
	}
	return nil, err
}
