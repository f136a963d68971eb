package model

import (
	"fmt"

	"github.com/refold/refold/internal/document"
	"github.com/refold/refold/internal/field"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/value"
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
	"gui":     {"adjust_reference=parent"},
	"label":   {"size=128,32", "text=Label", "font=/builtins/fonts/default.font", "material=/builtins/fonts/label-df.material"},
	"mesh":    {"material=/builtins/materials/model.material"},
	"tilemap": {`layers+={"id":"layer1"}`},
	"tilesource": {"tile_width=16", "tile_height=16", "collision_groups=default", "extrude_borders=2",
		`animations+={"id":"anim","start_tile":1,"end_tile":1}`},
}

// Start gives a new file or embedded component the editor's starting values. Name is a file's base name.
func Start(root document.Node, kind *schema.Type, name string) error {
	root.Complete()
	extension := kind.Extension
	if kind.AliasOf != "" {
		extension = kind.AliasOf
	}
	assignments := field.Literals(startingValues[extension]...)
	if kind.Message().Field("name") != nil {
		assignments = append(assignments, field.Assign("name", value.Text(name)))
	}
	if err := (field.Input{}).SetAll(root, assignments); err != nil {
		return fmt.Errorf("starting values of %s: %w", extension, err)
	}
	return nil
}

// Unnamed is the name that the editor gives an embedded model, which has no file to be named after.
const Unnamed = "unnamed"
