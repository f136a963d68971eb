package mcpserver

import (
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/feature/verb"
)

// A tool is an operation as agents see it.
type tool struct {
	op       *verb.Op
	withheld []string // arguments that would write
}

// tools lists the verbs that look, fetch, and apply, which takes all the others. Each tool costs an agent context on every turn.
func tools() []tool {
	offered := map[string][]string{
		"tree": nil, "get": nil, "explain": nil, "check": {"fix"}, "refs": nil, "deps": nil, "unused": nil, "diff": nil, "render": {"output", "force"}, "apply": nil,
		"find": nil, "tiles get": nil, "fetch": nil,
	}
	var all []tool
	for _, op := range ops.Table() {
		if withheld, ok := offered[op.Name]; ok {
			all = append(all, tool{op, withheld})
		}
	}
	return all
}

func (t tool) edits() bool { return t.op.Name == "apply" }

func (t tool) downloads() bool { return t.op.Effect == verb.Downloads }

func (t tool) describe() *mcp.Tool {
	input := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{
		"json": {Type: "boolean"}, "page": {Type: "integer"}, // the server's instructions describe these once for all tools
	}}
	described := &mcp.Tool{
		Name: strings.ReplaceAll(t.op.Name, " ", "_"), InputSchema: input, Description: t.op.Summary + ".", // explain has the details
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: !t.edits() && !t.downloads(), IdempotentHint: !t.edits(), DestructiveHint: new(t.edits()), OpenWorldHint: new(t.downloads())},
	}
	if t.edits() {
		described.Description = applyDescription()
		input.Properties["operations"] = &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{
			Type: "object", Required: []string{"op"}, AdditionalProperties: &jsonschema.Schema{},
			Properties: map[string]*jsonschema.Schema{"op": {Type: "string"}, "file": {Type: "string"}, "target": {Type: "string"}},
		}}
		input.Properties["dry_run"] = &jsonschema.Schema{Type: "boolean", Description: "write nothing; only show the diff"}
		input.Properties["strict"] = &jsonschema.Schema{Type: "boolean", Description: "refuse an edit that would be written with a warning"}
		input.Properties["page"].Description = "from 2: runs nothing, and gives more of the last answer"
		return described
	}
	if t.downloads() {
		input.Properties["dry_run"] = &jsonschema.Schema{Type: "boolean"}
		delete(input.Properties, "page") // its answer is a line for each library
	}
	for _, p := range t.op.Params() {
		if slices.Contains(t.withheld, p.Name) {
			continue
		}
		if input.Properties[p.Name] = schemaOf(p); p.Required && !p.Implied {
			input.Required = append(input.Required, p.Name)
		}
	}
	return described
}

func schemaOf(p verb.Param) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "string", Description: p.Help}
	if len(p.Choices) > 0 || p.Help == "the "+p.Name {
		s.Description = "" // it would say nothing more
	}
	for _, choice := range p.Choices {
		s.Enum = append(s.Enum, choice)
	}
	switch p.Type {
	case verb.SwitchType:
		s.Type = "boolean"
	case verb.NumberType:
		s.Type = "number"
	case verb.TextsType, verb.FieldsType:
		s.Type, s.Items = "array", &jsonschema.Schema{Type: "string"}
	case verb.TextType, verb.InputType:
	}
	return s
}

func applyDescription() string {
	var out strings.Builder
	out.WriteString(`Make edits: a list of operations, all or nothing, in which later ones see earlier ones. Returns new findings and the diff.
[{"op":"add","file":"main/main.collection","kind":"object","target":"coin","fields":{"position":[10,20]}},
{"op":"add","file":"main/main.collection","kind":"sprite","target":"coin#sprite","fields":{"texture":"/main/main.atlas","default_animation":"coin"}},
{"op":"set","file":"main/main.collection","target":"coin","fields":{"euler.z":90}}]
A target is an id as in Defold's URLs, and "." is the file itself. Values are plain, never escaped; an enum takes its ending, such as "static".
explain gives an operation's options, and a file type's kinds and fields. The operations, with their main arguments:
`)
	looking := tools()
	for _, op := range ops.Table() {
		if op.Group != verb.Setup && !slices.ContainsFunc(looking, func(t tool) bool { return t.op.Name == op.Name }) {
			out.WriteString(op.Name + "(" + strings.Join(argumentNames(op, true), ", ") + "): " + op.Summary + "\n")
		}
	}
	return out.String()
}

// argumentNames lists an operation's arguments, with "?" after those that may be left out.
func argumentNames(op *verb.Op, mainOnly bool) (names []string) {
	for _, p := range op.Params() {
		switch {
		case p.Required && !p.Implied && p.Unless == "":
			names = append(names, p.Name)
		case p.Positional || !mainOnly || slices.Contains([]string{"parent", "output", "from", "to", "tile", "at", "each", "where", "in"}, p.Name):
			names = append(names, p.Name+"?")
		}
	}
	return names
}
