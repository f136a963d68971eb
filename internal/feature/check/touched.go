package check

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// This file finds and checks the files that an edit touches.

// An edit is the staged changes while they are judged.
type edit struct {
	*Checker
	before  *Checker
	changes map[*project.File]project.Change

	private bool                   // no other file can tell, so only the stretches that changed are checked
	named   map[*project.File]bool // what the new references lead to, at any depth
	worlds  []*project.Project     // those in which the rules about whole worlds may have something new to say
	reach   map[*project.Project][2]map[*project.File]bool
}

// An outcome is what checking one file gave.
type outcome struct {
	file *project.File
	result
}

func (e *edit) effectOf(change project.Change) index.Effect {
	if change.File.IsSettings() && !change.Created && seenByRules(change.Old) == seenByRules(change.New) {
		return index.Private
	}
	return e.index.EffectOf(change.File)
}

// seenByRules returns the settings that other files are judged by.
func seenByRules(content []byte) string {
	file := ini.Parse(content)
	seen := slices.Concat(paths.Folders(file), []string{file.Get("physics", "type"), file.Get("font", "runtime_generation")})
	for _, path := range settings.Paths(file) {
		seen = append(seen, path.Resource)
	}
	seen = append(seen, file.Get("tilemap", "max_tile_count"))
	for _, room := range rooms {
		seen = append(seen, file.Get(room.section, room.key))
	}
	for _, entry := range file.Entries() {
		if strings.HasPrefix(entry.Key, "dependencies") {
			seen = append(seen, entry.Value)
		}
	}
	return strings.Join(seen, "\n")
}

// touched returns the files in which the changes can cause a finding: themselves, all that lead to them, all that
// their new references lead to, and the files whose names can mean anything anywhere.
// A new thing counts there too, as a name that meant nothing may now mean the wrong thing.
func (e *edit) touched(changes []project.Change) ([]*project.File, error) {
	var files, shared, targets []*project.File
	altered := map[*project.Project]bool{} // true when all of the project is touched
	var projects []*project.Project
	alter := func(p *project.Project, wholly bool) {
		if _, listed := altered[p]; !listed {
			projects = append(projects, p)
		}
		altered[p] = altered[p] || wholly
	}
	for _, move := range e.index.Workspace.Moves() { // Lua may still name the old place
		if p := e.index.Workspace.ProjectAt(move.To); p != nil {
			alter(p, false)
		}
	}
	for _, change := range changes {
		f, effect := change.File, e.effectOf(change)
		e.noteUnjudged(f)
		if files, e.changes[f] = append(files, f), change; effect == index.Private {
			continue
		}
		shared = append(shared, f)
		targets = append(targets, targetsOf(e.index.NewPaths(f))...)
		if p := f.Project(); f.Resource() != "" {
			alter(p, f == p.SettingsFile() || f.Resource() == "/"+project.IgnoreName)
		}
	}
	settingsFiles := e.settingsWithNewTop(changes)
	e.private = len(shared)+len(projects)+len(settingsFiles) == 0
	dependents, err := e.index.Dependents(shared, func(index.Use) bool { return true })
	if err != nil {
		return nil, err
	}
	targets, e.named = index.Reach(targets, e.usedFiles)
	files = slices.Concat(files, dependents, targets, settingsFiles)
	for _, p := range projects {
		all, err := p.Files()
		if err != nil {
			return nil, err
		}
		files = append(files, slices.DeleteFunc(all, func(f *project.File) bool { return !altered[p] && !e.index.LooksAround(f) })...)
	}
	files, _ = index.Reach(files, func(*project.File) []*project.File { return nil })
	return slices.DeleteFunc(files, func(f *project.File) bool { return !hasRules(f) || f.InLibrary() || !f.Exists() }), nil
}

func targetsOf(uses []index.Use) (files []*project.File) {
	for _, u := range uses {
		if target := u.Target(); target != nil {
			files = append(files, target)
		}
	}
	return files
}

// stretches returns the part of a changed file from its first difference to its last, before and after.
// They are nil when the whole file must be checked.
func (e *edit) stretches(f *project.File) (before, after *text.Span) {
	if !e.private {
		return nil, nil
	}
	change := e.changes[f]
	start, tail := align.SharedEnds(change.Old, change.New, 1)
	return &text.Span{Start: start, End: len(change.Old) - tail}, &text.Span{Start: start, End: len(change.New) - tail}
}

// checkAfter returns the touched files that have something to report.
func (e *edit) checkAfter(changes []project.Change) ([]outcome, error) {
	files, err := e.touched(changes)
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(files))
	err = parallel.Each(e.index.Context(), "judging the change", len(files), func(i int) {
		_, stretch := e.stretches(files[i])
		outcomes[i] = outcome{files[i], e.run(files[i], stretch).result}
	})
	for i, o := range outcomes {
		_, changed := e.changes[o.file]
		if changed && !e.private {
			outcomes[i].findings = append(outcomes[i].findings, e.cyclesThrough(o.file, e.linksOf(e.index.NewPaths(o.file)))...)
		}
		if p := o.file.Project(); !e.private && (changed || e.named[o.file]) && e.shapesWorld(o) && o.file.Resource() != "" && !slices.Contains(e.worlds, p) {
			e.worlds = append(e.worlds, p)
		}
	}
	for _, p := range e.worlds {
		outcomes = withFindings(outcomes, e.worldFindings(p))
	}
	return slices.DeleteFunc(outcomes, func(o outcome) bool { return len(o.findings)+len(o.doubts) == 0 }), err
}

// shapesWorld reports whether a file may bring a collision group or a socket into a world, or take one away.
func (e *edit) shapesWorld(o outcome) bool {
	isProxy := func(u use) bool { return u.proxy }
	return len(o.groups) > 0 || slices.ContainsFunc(o.uses, isProxy) || e.index.EffectOf(o.file) == index.Alters && o.file.Type != nil && canCycle(use{file: o.file})
}

// checkBefore checks the changed files, and those with something to report, as they were.
func (e *edit) checkBefore(after []outcome) map[*project.File]result {
	e.before = &Checker{index: e.index.Before(), judging: true, recalls: true}
	files := make([]*project.File, 0, len(after)+len(e.changes))
	for _, o := range after {
		if _, changed := e.changes[o.file]; !changed {
			files = append(files, o.file)
		}
	}
	for f, change := range e.changes {
		if f.Release(); !change.Created && hasRules(f) {
			files = append(files, f)
		}
	}
	outcomes := make([]outcome, len(files))
	// It fails only when the call is cancelled, and then nothing is written.
	_ = parallel.Each(e.index.Context(), "judging the change", len(files), func(i int) {
		old, _ := e.stretches(files[i])
		was := e.was(files[i])
		outcomes[i] = outcome{was, e.before.run(was, old).result}
		if _, changed := e.changes[files[i]]; changed && !e.private {
			outcomes[i].findings = append(outcomes[i].findings, e.before.cyclesThrough(was, outcomes[i].uses)...)
		}
	})
	for _, p := range e.worlds {
		outcomes = withFindings(outcomes, e.before.worldFindings(e.was(p.SettingsFile()).Project()))
	}
	results := make(map[*project.File]result, len(files))
	for i, f := range files {
		results[f] = outcomes[i].result
	}
	return results
}

func (e *edit) was(f *project.File) *project.File { return e.before.index.Workspace.At(f.Origin()) }

// newlyReached reports whether the edit has made a file part of the game, so that its faults start to count.
func (e *edit) newlyReached(f *project.File) bool {
	p := f.Project()
	if !e.named[f] || f.Resource() == "" {
		return false
	}
	if _, known := e.reach[p]; !known {
		if e.reach == nil {
			e.reach = map[*project.Project][2]map[*project.File]bool{}
		}
		e.reach[p] = [2]map[*project.File]bool{e.before.reached(e.was(p.SettingsFile()).Project()), e.reached(p)}
	}
	return !e.reach[p][0][e.was(f)] && e.reach[p][1][f]
}
