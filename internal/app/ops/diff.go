package ops

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/diff"
	"github.com/refold/refold/internal/schema"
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

// FileDiff is how one file differs.
type FileDiff struct {
	File    string        `json:"file"`
	Status  string        `json:"status"`         // changed, added, removed, moved or unreadable
	From    string        `json:"from,omitempty"` // for a move
	Changes []diff.Change `json:"changes"`
	Error   string        `json:"error,omitempty"`
}

// Differences is the result of diff.
type Differences struct {
	Files  []FileDiff `json:"files"`
	isPair bool
}

// Failed reports whether anything differs.
func (d Differences) Failed() bool { return len(d.Files) > 0 }

// Text implements Result.
func (d Differences) Text() string {
	var out strings.Builder
	for _, f := range d.Files {
		indent := ""
		if !d.isPair {
			heading := f.File
			if indent = "  "; f.From != "" {
				heading += ": moved from " + f.From
			} else if f.Status != diff.Changed {
				heading += ": " + f.Status
			}
			out.WriteString(diag.Printable(heading) + "\n")
		}
		for _, change := range f.Changes {
			out.WriteString(indent + diag.Printable(change.String()) + "\n")
		}
	}
	return out.String()
}

// Listing is the result of diff --textconv.
type Listing struct {
	Listing string `json:"listing"`
}

// Text implements Result.
func (l Listing) Text() string { return l.Listing }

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
		if o.revision == "" && !named[i].Exists() && c.isRevision(path) {
			return nil, diag.Usagef("%s is no file; to compare the files with a commit, write --rev %s", path, startOfRange(path))
		}
	}
	switch {
	case o.textconv:
		return listingOf(named[0])
	case len(named) == 2 && o.revision == "" && !slices.ContainsFunc(named, func(f *project.File) bool { return c.IsFolder(f.Path) }):
		return comparePair(named[0], named[1])
	}
	return c.compareWithGit(cmp.Or(o.revision, "HEAD"), named)
}

// listingOf never fails for what a file holds, since Git would then show no diff at all.
func listingOf(f *project.File) (Result, error) {
	content, err := f.Bytes()
	if err == nil && diff.Knows(f.Path) {
		if listing, err := diff.List(diff.File{Name: f.Name, Content: content}, f.Path); err == nil {
			return Listing{listing}, nil
		}
	}
	return Listing{string(content)}, err
}

// typeName returns a name that gives the type of the files. Some may have no type, as temporary files do not.
func typeName(files ...*project.File) (string, error) {
	var typed *project.File
	for _, f := range files {
		if !diff.Knows(f.Path) {
			continue
		}
		if typed = cmp.Or(typed, f); typed.Type != f.Type && (typed.Type == nil || f.Type == nil || typed.Type.Message() != f.Type.Message()) {
			return "", f.Errorf("is a .%s file, and %s is a .%s", schema.Extension(f.Path), typed.Name, schema.Extension(typed.Path))
		}
	}
	if typed == nil {
		return "", nil
	}
	return typed.Path, nil
}

func versionsOf(files ...*project.File) ([]diff.File, error) {
	versions := make([]diff.File, len(files))
	for i, f := range files {
		content, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		versions[i] = diff.File{Name: f.Name, Content: content}
	}
	return versions, nil
}

func comparePair(a, b *project.File) (Result, error) {
	versions, err := versionsOf(a, b)
	if err != nil {
		return nil, err
	}
	name, err := typeName(a, b)
	if err != nil {
		return nil, err
	} else if name == "" {
		return nil, a.UnknownType()
	}
	changes, err := changesBetween(versions[0], versions[1], name)
	result := Differences{Files: []FileDiff{}, isPair: true}
	if len(changes) > 0 {
		result.Files = append(result.Files, FileDiff{File: b.Name, Status: diff.Changed, Changes: changes})
	}
	return result, err
}

func changesBetween(before, after diff.File, typeName string) ([]diff.Change, error) {
	var versions [2]*diff.Version
	for i, f := range []diff.File{before, after} {
		var err error
		if versions[i], err = diff.Read(f, typeName); errors.Is(err, diff.ErrGoSource) {
			return nil, &diag.Finding{Place: diag.Place{File: f.Name}, Severity: diag.Error, Message: err.Error()}
		} else if err != nil {
			return nil, err
		}
	}
	return diff.Compare(versions[0], versions[1]), nil
}
