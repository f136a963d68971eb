// Package schema describes Defold's file types as static tables: their messages,
// fields and enums, and the facts about them that every verb shares.
package schema

import (
	"path"
	"strings"
)

// Kind is the type of a field's values.
type Kind uint8

// The kinds that Defold's files use.
const (
	Bool Kind = iota + 1
	Int32
	Uint32
	Int64
	Uint64
	Float
	Double
	String
	Bytes
	Enum
	Block
)

var kindNames = [...]string{"unknown", "bool", "int32", "uint32", "int64", "uint64", "float", "double", "string", "bytes", "enum", "block"}

func (k Kind) String() string { return kindNames[k] }

// IsInteger reports whether values are whole numbers.
func (k Kind) IsInteger() bool { return k >= Int32 && k <= Uint64 }

// IsFloat reports whether values may have a fraction.
func (k Kind) IsFloat() bool { return k == Float || k == Double }

// Trait is a set of facts about a field. A field with neither Required nor Repeated is optional.
type Trait uint32

// The traits of a field.
const (
	Required        Trait = 1 << iota
	Repeated              // a list
	Resource              // holds a project path
	Mandatory             // a resource path that must not be empty
	RuntimeOnly           // filled in by the build, never written to a source file
	Oneof                 // excludes the other Oneof fields of its message
	Map                   // entries with a key and a value, written in key order
	AlwaysWritten         // the editor writes it even at its default
	Switch                // an integer that stands for true or false
	Colour                // a vector of red, green, blue and alpha
	Set                   // a list whose order has no meaning
	Sorted                // a list that the editor keeps sorted, by Key or as plain strings
	Ordered               // a list of blocks whose order changes the game
	EmbedsObject          // a string that holds a game object
	EmbedsComponent       // a string that holds a component of the type named beside it
	Deprecated            // superseded; the editor reads it but writes something else
	Presence              // absent does not mean the default, so a written default must stay
	Draft                 // in Defold's development sources and perhaps in no release: accepted, but never offered
	Shared                // other files may rely on its value, so an edit to it is judged in them too
	Structural            // a name that holds its file together, which rules of its own judge
)

// Field is one field of a message.
type Field struct {
	ID            uint16 // position in the table of all fields, from 1
	Index         uint8  // position in its message
	Kind          Kind
	Traits        Trait
	Number        int
	Name          string
	Default       string   // as the editor prints it, without quotes; empty for a block
	DefaultNumber float64  // the default of a number, a boolean (0 or 1) or an enum
	Key           string   // in a list of blocks, the field that tells the entries apart
	Extensions    []string // what a resource path may end in; empty when anything goes
	Defines       string   // in a list, the kind of name that its entries have
	Names         string   // the kind of thing that the value names; in a list of blocks, the key of each entry
	In            []string // the fields that give the file in which that name is looked up; empty when code knows
	Lifetime      Lifetime
	Help          string
	owner, target uint16 // indexes, because pointers would make the tables an initialisation cycle
	catalog       *Catalog
}

// Is reports whether the field has any of the traits.
func (f *Field) Is(t Trait) bool { return f.Traits&t != 0 }

// Owner returns the message that has the field.
func (f *Field) Owner() *Message { return f.catalog.message(f.owner) }

// Message returns the type of a Block field, and nil for other kinds.
func (f *Field) Message() *Message {
	if f.Kind != Block {
		return nil
	}
	return f.catalog.message(f.target)
}

// Enum returns the type of an Enum field, and nil for other kinds.
func (f *Field) Enum() *EnumType {
	if f.Kind != Enum {
		return nil
	}
	return f.catalog.enum(f.target)
}

// Message is a block type. It has at most 64 fields.
type Message struct {
	Name     string  // short and unique, such as "Sprite" or "GuiNode"
	Proto    string  // Defold's own full name
	Fields   []Field // in field-number order, which is the order in a file
	Required uint64  // a bit for the Index of each required field
	Axes     int     // 3 or 4 for a vector or quaternion, else 0
	Help     string
}

// Field returns the field with that name, or nil.
func (m *Message) Field(name string) *Field {
	for i := range m.Fields {
		if m.Fields[i].Name == name {
			return &m.Fields[i]
		}
	}
	return nil
}

// FieldByNumber returns the field with that number, or nil.
func (m *Message) FieldByNumber(number int) *Field {
	for i := range m.Fields {
		if m.Fields[i].Number == number {
			return &m.Fields[i]
		}
	}
	return nil
}

// FieldNames lists the fields that belong in a source file.
func (m *Message) FieldNames() []string {
	names := make([]string, 0, len(m.Fields))
	for i := range m.Fields {
		if !m.Fields[i].Is(RuntimeOnly | Draft) {
			names = append(names, m.Fields[i].Name)
		}
	}
	return names
}

// MessageByName returns the message with that short name, or nil.
func MessageByName(name string) *Message {
	for i := range messages {
		if messages[i].Name == name {
			return &messages[i]
		}
	}
	return nil
}

// EnumType is a named set of values.
type EnumType struct {
	Name    string
	Proto   string
	Values  []EnumValue
	Changes bool // some of its values are not in every release
	Help    string
}

// EnumValue is one value of an enum.
type EnumValue struct {
	Name     string
	Number   int
	Sentinel bool // a count or an alias: valid in a file, but never offered
	Lifetime Lifetime
	Help     string
}

// ByName returns the value with exactly that name, or nil.
func (e *EnumType) ByName(name string) *EnumValue {
	for i := range e.Values {
		if e.Values[i].Name == name {
			return &e.Values[i]
		}
	}
	return nil
}

// ByNumber returns the first value with that number, or nil.
func (e *EnumType) ByNumber(number int) *EnumValue {
	for i := range e.Values {
		if e.Values[i].Number == number {
			return &e.Values[i]
		}
	}
	return nil
}

// Names lists the values worth offering.
func (e *EnumType) Names() []string {
	var names []string
	for _, v := range e.Values {
		if !v.Sentinel {
			names = append(names, v.Name)
		}
	}
	return names
}

// Role says how a game object may hold a file type.
type Role uint8

// The roles of a file type.
const (
	NotComponent Role = iota
	Referenced        // a component that must have its own file
	Embeddable        // a component that may also stand inside the game object
)

// Transform is a set of the parts of a transform.
type Transform uint8

// The parts of a transform.
const (
	Position Transform = 1 << iota
	Rotation
	Scale
)

// Type is a file type.
type Type struct {
	Extension  string // without the dot; also the type of an embedded component
	Role       Role
	Transform  Transform // what the editor keeps on a component of this type
	Library    string    // "owner/repository" of the extension that adds it; empty for the engine's own
	DeclaredIn string    // the .proto file that the type was read from; empty in the built-in tables
	AliasOf    string    // the present name, when this is an older one
	FreeForm   bool      // the editor never reprints such a file, and other tools use the extension too
	Lifetime   Lifetime
	Help       string
	message    uint16
	catalog    *Catalog
}

// Message returns the message that a file of this type holds.
func (t *Type) Message() *Message { return t.catalog.message(t.message) }

// Catalog returns the set that the type is from, which has the fields of its files and the types embedded in them.
func (t *Type) Catalog() *Catalog { return t.catalog }

// Types returns every built-in file type.
func Types() []Type { return types[:] }

// TypeByExtension returns the built-in type with that extension (no dot), or nil.
func TypeByExtension(extension string) *Type { return (*Catalog)(nil).TypeByExtension(extension) }

// TypeOf returns the built-in type of the file with that name, or nil.
func TypeOf(name string) *Type { return TypeByExtension(Extension(name)) }

// Extension returns the extension of a path, in lower case and without the dot.
func Extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}
