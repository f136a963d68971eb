package complete

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/explain"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// An owner is the thing whose fields are being completed.
type owner struct {
	model.Thing // Its node is absent if it could not be staged.
	// messages says where its fields come from, and holders has the blocks that hold them. The first that has a name wins.
	messages []*schema.Message
	holders  []document.Node
}

func (c *completer) owner(s model.Scope) (o owner) {
	earlier, _ := field.ParseAssignments(c.fields)
	if c.op.Name == "add" {
		o.Thing, _ = s.Family().Add(s, model.Addition{Kind: c.given["kind"], Address: c.given["target"], Fields: earlier})
		o.messages = explain.KindBlocks(s.Type, c.given["kind"])
	} else if things, err := model.Resolve(s, c.given["target"], c.op.Effect == verb.Reads); err == nil {
		o.Thing = things[0]
		_ = model.SetAll(o.Thing, earlier) // An animation must be looked for in the atlas that was just given.
	}
	if !o.Node.Exists() {
		o.Scope = s
		return o
	}
	if o.Node.Is("EmbeddedComponent") || o.Node.Is("Component") && c.op.Effect == verb.Reads {
		if inner, err := scene.Inside(o.Thing); err == nil && inner.Type != nil {
			o.messages, o.holders = append(o.messages, inner.Root.Message()), append(o.holders, inner.Root)
		}
	}
	if o.Node.Message() != nil {
		o.messages, o.holders = append(o.messages, o.Node.Message()), append(o.holders, o.Node)
	}
	return o
}

func (o owner) get(path string) (value.Value, bool) {
	parsed, err := field.ParsePath(path)
	if err != nil || !o.Node.Exists() {
		return value.Value{}, false
	}
	v, err := o.Family().Get(o.Thing, parsed)
	return v, err == nil
}

// blocks returns the messages whose fields may follow a path.
func (o owner) blocks(path string) []*schema.Message {
	if path == "" {
		return o.messages
	}
	switch f := o.field(path); {
	case f == nil:
	case f.Is(schema.EmbedsObject):
		return []*schema.Message{schema.MessageByName("GameObject")}
	case f.Is(schema.EmbedsComponent):
		if kind, _ := o.get(strings.TrimSuffix(path, "data") + "type"); o.Project().Schemas().TypeByExtension(kind.Text) != nil {
			return []*schema.Message{o.Project().Schemas().TypeByExtension(kind.Text).Message()}
		}
	case f.Message() != nil:
		return []*schema.Message{f.Message()}
	}
	return nil
}

// cutLast splits a path before its last name.
func cutLast(path string) (before, last string) {
	depth, at := 0, -1
	for i, r := range path {
		switch {
		case r == '[':
			depth++
		case r == ']':
			depth--
		case r == '.' && depth == 0:
			at = i
		}
	}
	return path[:max(at, 0)], path[at+1:]
}

// field returns the field at a path, or the one that stands for a shortcut's values; nil if there is none.
func (o owner) field(path string) *schema.Field {
	before, name := cutLast(path)
	name, _, _ = strings.Cut(name, "[")
	for _, message := range o.blocks(before) {
		if i := slices.IndexFunc(field.Shortcuts(message), func(s field.Shortcut) bool { return s.Name == name }); i >= 0 {
			return field.Shortcuts(message)[i].Like()
		} else if f := message.Field(name); f != nil {
			return f
		}
	}
	return nil
}

func (c *completer) fieldChoices(s model.Scope, assigning bool) []Choice {
	o := c.owner(s)
	if member, hasValue := field.Split(c.partial); hasValue && assigning {
		path, mode := field.CutMode(member.Name)
		return prefixed(member.Name+"=", o.values(path, mode), "")
	}
	suffix := ""
	if assigning {
		suffix = "="
	}
	before, last := cutLast(c.partial)
	start := strings.TrimSuffix(c.partial, last)
	if list, _, picking := strings.Cut(last, "["); picking {
		if f := o.field(start + list); f != nil && f.Kind == schema.Block && assigning {
			suffix = "."
		}
		return prefixed(start+list+"[", o.entries(start+list), "]"+suffix)
	}
	return prefixed(start, o.names(before), suffix)
}

func prefixed(prefix string, choices []Choice, suffix string) []Choice {
	for i := range choices {
		choices[i].Word = prefix + choices[i].Word + suffix
	}
	return choices
}

// names lists the fields that may follow a path.
func (o owner) names(path string) (all []Choice) {
	blocks := o.blocks(path)
	if v, _ := o.get(path); len(blocks) == 0 { // These are a shortcut's parts, or the fields of a block that the schema lacks.
		for _, m := range v.Members {
			all = append(all, Choice{Word: m.Name})
		}
	}
	for _, message := range blocks {
		for _, s := range field.Shortcuts(message) {
			if like := s.Like(); like != nil && !like.Lifetime.Offered(o.Project().Release()) {
				continue
			}
			if _, applies := o.get(s.Name); applies || path != "" || !o.Node.Exists() {
				all = append(all, Choice{s.Name, s.Help})
			}
		}
		for i, f := range message.Fields {
			unused := f.Is(schema.RuntimeOnly|schema.Draft) || !f.Lifetime.Offered(o.Project().Release()) || f.Is(schema.Deprecated) && !o.Node.Has(f.Name) || message.Axes > 0 && i >= message.Axes
			kept := f.Name == "overridden_fields" || f.Name == "template_node_child" // Only refold sets these.
			if !unused && !kept && (path != "" || !o.Node.Is("GuiNode") || gui.HasField(o.Kind, f.Name)) {
				all = append(all, Choice{f.Name, f.Help})
			}
		}
	}
	if path == "" && scene.IsObject(o.Node) {
		all = append(all, Choice{"parent", "The object that it moves with."})
	}
	if path == "" && o.Node.Exists() {
		for child := range o.Node.Children() {
			all = append(all, Choice{Word: child.Name()})
		}
	}
	return all
}

// entries lists what picks each entry of a list.
func (o owner) entries(path string) (all []Choice) {
	list, _ := o.get(path)
	f := o.field(path)
	for i, entry := range list.Items {
		word := strconv.Itoa(i)
		if f != nil {
			key, _ := entry.Member(f.Key)
			if _, err := strconv.Atoi(key.Text); err != nil && key.Text != "" && !strings.ContainsAny(key.Text, `]"*`) {
				word = key.Text
			}
		}
		all = append(all, Choice{Word: word})
	}
	return all
}

func (o owner) values(path string, mode field.Mode) []Choice {
	if path == "parent" && scene.IsObject(o.Node) { // It is stored among the parent's children, so it takes the same names.
		path = "children"
	}
	f := o.field(path)
	switch {
	case mode == field.Drop:
		list, _ := o.get(path)
		var all []Choice
		for _, item := range list.Items {
			all = append(all, Choice{Word: item.Text})
		}
		return all
	case f == nil:
		return nil
	case f.Kind == schema.Bool, f.Is(schema.Switch):
		return plainChoices("true", "false")
	case f.Kind == schema.Enum:
		return enumChoices(f.Enum(), o.Project().Release())
	case f.Is(schema.Resource) && f.Owner().Name == "Component":
		return resourceChoices(o.Project(), componentExtensions(o.Project()))
	case f.Is(schema.Resource):
		return resourceChoices(o.Project(), f.Extensions)
	case f.Kind == schema.String:
		return o.visibleNames(path, f)
	}
	return nil
}

func enumChoices(enum *schema.EnumType, release schema.Release) (all []Choice) {
	for _, name := range enum.Names() {
		if v := enum.ByName(name); v.Lifetime.Offered(release) {
			all = append(all, Choice{field.ShortName(enum, name), v.Help})
		}
	}
	return all
}

func componentExtensions(p *project.Project) []string {
	extensions := []string{"script"}
	for _, t := range p.Schemas().Types() {
		if t.Role != schema.NotComponent {
			extensions = append(extensions, t.Extension)
		}
	}
	return extensions
}

// resourceChoices lists the project's and the built-in files with one of the extensions, or all if there are none.
func resourceChoices(p *project.Project, extensions []string) []Choice {
	var paths []string
	if p != nil {
		files, _ := p.Files()
		for _, f := range files {
			paths = append(paths, f.Resource())
		}
	}
	return plainChoices(slices.DeleteFunc(append(paths, project.Builtins()...), func(path string) bool {
		builtin, _ := project.BuiltinLifetime(path)
		format, _ := schema.ExtensionLifetime(schema.Extension(path))
		return len(extensions) > 0 && !slices.Contains(extensions, schema.Extension(path)) || !builtin.Offered(p.Release()) || !format.Offered(p.Release())
	})...)
}

// settings completes a key of game.project, section first, or its value.
func (c *completer) settings(assigning bool) (all []Choice) {
	f := c.SettingsFile(&verb.Subject{File: c.given["file"]})
	if member, hasValue := field.Split(c.partial); hasValue {
		name, _ := field.CutMode(member.Name)
		section, name, _ := strings.Cut(name, ".")
		switch key, _ := settings.Of(f.Project()).Lookup(section, name); {
		case key.Kind == settings.Boolean:
			all = plainChoices("true", "false")
		case key.HoldsPaths():
			all = resourceChoices(f.Project(), key.Extensions)
		default:
			all = plainChoices(key.Choices...)
		}
		return prefixed(member.Name+"=", all, "")
	}
	keys := slices.DeleteFunc(settings.Of(f.Project()).Keys(), func(k settings.Key) bool { return !k.Lifetime.Offered(f.Project().Release()) })
	if parsed, err := settings.Read(f); err == nil {
		for _, entry := range parsed.Entries() {
			if name, _, _ := strings.Cut(entry.Key, "#"); name != "" {
				keys = append(keys, settings.Key{Section: entry.Section, Name: name})
			}
		}
	}
	for _, key := range keys {
		switch {
		case !strings.Contains(c.partial, "."):
			all = append(all, Choice{Word: key.Section + "."})
		case assigning:
			all = append(all, Choice{key.Field() + "=", key.Help})
		default:
			all = append(all, Choice{key.Field(), key.Help})
		}
	}
	return all
}
