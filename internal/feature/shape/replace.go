package shape

import (
	"bytes"
	"slices"

	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/physics"
	"github.com/refold/refold/internal/store/project"
)

// This file tells what an earlier run wrote, which the next may replace, from the user's own work.

// spareHandMade refuses to drop a body's shapes that may be the user's: any but a box, or a box with an id.
// A sphere takes the place of a lone sphere.
func (s *Shape) spareHandMade(body document.Node) error {
	shapes := body.Get("embedded_collision_shape").List("shapes")
	if s.Kind == Sphere && len(shapes) == 1 && shapes[0].String("shape_type") == physics.Sphere {
		return nil
	}
	boxesStay := (s.Kind == Box || s.Kind == Chain) && len(shapes) == len(s.Bars())
	i := slices.IndexFunc(shapes, func(n document.Node) bool {
		return n.String("shape_type") != physics.Box || n.String("id") != "" && !boxesStay
	})
	if i < 0 || s.Force {
		return nil
	}
	return shapes[i].Errorf("this shape was not traced, and %s in its place would lose it; --force replaces it", model.Article(string(s.Kind)))
}

// writeHull stages a convex shape. One that is there is replaced only if it is a hull, and the body's own.
func (s *Shape) writeHull(f *project.File, polygon outline.Polygon, body document.Node) error {
	if !f.Exists() || s.Force {
		setHull(f.Create(), polygon)
		return nil
	}
	present, err := f.Bytes()
	if err != nil {
		return err
	}
	if wanted, err := hullText(polygon); err != nil || len(present) == 0 || bytes.Equal(present, wanted) {
		f.Write(wanted)
		return err
	}
	root, err := f.Root()
	if err != nil || !body.Exists() || body.String("collision_shape") != resourceOf(f) || root.String("shape_type") != physics.Hull {
		return f.Errorf("already exists, with another shape; --force replaces it")
	}
	setHull(root, polygon)
	return nil
}

func hullText(polygon outline.Polygon) ([]byte, error) {
	hull := document.New("", schema.TypeByExtension("convexshape"))
	setHull(hull.Root(), polygon)
	return hull.Bytes()
}
