package find

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// This file is how set, unset and rm change every match of a query.

// Params adds --each, --where and --in to the arguments of an edit. With --each, FILE and TARGET are left out.
func (q *Query) Params(others ...verb.Param) []verb.Param {
	for i, p := range others {
		if p.Name == "file" || p.Name == "target" {
			others[i].Unless = "each"
		}
	}
	each := verb.Text("each", &q.kind, "in place of FILE and TARGET: all things of this kind in the project, as find lists them").Shown("KIND")
	return append(append(others, each), q.filters()...)
}

// IsGiven reports whether an edit has any of a query's arguments.
func (q *Query) IsGiven() bool { return q.kind != "" || len(q.where)+len(q.in) > 0 }

// Edited is the result of an edit with --each.
type Edited struct {
	Matched int       `json:"matched"` // with those that were skipped
	Changed int       `json:"changed"`
	Files   int       `json:"files"` // that store the changed things
	Skipped []Skipped `json:"skipped"`
	removes bool
}

// Skipped is a match that could not be changed or, without a target, a file that could not be searched.
type Skipped struct {
	diag.Place
	Target string `json:"target"`
	Reason string `json:"reason"`
}

// Text implements verb.Result.
func (e *Edited) Text() string { return e.sum("changed", "removed") + "\n" }

// Preview implements verb.Tally.
func (e *Edited) Preview() string { return e.sum("would change", "would remove") }

func (e *Edited) sum(changed, removed string) string {
	if e.removes {
		changed = removed
	}
	unread := 0
	for _, s := range e.Skipped {
		if s.Target == "" {
			unread++
		}
	}
	text, skipped := fmt.Sprintf("%s %s in %s", changed, diag.Count(e.Changed, "thing"), diag.Count(e.Files, "file")), len(e.Skipped)-unread
	if same := e.Matched - e.Changed - skipped; same > 0 {
		text += fmt.Sprintf("; %d needed no change", same)
	}
	if skipped > 0 {
		text += fmt.Sprintf("; %d could not be changed", skipped)
	}
	if unread > 0 {
		text += "; " + diag.Count(unread, "file") + " could not be searched"
	}
	return text
}

// Edit makes an edit on every match or, if no query is given, on what the subject names.
// Paths has the fields that it changes, and is nil if it removes the things.
func (q *Query) Edit(c *verb.Call, subject *verb.Subject, paths []field.Path, edit func(model.Thing) error) (verb.Result, error) {
	if !q.IsGiven() {
		return nil, c.Each(subject, edit)
	}
	if err := q.checkArguments(c, subject); err != nil {
		return nil, err
	}
	var needed []condition
	for i := 0; i < len(paths) && !subject.Force; i++ {
		needed = append(needed, condition{name: paths[i][0].Name, path: field.Path{{Name: paths[i][0].Name}}})
	}
	s, err := q.prepare(c, needed)
	if err != nil {
		return nil, err
	}
	all := make([]harvest, len(s.files))
	err = s.run(c, subject, func(i int, found harvest) {
		if all[i] = found; len(found.matches) > 0 {
			found.file.Keep()
		} else if len(all) > project.ManyFiles {
			found.file.Release()
		}
	})
	if err != nil {
		return nil, err
	}
	result := &Edited{Skipped: []Skipped{}, removes: paths == nil}
	editable := result.sortOut(all)
	if len(editable) == 0 {
		return nil, result.nothingToEdit(c, q)
	}
	files := map[*project.File]bool{}
	for _, t := range editable {
		if err := c.Context.Err(); err != nil {
			return nil, err
		}
		if !t.Node.Removed() { // Removing an earlier match may have removed this one too.
			before := valuesOf(t, paths)
			if err := edit(t); err != nil {
				return nil, model.Locate(t.Node, err)
			} else if !result.removes && before == valuesOf(t, paths) {
				continue
			}
		}
		result.Changed, files[t.File] = result.Changed+1, true
	}
	result.Files, c.Leftovers = len(files), append(c.Leftovers, result.warnings()...)
	return result, nil
}

func (q *Query) checkArguments(c *verb.Call, s *verb.Subject) error {
	switch {
	case q.kind == "":
		return verb.ErrNeedsEach
	case s.File != "" || s.Target != "":
		return diag.Usagef("--each takes the place of FILE and TARGET; narrow it with --in and --where")
	case s.Layout != "" || s.Own:
		return diag.Usagef("--each changes things where they are stored, so it takes neither --layout nor --own")
	case c.ProjectAt(c.Dir) == nil:
		return fmt.Errorf("--each changes one project, and there is no %s here or above", project.SettingsName)
	}
	return nil
}

// sortOut counts the matches, and returns those that can be edited.
func (e *Edited) sortOut(all []harvest) (editable []model.Thing) {
	for _, found := range all {
		if found.fault != nil && !found.file.InLibrary() {
			fault := verb.FindingOf(found.fault)
			fault.File = found.file.Name
			e.Skipped = append(e.Skipped, Skipped{Place: fault.Place, Reason: "the file could not be searched: " + fault.Message})
		}
		for _, m := range found.matches {
			reason := ""
			switch e.Matched++; {
			case found.file.InLibrary():
				reason = "it belongs to the library that has " + topOf(found.file)
			case m.lacks != "":
				reason = fmt.Sprintf("it has no field %q", m.lacks)
			case e.removes && m.IsFile():
				reason = "it is a file of its own, which refold delete removes"
			default:
				editable = append(editable, m.Thing)
				continue
			}
			e.Skipped = append(e.Skipped, Skipped{placeOf(m.Thing), m.Address, reason})
		}
	}
	return editable
}

// warnings has one for each file that was not searched, and one for all the matches that were skipped for the same reason.
func (e *Edited) warnings() (found []diag.Finding) {
	counts := map[string]int{}
	for _, s := range e.Skipped {
		counts[s.Reason]++
	}
	for _, s := range e.Skipped {
		warning := diag.Finding{Place: s.Place, Severity: diag.Warning, Target: s.Target, Message: s.Reason}
		if s.Target != "" {
			if counts[s.Reason] == 0 {
				continue
			}
			if warning.Message = "not changed: " + s.Reason; counts[s.Reason] > 1 {
				warning.Message += fmt.Sprintf("; the same goes for %d more, which --json lists", counts[s.Reason]-1)
			}
			counts[s.Reason] = 0
		}
		found = append(found, warning)
	}
	return found
}

func (e *Edited) nothingToEdit(c *verb.Call, q *Query) error {
	parts := []string{fmt.Sprintf("no %s that matches can be changed", q.kind)}
	if e.Matched == 0 {
		parts[0] = q.whyNone(c)
	}
	for _, warning := range e.warnings() {
		message, _, _ := strings.Cut(warning.Error(), ", which --json lists")
		parts = append(parts, message)
	}
	return fmt.Errorf("%s", strings.Join(parts, "; "))
}

// valuesOf spells what a thing has in some fields, to tell whether an edit changes it.
func valuesOf(t model.Thing, paths []field.Path) string {
	var spelled []byte
	for _, path := range paths {
		names := []string{path[0].Name}
		if slices.Contains(names, "size") { // giving a size can make it count
			names = append(names, "size_mode")
		}
		for _, name := range names {
			v, _ := t.Family().Get(t, field.Path{{Name: name}}) // what it lacks is null
			spelled = append(v.AppendJSON(spelled), v.Text...)
		}
	}
	return string(spelled)
}
