package render_test

import (
	"fmt"
	"image/color"
	"testing"
)

const (
	quad       = " texture=/a.atlas default_animation=quad"
	white      = " texture=/a.atlas default_animation=white"
	aroundZero = " --view=-8,-8,8,8 --size=64x64"
)

func TestNestedRotationAndScale(t *testing.T) {
	f := newFixture(t)
	f.do("new inner.collection", "add inner.collection object parent position=10,0 scale=3,1,1",
		"add inner.collection object child position=5,4 euler.z=90 scale=2,4,1 --parent=parent",
		"add inner.collection sprite child#s position=1,0"+quad,
		"new a.collection", "add a.collection collection level collection=/inner.collection position=100,50 euler.z=90 scale=2")
	// In the child, the sprite spans 0..2 by -1..1. Scaled and turned, that is -4..4 by 0..4; in the parent, 1..9 by 4..8;
	// in the inner collection, 13..37 by 4..8; doubled and turned, -16..-8 by 26..74. Two quarter turns put it upside down.
	s := f.render("a.collection")
	s.wantBounds("level/child#s", 84, 76, 92, 124)
	s.wantBounds("level", 84, 76, 92, 124)
	s.wantGrid(80, 128, 4, ".... .YB.")
	s.wantGrid(80, 104, 4, ".YB. .GR.")
	s.wantGrid(80, 80, 4, ".GR. ....")
	if got := s.target("level/child").Position; got != [3]float64{92, 100, 0} {
		t.Errorf("the child is at %v", got)
	}
}

func TestUnevenScaleSlantsARotatedChild(t *testing.T) {
	f := newFixture(t)
	f.do("new a.collection", "add a.collection object parent position=100,100 scale=40,10,1",
		"add a.collection object child euler.z=45 --parent=parent", "add a.collection sprite child#s"+quad)
	s := f.render("a.collection") // a wide diamond, with the image's top right corner at the top
	s.want(100, 110, 'G')
	s.want(150, 100, 'Y')
	s.want(50, 100, 'R')
	s.want(100, 90, 'B')
	s.want(135, 110, '.')
}

func TestDepthDecidesOrder(t *testing.T) {
	f := newFixture(t)
	f.do("new a.collection", "add a.collection object front position.z=0.1 scale=1,1,3", "add a.collection sprite front#s position.z=0.2"+quad,
		"add a.collection object back position=1,0,0.6", "add a.collection sprite back#s"+white)
	f.render("a.collection"+aroundZero).wantGrid(-1, 1, 1, "RGW BYW")
	f.do("set a.collection back position.z=5")
	f.render("a.collection"+aroundZero).wantGrid(-1, 1, 1, "RWW BWW")
	f.wantNotes("back#s: z is outside -1 to 1")
}

func TestSpritePivotsAndFlips(t *testing.T) {
	for _, c := range []struct{ image, animation, want string }{
		{"", "", ".... .RG. .BY. ...."},
		{"pivot_x: 0 pivot_y: 0", "", ".... .... ..RG ..BY"},
		{"pivot_x: 1 pivot_y: 1", "", "RG.. BY.. .... ...."},
		{"", "flip_horizontal: 1", ".... .GR. .YB. ...."},
		{"", "flip_vertical: 1", ".... .BY. .RG. ...."},
		{"pivot_x: 0", "flip_horizontal: 1", ".... ..GR ..YB ...."},
		{"pivot_x: 0 sprite_trim_mode: SPRITE_TRIM_MODE_4", "flip_horizontal: 1", ".... GR.. YB.. ...."},
	} {
		t.Run(c.image+c.animation, func(t *testing.T) {
			f := newFixture(t)
			f.write("b.atlas", fmt.Sprintf(`animations { id: "a" images { image: "/quad.png" %s } images { image: "/white.png" } %s }`, c.image, c.animation))
			f.do("new a.go", "add a.go sprite s texture=/b.atlas default_animation=a")
			f.render("a.go"+aroundZero).wantGrid(-2, 2, 1, c.want)
		})
	}
}

func TestSpriteSizeAndSlices(t *testing.T) {
	f := newFixture(t)
	f.do("new a.go", "add a.go sprite s texture=/a.atlas default_animation=nine size=8,4 size_mode=auto slice9=1,1,1,2")
	f.render("a.go"+aroundZero).wantGrid(-3, 2, 1, ".RGGB. .CWWM. .CWWM. .YYYY.")
	f.do("set a.go s size_mode=manual size=8,6")
	f.render("a.go"+aroundZero).wantGrid(-4, 3, 1, "RGGGGGGB CWWWWWWM CWWWWWWM CWWWWWWM CWWWWWWM YYYYYYYY")
	f.do("set a.go s slice9=0,0,0,0 size=8,4")
	f.render("a.go"+aroundZero).wantGrid(-4, 2, 1, "RRGGGGBB CCWWWWMM CCWWWWMM YYYYYYYY")
}

func TestBlendModes(t *testing.T) {
	for mode, want := range map[string]uint8{"alpha": 128, "add": 192, "mult": 32, "screen": 160} {
		f := newFixture(t)
		f.image("quad.png", "qq qq")
		f.image("white.png", "ww ww")
		f.do("new a.go", "add a.go sprite back"+quad, "add a.go sprite front position.z=0.1 blend_mode="+mode+white)
		if got := f.render("a.go" + aroundZero).count(color.NRGBA{want, want, want, 255}); got != 64 {
			t.Errorf("%s: %d pixels of 128 on 64 are %d, want 64", mode, got, want)
		}
	}
}

func TestFiltering(t *testing.T) {
	f := newFixture(t)
	f.write("smooth.material", `name: "a" vertex_program: "/builtins/materials/sprite.vp" fragment_program: "/builtins/materials/sprite.fp"
		fragment_constants { name: "tint" type: CONSTANT_TYPE_USER value { x: 0.5 w: 1 } }
		samplers { name: "s" wrap_u: WRAP_MODE_REPEAT wrap_v: WRAP_MODE_REPEAT filter_min: FILTER_MODE_MIN_LINEAR filter_mag: FILTER_MODE_MAG_LINEAR }`)
	f.do("new a.go", "add a.go sprite s"+quad)
	s := f.render("a.go --size=99x99") // 87 pixels inside the margin, so 43 to a texel
	for _, letter := range "RGBY" {
		if got := s.count(palette[letter]); got != 43*43 {
			t.Errorf("%c has %d pixels", letter, got)
		}
	}
	f.do("set game.project graphics.default_texture_mag_filter=linear")
	s = f.render("a.go" + aroundZero)
	s.want(-0.9, 0.9, 'R')
	s.want(-0.1, 0.9, '?')
	f.do("set game.project graphics.default_texture_mag_filter=nearest", "set a.go s material=/smooth.material")
	s = f.render("a.go" + aroundZero)
	s.want(-0.9, 0.9, 'r')
	s.want(-0.1, 0.9, '?')
}

func TestShrinkingAveragesTexels(t *testing.T) {
	f := newFixture(t)
	f.image("quad.png", "W... .W.. ..W. ...W")
	f.do("new a.go", "add a.go sprite s position=2,2"+quad)
	f.render("a.go --view=0,0,4,4 --size=1x1").want(2, 2, 'q')
}

func tileFixture(t *testing.T) *fixture {
	f := newFixture(t)
	f.image("tiles.png", "WW.RG.W_ WW.BY.WW")
	f.do("new a.tilesource image=/tiles.png collision=/tiles.png tile_width=2 tile_height=2 tile_spacing=1", "new a.tilemap tile_set=/a.tilesource")
	return f
}

func TestEachTileFlip(t *testing.T) {
	for flags, want := range map[string]string{
		"": "RG BY", "h": "GR YB", "v": "BY RG", "hv": "YB GR",
		"r": "BR YG", "hr": "YG BR", "vr": "RB GY", "hvr": "GY RB",
	} {
		t.Run(flags, func(t *testing.T) {
			f := tileFixture(t)
			f.do("tiles-import a.tilemap layer1 0,1" + flags + " --at=-3,1")
			s := f.render("a.tilemap" + aroundZero)
			s.wantGrid(-4, 4, 1, want)
			s.wantBounds("layer1", -6, 2, -2, 4)
		})
	}
}

func TestTileLayersSortAmongSprites(t *testing.T) {
	f := tileFixture(t)
	f.do("set a.tilemap layer1 z=0.4", "tiles-import a.tilemap layer1 2,,", "add a.tilemap layer back z=-0.4", "tiles-import a.tilemap back 0,0",
		"add a.tilemap layer off z=0.9 is_visible=0", "tiles-import a.tilemap off 1,1,1",
		"new a.go", "add a.go component map component=/a.tilemap", "add a.go sprite s position=2,1"+quad)
	s := f.render("a.go" + aroundZero)
	s.wantGrid(0, 2, 1, "WRGW. WWYW.")
	s.wantBounds("map", 0, 0, 4, 2)
	if !s.target("map/off").Hidden {
		t.Error("the layer that is off is not listed as hidden")
	}
}

func TestTilesMeetWithoutSeams(t *testing.T) {
	f := tileFixture(t)
	f.image("tiles.png", "ww ww")
	f.do("set a.tilemap blend_mode=add", "tiles-fill a.tilemap layer1 --from=-20,-20 --to=20,20 --tile=0",
		"new a.go", "add a.go component map component=/a.tilemap")
	for _, angle := range []string{"0", "30", "45", "90"} {
		f.do("set a.go map euler.z=" + angle)
		for _, side := range []int{40, 41, 97} {
			if got := f.render(fmt.Sprintf("a.go --view=-8,-8,8,8 --size=%dx%[1]d", side)).count(palette['w']); got != side*side {
				t.Errorf("at %s degrees, %d of %d pixels are painted exactly once", angle, got, side*side)
			}
		}
	}
}

func TestShapes(t *testing.T) {
	green, cyan := color.NRGBA{51, 255, 77, 255}, color.NRGBA{0, 230, 255, 255}
	f := tileFixture(t)
	f.do("new a.convexshape shape_type=hull data=[0,0,0,10,0,0,0,5,0]")
	f.do("tiles-import a.tilemap layer1 2h --at=1,1", "new a.collection", "add a.collection object o position=100,100 scale=2,3,1",
		"add a.collection collisionobject o#box type=static", "add a.collection box o#box/b size=20,10 position=10,0 euler.z=90",
		"add a.collection collisionobject o#ball type=trigger", "add a.collection sphere o#ball/b radius=4 position=-20,0",
		"add a.collection collisionobject o#hull collision_shape=/a.convexshape",
		"add a.collection collisionobject o#tiles type=kinematic collision_shape=/a.tilemap")
	if f.render("a.collection --shapes=true").count(cyan) != 0 {
		t.Error("a tile in no collision group is outlined")
	}
	f.do(`set a.tilesource convex_hulls=[{"collision_group":""},{"collision_group":""},{"collision_group":"default"}]`)
	s := f.render("a.collection")
	s.wantBounds("o#box", 110, 80, 130, 120) // physics takes the smaller scale for both axes
	s.wantBounds("o#ball", 52, 92, 68, 108)
	s.wantBounds("o#hull", 100, 100, 120, 110)
	s.wantBounds("o#tiles", 104, 104, 108, 108)
	if s.count(green) != 0 {
		t.Error("shapes are drawn without --shapes")
	}
	f.do("rm a.collection o#hull")
	s = f.render("a.collection --shapes=true")
	s.want(120, 100, '.')
	if got := s.count(green); got < 2*116 || got > 2*120 {
		t.Errorf("a line two pixels wide around 20 by 40 has %d pixels", got)
	}
	// The flipped tile lacks its top left pixel, so its hull cuts that corner.
	s = f.render("a.tilemap --shapes=true --view=1,1,5,5 --size=400x400")
	s.want(2.5, 3.5, '?')
	s.want(2.001, 3.9, '.')
	s.want(3.999, 3.9, '?')
}

func TestFraming(t *testing.T) {
	f := newFixture(t)
	f.do("new a.collection", "add a.collection object o position=-99,20", "add a.collection sprite o#s"+quad, "new a.go", "add a.go sprite s"+quad)
	f.do("new part.collection", "add part.collection object o prototype=/a.go")
	for arguments, want := range map[string]string{
		"a.collection":                                "632x432 pixels, showing -116,-16,516,416\n",
		"a.collection --size=332x332":                 "332x332 pixels, showing -132,-132,532,532\n",
		"a.collection --view=100,50,0,0":              "500x250 pixels, showing 0,0,100,50\n",
		"a.collection --view=0,0,40960,20":            "2048x1 pixels, showing 0,0,40960,20\n",
		"a.collection --view=0,0,10,10 --size=100x50": "100x50 pixels, showing -5,0,15,10\n",
		"part.collection":                             "544x544 pixels, showing -1.0625,-1.0625,1.0625,1.0625\n",
		"a.go":                                        "544x544 pixels, showing -1.0625,-1.0625,1.0625,1.0625\n",
	} {
		if got := f.do("render " + arguments).Text(); got != want {
			t.Errorf("%s: got %q, want %q", arguments, got, want)
		}
	}
	s := f.render("a.collection")
	s.wantGrid(-2, 402, 1, "... .?? .?.")
	s.wantGrid(499, 1, 1, ".?. ??. ...")
}

func TestIDsAddNamesBesideObjects(t *testing.T) {
	f := newFixture(t)
	f.do("new a.collection", "add a.collection object MMMM position=100,100")
	inked := func(s shot) (n int) {
		for x := 105.5; x < 140; x++ {
			if s.letter(x, 88) != '.' {
				n++
			}
		}
		return n
	}
	if without, with := inked(f.render("a.collection")), inked(f.render("a.collection --ids=true")); without != 0 || with < 10 {
		t.Errorf("beside the object, %d pixels have ink without --ids, and %d with it", without, with)
	}
}

func TestContactSheets(t *testing.T) {
	f := tileFixture(t)
	f.write("b.atlas", `images { image: "/white.png" } images { image: "/gone.png" } animations { id: "run" images { image: "/quad.png" } flip_horizontal: 1 }`)
	for file, cells := range map[string]map[string]string{"b.atlas": {"white": "WW WW", "run/0": "GR YB"}, "a.tilesource": {"0": "WW WW", "1": "RG BY"}} {
		s := f.render(file)
		for address, want := range cells {
			b := s.target(address).Bounds
			s.wantGrid(b[0], b[3], (b[2]-b[0])/2, want)
		}
		if len(s.Targets) != 3 {
			t.Errorf("%s has the targets %v", file, s.Targets)
		}
	}
	f.wantNotes("gone: not drawn: ")
}
