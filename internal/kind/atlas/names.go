// Package atlas knows the names that atlases and tile sources offer to sprites, and
// makes an atlas match the images in a folder.
package atlas

import (
	"strings"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// ImageName returns the animation name that an image has at the top level of an atlas.
func ImageName(atlas document.Node, path string) string {
	return rename(atlas.String("rename_patterns"), document.Stem(path))
}

// rename applies comma-separated search=replace pairs in turn.
func rename(patterns, name string) string {
	for pair := range strings.SplitSeq(patterns, ",") {
		if search, replacement, ok := strings.Cut(strings.TrimSpace(pair), "="); ok && search != "" {
			name = strings.ReplaceAll(name, search, replacement)
		}
	}
	return name
}

// Animations returns the names that an atlas, tile source or TexturePacker atlas offers:
// its animations, then its images, duplicates included. Complete is false when there may
// be more: for another type of file, or when a .tpinfo cannot be read.
func Animations(p *project.Project, root document.Node) (names []string, complete bool) {
	if !root.Exists() {
		return nil, false
	}
	kind := root.Document().Type.Extension
	if kind != "atlas" && kind != "tpatlas" && !root.Is("TileSource") {
		return nil, false
	}
	for animation := range root.Each("animations") {
		names = append(names, animation.String("id"))
	}
	patterns := root.String("rename_patterns")
	if kind == "tpatlas" {
		sprites, complete := packedSprites(p, root.String("file"))
		for _, sprite := range sprites {
			names = append(names, rename(patterns, sprite))
		}
		return names, complete
	}
	for image := range root.Each("images") {
		if path := image.String("image"); path != "" {
			names = append(names, rename(patterns, document.Stem(path)))
		}
	}
	return names, true
}

// packedSprites returns the names of the images that a .tpinfo describes.
func packedSprites(p *project.Project, resource string) (names []string, ok bool) {
	f, err := p.Open(resource)
	if err != nil {
		return nil, false
	}
	src, err := f.Bytes()
	if err != nil {
		return nil, false
	}
	tree, fault := pbtext.Parse(src)
	if fault != nil {
		return nil, false
	}
	level := []pbtext.ID{pbtext.Root}
	for _, name := range []string{"pages", "sprites", "name"} {
		var below []pbtext.ID
		for _, block := range level {
			for id := tree.First(block); id != pbtext.Root; id = tree.Next(id) {
				if tree.HasName(id, name) {
					below = append(below, id)
				}
			}
		}
		level = below
	}
	for _, id := range level {
		if tree.Kind(id) == pbtext.String {
			names = append(names, string(tree.Value(id)))
		}
	}
	return names, true
}
