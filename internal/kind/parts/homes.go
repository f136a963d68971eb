package parts

import (
	"slices"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
)

// Homes implements model.Keeper.
func (f Family) Homes() []model.Home { return homesOf(f.parts, nil) }

func homesOf(parts []*part, above []string) (homes []model.Home) {
	for _, p := range parts {
		path := slices.DeleteFunc(slices.Concat(above, []string{p.within, p.list}), func(name string) bool { return name == "" })
		for _, kind := range p.kinds() {
			switch home := (model.Home{Kind: kind, Path: path}); {
			case kind == anyShape:
			case p.kindOf != nil:
				home.Is, home.Start = func(entry document.Node) bool { return p.kindOf(entry) == kind }, []string{"shape_type=" + kind}
				homes = append(homes, home, model.Home{Kind: anyShape, Path: path, Is: home.Is, Start: home.Start})
			default:
				if p.kind == "constant" {
					home.Extra = []string{stageField}
				}
				homes = append(homes, home)
			}
		}
		homes = append(homes, homesOf(p.children, path)...)
	}
	return homes
}
