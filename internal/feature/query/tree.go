package query

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
)

func treeOp() *verb.Op {
	return &verb.Op{
		Name: "tree", Group: verb.Looking, New: func() verb.Handler { return new(tree) },
		Synonyms: []string{"ls", "list"},
		Summary:  "Outline a file: its targets, hierarchy, references and overrides",
		Details:  "Each line starts with a target that the other verbs accept.\nFor Lua, it lists properties, owners and messages.",
		Examples: []string{"tree main/main.collection", "tree main/main.collection player --expand", "tree main/player.script"},
	}
}

type tree struct {
	verb.Subject
	expand bool
}

func (o *tree) Params() []verb.Param {
	file := o.FileParam()
	file.Help = "the file; deps game.project lists those that the game uses"
	return []verb.Param{file, o.TargetParam().Optional(), verb.Switch("expand", &o.expand, "open referenced files too")}
}

// Outline is the result of tree: the file, or one thing in it.
type Outline struct {
	Target    string           `json:"target"`
	Kind      string           `json:"kind"`
	File      string           `json:"file"`
	Fields    value.Value      `json:"fields"`
	Overrides []model.Override `json:"overrides,omitempty"`
	Children  []Outline        `json:"children,omitempty"`
}

// fileFacts is what the first line of an outline shows of the file's own fields.
var fileFacts = []string{"name", "script", "texture", "default_animation", "text", "type", "group", "mask", "prototype", "collection",
	"sound", "mesh", "image", "tile_set", "collision_shape", "font", "vertex_program", "fragment_program"}

func (o *tree) Run(c *verb.Call) (verb.Result, error) {
	if f := c.SettingsFile(&o.Subject); f != nil {
		return o.settings(f)
	} else if f, err := c.File(o.File); err == nil && f.IsLua() {
		return o.script(c, f)
	}
	s, err := c.Scope(&o.Subject)
	if err != nil {
		return nil, err
	}
	chosen, err := model.Resolve(s, o.Target, true)
	if err != nil {
		return nil, err
	}
	root := s.Itself()
	root.Facts = model.Facts(s.Root, fileFacts...)
	if root.Children, err = s.Family().Outline(s, o.expand || !chosen[0].IsFile()); err != nil {
		return nil, err
	}
	if !chosen[0].IsFile() {
		wanted := map[string]bool{}
		for _, t := range chosen {
			wanted[t.Kind+" "+t.Address] = true
		}
		root.Children = subtrees(root.Children, wanted)
	}
	return outlineOf(root), nil
}

func subtrees(things []model.Thing, wanted map[string]bool) (found []model.Thing) {
	for _, t := range things {
		if wanted[t.Kind+" "+t.Address] {
			found = append(found, t)
		} else {
			found = append(found, subtrees(t.Children, wanted)...)
		}
	}
	return found
}

func outlineOf(t model.Thing) Outline {
	o := Outline{Target: t.Address, Kind: t.Kind, File: t.Owner.Name, Fields: value.ObjectOf(t.Facts...), Overrides: t.Overrides}
	for _, child := range t.Children {
		o.Children = append(o.Children, outlineOf(child))
	}
	return o
}

// Text implements verb.Result.
func (o Outline) Text() string {
	var out strings.Builder
	o.Target = o.File
	o.write(&out, 0)
	return out.String()
}

func (o Outline) write(out *strings.Builder, depth int) {
	indent := verb.Indentation(depth)
	fmt.Fprintf(out, "%s%s  %s", indent, diag.Printable(o.Target), diag.Printable(o.Kind))
	for _, m := range o.Fields.Members {
		fmt.Fprintf(out, "  %s=%s", m.Name, verb.Brief(m.Value))
	}
	out.WriteByte('\n')
	for _, override := range o.Overrides {
		fmt.Fprintf(out, "%s  override %s %s=%s\n", indent, diag.Printable(override.Target), diag.Printable(override.Name), verb.Brief(value.Text(override.Value)))
	}
	for _, child := range o.Children {
		child.write(out, depth+1)
	}
}
