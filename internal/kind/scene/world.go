package scene

import (
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file works out where objects stand in the running game, which decides what an address means.

// World is a collection that is loaded by itself, by game.project or by a proxy. Absolute paths start there.
type World struct {
	index.Scope
	// Assumed says that nothing loads the collection, so it may yet end up inside another.
	Assumed bool
}

// Socket returns the name that addresses have for the world.
func (w World) Socket() string { return w.Block.String("name") }

// Owner is a game object in one of the places where it stands.
type Owner struct {
	Object     index.Scope // its components
	Collection index.Scope // where its relative paths start; the zero Scope when nothing places it
	World      World
	Maker      index.Site // the instance in a collection, or the factory's data, that brings it about
}

func scopeOf(f *project.File) index.Scope {
	if root, err := f.Root(); err == nil {
		return index.Scope{File: f, Block: root}
	}
	return index.Scope{}
}

func startsWorld(u index.Use) bool {
	return u.Node.Parent().Is("CollectionProxy") || u.Role == "bootstrap.main_collection"
}

// places reports whether a path puts what it names into the world of its own file.
func places(u index.Use) bool {
	holder := u.Node.Parent()
	return Reference(holder) == u.Node && holder.Exists() || holder.Is("Factory") || holder.Is("CollectionFactory")
}

// Worlds returns the worlds that the things in a file can end up in.
func Worlds(x *index.Index, f *project.File) []World {
	type key struct{}
	return index.Memo(x, f, key{}, func() (worlds []World) {
		var assumed []World
		index.Reach([]*project.File{f}, func(inner *project.File) (outer []*project.File) {
			uses := referrers(x, inner)
			for _, u := range uses {
				if places(u) {
					outer = append(outer, u.File)
				}
			}
			switch scope := scopeOf(inner); {
			case !scope.Block.Is("Collection"):
			case slices.ContainsFunc(uses, startsWorld):
				worlds = append(worlds, World{Scope: scope})
			case len(outer) == 0:
				assumed = append(assumed, World{scope, true})
			}
			return outer
		})
		if len(worlds) == 0 {
			return assumed
		}
		return worlds
	})
}

// referrers passes over a folder that cannot be listed, which is for check to report.
func referrers(x *index.Index, f *project.File) []index.Use {
	type key struct{}
	return index.Memo(x, f, key{}, func() []index.Use {
		uses, _ := x.Referrers(f)
		return uses
	})
}

// WorldsNamed returns the worlds that a socket can mean, from inside one of them.
func WorldsNamed(x *index.Index, from World, p *project.Project, socket string) []World {
	if from.Block.Exists() && from.Socket() == socket {
		return []World{from}
	} else if p == nil {
		return nil
	}
	type key struct{ socket string }
	return index.Memo(x, p.SettingsFile(), key{socket}, func() (worlds []World) {
		files, _ := p.Files()
		for _, f := range files {
			if f.Type == nil || f.Type.Extension != "collection" || !f.Mentions(socket) {
				continue
			}
			if w := (World{Scope: scopeOf(f)}); w.Socket() == socket && slices.ContainsFunc(referrers(x, f), startsWorld) {
				worlds = append(worlds, w)
			}
		}
		return worlds
	})
}

// Owners returns the places of a game object, embedded or in a file of its own. One that nothing places is still an owner.
func Owners(x *index.Index, object index.Scope) []Owner {
	if instance := object.Block.Parent(); instance.Exists() {
		return ownersAt(x, index.Site{File: object.File, Node: instance}, object, scopeOf(object.File))
	}
	type key struct{}
	return index.Memo(x, object.File, key{}, func() (owners []Owner) {
		seen := map[*project.File]bool{} // the instances in one collection all read addresses alike
		for _, u := range referrers(x, object.File) {
			switch maker := (index.Site{File: u.File, Node: u.Node.Parent()}); {
			case maker.Node.Is("Instance") && !seen[u.File]:
				owners, seen[u.File] = append(owners, ownersAt(x, maker, object, scopeOf(u.File))...), true
			case maker.Node.Is("Factory"):
				for _, owner := range ownersAt(x, maker, object, index.Scope{}) {
					owner.Collection = owner.World.Scope // a spawned object has no collection around it
					owners = append(owners, owner)
				}
			}
		}
		if len(owners) == 0 {
			return []Owner{{Object: object}}
		}
		return owners
	})
}

func ownersAt(x *index.Index, maker index.Site, object, collection index.Scope) (owners []Owner) {
	for _, world := range Worlds(x, maker.File) {
		owners = append(owners, Owner{object, collection, world, maker})
	}
	if len(owners) == 0 {
		return []Owner{{Object: object, Collection: collection, Maker: maker}}
	}
	return owners
}

// ScopeIn returns the scope of what an instance or component holds, embedded or in its own file.
func ScopeIn(f *project.File, n document.Node) index.Scope {
	if !isEmbedded(n) {
		return index.ScopeAt(f.Project(), Reference(n).Text())
	} else if data := n.Data(); data.Exists() {
		return index.Scope{File: f, Block: data}
	}
	return index.Scope{}
}
