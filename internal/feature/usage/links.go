// Package usage answers who uses a file or a thing in it, what a file uses, and what nothing uses.
package usage

import (
	"cmp"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
)

// Link is one reference, with its place.
type Link struct {
	diag.Place
	Target string `json:"target"`
	Field  string `json:"field"`
	From   string `json:"from"` // project paths
	To     string `json:"to"`
	Status string `json:"status"` // found, library, builtin, unfetched or missing

	// A use of a thing in the file To also has the thing's kind and name, and the place behind that name.
	Kind      string `json:"kind,omitempty"`
	Name      string `json:"name,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
}

// counts leaves out guesses that lead nowhere, and defaults of game.project that a game may do without.
func counts(r index.Use, found project.Resolution) bool {
	return found.File != nil || found.Status == project.InModel || r.Certainty != index.Possible && !r.Implied
}

func linkOf(r index.Use, found project.Resolution) Link {
	status := "missing"
	switch found.Status {
	case project.Found, project.Folder, project.InModel:
		status = "found"
		if f := cmp.Or(found.File, found.Model); f != nil && f.InLibrary() {
			status = "library"
		}
	case project.Builtin, project.UnknownBuiltin:
		status = "builtin"
	case project.Unjudged:
		status = "unfetched"
	}
	f := r.Finding()
	return Link{Place: f.Place, Target: f.Target, Field: r.Role, From: r.File.Resource(), To: r.Name, Status: status}
}

func linkToThing(u index.Use, d index.Definition) Link {
	f, status := u.Exactly(), "found"
	if d.File.InLibrary() {
		status = "library"
	}
	return Link{f.Place, f.Target, u.Role, u.File.Resource(), d.File.Resource(), status, string(d.Kind), d.Name, f.EndLine, f.EndColumn}
}

func noteFault(f *project.File, fault error) {
	if fault != nil {
		f.Workspace().Notef("%s may use more than was found, as it cannot be read: %v", f.Name, fault)
	}
}

// usersOf returns the references to a file, or to anything in a folder. It need not exist.
func usersOf(x *index.Index, p *project.Project, resource string) ([]Link, error) {
	uses, err := x.PathsUnder(p, resource)
	if err != nil {
		return nil, err
	}
	links := []Link{}
	for _, u := range uses {
		if found := p.Resolve(u.Name); counts(u, found) && !u.File.IsIgnored() {
			links = append(links, linkOf(u, found))
		}
	}
	files, err := p.Files()
	for _, f := range files {
		noteFault(f, paths.ReadFault(f))
	}
	return links, err
}

// usesOf returns what the files lead to, nearest first, with one link for each pair of files.
func usesOf(x *index.Index, starts []*project.File, directOnly bool) []Link {
	links := []Link{}
	index.Reach(starts, func(f *project.File) (next []*project.File) {
		seen := map[string]bool{}
		for _, r := range x.PathsIn(f) {
			if found := f.Project().Resolve(r.Name); counts(r, found) && !seen[r.Name] {
				links, seen[r.Name] = append(links, linkOf(r, found)), true
				if target := cmp.Or(found.File, found.Model); target != nil && !directOnly {
					next = append(next, target)
				}
			}
		}
		noteFault(f, paths.ReadFault(f))
		f.Release()
		return next
	})
	return links
}
