package find

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// A glob is one --in. It covers the files that it matches, and all in the folders that it matches.
type glob struct {
	given   string
	literal string // where it leads if it is a plain path, which may well have brackets in it
	folder  string // where its wildcards start
	pattern string
}

func parseGlob(c *verb.Call, given string) (g glob, err error) {
	slashed := path.Clean(filepath.ToSlash(given))
	if given == "" {
		return g, diag.Usagef("--in is empty; it takes a file, a folder or a glob")
	}
	g = glob{given: given}
	if g.literal, err = c.Locate(given); err != nil {
		return g, err
	}
	g.folder, g.pattern = doublestar.SplitPattern(slashed)
	if !strings.Contains(filepath.ToSlash(given), "/") && strings.ContainsAny(given, "*?{") {
		g.pattern = "**/" + g.pattern
	}
	g.folder, err = c.Locate(g.folder)
	return g, err
}

func (g glob) covers(file string) bool {
	if _, inside := project.Within(g.literal, file); inside {
		return true
	}
	relative, inside := project.Within(g.folder, file)
	for ; inside && relative != "."; relative = path.Dir(relative) {
		if matches, _ := doublestar.Match(g.pattern, relative); matches { // a faulty glob covers nothing, which is reported
			return true
		}
	}
	return false
}

// A reach is the files that a query looks through.
type reach struct {
	files []*project.File
	// asked has the files of libraries that a glob was meant for. The others are searched only to tell of their matches.
	asked map[*project.File]bool
}

// reach returns the text-format files of the project and its libraries or, outside a project, of all below the working folder.
func (q *Query) reach(c *verb.Call) (r reach, err error) {
	p := c.ProjectAt(c.Dir)
	if p == nil {
		r.files, err = c.FilesUnder(c.Dir)
	} else {
		r.files, err = p.Files()
	}
	if err != nil {
		return r, err
	}
	for _, resource := range p.LibraryPaths() {
		if p.Schemas().TypeOf(resource) != nil {
			if f := p.Resolve(resource).File; f != nil && f.InLibrary() {
				r.files = append(r.files, f)
			}
		}
	}
	covered := map[*project.File]bool{}
	r.asked = map[*project.File]bool{}
	for _, given := range q.in {
		g, err := parseGlob(c, given)
		if err != nil {
			return r, err
		}
		files := slices.DeleteFunc(slices.Clone(r.files), func(f *project.File) bool { return !g.covers(f.Path) })
		if len(files) == 0 {
			near := diag.NearMiss(filepath.Base(g.literal), c.Entries(filepath.Dir(g.literal)))
			return r, diag.Usagef("--in %s covers no file of the project%s", verb.ShellWord(given), diag.DidYouMean(near))
		}
		for _, f := range files { // the project's own come first
			covered[f], r.asked[f] = true, r.asked[f] || files[0].InLibrary()
		}
	}
	r.files = slices.DeleteFunc(r.files, func(f *project.File) bool { return f.Type == nil || len(q.in) > 0 && !covered[f] })
	return r, nil
}
