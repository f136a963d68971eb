package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
)

var (
	luaSyntax = fault("lua-syntax", "A script or module is not valid Lua.",
		"Defold runs Lua 5.1 and LuaJIT, which have no +=, !=, // or &. Only the first error of a file is shown, since the others may follow from it.")
	requireSlash = fault("require-slash", "The name that require is given starts with a slash.",
		`A module's name has dots between its folders and nothing in front, as in require "main.tools". check --fix rewrites it.`)
	propertyPlace = fault("property-place", "A go.property is not a statement at the top level of its script.",
		"Defold reads the declarations without running the script, so one in a function, an if or an expression fails the build.")
	propertyDefault = fault("property-default", "The default of a go.property is an expression.",
		"Defold reads it without running the script. Write the value out, as 300 for 5 * 60, or work it out in init.")
)

func (p *pass) lua(source []byte) {
	extension, parsed := schema.Extension(p.file.Path), script.Of(p.file)
	for _, module := range parsed.Modules() {
		if strings.HasPrefix(module.Value, "/") && extension != "editor_script" {
			name := strings.ReplaceAll(strings.TrimLeft(module.Value, "/"), "/", ".")
			p.add(requireSlash, p.file.FindingOver(module.Span), fmt.Sprintf("a module's name cannot start with a slash; write %q", name))
			if string(source[module.Span.Start:module.Span.End]) == module.Value { // no escapes to keep
				p.mendBytes("Change to "+name, module.Span, name)
			}
		}
	}
	if !p.luaSyntax(parsed) {
		return
	}
	if extension == "script" {
		p.declarations(parsed)
	}
	p.luaNames()
}

func (p *pass) declarations(parsed *script.Parsed) {
	for _, property := range parsed.Properties() {
		if property.Misplaced {
			p.add(propertyPlace, p.file.FindingOver(property.At.Span), "go.property must be a statement of its own, outside every function and block")
		} else if property.Computed {
			p.add(propertyDefault, p.file.FindingOver(property.DefaultAt.Span), "the default must be written out, as Defold does not run the script to get it")
		}
	}
}

// luaSyntax reports whether the file parses. Of its errors it gives only the first, as the others may follow from that.
func (p *pass) luaSyntax(parsed *script.Parsed) bool {
	syntax := parsed.Syntax()
	if p.file.Resource() == "" && schema.Extension(p.file.Path) == "lua" {
		return false // it may be for another program, and another version of Lua
	}
	if len(syntax.Errors) > 0 {
		isPreprocessor := func(url string) bool { return strings.Contains(strings.ToLower(url), "preprocessor") }
		if !parsed.NeedsPreprocessor() || p.project != nil && !slices.ContainsFunc(p.project.Dependencies(), isPreprocessor) {
			first := syntax.Errors[0]
			if f := p.add(luaSyntax, p.file.FindingOver(first.Span), first.Message); first.Opened.End > 0 {
				f.Related = p.file.FindingOver(first.Opened).AsRelated("opened here")
			}
		}
		return false
	}
	// The editor runs another Lua, which accepts these.
	if len(syntax.Quirks) > 0 && luanames.IsRun(p.index, p.file) {
		for _, quirk := range syntax.Quirks {
			p.add(luaSyntax, p.file.FindingOver(quirk.Span), quirk.Message)
		}
	}
	return true
}

// dropIgnored takes out the findings that a refold:ignore comment silences.
func (p *pass) dropIgnored() {
	ignored := script.Of(p.file).Ignored()
	p.findings = slices.DeleteFunc(p.findings, func(f diag.Finding) bool { return slices.Contains(ignored[f.Line], f.Rule) })
	p.doubts = slices.DeleteFunc(p.doubts, func(d unsureUse) bool { return slices.Contains(ignored[d.finding.Line], d.finding.Rule) })
}
