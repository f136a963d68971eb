package explain

import (
	"cmp"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/schema/field"
)

// Ops returns explain.
func Ops() []*verb.Op { return []*verb.Op{explainOp()} }

func explainOp() *verb.Op {
	return &verb.Op{
		Name: "explain", Group: verb.Looking, New: func() verb.Handler { return new(explainer) },
		Summary:  "Explain a file type, field, kind, setting, operation or rule, with an example",
		Details:  "With no topic, it prints an index. It needs no project, but in one it also knows what the extensions add.",
		Examples: []string{"explain sprite", "explain gui.text.pivot", "explain tiles fill", "explain display.width", "explain missing-file"},
	}
}

type explainer struct{ topic, field string }

func (o *explainer) Params() []verb.Param {
	return []verb.Param{
		verb.Text("topic", &o.topic, "such as sprite, sprite.blend_mode, gui.text, display.width, set or missing-file").At("TOPIC").Optional().Alias("name", "type", "rule"),
		verb.Text("field", &o.field, "the rest of the topic, if it is given apart").At("FIELD").Optional(),
	}
}

func (o *explainer) Run(c *verb.Call) (verb.Result, error) {
	answer, err := ManualFor(c).Find(o.topic + " " + o.field)
	if err != nil {
		return nil, err
	}
	return answer, nil
}

// ManualFor is ManualOf with the topics of the project that a call is made in.
func ManualFor(c *verb.Call) Manual {
	manual := ManualOf(c.Table)
	manual.Project = c.ProjectAt(c.Dir)
	return manual
}

// ManualOf returns the topics of explain, with one for each operation of a table.
func ManualOf(table verb.Table) Manual {
	manual := Manual{Synonyms: table.Synonyms()}
	for _, op := range table {
		manual.Operations = append(manual.Operations, operationTopic(table, op))
	}
	return manual
}

func operationTopic(table verb.Table, o *verb.Op) Topic {
	t := Topic{Name: o.Name, Kind: "operation", Help: o.Summary + ".", Usage: "refold " + o.Usage(), Call: exampleCall(table, o)}
	if o.Details != "" {
		t.Notes = strings.Split(o.Details, "\n")
	}
	for _, example := range o.Examples {
		t.Example = append(t.Example, "refold "+example)
	}
	arguments := Section{Title: "Arguments, by JSON name"}
	for _, p := range o.Params() {
		arguments.Entries = append(arguments.Entries, Entry{Name: p.Name, Facts: paramFacts(p), Help: p.Help})
	}
	if len(arguments.Entries) > 0 {
		t.Sections = append(t.Sections, arguments)
	}
	if o.Effect == verb.Edits {
		t.See = []string{"targets", "values"}
	}
	return t
}

func paramFacts(p verb.Param) Facts {
	types := map[verb.Type]string{
		verb.TextType: "string", verb.SwitchType: "boolean", verb.NumberType: "number", verb.TextsType: "list of strings", verb.FieldsType: "object of FIELD: VALUE", verb.InputType: "the data itself, or a file's path",
	}
	word := p.Placeholder
	if !p.Positional {
		word = strings.TrimSpace("--" + p.Flag() + " " + p.Placeholder)
	}
	return Facts{
		Type: cmp.Or(strings.Join(p.Choices, " | "), types[p.Type]), Required: p.Required && !p.Implied, Default: p.Default,
		Remark: word + " on the command line",
	}
}

// exampleCall gives the operation's first example as JSON.
func exampleCall(table verb.Table, o *verb.Op) string {
	if len(o.Examples) == 0 || o.Effect == verb.Downloads { // apply does not take it
		return ""
	}
	_, args, err := table.Parse(strings.Fields(o.Examples[0]))
	if err != nil || strings.ContainsAny(o.Examples[0], "<>|'") { // Only a shell can read such a line.
		return ""
	}
	call := value.ObjectOf(value.Field("op", value.Text(o.Name)))
	for _, arg := range args {
		for _, p := range o.Params() {
			if p.Name == arg.Name && p.Type == verb.FieldsType {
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
