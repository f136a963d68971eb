package model

import (
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// ASCII is the characters that a font has unless it says otherwise.
const ASCII = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"

// startingValues is what the editor puts in a new file or component, beyond the fields that are always written.
var startingValues = map[string][]string{
	"atlas":           {"extrude_borders=2"},
	"camera":          {"aspect_ratio=1", "fov=0.7854", "near_z=0.1", "far_z=1000"},
	"collisionobject": {"type=dynamic", "mass=1", "friction=0.1", "restitution=0.5", "group=default", "mask=default"},
	"display_profiles": {
		`profiles+={"name":"Landscape","qualifiers":[{"width":1280,"height":720}]}`,
		`profiles+={"name":"Portrait","qualifiers":[{"width":720,"height":1280}]}`,
	},
	"font": {"font=/builtins/fonts/vera_mo_bd.ttf", "material=/builtins/fonts/font-df.material", "size=15",
		"output_format=distance_field", "characters=" + ASCII},
	"gui":               {"adjust_reference=parent"},
	"label":             {"size=128,32", "text=Label", "font=/builtins/fonts/default.font", "material=/builtins/fonts/label-df.material"},
	"mesh":              {"material=/builtins/materials/model.material"},
	"particlefx":        {`emitters+={}`},
	"ambient_light":     {"color=1,1,1", "intensity=1"},
	"directional_light": {"color=1,1,1", "intensity=1"},
	"point_light":       {"color=1,1,1", "intensity=1", "range=10"},
	"spot_light":        {"color=1,1,1", "intensity=1", "range=10", "inner_cone_angle=0", "outer_cone_angle=45"},
	"tilemap":           {`layers+={"id":"layer1"}`},
	"tilesource": {"tile_width=16", "tile_height=16", "collision_groups=default", "extrude_borders=2",
		`animations+={"id":"anim","start_tile":1,"end_tile":1}`},
}

// EmitterStart is the editor's new emitter: a fountain of white blobs that fade in and out.
var EmitterStart = []string{
	"mode=loop", "duration=1", "space=world", "tile_source=/builtins/graphics/particle_blob.tilesource", "animation=anim",
	"material=/builtins/materials/particlefx.material", "blend_mode=add", "max_particle_count=128", "type=2dcone",
	"spawn_rate=50", "size_x=8", "size_y=12", "particle_life_time=2.5", "particle_speed=100", "particle_size=20",
	"particle_red=1", "particle_green=1", "particle_blue=1", "particle_alpha=1",
	"life_scale=1", "life_red=1", "life_green=1", "life_blue=1", "life_alpha=0:0,0.11:1,0.71:0.56,1:0",
}

// Start gives a new file or embedded component the editor's starting values. Name is the file's
// base name or the component's id, and given is what the user is about to set.
func Start(root document.Node, kind *schema.Type, name string, given []field.Assignment) error {
	root.Complete()
	extension := kind.Extension
	if kind.AliasOf != "" {
		extension = kind.AliasOf
	}
	assignments := field.Literals(startingValues[extension]...)
	if f := kind.Message().Field("name"); f != nil && f.Kind == schema.String && !f.Is(schema.Repeated) {
		assignments = append(assignments, field.Assign("name", value.Text(name)))
	}
	if _, body, found := field.Take(given, "type"); found && root.Is("CollisionObject") && !strings.HasSuffix(strings.ToLower(body.Text), "dynamic") {
		assignments = append(assignments, field.Literals("mass=0")...) // the editor writes a mass only for a dynamic body
	}
	err := field.Input{}.SetAll(root, assignments)
	if emitter := root.First("emitters"); emitter.Exists() && err == nil {
		err = field.Input{}.SetAll(emitter, field.Literals(EmitterStart...))
	}
	return err
}
