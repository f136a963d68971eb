package render_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/render"
	"github.com/refold/refold/internal/testutil/corpus"
)

var markerColour = color.NRGBA{255, 115, 230, 255}

func TestWhatCannotBeDrawnGetsAMarkerAndANote(t *testing.T) {
	sprite := func(atlas, rest string) string {
		return fmt.Sprintf(`tile_set: %q default_animation: "quad" %s`, atlas, rest)
	}
	for _, c := range []struct{ file, content, note string }{
		{"a.model", "", "does not draw the type model"},
		{"a.particlefx", "", "does not draw the type particlefx"},
		{"a.spinemodel", "", "does not draw the type spinemodel"},
		{"a.sprite", "tile_set: {", "a.sprite:1:"},
		{"a.sprite", sprite("/gone.atlas", "size_mode: SIZE_MODE_MANUAL size { x: 9 y: 9 }"), "/gone.atlas"},
		{"a.sprite", sprite("/game.project", ""), "game.project"},
		{"a.sprite", sprite("/cut.atlas", ""), "cut short"},
		{"a.sprite", `tile_set: "/a.atlas" default_animation: "qaud"`, `no image or animation "qaud"`},
		{"a.sprite", sprite("/a.atlas", `material: "/own.material"`), "without the shaders of /own.material"},
		{"a.tilemap", `tile_set: "/a.atlas"`, "/a.atlas is not a type"},
		{"a.tilemap", `tile_set: "/a.tilesource" layers { id: "l" z: 0 cell { x: 0 y: 0 tile: 4 } }`, "only 4 tiles"},
		{"a.gui", `nodes { id: "n" texture: "a/b" }`, `no texture for "a/b"`},
		{"a.gui", `nodes { id: "n" type: TYPE_CUSTOM }`, "does not draw the type custom"},
		{"a.gui", `nodes { id: "n" type: TYPE_TEMPLATE template: "/a.gui" }`, "a cycle"},
	} {
		t.Run(c.note, func(t *testing.T) {
			f := newFixture(t)
			f.write(c.file, c.content)
			f.write("cut/quad.png", string(corpus.Read(t, filepath.Join(f.dir, "quad.png"))[:40]))
			f.write("cut.atlas", `images { image: "/cut/quad.png" }`)
			f.write("a.tilesource", `image: "/quad.png" tile_width: 1 tile_height: 1`)
			f.write("own.material", `name: "a" vertex_program: "/a.vp" fragment_program: "/a.fp"`)
			f.write("a.go", `components { id: "c" component: "/`+c.file+`" }`)
			if f.render("a.go").count(markerColour) == 0 {
				t.Error("there is no marker")
			}
			f.wantNotes(c.note)
		})
	}
}

func TestAFontThatCannotBeReadHasAStandIn(t *testing.T) {
	for _, font := range []string{"/gone.font", "/empty.font", "/builtins/fonts/default.font"} {
		f := newFixture(t)
		f.write("empty.ttf", "")
		f.write("empty.font", `font: "/empty.ttf" size: 14`)
		f.do("new a.go", "add a.go label l text=Hello color=1,0,0 font="+font)
		if f.render("a.go").count(palette['R']) < 1000 {
			t.Errorf("%s: there is no text", font)
		}
		f.wantNotes("stands in")
	}
}

func TestCycles(t *testing.T) {
	f := newFixture(t)
	f.write("a.collection", `name: "a" collection_instances { id: "b" collection: "/b.collection" }
		embedded_instances { id: "x" children: "y" data: "" } embedded_instances { id: "y" children: "x" data: "" }`)
	f.write("b.collection", `name: "b" collection_instances { id: "a" collection: "/a.collection" }`)
	f.render("a.collection")
	f.wantNotes("b/a: not drawn: a.collection holds itself", "x: it is its own ancestor")
}

func TestLimits(t *testing.T) {
	f := newFixture(t)
	chain := func(extension, entry string, length, copies int, last string) {
		for i := range length {
			text := ""
			for n := range copies {
				text += fmt.Sprintf(entry, n, fmt.Sprintf("/%d.%s", i+1, extension))
			}
			f.write(fmt.Sprintf("%d.%s", i, extension), text)
		}
		f.write(fmt.Sprintf("%d.%s", length, extension), last)
	}
	refused := func(arguments, why string) {
		t.Helper()
		if _, err := f.try("render " + arguments); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: got %v, want a refusal with %q", arguments, err, why)
		}
		f.restart()
	}
	const collection, template = `collection_instances { id: "c%d" collection: %q }`, `nodes { id: "t%d" type: TYPE_TEMPLATE template: %q }`
	chain("collection", collection, 70, 1, "")
	refused("0.collection", "nest more than 64 deep")
	chain("collection", collection, 12, 10, "")
	refused("0.collection", "more than 200000 objects")
	chain("gui", template, 6, 10, "")
	refused("0.gui", "more than 200000 nodes")
	chain("gui", template, 3, 10, `nodes { id: "b" size { x: 900 y: 900 } }`)
	refused("0.gui --size=4000x4000", "give a smaller --size")
	chain("gui", template, 1, 1, `nodes { id: "t" type: TYPE_TEXT text: "`+strings.Repeat("a", 2_000_001)+`" }`)
	refused("0.gui", "more than 2000000 tiles, letters")
}

func TestConfinement(t *testing.T) {
	f := newFixture(t)
	f.write("in/game.project", "")
	f.write("in/a.atlas", "")
	op, err := ops.Lookup("render")
	if err != nil {
		t.Fatal(err)
	}
	inside := filepath.Join(f.dir, "in")
	for _, c := range []struct {
		file, output string
		allowed      bool
	}{{"a.atlas", "", true}, {"a.atlas", "a.png", true}, {"../a.atlas", "", false}, {"a.atlas", "../a.png", false}} {
		args := []value.Member{value.Field("file", value.Text(c.file)), value.Field("output", value.Text(c.output))}
		if _, err := ops.Run(t.Context(), ops.Options{Dir: inside, Confine: inside}, op, args); (err == nil) != c.allowed {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAnyNumbersGiveAPictureAndJSON(t *testing.T) {
	const numbered = `position { x: # y: # z: # } rotation { z: # w: # } scale { x: # y: # }`
	const panel = numbered + ` size { x: # y: # } slice9 { x: # w: # } alpha: # innerRadius: # pieFillAngle: # texture: "a/nine" clipping_mode: CLIPPING_MODE_STENCIL`
	files := [][2]string{
		{"a.go", `components { id: "s" component: "/a.sprite" ` + numbered + ` } components { id: "l" component: "/a.label" ` + numbered + ` }
			components { id: "b" component: "/a.collisionobject" } components { id: "g" component: "/a.gui" }`},
		{"a.sprite", `tile_set: "/a.atlas" default_animation: "nine" size_mode: SIZE_MODE_MANUAL size { x: # y: # } slice9 { x: # y: # }`},
		{"a.label", `text: "a b" font: "/a.font" size { x: # } leading: # tracking: # line_break: true color { x: # w: # }`},
		{"a.font", `font: "/builtins/fonts/vera_mo_bd.ttf" size: 20 outline_alpha: 1 outline_width: # shadow_alpha: 1 shadow_x: # render_mode: MODE_MULTI_LAYER`},
		{"a.collisionobject", `embedded_collision_shape { shapes { shape_type: TYPE_BOX count: 3 } shapes { shape_type: TYPE_CAPSULE count: 2 } data: [#, #, #] }`},
		{"a.gui", `textures { name: "a" texture: "/a.atlas" } nodes { id: "p" type: TYPE_PIE ` + panel + ` } nodes { id: "b" parent: "p" ` + panel + ` }`},
	}
	f := newFixture(t)
	numbers := rapid.SampledFrom(strings.Fields("1 1 1 1 2 2 20 20 50 -3 -30 0 0.5 1e-30 1e-7 1e8 -1e9 3e38 inf -inf nan"))
	corpus.Check(t, func(t *rapid.T) {
		for _, file := range files {
			text := file[1]
			for strings.Contains(text, "#") {
				text = strings.Replace(text, "#", numbers.Draw(t, "number"), 1)
			}
			f.write(file[0], text)
		}
		f.restart()
		view := rapid.SampledFrom([]string{"", "--view=-50,-50,50,50", "--view=0,0,0.001,0.001"}).Draw(t, "view")
		result, err := f.try("render a.go --shapes=true --ids=true --size=64x48 " + view)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := json.Marshal(result); err != nil {
			t.Fatalf("no JSON: %v", err)
		}
		pixels, err := png.Decode(bytes.NewReader(result.(*render.Rendering).PNG()))
		if err != nil || pixels.Bounds().Size() != image.Pt(64, 48) {
			t.Fatalf("no picture of that size: %v", err)
		}
	})
}
