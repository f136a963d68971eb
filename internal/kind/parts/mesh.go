package parts

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// MeshFile returns the path of the glTF file in which a shape or a model chooses a mesh.
func MeshFile(block document.Node) string {
	if block.Is("Model") {
		return block.String("mesh")
	}
	return block.String("mesh_scene")
}

// MeshNames lists the meshes of that file, and reports whether it could be read.
func MeshNames(p *project.Project, block document.Node) (names []string, known bool) {
	if f := p.Resolve(MeshFile(block)).File; f != nil {
		if read, err := f.Model(); err == nil {
			return read.Meshes, true
		}
	}
	return nil, false
}

// ChosenMesh returns the place, among the file's meshes, of the one that a shape or a model names.
func ChosenMesh(block document.Node, names []string) (int, error) {
	name, index := block.String("mesh_name"), block.Int("mesh_index")
	first := slices.Index(names, name)
	switch {
	case first < 0 || name == "":
		named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
		return 0, fmt.Errorf("%s has no mesh %q%s", MeshFile(block), name, diag.Suggest(name, slices.Compact(named)))
	case !slices.Contains(names[first+1:], name):
		return first, nil
	case block.Has("mesh_index") && index < len(names) && names[index] == name:
		return index, nil
	}
	return 0, fmt.Errorf("%s has several meshes named %q; set mesh_index to the place of one, such as %d", MeshFile(block), name, first)
}

// nameOnlyMesh chooses the mesh for a shape that names none, if its file leaves no choice.
func nameOnlyMesh(p *project.Project, shape document.Node) {
	if !shape.Is("Shape") || shape.String("mesh_scene") == "" || shape.String("mesh_name") != "" {
		return
	}
	if names, _ := MeshNames(p, shape); len(names) == 1 {
		shape.Set("mesh_name", names[0])
	}
}

// followMesh keeps a written mesh_index in step with the mesh that is named.
func followMesh(p *project.Project, block document.Node) {
	if !block.Has("mesh_index") {
		return
	}
	names, _ := MeshNames(p, block)
	if index, err := ChosenMesh(block, names); err == nil {
		block.SetInt("mesh_index", index)
	}
}
