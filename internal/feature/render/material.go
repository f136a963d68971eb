package render

import (
	"strings"

	"github.com/refold/refold/internal/feature/render/raster"
)

// A material is the little of one that can be shown without running its shaders.
type material struct {
	sharp  bool
	tint   raster.Colour
	custom bool // it has shaders of its own
}

func isBuiltIn(path string) bool { return strings.HasPrefix(path, "/builtins/") }

func (a *assets) material(path string) (material, error) {
	return a.materials.get(path, func() (material, error) {
		m := material{sharp: a.setting("graphics.default_texture_mag_filter") == "nearest", tint: raster.Colour{1, 1, 1, 1}}
		if path == "" || isBuiltIn(path) {
			return m, nil
		}
		root, err := a.load(path, "Material")
		if err != nil {
			return m, err
		}
		if sampler := root.First("samplers"); sampler.Exists() && sampler.String("filter_mag") != "FILTER_MODE_MAG_DEFAULT" {
			m.sharp = sampler.String("filter_mag") == "FILTER_MODE_MAG_NEAREST"
		}
		m.custom = !isBuiltIn(root.String("vertex_program")) || !isBuiltIn(root.String("fragment_program"))
		if tint := root.Find("fragment_constants", "tint").First("value"); tint.Exists() && isBuiltIn(root.String("fragment_program")) {
			m.tint = raster.Colour{tint.Float("x"), tint.Float("y"), tint.Float("z"), tint.Float("w")}
		}
		return m, nil
	})
}

// style returns how a target with that material and blend mode is painted.
func (d *drawing) style(t *Target, materialPath, blendMode string) *raster.Style {
	m, err := d.material(materialPath)
	if err != nil {
		d.notes.add(t.Address, "drawn with the built-in material: "+err.Error())
	} else if m.custom && !t.Hidden && d.notes.add(t.Address, "drawn without the shaders of "+materialPath) {
		d.tag(t, "custom shader", markerTag) // once for each material, or markers would hide a whole level
	}
	style := &raster.Style{Colour: m.tint, Sharp: m.sharp}
	switch blendMode {
	case "BLEND_MODE_ADD", "BLEND_MODE_ADD_ALPHA":
		style.Blend = raster.Add
	case "BLEND_MODE_MULT":
		style.Blend = raster.Multiply
	case "BLEND_MODE_SCREEN":
		style.Blend = raster.Screen
	}
	return style
}
