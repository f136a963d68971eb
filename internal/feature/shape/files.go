package shape

import (
	"fmt"
	"path/filepath"
	"strings"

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
		setBars(body.Root(), s.Bars())
		text, err := body.Bytes()
		return string(text), err
	}
	var all strings.Builder
	for i, polygon := range s.Polygons {
		hull := document.New("", schema.TypeByExtension("convexshape"))
		setHull(hull.Root(), polygon)
		text, err := hull.Bytes()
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

// Write stages the shape as the file, with the convex shapes that it needs beside it.
// A solid's files are numbered, except for a game object, which holds all the bodies.
func (s *Shape) Write(to *project.File, settings Settings) error {
	w, extension := to.Workspace(), schema.Extension(to.Path)
	stem := strings.TrimSuffix(to.Path, filepath.Ext(to.Path))
	var object document.Node
	if extension == "go" {
		object = to.Create()
	}
	for piece := range s.bodies() {
		var hull *project.File
		var err error
		if s.Kind.IsPolygons() {
			if hull, err = w.Derived(s.pieceName(stem, piece) + ".convexshape"); err != nil {
				return err
			}
			if setHull(hull.Create(), s.Polygons[piece]); s.Kind == Hull && extension == "convexshape" {
				return nil
			}
		}
		var body document.Node
		if object.Exists() {
			component := object.AppendKeyed("embedded_components", s.pieceName("body", piece))
			component.Set("type", "collisionobject")
			body = component.Data()
		} else if f, err := w.Derived(s.pieceName(stem, piece) + ".collisionobject"); err != nil {
			return err
		} else {
			body = f.Create()
		}
		if err := settings.startBody(body, s.Kind); err != nil {
			return err
		}
		s.fill(body, hull)
	}
	if surplus := w.At(s.pieceName(stem, s.bodies()) + ".convexshape"); s.Kind == Solid && surplus.Exists() {
		w.Notef("%s and any later pieces are left from before, and are no part of this shape", surplus.Name)
	}
	return nil
}

// fill gives a collision object the shape's boxes, or the convex shape in that file.
func (s *Shape) fill(body document.Node, hull *project.File) {
	if hull == nil {
		setBars(body, s.Bars())
		return
	}
	resource := hull.Resource()
	if resource == "" {
		resource = "/" + filepath.Base(hull.Path)
		hull.Workspace().Notef("the files are in no project, so collision_shape names them as if they were at a project's top")
	}
	body.Get("embedded_collision_shape").Remove()
	body.Set("collision_shape", resource)
	if s.Kind == Solid && len(s.Polygons) > 1 && physics.IsDynamic(body) {
		hull.Workspace().Notef("each piece is a body of its own, and forces move dynamic ones apart; a kinematic solid moves as one")
	}
}
