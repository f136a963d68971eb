package check

import (
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/report"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns check.
func Ops() []*verb.Op { return []*verb.Op{checkOp()} }

func checkOp() *verb.Op {
	return &verb.Op{
		Name: "check", Group: verb.Tidying, Effect: verb.Rewrites, New: func() verb.Handler { return &checkFiles{format: "text"} },
		Synonyms: []string{"validate", "lint"},
		Summary:  "Find what the editor, the build or the running game would trip over",
		Details: "With no path it takes the whole project, and a folder may hold many. An error in a file that nothing\n" +
			"reaches is then a warning; a file that is named is judged in full. Exit status 1 means errors.",
		Examples: []string{"check", "check main/main.collection --strict", "check --fix --dry-run", "check --format github --ignore unknown-field"},
	}
}

type checkFiles struct {
	paths, ignore []string
	fix, strict   bool
	format        string
}

func (o *checkFiles) Params() []verb.Param {
	format := verb.Text("format", &o.format, "how to print findings: "+diag.List(report.Formats)).Shown("FORMAT").OneOf(report.Formats...)
	return []verb.Param{
		verb.Paths(&o.paths), format,
		verb.Switch("fix", &o.fix, "mend what has one right answer, then report the rest"),
		verb.Switch("strict", &o.strict, "let warnings fail too"),
		verb.Texts("ignore", &o.ignore, "leave out the findings of this rule").Shown("RULE"),
	}
}

// Findings is the result of check.
type Findings struct {
	Findings []diag.Finding `json:"findings"`
	Fixed    []diag.Finding `json:"fixed,omitempty"`
	files    int
	format   string
	strict   bool
}

// Text implements verb.Result.
func (f *Findings) Text() string { return f.Painted(nil) }

// Painted is Text with the labels of findings decorated.
func (f *Findings) Painted(paint func(label string) string) string {
	return report.Write(f.format, f.Findings, describeRule, paint)
}

// Summary counts the findings in a line.
func (f *Findings) Summary() string {
	errors := f.errors()
	return diag.Count(errors, "error") + " and " + diag.Count(len(f.Findings)-errors, "warning") + " in " + diag.Count(f.files, "file")
}

func (f *Findings) errors() (count int) {
	for _, finding := range f.Findings {
		if finding.Severity == diag.Error {
			count++
		}
	}
	return count
}

// Failed reports whether there are errors or, when strict, any findings.
func (f *Findings) Failed() bool { return f.errors() > 0 || f.strict && len(f.Findings) > 0 }

func (o *checkFiles) Run(c *verb.Call) (verb.Result, error) {
	ignore, err := parseRuleIDs(o.ignore)
	if err != nil {
		return nil, err
	}
	if _, err := c.Changes(); err != nil {
		return nil, err
	}
	files, err := c.Files(o.paths)
	if err != nil {
		return nil, err
	}
	if err := ConfigFault(files...); err != nil {
		return nil, err
	}
	isNamed := map[string]bool{}
	for _, path := range o.paths {
		located, _ := c.Locate(path)
		isNamed[located] = true
	}
	var named, found []*project.File
	result := &Findings{Findings: []diag.Finding{}, format: o.format, strict: o.strict}
	for _, f := range files {
		if isNamed[f.Path] {
			named = append(named, f)
		} else {
			found = append(found, f)
		}
	}
	if o.fix {
		var fix Fix
		if fix, result.Fixed, err = FixAll(c.Context, c.Workspace, files, ignore); err != nil {
			return nil, err
		}
		if err := fix.Stage(c.Workspace); err != nil {
			return nil, err
		}
	}
	checked, err := Run(c.Index, named, found)
	if err != nil {
		return nil, err
	}
	for _, f := range result.Fixed {
		c.Notef("%s: fixed: %s [%s]", f.Place, f.Message, f.Rule)
	}
	result.files = checked.Files
	result.Findings = append(result.Findings, slices.DeleteFunc(checked.Findings, func(f diag.Finding) bool { return slices.Contains(ignore, f.Rule) || Silenced(c.Workspace, f) })...)
	return result, nil
}

func describeRule(id string) report.Rule {
	rule := RuleByID(id)
	return report.Rule{Severity: rule.Severity, Summary: rule.Summary, Help: rule.Help}
}

func parseRuleIDs(given []string) ([]string, error) {
	var ids []string
	for _, list := range given {
		ids = append(ids, project.SplitList(list)...)
	}
	for _, id := range ids {
		if RuleByID(id) == nil {
			return nil, diag.Usagef("no rule %q%s", id, diag.Suggest(id, RuleIDs()))
		}
	}
	return ids, nil
}
