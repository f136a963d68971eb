package explain

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/field"
)

// A place is a file type, or something that a path from it reaches: a field, a shortcut or a kind.
type place struct {
	name     string // its own, without the path to it
	parent   *place
	file     *schema.Type
	field    *schema.Field
	shortcut *field.Shortcut
	kind     *record
}

// typePlace returns the place of a type, under its present name.
func typePlace(t *schema.Type) *place {
	if t.AliasOf != "" {
		t = schema.TypeByExtension(t.AliasOf)
	}
	return &place{name: t.Extension, file: t}
}

func typePlaces() (all []*place) {
	for i, t := range schema.Types() {
		if t.AliasOf == "" {
			all = append(all, typePlace(&schema.Types()[i]))
		}
	}
	slices.SortFunc(all, func(a, b *place) int { return strings.Compare(a.name, b.name) })
	return all
}

func (p *place) path() string {
	if p.parent == nil {
		return p.name
	}
	return p.parent.path() + "." + p.name
}

// stored returns the path of real fields from the file's root.
func (p *place) stored() string {
	switch {
	case p.kind != nil:
		return p.kind.list()
	case p.parent == nil:
		return ""
	}
	return strings.TrimPrefix(p.parent.stored()+"."+p.name, ".")
}

// block returns the message whose fields come next in a path, or nil.
func (p *place) block() *schema.Message {
	switch {
	case p.kind != nil:
		message := p.file.Message()
		for name := range strings.SplitSeq(p.kind.list(), ".") {
			if f := message.Field(name); f != nil {
				message = f.Message()
			} else {
				message = schema.TypeByExtension(name).Message()
			}
		}
		return message
	case p.field != nil:
		return p.field.Message()
	case p.shortcut != nil:
		return nil
	}
	return p.file.Message()
}

// offers reports whether things of a kind, or files of a type, have a field of their message.
func (r *record) offers(name string) bool {
	if r.word(1) == "gui" && r.list() == "nodes" {
		return gui.HasField(r.kind(), name)
	}
	return !slices.Contains(r.without, name)
}

// fields returns the fields and shortcuts under a place.
func (p *place) fields() (all []*place) {
	message := p.block()
	if message == nil {
		return nil
	}
	shortcuts := field.Shortcuts(message)
	for i := range message.Fields {
		f := &message.Fields[i]
		// A shortcut hides the field of its name, unless it only watches over that field.
		if !slices.ContainsFunc(shortcuts, func(s field.Shortcut) bool { return s.Name == f.Name && s.Stored != f.Name }) {
			all = append(all, &place{name: f.Name, parent: p, file: p.file, field: f})
		}
	}
	for i, s := range shortcuts {
		if s.Stored != s.Name {
			all = append(all, &place{name: s.Name, parent: p, file: p.file, shortcut: &shortcuts[i]})
		}
	}
	if p.kind != nil {
		for _, r := range recordsOf("entry", p.file.Extension, p.name) { // another form of the same kind
			for _, other := range named(p.parent.fields(), r.list())[0].fields() {
				if other.parent = p; len(named(all, other.name)) == 0 {
					all = append(all, other)
				}
			}
		}
	}
	limits := p.kind
	if p.parent == nil {
		limits = recordOf("type", p.name)
	}
	return slices.DeleteFunc(all, func(child *place) bool { return limits != nil && !limits.offers(child.name) })
}

// kinds returns what add takes in a type of file.
func (p *place) kinds() (all []*place) {
	if p.parent != nil {
		return nil
	}
	for _, r := range recordsOf("kind", p.name) {
		all = append(all, &place{name: r.kind(), parent: p, file: p.file, kind: r})
	}
	return all
}

// embedded returns the types whose text can stand inside a place.
func (p *place) embedded() []*place {
	message := p.block()
	is := func(name string) bool { return message != nil && message.Name == name }
	switch {
	case p.field != nil && p.field.Is(schema.EmbedsObject):
		return []*place{typePlace(schema.TypeByExtension("go"))}
	case p.field != nil && p.field.Is(schema.EmbedsComponent), is("EmbeddedComponent"), is("EmbeddedInstance"), is("GameObject"), is("Collection"):
		return slices.DeleteFunc(typePlaces(), func(t *place) bool { return t.file.Role != schema.Embeddable })
	}
	return nil
}

// opens reports whether a listing goes on into a place. Axes, what the build fills in, and blocks within themselves are left out.
func (p *place) opens() bool {
	message := p.block()
	if message == nil || message.Axes > 0 || p.field != nil && p.field.Is(schema.RuntimeOnly) {
		return false
	}
	for outer := p.parent; outer != nil; outer = outer.parent {
		if outer.block() == message {
			return false
		}
	}
	return true
}

// descendants returns the fields at every depth, the nearest first.
func (p *place) descendants() []*place {
	all := p.fields()
	for i := 0; i < len(all); i++ {
		if all[i].opens() {
			all = append(all, all[i].fields()...)
		}
	}
	return all
}

func named(places []*place, name string) []*place {
	return slices.DeleteFunc(slices.Clone(places), func(p *place) bool { return !strings.EqualFold(p.name, name) })
}

func namesOf(places []*place, name func(*place) string) (names []string) {
	for _, p := range places {
		if !slices.Contains(names, name(p)) {
			names = append(names, name(p))
		}
	}
	return names
}

func (p *place) ownName() string { return p.name }

// step returns what one more name of a path means. It may skip levels, so that gui.color finds gui.nodes.color.
func (p *place) step(name string) []*place {
	if found := named(append(p.fields(), p.kinds()...), name); len(found) > 0 {
		return found
	}
	inner := p.embedded()
	if found := named(inner, name); len(found) > 0 {
		return found
	}
	if len(inner) == 1 {
		return inner[0].step(name)
	}
	if own := named(p.componentFields(), name); len(own) > 0 {
		return own
	}
	found := named(p.descendants(), name)
	for _, t := range inner {
		found = append(found, named(append(t.fields(), t.kinds()...), name)...)
	}
	if len(found) > 1 && !slices.ContainsFunc(found, func(other *place) bool { return other.parent.block() != found[0].parent.block() }) {
		return found[:1] // one field, reached in several ways
	}
	return found
}

// componentFields returns what a type has beside its own fields when it stands in an object.
func (p *place) componentFields() []*place {
	if p.parent != nil || p.file.Role == schema.NotComponent {
		return nil
	}
	needs := map[string]schema.Transform{"position": schema.Position, "rotation": schema.Rotation, "euler": schema.Rotation, "scale": schema.Scale}
	return slices.DeleteFunc(typePlace(schema.TypeByExtension("go")).step("embedded_components")[0].fields(), func(f *place) bool {
		return f.name != "id" && p.file.Transform&needs[f.name] == 0
	})
}

// next returns what may follow a place directly.
func (p *place) next() []*place {
	if inner := p.embedded(); len(inner) == 1 {
		return inner[0].next()
	}
	return slices.Concat(p.fields(), p.kinds(), p.embedded())
}

// kindsCalled returns what a kind of add means in a type of file, counting the components that it can embed.
func kindsCalled(t *schema.Type, kind string) []*place {
	p := typePlace(t)
	if len(p.embedded()) > 0 {
		if added := t.Catalog().TypeByExtension(kind); added != nil && added.DeclaredIn != "" {
			return []*place{typePlace(added)}
		}
	}
	if older := schema.TypeByExtension(kind); older != nil {
		kind = typePlace(older).name
	}
	if own := named(append(p.kinds(), p.embedded()...), kind); len(own) > 0 || len(p.embedded()) == 0 {
		return own
	}
	return named(typePlace(schema.TypeByExtension("collisionobject")).kinds(), kind)
}

// KindHelp returns the line of help for a kind of add in a type of file, or "".
func KindHelp(t *schema.Type, kind string) string {
	if found := kindsCalled(t, kind); len(found) > 0 {
		return found[0].help()
	}
	return ""
}

// KindBlocks returns the messages whose fields a kind of add takes.
func KindBlocks(t *schema.Type, kind string) (blocks []*schema.Message) {
	for _, p := range kindsCalled(t, kind) {
		for _, child := range p.fields() {
			if child.field != nil && !slices.Contains(blocks, child.field.Owner()) {
				blocks = append(blocks, child.field.Owner())
			}
		}
	}
	return blocks
}
