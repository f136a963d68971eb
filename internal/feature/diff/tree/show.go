package tree

import (
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// This file turns nodes into what people and scripts read.

// Vector returns the type of a vector or quaternion that holds its axes and nothing else, or nil.
func (n *Node) Vector() *schema.Message {
	if n.Form != Block || n.Field == nil || n.Field.Kind != schema.Block || n.Field.Message().Axes == 0 {
		return nil
	}
	for _, kid := range n.Kids {
		if kid.Field == nil || int(kid.Field.Index) >= n.Field.Message().Axes {
			return nil
		}
	}
	return n.Field.Message()
}

func (n *Node) axes() (axes []string) {
	message := n.Vector()
	count := message.Axes
	if n.Field.Owner().Name == "GuiNode" && n.Name != "slice9" && n.Get("w") == nil {
		count = 3
	}
	for i := range count {
		axis := message.Fields[i].Default
		if kid := n.Get(message.Fields[i].Name); kid != nil {
			axis = kid.Text
		}
		axes = append(axes, axis)
	}
	return axes
}

// Euler returns a quaternion's angles.
func (n *Node) Euler() value.Value {
	var q geom.Quat
	for i, axis := range n.axes() {
		q[i], _ = strconv.ParseFloat(axis, 64)
	}
	var angles []string
	for _, angle := range q.Normalized().Euler() {
		angles = append(angles, document.FormatFloat(angle))
	}
	return numbers(angles)
}

func numbers(texts []string) value.Value {
	all := value.Value{Kind: value.List, Text: strings.Join(texts, ",")}
	for _, text := range texts {
		all.Items = append(all.Items, wordValue(text))
	}
	return all
}

func wordValue(text string) value.Value {
	if parsed, err := value.Parse([]byte(text)); err == nil && (parsed.Kind == value.Number || parsed.Kind == value.Bool) {
		return parsed
	}
	return value.Value{Kind: value.Name, Text: text}
}

func (n *Node) Value() value.Value {
	switch {
	case n.Form == Quoted && n.Name == dependencies:
		return value.Text(text.WithoutSecrets(n.Text))
	case n.Form == Quoted:
		return value.Text(n.Text)
	case n.Form == Word:
		return wordValue(n.Text)
	case n.Vector() != nil:
		return numbers(n.axes())
	case n.Kind() == "Property":
		if kind := n.Src.String("type"); kind == "PROPERTY_TYPE_HASH" || kind == "PROPERTY_TYPE_URL" || kind == "PROPERTY_TYPE_TEXT" {
			return value.Text(n.TextOf("value"))
		} else if parts := strings.Split(n.TextOf("value"), ", "); len(parts) > 1 {
			return numbers(parts)
		}
		return wordValue(n.TextOf("value"))
	case n.Form == List && n.Field == nil && len(n.Kids) == 1 && n.Name != "data":
		return n.Kids[0].Value()
	case n.Form == List:
		all := value.ListOf()
		for _, entry := range n.Kids {
			all.Items = append(all.Items, entry.Value())
		}
		return all
	}
	object := value.ObjectOf()
	for _, name := range FieldNames(n) {
		object.Members = append(object.Members, value.Field(name, n.Get(name).Value()))
	}
	return object
}

// DefaultOf returns what stands for a field that a block leaves out, given a version that has it.
func DefaultOf(present *Node) *Node {
	if present.Field == nil || !present.IsValue() {
		return present.WithKids(nil)
	}
	return ValueOf(present.Field, present.Field.Default)
}

// Show spells a value on one line.
func Show(v value.Value) string {
	var parts []string
	switch {
	case v.Kind == value.String:
		return strconv.Quote(v.Text)
	case v.Text != "" || v.IsScalar():
		return v.Text
	case v.Kind == value.Object:
		for _, m := range v.Members {
			parts = append(parts, m.Name+": "+Show(m.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	for _, item := range v.Items {
		parts = append(parts, Show(item))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// Brief is show for a message, where a long value would hide the rest.
func Brief(v value.Value) string {
	const most = 120
	text := []rune(Show(v))
	if len(text) > most {
		return string(text[:most-1]) + "…"
	}
	return string(text)
}
