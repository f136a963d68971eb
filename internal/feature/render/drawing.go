package render

import (
	"context"
	"fmt"
	"image"
	"iter"
	"math"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/feature/render/typeset"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Target is something with an address, and where it is.
type Target struct {
	Address  string
	Kind     string
	Position geom.Vec3
	Bounds   raster.Rect // empty if it has no extent, or none that is known
	Hidden   bool        // switched off in its file, or left out
	onScreen bool        // It is in a GUI scene, which no camera moves.
}

// A pass is a part of the picture that covers all earlier ones, whatever their z.
type pass uint8

const (
	worldPass pass = iota
	guiPass
	outlinePass
)

// A depth is a place in the order of painting.
type depth struct {
	pass pass
	z    float64
}

// A run is marks that follow one another at one depth.
type run struct {
	depth
	onScreen bool
	from, to int
	made     iter.Seq[raster.Mark] // in place of those, marks that are too many to keep
}

// A drawing is the state of turning one file into marks.
type drawing struct {
	Options
	assets
	ctx  context.Context
	file *project.File
	err  error // the limit that stopped the work

	marks   []raster.Mark
	runs    []run
	targets []*Target
	tags    []tag
	notes   notes

	display        image.Point // zero for what is not shown on a screen of its own
	isSheet        bool
	sharp          bool // some image asks for nearest filtering
	hasCamera      bool
	camera         *camera         // the one to look through
	placed         []*Target       // those that draw something at their z in the world
	chosen         map[string]bool // the arguments of Only and Hide that named a target
	layouts        []string        // of every GUI scene
	nesting        []document.Node // the collections being drawn, outermost first
	guiLayers      int             // of the GUI scenes drawn so far
	things, pieces int             // counted against the limits

	square      *raster.Shape
	captionFont *typeset.Font
}

func newDrawing(ctx context.Context, f *project.File, options Options) *drawing {
	return &drawing{Options: options, assets: assets{project: f.Project()}, ctx: ctx, file: f, square: raster.Square(), chosen: map[string]bool{}}
}

// proceed counts one more object, component or node, and reports whether the work goes on.
func (d *drawing) proceed() bool {
	if d.things++; d.err == nil && d.things > model.MaxExpanded {
		d.err = d.file.Errorf("it expands to more than %d objects, components and nodes, the most that refold follows", model.MaxExpanded)
	}
	if d.err == nil {
		d.err = d.ctx.Err()
	}
	return d.err == nil
}

// proceedWith counts tiles, letters or corners of shapes, shown or not, and reports whether the work goes on.
func (d *drawing) proceedWith(count int) bool {
	if d.pieces += count; d.err == nil && d.pieces > maxPieces {
		d.err = d.file.Errorf("it has more than %d tiles, letters and corners of shapes, the most that refold draws", maxPieces)
	}
	return d.err == nil
}

// target lists a thing, as yet without bounds. One that is left out is hidden, and not listed.
func (d *drawing) target(address, kind string, position geom.Vec3) *Target {
	t := &Target{Address: address, Kind: kind, Position: position, Bounds: raster.Nowhere()}
	if t.Hidden = d.leavesOut(address); t.Hidden {
		return t
	} else if inReach(position[:]...) {
		d.targets = append(d.targets, t)
	} else {
		d.noteOutOfReach(t)
	}
	return t
}

// extend adds to a target's bounds.
func (d *drawing) extend(t *Target, bounds raster.Rect) {
	if rectInReach(bounds) {
		t.Bounds = t.Bounds.Union(bounds)
	}
}

// add keeps a mark of a target for painting.
func (d *drawing) add(t *Target, at depth, m raster.Mark) {
	if !d.admit(t, at, m) {
		return
	}
	if last := len(d.runs) - 1; last < 0 || d.runs[last].depth != at || d.runs[last].onScreen != t.onScreen || d.runs[last].made != nil {
		d.runs = append(d.runs, run{depth: at, onScreen: t.onScreen, from: len(d.marks)})
	}
	d.marks = append(d.marks, m)
	d.runs[len(d.runs)-1].to = len(d.marks)
}

// addAll adds marks that are made again whenever they are needed, and extends the target over them.
func (d *drawing) addAll(t *Target, at depth, marks iter.Seq[raster.Mark]) {
	shown := false
	for m := range marks {
		d.extend(t, m.Bounds())
		shown = d.admit(t, at, m) || shown
	}
	if shown {
		d.runs = append(d.runs, run{depth: at, onScreen: t.onScreen, made: func(yield func(raster.Mark) bool) {
			for m := range marks {
				if bounds := m.Bounds(); !bounds.Empty() && rectInReach(bounds) && !yield(m) {
					return
				}
			}
		}})
	}
}

// admit reports whether a mark is to be painted.
func (d *drawing) admit(t *Target, at depth, m raster.Mark) bool {
	if bounds := m.Bounds(); t.Hidden || bounds.Empty() || d.err != nil {
		return false
	} else if !rectInReach(bounds) || !inReach(at.z) {
		d.noteOutOfReach(t)
		return false
	}
	d.sharp = d.sharp || m.Sharp
	return true
}

func (d *drawing) noteOutOfReach(t *Target) {
	d.notes.add(t.Address, fmt.Sprintf("left out for a place or size that is not a number, or is beyond %.0f", MaxCoordinate))
}

func inReach(numbers ...float64) bool {
	for _, n := range numbers {
		if !(math.Abs(n) <= MaxCoordinate) {
			return false
		}
	}
	return true
}

func rectInReach(r raster.Rect) bool { return inReach(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y) }

// inWorld returns the depth of something that a target draws in the game world.
func (d *drawing) inWorld(t *Target, z float64) depth {
	d.placed = append(d.placed, t)
	return depth{worldPass, z}
}

// noteDepths tells of what the picture shows but the game would not.
func (d *drawing) noteDepths() {
	if d.hasCamera || !isBuiltIn(d.setting("bootstrap.render")) {
		return
	}
	for _, t := range d.placed {
		if math.Abs(t.Position[2]) > 1+1e-6 {
			d.notes.add(t.Address, "z is outside -1 to 1, which the default render script does not show without a camera or another projection")
		}
	}
}
