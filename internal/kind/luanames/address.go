package luanames

import (
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
)

// A target is where an address leads. The zero target is one that only the running game knows.
type target struct {
	object    index.Scope
	component document.Node // absent for the object as a whole
}

func (t target) isKnown() bool { return t.object.Block.Exists() }

func (t target) String() string {
	if t.component.Exists() {
		return "#" + t.component.Key() + " of " + Describe(t.object)
	}
	return Describe(t.object)
}

// components returns what a message to the target reaches, of the given types if there are any.
func (t target) components(types ...string) []document.Node {
	all := []document.Node{t.component}
	if !t.component.Exists() {
		all = scene.Components(t.object.Block)
	}
	return slices.DeleteFunc(all, func(n document.Node) bool { return len(types) > 0 && !slices.Contains(types, typeOf(n)) })
}

func typeOf(component document.Node) string {
	switch kind := scene.ComponentType(component); kind {
	case "wav", "ogg", "opus":
		return "sound"
	case "tilegrid":
		return "tilemap"
	default:
		return kind
	}
}

func (r *reading) address() *miss {
	a := r.Address
	if a.Fault != "" {
		m := newMiss(BadAddress, sure, script.Text{}, "this is no address: %s", a.Fault)
		m.plain = true
		return m
	}
	if r.Mode == script.Object && !a.Component.IsEmpty() { // the call ignores the component
		whole := *a
		whole.Component = script.Text{}
		if r.found != nil {
			r.follow(a, func(target) *miss { return nil })
		}
		a = &whole
	}
	m := r.follow(a, r.fits)
	// An id that the engine hands over may be of an object in another world.
	if r.Mode == script.Compared && r.By != "message.other_id" {
		return m.atMost(ifTypo)
	}
	return m
}

// fits judges the type of what an address leads to.
func (r *reading) fits(t target) *miss {
	if !t.isKnown() || len(r.Types) == 0 || r.Address.OwnScript || len(t.components(r.Types...)) > 0 && (t.component.Exists() || r.Mode == script.Posted) {
		return nil
	}
	m := newMiss(BadType, sure, r.Address.Component, "%s needs a %s, but %s is a %s", r.By, r.Types[0], t, typeOf(t.component))
	if !t.component.Exists() {
		m = newMiss(BadType, sure, r.Address.Path, "%s needs a %s, but the address names none of %s", r.By, r.Types[0], t)
	}
	m.plain = t.object == r.owner.Object
	m.choices = func() (ids []string) {
		for _, component := range (target{object: t.object}).components(r.Types...) {
			ids = append(ids, component.Key())
		}
		return ids
	}
	return m
}

// at judges a name in each target of the call's address. What is wrong with the address itself is another use's to say.
func (r *reading) at(a *script.Address, judge func(target) *miss) *miss {
	quiet, targets := *r, []target(nil)
	quiet.found = nil
	quiet.follow(a, func(t target) *miss {
		targets = append(targets, t)
		return abstain()
	})
	if len(targets) == 0 {
		return abstain()
	}
	return forAll(r, targets, judge)
}

// follow has each target of an address judged. There are several when worlds share a socket.
func (r *reading) follow(a *script.Address, judge func(target) *miss) *miss {
	inObject := func(object index.Scope) *miss { return r.component(a, object, judge) }
	socket, socketKnown := a.Socket.Known()
	path, pathKnown := a.Path.Known()
	switch {
	case a.Spawner != nil:
		return r.spawned(a.Spawner, a.Path, inObject)
	case !socketKnown:
		return inObject(index.Scope{})
	case socket == "@render" || socket == "@system":
		return judge(target{})
	case a.OwnScript && r.owner.Component.Exists():
		return judge(target{r.owner.Object, r.owner.Component})
	case socket == "" && pathKnown && (path == "" || path == "."):
		return inObject(r.owner.Object)
	}
	worlds := []scene.World{r.owner.World}
	if socket != "" {
		var m *miss
		if worlds, m = r.worlds(a.Socket); m != nil {
			return m
		}
	}
	if !pathKnown || path == "" || scene.IsSpawnedID(path) && !r.isPlaced(a, worlds) || len(worlds) == 0 {
		return inObject(index.Scope{})
	}
	isAbsolute := path[0] == '/'
	if a.AsIs && !isAbsolute {
		m := newMiss(BadAddress, sure, a.Path, "%q names no object: in a hash and after a socket, a path starts with a slash", path)
		m.plain, m.choices = true, func() []string { return []string{"/" + path} }
		return m
	}
	if !isAbsolute {
		worlds = []scene.World{{Scope: r.owner.Collection, Assumed: r.owner.World.Assumed && r.owner.Maker.Node.Is("Factory")}}
	}
	return forAll(r, worlds, func(w scene.World) *miss {
		if !w.Block.Exists() { // nothing places the owner
			inObject(index.Scope{})
			return abstain()
		}
		m := r.walk(w.Scope, a.Path, inObject)
		if m != nil && w.Assumed { // the collection may yet end up inside another
			m.atMost(ifTypo).idle = true
		}
		return m
	})
}

// isPlaced reports whether a path leads to an object of a collection. The editor's own ids, such as collection1, look like spawned ones.
func (r *reading) isPlaced(a *script.Address, worlds []scene.World) bool {
	path := a.Path.String()
	leadsThere := func(w scene.World) bool { return scene.Follow(w.Scope, path).Object.Block.Exists() }
	if path[0] != '/' {
		return !a.AsIs && leadsThere(scene.World{Scope: r.owner.Collection})
	}
	return slices.ContainsFunc(worlds, leadsThere)
}

// worlds returns what a socket may mean. It returns none, and no miss, when that cannot be known.
func (r *reading) worlds(name script.Text) ([]scene.World, *miss) {
	socket, own := name.String(), r.owner.World
	if r.found != nil {
		r.refer(index.Socket, name, r.scope)
	}
	if own.Block.Exists() && own.Socket() == socket {
		return []scene.World{own}, nil
	}
	c := r.census()
	if worlds := c.worlds[socket]; len(worlds) > 0 {
		staysAtHome := r.Mode == script.Object || r.Mode == script.LookedUp && !slices.Contains(r.Types, "camera")
		if r.Kind == script.KindAddress && staysAtHome && own.Block.Exists() && !own.Assumed {
			m := newMiss(BadAddress, sure, name, "%s cannot reach from the world %q into %q, as only messages can", r.By, own.Socket(), socket)
			if !script.IsScript(r.At.File) { // the function may be handed to a script of that world
				m.level = likely
			}
			return nil, m
		}
		return worlds, nil
	}
	m := newMiss(BadAddress, sure, name, "no collection that game.project or a proxy loads is named %q", socket)
	m.plain, m.choices = true, func() []string { return append(slices.Collect(maps.Keys(c.worlds)), "@render", "@system") }
	switch unloaded := c.collections[socket]; {
	case strings.HasPrefix(socket, "@"): // an extension may have a socket of its own
		m.level = ifTypo
	case unloaded != "" && (!own.Block.Exists() || own.Assumed || !c.complete || len(r.habits().swaps["prototype"]) > 0):
		return nil, nil
	case unloaded != "":
		m.message += ", and the name of " + unloaded + " counts only if one does"
	case !c.complete:
		m.level = ifTypo
	}
	return nil, m
}

// walk takes a path from a collection, and has the object at its end judged.
func (r *reading) walk(from index.Scope, path script.Text, judge func(object index.Scope) *miss) *miss {
	spelled := path.String()
	route := scene.Follow(from, spelled)
	for _, step := range route.Steps {
		end := step.Start + len(step.ID)
		id := path.Slice(step.Start, end)
		if m := r.lookUp(BadAddress, index.Object, id, step.Scope); m != nil {
			if spelled[0] != '/' && scene.Follow(r.owner.World.Scope, spelled).Object.Block.Exists() {
				m.name = path
				m.offer(func() []string { return []string{"/" + spelled} })
			}
			return m
		}
		if end == len(spelled) && scene.IsSubCollection(step.Instance) {
			return newMiss(BadAddress, sure, id, "%s in %s is a collection, and only the objects in it have addresses", step.ID, step.Scope.Resource())
		}
	}
	return judge(route.Object)
}

// component takes the last step of an address. The object is the zero Scope when it is not known.
func (r *reading) component(a *script.Address, object index.Scope, judge func(target) *miss) *miss {
	switch _, known := a.Component.Known(); {
	case !known:
		return judge(target{})
	case a.Component.IsEmpty():
		return judge(target{object: object})
	case !object.Block.Exists() && r.Kind != script.KindAddress:
		return judge(target{})
	case !object.Block.Exists():
		m := r.anywhere(BadAddress, index.Component, a.Component)
		if m != nil && r.census().complete && r.owner.Object.Block.Exists() {
			m.level = likely
		}
		return m
	}
	switch d, answer := r.search(index.Component, a.Component, object); answer {
	case index.Found:
		return judge(target{object, d.Node})
	case index.Missing:
		return r.lacks(BadAddress, index.Component, a.Component, object)
	}
	return judge(target{})
}

// prototypes has what a factory makes judged: a game object or a collection, or the zero Scope if that is not known.
func (r *reading) prototypes(factory *script.Address, judge func(prototype index.Scope) *miss) *miss {
	return r.at(factory, func(t target) *miss {
		if !t.isKnown() {
			return judge(index.Scope{})
		} else if kind := typeOf(t.component); kind != "factory" && kind != "collectionfactory" {
			return abstain()
		}
		m := judge(index.ScopeAt(r.project, scene.ScopeIn(t.object.File, t.component).Block.String("prototype")))
		if m != nil && r.isSwapped("prototype", t.component.Key()) {
			return nil
		}
		return m
	})
}

// spawned has the object that a factory makes judged or, for a collection factory, the one at a path.
func (r *reading) spawned(factory *script.Address, path script.Text, judge func(object index.Scope) *miss) *miss {
	return r.prototypes(factory, func(prototype index.Scope) *miss {
		if prototype.Block.Is("GameObject") {
			return judge(prototype)
		} else if spelled, known := path.Known(); known {
			return judge(scene.Follow(prototype, spelled).Object)
		}
		return judge(index.Scope{})
	})
}
