package project

import (
	"slices"
	"strings"
	"sync"
)

// builtins lists, by folder, files that ship or have shipped with Defold. The real set
// changes with every release, so a path that is not here is doubted, never refused.
var builtins = map[string]string{
	"assets/gltf":        "cube.gltf quad.gltf quad_2x2.gltf sphere.gltf",
	"assets/images/logo": "logo_256.png logo_blue_256.png logo_blue_512.png logo_blue_1024.png",
	"assets/meshes":      "cube.dae quad.dae quad_2x2.dae sphere.dae",
	"fonts": "default.font system_font.font system_font.material vera_mo_bd.ttf font.fp font.vp font.material font-singlelayer.fp " +
		"font-df.fp font-df.vp font-df.material font-df-singlelayer.fp font-df-ms.fp font-df-ms-singlelayer.fp " +
		"font-fnt.fp font-fnt.vp font-fnt.material label.material label-df.material label-fnt.material",
	"fonts/debug":       "always_on_top.font always_on_top_font.fp always_on_top_font.vp always_on_top_font.material",
	"graphics":          "default.texture_profiles particle_blob.png particle_blob.tilesource",
	"input":             "all.input_binding default.gamepads",
	"manifests/android": "AndroidManifest.xml dmengine.pro",
	"manifests/ios":     "Info.plist LaunchScreen.storyboardc PrivacyInfo.xcprivacy",
	"manifests/osx":     "Info.plist PrivacyInfo.xcprivacy",
	"manifests/web":     "dark_theme.css light_theme.css engine_template.html",
	"materials": "gui.fp gui.vp gui.material gui_paged_atlas.fp gui_paged_atlas.vp gui_paged_atlas.material " +
		"model.fp model.vp model.material model_instanced.vp model_instanced.material model_instanced_lit.material model_lit.material " +
		"model_skinned.vp model_skinned.material model_skinned_lit.material model_skinned_instanced.vp " +
		"model_skinned_instanced.material model_skinned_instanced_lit.material " +
		"particlefx.fp particlefx.vp particlefx.material particlefx_paged_atlas.material " +
		"sprite.fp sprite.vp sprite.material sprite_paged_atlas.fp sprite_paged_atlas.vp sprite_paged_atlas.material " +
		"tile_map.fp tile_map.vp tile_map.material skinning.glsl",
	"render":  "default.display_profiles default.render default.render_script",
	"scripts": "debugger.lua edn.lua mobdebug.lua socket.lua",
}

var builtinPaths = sync.OnceValue(func() []string {
	var paths []string
	for folder, names := range builtins {
		for name := range strings.FieldsSeq(names) {
			paths = append(paths, "/builtins/"+folder+"/"+name)
		}
	}
	slices.Sort(paths)
	return paths
})

// Builtins lists the known paths under /builtins. The caller must not change them.
func Builtins() []string { return builtinPaths() }

// builtin judges a path that no file answers to.
func builtin(resource string, otherwise Status) Resolution {
	if !strings.HasPrefix(strings.ToLower(resource), "/builtins/") {
		return Resolution{Status: otherwise}
	}
	if _, known := slices.BinarySearch(builtinPaths(), resource); known {
		return Resolution{Status: Builtin}
	}
	for _, known := range builtinPaths() {
		if strings.EqualFold(known, resource) {
			return Resolution{Status: WrongCase, Actual: known}
		}
	}
	return Resolution{Status: UnknownBuiltin}
}
