// Package check finds what is wrong with a project's files. Edits are judged by the same rules.
package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/diag"
	"github.com/refold/refold/internal/document"
	"github.com/refold/refold/internal/project"
)

// Rule is one kind of finding.
type Rule struct {
	ID       string
	Severity diag.Severity
	// Blocks says that the fault breaks the file itself, so an edit that causes it is refused.
	// After any other finding the file is only incomplete, or the fault lies in another.
	Blocks  bool
	Summary string
	Help    string // why it matters, and what to do
}

var rules []*Rule

func define(id string, severity diag.Severity, blocks bool, summary, help string) *Rule {
	rules = append(rules, &Rule{id, severity, blocks, summary, help})
	return rules[len(rules)-1]
}

func blocking(id, summary, help string) *Rule { return define(id, diag.Error, true, summary, help) }
func fault(id, summary, help string) *Rule    { return define(id, diag.Error, false, summary, help) }
func doubt(id, summary, help string) *Rule    { return define(id, diag.Warning, false, summary, help) }

// Rules returns every rule, by id.
func Rules() []*Rule {
	return slices.SortedFunc(slices.Values(rules), func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
}

// RuleByID returns the rule with that id, or nil.
func RuleByID(id string) *Rule {
	if i := slices.IndexFunc(rules, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return rules[i]
	}
	return nil
}

// A pass checks one file.
type pass struct {
	file     *project.File
	project  *project.Project
	findings []diag.Finding
}

// File returns the findings that one file has on its own account.
func File(f *project.File) []diag.Finding {
	p := &pass{file: f, project: f.Project()}
	if f.Type != nil && !f.IsGoSource() {
		p.document()
	}
	return p.findings
}

// byMessage holds the rules about meaning. Each runs on a block whose own fields are sound.
var byMessage = map[string]func(*pass, document.Node){
	"Collection":        (*pass).collection,
	"GameObject":        (*pass).gameObject,
	"EmbeddedComponent": (*pass).embeddedComponent,
	"Property":          (*pass).propertyValue,
}

func (p *pass) report(rule *Rule, at document.Node, format string, args ...any) *diag.Finding {
	return p.add(rule, at.Finding(), fmt.Sprintf(format, args...))
}

// add returns the stored finding, which is valid until the next one is added.
func (p *pass) add(rule *Rule, f *diag.Finding, message string) *diag.Finding {
	f.Rule, f.Severity, f.Message = rule.ID, rule.Severity, message
	p.findings = append(p.findings, *f)
	return &p.findings[len(p.findings)-1]
}

func related(n document.Node, message string) *diag.Related {
	return &diag.Related{Place: n.Finding().Place, Message: message}
}

// at returns a block's field to point at, or the block when the field is left out.
func at(block document.Node, name string) document.Node { return block.Get(name).Or(block) }
