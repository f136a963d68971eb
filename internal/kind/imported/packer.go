package imported

import (
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// packedOffer offers the images of a .tpinfo in a scope, which may give them other names.
func packedOffer(kind index.Kind, in, info index.Scope, rename func(string) string) index.Offer {
	if info.File == nil {
		return index.Offer{}
	}
	type key struct{}
	var names []string
	for _, name := range project.Memo(info.File, key{}, packedSprites) {
		names = append(names, rename(name))
	}
	offer := index.OfferOf(kind, in, names...)
	offer.Complete = len(names) > 0
	return offer
}

// packedSprites returns no names for a file that does not parse.
func packedSprites(content []byte) (names []string) {
	tree, fault := pbtext.Parse(content)
	if fault != nil {
		return nil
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
	return names
}
