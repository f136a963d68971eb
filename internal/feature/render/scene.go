package render

import (
	"slices"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// collection draws a collection's instances, and returns the bounds of them all.
func (d *drawing) collection(root document.Node, prefix string, at placement) raster.Rect {
	if d.nesting = append(d.nesting, root); len(d.nesting) > model.MaxNesting {
		d.err = d.file.Errorf("its collections nest more than %d deep, the most that refold follows", model.MaxNesting)
	}
	defer func() { d.nesting = d.nesting[:len(d.nesting)-1] }()
	parents, placed := scene.Parents(root), map[document.Node]*placement{}
	var place func(document.Node) placement
	place = func(instance document.Node) placement {
		if p, started := placed[instance]; p != nil {
			return *p
		} else if started {
			d.notes.add(prefix+instance.Key(), "it is its own ancestor, so its place is not known")
			return at
		}
		placed[instance] = nil
		p := at
		if parent := parents[instance]; parent.Exists() {
			p = place(parent)
		}
		p = p.child(field.Transform(instance))
		placed[instance] = &p
		return p
	}
	bounds := raster.Nowhere()
	for _, instance := range scene.Instances(root) {
		if !d.proceed() {
			break
		}
		bounds = bounds.Union(d.instance(instance, prefix+instance.Key(), place(instance)).Bounds)
	}
	return bounds
}

func (d *drawing) instance(instance document.Node, address string, at placement) *Target {
	kind, message := "object", "GameObject"
	if scene.IsSubCollection(instance) {
		kind, message = "collection", "Collection"
	}
	t := d.target(address, kind, at.origin)
	switch body, err := d.body(instance, message); {
	case err != nil:
		d.marker(t, "missing "+kind, "not drawn: "+err.Error())
	case slices.Contains(d.nesting, body):
		d.marker(t, "cycle", "not drawn: "+body.Document().Name+" holds itself")
	case kind == "collection":
		t.Bounds = d.collection(body, address+"/", at)
	default:
		t.Bounds = d.components(body, address, at)
		d.name(t)
	}
	return t
}

// body returns what an instance or component holds, embedded or in its own file.
func (d *drawing) body(n document.Node, message string) (document.Node, error) {
	if reference := scene.Reference(n); reference.Exists() {
		return d.load(reference.Text(), message)
	}
	if data := n.Data(); data.Is(message) {
		return data, nil
	}
	return document.Node{}, n.Errorf("it has neither a file nor data")
}

// components draws a game object, and returns the bounds of what it has in the world.
func (d *drawing) components(object document.Node, owner string, at placement) raster.Rect {
	bounds := raster.Nowhere()
	for _, component := range scene.Components(object) {
		if !d.proceed() {
			break
		}
		address := component.Key()
		if owner != "" {
			address = owner + "#" + address
		}
		t := d.component(component, address, at)
		if t != nil && !t.Hidden && t.Kind != "gui" {
			bounds = bounds.Union(t.Bounds)
			if owner == "" {
				d.name(t)
			}
		}
	}
	return bounds
}

// component draws one component. It returns nil for a type that has no place, such as a script.
func (d *drawing) component(component document.Node, address string, object placement) *Target {
	kind, transform := scene.ComponentType(component), field.Transform(component)
	var message string
	var draw func(body document.Node, t *Target, at placement)
	switch kind {
	case "script", "sound", "factory", "collectionfactory", "collectionproxy":
		return nil
	case "camera":
		if d.hasCamera = true; d.Camera != "" && address == d.Camera && d.err == nil {
			d.err = d.aim(component, object)
		}
		return nil
	case "gui":
		return d.guiComponent(component, address)
	case "sprite":
		message, draw = "Sprite", d.sprite
	case "label":
		message, draw = "Label", d.label
	case "tilemap", "tilegrid":
		message, draw, transform.Scale = "Tilemap", d.tilemap, geom.Identity.Scale
	case "collisionobject":
		message, draw, transform = "CollisionObject", d.collisionObject, geom.Identity
	}
	at := object.child(transform)
	t := d.target(address, kind, at.origin)
	if t.Hidden && message != "Tilemap" { // One of a tilemap's layers may still be wanted.
		return t
	} else if draw == nil {
		d.undrawn(t)
		return t
	}
	body, err := d.body(component, message)
	if err != nil {
		d.marker(t, "missing "+kind, "not drawn: "+err.Error())
		return t
	}
	// Older files keep a label's scale in its data.
	if scale := body.Vector("scale"); kind == "label" && transform.Scale == geom.Identity.Scale {
		transform.Scale = geom.Vec3(scale[:3])
		at = object.child(transform)
	}
	draw(body, t, at)
	return t
}

// undrawn marks a target of a type that only the engine can show.
func (d *drawing) undrawn(t *Target) {
	if t.Kind == "" {
		d.marker(t, "no type", "not drawn: it has no type")
		return
	}
	if !t.Hidden {
		d.notes.add(t.Address, "shown as a marker, since refold does not draw the type "+t.Kind)
		d.tag(t, t.Kind, markerTag)
	}
}
