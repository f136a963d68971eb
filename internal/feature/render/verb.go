package render

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns render.
func Ops() []*verb.Op { return []*verb.Op{renderOp()} }

func renderOp() *verb.Op {
	return &verb.Op{
		Name: "render", Group: verb.Looking, Effect: verb.Rewrites, New: func() verb.Handler { return new(renderFile) },
		Synonyms: []string{"preview"},
		Summary:  "Draw a 2D scene, or a contact sheet of an atlas or tile source",
		Details: "FILE is a collection, game object, gui, tilemap, atlas or tile source. The picture is a layout preview,\n" +
			"not the engine's rendering: no script or shader runs, and what cannot be drawn gets a marker and a note.\n" +
			"As JSON, the result has each target's position and bounds in the world.\n" +
			"--only and --hide may be repeated, and take a target with all that is under it, also in other files.\n" +
			"With --camera, the picture is the game's window, and --size is the window's size.",
		Examples: []string{
			"render main/main.collection -o level.png",
			"render main/main.collection -o player.png --shapes --ids --view=0,0,320,240 --size 640x480",
			"render main/main.collection -o coins.png --only 'coin*' --hide coin2",
			"render main/main.atlas -o sheet.png",
			"render main/main.collection --json",
		},
	}
}

type renderFile struct {
	verb.Subject
	options        Options
	output, camera string
	only, hide     []string
}

func (o *renderFile) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(),
		verb.Text("output", &o.output, "the PNG file to write").Letter("o").Shown("PNG").OptionalInJSON(),
		verb.TextFunc("size", "the size in pixels, such as 1280x720", o.setSize).Shown("WxH"),
		verb.TextFunc("view", "opposite corners of the area to show, such as 0,0,960,640", o.setView).Shown("X0,Y0,X1,Y1"),
		verb.Texts("only", &o.only, "draw only these targets").Shown("TARGET"),
		verb.Texts("hide", &o.hide, "leave out these targets").Shown("TARGET"),
		verb.Text("camera", &o.camera, "show what this camera sees").Shown("TARGET"),
		verb.Switch("shapes", &o.options.Shapes, "outline collision shapes"),
		verb.Switch("ids", &o.options.IDs, "name objects and nodes"),
		verb.Text("layout", &o.options.Layout, "the layout of GUI scenes").Shown("NAME"),
		verb.Switch("force", &o.Force, "let -o replace a file that refold did not draw"),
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
	if slices.Min(sides) < 1 || slices.Max(sides) > MaxSide {
		return fmt.Errorf("size is %s, but each side must be from 1 to %d pixels", spelled, MaxSide)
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
	if slices.Min(n) < -MaxCoordinate || slices.Max(n) > MaxCoordinate {
		return fmt.Errorf("view is %s, but its corners must be within %.0f of the origin", spelled, MaxCoordinate)
	}
	view := raster.Nowhere().With(raster.Pt(n[0], n[1])).With(raster.Pt(n[2], n[3]))
	if size := view.Size(); min(size.X, size.Y) < smallest {
		return fmt.Errorf("view is %s, but its width and height must be at least %v; it takes two corners, not a corner and a size", spelled, smallest)
	}
	o.options.View = &view
	return nil
}

// resolve finds the targets that the flags name.
func (o *renderFile) resolve(c *verb.Call, f *project.File) error {
	if len(o.only)+len(o.hide) == 0 && o.camera == "" {
		return nil
	} else if o.camera != "" && o.options.View != nil {
		return diag.Usagef("--camera and --view both say what part of the world to show; give one")
	}
	s, err := c.Scope(&o.Subject)
	if err != nil {
		return err
	} else if !slices.ContainsFunc([]string{"Collection", "GameObject", "Gui", "Tilemap"}, s.Root.Is) {
		return f.Errorf("--only, --hide and --camera are for a collection, game object, gui or tilemap")
	}
	chosen, err := choose(s, slices.Concat(o.only, o.hide))
	if err != nil {
		return err
	}
	if o.options.Only, o.options.Hide = chosen[:len(o.only)], chosen[len(o.only):]; o.camera != "" {
		o.options.Camera, err = findCamera(s, o.camera)
	}
	return err
}

func (o *renderFile) Run(c *verb.Call) (verb.Result, error) {
	f, err := c.File(o.File)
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
	if err := o.resolve(c, f); err != nil {
		return nil, err
	}
	picture, err := Draw(c.Context, f, o.options)
	if err != nil {
		return nil, err
	}
	result := describePicture(picture)
	if output != nil {
		if picture.Shows(output) {
			return nil, output.Errorf("the picture is drawn from this image, so it cannot replace it")
		}
		content, err := picture.PNG(c.Context)
		if err != nil {
			return nil, err
		}
		if err := verb.WritePicture(output, content, o.Force); err != nil {
			return nil, err
		}
		result.png = func() []byte { return content }
	}
	for _, note := range picture.Notes {
		c.Notef("%s", note)
	}
	return result, nil
}
