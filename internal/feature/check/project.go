package check

import (
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
)

// Report is the outcome of checking many files.
type Report struct {
	Findings []diag.Finding
	Files    int // how many were judged
}

// Run checks files that were named one by one, and files that were found in folders.
// In the second kind, an error is only a warning if nothing in the game reaches the file.
func Run(x *index.Index, named, found []*project.File) (*Report, error) {
	ctx, c := x.Context(), &Checker{index: x}
	hasNoRules := func(f *project.File) bool { return !hasRules(f) }
	named, found = slices.DeleteFunc(slices.Clone(named), hasNoRules), slices.DeleteFunc(slices.Clone(found), hasNoRules)
	all := slices.Concat(named, found)
	err := parallel.Each(ctx, "checking files", len(all), func(i int) {
		if c.result(all[i]); len(all) > project.ManyFiles {
			all[i].Release()
		}
	})
	if err != nil {
		return nil, err
	}
	return c.gather(named, found)
}

// gather puts the findings of files that have rules together with those that only whole projects can show.
func (c *Checker) gather(named, found []*project.File) (*Report, error) {
	ctx, all := c.index.Context(), slices.Concat(named, found)
	byProject := map[*project.Project][]*project.File{}
	var projects []*project.Project
	for _, f := range found {
		p := f.Project()
		if f.Resource() == "" {
			p = nil
		}
		if byProject[p] == nil {
			projects = append(projects, p)
		}
		byProject[p] = append(byProject[p], f)
	}
	report := &Report{Files: len(all), Findings: c.named(named)}
	perProject := make([][]diag.Finding, len(projects))
	if err := parallel.Each(ctx, "following references", len(projects), func(i int) { perProject[i] = c.project(projects[i], byProject[projects[i]]) }); err != nil {
		return nil, err
	}
	report.Findings = append(report.Findings, slices.Concat(perProject...)...)
	report.Findings = append(report.Findings, c.unfetched(all, found)...)
	report.Findings = inOrder(report.Findings)
	return report, nil
}

// inOrder sorts findings, and keeps one of those that say the same at one place.
func inOrder(findings []diag.Finding) []diag.Finding {
	diag.Sort(findings)
	return slices.CompactFunc(findings, func(a, b diag.Finding) bool { return a.Place == b.Place && a.Rule == b.Rule && a.Message == b.Message })
}

const unreachedNote = " (only a warning, as nothing in the game reaches this file)"

// weigh lowers an error to a warning in a file that is no part of the game.
func weigh(finding diag.Finding, reached bool) diag.Finding {
	if finding.Severity == diag.Error && !reached {
		finding.Severity, finding.Message = diag.Warning, finding.Message+unreachedNote
	}
	return finding
}

// named returns the findings of files that are judged in full, whether or not the game reaches them.
func (c *Checker) named(files []*project.File) (findings []diag.Finding) {
	groups, counted := map[*project.File][]diag.Finding{}, map[*project.Project]bool{nil: true}
	reported := map[[2]*project.File]bool{} // the links of the cycles so far
	for _, f := range files {
		own := c.result(f)
		if p := f.Project(); len(own.groups) > 0 && !counted[p] {
			counted[p] = true
			reached, _ := index.Reach([]*project.File{p.SettingsFile()}, c.usedFiles)
			c.collisionGroups(reached, groups)
		}
		findings = append(append(findings, own.findings...), groups[f]...)
		if chain := c.wayBack(f, own.uses); chain != nil && !reported[[2]*project.File(chain)] {
			findings = append(findings, cycleFinding(chain))
			for i := range len(chain) - 1 {
				reported[[2]*project.File(chain[i:])] = true
			}
		}
	}
	return findings
}

// project returns the findings of some of a project's files, with those that only the whole can show.
func (c *Checker) project(p *project.Project, files []*project.File) []diag.Finding {
	var findings []diag.Finding
	if p == nil {
		for _, f := range files {
			findings = append(findings, c.result(f).findings...)
		}
		return findings
	}
	candidates := files
	if !slices.Contains(files, p.SettingsFile()) { // a folder within the project
		candidates, _ = p.Files()
	} else {
		findings = damagedLibraries(p)
	}
	order, reached := index.Reach(paths.Roots(p, candidates), c.usedFiles)
	shared := c.cycles(slices.Concat(order, files), files)
	c.collisionGroups(order, shared)
	c.sharedNames(p, order, shared)
	for _, f := range files {
		for _, finding := range slices.Concat(c.result(f).findings, shared[f]) {
			findings = append(findings, weigh(finding, reached[f]))
		}
	}
	return findings
}
