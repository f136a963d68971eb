package model

import (
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// Facts lists the named fields that say something, for an outline.
func Facts(block document.Node, names ...string) []value.Member {
	var facts []value.Member
	for _, name := range names {
		if !field.Knows(block, name) {
			continue
		}
		v, err := field.Get(block, field.Path{{Name: name}})
		if err == nil && (v.Text != "" || len(v.Items)+len(v.Members) > 0) && !isUnsaid(block, name, v) {
			facts = append(facts, value.Field(name, v))
		}
	}
	return facts
}

func isUnsaid(block document.Node, name string, v value.Value) bool {
	switch f := field.Stored(block.Message(), name); {
	case f == nil || f.Is(schema.Repeated) || f.Is(schema.Required) && f.Kind != schema.Block:
		return false
	case f.Name == "scale3":
		return v.Text == "1.0,1.0,1.0"
	case block.Is("GuiNode") && (name == "position" || name == "euler"): // Older editors wrote a w of 1, which means nothing.
		return strings.HasPrefix(v.Text+",", "0.0,0.0,0.0,")
	default:
		return block.Get(f.Name).IsDefault()
	}
}
