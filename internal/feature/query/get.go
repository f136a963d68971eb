package query

import (
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/field"
)

func getOp() *verb.Op {
	return &verb.Op{
		Name: "get", Group: verb.Looking, New: func() verb.Handler { return new(get) },
		Synonyms: []string{"show", "cat"},
		Summary:  "Print a field, a thing or a whole file, with nothing escaped",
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
	verb.Subject
	field string
}

func (o *get) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), o.TargetParam().Optional(),
		verb.Text("field", &o.field, "a path from the target, such as position.x or textures[0].texture").At("FIELD").Optional(),
		o.LayoutParam(),
	}
}

// Value is the result of get.
type Value struct {
	value.Value
	byTarget bool
}

// Text implements verb.Result.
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

func (o *get) Run(c *verb.Call) (verb.Result, error) {
	if f := c.SettingsFile(&o.Subject); f != nil {
		return o.settings(f)
	}
	s, err := c.Scope(&o.Subject)
	if err != nil {
		return nil, err
	}
	var path field.Path
	if o.field != "" {
		if path, err = field.ParsePath(o.field); err != nil {
			return nil, err
		}
	}
	things, err := model.Resolve(s, o.Target, true)
	if err != nil {
		return nil, err
	}
	all := value.ObjectOf()
	for i, t := range things {
		v, err := t.Family().Get(t, path)
		if model.Lacks(err) && (len(all.Members) > 0 || i < len(things)-1) {
			continue // A pattern may match things of several kinds. It is enough that one of them has the field.
		} else if err != nil {
			return nil, model.Locate(t.Node, err)
		}
		if !model.IsPattern(o.Target) {
			return Value{Value: v}, nil
		}
		all.Members = append(all.Members, value.Field(t.Address, v))
	}
	return Value{all, true}, nil
}
