package imported

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// DefaultSkin is the skin that files choose by leaving the name empty. Only Lua may spell it.
const DefaultSkin = "default"

// A skeleton is the names in a Spine JSON file.
type skeleton struct {
	names   map[index.Kind][]string
	regions []string
}

// skeletonOf returns nil for a binary skeleton, and for one that cannot be read.
func skeletonOf(scene index.Scope) *skeleton {
	f := scene.File.Project().Resolve(scene.Block.String("spine_json")).File
	if f == nil || schema.Extension(f.Path) == "skel" {
		return nil
	}
	type key struct{}
	return project.Memo(f, key{}, readSkeleton)
}

func skeletonOffer(kind index.Kind, scene index.Scope) index.Offer {
	if s := skeletonOf(scene); s != nil {
		if names, has := s.names[kind]; has {
			return index.OfferOf(kind, scene, names...)
		}
	}
	return index.Offer{}
}

// Regions returns the images that a Spine scene's skeleton needs from its atlas, sorted. The caller must not change them.
func Regions(scene index.Scope) []string {
	if s := skeletonOf(scene); s != nil {
		return s.regions
	}
	return nil
}

type attachment struct {
	Type, Name, Path string
	Sequence         *struct {
		Count, Digits int
		Start         *int
	}
}

func readSkeleton(content []byte) *skeleton {
	type named struct{ Name string }
	var file struct {
		Bones, Slots []named
		Animations   map[string]struct{}
		Skins        []struct {
			Name        string
			Attachments map[string]map[string]attachment
		}
	}
	if json.Unmarshal(text.DecodeUnicode(content), &file) != nil || len(file.Bones) == 0 {
		return nil
	}
	s := &skeleton{names: map[index.Kind][]string{index.Animation: slices.Sorted(maps.Keys(file.Animations)), Skin: nil, Slot: nil}}
	for kind, list := range map[index.Kind][]named{Bone: file.Bones, Slot: file.Slots} {
		for _, item := range list {
			s.names[kind] = append(s.names[kind], item.Name)
		}
	}
	regions := map[string]bool{}
	for _, skin := range file.Skins {
		if skin.Name != DefaultSkin {
			s.names[Skin] = append(s.names[Skin], skin.Name)
		}
		for _, slot := range skin.Attachments {
			for key, a := range slot {
				a.addRegions(key, regions)
			}
		}
	}
	s.regions = slices.Sorted(maps.Keys(regions))
	return s
}

func (a attachment) addRegions(key string, regions map[string]bool) {
	const mostRegions, mostDigits = 100_000, 20
	name := cmp.Or(a.Path, a.Name, key)
	switch {
	case !slices.Contains([]string{"", "region", "mesh", "linkedmesh"}, a.Type):
	case a.Sequence == nil:
		regions[name] = true
	default:
		start := *cmp.Or(a.Sequence.Start, new(1))
		for i := 0; i < a.Sequence.Count && len(regions) < mostRegions; i++ {
			regions[fmt.Sprintf("%s%0*d", name, min(max(a.Sequence.Digits, 0), mostDigits), start+i)] = true
		}
	}
}
