package check

import (
	"github.com/refold/refold/internal/kind/parts"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/physics"
)

var (
	meshShape2D = fault("mesh-shape-2d", "A shape from a glTF file is used with 2D physics.",
		"Only 3D physics has mesh and hull shapes. Set physics.type to 3D, or use a .convexshape file.")
	missingMesh = fault("missing-mesh", "A shape or a model does not name one mesh of its glTF file.",
		"A mesh or hull shape needs mesh_scene and mesh_name. Where several meshes have that name, mesh_index gives the place of one in the file.")
)

func (p *pass) meshShape(shape document.Node) {
	switch kind := physics.Kind(shape); {
	case p.is2D():
		p.report(meshShape2D, at(shape, "shape_type"), "2D physics has no %s shapes from a glTF file", kind)
	case shape.String("mesh_scene") == "":
		p.report(missingMesh, at(shape, "shape_type"), "the %s needs a glTF file in mesh_scene", kind)
	case shape.String("mesh_name") == "":
		p.report(missingMesh, at(shape, "mesh_scene"), "the %s needs the name of a mesh in mesh_name", kind)
	default:
		p.chosenMesh(shape)
	}
}

// chosenMesh judges the mesh_name of a shape or a model, if it has one.
func (p *pass) chosenMesh(block document.Node) {
	if block.String("mesh_name") == "" {
		return
	}
	if names, known := parts.MeshNames(p.project, block); known {
		if _, err := parts.ChosenMesh(block, names); err != nil {
			p.report(missingMesh, at(block, "mesh_name"), "%v", err)
		}
	}
}
