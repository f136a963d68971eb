// Package render draws a layout preview of a collection, game object, GUI scene, tilemap, atlas or tile source.
//
// A file is first turned into marks in the world, which has y rising, and into targets with their bounds.
// The marks are then framed and painted.
package render

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/png"
	"iter"
	"maps"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/store/project"
)

// Limits that bound the time and memory of one picture.
const (
	MaxSide        = 8192      // pixels
	MaxCoordinate  = 1e9       // what lies farther from the origin is left out
	maxPieces      = 2_000_000 // tiles, letters and corners of shapes
	maxPainted     = 1e9       // pixels, counting each as often as it is painted over
	maxImagePixels = 1 << 28   // decoded from all images together
	maxClipDepth   = 8         // as in the engine
)

// Options says how to draw a file.
type Options struct {
	Size       image.Point  // of the picture; zero to suit the content
	View       *raster.Rect // the part of the world to show; nil for all of it
	Layout     string       // of GUI scenes
	Shapes     bool
	IDs        bool
	Only, Hide []Choice
	Camera     string // the address of the camera component to look through
}

// Picture is a file that is ready to be painted.
type Picture struct {
	Size    image.Point
	View    raster.Rect // the part of the world that the picture covers
	Targets []*Target
	Notes   []string

	images     []*project.File
	background raster.Colour
	toPixels   raster.Affine
	world      iter.Seq[raster.Mark]
	overlay    []raster.Mark // in pixels
}

// Draw reads a file and all that it shows. Only a fault in the file itself or a limit makes it fail:
// anything else that cannot be drawn gets a marker and a note.
func Draw(ctx context.Context, f *project.File, options Options) (*Picture, error) {
	d := newDrawing(ctx, f, options)
	if err := d.open(); err != nil {
		return nil, err
	}
	p := &Picture{Targets: d.targets, images: slices.Collect(maps.Keys(d.images)), background: d.background(), world: d.ordered()}
	p.Size, p.toPixels, p.View = d.frame(p.world)
	if d.camera != nil {
		p.View = d.camera.view()
	}
	p.overlay = d.annotate(p)
	cost := 0.0
	for m := range p.world {
		cost += m.Cost(p.toPixels, p.Size)
	}
	if !(cost <= maxPainted) {
		return nil, f.Errorf("so much overlaps that painting it would take more than %d million pixels, the most that refold paints; give a smaller --size", int(maxPainted/1e6))
	}
	p.Notes = d.notes.lines()
	return p, nil
}

// open draws the file according to its type.
func (d *drawing) open() error {
	const drawable = "render draws a collection, game object, gui, tilemap, atlas or tile source"
	if d.file.Exists() && (d.file.Type == nil || d.file.IsGoSource()) {
		return d.file.Errorf("%s, and this is none of them", drawable)
	}
	root, err := d.file.Root()
	if err != nil {
		return err
	}
	switch origin := unmoved(); root.Message().Name {
	case "Collection":
		d.display = d.displaySize()
		d.collection(root, "", origin)
	case "GameObject":
		d.components(root, "", origin)
	case "Gui":
		d.gui(d.file, "")
	case "Tilemap":
		d.tilemap(root, &Target{Address: "."}, origin)
		if d.Shapes {
			d.tileShapes(root, &Target{Address: "."}, origin.flat(), pen(""))
		}
	case "Atlas":
		d.atlasSheet(root)
	case "TPAtlas":
		d.packedSheet(root)
	case "TileSource":
		d.tileSheet(root)
	default:
		return d.file.Errorf("%s, and this is none of them", drawable)
	}
	if d.err == nil && d.Layout != "" && !slices.Contains(d.layouts, d.Layout) {
		slices.Sort(d.layouts)
		return d.file.Errorf("no GUI scene here has a layout %q%s", d.Layout, diag.Suggest(d.Layout, slices.Compact(d.layouts)))
	}
	d.noteDepths()
	d.noteIdleChoices()
	if d.camera != nil {
		d.look()
	} else if d.err == nil && d.Camera != "" {
		return d.file.Errorf("the camera %s is in a part of the scene that cannot be drawn", d.Camera)
	}
	return d.err
}

// ordered returns every mark, from back to front. Those at one depth keep the order of their files.
func (d *drawing) ordered() iter.Seq[raster.Mark] {
	slices.SortStableFunc(d.runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.pass, b.pass), cmp.Compare(a.z, b.z)) })
	return func(yield func(raster.Mark) bool) {
		for _, r := range d.runs {
			for m := range d.marksOf(r) {
				if !yield(m) {
					return
				}
			}
		}
	}
}

func (d *drawing) marksOf(r run) iter.Seq[raster.Mark] {
	if r.made != nil {
		return r.made
	}
	return slices.Values(d.marks[r.from:r.to])
}

// Shows reports whether an image file is one that the picture is drawn from.
func (p *Picture) Shows(f *project.File) bool { return slices.Contains(p.images, f) }

// PNG paints and encodes the picture. It fails only if ctx is done.
func (p *Picture) PNG(ctx context.Context) ([]byte, error) {
	canvas := raster.NewCanvas(p.Size, p.background)
	for m := range p.world {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		canvas.Paint(m, p.toPixels)
	}
	for _, m := range p.overlay {
		canvas.Paint(m, raster.Move(0, 0))
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&out, canvas.RGBA)
	return out.Bytes(), err
}
