package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file follows references for the rules that need more than one file, without running the others.

// links is how a file takes part in the game.
type links struct {
	uses   []use
	groups []string // collision groups that the file names
}

// A use is a reference that leads to a file.
type use struct {
	file  *project.File
	proxy bool // it starts a world of its own
	loose bool // a property's value or a guess, which cannot close a cycle
}

func useOf(u index.Use, target *project.File) use {
	owner := u.Node.Parent()
	return use{target, owner.Is("CollectionProxy"), u.Certainty == index.Possible || owner.Is("Property")}
}

func (c *Checker) linksOf(named []index.Use) (uses []use) {
	for _, u := range named {
		if target := u.Target(); target != nil {
			uses = append(uses, useOf(u, target))
		}
	}
	return uses
}

// links takes what a full check has found on its way, and otherwise reads no other file than this one.
func (c *Checker) links(f *project.File) links {
	if !paths.MayHave(f) {
		return links{}
	} else if checked, known := c.results.peek(f); known {
		return checked.links
	}
	return c.graph.get(f, func() links {
		found := links{uses: c.linksOf(c.index.PathsIn(f))}
		if f.Type == nil {
			return found
		}
		doc, err := f.Parsed()
		if err == nil {
			doc.Root().Walk(func(n document.Node) bool {
				found.groups = append(found.groups, groupsOf(n)...)
				return !n.Is("TileLayer")
			})
		}
		return found
	})
}

func groupsOf(n document.Node) []string {
	switch {
	case n.Is("CollisionObject"):
		return append([]string{n.String("group")}, n.Strings("mask")...)
	case n.Is("TileSource") && n.String("collision") != "":
		return n.Strings("collision_groups")
	}
	return nil
}

func (c *Checker) usedFiles(f *project.File) []*project.File {
	uses := c.links(f).uses
	files := make([]*project.File, len(uses))
	for i, u := range uses {
		files[i] = u.file
	}
	return files
}

// reached returns the files that are part of a game.
func (c *Checker) reached(p *project.Project) map[*project.File]bool {
	if p == nil {
		return nil
	}
	files, _ := p.Files() // whoever lists the project's files reports a failure
	_, reached := index.Reach(paths.Roots(p, files), c.usedFiles)
	return reached
}

// worldFindings returns what only whole worlds can show, by the file that it is reported in.
func (c *Checker) worldFindings(p *project.Project) map[*project.File][]diag.Finding {
	findings := map[*project.File][]diag.Finding{}
	if p == nil {
		return findings
	}
	files, _ := p.Files()
	order, _ := index.Reach(paths.Roots(p, files), func(f *project.File) []*project.File {
		if f.Type == nil && !f.IsSettings() { // scripts and shaders bring in no bodies or proxies
			return nil
		}
		return slices.DeleteFunc(c.usedFiles(f), func(used *project.File) bool { return used.Type == nil })
	})
	order = slices.DeleteFunc(order, func(f *project.File) bool { return f.Type == nil && !f.IsSettings() })
	c.collisionGroups(order, findings)
	c.sharedNames(p, order, findings)
	return findings
}

// withFindings adds findings to the outcomes of their files, and an outcome for each file that has none.
func withFindings(outcomes []outcome, findings map[*project.File][]diag.Finding) []outcome {
	for i, o := range outcomes {
		outcomes[i].findings = append(outcomes[i].findings, findings[o.file]...)
		delete(findings, o.file)
	}
	byPath := func(a, b *project.File) int { return strings.Compare(a.Path, b.Path) }
	for _, f := range slices.SortedFunc(maps.Keys(findings), byPath) {
		if !f.InLibrary() {
			outcomes = append(outcomes, outcome{f, result{findings: findings[f]}})
		}
	}
	return outcomes
}
