// Package atlas knows the names that atlases and tile sources offer to sprites, and
// makes an atlas match the images in a folder.
package atlas

import (
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Reader tells the index of the animations that are not entries of an atlas or tile source.
type Reader struct{ index.Silent }

// Definitions implements index.Reader.
func (Reader) Definitions(_ *index.Index, kind index.Kind, in index.Scope) (index.Offer, bool) {
	switch {
	case kind != index.Animation:
	case in.Builtin == "/builtins/graphics/particle_blob.tilesource":
		return index.OfferOf(kind, in, "anim"), true
	case in.Block.Is("TPAtlas"):
		names, complete := packedSprites(in.File.Project(), in.Block.String("file"))
		for i, name := range names {
			names[i] = index.Patterned(in.Block, name)
		}
		offer := index.OfferOf(kind, in, names...)
		offer.Complete = complete
		return offer, true
	}
	return index.Offer{}, false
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
