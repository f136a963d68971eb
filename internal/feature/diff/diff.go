// Package diff says what changed in a Defold file, by target and field.
package diff

import (
	"errors"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/store/project"
)

// FileDiff is how one file differs.
type FileDiff struct {
	File    string   `json:"file"`
	Status  string   `json:"status"`         // changed, added, removed, moved or unreadable
	From    string   `json:"from,omitempty"` // for a move
	Changes []Change `json:"changes"`
	Values  []string `json:"values,omitempty"` // of an added file, as lines
	Error   string   `json:"error,omitempty"`
}

// Differences is the result of diff.
type Differences struct {
	Files  []FileDiff `json:"files"`
	isPair bool
}

// Failed reports whether anything differs.
func (d Differences) Failed() bool { return len(d.Files) > 0 }

// Text lists the changes under their files.
func (d Differences) Text() string {
	var out strings.Builder
	for _, f := range d.Files {
		indent := ""
		if !d.isPair {
			heading := f.File
			if indent = "  "; f.From != "" {
				heading += ": moved from " + f.From
			} else if f.Status != Changed {
				heading += ": " + f.Status
			}
			out.WriteString(diag.Printable(heading) + "\n")
		}
		for _, line := range append(linesOf(f.Changes), f.Values...) {
			out.WriteString(indent + diag.Printable(line) + "\n")
		}
	}
	return out.String()
}

// Listing is the result of diff --textconv.
type Listing struct {
	Listing string `json:"listing"`
}

// Text returns the listing.
func (l Listing) Text() string { return l.Listing }

// List gives the listing of a file. It never fails for what a file holds, since Git would then show no diff at all.
func List(f *project.File) (Listing, error) {
	content, err := f.Bytes()
	// Git's copy of the older version lies in no project, and both versions must be listed alike.
	p := f.Workspace().ProjectAt(f.Workspace().Dir)
	if err == nil && tree.Knows(p.Schemas(), f.Path) {
		if listing, err := listBothSides(tree.File{Name: f.Name, Content: content, Project: p}, f.Path); err == nil {
			return Listing{listing}, nil
		}
	}
	return Listing{string(content)}, err
}

// Files compares two files of one type.
func Files(a, b *project.File) (Differences, error) {
	versions, err := tree.Load(a, b)
	if err != nil {
		return Differences{}, err
	}
	name, err := tree.TypeName(a, b)
	if err != nil {
		return Differences{}, err
	} else if name == "" {
		return Differences{}, a.UnknownType()
	}
	changes, err := Between(versions[0], versions[1], name)
	result := Differences{Files: []FileDiff{}, isPair: true}
	if len(changes) > 0 {
		result.Files = append(result.Files, FileDiff{File: b.Name, Status: Changed, Changes: changes})
	}
	return result, err
}

// Between returns what changed from one version to another, which have the type of typeName.
func Between(before, after tree.File, typeName string) ([]Change, error) {
	var versions [2]*tree.Version
	for i, f := range []tree.File{before, after} {
		var err error
		if versions[i], err = tree.Read(f, typeName); errors.Is(err, tree.ErrGoSource) {
			return nil, &diag.Finding{Place: diag.Place{File: f.Name}, Severity: diag.Error, Message: err.Error()}
		} else if err != nil {
			return nil, err
		}
	}
	return compare(versions[0], versions[1]), nil
}
