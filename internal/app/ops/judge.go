package ops

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/diag"
	spans "github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/refs"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/pbtext"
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
	for _, change := range changes {
		if err := configFault(change.File); err != nil {
			return err
		}
	}
	var after []diag.Finding
	users := c.bereaved(changes)
	changes = slices.Concat(changes, users)
	checker, stretches := new(check.Checker), make([]stretch, len(changes))
	for i, change := range changes {
		if stretches[i] = c.stretchToJudge(change); !change.Deleted {
			after = append(after, checker.Edit(change.File, stretches[i].after, c.newIn(change, stretches[i].after))...)
		}
	}
	if len(after) == 0 {
		return nil
	}
	// Lines, targets and suggestions shift in an edit, so an old fault is known by its rule and cause.
	type key struct{ rule, cause string }
	keyOf := func(f diag.Finding) key { return key{f.Rule, diag.WithoutSuggestion(f.Message)} }
	known, growth, before, checker := map[key]int{}, map[string]int{}, c.Before(), new(check.Checker)
	for i, change := range changes {
		if !change.Created {
			change.File.Release()
			for _, f := range checker.Edit(before.At(change.File.Origin()), stretches[i].before, func(string) bool { return true }) {
				known[keyOf(f)]++
				growth[f.Rule]--
			}
		}
	}
	for _, f := range after {
		growth[f.Rule]++
	}
	var refusal Refusal
	for _, f := range after {
		old, wasKnown := known[keyOf(f)]
		if old > 0 {
			known[keyOf(f)]--
			continue
		}
		if len(c.Moves()) > 0 && growth[f.Rule] <= 0 { // a move changes the paths in the messages too
			continue
		}
		if c.silencedInEdit(f) {
			continue
		}
		excused := wasKnown && f.Rule != "duplicate-id" && f.Rule != "two-parents" || // a copy of a faulty thing
			slices.ContainsFunc(users, func(user project.Change) bool { return user.File.Name == f.File }) ||
			growth[f.Rule] <= 0 || c.forced && strings.HasPrefix(f.Rule, "misspelled-")
		if c.transaction.options.Strict || check.RuleByID(f.Rule).Blocks && !excused {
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

// newIn returns a test of whether an edit may have added a reference to a path, which only spares reading what old
// references name. The old file's references are listed only where a search of the text cannot tell.
// Each search takes a pass over the file, so after a few the answer is always yes.
func (c *call) newIn(change project.Change, changed spans.Span) func(resource string) bool {
	const mostSearches = 32
	oldReferences := sync.OnceValue(func() []refs.Reference { return refs.Of(c.Before().At(change.File.Origin())) })
	wasNamed := func(resource string) bool {
		path := []byte(resource)
		if unescaped := len(pbtext.AppendQuoted(nil, path, "")) == len(path)+len(`""`); unescaped {
			near := change.New[max(changed.Start-len(path), 0):min(changed.End+len(path), len(change.New))]
			if had := bytes.Contains(change.Old, path); !had || !bytes.Contains(near, path) {
				return had
			}
		}
		return !change.Created && slices.ContainsFunc(oldReferences(), func(r refs.Reference) bool { return r.Resource == resource && r.Form != refs.Possible })
	}
	old := map[string]bool{}
	return func(resource string) bool {
		if _, known := old[resource]; !known && len(old) < mostSearches {
			old[resource] = wasNamed(resource)
		}
		return !old[resource]
	}
}

// A stretch is the part of a file from an edit's first difference to its last.
type stretch struct{ before, after spans.Span }

// stretchToJudge is all of a file that may name something that was removed, and of any other what changed.
func (c *call) stretchToJudge(change project.Change) stretch {
	if losses := c.losses[change.File.Project()]; losses != nil && change.File.Type != nil && mayName(change.File, losses) {
		return stretch{spans.Span{End: len(change.Old)}, spans.Span{End: len(change.New)}}
	}
	start, tail := align.SharedEnds(change.Old, change.New, 1)
	return stretch{spans.Span{Start: start, End: len(change.Old) - tail}, spans.Span{Start: start, End: len(change.New) - tail}}
}
