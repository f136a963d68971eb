package ops

import (
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/field"
)

func getOp() *Op {
	return &Op{
		Name: "get", Group: Looking, new: func() handler { return new(get) },
		Summary: "Print a field, a thing or a whole file, with nothing escaped",
		Details: "A field that is absent gives its default. The target is followed into the file that owns it.\n" +
			"With * in the target, the result has an entry for each match that has the field.",
		Examples: []string{
			"get main/main.collection player position.x",
			"get main/main.collection player#sprite default_animation",
			"get main/main.collection player#script speed",
			"get main/main.collection . name",
			"get main/player.go sprite --json",
		},
	}
}

type get struct {
	subject
	field string
}

func (o *get) params() []Param {
	return []Param{
		o.fileParam(), o.targetParam().optional(),
		text("field", &o.field, "a path from the target, such as position.x or textures[0].texture").at("FIELD").optional(),
		o.layoutParam(),
	}
}

// Value is the result of get.
type Value struct {
	value.Value
	byTarget bool
}

// Text implements Result.
func (v Value) Text() string {
	if !v.byTarget {
		return v.Readable()
	}
	var out strings.Builder
	for _, m := range v.Members {
		if text := m.Value.Readable(); m.Value.IsScalar() || m.Value.Text != "" {
			out.WriteString(diag.Printable(m.Name) + "\t" + text)
		} else {
			out.WriteString(value.ObjectOf(m).Readable())
		}
	}
	return out.String()
}

func (o *get) run(c *call) (Result, error) {
	if f := c.settingsFile(&o.subject); f != nil {
		return o.settings(f)
	}
	s, err := c.scope(&o.subject)
	if err != nil {
		return nil, err
	}
	var path field.Path
	if o.field != "" {
		if path, err = field.ParsePath(o.field); err != nil {
			return nil, err
		}
	}
	things, err := model.Resolve(s, o.target, true)
	if err != nil {
		return nil, err
	}
	all := value.ObjectOf()
	for i, t := range things {
		v, err := t.Family().Get(t, path)
		if model.Lacks(err) && (len(all.Members) > 0 || i < len(things)-1) {
			continue // a pattern may match things of several kinds, and it is enough that one has the field
		} else if err != nil {
			return nil, model.Locate(t.Node, err)
		}
		if !model.IsPattern(o.target) {
			return Value{Value: v}, nil
		}
		all.Members = append(all.Members, value.Field(t.Address, v))
	}
	return Value{all, true}, nil
}
