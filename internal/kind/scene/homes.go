package scene

import (
	"slices"

	"github.com/refold/refold/internal/kind/model"
)

// Homes implements model.Keeper, for a collection. Components are left out, as their kinds are file types.
func (Family) Homes() []model.Home {
	return []model.Home{
		{Kind: "object", Path: []string{"instances"}, Extra: []string{"parent"}},
		{Kind: "object", Path: []string{"embedded_instances"}, Extra: []string{"parent"}},
		{Kind: "collection", Path: []string{"collection_instances"}},
	}
}

// IsEntryField reports whether a name means a component's entry in its object, even if its data has such a field too.
func IsEntryField(name string) bool { return slices.Contains(componentFields, name) }
