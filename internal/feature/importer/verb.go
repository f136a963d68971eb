// Package importer turns the files of other tools into Defold's own.
//
// A format's converter describes its source as levels and images. One builder makes files of those, through the same
// operations as any edit. The files are then merged into the output folder, against a record of the last import.
package importer

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/schema"
)

// Ops returns import.
func Ops() []*verb.Op { return []*verb.Op{importOp()} }

type importSource struct {
	source, output string
	prototypes     []string
	ours, theirs   bool
}

func (o *importSource) Params() []verb.Param {
	output := verb.Text("output", &o.output, "the folder of the project to write into").Letter("o").Shown("FOLDER")
	output.Required = true
	return []verb.Param{
		verb.Text("source", &o.source, "the file to import; its extension gives the format").At("SOURCE").Alias("file"),
		output,
		verb.Texts("prototype", &o.prototypes, "make the objects of a class instances of this file, also in later imports; CLASS= forgets it").Shown("CLASS=/PATH.go").Alias("prototypes"),
		verb.Switch("ours", &o.ours, "settle conflicts by keeping what the project has"),
		verb.Switch("theirs", &o.theirs, "settle conflicts by taking what the source has"),
	}
}

func (o *importSource) Run(c *verb.Call) (verb.Result, error) {
	choice := merge.Mark
	switch {
	case o.ours && o.theirs:
		return nil, diag.Usagef("give --ours or --theirs, not both")
	case o.ours:
		choice = merge.Ours
	case o.theirs:
		choice = merge.Theirs
	}
	source, err := c.File(o.source)
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(schema.Extension(source.Path))
	known := formats()
	i := slices.IndexFunc(known, func(f format) bool { return slices.Contains(f.extensions, extension) })
	if i < 0 {
		var all []string
		for _, f := range known {
			all = append(all, f.extensions...)
		}
		return nil, source.Errorf("import tells the format from the extension, and reads .%s", strings.Join(all, ", ."))
	}
	name := strings.TrimSuffix(filepath.Base(source.Path), filepath.Ext(source.Path))
	if strings.Trim(name, ". ") == "" || strings.Contains(name, `\`) || !utf8.ValidString(name) {
		return nil, source.Errorf("the result is named after the source, whose name must be UTF-8 text without a backslash before its extension")
	}
	j, err := newJob(c, source, name, known[i], o.output)
	if err != nil {
		return nil, err
	}
	given, err := j.choosePrototypes(o.prototypes)
	if err != nil {
		return nil, err
	}
	if j.fail(known[i].convert(j)); j.err != nil {
		return nil, j.err
	}
	for _, class := range given {
		if !j.classes[class] && j.last.Prototypes[class] == "" { // It is most likely mistyped.
			delete(j.now.Prototypes, class)
			j.omit(place{}, "no object has the class %q, so its prototype is not remembered%s", class, diag.Suggest(class, slices.Sorted(maps.Keys(j.classes))))
		}
	}
	if staged, err := j.stage(choice); !staged {
		return nil, err
	}
	j.reportOmissions()
	return nil, j.makeRoom()
}

// choosePrototypes adds the user's choices to those of the last import, and returns the classes that were given.
func (j *job) choosePrototypes(choices []string) (given []string, err error) {
	for _, choice := range choices {
		at := strings.LastIndexByte(choice, '=')
		if at <= 0 {
			return nil, diag.Usagef("prototype takes CLASS=/PATH.go, not %q", choice)
		}
		class, path := choice[:at], choice[at+1:]
		if path == "" {
			if known := slices.Sorted(maps.Keys(j.now.Prototypes)); !slices.Contains(known, class) && len(diag.Nearest(class, known)) > 0 {
				j.omit(place{}, "the class %q has no prototype to forget%s", class, diag.Suggest(class, known))
			}
			delete(j.now.Prototypes, class)
			continue
		}
		if path, err = j.recordFile.ToResource(path); err != nil {
			return nil, err
		}
		if _, err := j.prototype(path); err != nil {
			return nil, err
		}
		j.now.Prototypes[class], given = path, append(given, class)
	}
	return given, nil
}
