package upgrade

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/feature/verb"
	guikind "github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns fmt and upgrade.
func Ops() []*verb.Op { return []*verb.Op{formatOp(), upgradeOp()} }

func formatOp() *verb.Op {
	return &verb.Op{
		Name: "fmt", Group: verb.Tidying, Effect: verb.Rewrites, New: func() verb.Handler { return &reprint{print: printFormatted} },
		Synonyms: []string{"format"},
		Summary:  "Rewrite files under the editor's general rules",
		Details: "Meaning never changes, and comments, unknown fields and line endings stay. A byte-order mark goes.\n" +
			"With no path, it takes the whole project. A file that does not parse is reported and left alone.",
		Examples: []string{"fmt", "fmt --check main"},
	}
}

func upgradeOp() *verb.Op {
	return &verb.Op{
		Name: "upgrade", Group: verb.Tidying, Effect: verb.Rewrites, New: func() verb.Handler { return &reprint{print: printUpgraded} },
		Summary: "Rewrite files as today's editor would save them",
		Details: "This is fmt, plus the editor's migrations of older fields and its order of lists: File > Upgrade File Formats\n" +
			"without the editor. Comments, unknown fields and script overrides stay. With no path, it takes the whole project.",
		Examples: []string{"upgrade", "upgrade --check main"},
	}
}

func printFormatted(_ *project.File, doc *document.Document) ([]byte, error) { return doc.Format() }

func printUpgraded(f *project.File, doc *document.Document) ([]byte, error) {
	if doc.Root().Is("Gui") && f.Mentions("spine") && guikind.SavesProperties(f.Project()) {
		if _, err := doc.Format(); err != nil {
			return nil, err
		}
		eachNode(doc, guikind.SpineToProperties)
	}
	return Apply(doc, SamplersFor(f))
}

// reprint runs a printer over many files.
type reprint struct {
	paths []string
	check bool
	print func(*project.File, *document.Document) ([]byte, error)
}

func (o *reprint) Params() []verb.Param {
	return []verb.Param{verb.Paths(&o.paths), verb.Switch("check", &o.check, "write nothing; list what would change, and exit 1 if anything would")}
}

// FileList is the result of fmt and upgrade: the files that are not yet in the wanted form.
type FileList struct {
	Files   []string `json:"files"`
	checked bool
}

// Text implements verb.Result.
func (l FileList) Text() string {
	var out strings.Builder
	for _, name := range l.Files {
		out.WriteString(diag.Printable(name) + "\n")
	}
	return out.String()
}

// Failed reports whether --check found something to change.
func (l FileList) Failed() bool { return l.checked && len(l.Files) > 0 }

func (o *reprint) Run(c *verb.Call) (verb.Result, error) {
	files, err := c.Files(o.paths)
	if err != nil {
		return nil, err
	}
	if len(o.paths) == 1 && len(files) == 1 && files[0].Type == nil && files[0].Path == c.Abs(o.paths[0]) && !files[0].IsSettings() {
		return nil, files[0].UnknownType()
	}
	files = slices.DeleteFunc(files, func(f *project.File) bool {
		// The editor never reprints a free-form file, so refold does only when it is named.
		return f.Type == nil || f.Type.FreeForm && !slices.ContainsFunc(o.paths, func(path string) bool { return c.Abs(path) == f.Path })
	})
	printed, failures := make([][]byte, len(files)), make([]error, len(files))
	err = parallel.Each(c.Context, "formatting files", len(files), func(i int) { printed[i], failures[i] = o.reprinted(files[i]) })
	if err != nil {
		return nil, err
	}
	list := FileList{Files: []string{}, checked: o.check}
	for i, f := range files {
		if finding, ok := errors.AsType[*diag.Finding](failures[i]); ok {
			c.Findings = append(c.Findings, *finding)
		} else if failures[i] != nil {
			return nil, failures[i]
		} else if printed[i] != nil {
			if list.Files = append(list.Files, f.Name); !o.check {
				f.Write(printed[i])
			}
		}
	}
	return list, nil
}

// reprinted returns the file's new text once it is verified, or nil when nothing changes.
func (o *reprint) reprinted(f *project.File) ([]byte, error) {
	source, err := f.Bytes()
	if err != nil || f.Type.Extension == "go" && project.IsGoSource(source) {
		return nil, err
	}
	return document.Reprint(f.Name, f.Type, source, func(doc *document.Document) ([]byte, error) {
		printed, err := o.print(f, doc)
		if err != nil || bytes.Equal(printed, source) {
			f.Release()
			return nil, err
		}
		if !doc.Means(printed) {
			return nil, f.Errorf("the new text failed its own check, so the file is left alone. Please report this")
		}
		return printed, nil
	})
}
