package ops

import (
	"strings"

	"github.com/refold/refold/internal/check"
	"github.com/refold/refold/internal/diag"
	"github.com/refold/refold/internal/project"
)

// Refusal is an edit that was not made because of what check would then find.
// Its places are in the file as it would have been.
type Refusal struct{ Findings []diag.Finding }

func (r *Refusal) Error() string {
	lines := make([]string, len(r.Findings))
	for i := range r.Findings {
		lines[i] = r.Findings[i].Error()
	}
	return strings.Join(lines, "\n")
}

// judge runs the rules of check on the changed files, and keeps the findings that are new.
// Those that break a file refuse the edit; the others become warnings.
func (c *call) judge(changes []project.Change) error {
	if !c.edited {
		return nil
	}
	var after []diag.Finding
	for _, change := range changes {
		if !change.Deleted {
			after = append(after, check.File(change.File)...)
		}
	}
	if len(after) == 0 {
		return nil
	}
	// Lines and targets shift in an edit, so an old fault is known by its rule and message.
	type key struct{ rule, message string }
	known, growth, before := map[key]int{}, map[string]int{}, c.Before()
	for _, change := range changes {
		if !change.Created {
			for _, f := range check.File(before.At(change.File.Origin())) {
				known[key{f.Rule, f.Message}]++
				growth[f.Rule]--
			}
		}
	}
	for _, f := range after {
		growth[f.Rule]++
	}
	var refusal Refusal
	for _, f := range after {
		old, wasKnown := known[key{f.Rule, f.Message}]
		if old > 0 {
			known[key{f.Rule, f.Message}]--
			continue
		}
		excused := wasKnown && f.Rule != "duplicate-id" && f.Rule != "two-parents" || // a copy of a faulty thing
			growth[f.Rule] <= 0 || c.forced && strings.HasPrefix(f.Rule, "misspelled-")
		if c.session.options.Strict || check.RuleByID(f.Rule).Blocks && !excused {
			f.Severity = diag.Error
			refusal.Findings = append(refusal.Findings, f)
		} else {
			f.Severity = diag.Warning
			c.findings = append(c.findings, f)
		}
	}
	if len(refusal.Findings) > 0 {
		return &refusal
	}
	return nil
}
