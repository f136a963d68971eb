package document_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/syntax/pbtext"
	"github.com/refold/refold/internal/testutil/corpus"
)

// A model is a message or a scalar, with none of its spelling.
type model struct {
	text    string
	message *schema.Message
	fields  map[string][]*model
}

func one[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "") }

func fieldsOf(message *schema.Message) (fields []*schema.Field) {
	for i := range message.Fields {
		// The older scale changes what scale3 means, and has tests of its own.
		if f := &message.Fields[i]; !f.Is(schema.RuntimeOnly|schema.Oneof) && (f.Name != "scale" || f.Kind == schema.Block) {
			fields = append(fields, f)
		}
	}
	return fields
}

func isData(f *schema.Field) bool { return f.Is(schema.EmbedsObject | schema.EmbedsComponent) }

func isType(f *schema.Field) bool { return f.Name == "type" && f.Owner().Name == "EmbeddedComponent" }

func drawValue(t *rapid.T, owner *model, f *schema.Field) *model {
	switch {
	case f.Is(schema.EmbedsObject):
		return drawMessage(t, schema.TypeByExtension("go").Message())
	case f.Is(schema.EmbedsComponent):
		return drawMessage(t, schema.TypeByExtension(owner.fields["type"][0].text).Message())
	case f.Kind == schema.Block:
		return drawMessage(t, f.Message())
	case isType(f):
		return &model{text: one(t, "label", "sprite", "collisionobject")}
	case f.Kind == schema.String:
		return &model{text: one(t, "a", "b", f.Default, "one\ntwo", "end\n", `C:\new`, `"it's"\`, "ع😀1")}
	case f.Kind == schema.Enum:
		return &model{text: f.Enum().ByNumber(one(t, f.Enum().Values...).Number).Name}
	case f.Kind == schema.Bool:
		return &model{text: one(t, "true", "false")}
	case f.Kind.IsFloat():
		return &model{text: one(t, f.Default, "2.5", "-1.0E-4")}
	}
	return &model{text: one(t, f.Default, "7")}
}

func drawMessage(t *rapid.T, message *schema.Message) *model {
	m := &model{message: message, fields: map[string][]*model{}}
	for _, f := range fieldsOf(message) {
		count := 1
		if f.Is(schema.Repeated) {
			count = one(t, 0, 1, 0, 2)
		} else if !f.Is(schema.Required) {
			count = one(t, 0, 0, 1)
		}
		for range count {
			m.fields[f.Name] = append(m.fields[f.Name], drawValue(t, m, f))
		}
	}
	return m
}

// A style is one way of writing a model; the zero style is the plainest.
type style struct {
	gap, split, colon    string
	angles, lists, twice bool
}

func drawStyle(t *rapid.T) style {
	return style{
		one(t, "\n", "\r\n", " ", ", ", ";\n\t", " # why\n"), one(t, "", pbtext.EditorBreak, "\"\n\t\""), one(t, "", ":"),
		one(t, false, true), one(t, false, true), one(t, false, true),
	}
}

func (s style) print(m *model) string {
	var out strings.Builder
	for _, f := range fieldsOf(m.message) {
		var values []string
		for _, v := range m.fields[f.Name] {
			values = append(values, s.value(f, v))
		}
		if s.lists && f.Is(schema.Repeated) {
			values = []string{"[" + strings.Join(values, ", ") + "]"}
		} else if s.twice && !f.Is(schema.Repeated) && !isData(f) && (f.Kind != schema.Block || f.Message().Axes > 0) {
			values = append(values, values...)
		}
		colon := ":"
		if f.Kind == schema.Block {
			colon = s.colon
		}
		for _, v := range values {
			out.WriteString(f.Name + colon + " " + v + s.gap + " ")
		}
	}
	return strings.TrimSuffix(out.String(), " ")
}

func (s style) value(f *schema.Field, v *model) string {
	switch {
	case isData(f):
		return string(pbtext.AppendQuoted(nil, []byte(s.print(v)), s.split))
	case f.Kind == schema.String:
		return string(pbtext.AppendQuoted(nil, []byte(v.text), s.split))
	case f.Kind != schema.Block:
		return v.text
	case s.angles:
		return "<" + s.print(v) + ">"
	}
	return "{" + strings.Trim(s.gap, ",;") + s.print(v) + "}"
}

func (m *model) document(t *rapid.T) *document.Document {
	for _, kind := range schema.Types() {
		if kind.Message() == m.message {
			return parse(t, kind.Extension, style{}.print(m))
		}
	}
	panic("not the message of a file")
}

// fill writes a model into a block that was just added.
func fill(n node, m *model) {
	for _, f := range fieldsOf(m.message) {
		for _, v := range m.fields[f.Name] {
			switch {
			case isData(f):
				fill(n.Data(), v)
			case f.Kind == schema.Block && f.Is(schema.Repeated):
				fill(n.Append(f.Name), v)
			case f.Kind == schema.Block:
				fill(n.Ensure(f.Name), v)
			case f.Is(schema.Repeated):
				n.SetList(f.Name, append(n.Strings(f.Name), v.text))
			default:
				n.Set(f.Name, v.text)
			}
		}
	}
}

// editBoth makes one change to a block and to its model, or somewhere below them.
func editBoth(t *rapid.T, n node, m *model) {
	fields := fieldsOf(m.message)
	for _, f := range fields {
		if values := m.fields[f.Name]; len(values) > 0 && values[0].message != nil {
			fields = append(fields, f, f, f) // most of a file is deep down
		}
	}
	f := one(t, fields...)
	values := m.fields[f.Name]
	switch op := one(t, "below", "below", "set", "remove", "reorder"); {
	case isType(f):
	case isData(f) && op == "set":
		m.fields[f.Name] = []*model{drawValue(t, m, f)}
		n.Data().CopyFrom(m.fields[f.Name][0].document(t).Root())
	case isData(f):
		editBoth(t, n.Data(), values[0])
	case f.Is(schema.Repeated):
		m.fields[f.Name] = editList(t, op, n, m, f)
	case op == "remove" && !f.Is(schema.Required):
		n.Unset(f.Name)
		delete(m.fields, f.Name)
	case f.Kind == schema.Block && len(values) > 0:
		editBoth(t, n.Ensure(f.Name), values[0])
	case f.Kind == schema.Block:
		m.fields[f.Name] = []*model{drawValue(t, m, f)}
		fill(n.Ensure(f.Name), m.fields[f.Name][0])
	default:
		m.fields[f.Name] = []*model{drawValue(t, m, f)}
		n.Set(f.Name, m.fields[f.Name][0].text)
	}
}

func editList(t *rapid.T, op string, n node, m *model, f *schema.Field) []*model {
	values, entries := m.fields[f.Name], n.List(f.Name)
	at := rapid.IntRange(0, len(values)).Draw(t, "at")
	switch {
	case at == len(values) || op == "set":
		v := drawValue(t, m, f)
		if f.Kind != schema.Block {
			n.SetList(f.Name, slices.Insert(n.Strings(f.Name), at, v.text))
		} else if at == len(values) {
			fill(n.Append(f.Name), v)
		} else {
			fill(entries[at].InsertBefore(), v)
		}
		return slices.Insert(values, at, v)
	case op == "remove":
		entries[at].Remove()
		return slices.Delete(values, at, at+1)
	case op == "below" && f.Kind == schema.Block:
		editBoth(t, entries[at], values[at])
		return values
	}
	document.Reorder(slices.Concat(entries[at+1:], entries[:at+1]))
	return slices.Concat(values[at+1:], values[:at+1])
}

// editAndCompare makes random edits, now and then saving and reading again, and returns the last text.
func editAndCompare(t *rapid.T, extension, src string, m *model) string {
	for range rapid.IntRange(1, 2).Draw(t, "saves") {
		d := parse(t, extension, src)
		for range rapid.IntRange(1, 6).Draw(t, "edits") {
			editBoth(t, d.Root(), m)
		}
		out := written(t, d)
		if got, want := meaning(parse(t, extension, out)), meaning(m.document(t)); got != want {
			t.Fatalf("%s\nbecame\n%s\nwhich means\n%s\nand not\n%s", src, out, got, want)
		}
		src = out
	}
	return src
}

func drawFile(t *rapid.T) (extension string, m *model) {
	extension = one(t, "collection", "go", "label", "collisionobject")
	return extension, drawMessage(t, schema.TypeByExtension(extension).Message())
}

func TestRandomEditsAgreeWithTheModel(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) {
		extension, m := drawFile(t)
		src := one(t, "", "\ufeff") + drawStyle(t).print(m)
		checkFormat(t, parse(t, extension, editAndCompare(t, extension, src, m)))
	})
}

func TestRandomEditsKeepTheEditorsForm(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) {
		extension, m := drawFile(t)
		src := formatted(t, extension, style{gap: one(t, "\n", "\r\n")}.print(m))
		if out := editAndCompare(t, extension, src, m); formatted(t, extension, out) != out {
			t.Fatalf("%s\nbecame\n%s\nand not\n%s", src, out, formatted(t, extension, out))
		}
	})
}
