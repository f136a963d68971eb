package check

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

var (
	duplicateID = blocking("duplicate-id", "Two things share an id or name.",
		"Objects and sub-collections share one set of ids; so do an object's components, a body's shapes, an atlas's images and animations, and a GUI's nodes. Rename one.")
	emptyID = blocking("empty-id", "An object, animation or node has an empty id.",
		"Nothing can address it. For an object that is a warning; the editor refuses to build the others.")
	oddID = doubt("id-characters", "An id has #, : or a space at its start or end, or a component has none.",
		"URLs use # and : as separators, so messages to it go astray. Rename it.")
	missingChild = blocking("missing-child", "An object lists a child that is not in the collection.",
		"The child was removed or renamed by hand. check --fix takes the entry out.")
	childCollection = blocking("child-collection", "An object lists a sub-collection as its child.",
		"Only game objects can have a parent. Take the entry out, or parent the objects at run time.")
	twoParents = blocking("two-parents", "An object is listed as a child more than once.",
		"An object has one parent. refold parent FILE CHILD PARENT leaves just that one.")
	parentCycle = blocking("parent-cycle", "An object or node is its own ancestor.",
		"Detach one member of the cycle with refold parent FILE TARGET . (a dot).")
	cannotEmbed = blocking("cannot-embed", "An embedded component has a type that must be a file of its own.",
		"Scripts and GUI scenes are always referenced: add a component with component=/PATH.")
	misspelledType = blocking("misspelled-component", "An embedded component's type is a near miss of a known one.",
		"The type is the extension that the component's file would have.")
	unknownType = doubt("unknown-component", "refold's schema lacks an embedded component's type.",
		"An extension or a newer Defold may add it. refold keeps the data, and can read and change the fields that are there.")
	droppedTransform = doubt("dropped-transform", "A component has a position, rotation or scale that its type does not keep.",
		"The editor resets it on its next save. Move the object instead; in a collision object, move the shapes.")
)

func (p *pass) collection(root document.Node) {
	instances := scene.Instances(root)
	if p.ids(instances, "id") {
		p.hierarchy(root, instances)
	}
	parents := scene.Parents(root)
	displaced := displacement(parents)
	for _, instance := range instances {
		if p.inFocus(instance) {
			p.embeddedOverrides(instance)
			p.placedBody(instance, parents, displaced)
		}
	}
	p.room(root)
}

func (p *pass) gameObject(root document.Node) {
	components := scene.Components(root)
	p.ids(components, "id")
	for _, component := range components {
		if p.inFocus(component) {
			p.componentTransform(component)
		}
	}
}

// ids checks that things have distinct, usable ids, and reports whether every one has the field at all.
func (p *pass) ids(things []document.Node, key string) (complete bool) {
	first := make(map[string]document.Node, len(things))
	complete = true
	for _, thing := range things {
		id, place := thing.String(key), thing.Get(key)
		switch {
		case !place.IsQuoted() && (place.Exists() || thing.Message().Field(key).Is(schema.Required)):
			complete = false // already reported
		case id == "" && thing.Parent().Is("GameObject") && !first[id].Exists(): // working games have these
			first[id] = place
			p.report(oddID, place, "the id is empty, so no URL can address the component")
		case id == "" && thing.Parent().Is("Collection") && !first[id].Exists(): // the game builds and runs
			first[id] = place
			p.report(emptyID, place, "the id is empty, so no URL can address the object").Severity = diag.Warning
		case id == "":
			p.report(emptyID, place.Or(thing), "the %s is empty", key)
		case first[id].Exists():
			f := p.report(duplicateID, place, "the %s %q is used twice", key, id)
			if f.Related = related(first[id], "first used here"); thing.Is("TileAnimation") { // the editor builds these
				f.Severity = diag.Warning
			}
		default:
			if first[id] = place.Or(thing); key == "id" && (strings.ContainsAny(id, "#:") || id != strings.TrimSpace(id)) {
				p.report(oddID, place, "the id %q has #, : or an outer space, which URLs cannot address", id)
			}
		}
	}
	return complete
}

func (p *pass) hierarchy(root document.Node, instances []document.Node) {
	claims := map[document.Node]document.Node{} // by child, the entry that lists it
	for _, object := range instances {
		for entry := range object.Each("children") {
			switch child := scene.Instance(root, entry.Text()); {
			case !child.Exists():
				hint := p.hint(func() string {
					return diag.DidYouMean(diag.NearMiss(entry.Text(), slices.Concat(root.Keys("instances"), root.Keys("embedded_instances"))))
				})
				p.report(missingChild, entry, "the child %q is not in the collection%s", entry.Text(), hint)
				p.mend("Remove the child", entry.Remove)
			case scene.IsSubCollection(child):
				p.report(childCollection, entry, "the child %q is a sub-collection, which cannot have a parent", entry.Text()).Related = related(child, "defined here")
			case claims[child].Exists():
				p.report(twoParents, entry, "%q is already a child of %q", entry.Text(), claims[child].Parent().Key()).Related = related(claims[child], "first listed here")
			default:
				claims[child] = entry
			}
		}
	}
	p.parentCycles(instances, func(n document.Node) (document.Node, document.Node) { return claims[n].Parent(), claims[n] })
}

// parentCycles reports each cycle of parents once. Up returns a thing's parent and the field that says so.
func (p *pass) parentCycles(things []document.Node, up func(document.Node) (parent, link document.Node)) {
	visitedFrom := map[document.Node]document.Node{}
	for _, start := range things {
		n := start
		if parent, _ := up(n); !parent.Exists() {
			continue
		}
		for n.Exists() && !visitedFrom[n].Exists() {
			visitedFrom[n] = start
			n, _ = up(n)
		}
		if !n.Exists() || visitedFrom[n] != start {
			continue
		}
		chain := []string{n.String("id")}
		parent, link := up(n)
		for ; parent != n; parent, _ = up(parent) {
			chain = append(chain, parent.String("id"))
		}
		slices.Reverse(chain)
		p.report(parentCycle, link, "a cycle of parents: %s -> %s", n.String("id"), strings.Join(chain, " -> "))
	}
}

func (p *pass) embeddedComponent(component document.Node) {
	name, kind := component.String("type"), component.EmbeddedType()
	if kind != nil && kind.Role == schema.Embeddable {
		p.library(at(component, "type"), kind)
		return
	}
	var embeddable []string
	for _, known := range p.project.Schemas().Types() {
		if known.Role == schema.Embeddable {
			embeddable = append(embeddable, known.Extension)
		}
	}
	switch intended := diag.NearMiss(name, embeddable); {
	case kind != nil || name == "" || slices.Contains(otherComponents, name) || strings.HasSuffix(name, "_script"):
		p.report(cannotEmbed, at(component, "type"), "the type %q cannot be embedded; refer to a file with a components entry", name)
	case intended != "":
		p.report(misspelledType, at(component, "type"), "no component type %q%s", name, diag.DidYouMean(intended))
	default:
		p.report(unknownType, at(component, "type"), "refold does not know the component type %q; its data is kept", name)
	}
}

func (p *pass) componentTransform(component document.Node) {
	kind := p.project.Schemas().TypeByExtension(scene.ComponentType(component))
	if kind == nil || kind.Role == schema.NotComponent {
		return
	}
	t := field.Transform(component)
	for i, differs := range []bool{t.Position != geom.Vec3{}, t.Rotation != geom.NoRotation, t.Scale != geom.Identity.Scale} {
		if name := [...]string{"position", "rotation", "scale"}[i]; differs && kind.Transform&(1<<i) == 0 {
			p.report(droppedTransform, at(component, name), "the editor does not keep the %s of a %s component", name, kind.Extension)
		}
	}
}
