package aseprite

import (
	"bytes"
	"errors"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"

	ase "github.com/refold/refold/internal/testutil/asefile"
)

// Pictures are written a letter for each pixel, with a slash between rows.
var inks = map[rune][]byte{
	'.': {0, 0, 0, 0}, 'r': {255, 0, 0, 255}, 'g': {0, 255, 0, 255}, 'b': {0, 0, 255, 255}, 'w': {255, 255, 255, 255},
	'k': {0, 0, 0, 255}, 'h': {255, 0, 0, 128}, 'q': {255, 0, 0, 64}, 'p': {127, 0, 128, 255}, 'y': {90, 90, 90, 200},
}

func pixels(picture string) (out []byte) {
	for _, ink := range picture {
		out = append(out, inks[ink]...)
	}
	return out
}

func sprite(width, height int, chunks ...[]byte) ase.File {
	return ase.File{Width: width, Height: height, Frames: []ase.Frame{ase.NewFrame(100, chunks...)}}
}

func with(f ase.File, change func(*ase.File)) ase.File {
	change(&f)
	return f
}

func dot(layer, z int, ink string) []byte {
	return ase.Cel{Layer: layer, Z: z}.Pixels(len(ink), 1, pixels(ink)...)
}

var plain = ase.Layer{Name: "art"}.Chunk()

type drawing struct {
	file   ase.File
	frames []string
}

func drawings() map[string]drawing {
	indexed := func(f *ase.File) { f.Depth, f.ClearIndex = 8, 1 }
	blended := func(f *ase.File) { f.BlendGroups = true }
	colours, ramp := ase.Palette(0, pixels("rgb")...), ase.Cel{}.Pixels(3, 1, 0, 1, 2)
	group := [][]byte{ase.Layer{Group: true, Opacity: 128}.Chunk(), ase.Layer{Level: 1}.Chunk(), ase.Layer{Level: 1}.Chunk(), dot(1, 0, "g"), dot(2, 0, "r")}
	return map[string]drawing{
		"overhang": {sprite(2, 2, plain, ase.Cel{X: -1, Y: 1}.Pixels(2, 2, pixels("rg/bw")...)), []string{"../g."}},
		"raw":      {sprite(2, 1, plain, ase.Cel{}.Raw(2, 1, pixels("rg")...)), []string{"rg"}},
		"grey":     {with(sprite(2, 1, plain, ase.Cel{}.Pixels(2, 1, 90, 200, 255, 255)), func(f *ase.File) { f.Depth = 16 }), []string{"yw"}},
		"indexed":  {with(sprite(3, 1, colours, plain, ramp), indexed), []string{"r.b"}},
		"indexed background": {
			with(sprite(3, 1, colours, ase.Layer{Background: true}.Chunk(), ramp), indexed), []string{"rgb"}},
		"old palette": {
			with(sprite(3, 1, ase.Chunk(4, []byte{1, 0, 0, 3, 255, 0, 0, 0, 0, 0, 0, 0, 255}), plain, ramp), indexed), []string{"r.b"}},
		"oldest palette": {
			with(sprite(3, 1, ase.Chunk(0x11, []byte{1, 0, 0, 3, 63, 0, 0, 0, 0, 0, 0, 0, 63}), plain, ramp), indexed), []string{"r.b"}},
		"links, and a palette that changes": {with(sprite(3, 1, colours, plain, ramp), func(f *ase.File) {
			indexed(f)
			f.Frames = append(f.Frames, ase.NewFrame(1), ase.NewFrame(1, ase.Palette(0, pixels("w")...), ase.Cel{X: 1}.Link(0)))
		}), []string{"r.b", "...", ".w."}},
		"hidden and reference layers": {sprite(1, 1, plain, ase.Layer{Group: true, Hidden: true}.Chunk(), ase.Layer{Level: 1}.Chunk(),
			ase.Layer{Reference: true}.Chunk(), dot(0, 0, "r"), dot(2, 0, "g"), dot(3, 0, "b")), []string{"r"}},
		"a layer after a hidden group": {sprite(1, 1, ase.Layer{Group: true, Hidden: true}.Chunk(), ase.Layer{Level: 1}.Chunk(), plain, dot(2, 0, "g")), []string{"g"}},
		"opacities multiply":           {sprite(1, 1, ase.Layer{Opacity: 128}.Chunk(), ase.Cel{Opacity: 128}.Pixels(1, 1, pixels("r")...)), []string{"q"}},
		"half over whole":              {sprite(1, 1, plain, ase.Layer{Opacity: 128}.Chunk(), dot(0, 0, "r"), dot(1, 0, "b")), []string{"p"}},
		"a group's opacity is unused":  {sprite(1, 1, group...), []string{"r"}},
		"a group is flattened first":   {with(sprite(1, 1, group...), blended), []string{"h"}},
		"z-index":                      {sprite(3, 1, plain, plain, plain, dot(0, 1, "rr"), dot(1, 0, "ggg"), dot(2, 0, "b")), []string{"brg"}},
		"z-index counts hidden layers": {sprite(1, 1, plain, ase.Layer{Hidden: true}.Chunk(), plain, dot(0, 1, "r"), dot(2, 0, "b")), []string{"b"}},
		"the background stays lowest":  {sprite(1, 1, ase.Layer{Background: true}.Chunk(), plain, dot(0, 0, "r"), dot(1, -5, "b")), []string{"b"}},
		"tiles": {sprite(10, 2, ase.Tileset(2, 2, 2, pixels("..../rgbw")...), ase.Layer{Tilemap: true}.Chunk(),
			ase.Cel{}.Tiles(5, 1, 1, 0, 1|ase.FlipX, 1|ase.FlipY, 1|ase.FlipX|ase.FlipDiagonal)), []string{"rg..grbwbr/bw..wbrgwg"}},
	}
}

func TestFrames(t *testing.T) {
	for name, d := range drawings() {
		s, err := Read(d.file.Bytes())
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for i, want := range d.frames {
			if got := s.Frame(i).Pix; !bytes.Equal(got, pixels(want)) {
				t.Errorf("%s, frame %d: got %v, want %s", name, i+1, got, want)
			}
		}
	}
}

// The wanted values come from the W3C formulas, which hold where both colours are opaque.
func TestBlendModes(t *testing.T) {
	back, source := color.NRGBA{200, 100, 50, 255}, color.NRGBA{60, 120, 240, 255}
	for mode, want := range [][3]int{
		{60, 120, 240}, {47, 47, 47}, {213, 173, 243}, {171, 94, 94}, {60, 100, 50}, {200, 120, 240}, {255, 189, 255},
		{21, 0, 37}, {94, 94, 231}, {177, 96, 105}, {140, 20, 190}, {166, 126, 196}, {78, 128, 228}, {215, 95, 35},
		{69, 129, 249}, {191, 91, 41}, {255, 220, 255}, {140, 0, 0}, {255, 213, 53},
	} {
		c := blendMode(mode).blend(back, source, 255)
		for i, got := range []byte{c.R, c.G, c.B} {
			if off := int(got) - want[i]; off < -1 || off > 1 || c.A != 255 {
				t.Errorf("mode %d gives %v, want %v", mode, c, want)
			}
		}
		if c := blendMode(mode).blend(color.NRGBA{}, source, 255); c != source {
			t.Errorf("mode %d over nothing gives %v", mode, c)
		}
	}
	// Over a backdrop that is half there, a mode counts for 1/2 + 1/2 x 1/2.
	if c := multiply.blend(color.NRGBA{A: 128}, color.NRGBA{200, 200, 200, 255}, 255); c != (color.NRGBA{50, 50, 50, 255}) {
		t.Errorf("multiply over half gives %v", c)
	}
}

func TestSaturationFollowsTheReleaseThatSavedTheFile(t *testing.T) {
	chunks := [][]byte{ase.Chunk(4, []byte{0, 0}), plain, ase.Layer{Mode: int(saturation)}.Chunk(),
		ase.Cel{}.Pixels(1, 1, 100, 100, 200, 255), ase.Cel{Layer: 1}.Pixels(1, 1, 50, 50, 100, 255)}
	for _, old := range []bool{false, true} {
		if old {
			chunks = append(chunks, ase.Palette(0, pixels("k")...))
		}
		s, err := Read(sprite(1, 1, chunks...).Bytes())
		if err != nil {
			t.Fatal(err)
		}
		if c := s.Frame(0).NRGBAAt(0, 0); (c.R != c.G) != old {
			t.Errorf("old is %v, and the colour %v", old, c)
		}
	}
}

func TestTagsAndWhatIsNotDrawn(t *testing.T) {
	f := sprite(1, 1, plain, ase.UserData("a"), ase.Tags(ase.Tag{Name: "gå", To: 1, Direction: 3, Repeat: 2}, ase.Tag{Name: "hit", From: 2, To: 9}),
		ase.UserData(""), ase.UserData("b"), ase.Slice("box"), ase.Chunk(0x7777, []byte("from a later release")))
	f.Frames = append(f.Frames, ase.NewFrame(250), ase.NewFrame(0))
	s, err := Read(f.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	got := []any{s.Durations, s.Tags, s.Slices, s.UserData}
	want := []any{[]int{100, 250, 100}, []Tag{{"gå", 0, 1, PingPongReverse, 2}, {"hit", 2, 2, Forward, 0}}, []string{"box"}, []string{`layer "art"`, `tag "hit"`}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFaultsNameCauseAndByte(t *testing.T) {
	damaged := sprite(1, 1, plain, dot(0, 0, "r")).Bytes()
	damaged[len(damaged)-1] ^= 1
	frames := func(n int) func(*ase.File) { return func(f *ase.File) { f.Frames = make([]ase.Frame, n) } }
	wide := [][]byte{ase.Tileset(1, 256, 256, make([]byte, 256*256*4)...)}
	for i := range 5 {
		wide = append(wide, ase.Layer{Tilemap: true}.Chunk(), ase.Cel{Layer: i}.Tiles(64, 64, make([]uint32, 64*64)...))
	}
	for want, file := range map[string][]byte{
		"byte 4: this is not an Aseprite file":                     []byte("\x89PNG\r\n\x1a\n"),
		"byte 0: the file is cut off":                              nil,
		"byte 128: frame 1 is cut off":                             damaged[:150],
		"byte 6: the file has 4097 frames":                         with(sprite(1, 1), frames(MaxFrames+1)).Bytes(),
		"byte 8: the canvas is 20000x1":                            sprite(20000, 1).Bytes(),
		"byte 6: 5 frames of 8192x8192 are over the limit":         with(sprite(8192, 8192), frames(5)).Bytes(),
		"byte 12: the colour depth is 24":                          with(sprite(1, 1), func(f *ase.File) { f.Depth = 24 }).Bytes(),
		`byte 197: the cel of layer "art" in frame 1 is corrupt`:   damaged,
		"does not unpack to the 16 bytes":                          sprite(1, 1, plain, ase.Cel{}.Pixels(2, 2, 1)).Bytes(),
		"does not unpack to the 4 bytes":                           sprite(1, 1, plain, ase.Cel{}.Pixels(1, 1, make([]byte, 1<<20)...)).Bytes(),
		"passes the limit of 512 MiB":                              sprite(1, 1, plain, ase.Cel{}.Pixels(65535, 65535)).Bytes(),
		"painted pixels":                                           sprite(MaxSide, MaxSide, wide...).Bytes(),
		"byte 144: a cel belongs to layer 1, which is missing":     sprite(1, 1, dot(0, 0, "r")).Bytes(),
		"is linked to frame 1, which has no earlier cel":           sprite(1, 1, plain, ase.Cel{}.Link(0)).Bytes(),
		"the layer has no tile set":                                sprite(1, 1, plain, ase.Cel{}.Tiles(1, 1, 1)).Bytes(),
		"unknown blend mode 19":                                    sprite(1, 1, ase.Layer{Mode: 19}.Chunk()).Bytes(),
		"lies in more than 32 groups":                              sprite(1, 1, ase.Layer{Level: 33}.Chunk()).Bytes(),
		`byte 160: tag "x" starts at frame 4`:                      sprite(1, 1, ase.Tags(ase.Tag{Name: "x", From: 3, To: 3})).Bytes(),
		"byte 144: a chunk of frame 1 states a size of 0 bytes, w": sprite(1, 1, make([]byte, 6)).Bytes(),
	} {
		if _, err := Read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryCutIsAFault(t *testing.T) {
	for name, d := range drawings() {
		whole := d.file.Bytes()
		for n := range whole {
			var fault *Error
			if _, err := Read(slices.Clip(whole[:n])); !errors.As(err, &fault) || fault.Offset > n {
				t.Fatalf("%s, cut at %d: %v", name, n, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, d := range drawings() {
		f.Add(d.file.Bytes())
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		s, err := Read(file)
		if err != nil {
			if fault := (*Error)(nil); !errors.As(err, &fault) {
				t.Fatalf("a fault with no place: %v", err)
			}
			return
		}
		for _, tag := range s.Tags {
			if tag.From > tag.To || tag.To >= len(s.Durations) {
				t.Fatalf("%v lies outside %d frames", tag, len(s.Durations))
			}
		}
		for i := 0; i < len(s.Durations) && s.Width*s.Height < 1<<16; i++ {
			if size := s.Frame(i).Rect.Size(); size.X != s.Width || size.Y != s.Height {
				t.Fatalf("frame %d is %v", i, size)
			}
		}
	})
}
