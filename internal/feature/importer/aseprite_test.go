package importer_test

import (
	"image/color"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/asefile"
)

const importSprite = "import ../art/hero.aseprite -o out"

// drawSprite writes ../art/hero.aseprite. The first pixel of each frame has the frame's number as its red.
func (g *studio) drawSprite(durations []int, chunks ...[]byte) {
	f := asefile.File{Width: 4, Height: 2}
	chunks = append([][]byte{asefile.Layer{Name: "body"}.Chunk()}, chunks...)
	for i, duration := range durations {
		f.Frames = append(f.Frames, asefile.NewFrame(duration, append(chunks, asefile.Cel{}.Pixels(1, 1, byte(i+1), 0, 0, 255))...))
		chunks = nil
	}
	g.write("../art/hero.aseprite", string(f.Bytes()))
}

// plays returns an animation's playback, its rate and the numbers of its frames.
func (g *studio) plays(name string) string {
	get := func(field string) string { return said(g.run("get", "out/hero.atlas", name, field), nil) }
	frames := ""
	for _, match := range regexp.MustCompile(`hero_(\d)\.png`).FindAllStringSubmatch(get("images"), -1) {
		frames += match[1]
	}
	return strings.ToLower(strings.TrimPrefix(get("playback"), "PLAYBACK_")) + " " + get("fps") + " " + frames
}

func TestTagsBecomeAnimations(t *testing.T) {
	const forward, reverse, pingPong, pingPongReverse = 0, 1, 2, 3
	cases := map[string]struct {
		from, to, direction, repeat int
		want                        string
	}{
		"run left":    {0, 2, forward, 0, "loop_forward 10 123"},
		"back":        {0, 2, reverse, 0, "loop_backward 10 123"},
		"sway":        {0, 2, pingPong, 0, "loop_pingpong 10 123"},
		"sway_back":   {0, 2, pingPongReverse, 0, "loop_pingpong 10 321"},
		"once":        {0, 2, forward, 1, "once_forward 10 123"},
		"back_twice":  {0, 2, reverse, 2, "once_backward 10 123123"},
		"there":       {0, 2, pingPongReverse, 1, "once_forward 10 321"},
		"three_ways":  {0, 2, pingPong, 3, "once_forward 10 1232123"},
		"still":       {0, 0, pingPong, 2, "once_forward 10 11"},
		"uneven":      {2, 4, forward, 0, "loop_forward 10 34445"},
		"slow_middle": {2, 4, pingPong, 0, "loop_pingpong 10 34445"},
		"slow_end":    {1, 3, pingPong, 0, "loop_forward 10 234443"},
	}
	var tags []asefile.Tag
	for name, c := range cases {
		tags = append(tags, asefile.Tag{Name: name, From: c.from, To: c.to, Direction: c.direction, Repeat: c.repeat})
	}
	g := newStudio(t)
	g.drawSprite([]int{100, 100, 100, 300, 100, 100}, asefile.Tags(tags...))
	g.do(importSprite, "new main/a.sprite texture=/out/hero.atlas default_animation=hero_6")
	for name, c := range cases {
		if got := g.plays(name); got != c.want {
			t.Errorf("%s plays %s, want %s", name, got, c.want)
		}
	}
	frame, err := png.Decode(strings.NewReader(g.read("out/hero/hero_4.png")))
	if err != nil || frame.Bounds().Dx() != 4 || frame.At(0, 0) != (color.NRGBA{4, 0, 0, 255}) {
		t.Errorf("frame 4 is wrong: %v", err)
	}
	g.expectSound()
	g.expectNoChange(importSprite)
}

func TestWhatASpriteLosesIsListed(t *testing.T) {
	g := newStudio(t)
	g.drawSprite([]int{83, 83, 120, 83}, asefile.Layer{Name: "sketch", Hidden: true}.Chunk(), asefile.Layer{Name: "photo", Reference: true}.Chunk(),
		asefile.Slice("hitbox"), asefile.UserData("x"),
		asefile.Tags(asefile.Tag{Name: "a", To: 3}, asefile.Tag{Name: "a", To: 1, Repeat: 2}, asefile.Tag{Name: "a_2"}, asefile.Tag{Name: "../\"b"}, asefile.Tag{}))
	g.expectIn(g.do(importSprite), `hidden layers are left out ("sketch")`, `reference layers are left out ("photo")`, `centres ("hitbox")`, `of slice "hitbox"`,
		`tag "a": an animation has one whole rate`, `tags inside it ("a")`, `becomes the animation "a_3"`, `becomes the animation "b"`, `becomes the animation "animation"`)
	g.expectSound()
}

func TestEditsSurviveARedrawnSprite(t *testing.T) {
	g := newStudio(t)
	g.drawSprite([]int{100, 100})
	if g.do(importSprite); g.plays("hero") != "loop_forward 10 12" {
		t.Errorf("without tags it plays %s", g.plays("hero"))
	}
	g.drawSprite([]int{100, 100, 100, 100}, asefile.Tags(asefile.Tag{Name: "run", To: 1}, asefile.Tag{Name: "hit", From: 2, To: 3}))
	g.do(importSprite, "set out/hero.atlas run playback=once_forward", "set out/hero.atlas . extrude_borders=1", "add out/hero.atlas image /images/coin.png")
	g.drawSprite([]int{50, 150, 50}, asefile.Tags(asefile.Tag{Name: "run", To: 2}))
	if g.do(importSprite); g.plays("run") != "once_forward 20 12223" || g.has("out/hero/hero_4.png") {
		t.Errorf("run plays %s, or the last frame stayed", g.plays("run"))
	}
	g.expect("get out/hero.atlas . extrude_borders", "1", "get out/hero.atlas coin image", "/images/coin.png")
	g.expectSound()
	g.expectNoChange(importSprite)
	g.do("set out/hero.atlas run fps=5")
	g.drawSprite([]int{100, 100, 100}, asefile.Tags(asefile.Tag{Name: "run", To: 2}))
	g.refuses("out/hero.atlas: conflict", strings.Fields(importSprite)...)
}

func TestUsesFollowARenamedTag(t *testing.T) {
	g := newStudio(t)
	g.drawSprite([]int{100, 100, 100}, asefile.Tags(asefile.Tag{Name: "run", To: 1}, asefile.Tag{Name: "hit", From: 2, To: 2}))
	g.do(importSprite, "set out/hero.atlas run playback=once_forward", "new main/a.sprite texture=/out/hero.atlas default_animation=run")
	g.drawSprite([]int{100, 100, 100}, asefile.Tags(asefile.Tag{Name: "walk", To: 1}, asefile.Tag{Name: "hit", From: 2, To: 2}))
	if g.do(importSprite); g.plays("walk") != "once_forward 10 12" {
		t.Errorf("walk plays %s", g.plays("walk"))
	}
	g.expect("get main/a.sprite . default_animation", "walk")
	g.expectSound()
	g.expectNoChange(importSprite)
	// The tag may have moved or been renamed, so the edit cannot be placed.
	g.drawSprite([]int{100, 100, 100}, asefile.Tags(asefile.Tag{Name: "idle", To: 1}, asefile.Tag{Name: "walk", From: 2, To: 2}))
	g.refuses("out/hero.atlas: conflict", strings.Fields(importSprite)...)
}

func TestSpritesThatAreRefused(t *testing.T) {
	g := newStudio(t)
	words := strings.Fields(importSprite)
	g.drawSprite([]int{100, 100}, asefile.Tags(asefile.Tag{Name: "long", To: 1, Repeat: 65535}))
	g.refuses(`tag "long" takes the animations past 50000 images`, words...)
	g.write("../art/hero.aseprite", g.read("../art/hero.aseprite")[:140])
	g.refuses("hero.aseprite: byte 128: frame 1 is cut off", words...)
	g.drawSprite([]int{100})
	g.write("out/hero/hero_1.png", string(pngOf(t, stripes(1, 1, 0))))
	g.refuses("hero_1.png: already exists, and no import made it", words...)
}
