package ops

import (
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/report"
	"github.com/refold/refold/internal/store/project"
)

func checkOp() *Op {
	return &Op{
		Name: "check", Group: Tidying, Effect: Rewrites, new: func() handler { return &checkFiles{format: "text"} },
		Summary: "Find what the editor, the build or the running game would trip over",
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

func (o *checkFiles) params() []Param {
	format := text("format", &o.format, "how to print findings: "+diag.List(report.Formats)).shown("FORMAT")
	format.Choices = report.Formats
	return []Param{
		pathsParam(&o.paths), format,
		toggle("fix", &o.fix, "mend what has one right answer, then report the rest"),
		toggle("strict", &o.strict, "let warnings fail too"),
		texts("ignore", &o.ignore, "leave out the findings of this rule").shown("RULE"),
	}
}

// Findings is the result of check.
type Findings struct {
	Findings []diag.Finding `json:"findings"`
	Fixed    []diag.Finding `json:"fixed,omitempty"`
	Changes  []FileChange   `json:"changes,omitempty"`
	files    int
	format   string
	strict   bool
}

// Text implements Result.
func (f *Findings) Text() string { return f.Painted(nil) }

// Painted is Text with the labels of findings decorated.
func (f *Findings) Painted(paint func(label string) string) string {
	return report.Write(f.format, f.Findings, paint)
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

func (o *checkFiles) run(c *call) (Result, error) {
	ignore, err := ruleIDs(o.ignore)
	if err != nil {
		return nil, err
	}
	if _, err := c.Changes(); err != nil { // in a batch, earlier edits get their real lines
		return nil, err
	}
	files, err := c.files(o.paths)
	if err != nil {
		return nil, err
	}
	if err := check.ConfigFault(files...); err != nil {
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
		if o.fix {
			fixed, err := check.Fix(c.index, f, slices.Concat(ignore, f.Project().Config().IgnoredIn(f.Resource())))
			if result.Fixed = append(result.Fixed, fixed...); err != nil {
				return nil, err
			}
		}
	}
	checked, err := check.Run(c.index, named, found)
	if err != nil {
		return nil, err
	}
	for _, f := range result.Fixed {
		c.Notef("%s: fixed: %s [%s]", f.Place, f.Message, f.Rule)
	}
	if checked.Unjudged > 0 {
		c.Notef("%s could not be judged, as libraries are not fetched; Project > Fetch Libraries in the editor gets them", diag.Count(checked.Unjudged, "reference"))
	}
	result.files = checked.Files
	result.Findings = append(result.Findings, slices.DeleteFunc(checked.Findings, func(f diag.Finding) bool { return slices.Contains(ignore, f.Rule) || check.Silenced(c.Workspace, f) })...)
	return result, nil
}

func ruleIDs(given []string) ([]string, error) {
	var ids []string
	for _, list := range given {
		ids = append(ids, project.SplitList(list)...)
	}
	for _, id := range ids {
		if check.RuleByID(id) == nil {
			return nil, diag.Usagef("no rule %q%s", id, diag.Suggest(id, check.RuleIDs()))
		}
	}
	return ids, nil
}
