package luanames

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// This file reads the names of what a component holds.

// inComponents has each component of a type that the call's address leads to judged, or else the name alone.
func (r *reading) inComponents(kind string, judge func(id string, data index.Scope) *miss, otherwise func() *miss) *miss {
	return r.at(r.Address, func(t target) *miss {
		if !t.isKnown() {
			return otherwise()
		}
		components := t.components(kind)
		if len(components) == 0 {
			return abstain()
		}
		return forAll(r, components, func(component document.Node) *miss {
			return judge(component.Key(), scene.ScopeIn(t.object.File, component))
		})
	})
}

func (r *reading) animation() *miss {
	if r.Address == nil {
		return r.nodeAnimation()
	}
	anywhere := func() *miss {
		// The animation that is reported as done is most likely one that this script played.
		if r.Mode == script.Compared {
			for _, sprite := range (target{object: r.owner.Object}).components("sprite") {
				atlas := atlasOf(scene.ScopeIn(r.owner.Object.File, sprite))
				if _, answer := r.x.Lookup(index.Animation, atlas, r.Name.String()); answer == index.Found {
					r.refer(index.Animation, r.Name, atlas)
					return nil
				}
			}
		}
		return r.anywhere(BadAnimation, index.Animation, r.Name)
	}
	return r.inComponents("sprite", func(id string, sprite index.Scope) *miss {
		m := r.lookUp(BadAnimation, index.Animation, r.Name, atlasOf(sprite))
		if m != nil && (r.isSwapped("image", id) || len(r.habits().swaps["atlas"]) > 0) {
			return anywhere()
		}
		return m
	}, anywhere)
}

func atlasOf(sprite index.Scope) index.Scope {
	if sprite.Block.Is("Sprite") {
		if scopes := index.Scopes(sprite.File, sprite.Block, sprite.Block.Message().Field("default_animation")); len(scopes) > 0 {
			return scopes[0]
		}
	}
	return index.Scope{}
}

func (r *reading) part() *miss {
	silent := func() *miss { return nil }
	switch {
	case r.Address == nil:
		return nil
	case r.Kind == script.KindTileLayer:
		return r.inComponents("tilemap", func(_ string, data index.Scope) *miss { return r.lookUp(BadName, layer, r.Name, data) },
			func() *miss { return r.anywhere(BadName, layer, r.Name) })
	case r.Kind == script.KindEmitter:
		return r.inComponents("particlefx", func(_ string, data index.Scope) *miss {
			return r.lookUp(BadName, emitter, r.Name, data).atMost(likely)
		}, silent)
	case r.Kind == script.KindShape:
		return r.inComponents("collisionobject", func(_ string, data index.Scope) *miss {
			return r.lookUp(BadName, "shape", r.Name, index.Scope{File: data.File, Block: data.Block.Get("embedded_collision_shape")})
		}, silent)
	}
	return r.inComponents("model", r.modelAnimation, silent)
}

// modelAnimation takes both the names inside a model's files and those of the files, as releases of Defold differ.
func (r *reading) modelAnimation(_ string, model index.Scope) *miss {
	var names []string
	files := []string{model.Block.String("animations")}
	for i := 0; i < len(files); i++ {
		scope := index.ScopeAt(r.project, files[i])
		names = append(names, document.Stem(files[i]))
		if scope.File == nil || i > 0 && scope.Block.Exists() || schema.Extension(files[i]) == "dae" {
			return nil
		} else if scope.Block.Exists() {
			files, names = append(files, scope.Block.Keys("animations")...), nil
		} else if read, err := scope.File.Model(); err == nil {
			names = append(names, read.Animations...)
		} else {
			return nil
		}
	}
	if slices.Contains(names, r.Name.String()) {
		return nil
	}
	m := newMiss(BadAnimation, likely, r.Name, "%s has no animation %q", files[0], r.Name)
	m.choices = func() []string { return names }
	return m
}

// looseName reads a name that may rightly match nothing, so that only a near miss counts.
func (r *reading) looseName() *miss {
	if r.Kind == script.KindSampler {
		return r.anywhere(BadName, index.Sampler, r.Name)
	} else if r.found != nil {
		return nil
	}
	format, names := "no material has the tag %q", r.tags()
	if r.Kind == script.KindJoint {
		format, names = "nothing creates the joint %q", nil
		for _, made := range r.habits().made {
			if made.Kind == r.Kind && made.Name.Matches(r.Name.String()) {
				return nil
			} else if made.Kind == r.Kind {
				names = append(names, made.Name.String())
			}
		}
	}
	if slices.Contains(names, r.Name.String()) {
		return nil
	}
	m := newMiss(BadName, ifTypo, r.Name, format, r.Name)
	m.plain, m.choices = true, func() []string { return names }
	return m
}

// tags returns the tags of the built-in materials and of the project's own.
func (g *game) tags() []string {
	return once(&g.namesakes, script.KindPredicate, func() []string {
		tags := strings.Fields("tile gui particle text model debug_text")
		files, _ := g.x.FilesWith(g.project, "material") // check reports a folder that cannot be listed
		for _, f := range files {
			if root, err := f.Root(); err == nil {
				tags = append(tags, root.Strings("tags")...)
			}
		}
		return tags
	})
}

// factoryKey reads a key of the properties that a factory is given, or the path of an object that a collection factory makes.
func (r *reading) factoryKey() *miss {
	if r.Kind == script.KindFactoryKey {
		return r.spawned(r.Address, r.Within, r.scriptProperty)
	}
	m := r.prototypes(r.Address, func(prototype index.Scope) *miss {
		if name := r.Name.String(); !prototype.Block.Exists() {
			return r.anywhere(BadKey, index.Object, r.Name.Slice(strings.LastIndexByte(name, '/')+1, len(name)))
		} else if prototype.Block.Is("Collection") && !strings.HasPrefix(name, "/") {
			m := newMiss(BadKey, likely, r.Name, "%q names no object of %s, as their paths start with a slash", name, prototype.Resource())
			m.choices = func() []string { return []string{"/" + name} }
			return m
		}
		return r.walk(prototype, r.Name, func(index.Scope) *miss { return nil })
	})
	if m != nil {
		m.problem = BadKey
	}
	return m.atMost(likely)
}

func (r *reading) scriptProperty(object index.Scope) *miss {
	if !object.Block.Exists() {
		return r.anywhere(BadKey, index.Property, r.Name)
	}
	var scripts []index.Scope
	for _, component := range (target{object: object}).components("script") {
		scripts = append(scripts, scene.ScopeIn(object.File, component))
	}
	m := r.lookUp(BadKey, index.Property, r.Name, scripts...)
	if len(scripts) == 0 {
		m = newMiss(BadKey, likely, r.Name, "%s has no script to take the property %q", Describe(object), r.Name)
	}
	return m.atMost(likely)
}
