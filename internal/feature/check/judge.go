package check

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
)

// This file judges an edit: it checks what the edit touches, before and after, and keeps the findings that are new.

// Refusal is an edit that was not made. Where the cause is what check would then find, its places are in the file as it would have been.
type Refusal = index.Refusal

// Policy says which new findings refuse an edit. By default, those that break a changed file do.
type Policy struct {
	Strict bool // every one does
	Forced bool // a name that looks misspelled was meant
}

// An unsureUse is a name that means nothing, and need not. It counts when it meant something before the edit.
type unsureUse struct {
	finding diag.Finding
	role    role
}

// A role is what stays the same about a use when the name in it changes.
type role struct {
	kind         index.Kind
	field, owner string
}

func roleOf(u index.Use) role {
	if !u.Node.Exists() {
		return role{u.Kind, u.Role, u.Name}
	}
	return role{u.Kind, u.Role, u.Node.Target()}
}

// Judge returns the warnings that staged changes cause. An error is a *Refusal, unless files could not be searched.
func Judge(x *index.Index, changes []project.Change, policy Policy) (warnings []diag.Finding, err error) {
	for _, change := range changes {
		if err := ConfigFault(change.File); err != nil {
			return nil, err
		}
	}
	e := &edit{Checker: &Checker{index: x, judging: true}, changes: map[*project.File]project.Change{}}
	after, err := e.checkAfter(changes)
	if err != nil {
		return nil, err
	}
	var found []newFinding
	if len(after) > 0 {
		found = e.newFindings(after)
	}
	var refusal Refusal
	for _, f := range withLeftovers(x, found) {
		rule := RuleByID(f.Rule)
		isGuess := strings.HasPrefix(f.Rule, "misspelled-")
		switch {
		case (!rule.Blocks || isGuess) && Silenced(x.Workspace, f.Finding): // no setting lets an edit break a file
		case policy.Strict || rule.Blocks && !f.excused && (!isGuess || !policy.Forced):
			f.Severity = diag.Error
			refusal.Findings = append(refusal.Findings, f.Finding)
		default:
			f.Severity = diag.Warning
			warnings = append(warnings, f.Finding)
		}
	}
	if len(refusal.Findings) > 0 {
		return nil, &refusal
	}
	return warnings, nil
}

// A newFinding is one that an edit must announce.
type newFinding struct {
	diag.Finding
	excused bool // it does not refuse the edit: it is in a file that did not change, or only a copy or a rewording of an old one
}

// newFindings compares each file's findings with those that it had.
func (e *edit) newFindings(after []outcome) (found []newFinding) {
	before := e.checkBefore(after)
	existed, growth := map[diag.Identity]bool{}, map[string]int{}
	for _, old := range before {
		for _, f := range old.findings {
			existed[f.Identity()] = true
			growth[f.Rule]--
		}
	}
	for _, now := range after {
		for _, f := range now.findings {
			growth[f.Rule]++
		}
	}
	moved := len(e.index.Workspace.Moves()) > 0
	for _, now := range after {
		old, unmatched := before[now.file], map[diag.Identity]int{}
		_, changed := e.changes[now.file]
		for _, f := range old.findings {
			unmatched[f.Identity()]++
		}
		for _, f := range now.findings {
			// A move changes the paths in old messages, and so their identities.
			if unmatched[f.Identity()]--; unmatched[f.Identity()] >= 0 || moved && growth[f.Rule] <= 0 {
				if f.Severity == diag.Error && e.newlyReached(now.file) {
					found = append(found, newFinding{f, true})
				}
				continue
			}
			isCopy := existed[f.Identity()] && f.Rule != duplicateID.ID && f.Rule != twoParents.ID
			found = append(found, newFinding{f, !changed || isCopy || growth[f.Rule] <= 0})
		}
		for _, d := range now.doubts {
			same := func(other unsureUse) bool { return other.finding.Identity() == d.finding.Identity() }
			if old.meant[d.role] && !slices.ContainsFunc(old.doubts, same) {
				old.doubts = append(old.doubts, d) // once is enough
				found = append(found, newFinding{d.finding, true})
			}
		}
	}
	return found
}
