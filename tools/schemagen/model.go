package main

import (
	"errors"
	"fmt"
)

// decl is what all declarations share.
type decl struct {
	at   string // file:line
	name string
	help string
	lifetime
}

type fileType struct {
	decl
	message  string
	role     string   // a constant of package schema
	keeps    []string // likewise
	library  string
	aliasOf  string
	freeForm bool
}

type message struct {
	decl
	index  int
	proto  string
	axes   int
	fields []*field
}

type field struct {
	decl
	number      int
	typeName    string
	traits      map[string]bool // by their words in the source
	defaultText string          // as stated, and after resolve as the editor prints it
	key         string
	extensions  []string
	defines     string
	names       string
	in          []string

	// Set by resolve.
	kind          string
	target        int
	defaultNumber float64
}

type enum struct {
	decl
	index  int
	proto  string
	values []*enumValue
}

type enumValue struct {
	decl
	number   int
	sentinel bool
}

// schema is all source files together, and the errors found in them.
type schema struct {
	version  string
	types    []*fileType
	formats  []*decl
	messages []*message
	enums    []*enum
	groups   map[string][]string
	errs     []error
}

func newSchema() *schema { return &schema{groups: map[string][]string{}} }

func (s *schema) errorf(at, format string, args ...any) {
	s.errs = append(s.errs, fmt.Errorf("%s: %s", at, fmt.Sprintf(format, args...)))
}

func (s *schema) err() error { return errors.Join(s.errs...) }

func (d *decl) declName() string { return d.name }

// named returns the first declaration with that name, or nil.
func named[T interface{ declName() string }](list []T, name string) (found T) {
	for _, d := range list {
		if d.declName() == name {
			return d
		}
	}
	return found
}

// The tables below map words of the source to constants of package schema.

var scalarKinds = map[string]string{
	"bool": "Bool", "int32": "Int32", "uint32": "Uint32", "int64": "Int64", "uint64": "Uint64",
	"float": "Float", "double": "Double", "string": "String", "bytes": "Bytes",
}

var roles = map[string]string{"referenced": "Referenced", "embeddable": "Embeddable"}

var transformParts = map[string]string{"position": "Position", "rotation": "Rotation", "scale": "Scale"}

// trait is a fact about a field, with the fields that it makes sense on.
type trait struct {
	word, constant string
	needs          string
	fits           func(*field) bool // nil when any field will do
}

var traits = []trait{
	{"required", "Required", "a single value", isSingle},
	{"repeated", "Repeated", "", nil},
	{"resource", "Resource", "a string", isString},
	{"mandatory", "Mandatory", "a resource", func(f *field) bool { return f.traits["resource"] }},
	{"runtime_only", "RuntimeOnly", "", nil},
	{"oneof", "Oneof", "an optional field", isOptional},
	{"map", "Map", "a sorted list of blocks", func(f *field) bool { return isBlockList(f) && f.traits["sorted"] }},
	{"always_written", "AlwaysWritten", "an optional field", isOptional},
	{"switch", "Switch", "a 32-bit integer", func(f *field) bool { return f.kind == "Int32" || f.kind == "Uint32" }},
	{"colour", "Colour", "a block", func(f *field) bool { return f.kind == "Block" }},
	{"set", "Set", "a list", isList},
	{"sorted", "Sorted", "a list of plain values or one with a key", func(f *field) bool {
		return isList(f) && (f.kind != "Block" || f.key != "")
	}},
	{"ordered", "Ordered", "a list of blocks that is neither a set nor sorted", func(f *field) bool {
		return isBlockList(f) && !f.traits["set"] && !f.traits["sorted"]
	}},
	{"embeds_object", "EmbedsObject", "a string", isString},
	{"embeds_component", "EmbedsComponent", "a string", isString},
	{"deprecated", "Deprecated", "", nil},
	{"shared", "Shared", "", nil},
	{"structural", "Structural", "names=", func(f *field) bool { return f.names != "" }},
	{"presence", "Presence", "an optional plain value", func(f *field) bool { return isOptional(f) && f.kind != "Block" }},
	{"draft", "Draft", "", nil},
}

func isList(f *field) bool      { return f.traits["repeated"] }
func isSingle(f *field) bool    { return !isList(f) }
func isOptional(f *field) bool  { return !isList(f) && !f.traits["required"] }
func isString(f *field) bool    { return f.kind == "String" }
func isBlockList(f *field) bool { return isList(f) && f.kind == "Block" }
