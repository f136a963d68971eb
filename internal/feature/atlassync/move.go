package atlassync

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

func atlasMoveOp() *verb.Op {
	return &verb.Op{
		Name: "atlas move", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(atlasMove) },
		Synonyms: []string{"atlas split"},
		Summary:  "Move images and animations to another atlas, with what plays them",
		Details: "Sprites, emitters and GUI nodes are pointed at the other atlas, which is created if need be.\n" +
			"It is refused where one sprite or node would need both atlases, counting what Lua plays on it.",
		Examples: []string{"atlas move main/main.atlas coin main/items.atlas"},
	}
}

type atlasMove struct {
	verb.Subject
	names []string
	to    string
}

func (o *atlasMove) Params() []verb.Param {
	return []verb.Param{
		verb.Text("file", &o.File, "the atlas that has them").At("FROM").Alias("from"),
		verb.Texts("target", &o.names, "images and animations, by name; * matches many").At("NAME").Alias("name", "names", "targets"),
		verb.Text("to", &o.to, "the atlas to move them to").At("TO"),
		verb.Switch("force", &o.Force, "go on where something would need both atlases, and list those places"),
	}
}

func (o *atlasMove) Run(c *verb.Call) (verb.Result, error) {
	defer c.Index.RenameIn(index.Manner{Force: o.Force})()
	from, moved, err := o.entries(c)
	if err != nil {
		return nil, err
	}
	to, err := o.destination(c, from)
	if err != nil {
		return nil, err
	}
	if err := o.judgePlayers(c, from, moved); err != nil {
		return nil, err
	}
	var players []index.Use
	for _, d := range moved {
		uses, err := c.Index.UsesInFields(d)
		if err == nil {
			uses, err = index.Changeable(uses, "moved")
		}
		if err != nil {
			return nil, err
		}
		players = append(players, uses...)
	}
	for _, d := range moved {
		if err := followName(c, d, to); err != nil {
			return nil, err
		}
	}
	for _, d := range moved {
		if err := transfer(c, d, to); err != nil {
			return nil, err
		}
	}
	for _, u := range players {
		if err := repoint(c, u, from.Owner, to.File); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// entries returns the atlas and what is to leave it, in its own order.
func (o *atlasMove) entries(c *verb.Call) (from model.Scope, moved []index.Definition, err error) {
	if from, err = c.Scope(&o.Subject); err != nil {
		return from, nil, err
	} else if !from.Root.Is("Atlas") || from.File.Resource() == "" {
		return from, nil, from.File.Errorf("this is not an .atlas file of a project")
	}
	chosen := map[document.Node]bool{}
	for _, name := range o.names {
		if d, found := c.Index.Entry(index.Animation, index.Scope{File: from.File, Block: from.Root}, name); found {
			chosen[d.Node] = true
			continue
		}
		things, err := model.Resolve(from, name, false)
		if err != nil {
			return from, nil, err
		}
		for _, t := range things {
			if chosen[t.Node] = true; t.Node.Parent() != from.Root {
				return from, nil, t.Node.Errorf("only a whole animation or a single image can be moved; * matches all of them")
			}
		}
	}
	for entry := range from.Root.Children() {
		if d, named := index.DefinitionAt(from.File, entry); named && chosen[entry] {
			moved = append(moved, d)
		}
	}
	return from, moved, nil
}

// destination opens the other atlas. A new one gets the settings of the first, so that images keep their names and edges.
func (o *atlasMove) destination(c *verb.Call, from model.Scope) (index.Scope, error) {
	f, err := c.File(o.to)
	switch {
	case err != nil:
		return index.Scope{}, err
	case schema.Extension(f.Path) != "atlas" || c.IsFolder(f.Path):
		return index.Scope{}, f.Errorf("this is not an .atlas file; the other atlas comes last")
	case f == from.File || f.Resource() == "" || f.Project() != from.Project():
		return index.Scope{}, f.Errorf("this must be another atlas in the project of %s", from.File.Name)
	case !f.Exists():
		f.Create().CopyFrom(from.Root, "images", "animations")
	}
	root, err := f.Root()
	return index.Scope{File: f, Block: root}, err
}

// nameIn returns the name that an entry has in an atlas. That of an image depends on the atlas's rename_patterns.
func nameIn(d index.Definition, atlas document.Node) string {
	if d.Node.Name() == "images" {
		return index.NameAfter(atlas, d.Node.Key())
	}
	return d.Name
}

func followName(c *verb.Call, d index.Definition, to index.Scope) error {
	name := nameIn(d, to.Block)
	if name == d.Name {
		return nil
	}
	c.Notef("%s is called %s in %s, as the two atlases have different rename_patterns", d.Name, name, to.File.Name)
	return c.Index.Rename(d, name)
}

// transfer moves an entry, unless the other atlas has the very same.
func transfer(c *verb.Call, d index.Definition, to index.Scope) error {
	other, taken := c.Index.Entry(index.Animation, to, nameIn(d, to.Block))
	switch {
	case !taken:
		entry := to.Block.Append(d.Node.Name())
		entry.CopyFrom(d.Node)
		entry.Succeed(d.Node)
	case other.Node.Name() == d.Node.Name() && document.Same(other.Node, d.Node):
		d.Node.Remove()
	default:
		at := other.Node.Finding()
		at.Rule, at.Message = "duplicate-id", fmt.Sprintf("the name %q is already taken here, by something other than what %s has; rename one of the two first", other.Name, d.File.Name)
		return at
	}
	return nil
}

// repoint has the sprite, emitter or node that holds a use take its images from the other atlas.
func repoint(c *verb.Call, u index.Use, from, to *project.File) error {
	block := u.Node.Parent()
	if block.Is("GuiNode") {
		s, err := c.Request(u.File, &verb.Subject{}).Open()
		if err == nil && u.Certainty != index.Passive { // Defold never reads a passive one
			gui.Retexture(s, block, to.Resource())
		}
		return err
	}
	paths := []document.Node{block.Get("tile_set"), block.Get("tile_source")}
	for texture := range block.Each("textures") {
		paths = append(paths, texture.Get("texture"))
	}
	for _, path := range slices.DeleteFunc(paths, func(n document.Node) bool { return n.Text() != from.Resource() }) {
		path.SetValue(to.Resource())
	}
	return nil
}
