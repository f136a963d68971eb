// Package imported knows the names inside the files that other tools export: Spine, TexturePacker and glTF.
package imported

import (
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/gltf"
)

// The kinds of name that only such files have.
const (
	Skin  index.Kind = "skin"
	Bone  index.Kind = "bone"
	Slot  index.Kind = "slot"
	Frame index.Kind = "frame"
)

// Reader tells the index of those names.
type Reader struct{ index.Silent }

// Names implements index.Reader.
func (Reader) Names(_ *index.Index, at index.Site) []index.Use {
	if animation := at.Node.Parent(); animation.Is("TPAnimation") {
		return []index.Use{index.Whole(at, Frame, index.ScopeAt(at.File.Project(), animation.Parent().String("file")))}
	}
	return nil
}

// Definitions implements index.Reader.
func (Reader) Definitions(_ *index.Index, kind index.Kind, in index.Scope) (index.Offer, bool) {
	switch {
	case in.File == nil:
	case in.Block.Is("SpineScene"):
		return skeletonOffer(kind, in), true
	case in.Block.Is("AnimationSet") && kind == index.Animation:
		return setOffer(in, nil), true
	case gltf.IsModel(in.File.Path):
		return modelOffer(kind, in), true
	case kind == Frame && schema.Extension(in.File.Path) == "tpinfo":
		return packedOffer(kind, in, in, func(name string) string { return name }), true
	case kind == index.Animation && in.Block.Is("TPAtlas"):
		info := index.ScopeAt(in.File.Project(), in.Block.String("file"))
		return packedOffer(kind, in, info, func(name string) string { return index.Patterned(in.Block, name) }), true
	}
	return index.Offer{}, false
}
