package shape

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Attach gives a sprite's object the shape, in collision objects named after the sprite and the kind, and returns
// their addresses. Those of an earlier run get the new shape and keep the settings that are not given.
func (s *Shape) Attach(sprite model.Thing, settings Settings) (addresses []string, err error) {
	object, name := sprite.Scope, sprite.Node.Key()+"_"+string(s.Kind)
	for piece := range s.bodies() {
		id := s.pieceName(name, piece)
		body, err := s.bodyIn(object, id, s.pieceName(name, 0), settings)
		if err != nil {
			return nil, err
		}
		var hull *project.File
		if s.Kind.IsPolygons() {
			var root document.Node
			if hull, root, err = hullFile(object, id, body.String("collision_shape")); err != nil {
				return nil, err
			}
			setHull(root, s.Polygons[piece])
		}
		s.fill(body, hull)
		addresses = append(addresses, object.Prefix+id)
	}
	return addresses, s.dropSurplus(object.File.Workspace(), object.Root, object.Prefix, name)
}

// dropSurplus removes an object's bodies for the pieces that a solid no longer has.
func (s *Shape) dropSurplus(w *project.Workspace, object document.Node, prefix, name string) error {
	for piece := s.bodies(); s.Kind == Solid; piece++ {
		surplus := scene.Component(object, s.pieceName(name, piece))
		if !isEmbeddedBody(surplus) {
			break
		}
		if err := s.spareHandMade(surplus.Data()); err != nil {
			return err
		}
		w.Notef("%s%s was removed, as there are fewer pieces now; its file %s is left", prefix, surplus.Key(), surplus.Data().String("collision_shape"))
		surplus.Remove()
	}
	return nil
}

func errIDTaken(component document.Node) error {
	return component.Errorf("the shape needs this id, and this is not an embedded collision object; rename it")
}

func isEmbeddedBody(component document.Node) bool {
	return component.Is("EmbeddedComponent") && component.Data().Is("CollisionObject")
}

// bodyIn returns the collision object with that id, and adds it if need be. A new piece is set up like the first.
func (s *Shape) bodyIn(object model.Scope, id, firstID string, settings Settings) (document.Node, error) {
	component, first := scene.Component(object.Root, id), scene.Component(object.Root, firstID)
	if component.Exists() {
		if !isEmbeddedBody(component) {
			return document.Node{}, errIDTaken(component)
		}
		if err := s.spareHandMade(component.Data()); err != nil {
			return document.Node{}, err
		}
		return component.Data(), change(component.Data(), settings)
	}
	added, err := scene.Family{}.Add(object, model.Addition{Kind: "collisionobject", Address: id, Fields: settings.orUsual(s.Kind)})
	if err != nil {
		return document.Node{}, err
	}
	body := added.Node.Data()
	if first.Exists() {
		body.CopyFrom(first.Data(), "collision_shape", "embedded_collision_shape")
	}
	return body, nil
}

// hullFile returns the convex shape for a body, beside the file that holds it and named after both.
// A file that is there is used only if the body already names it.
func hullFile(object model.Scope, id, present string) (*project.File, document.Node, error) {
	w, folder := object.File.Workspace(), filepath.Dir(object.File.Path)
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, document.Stem(filepath.Base(object.File.Path))+"_"+object.Prefix+id)
	path := func(name string) string { return filepath.Join(folder, name+".convexshape") }
	f, err := w.Derived(path(model.FreeID(name, func(name string) bool {
		other := w.At(path(name))
		return other.Exists() && other.Resource() != present
	})))
	if err != nil {
		return nil, document.Node{}, err
	}
	if !f.Exists() {
		return f, f.Create(), nil
	}
	root, err := f.Root()
	return f, root, err
}
