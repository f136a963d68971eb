package ops

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/diff"
	"github.com/refold/refold/internal/store/project"
)

func diffOp() *Op {
	return &Op{
		Name: "diff", Group: Looking, Effect: Reads, Compares: true, new: func() handler { return new(compare) },
		Summary: "Show what changed in meaning, by target and field",
		Details: "Two files are compared with each other. Anything else, or anything with --rev, is compared with a Git revision.\n" +
			"Spelling, spelled-out defaults and what upgrade changes are no difference.\n" +
			"The exit status is 0 for no difference, 1 for some, and 2 if the comparison could not be made.",
		Examples: []string{"diff", "diff --rev HEAD main", "diff main/main.collection main/main.collection"},
	}
}

type compare struct {
	paths    []string
	revision string
	textconv bool
}

func (o *compare) params() []Param {
	return []Param{
		texts("paths", &o.paths, "two files; or files and folders to compare with Git; the whole project when left out").at("PATH").optional().also("file", "files"),
		text("rev", &o.revision, "the commit, branch or tag to compare with; HEAD when left out").shown("REV"),
		toggle("textconv", &o.textconv, "list what one file means, a fact to a line, as git diff needs it"),
	}
}

func (o *compare) run(c *call) (Result, error) {
	if o.textconv && (len(o.paths) != 1 || o.revision != "") {
		return nil, diag.Usagef("--textconv takes one file, and no --rev")
	}
	named := make([]*project.File, len(o.paths))
	for i, path := range o.paths {
		var err error
		if named[i], err = c.input(path); err != nil {
			return nil, err
		}
		if o.revision != "" || named[i].Exists() {
			continue
		}
		if revision, found := diff.RevisionIn(c.ctx, c.Dir, path); found {
			return nil, diag.Usagef("%s is no file; to compare the files with a commit, write --rev %s", path, revision)
		}
	}
	switch {
	case o.textconv:
		return diff.List(named[0])
	case len(named) == 2 && o.revision == "" && !slices.ContainsFunc(named, func(f *project.File) bool { return c.IsFolder(f.Path) }):
		return diff.Files(named[0], named[1])
	case len(named) == 0:
		top, err := c.File(c.top())
		if err != nil {
			return nil, err
		}
		named = append(named, top)
	}
	differences, unreadable, err := diff.WithRevision(c.ctx, c.Workspace, cmp.Or(o.revision, "HEAD"), named)
	for _, reason := range unreadable {
		c.findings = append(c.findings, Describe(reason).Findings...)
	}
	return differences, err
}
