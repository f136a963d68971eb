package usage

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// This file has the uses in GUI scenes that no field of the scene spells, so that the index does not list them.

const fontKind, textureKind index.Kind = "font", "texture"

// inherited returns what a scene shows by default and through its templates, and whether one of those cannot be read.
func inherited(f *project.File) (things []thing, unsure bool) {
	if schema.Extension(f.Path) != "gui" {
		return nil, false
	}
	root, err := f.Root()
	if err != nil {
		return nil, true
	}
	for _, layout := range append(root.Keys("layouts"), "") {
		nodes, err := gui.Expand(f, layout) // a scene that cannot be expanded is for check to report
		unsure = unsure || err != nil
		for _, node := range nodes {
			unsure = unsure || node.Fault != nil
			font := node.Source("font").String("font")
			if font == "" && node.Kind() == "text" {
				things = append(things, thing{f, fontKind, root.First("fonts").Key()})
			}
			if !node.Inherited() {
				continue
			}
			// A build merges templates by name, so the outer scene's namesake counts too.
			texture, animation, _ := strings.Cut(node.Source("texture").String("texture"), "/")
			atlas := f.Project().Resolve(node.Resource("texture").String("texture")).File
			things = append(things, thing{f, fontKind, font}, thing{f, textureKind, texture}, thing{atlas, index.Animation, animation})
		}
	}
	return things, unsure
}

// startsNewText reports whether a font is the first of a scene whose script calls gui.new_text_node, which uses that one.
func (s *survey) startsNewText(font index.Definition) bool {
	if font.Node.Parent().First("fonts").Key() != font.Name {
		return false
	}
	scripts, _ := index.Reach([]*project.File{font.File}, func(f *project.File) []*project.File {
		return slices.DeleteFunc(s.usedFiles(f), func(used *project.File) bool { return !used.IsLua() })
	})
	return slices.ContainsFunc(scripts[1:], func(script *project.File) bool { return script.Mentions("new_text_node") })
}
