package parts

import (
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/font"
	"github.com/refold/refold/internal/schema"
)

// Reader tells the index of the names that materials and fonts have without listing them.
type Reader struct{ index.Silent }

// Definitions implements index.Reader.
func (Reader) Definitions(_ *index.Index, kind index.Kind, in index.Scope) (index.Offer, bool) {
	switch {
	case kind == "style" && (in.Block.Is("Font") || schema.Extension(in.Builtin) == "font"):
		return index.OfferOf(kind, in, font.UnlistedStyles(in.Block)...), true
	case kind != index.Sampler:
	case strings.HasPrefix(in.Builtin, "/builtins/materials/sprite"):
		return index.OfferOf(kind, in, "texture_sampler"), true
	case strings.HasPrefix(in.Builtin, "/builtins/materials/model"):
		return index.OfferOf(kind, in, "tex0"), true
	case !in.Block.Has("samplers") && !in.Block.Has("textures"):
		// A material with no samplers takes textures in order, whatever they are called.
		return index.Offer{}, true
	}
	return index.Offer{}, false
}
