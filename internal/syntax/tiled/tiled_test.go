package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

const (
	head  = `<map width="2" height="1" tilewidth="8" tileheight="8">`
	asXML = `<?xml version="1.0" encoding="UTF-8"?>
<map width="2" height="1" tilewidth="8" tileheight="8" infinite="1" backgroundcolor="#80102030">
<tileset firstgid="5" source="sets\a.tsj"/>
<group name="Höhle" offsetx="1.5" visible="0">
<layer id="2" tintcolor="#102030"><data encoding="csv"><chunk x="-2" y="3" width="2" height="1">5,2147483654</chunk></data></layer>
<imagelayer repeatx="1"><image source="sky.png" trans="ff00ff"/></imagelayer>
</group>
<objectgroup draworder="index">
<object id="1" template="t.tx" x="3" width="9"><properties><property name="b" type="class"><properties><property name="x" value="7"/></properties></property></properties></object>
<object id="2" class="wall"><polygon points="0,0 4,0 4,-1e1"/></object>
<object id="3"><ellipse/></object>
<object id="4"><text wrap="1">two
lines</text></object>
</objectgroup></map>`
	asJSON = `{"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "infinite": true, "backgroundcolor": "#80102030",
"tilesets": [{"firstgid": 5, "source": "sets/a.tsj"}], "layers": [
{"type": "group", "name": "Höhle", "offsetx": 1.5, "visible": false, "layers": [
{"type": "tilelayer", "id": 2, "tintcolor": "#102030", "chunks": [{"x": -2, "y": 3, "width": 2, "height": 1, "data": [5, 2147483654]}]},
{"type": "imagelayer", "repeatx": true, "image": "sky.png", "transparentcolor": "#ff00ff"}]},
{"type": "objectgroup", "draworder": "index", "objects": [
{"id": 1, "template": "t.tx", "x": 3, "width": 9, "properties": [{"name": "b", "type": "class", "value": {"x": 7}}]},
{"id": 2, "type": "wall", "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 4, "y": -10}]},
{"id": 3, "ellipse": true}, {"id": 4, "text": {"wrap": true, "text": "two\nlines"}}]}]}`
)

// read reads a map beside a tile set and a template that name one another.
func read(content string) (*Map, error) {
	files := map[string]string{
		"m":          content,
		"sets/a.tsj": `{"name": "a", "image": "a.png", "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 1, "animation": [{"tileid": 0, "duration": 50}], "objectgroup": {"objects": [{"template": "../t.tx"}]}}]}`,
		"t.tx":       `<template><tileset firstgid="1" source="sets/a.tsj"/><object name="t" gid="2" width="4" height="5"><properties><property name="a" value="1"/></properties></object></template>`,
	}
	return Read("m", func(path string) ([]byte, error) {
		if content, found := files[filepath.ToSlash(path)]; found {
			return []byte(content), nil
		}
		return nil, fs.ErrNotExist
	})
}

func forgetPlaces(m *Map, layers []*Layer) {
	m.Place = Place{}
	for _, l := range layers {
		if l.Place = (Place{}); l.Image != nil {
			l.Image.Place = Place{}
		}
		for _, o := range l.Objects {
			o.Place = Place{}
		}
		forgetPlaces(m, l.Layers)
	}
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	want, err := read(asXML)
	if err != nil {
		t.Fatal(err)
	}
	forgetPlaces(want, want.Layers)
	chunk, o := want.Layers[0].Layers[0].Chunks[0], want.Layers[1].Objects[0]
	if cell := want.Cell(chunk.Cells[1]); chunk.X != -2 || cell.ID != 1 || !cell.FlipH || cell.FlipV || cell.Set.Image.Path != filepath.Join("sets", "a.png") || cell.Set.Tiles[1].Frames[0].Milliseconds != 50 {
		t.Errorf("read %+v in %+v", cell, chunk)
	}
	if o.Name != "t" || o.Width != 9 || o.Height != 5 || o.Tile.ID != 1 || len(o.Properties) != 2 || o.Properties[1].Members[0].Value != "7" {
		t.Errorf("read %+v", o)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(asXML, "UTF-8", "UTF-16", 1))
	for name, content := range map[string]string{
		"JSON": asJSON, "JSON with a BOM": "\uFEFF" + asJSON, "CRLF and a BOM": "\uFEFF" + strings.ReplaceAll(asXML, "\n", "\r\n"), "UTF-16": wide,
		"Latin-1": strings.NewReplacer("UTF-8", "ISO-8859-1", "ö", "\xf6").Replace(asXML),
	} {
		got, err := read(content)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if forgetPlaces(got, got.Layers); !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads differently", name)
		}
	}
}

func layerOf(data string) string {
	return head + `<layer name="a" width="2" height="1">` + data + `</layer></map>`
}

func packed(compression string, cells ...uint32) string {
	var out bytes.Buffer
	zstandard, _ := zstd.NewWriter(&out)
	if w := map[string]io.WriteCloser{"zlib": zlib.NewWriter(&out), "gzip": gzip.NewWriter(&out), "zstd": zstandard}[compression]; w != nil {
		_ = binary.Write(w, binary.LittleEndian, cells)
		_ = w.Close()
	} else {
		_ = binary.Write(&out, binary.LittleEndian, cells)
	}
	return layerOf(`<data encoding="base64" compression="` + compression + `">` + "\n " + base64.StdEncoding.EncodeToString(out.Bytes()) + "\n</data>")
}

func encodings() []string {
	const big = 1<<32 - 1
	return []string{
		layerOf(`<data><tile/><tile gid="4294967295"/></data>`), layerOf("<data encoding='csv'>\n0,\n4294967295\n</data>"),
		packed("", 0, big), packed("zlib", 0, big), packed("gzip", 0, big), packed("zstd", 0, big),
		`{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "width": 2, "height": 1, "encoding": "base64", "data": "AAAAAP\/\/\/\/8="}]}`,
	}
}

func TestEncodings(t *testing.T) {
	for _, content := range encodings() {
		if m, err := read(content); err != nil || !slices.Equal(m.Layers[0].Chunks[0].Cells, []uint32{0, 1<<32 - 1}) {
			t.Errorf("%s is misread: %v", content, err)
		}
	}
}

func TestFaultsHaveACauseAndAPlace(t *testing.T) {
	for _, c := range []struct{ content, cause, at string }{
		{"", "is empty", ""},
		{"PNG", "neither XML nor JSON", "PNG"},
		{`<tileset/>`, "where a map is needed", "<tileset"},
		{`<map width="1"/>`, "has no height", "<map"},
		{`{"width": 2, "height" 1}`, "bad JSON", "1}"},
		{head + "\n<<<<<<< ours\n", "conflict marker", "<<<<<<<"},
		{head + `<tileset source="gone.tsx"/></map>`, "the tile set cannot be read", "<tileset"},
		{head + `<tileset source="//host/a.tsx"/></map>`, "on a network", "<tileset"},
		{head + `<group opacity="NaN"/></map>`, "not a number", "<group"},
		{head + `<objectgroup><object x="1e30"/></objectgroup></map>`, "must be from", "<object "},
		{head + strings.Repeat("<group>", 99), "nest more than 64", "<group>"},
		{`{"a":` + strings.Repeat("[", 1e6), "nest more than 64", "[["},
		{head + `<layer width="99999" height="99999"><data/></layer></map>`, "cells together", "<data"},
		{layerOf(`<data encoding="csv">1,x</data>`), `cell 2 is "x"`, "<data"},
		{layerOf(`<data encoding="csv">1,4294967296</data>`), "cell 2", "<data"},
		{packed("zlib", 1), "there are 1 cells", "<data"},
		{packed("zstd", make([]uint32, 1<<20)...), "more cells than the 2", "<data"},
		{strings.Replace(packed("zlib", 1, 2), "zlib", "gzip", 1), "damaged", "<data"},
		{packed("lzma", 1, 2), "not one of Tiled's compressions", "<data"},
	} {
		_, err := read(c.content)
		if fault, ok := errors.AsType[*Error](err); !ok || !strings.Contains(fault.Message, c.cause) || !strings.HasPrefix(c.content[fault.Offset:], c.at) {
			t.Errorf("%.80s: got %#v, want %q at %q", c.content, err, c.cause, c.at)
		}
	}
	for _, whole := range []string{asXML, asJSON} {
		for end := 1; end < len(whole); end++ {
			if _, err := read(whole[:end]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("cut at %d: %v", end, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, content := range append(encodings(), asXML, asJSON) {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		m, err := read(content)
		if fault, placed := errors.AsType[*Error](err); err != nil {
			if !placed || fault.Path == "" || fault.Offset < 0 {
				t.Fatalf("no place: %#v", err)
			}
			return
		}
		for _, l := range m.Layers {
			for _, chunk := range l.Chunks {
				if len(chunk.Cells) > 0 && len(chunk.Cells)%chunk.Width != 0 {
					t.Fatalf("%d cells in rows of %d", len(chunk.Cells), chunk.Width)
				}
			}
		}
	})
}
