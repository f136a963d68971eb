package gltf

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/text"
)

const tail = "\x04\x00\x00\x00BIN\x00data"

func glb(json string) []byte {
	json += strings.Repeat(" ", -len(json)&3)
	content := binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(headerSize+len(json)+len(tail)))
	return append(binary.LittleEndian.AppendUint32(content, uint32(len(json))), "JSON"+json+tail...)
}

func TestPathsAreNamedAsDefoldNamesThem(t *testing.T) {
	json := `{"animations": [{"name": "walk"}, {}], "meshes": [{"name": "Hull"}, {}], "buffers": null,
	"materials": [{"name": "Paint"}, {}, {"name": "PAINT"}, {"name": "  a/<b\u200b. "}, {"name": "con.1"}, {"name": " "},
		{"name": "e\u0301"}, {"name": "` + strings.Repeat("n", 250) + `"}],
	"images": [{"name": "Rust", "uri": "rust.png"}, {"name": "Rust.JPG", "bufferView": 0, "mimeType": "image/png"},
		{"name": "rust", "uri": "data:application/octet-stream;base64,/9j/4AAQ"}, {"bufferView": 1, "mimeType": "image/ktx2"}]}`
	want := []string{
		"materials/Paint_0.material", "materials/0.material", "materials/PAINT_1.material", "materials/_a_b__0.material",
		"materials/_con.1_0.material", "materials/1.material", "materials/\u00e9_0.material", "materials/2.material",
		"images/Rust_0.png", "images/rust_1.jpg", "images/0.ktx2", "meshes/Hull_0",
	}
	for _, content := range [][]byte{[]byte(json), []byte("\ufeff" + json), glb(json)} {
		f, err := Read(bytes.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(f.Paths, want) || !slices.Equal(f.Animations, []string{"walk", ""}) || f.Meshes[0] != "Hull" || f.Materials[2] != "PAINT" {
			t.Errorf("got %+v", f)
		}
		if len(f.URIs) != 1 || string(content[f.URIs[0].Span.Start:f.URIs[0].Span.End]) != "rust.png" {
			t.Errorf("got the URIs %+v", f.URIs)
		}
	}
}

func TestABinaryModelStaysWellFormed(t *testing.T) {
	model := func(uri string) []byte { return glb(`{"images":[{"uri":"` + uri + `"}]}`) }
	for _, uri := range []string{"b", "bb", "bbb", "bbbb", "../maps/longer.png"} {
		f, err := Read(bytes.NewReader(model("a.png")))
		if err != nil {
			t.Fatal(err)
		}
		got, err := Apply(model("a.png"), []text.Splice{{Start: f.URIs[0].Span.Start, End: f.URIs[0].Span.End, Text: []byte(uri)}})
		if err != nil || !bytes.Equal(got, model(uri)) {
			t.Errorf("got %q, %v; want %q", got, err, model(uri))
		}
	}
}

func TestWhatIsNoModelIsAnError(t *testing.T) {
	for _, content := range []string{"", "[]", "version 1", `{"images": 1}`, `{"images": [{"uri": 1}]}`, `{"meshes": [{}`, string(glb(`{"meshes": []}`)[:24])} {
		if _, err := Read(strings.NewReader(content)); err == nil {
			t.Errorf("%q was accepted", content)
		}
	}
}
