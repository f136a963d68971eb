package shape_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/shape"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

func asPNG(t testing.TB, picture image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func painted(width, height int, visible func(x, y int) bool) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			if visible(x, y) {
				picture.SetNRGBA(x, y, color.NRGBA{uint8(x), uint8(y), 90, 255})
			}
		}
	}
	return picture
}

func projectWithImage(t testing.TB, content []byte) string {
	dir := t.TempDir()
	corpus.Write(t, filepath.Join(dir, "game.project"), []byte("[project]\ntitle = t\n"))
	corpus.Write(t, filepath.Join(dir, "a.png"), content)
	return dir
}

func rootOf(t testing.TB, path string) document.Node {
	return document.Parse(path, schema.TypeOf(path), corpus.Read(t, path)).Root()
}

func withChunk(encoded []byte, chunk string) []byte {
	const afterHeader = 33
	framed := append(binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4)), chunk...)
	return slices.Concat(encoded[:afterHeader], binary.BigEndian.AppendUint32(framed, crc32.ChecksumIEEE([]byte(chunk))), encoded[afterHeader:])
}

func TestEveryFormOfTransparencyIsTraced(t *testing.T) {
	area, visible := image.Rect(0, 0, 8, 6), image.Rect(1, 1, 4, 3)
	palette := image.NewPaletted(area, color.Palette{color.NRGBA{}, color.White})
	deep, grey, deepGrey, keyed := image.NewNRGBA64(area), image.NewGray(area), image.NewGray16(area), painted(8, 6, func(int, int) bool { return true })
	for y := range 6 {
		for x := range 8 {
			keyed.Set(x, y, color.NRGBA{255, 0, 255, 255})
			if image.Pt(x, y).In(visible) {
				for _, picture := range []interface{ Set(int, int, color.Color) }{palette, deep, grey, deepGrey, keyed} {
					picture.Set(x, y, color.White)
				}
			}
		}
	}
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, grey, nil); err != nil {
		t.Fatal(err)
	}
	const part, all = "[[-3 0] [0 0] [0 2] [-3 2]]", "[[-4 -3] [4 -3] [4 3] [-4 3]]"
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"palette":         {asPNG(t, palette), part},
		"16 bits":         {asPNG(t, deep), part},
		"grey key":        {withChunk(asPNG(t, grey), "tRNS\x00\x00"), part},
		"16-bit grey key": {withChunk(asPNG(t, deepGrey), "tRNS\x00\x00"), part},
		"colour key":      {withChunk(asPNG(t, keyed), "tRNS\x00\xff\x00\x00\x00\xff"), part},
		"grey, no alpha":  {asPNG(t, grey), all},
		"JPEG":            {photo.Bytes(), all},
	} {
		outcome := calls.Run(t, projectWithImage(t, c.content), "shape hull", "file", "a.png")
		shapes, _ := outcome.Result.(*shape.Shapes)
		if got := fmt.Sprint(shapes.Shapes[0].Polygons[0]); got != c.want || (len(outcome.Notes) == 1) != (c.want == all) {
			t.Errorf("%s: got %s with notes %q, want %s", name, got, outcome.Notes, c.want)
		}
	}
}

func TestImagesWithoutAShapeAreRefused(t *testing.T) {
	good := asPNG(t, painted(40, 40, func(x, y int) bool { return x > y }))
	huge := slices.Clone(good)
	binary.BigEndian.PutUint32(huge[16:], 16385)
	for want, content := range map[string][]byte{
		"fully transparent": asPNG(t, painted(4, 4, func(int, int) bool { return false })),
		"cut short":         good[:len(good)/2],
		"16385 x 40":        huge,
		"not a PNG":         []byte("text"),
	} {
		op, _ := ops.Lookup("shape chain")
		_, err := ops.Run(t.Context(), ops.Options{Dir: projectWithImage(t, content)}, op, []value.Member{value.Field("file", value.Text("a.png"))})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "a.png") {
			t.Errorf("got %v, want a.png and %q", err, want)
		}
	}
}

// holds reports whether a point is in a counter-clockwise hull given as x, y, z.
func holds(data []float64, x, y float64) bool {
	for i := 0; i < len(data); i += 3 {
		j := (i + 3) % len(data)
		if dx, dy := data[j]-data[i], data[j+1]-data[i+1]; dx*(y-data[i+1])-dy*(x-data[i]) < -1e-3*math.Hypot(dx, dy) {
			return false
		}
	}
	return true
}

func inSomeBox(body document.Node, x, y float64) bool {
	return slices.ContainsFunc(body.Get("embedded_collision_shape").List("shapes"), func(box document.Node) bool {
		t, half := field.Transform(box), physics.Numbers(box)
		local := t.Rotation.Inverse().Matrix().Apply(geom.Vec3{x - t.Position[0], y - t.Position[1]})
		return math.Abs(local[0]) <= half[0]+1e-3 && math.Abs(local[1]) <= half[1]+1e-3
	})
}

// attachAll puts every kind of shape on a random sprite, and tests the files against where its pixels are drawn.
func attachAll(t *testing.T, r *rapid.T) (dir string) {
	width, height := rapid.IntRange(1, 9).Draw(r, "width"), rapid.IntRange(1, 9).Draw(r, "height")
	pixels := rapid.SliceOfN(rapid.Bool(), width*height, width*height).Draw(r, "pixels")
	pixels[rapid.IntRange(0, len(pixels)-1).Draw(r, "certain")] = true
	visible := func(x, y int) bool { return y >= 0 && pixels[y*width+x] }
	pick := func(name string, choices ...float64) float64 { return rapid.SampledFrom(choices).Draw(r, name) }
	pivotX, pivotY, flip := pick("pivot x", 0.5, 0, 1.5), pick("pivot y", 0.5, 1, 0.25), pick("flip", 0, 1)
	scaleX, scaleY, angle, shift := pick("scale x", 1, -1, 0.5), pick("scale y", 1, 3), pick("angle", 0, 90, 37), pick("shift", 0, 900)
	dir = projectWithImage(t, asPNG(t, painted(width, height, visible)))
	attach := `{"op": "shape hull", "file": "a.go", "target": "s", "max_points": 4}
		{"op": "shape box", "file": "a.go", "target": "s", "trim": true}
		{"op": "shape chain", "file": "a.go", "target": "s", "epsilon": 0, "thickness": 0.1}
		{"op": "shape solid", "file": "a.go", "target": "s", "epsilon": 0}`
	calls.Apply(t, ops.Options{Dir: dir, Strict: true}, fmt.Sprintf(`{"op": "new", "file": "a.atlas"} {"op": "new", "file": "a.go"}
		{"op": "add", "file": "a.atlas", "kind": "animation", "target": "idle", "fields": {"flip_horizontal": %v, "images": [{"image": "/a.png", "pivot_x": %v, "pivot_y": %v}]}}
		{"op": "add", "file": "a.go", "kind": "sprite", "target": "s", "fields": {"texture": "/a.atlas", "default_animation": "idle", "scale": [%v, %v, 1], "euler.z": %v, "position.x": %v}}
		{"op": "shape solid", "file": "a.png", "output": "b.go"} {"op": "shape chain", "file": "a.png", "output": "c.collisionobject"}`,
		flip, pivotX, pivotY, scaleX, scaleY, angle, shift)+attach)
	drawnAt := func(column, row float64) (x, y float64) {
		if flip == 1 {
			column = float64(width) - column
		}
		x, y = (column-pivotX*float64(width))*scaleX, (pivotY*float64(height)-row)*scaleY
		sin, cos := math.Sincos(angle * math.Pi / 180)
		return shift + x*cos - y*sin, x*sin + y*cos
	}
	object := rootOf(t, filepath.Join(dir, "a.go"))
	body := func(id string) document.Node { return object.Find("embedded_components", id).Data() }
	hull := func(id string) []float64 { return rootOf(t, dir+body(id).String("collision_shape")).Floats("data") }
	var pieces [][]float64
	for body(fmt.Sprint("s_solid_", len(pieces)+1)).Exists() {
		pieces = append(pieces, hull(fmt.Sprint("s_solid_", len(pieces)+1)))
	}
	for i, shown := range pixels {
		column, row := float64(i%width), float64(i/width)
		x, y := drawnAt(column+0.5, row+0.5)
		if slices.ContainsFunc(pieces, func(piece []float64) bool { return holds(piece, x, y) }) != shown {
			r.Fatalf("the solid is wrong at pixel %v,%v", column, row)
		}
		if x, y = drawnAt(column+0.5, row); inSomeBox(body("s_chain"), x, y) != (shown != visible(i%width, i/width-1)) {
			r.Fatalf("the chain is wrong above pixel %v,%v", column, row)
		}
		if x, y = drawnAt(column, row); shown && (!holds(hull("s_hull"), x, y) || !inSomeBox(body("s_box"), x, y)) {
			r.Fatalf("pixel %v,%v is outside the hull or the box", column, row)
		}
	}
	if again := calls.Apply(t, ops.Options{Dir: dir}, attach); len(again.Changes) > 0 {
		r.Fatalf("a second run changed %v", again.Changes)
	}
	return dir
}

func TestShapesStandWhereTheSpriteIsDrawn(t *testing.T) {
	var files []corpus.File
	corpus.Check(t, func(r *rapid.T) { files = append(files, corpus.Files(t, attachAll(t, r))...) })
	t.Run("the oracle prints them as they are", func(t *testing.T) {
		for i, verdict := range corpus.Oracle(t, "print", corpus.Paths(files)) {
			if verdict.Text != string(files[i].Source) {
				t.Fatalf("%s:\n%s\nthe oracle prints:\n%s", files[i].Relative, files[i].Source, verdict.Text)
			}
		}
	})
}

func TestCorpusSpritesGiveShapesThatPassCheck(t *testing.T) {
	dir, count := corpus.Copy(t, corpus.Path(t, "corpus", "projects", "agent-config")), 0
	var batch strings.Builder
	for name := range corpus.Snapshot(t, dir) {
		if !strings.HasSuffix(name, ".png") || !strings.Contains(strings.ToLower(name), "kenney") {
			continue
		}
		count++
		for _, kind := range []string{"box", "hull", "chain", "solid"} {
			fmt.Fprintf(&batch, `{"op": "shape %s", "image": %q, "output": "shapes/%[1]s%[3]d.go"}`, kind, name, count)
		}
	}
	calls.Apply(t, ops.Options{Dir: dir, Strict: true}, batch.String())
	files := corpus.Files(t, filepath.Join(dir, "shapes"))
	corpus.Oracle(t, "meaning", corpus.Paths(files))
	if t.Logf("%d sprites, %d files", count, len(files)); count < 30 {
		t.Fatal("too few sprites were found")
	}
}

func BenchmarkShapeOfALargeImage(b *testing.B) {
	dir := projectWithImage(b, asPNG(b, painted(2048, 2048, func(x, y int) bool {
		dx, dy := float64(x-1024), float64(y-1024)
		distance := math.Hypot(dx, dy)
		return distance > 200 && distance < 850+150*math.Sin(9*math.Atan2(dy, dx))
	})))
	for _, kind := range []string{"hull", "chain", "solid"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				calls.Run(b, dir, "shape "+kind, "file", "a.png")
			}
		})
	}
}
