package field

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// setList replaces, extends or shortens a whole list.
func (in Input) setList(block document.Node, f *schema.Field, a Assignment) error {
	given, err := listItems(f, a)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	switch {
	case a.Mode == Drop:
		return in.drop(block, f, given)
	case f.Kind == schema.Block:
		return in.setBlocks(block, f, given, a.Mode == Append)
	}
	spelled := make([]string, len(given))
	for i, item := range given {
		if spelled[i], err = in.Spell(f, item); err != nil {
			return err
		}
	}
	if a.Mode == Append {
		for _, s := range spelled {
			if !f.Is(schema.Set) || !block.Find(f.Name, s).Exists() {
				block.AppendValue(f.Name, s)
			}
		}
		return nil
	}
	if f.Is(schema.Sorted) && !in.Exact && !slices.Equal(spelled, block.Strings(f.Name)) {
		slices.SortStableFunc(spelled, func(a, b string) int { return document.CompareKeys(f, a, b) })
	}
	block.SetList(f.Name, spelled)
	return nil
}

func listItems(f *schema.Field, a Assignment) ([]value.Value, error) {
	v, err := a.Value.Structured()
	switch {
	case err != nil:
		return nil, err
	case f.Kind == schema.Block && f.Message().Axes > 0 && (v.IsScalar() && v.Text != "" || len(v.Items) > 0 && v.Items[0].Kind == value.Number):
		return []value.Value{v}, nil // one vector, not several entries
	case v.Kind == value.String && f.Kind == schema.String && a.Mode != Replace:
		return []value.Value{v}, nil // one entry, which may have a comma in it
	}
	return items(v)
}

func (in Input) setBlocks(block document.Node, f *schema.Field, given []value.Value, extend bool) error {
	var present []document.Node
	if !extend {
		present = block.List(f.Name)
	}
	for i, item := range given {
		if i == len(present) {
			present = append(present, block.Append(f.Name))
		}
		var err error
		if f.Message().Axes > 0 || !present[i].IsBlock() {
			err = in.setEntry(present[i], f, item)
		} else if list := f.Message(); item.IsScalar() && len(list.Fields) > 0 && list.Fields[0].Is(schema.Resource) {
			err = in.Set(present[i], Assign(list.Fields[0].Name, item)) // a bare path stands for an image or animation
		} else {
			err = in.Fill(present[i], fmt.Sprintf("%s[%d]", f.Name, i), item)
		}
		if err != nil {
			return err
		}
	}
	for _, entry := range present[len(given):] {
		entry.Remove()
	}
	if f.Is(schema.Sorted) && !in.Exact {
		block.SortList(f.Name)
	}
	return nil
}

// drop removes every entry that has one of the values, or one of the keys.
func (in Input) drop(block document.Node, f *schema.Field, given []value.Value) error {
	keyField := f
	if f.Kind == schema.Block {
		if keyField = f.Message().Field(f.Key); keyField == nil {
			keyField = &f.Message().Fields[0]
		}
	}
	for _, item := range given {
		if member, isObject := item.Member(keyField.Name); isObject {
			item = member
		}
		if keyField.Kind == schema.Block || f.Kind == schema.Block && f.Key == "" && !keyField.Is(schema.Resource) {
			return fmt.Errorf("entries of %s have no name; remove one by unsetting %[1]s[0]", f.Name)
		}
		key, err := in.Spell(keyField, item)
		if err != nil {
			return err
		}
		var others []string
		entries := block.List(f.Name)
		for _, entry := range entries {
			if own := entry.Get(keyField.Name).Or(entry).Text(); own == key {
				entry.Remove()
			} else {
				others = append(others, own)
			}
		}
		if len(others) == len(entries) {
			return fmt.Errorf("%s has no entry %q%s", f.Name, key, diag.Suggest(key, others))
		}
	}
	return nil
}
