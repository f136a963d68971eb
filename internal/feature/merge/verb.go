package merge

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns merge.
func Ops() []*verb.Op { return []*verb.Op{mergeOp()} }

func mergeOp() *verb.Op {
	return &verb.Op{
		Name: "merge", Group: verb.Tidying, Effect: verb.Rewrites, Compares: true, New: func() verb.Handler { return &mergeFiles{markerSize: "7"} },
		Summary: "Merge two versions of a file by meaning",
		Details: "The changes from BASE to THEIRS are made in OURS. What is in conflict stands between Git's markers, and is listed.\n" +
			"A file that does not parse, or is not Defold's, gets Git's line merge. init git makes Git call this by itself.\n" +
			"With one file and --ours or --theirs, it keeps that side of each conflict that is marked in the file.\n" +
			"The exit status is 0 for a clean merge, 1 for conflicts, and 2 if nothing could be merged.",
		Examples: []string{"merge main/main.collection main/main.collection main/main.collection -o merged.collection"},
	}
}

type mergeFiles struct {
	paths                    [3]string
	output, name, markerSize string
	ours, theirs, force      bool
}

func (o *mergeFiles) Params() []verb.Param {
	return []verb.Param{
		verb.Text("base", &o.paths[0], "the version that both sides started from; empty if both added the file. Alone, the file to settle").At("BASE").Alias("file"),
		verb.Text("ours_file", &o.paths[1], "our version, which gets the result").At("OURS").Optional(),
		verb.Text("theirs_file", &o.paths[2], "their version").At("THEIRS").Optional(),
		verb.Text("output", &o.output, "write the result here, and leave OURS as it is").Letter("o").Shown("FILE"),
		verb.Switch("force", &o.force, "let -o replace a file that has no conflict markers"),
		verb.Text("name", &o.name, "the file's real path, which gives its type when the three are temporary files").Shown("PATH"),
		verb.Switch("ours", &o.ours, "settle every conflict as OURS has it"),
		verb.Switch("theirs", &o.theirs, "settle every conflict as THEIRS has it"),
		verb.Text("marker_size", &o.markerSize, "the length of the conflict markers; 7 when left out").Shown("N"),
	}
}

func (o *mergeFiles) options() (options Options, err error) {
	options.Name = o.name
	switch options.MarkerSize, err = strconv.Atoi(o.markerSize); {
	case err != nil || options.MarkerSize < 1 || options.MarkerSize > 1000:
		err = diag.Usagef("--marker-size takes a number from 1 to 1000, not %q", o.markerSize)
	case o.ours && o.theirs:
		err = diag.Usagef("--ours and --theirs exclude each other")
	case o.paths[2] == "" && (o.paths[1] != "" || !o.ours && !o.theirs):
		err = diag.Usagef("merge takes BASE OURS THEIRS, or one file that has conflict markers with --ours or --theirs")
	case o.ours:
		options.Choice = Ours
	case o.theirs:
		options.Choice = Theirs
	}
	return options, err
}

func (o *mergeFiles) Run(c *verb.Call) (verb.Result, error) {
	options, err := o.options()
	if err != nil {
		return nil, err
	} else if o.paths[2] == "" {
		return o.settle(c, options.Choice)
	}
	var versions [3]*project.File
	for i, path := range o.paths {
		if versions[i], err = c.InputFile(path); err != nil {
			return nil, err
		}
	}
	output, err := c.File(cmp.Or(o.output, o.paths[1]))
	if err != nil {
		return nil, err
	}
	report, content, err := Files(c.Context, c.Workspace, versions, output, options)
	if err != nil {
		return nil, err
	}
	return report, o.write(output, content, versions[:]...)
}

// settle is merge with one file, in which an earlier merge left markers.
func (o *mergeFiles) settle(c *verb.Call, choice Choice) (verb.Result, error) {
	marked, err := c.File(o.paths[0])
	if err != nil {
		return nil, err
	}
	output, err := c.File(cmp.Or(o.output, o.paths[0]))
	if err != nil {
		return nil, err
	}
	report, content, err := Settle(marked, output, choice)
	if err != nil {
		return nil, err
	}
	return report, o.write(output, content, marked)
}

// write stages the result. Without --force, it replaces only one of the versions or a merge that still has markers.
func (o *mergeFiles) write(output *project.File, content []byte, versions ...*project.File) error {
	err := verb.CheckOverwrite(output, o.force || slices.Contains(versions, output), "a merge with conflict markers", func(present []byte) bool {
		return HasMarkers(present) || bytes.Equal(present, content)
	})
	if err == nil {
		output.Write(content)
	}
	return err
}
