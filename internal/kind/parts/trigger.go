package parts

import (
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// trigger is the bindings of one device. An input may have several, told apart as key:space/jump.
func trigger(device string) *part {
	list := device + "_trigger"
	inputs := schema.MessageByName("InputBinding").Field(list).Message().Field("input").Enum()
	return &part{
		kind: device, list: list, key: "input", facts: []string{"action"},
		nameOf: func(_ model.Scope, entry document.Node) string {
			return device + ":" + field.ShortName(inputs, entry.String("input"))
		},
		lookup: func(_ model.Scope, bindings document.Node, name string) (found []document.Node) {
			short, action, byAction := strings.Cut(name, "/")
			input, err := field.Enum("input", inputs, short)
			for entry := range bindings.Each(list) {
				if err == nil && entry.String("input") == input && (!byAction || entry.String("action") == action) {
					found = append(found, entry)
				}
			}
			return found
		},
		rename: func(t model.Thing, id string) error {
			return t.Input.Set(t.Node, field.Assign("input", value.Text(strings.TrimPrefix(id, device+":"))))
		},
		add: func(s model.Scope, bindings document.Node, name string, a *model.Addition) (document.Node, error) {
			input, err := s.Input.Spell(bindings.Message().Field(list).Message().Field("input"), value.Text(name))
			if err != nil {
				return document.Node{}, err
			}
			_, action, _ := field.Take(a.Fields, "action")
			if action.Text == "" {
				return document.Node{}, bindings.Errorf("a binding needs action=NAME, the name that scripts get in on_input")
			}
			for other := range bindings.Each(list) {
				if other.String("input") == input && other.String("action") == action.Text {
					return document.Node{}, other.Errorf("%s is already bound to %q", input, action.Text)
				}
			}
			return bindings.AppendKeyed(list, input), nil
		},
	}
}
