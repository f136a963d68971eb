package render_test

import (
	"math"
	"testing"
)

// withCamera has a 100 by 100 sprite at 1000,2000, a camera above it, and a white box in the screen's lower left corner.
func withCamera(t *testing.T, edits ...string) *fixture {
	f := newFixture(t)
	f.do("new hud.gui", "add hud.gui box b position=10,10 size=20,20", "new m.collection", "add m.collection object o position=1000,2000",
		"add m.collection sprite o#s texture=/a.atlas default_animation=quad scale=50", "add m.collection component o#hud component=/hud.gui",
		"add m.collection object eye position=0,0,100 scale=3 --parent=o", "add m.collection camera eye#c orthographic_projection=1")
	f.do(edits...)
	return f
}

// inWindow reads a picture by its pixels, from the lower left.
func (s shot) inWindow() shot {
	window := *s.Rendering
	window.View = [4]float64{0, 0, float64(s.Width), float64(s.Height)}
	s.Rendering = &window
	return s
}

func TestACameraShowsWhatTheEngineWould(t *testing.T) {
	for name, c := range map[string]struct {
		fields, flags string
		width, height float64
	}{
		"the display":      {"orthographic_zoom=1", "", 500, 400},
		"zoom":             {"orthographic_zoom=2", "", 250, 200},
		"a larger window":  {"orthographic_zoom=2", "--size=1000x400", 500, 200},
		"auto fit":         {"orthographic_mode=auto_fit", "--size=500x200", 1000, 400},
		"auto cover":       {"orthographic_mode=auto_cover orthographic_zoom=2", "--size=1000x400", 250, 100},
		"perspective":      {"orthographic_projection=0 fov=1.5707964 aspect_ratio=2", "", 400, 200},
		"the window's own": {"orthographic_projection=0 fov=1.5707964 auto_aspect_ratio=1", "", 250, 200},
	} {
		t.Run(name, func(t *testing.T) {
			s := withCamera(t, "set m.collection eye#c "+c.fields).render("m.collection --camera=eye#c " + c.flags)
			for i, want := range []float64{1000 - c.width/2, 2000 - c.height/2, 1000 + c.width/2, 2000 + c.height/2} {
				if math.Abs(s.View[i]-want) > 0.01 {
					t.Fatalf("the view is %v", s.View)
				}
			}
			s.wantBounds("o#s", 950, 1950, 1050, 2050)
			x, y, window := float64(s.Width)/2, float64(s.Height)/2, s.inWindow()
			window.wantGrid(x-10, y+10, 10, "RG BY")
			window.want(x+48*float64(s.Width)/c.width, y+5, 'G')
			window.want(x+52*float64(s.Width)/c.width, y+5, '.')
		})
	}
}

func TestACameraTurnsTheWorldAndNotTheGUI(t *testing.T) {
	s := withCamera(t, "set m.collection eye euler.z=90").render("m.collection --camera=eye").inWindow()
	s.wantGrid(240, 210, 10, "BR YG")
	s.wantGrid(0, 40, 20, ".. W.")
}

func TestACameraSeesOnlyBetweenItsPlanes(t *testing.T) {
	f := withCamera(t, "set m.collection eye#c near_z=1 far_z=99")
	f.render("m.collection --camera=eye").inWindow().wantGrid(240, 210, 10, ".. ..")
	f.wantError("render m.collection --camera=o", "is not a camera")
	f.wantError("render m.collection --camera=eye --view=0,0,1,1", "give one")
	f.do("set m.collection eye euler.x=30")
	f.wantError("render m.collection --camera=eye", "is tilted")
	f.do("set m.collection eye euler.x=0", "set m.collection eye#c orthographic_zoom=0")
	f.wantError("render m.collection --camera=eye", "no view to draw")
	f.wantNotes("o#s: not drawn: the camera sees only z from 1.0 to 99.0")
}
