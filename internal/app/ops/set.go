package ops

import (
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/field"
)

func setOp() *Op {
	return &Op{
		Name: "set", Group: Editing, Effect: Edits, new: func() handler { return new(set) },
		Summary: "Change fields",
		Details: "A value is read by its field's type: 1.5, true, an enum's ending such as add, 200,100 for a vector,\n" +
			"#ff8800, a path, or JSON. FIELD+=VALUE appends to a list and FIELD-=VALUE removes from it.\n" +
			"A field that gets its default is removed. The target is . (the file) when left out.",
		Examples: []string{
			"set main/main.collection player position=200,100 euler.z=90 scale=2",
			"set main/player.go sprite blend_mode=add",
			"set main/player.go body mask+=enemy",
			"set main/main.collection 'coin*' position.y=300",
		},
	}
}

type set struct {
	subject
	fields []value.Member
}

func (o *set) params() []Param {
	return []Param{o.fileParam(), o.targetParam().optional(), assignments(&o.fields, "the fields and their new values").at("FIELD=VALUE"), o.layoutParam(), o.ownParam(), o.forceParam()}
}

func (o *set) run(c *call) (Result, error) {
	if f := c.settingsFile(&o.subject); f != nil {
		return nil, c.setSettings(f, &o.subject, o.fields)
	}
	changes, err := field.ParseAssignments(o.fields)
	if err != nil {
		return nil, err
	}
	return nil, c.each(&o.subject, func(t model.Thing) error {
		return model.SetAll(t, changes)
	})
}

func unsetOp() *Op {
	return &Op{
		Name: "unset", Group: Editing, Effect: Edits, new: func() handler { return new(unset) },
		Summary:  "Put fields back to their default, or an override back to its inherited value",
		Details:  "A path that ends in [...] removes those entries from a list.",
		Examples: []string{"unset main/main.collection player rotation scale", "unset main/main.collection player#script speed"},
	}
}

var errNothingToUnset = diag.Usagef("unset needs FIELD: the fields to put back")

type unset struct {
	subject
	fields []string
}

func (o *unset) params() []Param {
	return []Param{o.fileParam(), o.targetParam().impliedInJSON(), texts("fields", &o.fields, "the fields to put back").at("FIELD").optional(), o.layoutParam(), o.ownParam()}
}

func (o *unset) run(c *call) (Result, error) {
	if f := c.settingsFile(&o.subject); f != nil {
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
	return nil, c.each(&o.subject, func(t model.Thing) (err error) {
		for i := 0; i < len(paths) && err == nil; i++ {
			err = t.Family().Unset(t, paths[i])
		}
		return err
	})
}

func overrideOp() *Op {
	return &Op{
		Name: "override", Group: Editing, Effect: Edits, new: func() handler { return new(override) },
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
	subject
	fields []value.Member
	kind   string
	unset  []string
}

func (o *override) params() []Param {
	return []Param{
		o.fileParam(), o.targetParam(), assignments(&o.fields, "the properties and their values").shown("NAME=VALUE"),
		text("type", &o.kind, "the type, where there is no script to ask: "+diag.List(scene.PropertyTypes())).shown("TYPE"),
		texts("unset", &o.unset, "remove the override of this property").shown("NAME"),
	}
}

func (o *override) run(c *call) (Result, error) {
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
	s, err := c.scope(&o.subject)
	if err != nil {
		return nil, err
	}
	sites, err := scene.Sites(s, o.target)
	for _, site := range sites {
		for i := 0; i < len(changes) && err == nil; i++ {
			err = site.Set(changes[i], kind)
		}
	}
	return nil, err
}
