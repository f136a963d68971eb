package luanames

import (
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/imported"
	"github.com/refold/refold/internal/schema"
)

// inSkeleton reads the name of an animation, skin, bone or slot of a Spine model or node.
func (r *reading) inSkeleton(kind index.Kind) *miss {
	problem := BadName
	if kind == index.Animation {
		problem = BadAnimation
	} else if kind == imported.Skin && r.Name.String() == imported.DefaultSkin {
		return nil
	}
	if r.Address != nil {
		return r.inComponents("spinemodel", func(id string, model index.Scope) *miss {
			m := r.lookUp(problem, kind, r.Name, index.ScopeAt(r.project, model.Block.String("spine_scene")))
			if m != nil && r.isSwapped("spine_scene", id) {
				m.atMost(ifTypo)
			}
			return m
		}, func() *miss { return nil })
	}
	v := r.view()
	if v == nil {
		return abstain()
	}
	var scenes []index.Scope
	for _, entry := range slices.Concat(v.entries("resources"), v.entries("spine_scenes")) {
		if path := gui.ResourcePath(entry); schema.Extension(path) == "spinescene" {
			scenes = append(scenes, index.ScopeAt(r.project, path))
		}
	}
	if id, known := r.Within.Known(); known && !r.owner.Scene.Block.Has("layouts") && !r.runner.calls("gui.set_spine_scene") {
		if n := gui.Find(r.owner.Scene.File, id); n.Base.Exists() {
			scenes = []index.Scope{index.ScopeAt(r.project, gui.ResourcePath(n.Resource("spine_scene")))}
		}
	}
	m := r.lookUp(problem, kind, r.Name, scenes...)
	if m != nil && (!v.complete || r.runner.partial || len(r.habits().swaps["spine_scene"]) > 0) {
		m.atMost(ifTypo)
	}
	return m
}

func (r *run) calls(function string) bool {
	for _, f := range r.Files {
		for _, call := range f.Calls {
			if call.Name == function {
				return true
			}
		}
	}
	return false
}
