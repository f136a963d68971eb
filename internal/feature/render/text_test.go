package render_test

import (
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

// blockFont has a red A and a green B, 4 wide and 6 high with 5 between their starts, and a g that hangs 2 below the line.
func blockFont(t *testing.T) *fixture {
	f := newFixture(t)
	f.image("fonts/page one.png", "RRRRGGGGBBBB RRRRGGGGBBBB RRRRGGGGBBBB RRRRGGGGBBBB RRRRGGGGBBBB RRRRGGGGBBBB")
	f.write("fonts/a.fnt", "common lineHeight=8 base=6\r\npage id=0 file=\"C:\\made\\page one.png\"\r\n"+
		"char id=65 x=0 y=0 width=4 height=6 xoffset=0 yoffset=0 xadvance=5\r\nchar id=66 x=4 y=0 width=4 height=6 xoffset=0 yoffset=0 xadvance=5\r\n"+
		"char id=103 x=8 y=0 width=4 height=6 xoffset=0 yoffset=2 xadvance=5\r\nchar id=32 xadvance=3\r\n")
	f.write("old.label", `size {} scale { x: 2 y: 2 } text: "AB\n\ng\n" pivot: PIVOT_NE font: "/a.font" material: "/builtins/fonts/label.material"`)
	f.do("new a.font font=/fonts/a.fnt", "new a.go", "add a.go label l font=/a.font text=AB position=100,100")
	return f
}

func TestEachTextPivot(t *testing.T) {
	for pivot, halves := range pivots {
		t.Run(pivot, func(t *testing.T) {
			f := blockFont(t)
			f.do("set a.go l pivot="+pivot, "new a.gui", "add a.gui font f font=/a.font", "add a.gui text l font=f text=AB position=100,100 pivot="+pivot)
			for _, file := range []string{"a.go", "a.gui"} {
				s, left, bottom := f.render(file+inside), 100-4.5*halves[0], 100-4*halves[1]
				s.wantBounds("l", left, bottom, left+9, bottom+8)
				s.wantGrid(left-1, bottom+9, 1, "........... .RRRR.GGGG.")
				s.wantGrid(left-1, bottom+3, 1, ".RRRR.GGGG. ...........")
			}
		})
	}
}

func TestLines(t *testing.T) {
	for fields, want := range map[string][]float64{
		"text=AB+AB+AB size=22,1":                  {100, 92, 135, 100},
		"text=AB+AB+AB size=22,1 line_break=true":  {100, 84, 122, 100},
		"text=AB+AB+AB+ size=21,1 line_break=true": {100, 76, 109, 100},
		"text=ABABAB size=5,1 line_break=true":     {100, 92, 129, 100},
		"text=A\u200bB size=5,1 line_break=true":   {100, 84, 104, 100},
		"text=A+B size=5,1 line_break=1 leading=2": {100, 76, 104, 100},
		"text=AB+ tracking=0.5":                    {100, 92, 121, 100},
		"scale=2":                                  {100, 84, 118, 100},
	} {
		t.Run(fields, func(t *testing.T) {
			f := blockFont(t)
			f.do("set a.go l pivot=nw " + fields)
			f.render("a.go").wantBounds("l", want...)
		})
	}
	f := blockFont(t)
	f.do("add a.go component old component=/old.label position=50,50")
	s := f.render("a.go" + inside)
	s.wantBounds("old", 32, 2, 50, 50)
	s.wantGrid(32, 4, 2, ".....BBBB.")
}

func TestOutlineFont(t *testing.T) {
	f := newFixture(t)
	f.write("a.ttf", string(gomono.TTF))
	// The full block of this font fills its cell, which is 0.6 of the size wide.
	f.do("new a.font font=/a.ttf size=50 characters=█~ outline_width=4 outline_alpha=1 shadow_alpha=1 shadow_x=50 render_mode=multi_layer",
		"new a.go", "add a.go label l font=/a.font text=█ pivot=w position=100,100 color=1,0,0 outline=0,1,0 shadow=0,0,1")
	s := f.render("a.go" + inside)
	s.wantGrid(94, 100, 2, ".GGRRRRRRRRRRRRRRRGG......BBBBBBBBBBBBBBBBBBB.")
	f.do("set a.go l color.w=0.5")
	f.render("a.go"+inside).wantGrid(94, 100, 2, ".GGrr")
	f.do("set a.go l text=xyx")
	f.render("a.go")
	f.wantNotes(`l: /a.font lacks the characters "xy"`)
}

func TestVectorFontTakesItsSizeFromTheText(t *testing.T) {
	f := newFixture(t)
	f.write("a.ttf", string(gomono.TTF))
	// The font makes its glyphs as the game runs, so characters does not limit it.
	f.do("new a.font font=/a.ttf vector_font_mode=vector size=10 outline_width=1 outline_alpha=1", "new a.go", "new a.gui",
		"add a.go label l font=/a.font text=█ pivot=w position=100,100 color=1,0,0 outline=0,1,0 font_size=40",
		"add a.gui text l font=/a.font text=█ pivot=w position=100,100 color=1,0,0 outline=0,1,0 font_size=40")
	for _, file := range []string{"a.go", "a.gui"} {
		f.render(file+inside).wantGrid(94, 100, 2, ".GGRRRRRRRRRRRRGG.")
	}
	f.do("set a.font vector_font_mode=sdf size=20 outline_alpha=0 characters=█", "set a.go l font=/a.font")
	f.render("a.go"+inside).wantGrid(98, 100, 2, ".RRRRRR.")
}

func TestMarkupAndStyles(t *testing.T) {
	f := newFixture(t)
	f.write("a.ttf", string(gomono.TTF))
	f.do("new a.font font=/a.ttf vector_font_mode=vector", "add a.font style alarm markup=<color=#ff0000>", "new a.go",
		"add a.go label l font=/a.font pivot=w position=100,100 font_size=20 style=alarm text=█<color=#0000ff><size=2em>█</size></color><ul>█</ul>")
	f.render("a.go"+inside).wantGrid(98, 98, 2, ".RRRRRRBBBBBBBBBBBBRRRRRR.")
	f.wantNotes("l: its text is drawn without the effect of <ul>")
}
