package luanames

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
)

// engineProperties lists the properties of an object, a GUI node, or a type of component. It is empty for any other type.
func engineProperties(of string) string {
	switch of {
	case "object":
		return "position rotation euler scale"
	case "node":
		return "position rotation euler scale color outline shadow size fill_angle inner_radius leading tracking slice9"
	case "sprite":
		return "scale size slice cursor playback_rate image animation frame_count material"
	case "label":
		return "scale size color outline shadow font leading tracking line_break text material"
	case "model":
		return "animation cursor playback_rate material"
	case "mesh":
		return "vertices material"
	case "collisionobject":
		return "mass linear_velocity angular_velocity linear_damping angular_damping"
	case "sound":
		return "gain pan speed sound"
	case "camera":
		return "fov near_z far_z aspect_ratio orthographic_zoom orthographic_auto_zoom view projection"
	case "tilemap":
		return "tile_source material"
	case "gui":
		return "fonts materials textures material spine_scene"
	case "particlefx":
		return "image animation material"
	}
	return ""
}

func isEngineProperty(of, name string) bool {
	stem := strings.TrimRight(name, "0123456789")
	return slices.Contains(strings.Fields(engineProperties(of)), name) || stem != name && (stem == "texture" || stem == "material")
}

// withoutElement takes an ending such as ".x" off a property. It returns a miss for an ending that no vector has.
func withoutElement(name script.Text) (script.Text, *miss) {
	spelled := name.String()
	dot := strings.LastIndexByte(spelled, '.')
	if dot < 0 {
		return name, nil
	}
	if elements := []string{"x", "y", "z", "w", "xy"}; !slices.Contains(elements, spelled[dot+1:]) {
		m := newMiss(BadProperty, likely, name, "%q ends in no element of a vector, such as .x or .w", spelled)
		m.plain = true
		return name, m
	}
	return name.Slice(0, dot), nil
}

func (r *reading) property() *miss {
	name, m := withoutElement(r.Name)
	if m != nil {
		return m
	}
	return r.at(r.Address, func(t target) *miss {
		switch {
		case r.Kind == script.KindProperty && r.Address.Component.IsEmpty() && !r.Address.OwnScript:
			return r.objectProperty(t, name)
		case !t.isKnown():
			return r.anyProperty(name)
		case len(t.components(r.Types...)) == 0:
			return abstain()
		}
		return forAll(r, t.components(r.Types...), func(component document.Node) *miss {
			return r.componentProperty(target{t.object, component}, name)
		})
	})
}

func (r *reading) objectProperty(t target, name script.Text) *miss {
	if isEngineProperty("object", name.String()) {
		return nil
	} else if !t.isKnown() && r.Address.Spawner == nil {
		return r.anyProperty(name) // what was joined may have a component in it
	}
	m := newMiss(BadProperty, sure, name, "an object has no property %q; for a component's, add #ID to the address", name)
	m.plain, m.choices = true, func() []string { return strings.Fields(engineProperties("object")) }
	return m
}

func (r *reading) anyProperty(name script.Text) *miss {
	known := []string{"tint"}
	for of := range strings.FieldsSeq("object sprite label model mesh collisionobject sound camera tilemap gui particlefx") {
		if known = append(known, strings.Fields(engineProperties(of))...); isEngineProperty(of, name.String()) {
			return nil
		}
	}
	if name.String() == "tint" {
		return nil
	}
	m, other := r.anywhere(BadProperty, index.Property, name), r.anywhere(BadProperty, constant, name)
	if m == nil || other == nil {
		return nil
	}
	declared := m.choices
	m.offer(func() []string { return slices.Concat(known, declared(), other.choices()) })
	return m
}

func (r *reading) componentProperty(t target, name script.Text) *miss {
	kind, data := typeOf(t.component), scene.ScopeIn(t.object.File, t.component)
	switch {
	case kind == "script":
		return r.lookUp(BadProperty, index.Property, name, data)
	case isEngineProperty(kind, name.String()):
		return nil
	case engineProperties(kind) == "" || !data.Block.Exists():
		return r.anyProperty(name)
	}
	var materials []string
	for _, holder := range slices.Concat([]document.Node{data.Block}, data.Block.List("materials"), data.Block.List("emitters")) {
		if holder.Message().Field("material") != nil && holder.String("material") != "" {
			materials = append(materials, holder.String("material"))
		}
	}
	m := r.materialConstant(name, materials, kind, t.String())
	if m != nil && r.isSwapped("material", t.component.Key()) {
		return r.anyProperty(name)
	} else if m != nil {
		m.plain = t.object == r.owner.Object
	}
	return m
}

// materialConstant judges a name that is no property of the engine's. It proves no failure, as each release adds properties.
func (r *reading) materialConstant(name script.Text, materials []string, kind, holder string) *miss {
	known, scopes, l := strings.Fields(engineProperties(kind)), []index.Scope(nil), likely
	for _, path := range materials {
		switch scope := index.ScopeAt(r.project, path); {
		case scope.Block.Exists():
			scopes = append(scopes, scope)
		case strings.HasPrefix(scope.Builtin, "/builtins/materials/model"):
			known, l = append(known, "tint", "light"), ifTypo
		case strings.HasPrefix(scope.Builtin, "/builtins/materials/") && kind != "node":
			known = append(known, "tint")
		case scope.Builtin == "":
			known, l = append(known, "tint"), ifTypo
		}
	}
	for _, kind := range []index.Kind{constant, "attribute"} {
		if _, answer := r.search(kind, name, scopes...); answer != index.Missing {
			return nil
		}
	}
	if slices.Contains(known, name.String()) || slices.ContainsFunc(scopes, func(material index.Scope) bool { return r.shadersMention(material, name.String()) }) {
		return nil
	}
	x := r.x
	m := newMiss(BadProperty, l, name, "%s has no property or material constant %q", holder, name)
	m.choices = func() []string {
		for _, scope := range scopes {
			known = slices.Concat(known, x.Offered(constant, scope).Names(), x.Offered("attribute", scope).Names())
		}
		return known
	}
	return m
}

// shadersMention reports whether a material's programs may have a uniform that the material does not list.
func (r *reading) shadersMention(material index.Scope, name string) bool {
	isNamePart := func(c rune) bool { return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }
	for _, field := range []string{"vertex_program", "fragment_program"} {
		if f := r.project.Resolve(material.Block.String(field)).File; f != nil {
			source, _ := f.Bytes() // check reports a file that cannot be read
			if slices.Contains(strings.FieldsFunc(string(source), func(c rune) bool { return !isNamePart(c) }), name) {
				return true
			}
		}
	}
	return false
}
