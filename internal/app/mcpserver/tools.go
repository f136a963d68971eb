package mcpserver

import (
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refold/refold/internal/app/ops"
)

// A tool is an operation as agents see it.
type tool struct {
	op       *ops.Op
	withheld []string // arguments that would write
}

// tools lists the verbs that look, and apply, which takes all the others. Each tool costs an agent context on every turn.
func tools() []tool {
	offered := map[string][]string{
		"tree": nil, "get": nil, "explain": nil, "check": {"fix"}, "refs": nil, "deps": nil, "unused": nil, "diff": nil, "render": {"output", "force"}, "apply": nil,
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

// jsonSchema is the part of JSON Schema that the tools need, and that every client understands.
type jsonSchema struct {
	Type                 string                 `json:"type"`
	Description          string                 `json:"description,omitempty"`
	Enum                 []string               `json:"enum,omitempty"`
	Items                *jsonSchema            `json:"items,omitempty"`
	Properties           map[string]*jsonSchema `json:"properties,omitempty"`
	Required             []string               `json:"required,omitempty"`
	AdditionalProperties bool                   `json:"additionalProperties,omitempty"`
}

func (t tool) describe() *mcp.Tool {
	input := &jsonSchema{Type: "object", Properties: map[string]*jsonSchema{
		"json": {Type: "boolean", Description: "answer in JSON"},
		"page": {Type: "integer", Description: "which page of a long answer, from 1"},
	}}
	described := &mcp.Tool{
		Name: t.op.Name, InputSchema: input, Description: strings.TrimSpace(t.op.Summary + ". " + strings.ReplaceAll(t.op.Details, "\n", " ")),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: !t.edits(), IdempotentHint: !t.edits(), DestructiveHint: new(t.edits()), OpenWorldHint: new(false)},
	}
	if t.edits() {
		described.Description = applyDescription()
		input.Properties["operations"] = &jsonSchema{Type: "array", Items: &jsonSchema{
			Type: "object", Required: []string{"op"}, AdditionalProperties: true,
			Properties: map[string]*jsonSchema{"op": {Type: "string"}, "file": {Type: "string"}, "target": {Type: "string"}},
		}}
		input.Properties["dry_run"] = &jsonSchema{Type: "boolean", Description: "write nothing; only show the diff"}
		input.Properties["strict"] = &jsonSchema{Type: "boolean", Description: "refuse an edit that would be written with a warning"}
		input.Properties["page"].Description = "from 2: runs nothing, and gives more of the last answer"
		return described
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

func schemaOf(p ops.Param) *jsonSchema {
	s := &jsonSchema{Type: "string", Description: p.Help, Enum: p.Choices}
	switch p.Type {
	case ops.Switch:
		s.Type = "boolean"
	case ops.Number:
		s.Type = "number"
	case ops.Texts, ops.Fields:
		s.Type, s.Items = "array", &jsonSchema{Type: "string"}
	case ops.Text, ops.Input:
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
		if op.Group != ops.Setup && !slices.ContainsFunc(looking, func(t tool) bool { return t.op.Name == op.Name }) {
			out.WriteString(op.Name + "(" + strings.Join(argumentNames(op, true), ", ") + "): " + op.Summary + "\n")
		}
	}
	return out.String()
}

// argumentNames lists an operation's arguments, with "?" after those that may be left out.
func argumentNames(op *ops.Op, mainOnly bool) (names []string) {
	for _, p := range op.Params() {
		switch {
		case p.Required && !p.Implied:
			names = append(names, p.Name)
		case p.Positional || !mainOnly || slices.Contains([]string{"parent", "output", "from", "to", "tile", "at"}, p.Name):
			names = append(names, p.Name+"?")
		}
	}
	return names
}
