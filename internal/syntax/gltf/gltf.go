// Package gltf reads the names and paths in a .gltf or .glb model, and on request the geometry of one mesh.
package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// File is what a model offers and needs. Names are in the file's order, and may be empty.
type File struct {
	Animations, Materials, Meshes []string
	Paths                         []string // what Defold shows inside it, such as materials/Paint_0.material
	URIs                          []URI    // the buffers and images that lie in files of their own
}

// URI is a path from the model's folder.
type URI struct {
	Path string
	Span text.Span // its spelling in the file, without the quotes
}

// An item is an entry of one of the lists at the top of the JSON.
type item struct {
	name, mimeType, uri string
	uriSpan             text.Span
}

// Read reads a model in either form. Of a .glb it takes only the JSON at the start.
func Read(r io.Reader) (*File, error) {
	content, offset, err := jsonOf(r)
	if err != nil {
		return nil, err
	}
	lists, err := reader{json.NewDecoder(bytes.NewReader(content)), offset}.lists()
	if err != nil {
		return nil, fmt.Errorf("it is not glTF: %w", err)
	}
	f := &File{Animations: names(lists["animations"]), Materials: names(lists["materials"]), Meshes: names(lists["meshes"])}
	f.Paths = innerPaths(f.Materials, f.Meshes, lists["images"])
	for _, it := range append(lists["buffers"], lists["images"]...) {
		if name, err := url.PathUnescape(it.uri); err == nil && name != "" && !strings.Contains(it.uri, ":") {
			f.URIs = append(f.URIs, URI{name, it.uriSpan})
		}
	}
	return f, nil
}

func names(items []item) (names []string) {
	for _, it := range items {
		names = append(names, it.name)
	}
	return names
}

// A reader goes through the JSON by tokens, which is how encoding/json tells where a value lies.
type reader struct {
	*json.Decoder
	offset int // of the JSON in the file
}

// skipped takes any value, and keeps none of it.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

func (r reader) lists() (map[string][]item, error) {
	lists := map[string][]item{}
	return lists, r.members(func(list string) error {
		switch list {
		case "animations", "materials", "meshes", "images", "buffers":
			return r.each('[', func() error {
				it, err := r.item()
				lists[list] = append(lists[list], it)
				return err
			})
		}
		return r.Decode(new(skipped))
	})
}

func (r reader) item() (it item, err error) {
	err = r.members(func(key string) error {
		var raw json.RawMessage
		if err := r.Decode(&raw); err != nil {
			return err
		}
		switch end := r.offset + int(r.InputOffset()); key {
		case "name":
			return json.Unmarshal(raw, &it.name)
		case "mimeType":
			return json.Unmarshal(raw, &it.mimeType)
		case "uri":
			it.uriSpan = text.Span{Start: end - len(raw) + 1, End: end - 1}
			if bytes.HasPrefix(raw, []byte(`"data:`)) && !bytes.Contains(raw, []byte(`\`)) { // megabytes, with nothing to decode
				it.uri = string(raw[1 : len(raw)-1])
				return nil
			}
			return json.Unmarshal(raw, &it.uri)
		}
		return nil
	})
	return it, err
}

// members calls read with each key of an object, to consume its value.
func (r reader) members(read func(key string) error) error {
	return r.each('{', func() error {
		key, err := r.Token()
		if err != nil {
			return err
		}
		return read(fmt.Sprint(key))
	})
}

func (r reader) each(opener json.Delim, read func() error) error {
	if token, err := r.Token(); err != nil || token == nil { // some exporters write null for an empty list
		return err
	} else if token != opener {
		return fmt.Errorf("expected %v at byte %d", opener, r.offset+int(r.InputOffset()))
	}
	for r.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err := r.Token()
	return err
}
