package ops

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/diff"
	"github.com/refold/refold/internal/store/project"
)

// settle is merge with one file, in which an earlier merge left markers.
func (o *merge) settle(c *call, choice diff.Choice, winner string) (Result, error) {
	if o.paths[1] != "" || winner == "" {
		return nil, diag.Usagef("merge takes BASE OURS THEIRS, or one file that has conflict markers with --ours or --theirs")
	}
	f, err := c.File(o.paths[0])
	if err != nil {
		return nil, err
	}
	content, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	content, lines, err := diff.Settle(content, choice)
	if err != nil {
		return nil, f.Errorf("%v", err)
	} else if len(lines) == 0 {
		return nil, f.Errorf("has no conflict markers")
	}
	if err := parses(f, content); err != nil {
		return nil, f.Errorf("with %s in every conflict it would not parse (%v); settle the conflicts by hand", winner, err)
	}
	output, err := c.File(cmp.Or(o.output, o.paths[0]))
	if err != nil {
		return nil, err
	}
	if err := o.write(output, content, f); err != nil {
		return nil, err
	}
	result := Merged{File: output.Name, By: "lines", Conflicts: []diff.Conflict{}, winner: winner}
	for _, line := range lines {
		result.Settled = append(result.Settled, diff.Conflict{Line: line, Message: "the conflict at " + diag.Place{File: f.Name, Line: line, Column: 1}.String()})
	}
	return result, nil
}

// write stages the result. It replaces unasked only one of the versions, or a merge that is not yet settled.
func (o *merge) write(output *project.File, content []byte, versions ...*project.File) error {
	err := expendable(output, o.force || slices.Contains(versions, output), "a merge with conflict markers", func(present []byte) bool {
		_, conflicts, _ := diff.Settle(present, diff.Ours)
		return len(conflicts) > 0 || bytes.Equal(present, content)
	})
	if err == nil {
		output.Write(content)
	}
	return err
}

// parses has no objection to a file that is not Defold's.
func parses(f *project.File, content []byte) error {
	if !diff.Knows(f.Path) || project.IsForeign(f.Path, content) {
		return nil
	}
	_, err := diff.Read(diff.File{Name: f.Name, Content: content}, f.Path)
	return err
}
