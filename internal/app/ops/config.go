package ops

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/store/project"
)

// configFault returns the first fault in the .refold.ini of the files' projects.
func configFault(files ...*project.File) error {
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
			if check.RuleByID(ignored.Rule) == nil {
				message := fmt.Sprintf("no rule %q%s", ignored.Rule, diag.Suggest(ignored.Rule, knownRules()))
				return &diag.Finding{Place: ignored.Place, Severity: diag.Error, Message: message}
			}
		}
	}
	return nil
}

func knownRules() (ids []string) {
	for _, rule := range check.Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// silenced reports whether .refold.ini ignores a finding's rule in its file.
func (c *call) silenced(finding diag.Finding) bool {
	f := c.At(c.Abs(finding.File))
	return slices.Contains(f.Project().Config().IgnoredIn(f.Resource()), finding.Rule)
}

// silencedInEdit is silenced for what an edit causes. No setting lets an edit break a file, but a guess at a misspelling gives way.
func (c *call) silencedInEdit(finding diag.Finding) bool {
	return (!check.RuleByID(finding.Rule).Blocks || strings.HasPrefix(finding.Rule, "misspelled-")) && c.silenced(finding)
}
