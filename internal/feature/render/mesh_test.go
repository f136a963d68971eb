package render_test

import (
	"encoding/binary"
	"testing"
)

func TestShapesFromAModel(t *testing.T) {
	f := newFixture(t)
	points, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 40, 0, 0, 0, 30, 5})
	f.write("art/a b.bin", string(points)+"\x00\x01\x02")
	f.write("art/a.gltf", `{"meshes": [{"name": "Ramp", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]},
		{"name": "Broken", "primitives": [{"attributes": {"POSITION": 2}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3}, {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3},
			{"bufferView": 0, "componentType": 5126, "count": 4}],
		"bufferViews": [{"buffer": 0}], "buffers": [{"uri": "a%20b.bin"}]}`)
	f.do("set game.project physics.type=3D", "new a.go", "add a.go collisionobject body type=static",
		"add a.go mesh body/s mesh_scene=/art/a.gltf mesh_name=Ramp position=100,50")
	f.render("a.go --shapes=true").wantBounds("body", 100, 50, 140, 80)
	f.do("set a.go body/s shape_type=hull euler.z=90")
	f.render("a.go --shapes=true").wantBounds("body", 70, 50, 100, 90)
	f.do("set a.go body/s mesh_name=Broken")
	f.render("a.go --shapes=true")
	f.wantNotes("/art/a.gltf cannot be read: its geometry is compressed, sparse or malformed")
}
