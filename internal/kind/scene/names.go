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

// ownersOfAddress returns the places of the object that has a URL, or a hash that is spelled as an object's id. Other values have none.
func ownersOfAddress(x *index.Index, at index.Site) []Owner {
	property, text := at.Node.Parent(), at.Node.Text()
	isHash := property.String("type") == hashType && strings.HasPrefix(text, "/") && path.Ext(text) == "" && !strings.ContainsAny(text, ":#")
	if !isHash && property.String("type") != urlType {
		return nil
	}
	block := property.Parent()
	switch here := overridden(at.File, block); {
	case text[0] == '#' || !here.Object.Block.Exists(): // no other file need be read
		return []Owner{{Object: here.Object, Collection: here.Collection}}
	case block.Is("Component"):
		return Owners(x, here.Object)
	default:
		return ownersAt(x, index.Site{File: at.File, Node: block.Parent()}, here.Object, here.Collection)
	}
}

// addressUses reads an override's value for each place that its object has.
func addressUses(x *index.Index, at index.Site) (uses []index.Use) {
	property, text, owners := at.Node.Parent(), at.Node.Text(), ownersOfAddress(x, at)
	if len(owners) == 0 {
		return nil
	}
	isHash := property.String("type") == hashType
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

// pathIn returns the object's path in a URL, its offset there, and where it starts for the owner.
func (o Owner) pathIn(x *index.Index, at index.Site) (objectPath string, offset int, starts []World) {
	address, _, _ := strings.Cut(at.Node.Text(), "#")
	socket, objectPath, hasSocket := strings.Cut(address, ":")
	if !hasSocket {
		objectPath = address
	}
	switch isAbsolute := strings.HasPrefix(objectPath, "/"); {
	case hasSocket && isAbsolute:
		starts = WorldsNamed(x, o.World, at.File.Project(), socket)
	case isAbsolute:
		starts = []World{o.World}
	case !hasSocket:
		starts = []World{{Scope: o.Collection}}
	}
	return objectPath, len(address) - len(objectPath), starts
}

func (o Owner) urlUses(x *index.Index, at index.Site) (uses []index.Use) {
	address, component, _ := strings.Cut(at.Node.Text(), "#")
	objectPath, offset, starts := o.pathIn(x, at)
	for _, start := range starts {
		route, first := Route{Object: o.Object}, len(uses)
		if objectPath != "" && objectPath != "." {
			route = Follow(start.Scope, objectPath)
		}
		uses = append(uses, route.Uses(at, offset)...)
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
