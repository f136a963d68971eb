package gui

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// This file lets the custom_properties of an extension's node be used as its fields.
// On a stub or a layout's node, an entry is itself the override.

const properties = "custom_properties"

func hasOverrides(block document.Node) bool {
	return block.Has("overridden_fields") || block.Has(properties)
}

// valueField returns the field of an entry that its type has the value in.
func valueField(entry document.Node) string {
	if name := strings.ToLower(strings.TrimPrefix(entry.String("type"), "TYPE_")); name != "hash" && entry.Message().Field(name) != nil {
		return name
	}
	return "string"
}

// holderOf returns the block and the field that have a node's value. An entry counts before an older field of its name.
func holderOf(block document.Node, name string) (document.Node, string) {
	if entry := block.Find(properties, name); entry.IsBlock() {
		return entry, valueField(entry)
	}
	return block, name
}

func textOf(block document.Node, name string) string {
	holder, name := holderOf(block, name)
	return holder.String(name)
}

// putProperty gives a block an entry like another, in the editor's order.
func putProperty(block, like document.Node) {
	entry := block.Find(properties, like.Key())
	if !entry.Exists() {
		entry = block.AppendKeyed(properties, like.Key())
		block.SortList(properties)
	}
	entry.CopyFrom(like)
}

func dropProperty(block document.Node, name string) {
	if entry := block.Find(properties, name); entry.Exists() {
		entry.Remove()
	}
}

// property returns a copy, in no file, of the entry that gives a node's value. It is absent if the name is an ordinary field.
func (n Node) property(name string) document.Node {
	source := n.Source(name)
	if entry := source.Find(properties, name); entry.IsBlock() {
		copied := scratch().Append(properties)
		copied.CopyFrom(entry)
		return copied
	} else if slices.Contains(spineFields, name) && n.Base.Has("custom_type_name") {
		return spineProperty(source, name)
	}
	return document.Node{}
}

// setProperty makes an assignment on a copy of a node's entry, and stores that.
func setProperty(t model.Thing, v view, n Node, wanted document.Node, a field.Assignment) error {
	name, before := wanted.Key(), n.property(wanted.Key())
	a.Path = slices.Concat(field.Path{{Name: valueField(wanted)}}, a.Path[1:])
	if err := t.Input.Set(wanted, a); err != nil {
		return err
	}
	same := func(other document.Node) bool {
		return string(wanted.MeaningOf(valueField(wanted)).AppendJSON(nil)) == string(other.MeaningOf(valueField(wanted)).AppendJSON(nil))
	}
	switch isOwn := !n.Inherited() && !v.layout.Exists(); {
	case isOwn && slices.Contains(spineFields, name) && same(spineProperty(scratch(), name)):
		dropProperty(n.Base, name)
		n.Base.Unset(name)
	case same(before) && !n.Orphan():
	case isOwn:
		putProperty(n.Base, wanted)
	default:
		putProperty(overridingBlock(t.Owner, v, n), wanted)
	}
	return nil
}

// overrideProperties gives a stub, or a layout's node, the entries of a whole list that differ from what applies.
func overrideProperties(t model.Thing, v view, n Node, a field.Assignment) error {
	before, wanted := n.Effective(), n.Effective()
	if err := t.Input.Set(wanted, a); err != nil {
		return err
	}
	for entry := range wanted.Each(properties) {
		if old := before.Find(properties, entry.Key()); !old.Exists() || !document.Same(old, entry) {
			putProperty(overridingBlock(t.Owner, v, n), entry)
		}
	}
	return nil
}

// unsetProperty takes the entries that a path names off a block, and reports whether the path is about those.
func unsetProperty(n Node, block document.Node, path field.Path) bool {
	name := path[0].Name
	switch {
	case name == properties && len(path) == 1 && path[0].Pick == field.ByKey && block != n.Base:
		dropOverride(block, path[0].Key)
	case name == properties && len(path) == 1 && path[0].Pick == field.Whole && block != n.Base:
		for _, id := range block.Keys(properties) {
			dropOverride(block, id)
		}
	case !n.property(name).Exists():
		return false
	case block != n.Base:
		dropOverride(block, name)
	default:
		dropProperty(block, name)
		block.Unset(name)
	}
	return true
}

func getProperty(entry document.Node, path field.Path) (value.Value, error) {
	return field.Get(entry, slices.Concat(field.Path{{Name: valueField(entry)}}, path[1:]))
}

// customFacts lists what an outline shows of an extension's node.
func customFacts(block document.Node) []value.Member {
	facts := model.Facts(block, "custom_type_name")
	for _, name := range spineFields {
		if !block.Find(properties, name).Exists() {
			facts = append(facts, model.Facts(block, name)...)
		}
	}
	return append(facts, propertyValues(block)...)
}

func propertyValues(block document.Node) (values []value.Member) {
	for entry := range block.Each(properties) {
		if v, err := getProperty(entry, field.Path{{}}); err == nil && entry.IsBlock() {
			values = append(values, value.Field(entry.Key(), v))
		}
	}
	return values
}
