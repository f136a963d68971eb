package scene

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file lists whole paths to objects, for the edits that put objects into another collection.

// An Address is the path to an object, as one owner reads it.
type Address struct {
	index.Reading
	Start index.Scope
	// Relative is set when the path starts at its owner's collection, and could be absolute instead.
	Relative bool
	// Owner is the instance that reads a relative path. With Alike, it stands for all of its prototype in that collection.
	Owner document.Node
	Alike bool
}

// ObjectPaths returns the path of each object in a collection, at any depth, without a slash before it.
func ObjectPaths(collection index.Scope) (paths []string) {
	var visit func(in index.Scope, prefix string, open []index.Scope)
	visit = func(in index.Scope, prefix string, open []index.Scope) {
		for _, instance := range Instances(in.Block) {
			if IsObject(instance) {
				paths = append(paths, prefix+instance.Key())
			} else if inner := ScopeIn(in.File, instance); !slices.Contains(open, inner) && len(paths) < model.MaxExpanded && len(open) < model.MaxNesting {
				visit(inner, prefix+instance.Key()+"/", append(open, inner))
			}
		}
	}
	visit(collection, "", []index.Scope{collection})
	return paths
}

// overrideAddresses returns the paths in a project's overrides: those of the overridden objects, and those in URLs and hashes.
func overrideAddresses(x *index.Index, p *project.Project) (addresses []Address, err error) {
	files, err := x.FilesWith(p, "collection", "go")
	for _, f := range files {
		if !f.Mentions("instance_properties") && !(Reader{}).LooksAround(f) {
			continue
		}
		root, err := f.Root()
		if err != nil {
			if !f.IsGoSource() {
				x.Workspace.Notef("%s may need the same change, but cannot be read: %v", f.Name, err)
			}
			continue
		}
		f.Keep()
		for instance := range root.Each("collection_instances") {
			for entry := range instance.Each("instance_properties") {
				addresses = append(addresses, Address{Reading: readingAt(index.Site{File: f, Node: entry.Get("id")}, 0, entry.Key()), Start: ScopeIn(f, instance)})
			}
		}
		for _, value := range overrideValues(root) {
			addresses = append(addresses, addressesIn(x, index.Site{File: f, Node: value})...)
		}
	}
	return addresses, err
}

func readingAt(at index.Site, start int, path string) index.Reading {
	return index.Reading{Path: path, Pieces: []index.Piece{{Use: index.Part(at, index.Object, index.Scope{}, start, path)}}}
}

func addressesIn(x *index.Index, at index.Site) (addresses []Address) {
	block := at.Node.Parent().Parent()
	for _, owner := range ownersOfAddress(x, at) {
		path, offset, starts := owner.pathIn(x, at)
		for _, start := range starts {
			a := Address{readingAt(at, offset, path), start.Scope, !strings.HasPrefix(path, "/"), owner.Maker.Node, block.Is("Component")}
			if a.Owner.Is("InstanceProperties") {
				steps := routeOf(at.File, a.Owner).Steps
				a.Owner = steps[len(steps)-1].Instance
			}
			addresses = append(addresses, a)
		}
	}
	return addresses
}

// absolutePrefix returns what stands before a collection's ids in an absolute path.
// It is empty if that differs between the collection's places, or if a factory spawns it.
func absolutePrefix(x *index.Index, f *project.File, known map[*project.File]string) string {
	if prefix, seen := known[f]; seen {
		return prefix
	}
	known[f] = "" // for a cycle
	var prefixes []string
	for _, u := range referrers(x, f) {
		switch holder := u.Node.Parent(); {
		case startsWorld(u):
			prefixes = append(prefixes, "/")
		case IsSubCollection(holder) && absolutePrefix(x, u.File, known) != "":
			prefixes = append(prefixes, known[u.File]+holder.Key()+"/")
		case places(u):
			return ""
		}
	}
	if prefixes = slices.Compact(prefixes); len(prefixes) == 0 {
		known[f] = "/"
	} else if len(prefixes) == 1 {
		known[f] = prefixes[0]
	}
	return known[f]
}
