package ops

import (
	"cmp"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/explain"
	"github.com/refold/refold/internal/schema/field"
)

func explainOp() *Op {
	return &Op{
		Name: "explain", Group: Looking, new: func() handler { return new(explainer) },
		Summary:  "Explain a file type, field, kind, setting, operation or rule, with an example",
		Details:  "With no topic, it prints an index. It needs no project.",
		Examples: []string{"explain sprite", "explain gui.text.pivot", "explain tiles fill", "explain display.width", "explain missing-file"},
	}
}

type explainer struct{ topic, field string }

func (o *explainer) params() []Param {
	return []Param{
		text("topic", &o.topic, "such as sprite, sprite.blend_mode, gui.text, display.width, set or missing-file").at("TOPIC").optional().also("name", "type", "rule"),
		text("field", &o.field, "the rest of the topic, if it is given apart").at("FIELD").optional(),
	}
}

func (o *explainer) run(*call) (Result, error) {
	answer, err := Manual().Find(o.topic + " " + o.field)
	if err != nil {
		return nil, err
	}
	return answer, nil
}

// Manual returns the topics of explain.
func Manual() explain.Manual {
	manual := explain.Manual{Synonyms: Synonyms}
	for _, op := range Table() {
		manual.Operations = append(manual.Operations, op.topic())
	}
	return manual
}

func (o *Op) topic() explain.Topic {
	t := explain.Topic{Name: o.Name, Kind: "operation", Help: o.Summary + ".", Usage: "refold " + o.Usage(), Call: o.exampleCall()}
	if o.Details != "" {
		t.Notes = strings.Split(o.Details, "\n")
	}
	for _, example := range o.Examples {
		t.Example = append(t.Example, "refold "+example)
	}
	arguments := explain.Section{Title: "Arguments, by JSON name"}
	for _, p := range o.Params() {
		arguments.Entries = append(arguments.Entries, explain.Entry{Name: p.Name, Facts: p.facts(), Help: p.Help})
	}
	if len(arguments.Entries) > 0 {
		t.Sections = append(t.Sections, arguments)
	}
	if o.Effect == Edits {
		t.See = []string{"targets", "values"}
	}
	return t
}

func (p Param) facts() explain.Facts {
	types := map[Type]string{
		Text: "string", Switch: "boolean", Number: "number", Texts: "list of strings", Fields: "object of FIELD: VALUE", Input: "the data itself, or a file's path",
	}
	word := p.Placeholder
	if !p.Positional {
		word = strings.TrimSpace("--" + p.Flag() + " " + p.Placeholder)
	}
	return explain.Facts{
		Type: cmp.Or(strings.Join(p.Choices, " | "), types[p.Type]), Required: p.Required && !p.Implied, Default: p.Default,
		Remark: word + " on the command line",
	}
}

// exampleCall gives the operation's first example as JSON.
func (o *Op) exampleCall() string {
	if len(o.Examples) == 0 {
		return ""
	}
	_, args, err := Parse(splitWords(o.Examples[0]))
	if err != nil || strings.ContainsAny(o.Examples[0], "<>|") { // it needs a shell
		return ""
	}
	call := value.ObjectOf(value.Field("op", value.Text(o.Name)))
	for _, arg := range args {
		for _, p := range o.Params() {
			if p.Name == arg.Name && p.Type == Fields {
				arg.Value = asObject(arg.Value.Items)
			}
		}
		call.Members = append(call.Members, arg)
	}
	return string(call.AppendJSON(nil))
}

// asObject turns FIELD=VALUE words into an object, with numbers and vectors in their JSON form.
func asObject(assignments []value.Value) value.Value {
	object := value.ObjectOf()
	for _, word := range assignments {
		member, _ := field.Split(word.Text)
		source := member.Value.Text
		if strings.Contains(source, ",") {
			source = "[" + source + "]"
		}
		if parsed, err := value.Parse([]byte(source)); err == nil {
			member.Value = parsed
		}
		object.Members = append(object.Members, member)
	}
	return object
}
