package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"testing"
)

// oneTriangle is a .glb whose points lie 16 bytes apart, and are joined backwards.
func oneTriangle() []byte {
	const text = `{"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],"buffers":[{}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3},{"bufferView":1,"componentType":5123,"count":3}],
		"bufferViews":[{"byteStride":16},{"byteOffset":48}]}`
	content := binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00...."), uint32(len(text)))
	content, _ = binary.Append(append(content, "JSON"+text+"....BIN\x00"...), binary.LittleEndian, []float32{1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0})
	return append(content, 2, 0, 1, 0, 0, 0)
}

func noFiles(string) ([]byte, error) { return nil, errors.New("no such file") }

func TestReadMesh(t *testing.T) {
	content := oneTriangle()
	if mesh, err := ReadMesh(content, 0, noFiles); fmt.Sprint(mesh, err) != "&{[[1 2 3] [4 5 6] [7 8 9]] [[2 1 0]]} <nil>" {
		t.Errorf("got %v, %v", mesh, err)
	}
	for length := range len(content) {
		if _, err := ReadMesh(content[:length], 0, noFiles); err == nil {
			t.Errorf("a file cut off at byte %d is read", length)
		}
	}
}
