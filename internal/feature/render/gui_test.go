package render_test

import (
	"fmt"
	"testing"
)

const (
	red   = " color=1,0,0"
	green = " color=0,1,0"
	blue  = " color=0,0,1"
	// inside is a view that the display's outline does not cross.
	inside = " --view=0,0,200,200 --size=400x400"
)

// pivots gives each pivot's distance from the left and from the bottom, in halves.
var pivots = map[string][2]float64{
	"sw": {0, 0}, "s": {1, 0}, "se": {2, 0}, "w": {0, 1}, "center": {1, 1}, "e": {2, 1}, "nw": {0, 2}, "n": {1, 2}, "ne": {2, 2},
}

func guiFixture(t *testing.T) *fixture {
	f := newFixture(t)
	f.do("new a.gui", "add a.gui texture a texture=/a.atlas")
	return f
}

func TestEachNodePivot(t *testing.T) {
	for pivot, halves := range pivots {
		t.Run(pivot, func(t *testing.T) {
			f := guiFixture(t)
			f.do("add a.gui box b position=100,100 texture=a/quad size=20,20 pivot="+pivot, "add a.gui box child position=50,0 size=2,2 --parent=b")
			s, left, bottom := f.render("a.gui"+inside), 100-10*halves[0], 100-10*halves[1]
			s.wantGrid(left-10, bottom+30, 10, ".... .RG. .BY. ....")
			s.wantBounds("b", left, bottom, left+20, bottom+20)
			s.wantBounds("child", 149, 99, 151, 101)
		})
	}
}

func TestNodesTurnAboutTheirPivots(t *testing.T) {
	f := guiFixture(t)
	f.do("add a.gui box b position=100,100 texture=a/quad scale=10 pivot=sw euler.z=90", "add a.gui box child position=3.5,0.5 size=1,1 --parent=b")
	f.render("a.gui"+inside).wantGrid(80, 140, 10, ".W. ... GY. RB. ...")
}

func TestNodeSlices(t *testing.T) {
	f := guiFixture(t)
	f.do("add a.gui box b position=10,10 pivot=sw texture=a/nine size=6,7 slice9=1,2,1,0")
	f.render("a.gui"+inside).wantGrid(10, 17, 1, "RGGGGB CWWWWM CWWWWM CWWWWM")
	f.render("a.gui"+inside).wantGrid(10, 12, 1, "YYYYYY YYYYYY ......")
}

func TestAlphaAndVisibility(t *testing.T) {
	f := guiFixture(t)
	f.do("add a.gui box half position=5,5 size=10,10 alpha=0.5",
		"add a.gui box quarter position=10,0 size=10,10 alpha=0.5 --parent=half",
		"add a.gui box own position=20,0 size=10,10 inherit_alpha=false --parent=half",
		"add a.gui box unseen position=35,5 size=10,10 visible=false", "add a.gui box seen position=10,0 size=10,10 --parent=unseen",
		"add a.gui box off position=55,5 size=10,10 enabled=false", "add a.gui box under position=10,0 size=10,10 --parent=off")
	s := f.render("a.gui" + inside)
	s.wantGrid(0, 10, 10, "wqW.W..")
	if !s.target("under").Hidden || s.target("seen").Hidden {
		t.Errorf("the wrong nodes are hidden: %v", s.Targets)
	}
	f.write("old.gui", `nodes { id: "a" type: TYPE_BOX position { x: 5 y: 5 } size { x: 10 y: 10 } color { w: 0.5 } }`)
	f.render("old.gui"+inside).want(5, 5, 'w')
}

func TestLayersOverrideTheOrderOfNodes(t *testing.T) {
	f := guiFixture(t)
	f.do("add a.gui layer low", "add a.gui layer high", "add a.gui box a pivot=sw size=10,10 layer=high"+red,
		"add a.gui box child pivot=sw position=10,0 size=10,10 --parent=a",
		"add a.gui box b pivot=sw size=30,10 layer=low"+green, "add a.gui box c pivot=sw size=40,10 position.z=1"+blue)
	f.render("a.gui"+inside).wantGrid(0, 10, 10, "RWGB.")
}

func TestClipping(t *testing.T) {
	for _, c := range []struct{ outer, inner, want string }{
		{"", "", "RRWWWW"},
		{"clipping_mode=stencil", "", "RRWW.."},
		{"clipping_mode=stencil clipping_visible=false", "", "..WW.."},
		{"clipping_mode=stencil clipping_inverted=true", "", "RRRRWW"},
		{"clipping_mode=stencil", "clipping_mode=stencil", "RRRW.."},
		{"clipping_mode=stencil", "clipping_mode=stencil clipping_inverted=true", "RRWG.."},
		{"clipping_mode=stencil clipping_inverted=true", "clipping_mode=stencil clipping_inverted=true", "RRRRGW"},
	} {
		t.Run(c.outer+"/"+c.inner, func(t *testing.T) {
			f := guiFixture(t)
			// The outer node covers columns 0 to 3, the inner 3 and 4, and the leaf 2 to 5.
			f.do("add a.gui box outer pivot=sw size=40,10 "+c.outer+red,
				"add a.gui box inner pivot=sw position=30,0 size=20,10 --parent=outer "+c.inner+green,
				"add a.gui box leaf pivot=sw position=-10,0 size=40,10 --parent=inner")
			f.render("a.gui"+inside).wantGrid(0, 10, 10, c.want)
		})
	}
}

func TestAPieClipsToItsShape(t *testing.T) {
	f := guiFixture(t)
	f.do("add a.gui pie p position=100,100 size=190,190 innerRadius=20 clipping_mode=stencil", "add a.gui box b size=5000,5000 --parent=p"+red)
	s := f.render("a.gui" + inside) // higher than one band of the canvas
	s.wantGrid(0, 200, 40, ".RRR. RRRRR RR.RR RRRRR .RRR.")
	if got := f.do("render a.gui").Text(); got != "532x432 pixels, showing -16,-16,516,416\n" {
		t.Errorf("what is clipped away should not widen the picture: %s", got)
	}
}

func TestPies(t *testing.T) {
	for fields, want := range map[string]string{
		"":                                       ".WW. WWWW WWWW .WW.",
		"pieFillAngle=90":                        "..W. ..WW .... ....",
		"pieFillAngle=-180":                      ".... .... WWWW .WW.",
		"pieFillAngle=270 outerBounds=rectangle": "WWWW WWWW WW.. WW..",
		"innerRadius=20":                         ".WW. W..W W..W .WW.",
		"perimeterVertices=4 size=70,70":         ".... .WW. .WW. ....",
		"texture=a/quad":                         ".RG. RRGG BBYY .BY.",
	} {
		t.Run(fields, func(t *testing.T) {
			f := guiFixture(t)
			f.do("add a.gui pie p position=100,100 size=80,80 size_mode=manual", "set a.gui p alpha=1 "+fields)
			f.render("a.gui"+inside).wantGrid(60, 140, 20, want)
		})
	}
}

func TestTemplatesAndLayouts(t *testing.T) {
	f := guiFixture(t)
	f.do("add a.gui box b pivot=sw texture=a/white scale=5"+red, "new b.gui", "add b.gui layout Portrait",
		"add b.gui template one template=/a.gui", "add b.gui template two template=/a.gui position=10,0 alpha=0.5", "set b.gui two/b"+green,
		"set b.gui one position=20,0 --layout=Portrait", "set b.gui one/b --layout=Portrait"+blue,
		"new a.collection", "add a.collection object o position=70,70,0.9", "add a.collection component o#hud component=/b.gui",
		"add a.collection sprite o#s position=-65,-65"+white)
	for _, file := range []string{"b.gui", "a.collection"} { // on the screen and on top, wherever its object is
		f.render(file+inside).wantGrid(0, 10, 10, "Rg.")
	}
	f.render("a.collection").wantBounds("o#hud/two", 10, 0, 20, 10)
	s := f.render("b.gui --layout=Portrait")
	s.wantGrid(0, 10, 10, ".gB")
	if s.View != [4]float64{-16, -16, 736, 1296} {
		t.Errorf("the view %v is not that of the portrait profile", s.View)
	}
	f.do("new a.display_profiles", "set a.display_profiles profiles[Portrait].qualifiers[0].width=600", "set game.project display.display_profiles=/a.display_profiles")
	if got := fmt.Sprint(f.render("a.collection --layout=Portrait").View); got != "[-16 -16 616 1296]" {
		t.Errorf("the view %v is not that of the project's profile", got)
	}
}
