package ops

import (
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

func newOp() *Op {
	return &Op{
		Name: "new", Group: Editing, Effect: Edits, new: func() handler { return new(create) },
		Summary:  "Create a file with the editor's starting values",
		Details:  "The extension gives the type. With --from-json, the file holds exactly the tree that get --json printed.",
		Examples: []string{"new main/level.collection", "new main/coin.factory prototype=/main/coin.go"},
	}
}

type create struct {
	subject
	fields  []value.Member
	tree    value.Value
	replace bool
}

func (o *create) params() []Param {
	return []Param{
		o.fileParam(), assignments(&o.fields, "fields to set"),
		input("from_json", &o.tree, "take the whole contents from this JSON file, or from standard input for -").shown("FILE"),
		toggle("force", &o.force, "replace a file that exists, and allow fields that refold does not know"),
		toggle("replace", &o.replace, "replace a file that exists, and allow nothing else"),
	}
}

func (o *create) run(c *call) (Result, error) {
	f, err := c.vacant(o.file, o.force || o.replace)
	if err != nil {
		return nil, err
	}
	if f.Type == nil && !f.IsSettings() {
		return nil, f.UnknownType()
	}
	var trees []value.Value
	if o.tree.Kind != value.Null {
		if trees, err = c.readJSON(o.tree); err != nil {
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
		err = field.Input{Force: o.force, Exact: true}.Fill(root, "", trees[0])
	}
	if err != nil {
		return nil, f.Errorf("%v", err)
	}
	s, err := c.request(f, &o.subject).Open()
	if err != nil {
		return nil, err
	}
	return nil, model.SetAll(s.Itself(), changes)
}
