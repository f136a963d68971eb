package render_test

import (
	"bytes"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestPackedImagesAreDrawnAsTheyWereBeforePacking(t *testing.T) {
	f := newFixture(t)
	f.image("art/0.png", "MRG MBY")
	f.image("art/1.png", "CR MG WB")
	f.write("art/a.tpinfo", `pages { name: "0.png"
		sprites { name: "x_plain" frame_rect { x: 1 width: 2 height: 2 } untrimmed_size { width: 2 height: 2 } }
		sprites { name: "x_corner" frame_rect { width: 3 height: 2 } untrimmed_size { width: 3 height: 2 } pivot { x: 0 y: 2 }
			vertices { x: 0 y: 0 } vertices { x: 3 y: 0 } vertices { x: 0 y: 2 } indices: [0, 1, 2] }
		sprites { name: "x_outside" frame_rect { x: 9 width: 2 height: 2 } untrimmed_size { width: 2 height: 2 } } }
	pages { name: "1.png"
		sprites { name: "x_turned" rotated: true corner_offset { x: 1 y: 2 } frame_rect { width: 2 height: 3 } untrimmed_size { width: 4 height: 4 } } }`)
	f.write("a.tpatlas", `file: "/art/a.tpinfo" rename_patterns: "x_=" animations { id: "back" images: "x_turned" flip_horizontal: 1 }`)
	for _, name := range []string{"plain", "corner", "turned", "back", "outside"} {
		f.write(name+".go", `embedded_components { id: "s" type: "sprite" data: "tile_set: '/a.tpatlas' default_animation: '`+name+`'" }`)
	}
	f.write("a.gui", `textures { name: "t" texture: "/a.tpatlas" } nodes { id: "b" type: TYPE_BOX texture: "t/turned" size_mode: SIZE_MODE_AUTO position { x: 10 y: 10 } }`)
	f.render("plain.go --view=-2,-2,2,2").wantGrid(-1, 1, 1, "RG BY")
	f.render("corner.go --view=0,0,4,4").wantGrid(0, 2, 1, "MR. M..")
	f.render("turned.go --view=-2,-2,2,2").wantGrid(-2, 2, 1, ".... .... .RGB .CMW")
	f.render("back.go --view=-2,-2,2,2").wantGrid(-2, 2, 1, ".... .... BGR. WMC.")
	f.render("a.gui --view=8,8,12,12").wantGrid(8, 12, 1, ".... .... .RGB .CMW")
	f.render("a.tpatlas").target("back/0")
	f.render("outside.go")
	f.wantError("render plain.go --output=art/0.png --force=true", "the picture is drawn from this image")
	f.wantNotes(`gives "outside" no size, or a place outside 0.png`)
}

func TestCorpusPackedImagesLookLikeTheirSources(t *testing.T) {
	f := &fixture{T: t, dir: corpus.Path(t, "corpus", "projects", "texturepacker")}
	f.restart()
	for _, name := range []string{"a", "b", "c"} {
		var pictures [2][]byte
		for i, atlas := range []string{"rotate.tpatlas", "rotate_d.atlas"} {
			f.do("new x.go --replace=true", "add x.go sprite s texture=/examples/rotate/"+atlas+" default_animation="+name)
			pictures[i] = f.render("x.go").PNG()
		}
		if !bytes.Equal(pictures[0], pictures[1]) {
			t.Errorf("%s differs from its source", name)
		}
	}
}
