package render

import (
	"fmt"
	"path"

	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/kind/parts"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/physics"
	"github.com/refold/refold/internal/syntax/gltf"
)

// mostTriangles is how many a mesh shape shows. More would only fill its outline.
const mostTriangles = 5000

type meshKey struct {
	resource string
	index    int
}

// meshShape outlines a shape from a glTF file: a mesh by its triangles, and a hull by its silhouette.
func (d *drawing) meshShape(shape document.Node, t *Target, at placement, style *raster.Style) {
	mesh, err := d.mesh(shape)
	if err != nil {
		d.noShape(t, err)
		return
	}
	if len(mesh.Points) < 3 || !d.proceedWith(min(len(mesh.Points), mostTriangles)) {
		return
	}
	points := make([]raster.Point, len(mesh.Points))
	for i, p := range mesh.Points {
		points[i] = point(at.apply(p))
	}
	isMesh := shape.String("shape_type") == physics.Mesh
	if isMesh && len(mesh.Triangles) <= mostTriangles {
		rings := make([]outline.Polygon, len(mesh.Triangles))
		for i, corners := range mesh.Triangles {
			rings[i] = outline.Polygon{points[corners[0]], points[corners[1]], points[corners[2]]}
		}
		d.outline(t, raster.NewShape(rings...), raster.Move(0, 0), &raster.Style{Colour: style.Colour, Line: 1})
		return
	}
	if isMesh && d.Shapes {
		d.notes.add(t.Address, fmt.Sprintf("a mesh shape of more than %d triangles is drawn as its convex hull", mostTriangles))
	}
	d.outline(t, raster.NewShape(outline.ConvexHull(points)), raster.Move(0, 0), style)
}

func (a *assets) mesh(shape document.Node) (*gltf.Mesh, error) {
	resource := parts.MeshFile(shape)
	f, err := a.project.Open(resource)
	if err != nil {
		return nil, err
	}
	model, err := f.Model()
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", resource, err)
	}
	index, err := parts.ChosenMesh(shape, model.Meshes)
	if err != nil {
		return nil, err
	}
	return a.meshes.get(meshKey{resource, index}, func() (*gltf.Mesh, error) {
		content, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		mesh, err := gltf.ReadMesh(content, index, func(name string) ([]byte, error) {
			buffer, err := a.project.Open(path.Join(path.Dir(resource), name))
			if err != nil {
				return nil, err
			}
			return buffer.Bytes()
		})
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", resource, err)
		}
		return mesh, nil
	})
}
