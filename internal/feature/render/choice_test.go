package render_test

import (
	"strings"
	"testing"
)

func (f *fixture) wantError(line, part string) {
	f.Helper()
	if _, err := f.try(line); err == nil || !strings.Contains(err.Error(), part) {
		f.Errorf("%s: got %v, want an error with %q", line, err, part)
	}
}

func TestOnlyAndHideReachIntoOtherFiles(t *testing.T) {
	f := newFixture(t)
	f.write("a.script", "")
	f.do("new a.go", "add a.go sprite s texture=/a.atlas default_animation=white scale=5", "add a.go component code component=/a.script",
		"new inner.collection", "add inner.collection object e1 prototype=/a.go position=5,5", "add inner.collection object e2 prototype=/a.go position=15,5",
		"add inner.collection object pet prototype=/a.go position=10,0 --parent=e2",
		"new button.gui", "add button.gui box face position=35,5 size=10,10 color=1,0,0", "add button.gui box dot position=10,0 size=10,10 color=0,1,0 --parent=face",
		"new hud.gui", "add hud.gui template ok template=/button.gui",
		"new m.collection", "add m.collection collection level collection=/inner.collection", "add m.collection object ui", "add m.collection component ui#hud component=/hud.gui")
	for flags, want := range map[string]string{
		"": "WWWRG", "--hide=level": "...RG", "--only=level": "WWW..", "--only=level/e2": ".WW..", "--only=level/e2#s": ".W...",
		"--hide=level/e*#s": "..WRG", "--only=level --hide=level/pet": "WW...", "--only=/level/e1 --only=ui": "W..RG", "--only=.": "WWWRG",
		"--hide=ui#hud/ok": "WWW..", "--hide=ui#hud/ok/face": "WWW..", "--only=ui#hud/ok/dot": "....G",
	} {
		t.Run(flags, func(t *testing.T) {
			s := f.render("m.collection --view=0,0,50,10 " + flags)
			s.T = t
			s.wantGrid(0, 10, 10, want)
		})
	}
	f.render("hud.gui --view=0,0,50,10 --hide=ok/d*").wantGrid(0, 10, 10, "...R.")
	if s := f.render("m.collection --only=level/e1"); len(s.Targets) != 2 || s.View[2] > 20 {
		t.Errorf("one object is not listed and framed by itself: %v in %v", s.Targets, s.View)
	}
	f.render("m.collection --hide=level/e1#code")
	f.wantError("render m.collection --only=level/e3", "e3")
	f.wantError("render m.collection --hide=x*", "nothing matches")
	f.wantError("render a.atlas --only=quad", "are for a collection")
	f.wantNotes("level/e1#code: it is not drawn by itself")
}

func TestOneLayerOfATilemapIsChosen(t *testing.T) {
	f := newFixture(t)
	f.write("a.tilesource", `image: "/quad.png" tile_width: 1 tile_height: 1`)
	f.write("a.tilemap", `tile_set: "/a.tilesource" layers { id: "a" z: 0 cell { x: 0 y: 0 tile: 0 } } layers { id: "b" z: 0 cell { x: 1 y: 0 tile: 1 } }`)
	f.write("a.go", `components { id: "map" component: "/a.tilemap" }`)
	f.render("a.go --view=0,0,2,1 --only=map/b").wantGrid(0, 1, 1, ".G")
	f.render("a.go --view=0,0,2,1 --hide=map").wantGrid(0, 1, 1, "..")
	f.render("a.tilemap --view=0,0,2,1 --hide=b").wantGrid(0, 1, 1, "R.")
}
