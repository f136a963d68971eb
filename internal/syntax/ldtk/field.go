package ldtk

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Field is a custom field of an entity or a level.
type Field struct {
	Name string          `json:"__identifier"`
	Type string          `json:"__type"` // as LDtk spells it: Int, LocalEnum.Item, Array<Point>, …
	JSON json.RawMessage `json:"__value"`

	Kind   Kind    `json:"-"`
	List   bool    `json:"-"`
	Values []Value `json:"-"` // without those that are null
}

// Kind is the kind of a field's values.
type Kind int

// The kinds of value.
const (
	Other     Kind = iota // a tile, or a type from a later LDtk; it has only its JSON
	Number                // in Number
	Bool                  // in Bool
	Text                  // in Text, as are the next four
	Enum                  // the name of the chosen value
	Colour                // #rrggbb
	Path                  // relative to the project file
	Reference             // the ID of an entity
	Point                 // in Column and Row, on the grid of the entity's layer
)

// Value is one value of a field.
type Value struct {
	Number float64 `json:"-"`
	Bool   bool    `json:"-"`
	Text   string  `json:"entityIid"`
	Column int     `json:"cx"`
	Row    int     `json:"cy"`
}

func kindOf(name string) Kind {
	switch name, _, _ = strings.Cut(name, "."); name {
	case "Int", "Float":
		return Number
	case "Bool":
		return Bool
	case "String", "Multilines":
		return Text
	case "LocalEnum", "ExternEnum":
		return Enum
	case "Color":
		return Colour
	case "FilePath":
		return Path
	case "EntityRef":
		return Reference
	case "Point":
		return Point
	}
	return Other
}

func (f *Field) decode() error {
	element, list := strings.CutPrefix(f.Type, "Array<")
	f.Kind, f.List = kindOf(strings.TrimSuffix(element, ">")), list
	if len(f.JSON) == 0 {
		return nil
	}
	items := []json.RawMessage{f.JSON}
	var err error
	if list {
		err = json.Unmarshal(f.JSON, &items)
	}
	for _, item := range items {
		if string(item) == "null" || err != nil {
			continue
		}
		var v Value
		switch f.Kind {
		case Number:
			err = json.Unmarshal(item, &v.Number)
		case Bool:
			err = json.Unmarshal(item, &v.Bool)
		case Text, Enum, Colour, Path:
			err = json.Unmarshal(item, &v.Text)
		case Reference, Point:
			err = json.Unmarshal(item, &v)
		}
		f.Values = append(f.Values, v)
	}
	if wrong := (*json.UnmarshalTypeError)(nil); errors.As(err, &wrong) {
		return fmt.Errorf("field %q is of type %s, but holds a JSON %s", f.Name, f.Type, wrong.Value)
	}
	return err
}
