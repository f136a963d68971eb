package document

import (
	"math"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Meaning returns what the node says, whatever its spelling: fields in the editor's order,
// embedded data opened, optional defaults left out, and unknown fields last, by name.
func (n Node) Meaning() value.Value {
	if inner := n.Opened(); inner.Message() != nil {
		return inner.Meaning()
	}
	if !n.IsBlock() {
		return n.scalarMeaning()
	}
	children := slices.Collect(n.Children())
	slices.SortStableFunc(children, func(a, b Node) int {
		switch f := a.Field(); {
		case f != b.Field():
			return int(n.l.Tag(a.id)-1) - int(n.l.Tag(b.id)-1) // the tag of an unknown field wraps round to last
		case f == nil:
			return strings.Compare(a.Name(), b.Name())
		case f.Is(schema.Map):
			return strings.Compare(a.Key(), b.Key())
		}
		return 0
	})
	object := value.ObjectOf()
	for _, child := range children {
		f, name := child.Field(), child.Name()
		last := len(object.Members) - 1
		switch {
		case f == nil:
			if _, listed := object.Member(name); !listed {
				object.Members = append(object.Members, value.Field(name, n.MeaningOf(name)))
			}
		case f.Is(schema.Repeated):
			if last < 0 || object.Members[last].Name != name {
				object.Members = append(object.Members, value.Field(name, value.ListOf()))
				last++
			}
			list := &object.Members[last].Value
			list.Items = append(list.Items, child.Meaning())
		case child.Counts() && (f.Is(schema.Required|schema.Oneof) || !child.IsDefault() || child.masksScale()):
			object.Members = append(object.Members, value.Field(name, child.Meaning()))
		}
	}
	return object
}

// MeaningOf returns the Meaning of a block's field, or of its default.
func (n Node) MeaningOf(name string) value.Value {
	f, values := n.field(name), n.List(name)
	switch {
	case f == nil && len(values) == 1, f != nil && !f.Is(schema.Repeated) && len(values) > 0:
		return values[len(values)-1].Meaning()
	case f != nil && len(values) == 0:
		return DefaultMeaning(f)
	}
	list := value.ListOf()
	for _, entry := range values {
		list.Items = append(list.Items, entry.Meaning())
	}
	return list
}

// DefaultMeaning returns the Meaning of an absent field.
func DefaultMeaning(f *schema.Field) value.Value {
	switch {
	case f.Is(schema.Repeated):
		return value.ListOf()
	case f.Kind == schema.Block:
		return value.ObjectOf()
	}
	return value.Value{Kind: kindOf(f), Text: f.Default}
}

func kindOf(f *schema.Field) value.Kind {
	switch f.Kind {
	case schema.Bool:
		return value.Bool
	case schema.Enum:
		return value.Name
	case schema.String, schema.Bytes:
		return value.String
	}
	return value.Number
}

func (n Node) scalarMeaning() value.Value {
	f, spelled := n.Field(), n.currentText()
	switch {
	case !n.Exists():
		return value.Value{}
	case n.l.Kind(n.id) == pbtext.String:
		return value.Text(spelled)
	case f != nil && n.Problem() == "" && !(f.Kind.IsFloat() && !finite(n.Number())):
		return value.Value{Kind: kindOf(f), Text: spelled}
	case spelled == "true" || spelled == "false":
		return value.Value{Kind: value.Bool, Text: spelled}
	}
	// Without a type, a number is told by its look, and keeps its spelling where JSON allows.
	if number, ok := parseFloat([]byte(spelled), 64); ok && finite(number) {
		if parsed, err := value.Parse([]byte(spelled)); err == nil {
			return parsed
		}
		return value.Value{Kind: value.Number, Text: FormatDouble(number)}
	}
	return value.Value{Kind: value.Name, Text: spelled}
}

func finite(number float64) bool { return !math.IsNaN(number) && !math.IsInf(number, 0) }

// FloatValue makes the Meaning that a float field would have.
func FloatValue(number float64) value.Value {
	if !finite(number) {
		return value.Value{Kind: value.Name, Text: FormatFloat(number)}
	}
	return value.Value{Kind: value.Number, Text: FormatFloat(number)}
}
