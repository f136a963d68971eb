package importer_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/testutil/corpus"
)

// A studio is the example project, with a folder ../art beside it.
type studio struct {
	*testing.T
	options ops.Options
}

func newStudio(t *testing.T) *studio {
	g := &studio{t, ops.Options{Dir: t.TempDir()}}
	g.run("init", "example", "game")
	g.options.Dir = g.path("game")
	g.write("../art/tiles.png", string(pngOf(t, stripes(64, 32, 0))))
	return g
}

// stripes gives each pixel a colour of its own.
func stripes(width, height int, blue uint8) *image.NRGBA {
	pixels := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			pixels.SetNRGBA(x, y, color.NRGBA{uint8(x * 4), uint8(y * 8), blue, 255})
		}
	}
	return pixels
}

func pngOf(t *testing.T, pixels image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, pixels); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func (g *studio) path(name string) string    { return filepath.Join(g.options.Dir, name) }
func (g *studio) read(name string) string    { return string(corpus.Read(g, g.path(name))) }
func (g *studio) write(name, content string) { corpus.Write(g, g.path(name), []byte(content)) }

func (g *studio) has(name string) bool {
	_, err := os.Stat(g.path(name))
	return err == nil
}

func (g *studio) replace(name, old, with string) {
	g.Helper()
	if !strings.Contains(g.read(name), old) {
		g.Fatalf("%s lacks %q", name, old)
	}
	g.write(name, strings.Replace(g.read(name), old, with, 1))
}

func (g *studio) try(words ...string) (*ops.Outcome, error) {
	op, args, err := ops.Parse(words)
	if err != nil {
		return nil, err
	}
	return ops.Run(g.Context(), g.options, op, args)
}

func said(outcome *ops.Outcome, err error) string {
	if err != nil {
		return err.Error()
	}
	lines := outcome.Notes
	for _, f := range outcome.Findings {
		lines = append(lines, f.Error())
	}
	if outcome.Result != nil {
		lines = append(lines, outcome.Result.Text())
	}
	return strings.TrimSpace(filepath.ToSlash(strings.Join(lines, "\n")))
}

func (g *studio) run(words ...string) *ops.Outcome {
	g.Helper()
	outcome, err := g.try(words...)
	if err != nil || outcome.Failed() {
		g.Fatalf("%q: %s", words, said(outcome, err))
	}
	return outcome
}

// do runs command lines that have no space in an argument, and returns what the last one said.
func (g *studio) do(lines ...string) (last string) {
	g.Helper()
	for _, line := range lines {
		last = said(g.run(strings.Fields(line)...), nil)
	}
	return last
}

// expect takes pairs of a command line and all that it must say.
func (g *studio) expect(pairs ...string) {
	g.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := g.do(pairs[i]); got != pairs[i+1] {
			g.Errorf("%s: got %q, want %q", pairs[i], got, pairs[i+1])
		}
	}
}

func (g *studio) expectIn(got string, parts ...string) {
	g.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			g.Errorf("no %q in:\n%s", part, got)
		}
	}
}

func (g *studio) expectSound() {
	g.Helper()
	g.expect("check", "", "fmt --check", "")
}

// refuses expects a failure that says why, and that writes nothing.
func (g *studio) refuses(why string, words ...string) {
	g.Helper()
	before := corpus.Snapshot(g, g.path(".."))
	outcome, err := g.try(words...)
	if g.expectIn(filepath.ToSlash(said(outcome, err)), why); err == nil && !outcome.Failed() || !maps.Equal(before, corpus.Snapshot(g, g.path(".."))) {
		g.Errorf("%q did not fail, or wrote something", words)
	}
}

const plainSet = `<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/>%s</tileset>`

// drawMap writes ../art/NAME.tmx, of 3 x 2 cells of 16 pixels.
func (g *studio) drawMap(name string, parts ...string) {
	g.write("../art/"+name+".tmx", `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">`+"\n"+strings.Join(parts, "\n")+"\n</map>")
}

func tileLayer(id int, name, attributes, cells string) string {
	return fmt.Sprintf(`<layer id="%d" name="%s" width="3" height="2" %s><data encoding="csv">%s</data></layer>`, id, name, attributes, cells)
}

func objectLayer(objects ...string) string {
	return `<objectgroup id="9" name="things">` + strings.Join(objects, "\n") + `</objectgroup>`
}
