package usage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/store/project"
)

func refsOp() *verb.Op {
	return &verb.Op{
		Name: "refs", Group: verb.Looking, New: func() verb.Handler { return new(findUsers) },
		Summary: "List the places that use a file, anything in a folder, or a thing in a file",
		Details: "Without TARGET the file need not exist, so this also finds what a deleted file left behind.\n" +
			"With it, each line gives the place of the name itself, in Lua and inside embedded data too. A script has the\n" +
			"targets property:NAME, and game.project has action:NAME, group:NAME and message:NAME.",
		Examples: []string{"refs main/main.atlas", "refs images", "refs main/main.atlas player", "refs main/player.script property:speed"},
	}
}

type findUsers struct{ verb.Subject }

func (o *findUsers) Params() []verb.Param {
	return []verb.Param{
		verb.Text("path", &o.File, "a file or folder of the project").At("PATH").Alias("file"),
		verb.Text("target", &o.Target, "a thing in the file, such as player#sprite or property:speed").At("TARGET").Optional(),
	}
}

// References is the result of refs.
type References struct {
	References []Link `json:"references"`
}

// Text implements verb.Result.
func (r References) Text() string {
	var out strings.Builder
	for _, link := range r.References {
		place := link.String() + ":"
		if link.Target != "" && link.Target != link.Field {
			place += " " + link.Target + ":"
		}
		out.WriteString(diag.Printable(fmt.Sprintf("%s %s %s", place, link.Field, cmp.Or(link.Name, link.To))) + "\n")
	}
	return out.String()
}

func (o *findUsers) Run(c *verb.Call) (verb.Result, error) {
	p, resource, err := projectPath(c, o.File)
	if err != nil {
		return nil, err
	}
	if o.Target != "" && o.Target != "." {
		return o.usesOfThings(c, p, resource)
	}
	links, err := usersOf(c.Index, p, resource)
	if status := p.Resolve(resource); len(links) == 0 && !status.Usable() && status.Status != project.Folder && err == nil {
		err = c.At(p.Path(resource)).Errorf("nothing uses it, and %s", p.Explain(resource, status))
	}
	return References{links}, err
}

func (o *findUsers) usesOfThings(c *verb.Call, p *project.Project, resource string) (verb.Result, error) {
	f, err := p.Open(resource)
	if err != nil {
		return nil, err
	}
	things, err := o.definitions(c, f)
	if err != nil {
		return nil, err
	}
	links := []Link{}
	for _, d := range things {
		uses, err := c.Index.Uses(d)
		if err != nil {
			return nil, err
		}
		for _, u := range uses {
			links = append(links, linkToThing(u, d))
		}
	}
	slices.SortStableFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return References{slices.Compact(links)}, nil
}

// definitions returns what the target names: the things at an address, or else a name that the index knows by its kind.
func (o *findUsers) definitions(c *verb.Call, f *project.File) (found []index.Definition, err error) {
	if f.Type == nil {
		d, err := model.Named(c.Index, f, o.Target)
		return []index.Definition{d}, err
	}
	kind, name, _ := strings.Cut(o.Target, ":")
	if d, answer := c.Index.Lookup(index.Kind(kind), index.ScopeAt(f.Project(), f.Resource()), name); answer == index.Found {
		return []index.Definition{d}, nil
	}
	scope, err := c.Request(f, &o.Subject).Open()
	if err != nil {
		return nil, err
	}
	things, err := model.Resolve(scope, o.Target, true)
	for _, t := range things {
		if d, named := definitionOf(t); named {
			found = append(found, d)
		}
	}
	if err == nil && len(found) == 0 {
		err = things[0].Node.Errorf("nothing can refer to this %s by a name; without TARGET, refs lists what uses the file", things[0].Kind)
	}
	return found, err
}

// definitionOf looks through the stub that stands for a template's node in an outer scene.
func definitionOf(t model.Thing) (index.Definition, bool) {
	d, named := t.Definition()
	if named && d.Kind == index.Node {
		if uses := t.Index.Names(index.Site{File: t.Owner, Node: t.Node.Get("id")}); len(uses) > 0 {
			if inner, answer := t.Index.Resolve(uses[len(uses)-1]); answer == index.Found {
				return inner, true
			}
		}
	}
	return d, named
}
