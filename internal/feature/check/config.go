package check

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/store/project"
)

// ConfigFault returns the first fault in the .refold.ini of the files' projects.
func ConfigFault(files ...*project.File) error {
	var last *project.Project
	for _, f := range files {
		if f.Project() == last {
			continue
		}
		last = f.Project()
		if err := last.Config().Err; err != nil {
			return err
		}
		for _, ignored := range last.Config().Ignores {
			if RuleByID(ignored.Rule) == nil {
				message := fmt.Sprintf("no rule %q%s", ignored.Rule, diag.Suggest(ignored.Rule, RuleIDs()))
				return &diag.Finding{Place: ignored.Place, Severity: diag.Error, Message: message}
			}
		}
	}
	return nil
}

// RuleIDs lists the ids of all rules.
func RuleIDs() (ids []string) {
	for _, rule := range Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// Silenced reports whether .refold.ini ignores a finding's rule in its file.
func Silenced(w *project.Workspace, finding diag.Finding) bool {
	f := w.At(w.Abs(finding.File))
	return slices.Contains(f.Project().Config().IgnoredIn(f.Resource()), finding.Rule)
}
