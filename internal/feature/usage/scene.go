package usage

import (
	"strings"

	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A guiResource is a font or texture, in the scene that has this file name.
type guiResource struct{ scene, kind, name string }

// A guiStudy is what one file says about the fonts and textures of scenes.
type guiStudy struct {
	shown      []guiResource
	incomplete bool // a template cannot be read, so its nodes may have anything
	makesText  bool // a script calls gui.new_text_node, whose nodes start with the scene's first font
}

// noteScene records what a scene's nodes show, in each layout and through its templates.
func (s *study) noteScene(f *project.File, root document.Node) {
	for _, layout := range append(root.Keys("layouts"), "") {
		nodes, err := gui.Expand(f, layout) // a scene that cannot be expanded is for check to report
		s.gui.incomplete = s.gui.incomplete || err != nil
		for _, node := range nodes {
			s.gui.incomplete = s.gui.incomplete || node.Fault != nil
			texture, animation, _ := strings.Cut(node.Source("texture").String("texture"), "/")
			if animation != "" {
				s.plays = append(s.plays, play{atlas: node.Resource("texture").String("texture"), name: animation})
			}
			font := node.Source("font").String("font")
			if font == "" && node.Kind() == "text" {
				font = firstFont(root)
			}
			s.gui.show(f, "texture", texture, node.Resource("texture"))
			s.gui.show(f, "font", font, node.Resource("font"))
		}
	}
}

// show marks the entry that a node names. A build merges templates by name, so the outer scene's namesake counts too.
func (g *guiStudy) show(outer *project.File, kind, name string, entry document.Node) {
	if name != "" {
		g.shown = append(g.shown, guiResource{outer.Name, kind, name})
	}
	if entry.Exists() {
		g.shown = append(g.shown, guiResource{entry.Document().Name, kind, entry.Key()})
	}
}

func firstFont(root document.Node) string {
	for font := range root.Each("fonts") {
		return font.Key()
	}
	return ""
}

// unusedInScene lists the fonts and textures that Defold builds and loads with a scene, although nothing shows them.
func unusedInScene(f *project.File, shown map[guiResource]bool, said *mentions, makesText bool) (entries []Entry) {
	root, err := f.Root()
	if err != nil {
		return nil
	}
	for n := range root.Children() {
		kind, name := strings.TrimSuffix(n.Name(), "s"), n.Key()
		if kind != "font" && kind != "texture" || makesText && kind == "font" && name == firstFont(root) {
			continue
		}
		if name != "" && !shown[guiResource{f.Name, kind, name}] && !said.name(name) {
			entries = append(entries, Entry{n.Finding().Place, kind, name})
		}
	}
	return entries
}
