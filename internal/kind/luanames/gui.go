package luanames

import (
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
)

// A view is a GUI scene as its script finds it.
type view struct {
	scenes   []index.Scope // itself, and its templates
	complete bool
	ids      func() []string
}

// view returns nil for an owner that is no GUI.
func (r *reading) view() *view {
	f := r.owner.Scene.File
	if !r.owner.Scene.Block.Is("Gui") {
		return nil
	}
	return once(&r.views, f, func() *view {
		v := &view{ids: sync.OnceValue(func() (ids []string) {
			nodes, _ := gui.Expand(f, "") // the scene's own check reports why there are none
			for _, n := range nodes {
				if n.Kind() != "template" {
					ids = append(ids, n.ID)
				}
			}
			return ids
		})}
		v.scenes, v.complete = gui.Scenes(f)
		return v
	})
}

func (v *view) entries(list string) (entries []document.Node) {
	for _, scene := range v.scenes {
		entries = append(entries, scene.Block.List(list)...)
	}
	return entries
}

// unlessMade weakens a miss by what the running code may add to the scene.
func (r *reading) unlessMade(m *miss, kind script.Kind, name script.Text) *miss {
	if m == nil || r.found != nil {
		return nil
	} else if r.runner.partial {
		m.atMost(likely)
	}
	for _, made := range r.habits().made {
		// Only go.set reaches a scene from outside its own script.
		if made.Kind != kind || made.By != "go.set" && !slices.ContainsFunc(r.runner.Files, func(f *script.File) bool { return f.Path == made.At.File }) {
			continue
		}
		if _, known := name.Known(); made.Name.IsUnknown() || !known {
			m.atMost(ifTypo)
		} else if made.Name.Matches(name.String()) {
			return nil
		} else if listed := m.choices; listed != nil {
			m.offer(func() []string { return append(listed(), made.Name.String()) })
		}
	}
	return m
}

func (r *reading) node() *miss {
	v := r.view()
	if v == nil {
		return abstain()
	}
	id, known := r.Name.Known()
	if !known {
		return r.nodePattern(v)
	}
	var m *miss
	for _, step := range gui.Follow(r.owner.Scene.File, id) {
		end := step.Start + len(step.ID)
		d, answer := r.search(index.Node, r.Name.Slice(step.Start, end), step.Scope)
		outer, _, isInside := strings.Cut(step.ID, "/")
		switch kind := step.Scope.Block.Find("nodes", outer).String("type"); {
		case answer == index.Missing && isInside && (kind == "TYPE_CUSTOM" || kind == "TYPE_SPINE"): // a bone
		case answer == index.Missing:
			m = newMiss(BadNode, sure, r.Name, "%s has no node %q", r.owner.Scene.Resource(), id)
		case end == len(id) && d.Node.String("type") == "TYPE_TEMPLATE":
			m = newMiss(BadNode, sure, r.Name, "%q is a template in %s, and only the nodes inside it are in the running game", id, r.owner.Scene.Resource())
		}
	}
	if m == nil {
		return nil
	}
	if m.plain, m.choices = true, v.ids; r.By == "gui.clone_tree" { // a missing key gives nil
		m.level = likely
	}
	return r.unlessMade(m, script.KindNode, r.Name)
}

// nodePattern reads an id of which a part is made at run time, such as that of a template before "/label".
func (r *reading) nodePattern(v *view) *miss {
	if r.Name.IsUnknown() || !v.complete {
		return nil
	}
	pattern, matched := r.Name.String(), false
	before, after := strings.IndexByte(pattern, '*'), len(pattern)-strings.LastIndexByte(pattern, '*')-1
	for _, id := range v.ids() {
		if !r.Name.Matches(id) {
			continue
		} else if matched = true; r.found == nil {
			return nil
		}
		for _, step := range gui.Follow(r.owner.Scene.File, id) {
			if end, shift := step.Start+len(step.ID), len(pattern)-len(id); end < before {
				r.refer(index.Node, r.Name.Slice(step.Start, end), step.Scope)
			} else if len(id)-step.Start < after {
				r.refer(index.Node, r.Name.Slice(step.Start+shift, end+shift), step.Scope)
			}
		}
	}
	if matched {
		return nil
	}
	m := newMiss(BadNode, likely, r.Name, "%s has no node of the form %q", r.owner.Scene.Resource(), pattern)
	m.plain = true
	return r.unlessMade(m, script.KindNode, r.Name)
}

func (r *reading) guiResource() *miss {
	if r.By == "go.get" {
		return r.inComponents("gui", r.resourceFromOutside, func() *miss { return nil })
	}
	v := r.view()
	if v == nil {
		return abstain()
	} else if strings.Contains(r.Name.String(), "/") { // the path of a resource
		return nil
	}
	kind, scenes := index.Kind(r.Kind), v.scenes
	if _, own := r.x.Entry(kind, r.owner.Scene, r.Name.String()); own || r.Kind == script.KindLayout {
		scenes = []index.Scope{r.owner.Scene}
	}
	m := r.lookUp(BadGuiResource, kind, r.Name, scenes...)
	if !v.complete {
		m.atMost(ifTypo)
	}
	return r.unlessMade(m, r.Kind, r.Name)
}

// resourceFromOutside reads the key that go.get is given with a GUI's fonts, materials or textures.
func (r *reading) resourceFromOutside(_ string, scene index.Scope) *miss {
	if !scene.Block.Is("Gui") {
		return nil
	}
	scenes, complete := gui.Scenes(scene.File)
	m := r.lookUp(BadGuiResource, index.Kind(r.Kind), r.Name, scenes...)
	if !complete {
		m.atMost(ifTypo)
	}
	return r.unlessMade(m.atMost(likely), r.Kind, r.Name)
}

func (r *reading) nodeAnimation() *miss {
	v := r.view()
	if v == nil {
		return abstain()
	}
	var atlases []index.Scope
	for _, texture := range v.entries("textures") {
		if atlas := index.ScopeAt(r.project, texture.String("texture")); atlas.File == nil || atlas.Block.Exists() {
			atlases = append(atlases, atlas)
		}
	}
	var m *miss
	if own, isFixed := r.nodeAtlas(); isFixed {
		m = r.lookUp(BadAnimation, index.Animation, r.Name, own)
	} else if m = r.lookUp(BadAnimation, index.Animation, r.Name, atlases...); m != nil {
		if m.plain = true; !v.complete {
			m.level = ifTypo
		}
		m.message = "no texture of " + r.owner.Scene.Resource() + " has the animation " + `"` + r.Name.String() + `"`
	}
	if m == nil {
		return nil
	}
	isAtlas := func(made *script.Use) bool { return made.Kind == script.KindTexture && made.By != "gui.new_texture" }
	if slices.ContainsFunc(r.habits().made, isAtlas) || len(r.habits().swaps["atlas"]) > 0 {
		return r.anywhere(BadAnimation, index.Animation, r.Name)
	} else if r.runner.partial {
		return m.atMost(likely)
	}
	return m
}

// nodeAtlas returns the atlas of the node that the call is given, if that is known and nothing changes it.
func (r *reading) nodeAtlas() (atlas index.Scope, isFixed bool) {
	id, known := r.Within.Known()
	if !known || r.owner.Scene.Block.Has("layouts") {
		return atlas, false
	}
	n := gui.Find(r.owner.Scene.File, id)
	if !n.Base.Exists() || r.runner.retextures(id) {
		return atlas, false
	}
	atlas = index.ScopeAt(r.project, n.Resource("texture").String("texture"))
	return atlas, atlas.Block.Exists()
}

func (r *run) retextures(id string) bool {
	return slices.ContainsFunc(r.retextured(), func(node script.Text) bool { return node.Matches(id) })
}

func (r *reading) nodeProperty() *miss {
	v := r.view()
	if v == nil {
		return abstain()
	}
	name, m := withoutElement(r.Name)
	if m != nil || isEngineProperty("node", name.String()) || isEngineProperty("gui", name.String()) {
		return m
	}
	materials := []string{r.owner.Scene.Block.String("material")}
	for _, entry := range v.entries("materials") {
		materials = append(materials, entry.String("material"))
	}
	if m = r.materialConstant(name, materials, "node", "a node of "+r.owner.Scene.Resource()); m != nil {
		m.plain = true
	}
	return r.unlessMade(m, script.KindMaterial, script.Text{Pieces: []script.Piece{{Unknown: true}}})
}
