package luanames

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

// This file tells where a use looks, whatever name it asks for.

type kindedText struct {
	kind index.Kind
	script.Text
}

// namesOf returns each name in a use, with the kind that the index has for it.
func namesOf(m mention) []kindedText {
	switch m.Kind {
	case script.KindAddress:
		names := []kindedText{{index.Socket, m.Address.Socket}, {index.Component, m.Address.Component}}
		if m.Address.Spawner == nil {
			names = append(names, steps(index.Object, m.Address.Path)...)
		}
		return names
	case script.KindFactoryObject:
		return steps(index.Object, m.Name)
	case script.KindNode:
		return steps(index.Node, m.Name)
	case script.KindFactoryKey:
		return []kindedText{{index.Property, m.Name}}
	case script.KindProperty, script.KindNodeProperty:
		name, _ := withoutElement(m.Name)
		return []kindedText{{index.Property, name}, {constant, name}}
	case script.KindTileLayer:
		return []kindedText{{layer, m.Name}}
	case script.KindRenderResource:
		return []kindedText{{"resource", m.Name}}
	}
	return []kindedText{{index.Kind(m.Kind), m.Name}}
}

// steps takes a path apart at its slashes.
func steps(kind index.Kind, path script.Text) (ids []kindedText) {
	start := 0
	for id := range strings.SplitSeq(path.String(), "/") {
		if id != "" {
			ids = append(ids, kindedText{kind, path.Slice(start, start+len(id))})
		}
		start += len(id) + 1
	}
	return ids
}

// A reach says whether a use looks in the files that had a name.
type reach uint8

const (
	elsewhere reach = iota
	there
	anywhere // only the running game knows where it looks
)

func thereIf(holds bool) reach {
	if holds {
		return there
	}
	return elsewhere
}

func (g *game) reach(m mention, old *formerName) (most reach) {
	runners := g.runnersOf(m.file, m.Function)
	isUncalled := len(runners) == 0
	if isUncalled { // nothing is seen to call it, but a script that loads the module may
		runners = g.runnersOf(m.file, 0)
	}
	for _, runner := range runners {
		owners := g.owners(runner.path)
		for i := 0; i < len(owners) && most < anywhere; i++ {
			r := reading{game: g, mention: m, runner: runner, owner: &owners[i]}
			most = max(most, r.reachOf(old))
		}
	}
	if isUncalled && most == there {
		return anywhere
	}
	return most
}

func (r *reading) reachOf(old *formerName) reach {
	hadIt := func(in index.Scope) bool { return old.files[in.File] }
	switch {
	case old.kind == index.Socket || old.first.File.IsSettings():
		return there
	case old.kind == index.Object:
		return r.reachOfPath(old)
	case r.Address != nil:
		return r.reachOfTargets(old)
	case r.view() == nil:
		return thereIf(hadIt(r.owner.Scene) || r.Kind == script.KindSampler || r.Kind == script.KindConstant)
	case old.kind == index.Animation:
		for _, texture := range r.view().entries("textures") {
			if hadIt(index.ScopeAt(r.project, texture.String("texture"))) {
				return there
			}
		}
	}
	return thereIf(slices.ContainsFunc(r.view().scenes, hadIt))
}

func (r *reading) reachOfPath(old *formerName) reach {
	socket, known := r.Address.Socket.Known()
	if _, pathKnown := r.Address.Path.Known(); !known || r.Kind == script.KindFactoryObject && !pathKnown {
		return anywhere
	}
	inWorld := func(w scene.World) bool {
		return socket == "" && w.File == r.owner.World.File || socket != "" && socket == w.Socket()
	}
	for f := range old.files {
		if slices.ContainsFunc(scene.Worlds(r.x, f), inWorld) {
			return there
		}
	}
	return elsewhere
}

func (r *reading) reachOfTargets(old *formerName) (most reach) {
	address := *r.Address
	if old.kind == index.Component {
		address.Component = script.Text{}
	} else if r.Mode == script.Compared && len(target{object: r.owner.Object}.components("sprite")) > 0 {
		address = script.Address{} // the animation that is reported as done is most likely the object's own
	}
	hadIt := func(f *project.File) reach { return thereIf(old.files[f]) }
	r.at(&address, func(t target) *miss {
		switch {
		case !t.isKnown():
			most = anywhere
		case old.kind == index.Component:
			most = max(most, hadIt(t.object.File))
		case r.Kind == script.KindFactoryKey || old.kind == constant:
			most = max(most, there)
		default:
			for _, component := range t.components() {
				data := scene.ScopeIn(t.object.File, component)
				if most = max(most, hadIt(data.File), hadIt(atlasOf(data).File)); old.kind == index.Animation && hadIt(atlasOf(data).File) == elsewhere && r.isSwapped("image", component.Key()) {
					most = anywhere
				}
			}
		}
		return abstain()
	})
	return most
}

// Loaders returns the scripts that load a module.
func Loaders(x *index.Index, module *project.File) (scripts []*project.File) {
	g, f := open(x, module)
	if f != nil {
		for _, r := range g.runnersOf(f, 0) {
			scripts = append(scripts, g.file(r.path))
		}
	}
	return scripts
}
