package diff

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns diff.
func Ops() []*verb.Op { return []*verb.Op{diffOp()} }

func diffOp() *verb.Op {
	return &verb.Op{
		Name: "diff", Group: verb.Looking, Effect: verb.Reads, Compares: true, New: func() verb.Handler { return new(comparison) },
		Summary: "Show what changed in meaning, by target and field",
		Details: "Two files are compared with each other. Anything else, or anything with --rev, is compared with a Git revision.\n" +
			"A..B compares two commits, and A...B compares B with where it forked from A.\n" +
			"Spelling, spelled-out defaults and what upgrade changes are no difference.\n" +
			"The exit status is 0 for no difference, 1 for some, and 2 if the comparison could not be made.",
		Examples: []string{"diff", "diff --rev HEAD main", "diff --rev HEAD..HEAD", "diff main/main.collection main/main.collection"},
	}
}

type comparison struct {
	paths    []string
	revision string
	textconv bool
}

func (o *comparison) Params() []verb.Param {
	return []verb.Param{
		verb.Texts("paths", &o.paths, "two files, or paths to compare with Git; all when left out").At("PATH").Optional().Alias("file", "files"),
		verb.Text("rev", &o.revision, "a commit, HEAD when left out; or two, as A..B or A...B").Shown("REV"),
		verb.Switch("textconv", &o.textconv, "list one file's facts, for git diff"),
	}
}

func (o *comparison) Run(c *verb.Call) (verb.Result, error) {
	if o.textconv && (len(o.paths) != 1 || o.revision != "") {
		return nil, diag.Usagef("--textconv takes one file, and no --rev")
	}
	named := make([]*project.File, len(o.paths))
	for i, path := range o.paths {
		var err error
		if named[i], err = c.InputFile(path); err != nil {
			return nil, err
		}
		if o.revision != "" || named[i].Exists() {
			continue
		}
		if isRevision(c.Context, c.Dir, path) {
			return nil, diag.Usagef("%s is no file; to compare the files with a commit, write --rev %[1]s", path)
		}
	}
	switch {
	case o.textconv:
		return List(named[0])
	case len(named) == 2 && o.revision == "" && !slices.ContainsFunc(named, func(f *project.File) bool { return c.IsFolder(f.Path) }):
		return Files(named[0], named[1])
	case len(named) == 0:
		top, err := c.File(c.Top())
		if err != nil {
			return nil, err
		}
		named = append(named, top)
	}
	differences, unreadable, err := WithRevision(c.Context, c.Workspace, cmp.Or(o.revision, "HEAD"), named)
	for _, reason := range unreadable {
		c.Report(reason)
	}
	return differences, err
}
