package diff

import (
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// This file turns nodes into what people and scripts read.

// vector returns the type of a vector or quaternion that holds its axes and nothing else, or nil.
func (n *node) vector() *schema.Message {
	if n.form != block || n.field == nil || n.field.Kind != schema.Block || n.field.Message().Axes == 0 {
		return nil
	}
	for _, kid := range n.kids {
		if kid.field == nil || int(kid.field.Index) >= n.field.Message().Axes {
			return nil
		}
	}
	return n.field.Message()
}

func (n *node) axes() (axes []string) {
	message := n.vector()
	count := message.Axes
	if n.field.Owner().Name == "GuiNode" && n.name != "slice9" && n.get("w") == nil {
		count = 3
	}
	for i := range count {
		axis := message.Fields[i].Default
		if kid := n.get(message.Fields[i].Name); kid != nil {
			axis = kid.text
		}
		axes = append(axes, axis)
	}
	return axes
}

// euler returns a quaternion's angles.
func (n *node) euler() value.Value {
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

func (n *node) value() value.Value {
	switch {
	case n.form == quoted:
		return value.Text(n.text)
	case n.form == word:
		return wordValue(n.text)
	case n.vector() != nil:
		return numbers(n.axes())
	case n.kind() == "Property":
		if kind := n.src.String("type"); kind == "PROPERTY_TYPE_HASH" || kind == "PROPERTY_TYPE_URL" || kind == "PROPERTY_TYPE_TEXT" {
			return value.Text(n.textOf("value"))
		} else if parts := strings.Split(n.textOf("value"), ", "); len(parts) > 1 {
			return numbers(parts)
		}
		return wordValue(n.textOf("value"))
	case n.form == list && n.field == nil && len(n.kids) == 1 && n.name != "data":
		return n.kids[0].value()
	case n.form == list:
		all := value.ListOf()
		for _, entry := range n.kids {
			all.Items = append(all.Items, entry.value())
		}
		return all
	}
	object := value.ObjectOf()
	for _, name := range fieldNames(n) {
		object.Members = append(object.Members, value.Field(name, n.get(name).value()))
	}
	return object
}

// defaultOf returns what stands for a field that a block leaves out, given a version that has it.
func defaultOf(present *node) *node {
	if present.field == nil || !present.isValue() {
		return present.withKids(nil)
	}
	return valueOf(present.field, present.field.Default)
}

// show spells a value on one line.
func show(v value.Value) string {
	var parts []string
	switch {
	case v.Kind == value.String:
		return strconv.Quote(v.Text)
	case v.Text != "" || v.IsScalar():
		return v.Text
	case v.Kind == value.Object:
		for _, m := range v.Members {
			parts = append(parts, m.Name+": "+show(m.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	for _, item := range v.Items {
		parts = append(parts, show(item))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// brief is show for a message, where a long value would hide the rest.
func brief(v value.Value) string {
	const most = 120
	text := []rune(show(v))
	if len(text) > most {
		return string(text[:most-1]) + "…"
	}
	return string(text)
}
