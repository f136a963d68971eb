package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// This file makes the topics of places.

func (p *place) help() string {
	switch {
	case p.field != nil:
		return p.field.Help
	case p.shortcut != nil:
		return p.shortcut.Help
	case p.kind != nil:
		return p.kind.text[0]
	}
	return p.file.Help
}

func (p *place) topic() Topic {
	t := Topic{Name: p.path(), Help: p.help(), Facts: p.facts(), Example: p.example()}
	switch {
	case p.field != nil:
		t.Kind = "field"
		if enum := p.field.Enum(); enum != nil {
			t.Type = "enum " + enum.Name
			t.add("Values", enumEntries(enum))
		}
		for _, extension := range p.field.Extensions {
			if l, _ := schema.ExtensionLifetime(extension); l.Describe() != "" {
				t.Notes = append(t.Notes, "."+extension+" files: "+l.Describe())
			}
		}
		t.See = namesOf(p.embedded(), (*place).path)
	case p.shortcut != nil:
		t.Kind = "shortcut"
	case p.kind != nil:
		t.Kind, t.Usage = "kind", fmt.Sprintf("refold add FILE.%s %s TARGET [FIELD=VALUE...]", p.file.Extension, p.name)
	default:
		t.Kind, t.Notes = "type", append(typeNotes(p.file), recordOf("type", p.name).text...)
		if slices.Contains(sectionNames(), p.name) {
			t.See = []string{settingsFile + "." + p.name}
		}
	}
	t.add("Fields", entries(p.fields(), func(f *place) bool { return f.field != nil && !f.field.Is(schema.RuntimeOnly|schema.Draft) }))
	t.add("Shortcuts", entries(p.fields(), func(f *place) bool { return f.shortcut != nil && !f.shortcut.Alias }))
	kinds := entries(p.kinds(), func(*place) bool { return true })
	if p.parent == nil && len(p.embedded()) > 0 {
		kinds = append(kinds, Entry{Name: "TYPE", Help: "An embedded component: " + strings.Join(namesOf(p.embedded(), (*place).path), ", ") + "."})
	}
	t.add("Kinds for add", kinds)
	return t
}

func entries(places []*place, wanted func(*place) bool) (all []Entry) {
	for _, p := range places {
		if wanted(p) {
			all = append(all, Entry{p.name, p.facts(), p.help()})
		}
	}
	return all
}

func typeNotes(t *schema.Type) (notes []string) {
	var keeps []string
	for i, part := range []string{"position", "rotation", "scale"} {
		if t.Transform&(1<<i) != 0 {
			keeps = append(keeps, part)
		}
	}
	transform := "no transform of its own"
	if len(keeps) > 0 {
		transform = "its own " + strings.Join(keeps, ", ")
	}
	switch t.Role {
	case schema.Embeddable:
		notes = append(notes, fmt.Sprintf("A component, embedded (add FILE %s TARGET) or in a .%[1]s file. In an object it has %s.", t.Extension, transform))
	case schema.Referenced:
		notes = append(notes, fmt.Sprintf("A component, always in a .%s file. In an object it has %s.", t.Extension, transform))
	case schema.NotComponent:
	}
	if t.DeclaredIn != "" {
		notes = append(notes, "It is declared in "+t.DeclaredIn+".")
	} else if t.Library != "" {
		notes = append(notes, "It needs the extension "+t.Library+" in project.dependencies.")
	}
	for _, other := range schema.Types() {
		if other.AliasOf == t.Extension {
			notes = append(notes, "Its older name is "+other.Extension+".")
		}
	}
	return notes
}

func enumEntries(enum *schema.EnumType) (all []Entry) {
	for _, name := range enum.Names() {
		v := enum.ByName(name)
		help := strings.TrimSpace(v.Help + " " + v.Lifetime.Describe())
		all = append(all, Entry{Name: field.ShortName(enum, name), Help: strings.TrimSuffix(name+": "+help, ": ")})
	}
	return all
}

func (p *place) facts() Facts {
	if s := p.shortcut; s != nil {
		facts := Facts{Type: "as in " + quote(s.Name+"="+s.Example)}
		if like := s.Like(); like != nil {
			if facts.Type = typeName(like); like.Name == s.Name {
				facts = facts.during(like.Lifetime)
			}
		}
		if s.Stored != "" {
			facts.Remark = "stored in " + s.Stored
		}
		return facts
	}
	f := p.field
	if f == nil && p.kind == nil {
		return Facts{}.during(p.file.Lifetime)
	} else if f == nil {
		return Facts{}
	}
	facts := Facts{Type: typeName(f), Required: f.Is(schema.Required | schema.Mandatory), Start: p.start()}
	if !f.Is(schema.Required | schema.Repeated | schema.Presence) {
		facts.Default = spell(f, document.Node{})
	}
	switch {
	case f.Is(schema.RuntimeOnly):
		facts.Remark = "never in a source file"
	case f.Is(schema.Draft):
		facts.Remark = "in development, and perhaps in no release"
		return facts
	case f.Is(schema.Deprecated):
		facts.Remark = "deprecated"
	case f.Is(schema.Oneof):
		facts.Remark = "excludes the other such fields"
	}
	return facts.during(f.Lifetime)
}

func typeName(f *schema.Field) string {
	const mostShown = 12
	name := "text"
	switch message := f.Message(); {
	case f.Kind == schema.Bool, f.Is(schema.Switch):
		name = "boolean"
	case f.Kind.IsInteger():
		name = "integer"
	case f.Kind.IsFloat():
		name = "number"
	case f.Kind == schema.Enum:
		if short := field.ShortNames(f.Enum()); len(short) <= mostShown {
			name = strings.Join(short, " | ")
		} else {
			name = fmt.Sprintf("%s | ... (%d values)", strings.Join(short[:3], " | "), len(short))
		}
	case f.Is(schema.Resource):
		name = pathType(f.Extensions)
	case message == nil:
	case f.Is(schema.Colour):
		name = "colour"
	case message.Name == "Quat":
		name = "quaternion"
	case message.Axes > 0:
		name = "vector"
	default:
		name = "block"
	}
	if f.Key != "" {
		return "list by " + f.Key
	} else if f.Is(schema.Repeated) {
		return "list of " + name
	}
	return name
}

func pathType(extensions []string) string {
	if len(extensions) == 0 {
		return "path"
	}
	return "path (." + strings.Join(extensions, ", .") + ")"
}

// spell gives a field's value as it is typed: the node's, or the default if that is absent.
func spell(f *schema.Field, n document.Node) string {
	if message := f.Message(); message != nil {
		if message.Axes == 0 {
			return ""
		}
		axes := n.Axes(message)
		return strings.TrimSuffix(strings.ReplaceAll(field.Join(axes[:message.Axes]), ".0,", ","), ".0")
	}
	text := f.Default
	if n.Exists() {
		text = n.Meaning().Text
	}
	switch {
	case f.Kind == schema.Enum:
		return field.ShortName(f.Enum(), text)
	case f.Is(schema.Switch):
		return fmt.Sprint(text != "0")
	case f.Kind.IsFloat():
		return strings.TrimSuffix(text, ".0")
	}
	return text
}

// start returns what a new file has in one of its own fields, where that is not the default.
func (p *place) start() string {
	const baseName = "the file's name"
	root := document.New("", p.file).Root()
	if p.parent.parent != nil || model.Start(root, p.file, baseName, nil) != nil || !root.Has(p.name) {
		return ""
	}
	switch text := spell(p.field, root.First(p.name)); text {
	case spell(p.field, document.Node{}):
		return ""
	case model.ASCII:
		return "printable ASCII"
	default:
		return text
	}
}
