package scene

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/luascan"
)

// Rename implements model.Family. It follows the id into every override in the project
// that leads to this very thing, and into URL values of overrides.
func (Family) Rename(t model.Thing, id string) error {
	if err := t.Editable(); err != nil {
		return err
	}
	old, check := t.Node.Key(), checkInstanceID
	if isComponent(t.Node) {
		id, check = strings.TrimPrefix(strings.TrimPrefix(id, t.Prefix), "#"), checkComponentID
	}
	if id == old {
		return nil
	}
	if err := check(t.Scope, id); err != nil {
		return err
	}
	// Every mention is found before any changes, since the changes break the paths that find them.
	r := renamer{project: t.Project(), renamed: t.Node, id: id}
	err := model.Users(t.Owner, old, []string{"collection", "go"}, func(_ *project.File, root document.Node) error {
		r.file(root)
		return nil
	})
	if err != nil {
		return err
	}
	for _, change := range r.changes {
		change.node.SetValue(change.text)
	}
	if isInstance(t.Node) && Instance(t.Root, old) == t.Node {
		renameChild(t.Node, id)
	}
	t.Node.Set("id", id)
	return model.NoteLuaStrings(t.Owner, old)
}

func renameChild(object document.Node, id string) {
	for _, entry := range mentions(object) {
		parent := entry.Parent()
		sorted := slices.IsSorted(parent.Strings("children"))
		if entry.SetValue(id); sorted {
			parent.SortList("children")
		}
	}
}

type renamer struct {
	project *project.Project
	renamed document.Node
	id      string
	changes []change
}

type change struct {
	node document.Node
	text string
}

func (r *renamer) file(root document.Node) {
	r.components(document.Node{}, document.Node{}, root)
	for _, instance := range Instances(root) {
		r.components(root, root, instance.Data())
		for block := range instance.Each("component_properties") {
			r.overrides(root, root, Body(r.project, instance), block)
		}
		for entry := range instance.Each("instance_properties") {
			way, in, complete := Trace(r.project, Body(r.project, instance), entry.Key())
			r.set(entry.Get("id"), r.respell(entry.Key(), way))
			for block := range entry.Each("properties") {
				if complete {
					r.overrides(root, in, Body(r.project, way[len(way)-1]), block)
				}
			}
		}
	}
}

func (r *renamer) components(top, collection, object document.Node) {
	for component := range object.Each("components") {
		r.urls(top, collection, object, component)
	}
}

func (r *renamer) overrides(top, collection, object, block document.Node) {
	if Component(object, block.Key()) == r.renamed {
		r.set(block.Get("id"), r.id)
	}
	r.urls(top, collection, object, block)
}

// urls follows the values that point at the renamed thing. A relative one starts at the
// collection that holds the script's object, and an absolute one at the top.
func (r *renamer) urls(top, collection, object, block document.Node) {
	for property := range block.Each("properties") {
		url := property.String("value")
		if StoredType(property.String("type")) != luascan.URL || strings.Contains(url, ":") {
			continue
		}
		path, fragment, hasFragment := strings.Cut(url, "#")
		target := object
		if path != "" && path != "." {
			from := collection
			if path[0] == '/' {
				from = top
			}
			way, _, complete := Trace(r.project, from, path)
			if path, target = r.respell(path, way), (document.Node{}); complete {
				target = Body(r.project, way[len(way)-1])
			}
		}
		if Component(target, fragment) == r.renamed {
			fragment = r.id
		}
		if hasFragment {
			path += "#" + fragment
		}
		r.set(property.Get("value"), path)
	}
}

// respell puts the new id in a path, at the step that is the renamed instance.
func (r *renamer) respell(path string, way []document.Node) string {
	at := len(path) - len(strings.TrimPrefix(path, "/"))
	for _, instance := range way {
		if instance == r.renamed {
			return path[:at] + r.id + path[at+len(instance.Key()):]
		}
		at += len(instance.Key()) + 1
	}
	return path
}

func (r *renamer) set(n document.Node, text string) {
	if n.Exists() && n.Text() != text {
		r.changes = append(r.changes, change{n, text})
	}
}
