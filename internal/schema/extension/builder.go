package extension

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/emicklei/proto"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// A builder turns the message of one type, and all that it holds, into additions to a catalog.
type builder struct {
	schema.Additions
	declared declarations
	prefix   string // keeps the names apart from the engine's, which an extension may repeat
	added    map[*declaration]bool
	open     map[*declaration]bool // the messages around the field that is being built
}

// message adds a message and returns its name in the catalog. Known is the same message in the built-in tables, or nil.
func (b *builder) message(d *declaration, known *schema.Message) string {
	m := schema.NewMessage{Name: b.prefix + d.name, Proto: b.prefix + d.fullName, Help: helpOf(d.comment)}
	if b.added[d] {
		return m.Proto
	}
	b.added[d], b.open[d] = true, true
	defer delete(b.open, d)
	if known != nil {
		m.Name, m.Help = known.Name, known.Help
	} else {
		known = &schema.Message{}
	}
	add := func(declared *proto.Field, traits schema.Trait) {
		if f, understood := b.field(d, declared, traits, known.Field(declared.Name)); understood {
			m.Fields = append(m.Fields, f)
		}
	}
	choice := schema.Oneof
	for _, element := range d.elements {
		switch e := element.(type) {
		case *proto.NormalField:
			add(e.Field, labelOf(e))
		case *proto.Oneof:
			for _, member := range e.Elements {
				if f, isField := member.(*proto.OneOfField); isField {
					add(f.Field, choice)
				}
			}
			choice = schema.Presence // the tables can state only one set of choices in a message
		}
	}
	b.Messages = append(b.Messages, m)
	return m.Proto
}

func labelOf(f *proto.NormalField) schema.Trait {
	if f.Required {
		return schema.Required
	} else if f.Repeated {
		return schema.Repeated
	}
	return 0
}

func scalarKind(name string) schema.Kind {
	name = strings.NewReplacer("sfixed", "int", "fixed", "uint", "sint", "int").Replace(name)
	for kind := schema.Bool; kind <= schema.Bytes; kind++ {
		if kind.String() == name {
			return kind
		}
	}
	return 0
}

// field leaves out a field whose type is not at hand. Files keep it, as they do any unknown field.
func (b *builder) field(in *declaration, declared *proto.Field, traits schema.Trait, known *schema.Field) (f schema.NewField, understood bool) {
	f.Field = schema.Field{Number: declared.Sequence, Name: declared.Name, Kind: scalarKind(declared.Type), Traits: traits, Help: helpOf(declared.InlineComment, declared.Comment)}
	var own *declaration
	if f.Kind == 0 {
		if own, f.Of = b.declared.resolve(in.fullName, declared.Type); own != nil {
			f.Kind = own.kind
		} else if f.Kind = schema.KindOf(f.Of); f.Of == "" {
			return f, false
		}
	}
	if known == nil || known.Kind != f.Kind || known.Is(schema.Repeated) != f.Is(schema.Repeated) {
		known = &schema.Field{}
	}
	switch {
	case own != nil && f.Kind == schema.Enum:
		f.Of = b.enum(own, known.Enum())
	case own != nil:
		if b.open[own] { // no file could satisfy a message that must hold itself
			f.Traits &^= schema.Required
		}
		if f.Of = b.message(own, known.Message()); f.Is(schema.Repeated) {
			f.Key = keyOf(own, known.Key, "id", "name")
		}
	}
	for _, option := range declared.Options {
		applyOption(&f.Field, option)
	}
	inherit(&f.Field, known)
	return f, true
}

// keyOf returns the first of some names that is a single string in a message.
func keyOf(d *declaration, names ...string) string {
	for _, name := range names {
		if slices.ContainsFunc(d.elements, func(element proto.Visitee) bool {
			f, isField := element.(*proto.NormalField)
			return isField && f.Name == name && f.Type == "string" && !f.Repeated
		}) {
			return name
		}
	}
	return ""
}

func applyOption(f *schema.Field, option *proto.Option) {
	switch given := option.Constant.Source; {
	case option.Name == "(resource)" && given == "true" && f.Kind == schema.String:
		f.Traits |= schema.Resource | schema.Shared
	case option.Name == "(runtime_only)" && given == "true":
		f.Traits |= schema.RuntimeOnly
	case option.Name != "default":
	case f.Kind.IsFloat():
		f.DefaultNumber, _ = strconv.ParseFloat(given, document.FloatBits(f.Kind)) // protoc refuses any other text
		f.Default = string(document.AppendFloat(nil, f.DefaultNumber, document.FloatBits(f.Kind)))
	case f.Kind.IsInteger():
		if number, err := strconv.ParseInt(given, 0, 64); err == nil {
			given = strconv.FormatInt(number, 10)
		}
		f.Default = given
		f.DefaultNumber, _ = strconv.ParseFloat(given, 64)
	case f.Kind == schema.Bool && given == "true":
		f.Default, f.DefaultNumber = given, 1
	case f.Kind == schema.String:
		unquoted, _ := strconv.Unquote(`"` + given + `"`)
		f.Default = cmp.Or(unquoted, given)
	case f.Kind == schema.Enum:
		f.Default = given
	}
}

// inherit adds what the built-in tables know of a field, and a .proto file cannot say.
func inherit(f, known *schema.Field) {
	f.Traits |= known.Traits &^ (schema.Required | schema.Oneof)
	f.Extensions, f.Help = known.Extensions, cmp.Or(known.Help, f.Help)
	if f.Kind != schema.Block || f.Key == known.Key {
		f.Defines, f.Names, f.In = known.Defines, known.Names, known.In
	}
}

func (b *builder) enum(d *declaration, known *schema.EnumType) string {
	e := schema.EnumType{Name: d.name, Proto: b.prefix + d.fullName, Help: helpOf(d.comment)}
	if b.added[d] {
		return e.Proto
	}
	for _, element := range d.elements {
		if declared, isValue := element.(*proto.EnumField); isValue {
			v := schema.EnumValue{Name: declared.Name, Number: declared.Integer, Help: helpOf(declared.InlineComment, declared.Comment)}
			if known != nil && known.ByName(v.Name) != nil {
				v.Help = known.ByName(v.Name).Help
			}
			e.Values = append(e.Values, v)
		}
	}
	b.added[d], b.Enums = true, append(b.Enums, e)
	return e.Proto
}

// helpOf returns the first of some comments as one line.
func helpOf(comments ...*proto.Comment) string {
	if comment := cmp.Or(comments...); comment != nil {
		return strings.Join(strings.Fields(strings.Join(comment.Lines, " ")), " ")
	}
	return ""
}
