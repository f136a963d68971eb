package upgrade

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

func parse(name string, source []byte) *document.Document {
	return document.Parse(name, schema.TypeOf(name), source)
}

// upgraded also checks that the edited document says what its text does, and that a second run changes nothing.
func upgraded(t *testing.T, name string, source []byte) []byte {
	t.Helper()
	doc := parse(name, source)
	once, err := Apply(doc, likelySamplers(nil))
	if err != nil {
		t.Fatal(err)
	}
	again := parse(name, once)
	if !document.Same(doc.Root(), again.Root()) {
		t.Errorf("%s: the document and its text differ:\n%s", name, once)
	}
	if twice, err := Apply(again, likelySamplers(nil)); err != nil || !bytes.Equal(once, twice) {
		t.Errorf("%s: a second run gives %v:\n%s\nafter:\n%s", name, err, twice, once)
	}
	return once
}

func embedded(kind, own, data string) string {
	return fmt.Sprintf("embedded_components { id: 'c' type: %q data: %q %s }", kind, data, own)
}

func TestMigrations(t *testing.T) {
	const (
		spriteMaterial = " material: '/builtins/materials/sprite.material' "
		guiMaterial    = " material: '/builtins/materials/gui.material' "
		oldSprite      = "tile_set: '/a.atlas' default_animation: 'x'"
		newSprite      = "default_animation: 'x'" + spriteMaterial + "textures { sampler: 'texture_sampler' texture: '/a.atlas' }"
		static         = "type: COLLISION_OBJECT_TYPE_STATIC "
		unchanged      = "="
	)
	object := func(data string) string {
		return "name: 'n' scale_along_z: 0 embedded_instances { id: 'o' data: " + strconv.Quote(data) + " }"
	}
	cases := []struct{ name, before, after string }{
		{"texture.sprite", oldSprite, newSprite},
		{"textures win.sprite", "tile_set: '/old.atlas' " + newSprite, newSprite},
		{"two levels deep.collection", object(embedded("sprite", "", oldSprite)), object(embedded("sprite", "", newSprite))},
		{"unknown component.go", embedded("teleporter", "", oldSprite), unchanged},

		{"scale.collection", `name: 'n' property_resources: '/a'
			instances { id: 'a' children: ['go2', 'go10'] scale: 2 }
			collection_instances { id: 'b' scale: 2 scale3 { x: 1 y: 1 z: 1 } }
			embedded_instances { id: 'c' scale: 2 scale3 { x: 3 } component_properties { id: 'kept' } }`, `name: 'n' scale_along_z: 0
			instances { id: 'a' children: ['go10', 'go2'] scale3 { x: 2 y: 2 z: 2 } }
			collection_instances { id: 'b' scale3 { x: 2 y: 2 z: 2 } }
			embedded_instances { id: 'c' scale3 { x: 3 } component_properties { id: 'kept' } }`},
		{"overrides.go", `components { id: 's'
			properties { id: 'z' value: '5' type: PROPERTY_TYPE_NUMBER } properties { id: 'v' value: '1,2,.5' type: PROPERTY_TYPE_VECTOR3 }
			properties { id: 'h' value: '5' type: PROPERTY_TYPE_HASH } properties { id: 'bad' value: '1,5' type: PROPERTY_TYPE_NUMBER } }`, `components { id: 's'
			properties { id: 'z' value: '5.0' type: PROPERTY_TYPE_NUMBER } properties { id: 'v' value: '1.0, 2.0, 0.5' type: PROPERTY_TYPE_VECTOR3 }
			properties { id: 'h' value: '5' type: PROPERTY_TYPE_HASH } properties { id: 'bad' value: '1,5' type: PROPERTY_TYPE_NUMBER } }`},

		{"label scale.go", embedded("label", "", "size { x: 9 w: 1 } scale { x: 2 w: 0 }"), embedded("label", "scale { x: 2 }", "size { x: 9 }")},
		{"component scale wins.go", embedded("label", "scale { y: 3 }", "scale { x: 2 }"), embedded("label", "scale { y: 3 }", "")},
		{"own file.label", "size { w: 1 } scale { x: 2 w: 0 }", "size {} scale { x: 2 }"},
		{"material.model", "material: '/m.material' textures: '' textures: '/b.png'",
			"materials { name: 'default' material: '/m.material' textures { sampler: 'tex0' texture: '' } textures { sampler: 'tex1' texture: '/b.png' } }"},
		{"material.spinemodel", "", "material: '/defold-spine/assets/spine.material'"},

		{"repack.collisionobject", static + `mass: 5 embedded_collision_shape {
			shapes { shape_type: TYPE_SPHERE index: 4 count: 1 id_hash: 7 } shapes { shape_type: TYPE_BOX index: 0 count: 3 } data: [1, 2, 3, 9, 4] }`,
			static + `mass: 0 embedded_collision_shape {
			shapes { shape_type: TYPE_SPHERE index: 0 count: 1 } shapes { shape_type: TYPE_BOX index: 1 count: 3 } data: [4, 1, 2, 3] }`},
		{"mesh.collisionobject", static + `mass: 0 embedded_collision_shape {
			shapes { shape_type: TYPE_MESH index: 0 count: 0 mesh_index: 0 triangle_count: 2 } shapes { shape_type: TYPE_SPHERE index: 1 count: 1 } data: [9, 4] }`,
			static + `mass: 0 embedded_collision_shape {
			shapes { shape_type: TYPE_MESH index: 0 count: 0 mesh_index: 0 } shapes { shape_type: TYPE_SPHERE index: 0 count: 1 } data: 4 }`},
		{"out of range.collisionobject", "type: COLLISION_OBJECT_TYPE_DYNAMIC mass: 5 embedded_collision_shape { shapes { shape_type: TYPE_BOX index: 1 count: 3 } data: [1, 2, 3] }", unchanged},
		{"wrong count.collisionobject", "type: COLLISION_OBJECT_TYPE_SOFT mass: 5 embedded_collision_shape { shapes { shape_type: TYPE_BOX index: 0 count: 1 } data: [1, 2, 3] }", unchanged},

		{"properties.particlefx", `emitters {
			properties { key: EMITTER_KEY_SIZE_X points { x: 0 y: 0 t_x: 1 } } properties { key: EMITTER_KEY_SIZE_Y points { y: 0 } spread: 1 }
			particle_properties { key: PARTICLE_KEY_RED } particle_properties { key: PARTICLE_KEY_BLUE points { y: 0 t_y: 1 } }
			particle_properties { key: PARTICLE_KEY_GLOW } }`, `emitters { properties { key: EMITTER_KEY_SIZE_Y points { y: 0 } spread: 1 }
			particle_properties { key: PARTICLE_KEY_BLUE points { y: 0 t_y: 1 } } particle_properties { key: PARTICLE_KEY_GLOW } }`},
		{"order.tilemap", "layers { id: 'top' z: 1 cell { x: -1 y: 0 } cell { x: 2 y: 0 } cell { x: 5 y: -1 } } layers { id: 'b' z: 0 } layers { id: 'a' z: 0 }",
			`layers { id: 'b' z: 0 } layers { id: 'a' z: 0 } layers { id: 'top' z: 1 cell { x: 5 y: -1 } cell { x: 2 y: 0 } cell { x: -1 y: 0 } }
			material: '/builtins/materials/tile_map.material'`},
		{"order.tilesource", "convex_hull_points: 1 collision_groups: 'b' collision_groups: 'a' animations { id: 'z' } animations { id: 'y' }",
			"collision_groups: 'a' collision_groups: 'b' animations { id: 'y' } animations { id: 'z' }"},

		{"extra.font", "characters: 'ab' extra_characters: 'böö😀'", "characters: 'abö😀'"},
		{"ascii.font", "extra_characters: 'aé'", "characters: " + strconv.Quote(" !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~é")},
		{"not text.font", `extra_characters: '\377'`, unchanged},
		{"samplers.material", "textures: 'a' textures: 'b' textures: 'b' samplers { name: 'a' }", `samplers { name: 'a' } samplers { name: 'b'
			wrap_u: WRAP_MODE_CLAMP_TO_EDGE wrap_v: WRAP_MODE_CLAMP_TO_EDGE filter_min: FILTER_MODE_MIN_LINEAR filter_mag: FILTER_MODE_MAG_LINEAR }`},
		{"engine constant.material", "vertex_constants { type: CONSTANT_TYPE_VIEW value { x: 1 } }", "vertex_constants { type: CONSTANT_TYPE_VIEW }"},
		{"user constants.material", "vertex_constants { type: CONSTANT_TYPE_USER_MATRIX4 value {} value {} } vertex_constants { type: CONSTANT_TYPE_NEXT value {} }", unchanged},
		{"attributes.material", `attributes { element_count: 2 } attributes { element_count: 4 semantic_type: SEMANTIC_TYPE_WORLD_MATRIX }
			attributes { element_count: 2 vector_type: VECTOR_TYPE_VEC3 } attributes { element_count: 7 }`,
			`attributes { vector_type: VECTOR_TYPE_VEC2 } attributes { vector_type: VECTOR_TYPE_MAT2 semantic_type: SEMANTIC_TYPE_WORLD_MATRIX }
			attributes { vector_type: VECTOR_TYPE_VEC3 } attributes { element_count: 7 }`},
		{"materials.render", "render_resources { name: 'b' path: '/b.compute' } materials { name: 'a' material: '/a.material' novel: 1 }",
			"render_resources { name: 'a' path: '/a.material' novel: 1 } render_resources { name: 'b' path: '/b.compute' }"},
		{"compressors.texture_profiles", `profiles { platforms { formats { compression_level: BEST }
			formats { compression_level: HIGH compression_type: COMPRESSION_TYPE_BASIS_UASTC } formats { compression_type: COMPRESSION_TYPE_ASTC }
			formats { compression_level: BEST compressor: 'Mine' } } }`, `profiles { platforms { formats { compressor: 'Uncompressed' compressor_preset: 'UNCOMPRESSED' }
			formats { compressor: 'BasisU' compressor_preset: 'BASISU_HIGH' } formats { compressor: 'ASTC' compressor_preset: 'ASTC_QUALITY_10' }
			formats { compression_level: BEST compressor: 'Mine' } } }`},

		{"scene.gui", "background_color { x: 1 } resources { name: 'b' path: '/b' } spine_scenes { name: 'a' spine_scene: '/a.spinescene' }",
			guiMaterial + "resources { name: 'a' path: '/a.spinescene' } resources { name: 'b' path: '/b' }"},
		{"nodes.gui", `nodes { id: 'box' position { x: 1 w: 1 } size { x: 5 } color { w: 0.5 } texture: 'a/b' size_mode: SIZE_MODE_AUTO font: 'f' spine_skin: 's' novel: 1 }
			nodes { id: 'plain' type: TYPE_PIE size { x: 5 w: 1 } size_mode: SIZE_MODE_AUTO color { w: 0.5 } alpha: 0.25 }
			nodes { id: 'text' type: TYPE_TEXT size { x: 5 } size_mode: SIZE_MODE_AUTO outline { w: 0 } shadow { x: 1 w: 0.5 } }
			nodes { id: 'fx' type: TYPE_PARTICLEFX size { x: 1 } } nodes { id: 't' type: TYPE_TEMPLATE size { x: 1 } template: '/t.gui' }`,
			guiMaterial + `nodes { id: 'box' type: TYPE_BOX position { x: 1 } alpha: 0.5 texture: 'a/b' size_mode: SIZE_MODE_AUTO novel: 1 }
			nodes { id: 'plain' type: TYPE_PIE size { x: 5 } size_mode: SIZE_MODE_AUTO alpha: 0.25 }
			nodes { id: 'text' type: TYPE_TEXT size { x: 5 } outline_alpha: 0 shadow { x: 1 } shadow_alpha: 0.5 }
			nodes { id: 'fx' type: TYPE_PARTICLEFX size_mode: SIZE_MODE_AUTO } nodes { id: 't' type: TYPE_TEMPLATE template: '/t.gui' }`},
		{"extensions.gui", guiMaterial + `background_color { novel: 1 } nodes { id: 'a' type: TYPE_SPINE spine_scene: 's' size { x: 1 } }
			nodes { id: 'b' type: TYPE_CUSTOM custom_type: 5 text: 't' } nodes { id: 'c' type: TYPE_VIDEO texture: 't' }`, unchanged},
		{"overrides.gui", `nodes { id: 't/a' template_node_child: true size { x: 5 } alpha: 0.5 layer: 'l' overridden_fields: [99, 38, 30] novel: 1 }
			nodes { id: 'b' } layouts { name: 'L' nodes { id: 'b' position { x: 1 w: 1 } layer: 'l' overridden_fields: 1 } nodes { id: 'idle' layer: 'l' }
			nodes { id: 't/a' overridden_fields: 38 } }`,
			guiMaterial + `nodes { id: 't/a' type: TYPE_BOX template_node_child: true size { x: 5 } alpha: 0.5 overridden_fields: [4, 30, 38, 99] novel: 1 }
			nodes { id: 'b' type: TYPE_BOX } layouts { name: 'L' nodes { id: 't/a' type: TYPE_BOX overridden_fields: 38 }
			nodes { id: 'b' type: TYPE_BOX position { x: 1 } overridden_fields: 1 } }`},
		{"order.gui", "nodes { id: 'child' parent: 'a' } nodes { id: 'lost' parent: 'gone' } nodes { id: 'a' } nodes { id: 'b' }", guiMaterial +
			"nodes { id: 'lost' type: 0 parent: 'gone' } nodes { id: 'a' type: 0 } nodes { id: 'child' type: 0 parent: 'a' } nodes { id: 'b' type: 0 }"},
		{"cycle.gui", guiMaterial + "nodes { id: 'a' type: 0 parent: 'b' } nodes { id: 'b' type: 0 parent: 'a' } nodes { id: 'c' type: 0 }", unchanged},
		{"twins.gui", guiMaterial + "nodes { id: 'a' type: 0 parent: 'a' } nodes { id: 'b' type: 0 } nodes { id: 'a' type: 0 }", unchanged},
		{"given twice.gui", "nodes { position { w: 1 } position { x: 2 w: 3 } text: 'a' text: 'b' }", guiMaterial + "nodes { type: 0 position { x: 2 } }"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if c.after == unchanged {
				c.after = c.before
			}
			want, err := parse(c.name, []byte(c.after)).Format()
			if got := upgraded(t, c.name, []byte(c.before)); err != nil || !bytes.Equal(got, want) {
				t.Errorf("got:\n%s\nwant:\n%s\n%v", got, want, err)
			}
			// Every comment must survive, whatever becomes of the field beside it.
			commented := strings.NewReplacer(" { ", " { # note\r\n", " } ", " } # note\r\n").Replace(c.before) + "\r\n"
			if strings.Contains(c.before, `data: "`) {
				return
			}
			if got := upgraded(t, c.name, []byte(commented)); bytes.Count(got, []byte("# note")) != strings.Count(commented, "# note") {
				t.Errorf("comments were lost:\n%s", got)
			}
		})
	}
}

func TestWrongValueIsNotMigratedAway(t *testing.T) {
	doc := parse("a.collisionobject", []byte("type: COLLISION_OBJECT_TYPE_STATIC\nmass: heavy\n"))
	if _, err := Apply(doc, likelySamplers(nil)); err == nil || !strings.Contains(err.Error(), "a.collisionobject:2") || doc.Edited() {
		t.Errorf("got %v, edited %v", err, doc.Edited())
	}
}

func BenchmarkReversedLists(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		var cells, nodes strings.Builder
		for i := count; i > 0; i-- {
			fmt.Fprintf(&cells, "cell { x: %d y: 0 tile: 1 }\n", i)
			fmt.Fprintf(&nodes, "nodes { id: 'n%d' parent: 'n%d' position { w: 1 } font: 'f' }\n", i, i-1)
		}
		for name, source := range map[string]string{"a.tilemap": "layers {" + cells.String() + "}", "a.gui": nodes.String()} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					if _, err := Apply(parse(name, []byte(source)), likelySamplers(nil)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
