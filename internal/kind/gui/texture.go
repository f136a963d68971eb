package gui

import (
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Shown is the image that a node has in some layout.
type Shown struct{ ID, Atlas, Animation string }

// Textures returns what a scene's nodes show, those of its templates too, in each of its layouts.
func Textures(f *project.File) (all []Shown) {
	root, _ := f.Root() // a scene that cannot be read shows nothing
	for _, layout := range append([]string{""}, root.Keys("layouts")...) {
		nodes, _ := Expand(f, layout)
		for _, n := range nodes {
			if entry := n.Resource("texture"); entry.Exists() && usesResource(n.Kind(), "texture") {
				_, animation := cutName("texture", n.Source("texture").String("texture"))
				all = append(all, Shown{n.ID, entry.String("texture"), strings.TrimPrefix(animation, "/")})
			}
		}
	}
	return all
}

// Retexture has a node, stub or layout's node take its animation from another atlas, which the scene gets if need be.
func Retexture(s model.Scope, block document.Node, atlas string) {
	l, _ := listNamed("textures")
	_, animation := cutName("texture", block.String("texture"))
	block.Set("texture", l.ensure(s, atlas, document.Stem(atlas))+animation)
}
