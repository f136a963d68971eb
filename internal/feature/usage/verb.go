package usage

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
)

// Ops returns refs, deps and unused.
func Ops() []*verb.Op { return []*verb.Op{refsOp(), depsOp(), unusedOp()} }

// projectPath returns the project and the project path that a user means. It may lie in a library, or in /builtins.
func projectPath(c *verb.Call, path string) (*project.Project, string, error) {
	if _, err := c.Changes(); err != nil {
		return nil, "", err
	}
	if p := c.ProjectAt(c.Dir); p.IsProjectPath(path, project.ProjectPath) {
		return p, p.Resource(p.Path(path)), nil
	}
	located, err := c.Locate(path)
	if err != nil {
		return nil, "", err
	}
	p := c.ProjectAt(located)
	if p == nil {
		return nil, "", c.At(located).Errorf("is not in a project: there is no %s above it", project.SettingsName)
	}
	return p, p.Resource(located), nil
}

func depsOp() *verb.Op {
	return &verb.Op{
		Name: "deps", Group: verb.Looking, New: func() verb.Handler { return new(findUses) },
		Summary:  "List what a file uses, and what those use in turn",
		Examples: []string{"deps main/player.go", "deps main/main.collection --direct", "deps game.project --format dot"},
	}
}

type findUses struct {
	path, format string
	direct       bool
}

func (o *findUses) Params() []verb.Param {
	format := verb.Text("format", &o.format, "text, json, or dot for Graphviz").Shown("FORMAT").OneOf("text", "json", "dot")
	return []verb.Param{
		verb.Text("path", &o.path, "a file, or a folder for all its files").At("PATH").Alias("file"), format,
		verb.Switch("direct", &o.direct, "list only what the file itself names"),
	}
}

// Dependencies is the result of deps.
type Dependencies struct {
	References []Link `json:"references"`
	starts     []string
	format     string
}

func (o *findUses) Run(c *verb.Call) (verb.Result, error) {
	p, resource, err := projectPath(c, o.path)
	if err != nil {
		return nil, err
	}
	files := []*project.File{p.Resolve(resource).File}
	if files[0] == nil {
		if files, err = c.FilesUnder(p.Path(resource)); err != nil {
			return nil, err
		}
	} else if files[0].Type != nil {
		if _, err := files[0].Root(); err != nil {
			return nil, err
		}
	}
	result := Dependencies{References: usesOf(c.Index, files, o.direct), format: o.format}
	for _, f := range files {
		result.starts = append(result.starts, f.Resource())
	}
	return result, nil
}

// Text implements verb.Result.
func (d Dependencies) Text() string {
	switch d.format {
	case "json":
		return string(verb.EncodeJSON(d))
	case "dot":
		return d.dot()
	}
	var out strings.Builder
	from, opened := map[string][]Link{}, map[string]bool{}
	for _, link := range d.References {
		from[link.From] = append(from[link.From], link)
	}
	var write func(resource, status string, depth int)
	write = func(resource, status string, depth int) {
		if out.WriteString(verb.Indentation(depth) + diag.Printable(resource)); status != "found" {
			out.WriteString("  (" + status + ")")
		}
		resource, _ = gltf.Split(resource) // A part of a model needs what the whole model needs.
		if opened[resource] && len(from[resource]) > 0 {
			out.WriteString("  (see above)\n")
			return
		}
		out.WriteByte('\n')
		opened[resource] = true
		for _, link := range from[resource] {
			write(link.To, link.Status, depth+1)
		}
	}
	for _, start := range d.starts {
		if !opened[start] {
			write(start, "found", 0)
		}
	}
	return out.String()
}

func (d Dependencies) dot() string {
	quote := func(s string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(diag.Printable(s)) + `"`
	}
	var out strings.Builder
	out.WriteString("digraph deps {\n  rankdir=LR;\n  node [shape=box];\n")
	for _, start := range d.starts {
		fmt.Fprintf(&out, "  %s;\n", quote(start))
	}
	for _, link := range d.References {
		style := map[string]string{"found": "", "missing": " [color=red]"}
		attributes, plain := style[link.Status]
		if !plain {
			attributes = " [style=dashed]"
		}
		fmt.Fprintf(&out, "  %s -> %s%s;\n", quote(link.From), quote(link.To), attributes)
	}
	return out.String() + "}\n"
}

func unusedOp() *verb.Op {
	return &verb.Op{
		Name: "unused", Group: verb.Looking, New: func() verb.Handler { return new(findUnused) },
		Summary: "List the files, atlas entries, and GUI fonts and textures that nothing uses",
		Details: "A string in Lua or in bundled data counts as a use, and so does a part of a name, such as \"run_\" or \"_hurt\".\n" +
			"A name that no string has a part of cannot be seen, so look before you delete; [unused] keep in .refold.ini spares files.\n" +
			"--long gives the reason for each doubt, and the output of --sure can be piped to \"refold delete -\".",
		Examples: []string{"unused", "unused images --long", "unused --sure | refold delete -"},
	}
}

type findUnused struct {
	paths      []string
	long, sure bool
}

func (o *findUnused) Params() []verb.Param {
	return []verb.Param{
		verb.Paths(&o.paths), verb.Switch("long", &o.long, "also say how sure each is, and its bytes").Letter("l"),
		verb.Switch("sure", &o.sure, "only the files that are safe to delete"),
	}
}

func (o *findUnused) Run(c *verb.Call) (verb.Result, error) {
	if _, err := c.Changes(); err != nil {
		return nil, err
	}
	files, err := c.Files(o.paths)
	if err != nil {
		return nil, err
	}
	if err := check.ConfigFault(files...); err != nil {
		return nil, err
	}
	var projects []*project.Project
	byProject := map[*project.Project][]*project.File{}
	for _, f := range files {
		if p := f.Project(); f.Resource() != "" {
			if byProject[p] = append(byProject[p], f); len(byProject[p]) == 1 {
				projects = append(projects, p)
			}
		}
	}
	if len(projects) == 0 && c.ProjectAt(c.Dir) == nil {
		return nil, fmt.Errorf("there is no %s here or above, so nothing says what is used", project.SettingsName)
	}
	all := Report{Files: []string{}, Entries: []EntryReport{}, Details: []FileReport{}, long: o.long}
	for _, p := range projects {
		unused, err := Find(c.Index, p, byProject[p])
		if err == nil {
			err = all.add(c.Index, p, byProject[p], unused, o.sure)
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}
