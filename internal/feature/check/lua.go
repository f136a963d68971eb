package check

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/luascan"
)

var (
	requireSlash = fault("require-slash", "The name that require is given starts with a slash.",
		`A module's name has dots between its folders and nothing in front, as in require "main.tools". check --fix rewrites it.`)
	propertyPlace = fault("property-place", "A go.property is not a statement at the top level of its script.",
		"Defold reads the declarations without running the script, so one in a function, an if or an expression fails the build.")
	propertyDefault = fault("property-default", "The default of a go.property is an expression.",
		"Defold reads it without running the script. Write the value out, as 300 for 5 * 60, or work it out in init.")
)

func (p *pass) lua(source []byte) {
	extension := schema.Extension(p.file.Path)
	for _, module := range p.file.Script().Requires {
		if strings.HasPrefix(module.Value, "/") && extension != "editor_script" {
			name := strings.ReplaceAll(strings.TrimLeft(module.Value, "/"), "/", ".")
			p.add(requireSlash, p.file.FindingOver(module.Span), fmt.Sprintf("a module's name cannot start with a slash; write %q", name))
			if string(source[module.Span.Start:module.Span.End]) == module.Value { // no escapes to keep
				p.mendBytes("Change to "+name, module.Span, name)
			}
		}
	}
	if extension != "script" || !p.file.Mentions("property") {
		return
	}
	misplaced, computed := luascan.PropertyFaults(source)
	for _, span := range misplaced {
		p.add(propertyPlace, p.file.FindingOver(span), "go.property must be a statement of its own, outside every function and block")
	}
	for _, span := range computed {
		p.add(propertyDefault, p.file.FindingOver(span), "the default must be written out, as Defold does not run the script to get it")
	}
}
