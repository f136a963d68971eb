package scene

import (
	"path"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

const urlType, hashType = storedPrefix + "URL", storedPrefix + "HASH"

// Reader tells the index of the names in collections and game objects: children, overrides, and the addresses in their values.
type Reader struct{ index.Silent }

// Names implements index.Reader.
func (Reader) Names(x *index.Index, at index.Site) (uses []index.Use) {
	entry := at.Node.Parent()
	switch {
	case IsObject(entry):
		u := index.Whole(at, index.Object, index.Scope{File: at.File, Block: entry.Parent()})
		u.Certainty = index.Passive
		return []index.Use{u}
	case entry.Is("InstanceProperties"):
		uses = routeOf(at.File, entry).Uses(at, 0)
	case entry.Is("ComponentProperties"):
		uses = []index.Use{index.Whole(at, index.Component, overridden(at.File, entry).Object)}
		if entry.Parent().Is("EmbeddedInstance") {
			uses[0].Certainty = index.Passive
		}
	case entry.Is("Property") && at.Node.Name() == "value":
		return addressUses(x, at)
	case entry.Is("Property"):
		uses = []index.Use{index.Whole(at, index.Property, scriptOf(at.File, entry.Parent()))}
	}
	for i := range uses {
		uses[i].Override, uses[i].Role = entry, entry.Name()
	}
	return uses
}

// LooksAround implements index.Reader.
func (Reader) LooksAround(f *project.File) bool {
	return f.Type != nil && (f.Type.Extension == "collection" || f.Type.Extension == "go") && (f.Mentions(urlType) || f.Mentions(hashType))
}

func routeOf(f *project.File, instanceProperties document.Node) Route {
	return Follow(ScopeIn(f, instanceProperties.Parent()), instanceProperties.Key())
}

// overridden returns the object that a block of property values is for, and the collection that it is in.
func overridden(f *project.File, block document.Node) Route {
	switch holder := block.Parent(); {
	case holder.Is("InstanceProperties"):
		return routeOf(f, holder)
	case IsObject(holder):
		return Route{Object: ScopeIn(f, holder), Collection: index.Scope{File: f, Block: holder.Parent()}}
	default:
		return Route{Object: index.Scope{File: f, Block: holder}}
	}
}

// scriptOf returns the script that a block of property values is for.
func scriptOf(f *project.File, block document.Node) index.Scope {
	component, object := block, index.Scope{File: f}
	if !block.Is("Component") {
		object = overridden(f, block).Object
		component = Component(object.Block, block.Key())
	}
	if !IsScript(component) {
		return index.Scope{}
	}
	return ScopeIn(object.File, component)
}

// addressUses reads the value of a URL, and of a hash that is spelled as an object's id, for each place that its object has.
func addressUses(x *index.Index, at index.Site) (uses []index.Use) {
	property, text := at.Node.Parent(), at.Node.Text()
	isHash := property.String("type") == hashType && strings.HasPrefix(text, "/") && path.Ext(text) == "" && !strings.ContainsAny(text, ":#")
	if !isHash && property.String("type") != urlType {
		return nil
	}
	block := property.Parent()
	here := overridden(at.File, block)
	owners := []Owner{{Object: here.Object, Collection: here.Collection}}
	switch {
	case text[0] == '#' || !here.Object.Block.Exists(): // no other file need be read
	case block.Is("Component"):
		owners = Owners(x, here.Object)
	default:
		owners = ownersAt(x, index.Site{File: at.File, Node: block.Parent()}, here.Object, here.Collection)
	}
	if socket, _, hasSocket := strings.Cut(text, ":"); hasSocket && socket != "" {
		uses = []index.Use{index.Part(at, index.Socket, index.ProjectScope(at.File.Project()), 0, socket)}
		uses[0].Certainty = index.Passive
	}
	for _, owner := range owners {
		uses = append(uses, owner.urlUses(x, at)...)
	}
	for i := range uses {
		if uses[i].Role = property.Key(); isHash {
			uses[i].Certainty = index.Possible
		}
	}
	return uses
}

func (o Owner) urlUses(x *index.Index, at index.Site) (uses []index.Use) {
	text := at.Node.Text()
	address, component, _ := strings.Cut(text, "#")
	socket, objectPath, hasSocket := strings.Cut(address, ":")
	if !hasSocket {
		objectPath = address
	}
	starts := []World{{Scope: o.Collection}}
	switch {
	case hasSocket && strings.HasPrefix(objectPath, "/"):
		starts = WorldsNamed(x, o.World, at.File.Project(), socket)
	case hasSocket:
		return nil
	case strings.HasPrefix(objectPath, "/"):
		starts = []World{o.World}
	}
	for _, start := range starts {
		route, first := Route{Object: o.Object}, len(uses)
		if objectPath != "" && objectPath != "." {
			route = Follow(start.Scope, objectPath)
		}
		uses = append(uses, route.Uses(at, len(address)-len(objectPath))...)
		if component != "" && route.Object.Block.Exists() {
			uses = append(uses, index.Part(at, index.Component, route.Object, len(address)+1, component))
		}
		for i := first; i < len(uses) && (start.Assumed || IsSpawnedID(objectPath)); i++ {
			uses[i].Certainty = index.Possible
		}
	}
	return uses
}

// IsSpawnedID reports whether a path starts as the ids do that the engine gives to what factories make.
func IsSpawnedID(objectPath string) bool {
	id, _, _ := strings.Cut(strings.TrimPrefix(objectPath, "/"), "/")
	stem := strings.TrimRight(id, "0123456789")
	return stem != id && (stem == "instance" || stem == "collection")
}
