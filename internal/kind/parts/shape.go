package parts

import (
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/physics"
)

// anyShape finds a shape of any type, as in shape:0. Nothing can be added under this kind.
const anyShape = "shape"

func shape() *part {
	p := &part{
		kind: "box", aliases: []string{"sphere", "capsule", "hull", "mesh", anyShape}, within: "embedded_collision_shape", list: "shapes", key: "id", numbered: true,
		facts:     []string{"size", "radius", "height", "mesh_scene", "mesh_name", "position", "euler"},
		kindOf:    physics.Kind,
		remove:    physics.Remove,
		reordered: func(shape document.Node) { physics.Repack(shape.Parent()) },
	}
	p.add = func(_ model.Scope, object document.Node, id string, a *model.Addition) (document.Node, error) {
		if err := checkFree(p, object, id); err != nil && id != "" {
			return document.Node{}, err
		}
		shapeType := "TYPE_" + strings.ToUpper(a.Kind)
		added := physics.Add(object, shapeType, physics.Starting(shapeType))
		added.Set("id", id)
		return added, nil
	}
	return p
}
