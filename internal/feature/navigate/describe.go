package navigate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/explain"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// Description is what there is to say about a stretch of a file, in plain text.
type Description struct {
	text.Span
	Paragraphs []string
	Decoded    string // an embedded string without its escapes
}

func (d *Description) say(paragraphs ...string) {
	for _, paragraph := range paragraphs {
		if paragraph != "" && !slices.Contains(d.Paragraphs, paragraph) {
			d.Paragraphs = append(d.Paragraphs, paragraph)
		}
	}
}

// Describe tells what stands at an offset. It has no paragraphs if there is nothing to tell.
func Describe(x *index.Index, f *project.File, offset int) (d Description) {
	switch s, isName := At(x, f, offset); {
	case isName:
		d.Span = s.Span
		s.describe(&d)
	case f.Type != nil:
		describeField(&d, f, offset)
	case f.IsSettings():
		describeSetting(&d, f, offset)
	case f.IsLua():
		for n := range script.Of(f).Syntax().Nodes() {
			// The engine's way into a script is where one asks who runs it.
			if n.Span().Touches(offset) && n.IsTarget() && slices.Contains(strings.Fields("init update on_message on_input final"), n.Text()) {
				d.Span = n.Span()
				d.say(runBy(x, f))
			}
		}
	}
	return d
}

func (s Spot) describe(d *Description) {
	const mostThings = 8
	if s.IsPath() {
		p := s.File.Project()
		if found := p.Resolve(s.Name); found.File == nil {
			d.say(p.Explain(s.Name, found))
		} else if found.File.InLibrary() {
			d.say(s.Name + ", from the library " + strings.TrimSuffix(found.File.Name, s.Name))
		} else {
			d.say(s.Name, runBy(s.index, found.File))
		}
		return
	}
	for _, thing := range s.Things[:min(len(s.Things), mostThings)] {
		d.say(describeThing(thing))
	}
	if len(s.Things) == 0 {
		d.say(fmt.Sprintf("%s %q, which is not found", s.uses[0].Kind, s.Name))
	}
	for _, u := range s.uses[:min(len(s.uses), mostThings)] {
		if u.Lua != nil && u.Lua.Script != nil {
			d.say(runBy(s.index, u.Lua.Script))
		}
	}
	if len(s.Things) == 1 && s.Things[0].Kind == index.Property && s.Things[0].File != nil {
		d.say(runBy(s.index, s.Things[0].File))
	}
}

func describeThing(d index.Definition) string {
	what := fmt.Sprintf("%s %q", d.Kind, d.Name)
	switch {
	case d.File == nil:
		return what + ", built into Defold"
	case d.File.IsSettings():
		return what + ", a name of the whole project"
	case d.Kind == index.Property:
		if declared, _ := script.Of(d.File).Declaration(d.Name); declared != nil && declared.Type != script.TypeUnknown {
			what += fmt.Sprintf(" (%s, default %s)", declared.Type, declared.Default)
		}
	case d.Kind == index.Component:
		what = scene.ComponentType(d.Node) + " " + what
	case d.Kind == index.Node && d.Node.Exists():
		what = strings.ToLower(strings.TrimPrefix(d.Node.String("type"), "TYPE_")) + " " + what
	case scene.IsSubCollection(d.Node):
		what = fmt.Sprintf("collection %q", d.Name)
	}
	what += " in " + luanames.Describe(index.Scope{File: d.File, Block: d.Node.Parent()})
	if reference := scene.Reference(d.Node); reference.Exists() {
		what += ", from " + reference.Text()
	}
	return what
}

// runBy names the objects that run a script. It is empty for any other file.
func runBy(x *index.Index, f *project.File) string {
	if !script.IsScript(f.Path) {
		return ""
	}
	var names []string
	for _, owner := range luanames.Owners(x, f) {
		names = append(names, owner.Name)
	}
	if len(names) == 0 {
		return "Nothing runs " + f.Resource() + "."
	}
	return f.Resource() + " is run by " + diag.List(slices.Compact(names)) + "."
}

func describeField(d *Description, f *project.File, offset int) {
	doc, err := f.Parsed()
	if err != nil || !doc.Root().Exists() {
		return
	}
	n := doc.NodeAt(offset)
	field := n.Field()
	if field == nil {
		return
	}
	if d.Span = n.NameSpan(); !d.Touches(offset) {
		if n.IsBlock() {
			return
		}
		d.Span = n.ValueSpan()
	}
	d.say(field.Name+": "+explain.FieldFacts(field).Summary(), field.Help)
	if field.Kind == schema.Enum {
		if value := field.Enum().ByName(n.Text()); value != nil && value.Help != "" {
			d.say(value.Name + ": " + value.Help)
		}
	}
	if span := n.ValueSpan(); n.IsQuoted() && n.Text() != string(doc.Source()[span.Start:span.End]) {
		d.Decoded = n.Text()
	}
}

func describeSetting(d *Description, f *project.File, offset int) {
	content, _ := f.Bytes() // check reports a file that cannot be read
	for _, entry := range ini.Parse(content).Entries() {
		name, _, _ := strings.Cut(entry.Key, "#")
		if key, known := settings.Of(f.Project()).Lookup(entry.Section, name); known && (entry.KeySpan.Touches(offset) || entry.ValueSpan.Touches(offset)) {
			d.Span = entry.KeySpan
			d.say(key.Field()+": "+explain.SettingFacts(key).Summary(), key.Help)
		}
	}
}
