package field

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// This file sets fields that the schema lacks. With no type to go by, a value
// keeps the form that the file gave it, and a new one is judged by its look.

func (in Input) setUnknown(block document.Node, a Assignment) error {
	step := a.Path[0]
	if !block.Has(step.Name) {
		if !in.Force || !pbtext.IsName(step.Name) {
			return &UnknownError{Name: step.Name, Choices: Names(block), Setting: true}
		}
		if len(a.Path) > 1 {
			block.AddUnknown(step.Name, pbtext.Block, "")
		}
	}
	if step.Pick == Whole && len(a.Path) == 1 {
		return in.setUnknownList(block, a)
	}
	nodes, err := pick(block, nil, step)
	for i := 0; i < len(nodes) && err == nil; i++ {
		if len(a.Path) == 1 {
			err = in.setUnknownEntry(nodes[i], a.Value)
		} else {
			err = in.setAt(nodes[i], nil, a)
		}
	}
	return err
}

func (in Input) setUnknownList(block document.Node, a Assignment) error {
	name, given := a.Path[0].Name, []value.Value{a.Value}
	present := block.List(name)
	if structured, err := a.Value.Structured(); err == nil && structured.Kind == value.List {
		given = structured.Items
	} else if err == nil && structured.Kind == value.Object {
		given[0] = structured
	} else if errors.Is(err, value.ErrRepeatedKey) {
		return err
	}
	if a.Mode == Drop {
		for _, item := range given {
			entries, err := pick(block, nil, Step{Name: name, Pick: ByKey, Key: item.Text})
			if err != nil {
				return err
			}
			entries[0].Remove()
		}
		return nil
	}
	model := block.Get(name)
	if a.Mode == Append {
		present = nil
	}
	for i, item := range given {
		if i == len(present) {
			form, spelled := formByLook(item, model)
			present = append(present, block.AddUnknown(name, form, spelled))
			if form != pbtext.Block {
				continue
			}
		}
		if err := in.setUnknownEntry(present[i], item); err != nil {
			return err
		}
	}
	for _, entry := range present[len(given):] {
		entry.Remove()
	}
	return nil
}

func (in Input) setUnknownEntry(n document.Node, v value.Value) error {
	switch {
	case n.IsBlock():
		return in.Fill(n, n.Name(), v)
	case !v.IsScalar():
		return fmt.Errorf("%s holds a single value, not %s", n.Name(), v.Kind)
	case !n.IsQuoted() && !pbtext.IsWord(v.Text):
		return fmt.Errorf("%s holds a number or a name in this file, and %q is neither", n.Name(), v.Text)
	}
	n.SetValue(v.Text)
	return nil
}

// formByLook takes numbers, booleans and UPPER_CASE names as words. Quotes around a value make it a string.
func formByLook(v value.Value, sibling document.Node) (pbtext.Kind, string) {
	if !v.IsScalar() {
		return pbtext.Block, ""
	}
	if unquoted, err := strconv.Unquote(v.Text); err == nil && v.Text[0] == '"' {
		return pbtext.String, unquoted
	}
	_, notNumber := strconv.ParseFloat(v.Text, 64)
	looksLikeWord := notNumber == nil || v.Text == "true" || v.Text == "false" || pbtext.IsName(v.Text) && v.Text == strings.ToUpper(v.Text)
	if sibling.Exists() {
		looksLikeWord = !sibling.IsQuoted()
	}
	if looksLikeWord && pbtext.IsWord(v.Text) {
		return pbtext.Word, v.Text
	}
	return pbtext.String, v.Text
}
