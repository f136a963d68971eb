package find

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// A form is one way in which things of a kind are stored: as files, embedded, or as the entries of some list.
type form struct {
	model.Home
	in      *schema.Type // what has the list; for a whole file, its own type
	data    *schema.Type // for an entry that holds or names a file's worth of fields, the type of those
	accepts func(model.Thing) bool
}

func nameOf(t *schema.Type) string {
	if t == nil {
		return ""
	}
	return cmp.Or(t.AliasOf, t.Extension)
}

func allForms(catalog *schema.Catalog) (forms []form) {
	object, collection := catalog.TypeByExtension("go"), catalog.TypeByExtension("collection")
	add := func(kind string, in *schema.Type, list string, data *schema.Type, accepts func(model.Thing) bool) {
		forms = append(forms, form{model.Home{Kind: kind, Path: strings.Fields(list)}, in, data, accepts})
	}
	types := catalog.Types()
	for i := range types {
		t := &types[i]
		if t.AliasOf != "" {
			continue
		}
		add(t.Extension, t, "", nil, func(thing model.Thing) bool { return thing.IsFile() && nameOf(thing.Type) == t.Extension })
		isEmbedded := func(thing model.Thing) bool { return nameOf(thing.Node.EmbeddedType()) == t.Extension }
		if t.Extension == "go" {
			add("go", collection, "embedded_instances", t, func(thing model.Thing) bool { return thing.Node.Is("EmbeddedInstance") })
			continue
		} else if t.Role == schema.Embeddable {
			add(t.Extension, object, "embedded_components", t, isEmbedded)
		}
		if t.Role != schema.NotComponent {
			add("component", object, "components", t, func(thing model.Thing) bool {
				return thing.Node.Is("Component") && scene.ComponentType(thing.Node) == t.Extension
			})
		}
		if keeper, hasThings := all.FamilyOf(t).(model.Keeper); hasThings {
			for _, home := range keeper.Homes() {
				if list := listAt(t.Message(), home.Path); list != nil {
					forms = append(forms, form{Home: home, in: t, accepts: livesIn(list, home)})
				}
			}
		}
	}
	add("component", object, "components", nil, func(thing model.Thing) bool { return thing.Node.Is("Component") })
	add("script", object, "components", nil, func(thing model.Thing) bool { return scene.IsScript(thing.Node) })
	return forms
}

// listAt returns nil where a library's own version of a type lacks the list.
func listAt(message *schema.Message, path []string) (list *schema.Field) {
	for _, name := range path {
		if list = message.Field(name); list == nil || list.Kind != schema.Block {
			return nil
		}
		message = list.Message()
	}
	return list
}

func livesIn(list *schema.Field, home model.Home) func(model.Thing) bool {
	return func(thing model.Thing) bool {
		f := thing.Node.Field()
		return f != nil && f.Name == list.Name && f.Owner().Name == list.Owner().Name && (home.Is == nil || home.Is(thing.Node))
	}
}

// qualified names the kind together with the type that has it, as explain does.
func (f form) qualified() string { return f.in.Extension + "." + f.Kind }

// isTextTrigger is true of the one kind that needs its type before it, since "text" means a GUI node to everybody.
func (f form) isTextTrigger() bool { return f.qualified() == "input_binding.text" }

// formsOf returns the forms of a kind, which may be given as TYPE.KIND.
func formsOf(p *project.Project, kind string) ([]form, error) {
	kind = cmp.Or(nameOf(p.Schemas().TypeByExtension(kind)), kind)
	forms := slices.DeleteFunc(allForms(p.Schemas()), func(f form) bool {
		return (f.Kind != kind || f.isTextTrigger()) && (f.qualified() != kind || len(f.Path) == 0)
	})
	if len(forms) > 0 {
		return forms, nil
	}
	choices := Kinds(p)
	if strings.Contains(strings.Trim(kind, "."), ".") {
		choices = nil
		for _, f := range allForms(p.Schemas()) {
			if len(f.Path) > 0 && !slices.Contains(choices, f.qualified()) {
				choices = append(choices, f.qualified())
			}
		}
	}
	return nil, diag.Usagef("no kind %q%s", kind, model.SuggestKind(kind, choices))
}

// Kinds lists what can be searched for in a project, which may be nil.
func Kinds(p *project.Project) (kinds []string) {
	for _, f := range allForms(p.Schemas()) {
		kinds = append(kinds, f.Kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// Fields lists the names that a path may start with, for things of a kind.
func Fields(p *project.Project, kind string) (names []string) {
	forms, _ := formsOf(p, kind) // what is no kind has no fields
	for _, f := range forms {
		names = append(names, f.fields()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (f form) fields() []string {
	names := append(field.Names(f.blankEntry()), f.Extra...)
	if f.data != nil {
		names = append(names, field.Names(document.New("", f.data).Root())...)
	}
	return slices.DeleteFunc(names, f.lacks)
}

func (f form) lacks(name string) bool { return f.Lacks != nil && f.Lacks(name) }

// mayBeIn reports whether files of a type can hold the form, embedded or not.
func (f form) mayBeIn(t *schema.Type) bool {
	switch name := nameOf(t); {
	case name == f.in.Extension:
		return true
	case len(f.Path) == 0:
		return false
	case f.in.Role == schema.Embeddable:
		return name == "go" || name == "collection"
	default:
		return f.in.Extension == "go" && name == "collection"
	}
}

// blankEntry returns a thing of the form that is in no file and has only defaults.
func (f form) blankEntry() document.Node {
	block := document.New("", f.in).Root()
	for _, name := range f.Path {
		block = blankIn(block, block.Message().Field(name))
	}
	_ = field.Input{}.SetAll(block, field.Literals(f.Start...)) // they are the family's own
	return block
}

// blank returns a blank block of the form that has the name, if any has.
func (f form) blank(name string) document.Node {
	if f.data != nil && !scene.IsEntryField(name) {
		if root := document.New("", f.data).Root(); field.Knows(root, name) {
			return root
		}
	}
	return f.blankEntry()
}

func blankIn(block document.Node, f *schema.Field) document.Node {
	if f.Is(schema.Repeated) {
		return block.Append(f.Name)
	}
	return block.Ensure(f.Name)
}
