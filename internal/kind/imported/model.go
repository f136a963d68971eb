package imported

import (
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

func modelOffer(kind index.Kind, in index.Scope) index.Offer {
	model, err := in.File.Model()
	if err != nil {
		return index.Offer{}
	}
	names, has := map[index.Kind][]string{index.Animation: model.Animations, "material": model.Materials, "mesh": model.Meshes}[kind]
	named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	offer := index.OfferOf(kind, in, named...)
	offer.Complete = has && len(named) == len(names) // Defold makes up names for the others
	return offer
}

// setOffer names each animation of a set after its file, and those of a set inside it SET/NAME.
func setOffer(in index.Scope, around []*project.File) index.Offer {
	const deepest = 4 // sets that each hold others several times would multiply without end
	if in.File == nil || len(around) > deepest || slices.Contains(around, in.File) {
		return index.Offer{}
	}
	offer := index.Offer{Complete: true}
	for _, path := range in.Block.Keys("animations") {
		names := []string{document.Stem(path)}
		if schema.Extension(path) == "animationset" {
			inner := setOffer(index.ScopeAt(in.File.Project(), path), append(around, in.File))
			names, offer.Complete = inner.Names(), offer.Complete && inner.Complete
			for i := range names {
				names[i] = document.Stem(path) + "/" + names[i]
			}
		}
		offer.Definitions = append(offer.Definitions, index.OfferOf(index.Animation, in, names...).Definitions...)
	}
	return offer
}
