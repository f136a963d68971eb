package ops

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/diff"
	"github.com/refold/refold/internal/store/git"
	"github.com/refold/refold/internal/store/project"
)

func mergeOp() *Op {
	return &Op{
		Name: "merge", Group: Tidying, Effect: Rewrites, Compares: true, new: func() handler { return &merge{markerSize: "7"} },
		Summary: "Merge two versions of a file by meaning",
		Details: "The changes from BASE to THEIRS are made in OURS. What is in conflict stands between Git's markers, and is listed.\n" +
			"A file that does not parse, or is not Defold's, gets Git's line merge. init git makes Git call this by itself.\n" +
			"With one file and --ours or --theirs, it keeps that side of each conflict that is marked in the file.\n" +
			"The exit status is 0 for a clean merge, 1 for conflicts, and 2 if nothing could be merged.",
		Examples: []string{"merge main/main.collection main/main.collection main/main.collection -o merged.collection"},
	}
}

type merge struct {
	paths                    [3]string
	output, name, markerSize string
	ours, theirs, force      bool
}

func (o *merge) params() []Param {
	return []Param{
		text("base", &o.paths[0], "the version that both sides started from; empty if both added the file. Alone, the file to settle").at("BASE").also("file"),
		text("ours_file", &o.paths[1], "our version, which gets the result").at("OURS").optional(),
		text("theirs_file", &o.paths[2], "their version").at("THEIRS").optional(),
		text("output", &o.output, "write the result here, and leave OURS as it is").short("o").shown("FILE"),
		toggle("force", &o.force, "let -o replace a file that has no conflict markers"),
		text("name", &o.name, "the file's real path, which gives its type when the three are temporary files").shown("PATH"),
		toggle("ours", &o.ours, "settle every conflict as OURS has it"),
		toggle("theirs", &o.theirs, "settle every conflict as THEIRS has it"),
		text("marker_size", &o.markerSize, "the length of the conflict markers; 7 when left out").shown("N"),
	}
}

// Merged is the result of merge.
type Merged struct {
	File      string          `json:"file"`
	By        string          `json:"by"` // meaning or lines
	Conflicts []diff.Conflict `json:"conflicts"`
	Settled   []diff.Conflict `json:"settled"` // by --ours or --theirs
	winner    string
}

// Failed reports whether conflicts are left.
func (m Merged) Failed() bool { return len(m.Conflicts) > 0 }

// Text implements Result.
func (m Merged) Text() string {
	var out strings.Builder
	for _, c := range m.Conflicts {
		place := m.File
		if c.Line > 0 {
			place += ":" + strconv.Itoa(c.Line)
		}
		out.WriteString(diag.Printable(place+": conflict: "+c.String()) + "\n")
	}
	for _, c := range m.Settled {
		out.WriteString(diag.Printable(m.File+": took "+m.winner+": "+c.String()) + "\n")
	}
	return out.String()
}

func (o *merge) options() (options diff.Options, winner string, err error) {
	switch options.MarkerSize, err = strconv.Atoi(o.markerSize); {
	case err != nil || options.MarkerSize < 1 || options.MarkerSize > 1000:
		err = diag.Usagef("--marker-size takes a number from 1 to 1000, not %q", o.markerSize)
	case o.ours && o.theirs:
		err = diag.Usagef("--ours and --theirs exclude each other")
	case o.ours:
		options.Choice, winner = diff.Ours, "ours"
	case o.theirs:
		options.Choice, winner = diff.Theirs, "theirs"
	}
	return options, winner, err
}

func (o *merge) run(c *call) (Result, error) {
	options, winner, err := o.options()
	if err != nil {
		return nil, err
	}
	if o.paths[2] == "" {
		return o.settle(c, options.Choice, winner)
	}
	var files [4]*project.File
	for i, path := range o.paths {
		if files[i], err = c.input(path); err != nil {
			return nil, err
		}
	}
	if files[3], err = c.File(cmp.Or(o.output, o.paths[1])); err != nil {
		return nil, err
	}
	versions, err := versionsOf(files[:3]...)
	if err != nil {
		return nil, err
	}
	if options.Name = o.name; o.name == "" {
		if options.Name, err = typeName(files[:]...); err != nil {
			return nil, err
		}
	}
	for i := 0; o.name != "" && i < len(versions); i++ {
		versions[i].Name = o.name + []string{" (base)", " (ours)", " (theirs)"}[i]
	}
	result := Merged{File: cmp.Or(o.name, files[3].Name), By: "meaning", Conflicts: []diff.Conflict{}, Settled: []diff.Conflict{}, winner: winner}
	merged, err := byMeaning(versions, options)
	if err != nil {
		if !errors.Is(err, diff.ErrGoSource) {
			c.Notef("%s is merged by lines: %v", result.File, err)
		}
		result.By = "lines"
		if merged, err = c.byLines(versions, winner, options.MarkerSize); err != nil {
			return nil, fmt.Errorf("%s: %w", result.File, err)
		}
	}
	for _, warning := range merged.Warnings {
		c.Notef("%s: %s", result.File, warning)
	}
	if winner == "" {
		result.Conflicts = append(result.Conflicts, merged.Conflicts...)
	} else {
		result.Settled = append(result.Settled, merged.Conflicts...)
	}
	if err := o.write(files[3], merged.Content, files[:3]...); err != nil {
		return nil, err
	}
	return result, nil
}

func byMeaning(versions []diff.File, options diff.Options) (*diff.Result, error) {
	if !diff.Knows(options.Name) {
		return nil, errors.New("its name gives none of Defold's file types; --name can")
	}
	return diff.Merge(versions[0], versions[1], versions[2], options)
}

func (c *call) byLines(versions []diff.File, winner string, markerSize int) (*diff.Result, error) {
	content, count, err := git.Folder{Ctx: c.ctx, Dir: c.Dir}.MergeLines(versions[0].Content, versions[1].Content, versions[2].Content, winner, markerSize)
	result, number, marker := &diff.Result{Content: content}, 0, strings.Repeat("<", markerSize)+" ours"
	for line := range strings.Lines(string(content)) {
		if number++; count > 0 && strings.TrimRight(line, "\r\n") == marker {
			result.Conflicts = append(result.Conflicts, diff.Conflict{Line: number, Message: "both changed these lines"})
		}
	}
	return result, err
}
