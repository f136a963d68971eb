package edit

import (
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
		Details:  "The extension gives the type. With --from-json, the file holds exactly the tree that get --json printed.",
		Examples: []string{"new main/level.collection", "new main/coin.factory prototype=/main/coin.go"},
	}
}

type create struct {
	verb.Subject
	fields  []value.Member
	tree    value.Value
	replace bool
}

func (o *create) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), verb.Fields(&o.fields, "fields to set"),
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
	if f.Type == nil && !f.IsSettings() {
		return nil, f.UnknownType()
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
	if root := f.Create(); trees == nil {
		err = model.Start(root, f.Type, document.Stem(f.Path), changes)
	} else {
		err = field.Input{Force: o.Force, Exact: true}.Fill(root, "", trees[0])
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
