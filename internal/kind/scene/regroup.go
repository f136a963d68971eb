package scene

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// This file puts objects into a sub-collection, and takes them out again.

// A grouping is the objects of one collection that go into a new one.
type grouping struct {
	model.Scope
	id     string
	moves  map[document.Node]bool
	prefix string // of the collection's absolute paths, if it has one
	// fates tells, for each prototype, whether its instances move: some may, and some not.
	fates map[string][]bool
}

// ExtractCollection moves objects, with their children, into a new collection that takes their place.
// The id is the file's name unless one is given. It returns the addresses that a forced edit breaks.
func ExtractCollection(things []model.Thing, to *project.File, id string, inLua []Address) ([]diag.Finding, error) {
	g := grouping{Scope: things[0].Scope, moves: map[document.Node]bool{}, fates: map[string][]bool{}}
	if err := g.gather(things); err != nil {
		return nil, err
	}
	taken := func(id string) bool { return Instance(g.Root, id).Exists() && !g.moves[Instance(g.Root, id)] }
	if g.id = cmp.Or(id, model.FreeID(document.Stem(to.Path), taken)); taken(g.id) {
		return nil, model.Taken(Instance(g.Root, g.id), g.id)
	} else if err := model.CheckID(g.Root, g.id, "/#:"); err != nil {
		return nil, err
	}
	broken, err := g.follow(inLua)
	if err != nil {
		return nil, err
	}
	root := to.Create()
	root.Set("name", document.Stem(to.Path))
	root.Set("scale_along_z", g.Root.String("scale_along_z"))
	for _, instance := range Instances(g.Root) {
		if g.moves[instance] {
			g.noteMove(instance, g.id+"/"+instance.Key())
			moved := root.Append(instance.Name())
			moved.CopyFrom(instance)
			moved.Succeed(instance)
		}
	}
	appendEntry(g.Root, "collection_instances", g.id).Set("collection", to.Resource())
	return broken, nil
}

func (g *grouping) noteMove(instance document.Node, path string) {
	if d, named := index.DefinitionAt(g.Owner, instance); named {
		g.Index.NoteMove(d, path)
	}
}

func (g *grouping) gather(things []model.Thing) error {
	for _, t := range things {
		if err := t.Editable(); err != nil {
			return err
		} else if !isInstance(t.Node) {
			return model.Cannot(t, "put into a collection; only objects and sub-collections can")
		}
		for _, object := range descendants(t.Node) {
			g.moves[object] = true
		}
	}
	for _, instance := range Instances(g.Root) {
		moves := g.moves[instance]
		for _, child := range Children(instance) {
			if g.moves[child] && !moves {
				return child.Errorf("its parent %s would stay behind, and a parent must be in the same collection; extract %[1]s too, or detach it first: refold parent %s %s . --keep-world",
					instance.Key(), g.File.Name, child.Key())
			}
		}
		if prototype := instance.String("prototype"); !slices.Contains(g.fates[prototype], moves) {
			g.fates[prototype] = append(g.fates[prototype], moves)
		}
	}
	return nil
}

func (g *grouping) follow(inLua []Address) ([]diag.Finding, error) {
	addresses, err := overrideAddresses(g.Index, g.Project())
	if err != nil {
		return nil, err
	}
	g.prefix = absolutePrefix(g.Index, g.Owner, map[*project.File]string{})
	var readings []index.Reading
	for _, a := range append(addresses, inLua...) {
		fates := []bool{g.moves[a.Owner]}
		if a.Alike && a.Owner.Is("Instance") && a.Owner.Parent() == g.Root {
			fates = g.fates[a.Owner.String("prototype")]
		}
		for _, ownerMoves := range fates {
			if r, counts := g.reading(a, ownerMoves); counts {
				readings = append(readings, r)
			}
		}
	}
	return g.Index.Respell(readings)
}

// reading says what an address must become. One that leads nowhere has no say.
func (g *grouping) reading(a Address, ownerMoves bool) (r index.Reading, counts bool) {
	r, steps := a.Reading, Follow(a.Start, a.Path).Steps
	then := a.Path
	if i := slices.IndexFunc(steps, func(s Step) bool { return g.moves[s.Instance] }); i >= 0 {
		then = a.Path[:steps[i].Start] + g.id + "/" + a.Path[steps[i].Start:]
	} else if !arrives(steps) {
		return r, false
	}
	switch {
	case !a.Relative || !ownerMoves:
		r.Then = []string{then}
	case then != a.Path: // both ends move
		r.Then = []string{a.Path}
	default:
		r.Obstacle = "it would lead out of the new collection, and " + g.Owner.Resource() + " has no one absolute path, as it is spawned or placed more than once"
	}
	if a.Relative && a.Start.Block == g.Root && g.prefix != "" {
		r.Then = append(r.Then, g.prefix+then)
	}
	return r, true
}

func arrives(steps []Step) bool { return len(steps) > 0 && steps[len(steps)-1].Instance.Exists() }

// EmbedCollection puts what a sub-collection holds in its place. Its own file stays, as others may use it.
// It returns the addresses that a forced edit breaks.
func EmbedCollection(t model.Thing, inLua []Address) ([]diag.Finding, error) {
	if err := t.Editable(); err != nil {
		return nil, err
	}
	inner, err := Inside(t)
	if err != nil {
		return nil, err
	} else if inner.Root == t.Root {
		return nil, t.Node.Errorf("it is this very collection, a cycle, and so cannot be embedded")
	}
	for _, instance := range Instances(inner.Root) {
		if other := Instance(t.Root, instance.Key()); other.Exists() && other != t.Node {
			return nil, other.Errorf("%s has the id %q too; rename one of the two first", inner.Owner.Name, other.Key())
		}
	}
	broken, err := followOut(t, inLua)
	if err != nil {
		return nil, err
	}
	parents, copies := Parents(inner.Root), map[document.Node]document.Node{}
	for _, instance := range Instances(inner.Root) {
		copies[instance] = t.Root.Append(instance.Name())
		if copies[instance].CopyFrom(instance); !parents[instance].Exists() && field.Transform(t.Node) != geom.Identity {
			model.Reparent(t.Scope, copies[instance], []document.Node{t.Node}, nil)
		}
	}
	for entry := range t.Node.Each("instance_properties") {
		steps := routeOf(t.Owner, entry).Steps
		if len(steps) == 0 || !steps[0].Instance.Exists() {
			t.Notef("%s: %s has no object %q, so the overrides of it are gone", t.Owner.Name, inner.Owner.Name, entry.Key())
			continue
		}
		handDown(t, entry, copies[steps[0].Instance], strings.TrimPrefix(entry.Key()[steps[0].Start+len(steps[0].ID):], "/"))
	}
	t.Node.Remove()
	return broken, nil
}

// followOut takes a sub-collection's id out of the paths that lead through it.
func followOut(t model.Thing, inLua []Address) ([]diag.Finding, error) {
	addresses, err := overrideAddresses(t.Index, t.Project())
	if err != nil {
		return nil, err
	}
	var readings []index.Reading
	for _, a := range append(addresses, inLua...) {
		steps := Follow(a.Start, a.Path).Steps
		if i := slices.IndexFunc(steps, func(s Step) bool { return s.Instance == t.Node }); i >= 0 && i+1 < len(steps) {
			a.Then = []string{a.Path[:steps[i].Start] + a.Path[steps[i+1].Start:]}
		} else if a.Then = []string{a.Path}; !arrives(steps) {
			continue
		}
		readings = append(readings, a.Reading)
	}
	if d, named := t.Definition(); named {
		t.Index.NoteMove(d, "")
	}
	return t.Index.Respell(readings)
}

// handDown gives an instance the overrides that the sub-collection around it had for it, or for the object at a path in it.
func handDown(t model.Thing, entry, instance document.Node, path string) {
	object := routeOf(t.Owner, entry).Object.Block
	for overrides := range entry.Each("properties") {
		site := Site{anchor: instance, object: path, component: overrides.Key()}
		if isEmbedded(instance) {
			if site = (Site{anchor: Component(instance.Data(), overrides.Key())}); !site.anchor.Is("Component") {
				t.Notef("%s: %s has no script %q, so the overrides of it are gone", t.Owner.Name, instance.Key(), overrides.Key())
				continue
			}
		}
		script := ScriptOf(t.Project(), Component(object, overrides.Key()))
		for property := range overrides.Each("properties") {
			placeProperty(site.ensureBlock(), property.Key(), script).CopyFrom(property)
		}
	}
}
