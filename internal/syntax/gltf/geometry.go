package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
)

// Mesh is the geometry of one mesh, in its own space.
type Mesh struct {
	Points    [][3]float64
	Triangles [][3]int // places in Points
}

// The codes that glTF gives to types of number, and to lists of triangles.
const (
	unsignedByte  = 5121
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
	triangles     = 4
)

// mostPoints bounds a mesh, whose primitives may name one accessor over and over.
const mostPoints = 4 << 20

// geometry is the part of the JSON that leads from a mesh to its bytes.
type geometry struct {
	Meshes []struct {
		Primitives []struct {
			Attributes    map[string]uint32
			Indices, Mode *uint32
		}
	}
	Accessors []struct {
		BufferView                       *uint32
		ByteOffset, ComponentType, Count uint32
		Sparse                           json.RawMessage
	}
	BufferViews []struct{ Buffer, ByteOffset, ByteStride uint32 }
	Buffers     []struct{ URI string }

	chunk  []byte // a .glb's own buffer
	open   func(path string) ([]byte, error)
	loaded map[uint32][]byte
}

var errMalformed = errors.New("its geometry is compressed, sparse or malformed")

// ReadMesh reads the mesh at a place in the model. Open gives the contents of a path from the model's folder.
func ReadMesh(content []byte, index int, open func(path string) ([]byte, error)) (*Mesh, error) {
	text, offset, err := jsonOf(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	g := geometry{open: open, loaded: map[uint32][]byte{}}
	if err := json.NewDecoder(bytes.NewReader(text)).Decode(&g); err != nil {
		return nil, fmt.Errorf("it is not glTF: %w", err)
	} else if index < 0 || index >= len(g.Meshes) {
		return nil, errMalformed
	}
	const chunkHeader = 8
	g.chunk = content[min(offset+len(text)+chunkHeader, len(content)):]
	mesh := &Mesh{}
	for _, primitive := range g.Meshes[index].Primitives {
		positions, found := primitive.Attributes["POSITION"]
		if !found {
			continue
		}
		numbers, err := g.numbers(positions, 3)
		if err != nil {
			return nil, err
		}
		first, count := len(mesh.Points), len(numbers)/3
		for i := range count {
			mesh.Points = append(mesh.Points, [3]float64(numbers[3*i:]))
		}
		if primitive.Mode == nil || *primitive.Mode == triangles {
			if err := g.addTriangles(mesh, primitive.Indices, first, count); err != nil {
				return nil, err
			}
		}
		if max(len(mesh.Points), len(mesh.Triangles)) > mostPoints {
			return nil, fmt.Errorf("the mesh has more than %d points or triangles", mostPoints)
		}
	}
	return mesh, nil
}

// addTriangles joins the points from first on: as an accessor of indices says, or else three by three.
func (g *geometry) addTriangles(mesh *Mesh, accessor *uint32, first, count int) error {
	if accessor == nil {
		for i := first; i+2 < first+count; i += 3 {
			mesh.Triangles = append(mesh.Triangles, [3]int{i, i + 1, i + 2})
		}
		return nil
	}
	indices, err := g.numbers(*accessor, 1)
	for ; len(indices) >= 3; indices = indices[3:] {
		if min(indices[0], indices[1], indices[2]) < 0 || max(indices[0], indices[1], indices[2]) >= float64(count) {
			return errMalformed
		}
		mesh.Triangles = append(mesh.Triangles, [3]int{first + int(indices[0]), first + int(indices[1]), first + int(indices[2])})
	}
	return err
}

// numbers reads an accessor whose elements have that many numbers each.
func (g *geometry) numbers(accessor uint32, width int) ([]float64, error) {
	if int64(accessor) >= int64(len(g.Accessors)) {
		return nil, errMalformed
	}
	a := g.Accessors[accessor]
	size := map[uint32]int{unsignedByte: 1, unsignedShort: 2, unsignedInt: 4, float: 4}[a.ComponentType]
	if size == 0 || a.Sparse != nil || a.BufferView == nil || int64(*a.BufferView) >= int64(len(g.BufferViews)) || a.Count == 0 || a.Count > 3*mostPoints {
		return nil, errMalformed
	}
	view := g.BufferViews[*a.BufferView]
	data, err := g.buffer(view.Buffer)
	if err != nil {
		return nil, err
	}
	start, stride := int64(view.ByteOffset)+int64(a.ByteOffset), max(int64(view.ByteStride), int64(size*width))
	if start+int64(a.Count-1)*stride+int64(size*width) > int64(len(data)) {
		return nil, errMalformed
	}
	numbers := make([]float64, int(a.Count)*width)
	for i := range numbers {
		var word [4]byte
		copy(word[:size], data[start+int64(i/width)*stride+int64(i%width*size):])
		bits := binary.LittleEndian.Uint32(word[:])
		if numbers[i] = float64(bits); a.ComponentType == float {
			numbers[i] = float64(math.Float32frombits(bits))
		}
		if math.IsNaN(numbers[i]) || math.IsInf(numbers[i], 0) {
			return nil, errMalformed
		}
	}
	return numbers, nil
}

func (g *geometry) buffer(index uint32) (data []byte, err error) {
	if data, known := g.loaded[index]; known {
		return data, nil
	} else if int64(index) >= int64(len(g.Buffers)) {
		return nil, errMalformed
	}
	uri := g.Buffers[index].URI
	if _, encoded, inline := strings.Cut(uri, ";base64,"); inline {
		data, err = base64.StdEncoding.DecodeString(encoded)
	} else if uri == "" {
		data = g.chunk
	} else if uri, err = url.PathUnescape(uri); err == nil {
		data, err = g.open(uri)
	}
	g.loaded[index] = data
	return data, err
}
