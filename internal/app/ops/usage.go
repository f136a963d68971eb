package ops

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/usage"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
)

func refsOp() *Op {
	return &Op{
		Name: "refs", Group: Looking, new: func() handler { return new(findUsers) },
		Summary:  "List the places that use a file, or anything in a folder",
		Details:  "The file need not exist, so this also finds what a deleted file left behind.",
		Examples: []string{"refs main/main.atlas", "refs images"},
	}
}

type findUsers struct{ path string }

func (o *findUsers) params() []Param {
	return []Param{text("path", &o.path, "a file or folder of the project").at("PATH").also("file")}
}

// References is the result of refs.
type References struct {
	References []usage.Link `json:"references"`
}

// Text implements Result.
func (r References) Text() string {
	var out strings.Builder
	for _, link := range r.References {
		place := link.String() + ":"
		if link.Target != "" && link.Target != link.Field {
			place += " " + link.Target + ":"
		}
		out.WriteString(diag.Printable(fmt.Sprintf("%s %s %s", place, link.Field, link.To)) + "\n")
	}
	return out.String()
}

func (o *findUsers) run(c *call) (Result, error) {
	p, resource, err := c.projectPath(o.path)
	if err != nil {
		return nil, err
	}
	links, err := usage.Users(c.ctx, p, resource)
	if status := p.Resolve(resource); len(links) == 0 && !status.Usable() && status.Status != project.Folder && err == nil {
		err = c.At(p.Path(resource)).Errorf("nothing uses it, and %s", p.Explain(resource, status))
	}
	return References{links}, err
}

// projectPath returns the project and the project path that a user means. It may lie in a library, or in /builtins.
func (c *call) projectPath(path string) (*project.Project, string, error) {
	if _, err := c.Changes(); err != nil { // in a batch, earlier edits get their real lines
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

func depsOp() *Op {
	return &Op{
		Name: "deps", Group: Looking, new: func() handler { return new(findUses) },
		Summary:  "List what a file uses, and what those use in turn",
		Examples: []string{"deps main/player.go", "deps main/main.collection --direct", "deps game.project --format dot"},
	}
}

type findUses struct {
	path, format string
	direct       bool
}

func (o *findUses) params() []Param {
	format := text("format", &o.format, "text, json, or dot for Graphviz").shown("FORMAT")
	format.Choices = []string{"text", "json", "dot"}
	return []Param{
		text("path", &o.path, "a file, or a folder for all its files").at("PATH").also("file"), format,
		toggle("direct", &o.direct, "list only what the file itself names"),
	}
}

// Dependencies is the result of deps.
type Dependencies struct {
	References []usage.Link `json:"references"`
	starts     []string
	format     string
}

func (o *findUses) run(c *call) (Result, error) {
	p, resource, err := c.projectPath(o.path)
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
	result := Dependencies{References: usage.Uses(files, o.direct), format: o.format}
	for _, f := range files {
		result.starts = append(result.starts, f.Resource())
	}
	return result, nil
}

// Text implements Result.
func (d Dependencies) Text() string {
	switch d.format {
	case "json":
		return string(EncodeJSON(d))
	case "dot":
		return d.dot()
	}
	var out strings.Builder
	from, opened := map[string][]usage.Link{}, map[string]bool{}
	for _, link := range d.References {
		from[link.From] = append(from[link.From], link)
	}
	var write func(resource, status string, depth int)
	write = func(resource, status string, depth int) {
		if out.WriteString(indentation(depth) + diag.Printable(resource)); status != "found" {
			out.WriteString("  (" + status + ")")
		}
		resource, _ = gltf.Split(resource) // a part of a model needs what the model needs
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

func unusedOp() *Op {
	return &Op{
		Name: "unused", Group: Looking, new: func() handler { return new(findUnused) },
		Summary: "List the files, atlas entries, and GUI fonts and textures that nothing uses",
		Details: "It only reports. A string in Lua or in bundled data counts as a use, and so does a part of a name, such as \"run_\" or \"_hurt\".\n" +
			"A name that no string has a part of cannot be seen, so look before you delete; [unused] keep in .refold.ini spares files.",
		Examples: []string{"unused", "unused images"},
	}
}

type findUnused struct{ paths []string }

func (o *findUnused) params() []Param { return []Param{pathsParam(&o.paths)} }

// Unused is the result of unused.
type Unused usage.Unused

// Text implements Result.
func (u Unused) Text() string {
	text := FileList{Files: u.Files}.Text()
	var out strings.Builder
	for _, entry := range u.Entries {
		out.WriteString(diag.Printable(fmt.Sprintf("%s: %s %s", entry.Place, entry.Kind, entry.Target)) + "\n")
	}
	return text + out.String()
}

func (o *findUnused) run(c *call) (Result, error) {
	if _, err := c.Changes(); err != nil {
		return nil, err
	}
	files, err := c.files(o.paths)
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
	all := Unused{Files: []string{}, Entries: []usage.Entry{}}
	for _, p := range projects {
		unused, err := usage.Find(c.ctx, p, byProject[p])
		if err != nil {
			return nil, err
		}
		all.Files, all.Entries = append(all.Files, unused.Files...), append(all.Entries, unused.Entries...)
	}
	return all, nil
}
