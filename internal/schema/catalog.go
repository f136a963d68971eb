package schema

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Catalog is a set of file types with their messages and enums. It never changes.
// The nil Catalog is the built-in tables, and every other one extends those.
type Catalog struct {
	types []Type // all of them, so that a built-in type knows what may be embedded in it here

	// What was added. Positions go on from the end of the built-in tables.
	messages []Message
	fields   []*Field
	enums    []EnumType

	load func() *Catalog // set in a deferred catalog, which has only the types that can embed others
}

// Types returns every file type.
func (c *Catalog) Types() []Type {
	if c = c.Loaded(); c == nil {
		return types[:]
	}
	return c.types
}

// TypeByExtension returns the type with that extension (no dot), or nil.
func (c *Catalog) TypeByExtension(extension string) *Type {
	if c != nil && c.load != nil {
		return c.deferredType(extension)
	}
	return findType(c.Types(), extension)
}

func findType(all []Type, extension string) *Type {
	for i := range all {
		if all[i].Extension == extension {
			return &all[i]
		}
	}
	return nil
}

// TypeOf returns the type of the file with that name, or nil.
func (c *Catalog) TypeOf(name string) *Type { return c.TypeByExtension(Extension(name)) }

// FieldByID returns the field with that ID, and nil for 0.
func (c *Catalog) FieldByID(id uint16) *Field {
	switch {
	case id == 0:
		return nil
	case int(id) < len(fields):
		return &fields[id]
	}
	return c.fields[int(id)-len(fields)]
}

func (c *Catalog) message(position uint16) *Message {
	if int(position) < len(messages) {
		return &messages[position]
	}
	return &c.messages[int(position)-len(messages)]
}

func (c *Catalog) enum(position uint16) *EnumType {
	if int(position) < len(enums) {
		return &enums[position]
	}
	return &c.enums[int(position)-len(enums)]
}

// Additions is what Extend adds. Its parts name messages and enums by their Proto names, and the newest of a name counts.
type Additions struct {
	Enums    []EnumType
	Messages []NewMessage
	Types    []NewType
}

// NewMessage is a message to add.
type NewMessage struct {
	Name, Proto, Help string
	Fields            []NewField // in any order
}

// NewField is a field to add. Extend gives it its ID and Index and, if it has none, its kind's default.
type NewField struct {
	Field
	Of string // the message of a Block, or the enum of an Enum
}

// NewType is a file type to add. It replaces any other with its extension.
type NewType struct {
	Type
	Holds string // the message
}

// Extend returns a catalog that has the additions too.
func (c *Catalog) Extend(a Additions) (*Catalog, error) {
	next := &Catalog{}
	if c = c.Loaded(); c != nil {
		*next = *c
	}
	next.types, next.fields = slices.Clone(c.Types()), slices.Clone(next.fields)
	next.enums, next.messages = slices.Concat(next.enums, a.Enums), slices.Clone(next.messages)
	first := len(messages) + len(next.messages)
	for _, m := range a.Messages { // all are named first, as they may hold one another
		next.messages = append(next.messages, Message{Name: m.Name, Proto: m.Proto, Help: m.Help})
	}
	if max(len(messages)+len(next.messages), len(enums)+len(next.enums)) > math.MaxUint16 {
		return nil, fmt.Errorf("there are more than %d messages or enums", math.MaxUint16)
	}
	for i, m := range a.Messages {
		if err := next.addFields(uint16(first+i), m.Fields); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Proto, err)
		}
	}
	for _, t := range a.Types {
		var found bool
		if t.message, found = next.findMessage(t.Holds); !found {
			return nil, fmt.Errorf(".%s: there is no message %q", t.Extension, t.Holds)
		}
		if replaced := next.TypeByExtension(t.Extension); replaced != nil {
			*replaced = t.Type
		} else {
			next.types = append(next.types, t.Type)
		}
	}
	for i := range next.types {
		next.types[i].catalog = next
	}
	return next, nil
}

func (c *Catalog) addFields(owner uint16, added []NewField) error {
	const mostFields = 64
	if len(added) > mostFields {
		return fmt.Errorf("it has more than %d fields", mostFields)
	}
	if len(fields)+len(c.fields)+len(added) > math.MaxUint16 {
		return fmt.Errorf("there are more than %d fields in all", math.MaxUint16)
	}
	m := c.message(owner)
	m.Fields = make([]Field, 0, len(added)) // never moved, as c.fields points into it
	for i, f := range slices.SortedFunc(slices.Values(added), func(a, b NewField) int { return cmp.Compare(a.Number, b.Number) }) {
		if f.Name == "" || m.Field(f.Name) != nil || m.FieldByNumber(f.Number) != nil {
			return fmt.Errorf("field %q = %d needs a name and a number of its own", f.Name, f.Number)
		}
		f.ID, f.Index, f.owner, f.catalog = uint16(len(fields)+len(c.fields)), uint8(i), owner, c
		if err := c.complete(&f); err != nil {
			return fmt.Errorf("field %s: %w", f.Name, err)
		}
		if f.Is(Required) {
			m.Required |= 1 << i
		}
		m.Fields = append(m.Fields, f.Field)
		c.fields = append(c.fields, &m.Fields[i])
	}
	return nil
}

// complete finds the message or enum of a field, and its default.
func (c *Catalog) complete(f *NewField) error {
	var found bool
	switch {
	case f.Kind == Block:
		if f.target, found = c.findMessage(f.Of); !found {
			return fmt.Errorf("there is no message %q", f.Of)
		}
	case f.Kind == Enum:
		f.target, found = last(len(enums)+len(c.enums), func(i uint16) bool { return c.enum(i).Proto == f.Of })
		if !found || len(f.Enum().Values) == 0 {
			return fmt.Errorf("there is no enum %q with a value", f.Of)
		}
		value := f.Enum().ByName(cmp.Or(f.Default, f.Enum().Values[0].Name))
		if value == nil {
			return fmt.Errorf("%s has no value %s", f.Of, f.Default)
		}
		f.Default, f.DefaultNumber = value.Name, float64(value.Number)
	case f.Kind == Bool:
		f.Default = cmp.Or(f.Default, "false")
	case f.Kind.IsInteger():
		f.Default = cmp.Or(f.Default, "0")
	case f.Kind.IsFloat():
		f.Default = cmp.Or(f.Default, "0.0")
	case f.Kind != String && f.Kind != Bytes:
		return fmt.Errorf("%d is not a kind", uint8(f.Kind))
	}
	return nil
}

func (c *Catalog) findMessage(proto string) (position uint16, found bool) {
	return last(len(messages)+len(c.messages), func(i uint16) bool { return c.message(i).Proto == proto })
}

// last returns the highest position in a table that matches.
func last(size int, matches func(position uint16) bool) (position uint16, found bool) {
	for i := size - 1; i >= 0; i-- {
		if matches(uint16(i)) {
			return uint16(i), true
		}
	}
	return 0, false
}
