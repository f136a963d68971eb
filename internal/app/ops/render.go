package ops

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/render"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/store/project"
)

func renderOp() *Op {
	return &Op{
		Name: "render", Group: Looking, Effect: Rewrites, new: func() handler { return new(renderFile) },
		Summary: "Draw a 2D scene, or a contact sheet of an atlas or tile source",
		Details: "FILE is a collection, game object, gui, tilemap, atlas or tile source. The picture is a layout preview,\n" +
			"not the engine's rendering: no script or shader runs, and what cannot be drawn gets a marker and a note.\n" +
			"As JSON, the result has each target's position and bounds in the world.",
		Examples: []string{
			"render main/main.collection -o level.png",
			"render main/main.collection -o player.png --shapes --ids --view=0,0,320,240 --size 640x480",
			"render main/main.atlas -o sheet.png",
			"render main/main.collection --json",
		},
	}
}

type renderFile struct {
	subject
	options render.Options
	output  string
}

func (o *renderFile) params() []Param {
	return []Param{
		o.fileParam(),
		text("output", &o.output, "the PNG file to write").short("o").shown("PNG").impliedInJSON(),
		{Name: "size", Type: Text, Placeholder: "WxH", assign: o.setSize, Help: "the picture's size in pixels, such as 1280x720"},
		{Name: "view", Type: Text, Placeholder: "X0,Y0,X1,Y1", assign: o.setView, Help: "two opposite corners of the part of the world to show, such as 0,0,960,640"},
		toggle("shapes", &o.options.Shapes, "outline collision shapes"),
		toggle("ids", &o.options.IDs, "name objects and nodes"),
		text("layout", &o.options.Layout, "the layout to draw GUI scenes in").shown("NAME"),
		toggle("force", &o.force, "let -o replace a file that refold did not draw"),
	}
}

// numbersOf reads that many numbers from a list, or from text with any of the separators between them.
func numbersOf(v value.Value, count int, separators string) (numbers []float64, spelled string) {
	words := []string{v.Text}
	if v.Kind == value.List {
		words = nil
		for _, item := range v.Items {
			words = append(words, item.Text)
		}
	}
	spelled = strings.Join(words, ",")
	for word := range strings.FieldsFuncSeq(spelled, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(number) {
			return nil, spelled
		}
		numbers = append(numbers, number)
	}
	if len(numbers) != count {
		return nil, spelled
	}
	return numbers, spelled
}

func (o *renderFile) setSize(v value.Value) error {
	sides, spelled := numbersOf(v, 2, "xX×, ")
	if sides == nil || slices.ContainsFunc(sides, func(side float64) bool { return side != math.Trunc(side) }) {
		return fmt.Errorf("size takes a width and a height in whole pixels, such as 1280x720, not %q", spelled)
	}
	if slices.Min(sides) < 1 || slices.Max(sides) > render.MaxSide {
		return fmt.Errorf("size is %s, but each side must be from 1 to %d pixels", spelled, render.MaxSide)
	}
	o.options.Size = image.Pt(int(sides[0]), int(sides[1]))
	return nil
}

func (o *renderFile) setView(v value.Value) error {
	const smallest = 0.001
	n, spelled := numbersOf(v, 4, ", ")
	if n == nil {
		return fmt.Errorf("view takes two opposite corners as X0,Y0,X1,Y1, such as 0,0,960,640, not %q", spelled)
	}
	if slices.Min(n) < -render.MaxCoordinate || slices.Max(n) > render.MaxCoordinate {
		return fmt.Errorf("view is %s, but its corners must be within %.0f of the origin", spelled, render.MaxCoordinate)
	}
	view := raster.Nowhere().With(raster.Pt(n[0], n[1])).With(raster.Pt(n[2], n[3]))
	if size := view.Size(); min(size.X, size.Y) < smallest {
		return fmt.Errorf("view is %s, but its width and height must be at least %v; it takes two corners, not a corner and a size", spelled, smallest)
	}
	o.options.View = &view
	return nil
}

// Rendering is the result of render. A rectangle is left, bottom, right and top in the world.
type Rendering struct {
	Width   int        `json:"width"`
	Height  int        `json:"height"`
	View    [4]float64 `json:"view"`
	Targets []Placed   `json:"targets"`

	png func() []byte
}

// Placed is where a target is.
type Placed struct {
	Target   string      `json:"target"`
	Kind     string      `json:"kind"`
	Position [3]float64  `json:"position"`
	Bounds   *[4]float64 `json:"bounds"` // null for what has no extent
	Hidden   bool        `json:"hidden,omitempty"`
}

// PNG returns the picture, which is painted when it is first asked for.
func (r *Rendering) PNG() []byte { return r.png() }

// Text implements Result.
func (r *Rendering) Text() string {
	corners := make([]string, len(r.View))
	for i, number := range r.View {
		corners[i] = strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprintf("%dx%d pixels, showing %s\n", r.Width, r.Height, strings.Join(corners, ","))
}

func (o *renderFile) run(c *call) (Result, error) {
	f, err := c.File(o.file)
	if err != nil {
		return nil, err
	}
	var output *project.File
	if o.output != "" {
		if !strings.HasSuffix(strings.ToLower(o.output), ".png") {
			return nil, diag.Usagef("the picture is a PNG file, so its name must end in .png, which %q does not", o.output)
		}
		if output, err = c.File(o.output); err != nil {
			return nil, err
		}
	}
	picture, err := render.Draw(c.ctx, f, o.options)
	if err != nil {
		return nil, err
	}
	result := describePicture(picture)
	if output != nil {
		if picture.Shows(output) {
			return nil, output.Errorf("the picture is drawn from this image, so it cannot replace it")
		}
		content, err := picture.PNG(c.ctx)
		if err != nil {
			return nil, err
		}
		if err := writePicture(output, content, o.force); err != nil {
			return nil, err
		}
		result.png = func() []byte { return content }
	}
	for _, note := range picture.Notes {
		c.Notef("%s", note)
	}
	return result, nil
}

func describePicture(p *render.Picture) *Rendering {
	tidy := func(number float64) float64 { return math.Round(number*1e4)/1e4 + 0 } // adding zero clears the sign of -0
	edges := func(r raster.Rect) *[4]float64 {
		if r.Empty() {
			return nil
		}
		return &[4]float64{tidy(r.Min.X), tidy(r.Min.Y), tidy(r.Max.X), tidy(r.Max.Y)}
	}
	r := &Rendering{Width: p.Size.X, Height: p.Size.Y, View: *edges(p.View), Targets: make([]Placed, len(p.Targets))}
	r.png = sync.OnceValue(func() []byte {
		content, _ := p.PNG(context.Background()) // the call is over, so nothing can interrupt it
		return content
	})
	for i, t := range p.Targets {
		r.Targets[i] = Placed{t.Address, t.Kind, [3]float64{tidy(t.Position[0]), tidy(t.Position[1]), tidy(t.Position[2])}, edges(t.Bounds), t.Hidden}
	}
	return r
}
