package merge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/store/git"
	"github.com/refold/refold/internal/store/project"
)

// Report says how a file was merged.
type Report struct {
	File      string     `json:"file"`
	By        string     `json:"by"` // meaning or lines
	Conflicts []Conflict `json:"conflicts"`
	Settled   []Conflict `json:"settled"` // by --ours or --theirs
	choice    Choice
}

// Failed reports whether conflicts are left.
func (r Report) Failed() bool { return len(r.Conflicts) > 0 }

// Text lists the conflicts.
func (r Report) Text() string {
	var out strings.Builder
	for _, c := range r.Conflicts {
		place := r.File
		if c.Line > 0 {
			place += ":" + strconv.Itoa(c.Line)
		}
		out.WriteString(diag.Printable(place+": conflict: "+c.String()) + "\n")
	}
	for _, c := range r.Settled {
		out.WriteString(diag.Printable(r.File+": took "+r.choice.side()+": "+c.String()) + "\n")
	}
	return out.String()
}

// Files merges the base, ours and theirs into the content for output. What cannot be merged by meaning
// gets Git's line merge, and a note in the workspace. If the options have no name, the files give the type.
func Files(ctx context.Context, w *project.Workspace, files [3]*project.File, output *project.File, options Options) (Report, []byte, error) {
	report := Report{File: cmp.Or(options.Name, output.Name), By: "meaning", Conflicts: []Conflict{}, Settled: []Conflict{}, choice: options.Choice}
	loaded, err := tree.Load(files[:]...)
	if err != nil {
		return report, nil, err
	}
	versions := [3]tree.File(loaded)
	if options.Name != "" {
		versions = namedAfter(options.Name, versions[base].Content, versions[ours].Content, versions[theirs].Content)
		for v := range versions {
			versions[v].Project = w.At(w.Abs(options.Name)).Project()
		}
	} else if options.Name, err = tree.TypeName(append(files[:], output)...); err != nil {
		return report, nil, err
	}
	merged, err := byMeaning(versions, options)
	if err != nil {
		if !errors.Is(err, tree.ErrGoSource) {
			w.Notef("%s is merged by lines: %v", report.File, err)
		}
		report.By = "lines"
		if merged, err = byLines(git.Folder{Ctx: ctx, Dir: w.Dir}, versions, options); err != nil {
			return report, nil, fmt.Errorf("%s: %w", report.File, err)
		}
	}
	for _, warning := range merged.Warnings {
		w.Notef("%s: %s", report.File, warning)
	}
	if options.Choice == Mark {
		report.Conflicts = append(report.Conflicts, merged.Conflicts...)
	} else {
		report.Settled = append(report.Settled, merged.Conflicts...)
	}
	return report, merged.Content, nil
}

func byLines(folder git.Folder, versions [3]tree.File, options Options) (*Result, error) {
	size := cmp.Or(options.MarkerSize, align.MarkerSize)
	content, count, err := folder.MergeLines(versions[base].Content, versions[ours].Content, versions[theirs].Content, options.Choice.side(), size)
	result, number, marker := &Result{Content: content}, 0, strings.Repeat("<", size)+" ours"
	for line := range strings.Lines(string(content)) {
		if number++; count > 0 && strings.TrimRight(line, "\r\n") == marker {
			result.Conflicts = append(result.Conflicts, Conflict{Line: number, Message: "both changed these lines"})
		}
	}
	return result, err
}

// Settle keeps one side of each conflict that an earlier merge marked in a file, and returns the content for output.
func Settle(f, output *project.File, choice Choice) (Report, []byte, error) {
	report := Report{File: output.Name, By: "lines", Conflicts: []Conflict{}, choice: choice}
	content, err := f.Bytes()
	if err != nil {
		return report, nil, err
	}
	content, lines, err := align.Unmark(content, choice == Theirs)
	if err != nil {
		return report, nil, f.Errorf("%v", err)
	} else if len(lines) == 0 {
		return report, nil, f.Errorf("has no conflict markers")
	}
	if err := parses(f, content); err != nil {
		return report, nil, f.Errorf("with %s in every conflict it would not parse (%v); settle the conflicts by hand", choice.side(), err)
	}
	for _, line := range lines {
		report.Settled = append(report.Settled, Conflict{Line: line, Message: "the conflict at " + diag.Place{File: f.Name, Line: line, Column: 1}.String()})
	}
	return report, content, nil
}

// HasMarkers reports whether a text is a merge that is not yet settled.
func HasMarkers(content []byte) bool {
	_, conflicts, _ := align.Unmark(content, false)
	return len(conflicts) > 0
}

// parses has no objection to a file that is not Defold's.
func parses(f *project.File, content []byte) error {
	if !tree.Knows(f.Project().Schemas(), f.Path) || project.IsForeign(f.Path, content) {
		return nil
	}
	_, err := tree.Read(tree.File{Name: f.Name, Content: content, Project: f.Project()}, f.Path)
	return err
}
