package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/render"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/testutil/corpus"
)

// Images and expected pixels are spelled with these letters. The background is black.
var palette = map[rune]color.NRGBA{
	'.': {0, 0, 0, 255}, 'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255}, 'Y': {255, 255, 0, 255},
	'C': {0, 255, 255, 255}, 'M': {255, 0, 255, 255}, 'W': {255, 255, 255, 255},
	'r': {128, 0, 0, 255}, 'g': {0, 128, 0, 255}, 'w': {128, 128, 128, 255}, 'q': {64, 64, 64, 255}, '_': {},
}

// A fixture is a project on the disk, and commands that are staged on it.
type fixture struct {
	*testing.T
	dir     string
	session *ops.Session
}

// newFixture makes a project with nearest filtering, whose atlas a.atlas has the images quad, nine and white.
func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, dir: t.TempDir()}
	f.restart()
	f.write("game.project", "[display]\nwidth = 500\nheight = 400\n[render]\nclear_color_red = 0\n[graphics]\ndefault_texture_mag_filter = nearest\n")
	f.image("quad.png", "RG BY")
	f.image("nine.png", "RGGB CWWM CWWM YYYY")
	f.image("white.png", "WW WW")
	f.write("a.atlas", `images { image: "/quad.png" } images { image: "/nine.png" } images { image: "/white.png" }`)
	return f
}

// restart forgets what was read and staged.
func (f *fixture) restart() {
	f.session = ops.NewSession(f.Context(), ops.Options{Dir: f.dir, DryRun: true})
}

// write puts a file on the disk. Commands list a folder once, so they see only what was there before the first.
func (f *fixture) write(name, content string) {
	corpus.Write(f, filepath.Join(f.dir, name), []byte(content))
}

// image writes rows of letters, from the top, as a PNG file.
func (f *fixture) image(name, spelled string) {
	rows := strings.Fields(spelled)
	pixels := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			pixels.SetNRGBA(x, y, palette[letter])
		}
	}
	var out bytes.Buffer
	if err := png.Encode(&out, pixels); err != nil {
		f.Fatal(err)
	}
	f.write(name, out.String())
}

// try stages a command whose flags are spelled --name=value. A + in a word stands for a space.
func (f *fixture) try(line string) (verb.Result, error) {
	words := strings.Fields(line)
	op, err := ops.Lookup(words[0])
	if err != nil {
		return nil, err
	}
	var plain []string
	var flags []value.Member
	for _, word := range words[1:] {
		word = strings.ReplaceAll(word, "+", " ")
		if flag, ok := strings.CutPrefix(word, "--"); ok {
			name, text, _ := strings.Cut(flag, "=")
			flags = append(flags, value.Field(name, value.Text(text)))
		} else {
			plain = append(plain, word)
		}
	}
	args, err := op.Positionals(plain)
	if err != nil {
		return nil, err
	}
	return f.session.Do(op, append(args, flags...))
}

func (f *fixture) do(lines ...string) (last verb.Result) {
	f.Helper()
	for _, line := range lines {
		var err error
		if last, err = f.try(line); err != nil {
			f.Fatalf("%s: %v", line, err)
		}
	}
	return last
}

// notes ends the transaction, and returns what it had to say.
func (f *fixture) notes() string {
	f.Helper()
	outcome, err := f.session.Finish()
	if err != nil {
		f.Fatal(err)
	}
	return strings.Join(outcome.Notes, "\n")
}

func (f *fixture) wantNotes(parts ...string) {
	f.Helper()
	notes := f.notes()
	for _, part := range parts {
		if !strings.Contains(notes, part) {
			f.Errorf("no note has %q:\n%s", part, notes)
		}
	}
}

type shot struct {
	*testing.T
	*render.Rendering
	pixels image.Image
}

func (f *fixture) render(arguments string) shot {
	f.Helper()
	rendering := f.do("render " + arguments).(*render.Rendering)
	pixels, err := png.Decode(bytes.NewReader(rendering.PNG()))
	if err != nil {
		f.Fatal(err)
	}
	return shot{f.T, rendering, pixels}
}

// letter spells the pixel at a point of the world, or gives ? for a colour that the palette lacks.
func (s shot) letter(x, y float64) rune {
	zoom := float64(s.Width) / (s.View[2] - s.View[0])
	r, g, b, a := s.pixels.At(int(math.Floor((x-s.View[0])*zoom)), int(math.Floor((s.View[3]-y)*zoom))).RGBA()
	near := func(got uint32, want uint8) bool { return math.Abs(float64(got>>8)-float64(want)) <= 2 }
	for letter, c := range palette {
		if near(r, c.R) && near(g, c.G) && near(b, c.B) && near(a, c.A) {
			return letter
		}
	}
	return '?'
}

func (s shot) want(x, y float64, letter rune) {
	s.Helper()
	if got := s.letter(x, y); got != letter {
		s.Errorf("at %v,%v: got %c, want %c", x, y, got, letter)
	}
}

// wantGrid checks the middles of squares with that side, in rows from the top left corner x,y.
func (s shot) wantGrid(x, y, side float64, spelled string) {
	s.Helper()
	var got []string
	for down, row := range strings.Fields(spelled) {
		line := ""
		for across := range row {
			line += string(s.letter(x+(float64(across)+0.5)*side, y-(float64(down)+0.5)*side))
		}
		got = append(got, line)
	}
	if !slices.Equal(got, strings.Fields(spelled)) {
		s.Errorf("from %v,%v:\n got %s\nwant %s", x, y, strings.Join(got, " "), spelled)
	}
}

func (s shot) target(address string) render.Placed {
	s.Helper()
	i := slices.IndexFunc(s.Targets, func(p render.Placed) bool { return p.Target == address })
	if i < 0 {
		s.Fatalf("no target %s in %v", address, s.Targets)
	}
	return s.Targets[i]
}

func (s shot) wantBounds(address string, want ...float64) {
	s.Helper()
	if got := s.target(address).Bounds; got == nil || !slices.EqualFunc(got[:], want, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
		s.Errorf("bounds of %s: got %v, want %v", address, got, want)
	}
}

// count returns how many pixels have a colour.
func (s shot) count(c color.NRGBA) (n int) {
	for y := range s.Height {
		for x := range s.Width {
			if color.NRGBAModel.Convert(s.pixels.At(x, y)) == c {
				n++
			}
		}
	}
	return n
}
