// Package usage answers who uses a file, what it uses, and what nothing uses.
package usage

import (
	"cmp"
	"context"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
)

// Link is one reference, with its place.
type Link struct {
	diag.Place
	Target string `json:"target"`
	Field  string `json:"field"`
	From   string `json:"from"` // project paths
	To     string `json:"to"`
	Status string `json:"status"` // found, library, builtin, unfetched or missing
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
	return Link{f.Place, f.Target, r.Role, r.File.Resource(), r.Name, status}
}

// eachFile calls visit, from many goroutines, with every file that can name others, and then frees the file.
func eachFile(ctx context.Context, files []*project.File, visit func(i int)) error {
	faults := make([]error, len(files))
	err := parallel.Each(ctx, "finding references", len(files), func(i int) {
		if paths.MayHave(files[i]) {
			visit(i)
			faults[i] = readFault(files[i])
			files[i].Release()
		}
	})
	for i, fault := range faults {
		noteFault(files[i], fault)
	}
	return err
}

// readFault says why some of a file's references may be hidden, or returns nil.
func readFault(f *project.File) (err error) {
	switch {
	case !paths.MayHave(f), f.IsGoSource():
	case f.Type != nil:
		_, err = f.Root()
	case gltf.IsModel(f.Path):
		_, err = f.Model()
	default:
		_, err = f.Bytes()
	}
	return err
}

func noteFault(f *project.File, fault error) {
	if fault != nil {
		f.Workspace().Notef("%s may use more than was found, as it cannot be read: %v", f.Name, fault)
	}
}

// Users returns the references to a file, or to anything in a folder. It need not exist.
func Users(ctx context.Context, p *project.Project, resource string) ([]Link, error) {
	files, err := p.Files()
	if err != nil {
		return nil, err
	}
	links := make([][]Link, len(files))
	err = eachFile(ctx, files, func(i int) {
		for _, r := range paths.Of(files[i]) {
			found := p.Resolve(r.Name)
			if counts(r, found) && (project.Under(resource, r.Name) || found.Actual != "" && project.Under(resource, found.Actual)) {
				links[i] = append(links[i], linkOf(r, found))
			}
		}
	})
	return append([]Link{}, slices.Concat(links...)...), err
}

// Uses returns what the files lead to, nearest first, with one link for each pair of files.
func Uses(starts []*project.File, directOnly bool) []Link {
	links := []Link{}
	index.Reach(starts, func(f *project.File) (next []*project.File) {
		seen := map[string]bool{}
		for _, r := range paths.Of(f) {
			if found := f.Project().Resolve(r.Name); counts(r, found) && !seen[r.Name] {
				links, seen[r.Name] = append(links, linkOf(r, found)), true
				if target := cmp.Or(found.File, found.Model); target != nil && !directOnly {
					next = append(next, target)
				}
			}
		}
		noteFault(f, readFault(f))
		f.Release()
		return next
	})
	return links
}
