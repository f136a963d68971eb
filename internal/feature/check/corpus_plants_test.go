package check_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var notPlanted = map[string]string{
	"unreadable":        "no edit of a file's text causes it",
	"too-large":         "it belongs to a whole chain of templates, not to one line",
	"missing-skin":      "it belongs to types that few projects of the corpus have",
	"missing-frame":     "it belongs to types that few projects of the corpus have",
	"library-collision": "the corpus has no fetched library",
	"library-version":   "the corpus has no fetched library",
	"unfetched-library": "its finding is on a dependency's line, and not where the path is",
	"fnt-format":        "the corpus has no .fnt file",
	"shared-name":       "its finding is in either of two collections",
}

const (
	scenes   = "collection go"
	anyTyped = "collection go gui atlas tilesource tilemap particlefx material font model collisionobject input_binding render"

	// aPath has the groups 1 the field, 2 the path, 3 its folder and 4 its name.
	aPath = `\b((?:prototype|component|collection|image|material|tile_set|tile_source|texture|font|script|template|sound|mesh|collision_shape|vertex_program): ')` +
		`(?P<path>(/[^"\\\n]+)/([^"\\/\n]+))`
	// These match the opening line of an entry. A new entry goes in before it.
	anInstance = `^(?:embedded_|collection_)?instances \{`
	aComponent = `^(?:embedded_)?components \{`
	aNode      = `^nodes \{`

	sphere = `embedded_collision_shape { shapes { shape_type: TYPE_SPHERE position {} rotation {} index: 0 count: 1 } data: 4 }`
	body   = `mass: 1 friction: 0 restitution: 0 group: "" `

	meshBody = body + `type: COLLISION_OBJECT_TYPE_STATIC embedded_collision_shape { shapes { shape_type: TYPE_MESH position {} rotation {} index: 0 count: 0 } }`
)

func is2D(s site) bool { return !strings.Contains(s.project.files["game.project"], "type = 3D") }

func has(part string) func(site) bool {
	return func(s site) bool { return strings.Contains(s.text(), part) }
}

func lacks(part string) func(site) bool {
	return func(s site) bool { return !strings.Contains(s.text(), part) }
}

func isBootstrap(s site) bool {
	return strings.Contains(s.project.files["game.project"], "main_collection = /"+s.file+"c")
}

// hasNoLibraries is true where every atlas and script can be read, as no library is fetched.
func hasNoLibraries(s site) bool {
	return !strings.Contains(s.project.files["game.project"], "dependencies")
}

// object is a new embedded object with more fields, before the entry that was matched.
func object(fields string) string {
	return "embedded_instances {\n  data: \"\"\n  " + fields + "\n}\n${0}"
}

func component(kind, data string) string {
	return fmt.Sprintf("embedded_components {\n  id: \"planted\"\n  ‸type: %q data: %q\n}\n${0}", kind, data)
}

func node(fields string) string { return "nodes {\n  " + fields + "\n}\n${0}" }

func hull(points ...int) string {
	text := "‸shape_type: TYPE_HULL\n"
	for xy := range slices.Chunk(points, 2) {
		text += fmt.Sprintf("data: %d\ndata: %d\ndata: 0\n", xy[0], xy[1])
	}
	return text
}

func numbered(format string, count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

var (
	dynamicObject = map[string]string{
		"planted.go":              `components { id: "body" component: "/planted.collisionobject" }`,
		"planted.collisionobject": "type: COLLISION_OBJECT_TYPE_DYNAMIC " + body + sphere,
	}
	namesGroups = regexp.MustCompile(`\b(mask|collision_groups): |COLLISION_OBJECT_TYPE`)
)

func hasNoPhysics(s site) bool {
	for name, content := range s.project.files {
		if !strings.HasSuffix(name, ".png") && namesGroups.MatchString(content) {
			return false
		}
	}
	return true
}

var plants = []plant{
	{rule: "font-style", in: "font", find: `^size: `, put: `‸styles { name: "a" markup: "</ul>" }` + "\n${0}"},
	{rule: "missing-style", in: "go", find: aComponent,
		put: component("label", `size {} font: "/builtins/fonts/default.font" material: "/builtins/fonts/label-df.material" style: "whisper"`)},
	{rule: "vector-material", in: "font", find: `^material: .*`, put: `‸material: "/builtins/fonts/font-vector.material"`},
	{rule: "mesh-shape-2d", in: "go", find: aComponent, only: is2D, put: component("collisionobject", meshBody)},
	{rule: "missing-mesh", in: "go", find: aComponent, only: func(s site) bool { return !is2D(s) }, put: component("collisionobject", meshBody)},
	{rule: "removed-from-defold", in: "gui", find: `^  font: "/.*`, put: `‸  font: "/builtins/fonts/system_font.font"`},
	{rule: "not-in-release", in: "font", find: `^size: `, put: "‸runtime: true\n${0}", files: map[string]string{".refold.ini": "[defold]\nversion = 1.13\n"}},
	// Text and schema.
	{rule: "syntax", in: anyTyped, find: `^\w+ \{`, put: "‸<<<<<<< HEAD\n=======\n>>>>>>> other\n${0}"},
	{rule: "syntax", in: anyTyped, find: `^\w+ \{`, put: "‸// a comment\n${0}"},
	{rule: "syntax", in: anyTyped, find: `\b([xy]: -?\d+)\.(\d+)`, put: "‸${1},${2}"},
	{rule: "syntax", in: "collection", find: `^(  " +[xy]: -?\d+)\.(\d+\\\\n)`, put: "‸${1},${2}"},
	{rule: "syntax", in: anyTyped, find: `^(  id: "\w)(\w+")`, put: "‸${1}\n${2}"},
	{rule: "doubled-backslash", in: "collection", find: `^  "\\"\\n"$`, put: `‸  "\"\\n"`},
	{rule: "byte-order-mark", in: anyTyped, find: `\A`, put: "‸\uFEFF"},
	{rule: "value-type", in: anyTyped, find: `\b([xy]): -?[\d.]+(?:E-?\d+)?`, put: "‸${1}: high"},
	{rule: "value-type", in: "tilesource font", find: `^(?:tile_width|size): \d+`, put: "‸${0}.5"},
	{rule: "missing-field", in: "go", find: `^(components \{\n  id: .*\n)  component: .*\n`, put: "‸${1}"},
	{rule: "misspelled-field", in: anyTyped, find: `\bposition \{`, put: "‸posiiton {"},
	{rule: "misspelled-field", in: anyTyped, find: `\bmaterial: `, put: "‸materail: "},
	{rule: "misspelled-enum", in: anyTyped, find: `(: (?:BLEND_MODE|PLAYBACK|COLLISION_OBJECT_TYPE|PIVOT)_\w{3,})\w`, put: "‸${1}"},
	{rule: "unknown-field", in: anyTyped, find: `\b(?:position|size) \{`, put: "‸glow_radius: 2 ${0}"},
	{rule: "unknown-enum", in: anyTyped, find: `: BLEND_MODE_\w+`, put: "‸: BLEND_MODE_LUMINOSITY"},
	{rule: "duplicate-field", in: anyTyped, find: `\b([xy]): -?\d`, put: "‸${1}: 1 ${0}"},
	{rule: "runtime-field", in: "collection", find: anInstance, put: "‸property_resources: \"planted\"\n${0}"},

	// References.
	{rule: "missing-file", in: anyTyped, find: aPath, put: "‸${1}${3}/gone/${4}"},
	{rule: "missing-file", in: scenes, find: `^(  ".*: ')(?P<path>(/[^"\\\n]+)/([^"\\/\n]+))`, put: "‸${1}${3}/gone/${4}"},
	{rule: "missing-file", in: "project", find: `^(main_collection = )(?P<path>(/.+)/(.+))c$`, put: "‸${1}${3}/gone/${4}c"},
	{rule: "missing-file", in: "script", find: `^(go\.property.*resource\.\w+\(")(?P<path>(/[^"\n]+)/([^"/\n]+))`, put: "‸${1}${3}/gone/${4}"},
	{rule: "wrong-case", in: anyTyped, find: `(: ')(?P<path>/(?P<upper>[a-z])([^"\\\n]*/[^"\\\n]+))`, put: "‸${1}/${UPPER}${4}"},
	{rule: "ignored-file", in: anyTyped, find: aPath, put: "‸${1}/.internal/${4}", files: map[string]string{".internal/${4}": ""}},
	{rule: "bad-path", in: anyTyped, find: aPath, put: "‸${1}${3}//${4}"},
	{rule: "wrong-extension", in: scenes + " gui", find: `\b((?:prototype|material|script): ')/[^"\\\n]+`, put: "‸${1}/game.project"},
	{rule: "empty-path", in: scenes, find: `\b(prototype: ')/[^"\\\n]+`, put: "‸${1}"},
	{rule: "unknown-builtin", in: anyTyped, find: `(: '/builtins/\w+/)\w+\.`, put: "‸${1}planted."},
	{rule: "reference-cycle", in: "go", find: aComponent, put: component("factory", `prototype: "${self}"`)},
	{rule: "reference-cycle", in: "collection", find: anInstance, put: "collection_instances {\n  id: \"planted\"\n  ‸collection: \"${self}\"\n}\n${0}"},

	// Collections and game objects.
	{rule: "duplicate-id", in: "collection", find: `^instances \{\n(  id: .*\n)(?: .*\n)*\}\n`, put: "${0}instances {\n‸${1}  prototype: \"/planted.go\"\n}\n", files: map[string]string{"planted.go": ""}},
	{rule: "duplicate-id", in: "go", find: `^embedded_components \{\n(  id: .*\n)((?: .*\n)*\}\n)`, put: "${0}embedded_components {\n‸${1}${2}"},
	{rule: "empty-id", in: "collection", find: anInstance, put: object(`‸id: ""`)},
	{rule: "id-characters", in: "collection", find: anInstance, put: object(`‸id: "planted#1"`)},
	{rule: "missing-child", in: "collection", find: `^(?:embedded_)?instances \{\n  id: .*\n`, put: "${0}  ‸children: \"planted\"\n"},
	{rule: "child-collection", in: "collection", find: `^collection_instances \{\n  id: (.*)`, put: object("id: \"planted\"\n  ‸children: ${1}")},
	{rule: "two-parents", in: "collection", find: `^  children: (.*)\n(?: .*\n)*\}\n`, put: "${0}embedded_instances {\n  id: \"planted\"\n  ‸children: ${1}\n  data: \"\"\n}\n"},
	{rule: "parent-cycle", in: "collection", find: anInstance, put: object("id: \"planted\"\n  ‸children: \"planted\"")},
	{rule: "cannot-embed", in: "go", find: aComponent, put: component("script", "")},
	{rule: "misspelled-component", in: scenes, find: `(type: ')sprite(')`, put: "‸${1}sprit${2}"},
	{rule: "unknown-component", in: scenes, find: `(type: ')(?:label|sound|sprite)(')`, put: "‸${1}hologram${2}"},
	{rule: "dropped-transform", in: "go", find: `^(  type: "(?:factory|sound|collisionobject)"\n  data: .*\n(?:  ".*\n)*)\}`, put: "${1}  ‸position { x: 5 }\n}"},
	{rule: "missing-library", in: "go", find: aComponent, put: component("objectinterpolation", "apply_transform: APPLY_TRANSFORM_NONE"), only: hasNoLibraries},
	{rule: "proxy-name", in: "collection", find: `\A(name: .*\n)`, only: isBootstrap, files: map[string]string{"planted.collection": "${1}", "planted.go": ""},
		put: "${0}embedded_instances {\n  id: \"planted\"\n  ‸data: " + fmt.Sprintf("%q", `embedded_components { id: "proxy" type: "collectionproxy" data: "collection: '/planted.collection'" }`) + "\n}\n"},
	{rule: "max-instances", in: "collection", find: `\Aname: .*\n`, put: "‸${0}" + numbered("embedded_instances { id: \"planted%d\" data: \"\" }\n", 1025),
		only: func(s site) bool {
			return !strings.Contains(s.project.files["game.project"], "max_instances") && isBootstrap(s)
		}},

	// Overrides.
	{rule: "override-target", in: "collection", find: `^(  (?:prototype|collection): "(?P<path>.*)"\n(?:  .*\n)*?  (?:component|instance)_properties \{\n)(    id: ")`, put: "${1}‸${3}gone_"},
	{rule: "override-address", in: scenes, find: `(value: ')[^"\\\n]*('.*\n.*PROPERTY_TYPE_URL)`, put: "‸${1}#gone${2}"},
	{rule: "missing-name", in: "texture_profiles", find: `(profile: ')`, put: "‸${1}gone_"},
	{rule: "override-value", in: scenes, find: `(value: ')([-\d., ]+'.*\n.*PROPERTY_TYPE_(?:NUMBER|VECTOR))`, put: "‸${1}about ${2}"},
	{rule: "override-undeclared", in: scenes, find: `(id: ')(\w+'.*\n.*value: .*\n.*PROPERTY_TYPE_)`, put: "‸${1}gone_${2}", only: hasNoLibraries},
	{rule: "override-type", in: scenes, find: `type: PROPERTY_TYPE_NUMBER`, put: "‸type: PROPERTY_TYPE_HASH", only: hasNoLibraries},
	{rule: "override-dropped", in: "collection", find: `^embedded_instances \{\n`, put: "${0}  ‸component_properties { id: \"script\" }\n"},

	// Graphics and sound.
	{rule: "missing-animation", in: scenes, find: `\b(default_animation: ')(\w+'.*\n.*sprite\.material)`, put: "‸${1}gone_${2}", only: hasNoLibraries},
	{rule: "missing-animation", in: "particlefx", find: `^  animation: "`, put: "‸${0}gone_", only: hasNoLibraries},
	{rule: "missing-animation", in: "gui", find: `^  texture: "\w+/`, put: "‸${0}gone_", only: func(s site) bool {
		return lacks("overridden_fields")(s) && lacks("TYPE_TEMPLATE")(s) && hasNoLibraries(s)
	}},
	{rule: "duplicate-id", in: "atlas", find: `^images \{\n(  image: .*\n)(?: .*\n)*\}\n`, put: "${0}images {\n‸${1}}\n"},
	{rule: "tile-size", in: "tilesource", find: `^(tile_(?:width|height)): \d+`, put: "‸${1}: 0"},
	{rule: "tile-range", in: "tilesource", find: `^(  (?:start|end)_tile): \d+`, put: "‸${1}: 99999"},
	{rule: "tile-range", in: "tilemap", find: `^    tile: \d+`, put: "‸    tile: 99999"},
	{rule: "font-value", in: "font", find: `^size: \d+`, put: "‸size: 0"},
	{rule: "sound-value", in: "go", find: aComponent, put: component("sound", `sound: "/planted.ogg" pan: 2`), files: map[string]string{"planted.ogg": ""}},

	// Materials. The corpus's shaders are empty, so these bring their own.
	{rule: "shader-undeclared", in: "material", find: `\A(name: .*\n)(?s:.*)`, files: map[string]string{"planted.vp": "void main() {}", "planted.fp": "uniform vec4 tint;\nvoid main() {}"},
		put: "${1}vertex_program: \"/planted.vp\"\nfragment_program: \"/planted.fp\"\nfragment_constants {\n  ‸name: \"tnit\"\n  type: CONSTANT_TYPE_USER\n}\n"},
	{rule: "instancing-space", in: "material", find: `\A(name: .*\n)(?s:.*)`, files: map[string]string{"planted.vp": "in mat4 mtx_world;\nvoid main() {}", "planted.fp": "void main() {}"},
		put: "${1}vertex_program: \"/planted.vp\"\nfragment_program: \"/planted.fp\"\n‸vertex_space: VERTEX_SPACE_WORLD\n"},
	{rule: "missing-sampler", in: scenes, find: `(sprite\.material'.*\n.*textures \{.*\n)(.*sampler: ')`, put: "${1}‸${2}gone_", only: hasNoLibraries},

	// Physics.
	{rule: "body-mass", in: scenes + " collisionobject", find: `(_DYNAMIC.*\n)(.*mass: )[\d.]+`, put: "${1}‸${2}0.0"},
	{rule: "no-shape", in: "go", find: aComponent, put: component("collisionobject", "type: COLLISION_OBJECT_TYPE_STATIC "+body)},
	{rule: "both-shapes", in: "collisionobject", find: `^collision_shape: "/.*\n`, put: "‸${0}" + sphere + "\n", only: lacks("embedded_collision_shape")},
	{rule: "shape-data", in: scenes, find: `\bcount: [13]\b`, put: "‸count: 2"},
	{rule: "shape-data", in: scenes, find: `\bindex: \d+`, put: "‸index: 999"},
	{rule: "convex-data", in: "convexshape", find: `^shape_type: TYPE_HULL\n`, put: "‸${0}data: 1.0\n"},
	{rule: "capsule-2d", in: scenes, find: `TYPE_BOX((?:.*\n){1,16}?.*count: )3`, put: "‸TYPE_CAPSULE${1}2", only: is2D},
	{rule: "hull-points", in: "convexshape", find: `(?s)\A.+`, put: hull(0, 0, 5, 5), only: is2D},
	{rule: "hull-winding", in: "convexshape", find: `(?s)\A.+`, put: hull(0, 0, 0, 5, 5, 0), only: is2D},
	{rule: "hull-concave", in: "convexshape", find: `(?s)\A.+`, put: hull(0, 0, 9, 0, 2, 2, 0, 9), only: is2D},
	{rule: "collision-groups", in: "collection", find: anInstance, only: func(s site) bool { return isBootstrap(s) && hasNoPhysics(s) },
		put: "embedded_instances {\n  id: \"planted\"\n  ‸data: " + fmt.Sprintf("%q", `embedded_components { id: "body" type: "collisionobject" data: `+
			fmt.Sprintf("%q }", "type: COLLISION_OBJECT_TYPE_STATIC "+body+numbered(`mask: "group%d" `, 17)+sphere)) + "\n}\n${0}"},
	{rule: "dynamic-child", in: "collection", find: anInstance, files: dynamicObject,
		put: "instances {\n  ‸id: \"body\"\n  prototype: \"/planted.go\"\n}\n" + object(`id: "planted" children: "body" position { x: 5 }`), only: lacks(`"body"`)},
	{rule: "zero-scale", in: "collection", find: anInstance, files: dynamicObject, put: "instances {\n  id: \"planted\"\n  prototype: \"/planted.go\"\n  ‸scale3 { x: 0 }\n}\n${0}"},

	// GUI scenes.
	{rule: "missing-parent", in: "gui", find: `^  parent: "`, put: "‸${0}gone_", only: lacks("TYPE_TEMPLATE")},
	{rule: "missing-gui-resource", in: "gui", find: `^(  (?:layer|texture): ")(\w+(?:/\w+)?"\n)`, put: "‸${1}gone_${2}", only: func(s site) bool { return lacks("TYPE_TEMPLATE")(s) && lacks("layouts")(s) }},
	{rule: "no-font", in: "gui", find: `^  font: "\w+"\n(  id: )`, put: "  ‸font: \"\"\n${1}", only: func(s site) bool { return lacks("TYPE_TEMPLATE")(s) && lacks("layouts")(s) }},
	{rule: "max-nodes", in: "gui", find: `^max_nodes: \d+`, put: "‸max_nodes: 0", only: has("TYPE_BOX")},
	{rule: "stale-stub", in: "gui", find: `^  type: TYPE_TEMPLATE\n(?: .*\n)*?  id: "(\w+)"\n(?: .*\n)*?  template: "(?P<path>.*)"\n(?: .*\n)*\}\n`,
		put: "${0}nodes {\n  type: TYPE_BOX\n  ‸id: \"${1}/planted\"\n  parent: \"${1}\"\n  template_node_child: true\n}\n", only: isUnusedAsTemplate},
	{rule: "missing-stub", in: "gui", find: aNode, put: node("type: TYPE_TEMPLATE\n  id: \"planted\"\n  ‸template: \"/planted.gui\""),
		files: map[string]string{"planted.gui": `nodes { type: TYPE_BOX id: "box" }`}, only: isUnusedAsTemplate},
	{rule: "parent-cycle", in: "gui", find: aNode, put: node("type: TYPE_BOX\n  id: \"planted\"\n  ‸parent: \"planted\""), only: isUnusedAsTemplate},

	{rule: "no-effect", in: "gui", find: aNode, put: node("‸type: TYPE_PARTICLEFX id: \"planted\" particlefx: \"\""), only: isUnusedAsTemplate},
	{rule: "pie-vertices", in: "gui", find: aNode, put: node("type: TYPE_PIE id: \"planted\"\n  ‸perimeterVertices: 3"), only: isUnusedAsTemplate},

	// What other files hold.
	{rule: "lfs-pointer", in: "go", find: aComponent, put: component("sound", `sound: "/planted.ogg"`), files: map[string]string{"planted.ogg": "version https://git-lfs.github.com/spec/v1"}},
	{rule: "wav-format", in: "go", find: aComponent, put: component("sound", `sound: "/planted.wav"`), files: map[string]string{"planted.wav": "OggS"}},
	{rule: "broken-image", in: "atlas", find: `^images \{`, put: "‸images { image: \"/planted.png\" }\n${0}", files: map[string]string{"planted.png": "\x89PNG\r\n"}},
	{rule: "tga-image", in: "atlas", find: `^images \{`, put: "‸images { image: \"/planted.tga\" }\n${0}", files: map[string]string{"planted.tga": ""}},
	{rule: "fnt-material", in: "font", find: `\Afont: .*\nmaterial: .*\n`, put: "font: \"/planted.fnt\"\n‸material: \"/builtins/fonts/font-df.material\"\n",
		files: map[string]string{"planted.fnt": "info size=8\npage id=0 file=\"planted.png\"\n", "planted.png": ""}},
	{rule: "missing-glyph", in: "go", find: aComponent, put: component("label", `size {} text: "é" font: "/builtins/fonts/default.font" material: "/builtins/fonts/label.material"`),
		only: func(s site) bool {
			return !strings.Contains(s.project.files["game.project"], "runtime_generation") && !strings.Contains(s.project.files["game.project"], "[label]")
		}},
	{rule: "paged-atlas", in: scenes, find: `(material: '/builtins/materials/sprite)(\.material.*\n.*textures)`, put: "‸${1}_paged_atlas${2}", only: hasNoLibraries},
	{rule: "local-material", in: "gui", find: `^material: ".*"`, put: "‸material: \"/builtins/materials/model_instanced.material\""},
	{rule: "max-count", in: "collection", find: `^name: .*\n`, put: "‸${0}" + numbered(`embedded_instances { id: "planted%d" data: "components { id: 'a' component: '/planted.gui' }" }`+"\n", 65),
		files: map[string]string{"planted.gui": ""}, only: func(s site) bool { return !strings.Contains(s.project.files["game.project"], "[gui]") }},
	{rule: "max-tile-count", in: "tilemap", find: `^tile_set: .*\n`, put: "‸${0}" + numbered(`layers { id: "planted%d" z: 0 `+strings.Repeat("cell { x: 0 y: 0 tile: 0 } ", 64)+"}\n", 33),
		only: func(s site) bool {
			return !strings.Contains(s.project.files["game.project"], "max_tile_count") && strings.Count(s.text(), "cell {") <= 2048
		}},
	{rule: "hull-group", in: "tilesource", find: `^  collision_group: "`, put: "‸${0}planted", only: has(`collision: "/`)},
	{rule: "shape-size", in: "convexshape", find: `(?s)\A.*`, put: "‸shape_type: TYPE_SPHERE data: 0"},
	{rule: "duplicate-binding", in: "input_binding", find: `^key_trigger \{\n.*\n.*\n\}\n`, put: "${0}‸${0}"},
	{rule: "require-slash", in: "script", find: `^go\.property`, put: "‸require '/planted'\n${0}", files: map[string]string{"planted.lua": ""}},
	{rule: "lua-syntax", in: "script", find: `^go\.property`, put: "‸planted += 1\n${0}"},
	{rule: "property-place", in: "script", find: `^go\.property`, put: "‸do go.property('planted', 1) end\n${0}"},
	{rule: "property-default", in: "script", find: `^go\.property`, put: "‸go.property('planted', 5 * 60)\n${0}"},

	// game.project.
	{rule: "bundle-folder", in: "project", find: `^\[project\]\n`, put: "${0}‸bundle_resources = /planted\n", files: map[string]string{"planted/a.txt": ""}, only: lacks("bundle_resources")},
	{rule: "missing-bundle-file", in: "project", find: `^\[(?:android|ios)\]\n`, put: "${0}‸app_icon_72x72 = /planted.png\n", only: lacks("app_icon")},
	{rule: "include-dirs", in: "project", find: `^include_dirs = \w+`, put: "‸${0},gone"},
	{rule: "setting-value", in: "project", find: `^(?:width|height|max_count) = \d+`, put: "‸${0}px"},
	{rule: "misspelled-setting", in: "project", find: `^height = `, put: "‸heigth = "},
}

// isUnusedAsTemplate is true where a new node leaves no other scene without a stub.
func isUnusedAsTemplate(s site) bool {
	for _, content := range s.project.files {
		if strings.Contains(content, `template: "/`+s.file) {
			return false
		}
	}
	return true
}
