package parts

import (
	"slices"
	"sync"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// The table is filled on first use, because its functions lead back to it.
var (
	tableOnce sync.Once
	table     map[string][]*part // by the file's message
)

// Of returns the family of a file type, and whether it has any parts.
func Of(kind *schema.Type) (Family, bool) {
	tableOnce.Do(func() { table = buildTable() })
	parts := table[kind.Message().Name]
	return Family{parts: parts}, parts != nil
}

func buildTable() map[string][]*part {
	attribute := &part{kind: "attribute", list: "attributes", key: "name", facts: []string{"semantic_type", "vector_type", "value"}}
	texture := &part{kind: "texture", list: "textures", key: "sampler", facts: []string{"texture"}}
	sampler := &part{kind: "sampler", list: "samplers", key: "name", start: []string{"wrap=clamp_to_edge", "filter=linear"},
		facts: []string{"wrap_u", "wrap_v", "filter_min", "filter_mag"}}
	modifier := &part{kind: "modifier", list: "modifiers", numbered: true, start: []string{"magnitude=0"}, facts: []string{"type", "magnitude"}}
	profile := &part{kind: "profile", list: "profiles", key: "name"}
	return map[string][]*part{
		"Atlas":      {atlasImage(), animation([]string{"playback=loop_forward"}, atlasFrame())},
		"TileSource": {animation([]string{"start_tile=1", "end_tile=1"})},
		"TPAtlas":    {animation([]string{"playback=loop_forward"})},
		"Tilemap":    {{kind: "layer", list: "layers", key: "id", facts: []string{"z", "is_visible"}, finish: arrangeLayer}},

		"CollisionObject": {shape()},
		"ParticleFX": {
			{kind: "emitter", list: "emitters", key: "id", start: model.EmitterStart, children: []*part{modifier, attribute},
				facts: []string{"mode", "tile_source", "animation", "position"}},
			modifier,
		},

		"Material": {constant("vertex_constants"), constant("fragment_constants"), sampler, attribute},
		"Compute":  {constant("constants"), sampler},
		"Sprite":   {{kind: "texture", list: "textures", key: "sampler", facts: texture.facts, implied: true}, attribute},
		"Model": {{kind: "material", list: "materials", key: "name", start: []string{"material=" + field.ModelMaterial},
			facts: []string{"material"}, children: []*part{texture, attribute}}},
		"Font":   {textStyle()},
		"Render": {{kind: "resource", list: "render_resources", key: "name", facts: []string{"path"}}},

		"InputBinding":    {trigger("key"), trigger("mouse"), trigger("gamepad"), trigger("touch"), trigger("text")},
		"DisplayProfiles": {profile},
		"TextureProfiles": {profile},
	}
}

// arrangeLayer puts a new layer where the editor would, by z, and leaves the others as they are.
func arrangeLayer(layer document.Node) {
	others := slices.DeleteFunc(layer.Parent().List("layers"), func(other document.Node) bool { return other == layer })
	if i := slices.IndexFunc(others, func(other document.Node) bool { return other.Float("z") > layer.Float("z") }); i >= 0 {
		document.Reorder(slices.Insert(others, i, layer))
	}
}
