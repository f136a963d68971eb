package edit

import (
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

func newOp() *verb.Op {
	return &verb.Op{
		Name: "new", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(create) },
		Synonyms: []string{"create"},
		Summary:  "Create a file with the editor's starting values",
		Details: "The extension gives the type. With --from-json, the file holds exactly the tree that get --json printed.\n" +
			"With --from, it is a copy of that file under its own name. From sprite.material, gui.material or model.material\n" +
			"in /builtins/materials, it is a working material with two new shaders beside it.",
		Examples: []string{"new main/level.collection", "new main/coin.factory prototype=/main/coin.go",
			"new main/ruby.go --from main/coin.go", "new main/flash.material --from /builtins/materials/sprite.material"},
	}
}

type create struct {
	verb.Subject
	fields  []value.Member
	tree    value.Value
	from    string
	replace bool
}

func (o *create) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), verb.Fields(&o.fields, "fields to set"),
		verb.Text("from", &o.from, "start from this file, which may be a library's").Shown("PATH"),
		verb.Input("from_json", &o.tree, "take the whole contents from this JSON file, or from standard input for -").Shown("FILE"),
		verb.Switch("force", &o.Force, "replace a file that exists, and allow fields that refold does not know"),
		verb.Switch("replace", &o.replace, "replace a file that exists, and allow nothing else"),
	}
}

func (o *create) Run(c *verb.Call) (verb.Result, error) {
	f, err := c.FileToCreate(o.File, o.Force || o.replace)
	if err != nil {
		return nil, err
	}
	switch hasFields := f.Type != nil || f.IsSettings(); {
	case o.from != "" && o.tree.Kind != value.Null:
		return nil, diag.Usagef("--from and --from-json both give the contents; give one")
	case !hasFields && o.from != "":
		return nil, o.copyOther(c, f)
	case !hasFields:
		return nil, f.UnknownType()
	case o.from != "":
		if err := o.startFrom(c, f); err != nil {
			return nil, err
		} else if f.IsSettings() {
			return nil, setSettings(c, f, &o.Subject, o.fields)
		}
	}
	var trees []value.Value
	if o.tree.Kind != value.Null {
		if trees, err = c.ReadJSON(o.tree); err != nil {
			return nil, err
		} else if len(trees) != 1 || trees[0].Kind != value.Object {
			return nil, f.Errorf("--from-json takes one JSON object, as get --json prints")
		}
	}
	if f.IsSettings() {
		return nil, o.settings(c, f, trees)
	}
	changes, err := field.ParseAssignments(o.fields)
	if err != nil {
		return nil, err
	}
	if trees != nil {
		err = field.Input{Force: o.Force, Exact: true}.Fill(f.Create(), "", trees[0])
	} else if o.from == "" {
		err = model.Start(f.Create(), f.Type, document.Stem(f.Path), changes)
	}
	if err != nil {
		return nil, f.Errorf("%v", err)
	}
	s, err := c.Request(f, &o.Subject).Open()
	if err != nil {
		return nil, err
	}
	return nil, model.SetAll(s.Itself(), changes)
}
