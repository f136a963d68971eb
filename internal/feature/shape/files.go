package shape

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/physics"
	"github.com/refold/refold/internal/store/project"
)

// Text returns the shape as a file of its own would hold it. A solid is its pieces in turn, each under a comment.
func (s *Shape) Text(settings Settings) (string, error) {
	if !s.Kind.IsPolygons() {
		body := document.New("", schema.TypeByExtension("collisionobject"))
		if err := settings.startBody(body.Root(), s.Kind); err != nil {
			return "", err
		}
		s.setShapes(body.Root())
		text, err := body.Bytes()
		return string(text), err
	}
	var all strings.Builder
	for i, polygon := range s.Polygons {
		text, err := hullText(polygon)
		if err != nil {
			return "", err
		}
		if s.Kind == Solid {
			fmt.Fprintf(&all, "# piece %d\n", i+1)
		}
		all.Write(text)
	}
	return all.String(), nil
}

// Extensions lists the types of file that Write takes for a kind, the usual one first.
func (k Kind) Extensions() []string {
	if k.IsPolygons() {
		return []string{"convexshape", "collisionobject", "go"}
	}
	return []string{"collisionobject", "go"}
}

// Write stages the shape as the file, with the convex shapes that it needs beside it. A body that is there keeps
// the settings that are not given. A solid's files are numbered, except for a game object, which holds all the bodies.
func (s *Shape) Write(to *project.File, settings Settings) error {
	w, extension := to.Workspace(), schema.Extension(to.Path)
	stem := strings.TrimSuffix(to.Path, filepath.Ext(to.Path))
	if s.Kind == Hull && extension == "convexshape" {
		return s.writeHull(to, s.Polygons[0], document.Node{})
	}
	var object, first document.Node
	var err error
	if extension == "go" {
		if object, err = s.objectIn(to, w.At(s.pieceName(stem, 0)+".convexshape")); err != nil {
			return err
		}
	}
	for piece := range s.bodies() {
		body, isNew, err := s.bodyFor(w, object, stem, piece)
		if err != nil {
			return err
		}
		var hull *project.File
		if s.Kind.IsPolygons() {
			if hull, err = w.Derived(s.pieceName(stem, piece) + ".convexshape"); err == nil {
				err = s.writeHull(hull, s.Polygons[piece], body)
			}
		}
		switch {
		case err != nil:
		case !isNew:
			err = cmp.Or(s.spareHandMade(body), change(body, settings))
		case first.Exists():
			body.CopyFrom(first, "collision_shape", "embedded_collision_shape")
		default:
			err = settings.startBody(body, s.Kind)
		}
		if err != nil {
			return err
		}
		s.fill(body, hull)
		first = first.Or(body)
	}
	if surplus := w.At(s.pieceName(stem, s.bodies()) + ".convexshape"); s.Kind == Solid && surplus.Exists() {
		w.Notef("%s and any later pieces are left from before, and are no part of this shape", surplus.Name)
	}
	if !object.Exists() {
		return nil
	}
	return s.dropSurplus(w, object, "", bodyID)
}

const bodyID = "body"

// objectIn returns the game object that gets the bodies. One that has the first of them keeps all else that it holds.
// That body is from an earlier run if it is the only component, or if it names the first hull.
func (s *Shape) objectIn(f, hull *project.File) (document.Node, error) {
	if root, err := f.Root(); err == nil {
		first := scene.Component(root, s.pieceName(bodyID, 0))
		if isEmbeddedBody(first) && (s.Force || len(scene.Components(root)) == 1 || first.Data().String("collision_shape") == resourceOf(hull)) {
			return root, nil
		}
	}
	if f.Exists() && !s.Force {
		return document.Node{}, f.Errorf("already exists; --force replaces it")
	}
	return f.Create(), nil
}

// bodyFor returns a piece's collision object, which is embedded in the game object if there is one.
func (s *Shape) bodyFor(w *project.Workspace, object document.Node, stem string, piece int) (body document.Node, isNew bool, err error) {
	if object.Exists() {
		component := scene.Component(object, s.pieceName(bodyID, piece))
		if isNew = !component.Exists(); isNew {
			component = object.AppendKeyed("embedded_components", s.pieceName(bodyID, piece))
			component.Set("type", "collisionobject")
		} else if !isEmbeddedBody(component) {
			return body, false, errIDTaken(component)
		}
		return component.Data(), isNew, nil
	}
	f, err := w.Derived(s.pieceName(stem, piece) + ".collisionobject")
	if err != nil {
		return body, false, err
	}
	present, _ := f.Bytes()
	if body, err = f.Root(); len(present) == 0 && (err == nil || !f.Exists()) || err != nil && s.Force {
		return f.Create(), true, nil
	} else if err != nil {
		return body, false, err
	}
	// The user named no numbered file, so it must be a piece from an earlier run.
	if s.Kind == Solid && !s.Force && body.String("collision_shape") != resourceOf(w.At(s.pieceName(stem, piece)+".convexshape")) {
		err = f.Errorf("already exists, with another shape; --force replaces that")
	}
	return body, false, err
}

// resourceOf names a file that is in no project as if it were at a project's top.
func resourceOf(f *project.File) string { return cmp.Or(f.Resource(), "/"+filepath.Base(f.Path)) }

// fill gives a collision object the shape's boxes or sphere, or the convex shape in that file.
func (s *Shape) fill(body document.Node, hull *project.File) {
	if hull == nil {
		s.setShapes(body)
		return
	}
	if hull.Resource() == "" {
		hull.Workspace().Notef("the files are in no project, so collision_shape names them as if they were at a project's top")
	}
	body.Get("embedded_collision_shape").Remove()
	body.Set("collision_shape", resourceOf(hull))
	if s.Kind == Solid && len(s.Polygons) > 1 && physics.IsDynamic(body) {
		hull.Workspace().Notef("each piece is a body of its own, and forces move dynamic ones apart; a kinematic solid moves as one")
	}
}
