// Package atlas knows the names that atlases and tile sources offer to sprites, and
// makes an atlas match the images in a folder.
package atlas

import (
	"github.com/refold/refold/internal/index"
)

// Reader tells the index of the animations that are not entries of an atlas or tile source.
type Reader struct{ index.Silent }

// Definitions implements index.Reader.
func (Reader) Definitions(_ *index.Index, kind index.Kind, in index.Scope) (index.Offer, bool) {
	switch {
	case kind != index.Animation:
	case in.Builtin == "/builtins/graphics/particle_blob.tilesource":
		return index.OfferOf(kind, in, "anim"), true
	}
	return index.Offer{}, false
}
