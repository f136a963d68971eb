package render

import (
	"image"
	"math"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/feature/render/typeset"
)

const captionSize = 12 // pixels

// A tag is words that point at a place in the world, and keep their size at any zoom.
type tag struct {
	kind tagKind
	text string
	at   raster.Point
	of   *Target
}

type tagKind uint8

const (
	markerTag tagKind = iota // stands for something that is not drawn
	nameTag
)

func (k tagKind) colour() raster.Colour {
	if k == markerTag {
		return raster.Colour{1, 0.45, 0.9, 1}
	}
	return raster.Colour{1, 1, 1, 1}
}

func (d *drawing) tag(t *Target, text string, kind tagKind) {
	if !t.Hidden && inReach(t.Position[:]...) {
		d.tags = append(d.tags, tag{kind, text, point(t.Position), t})
	}
}

// marker stands in for a target that cannot be drawn, and says why.
func (d *drawing) marker(t *Target, text, why string) {
	if t.Hidden {
		return
	}
	if d.notes.add(t.Address, why); t.Address != "." && !d.IDs && !d.isSheet {
		text = t.Address + ": " + text
	}
	d.tag(t, text, markerTag)
}

// name labels a target with its address, if ids are wanted.
func (d *drawing) name(t *Target) {
	if d.IDs {
		d.tag(t, t.Address, nameTag)
	}
}

// caption sets one line of the picture's own words, keeping the end of what is too long.
func (d *drawing) caption(text string, most int, pivot raster.Point) typeset.Block {
	if d.captionFont == nil {
		d.captionFont = typeset.Plain(captionSize)
	}
	if runes := []rune(diag.Printable(text)); len(runes) > most {
		text = "…" + string(runes[len(runes)-most+1:])
	} else {
		text = string(runes)
	}
	return d.captionFont.Set(typeset.Text{Text: text, Pivot: pivot, Leading: 1})
}

// annotate returns, in pixels, the display's outline and the tags.
func (d *drawing) annotate(p *Picture) (marks []raster.Mark) {
	box := func(r raster.Rect, colour raster.Colour) {
		marks = append(marks, raster.Mark{Style: &raster.Style{Colour: colour}, Place: r.Place()})
	}
	if d.display != (image.Point{}) {
		// The line lies just outside the display, so that it hides nothing in it.
		r, grey := p.toPixels.Bounds(d.screen()).Grown(1), raster.Colour{0.6, 0.6, 0.6, 1}
		size := r.Size()
		box(raster.Box(r.Min.X, r.Min.Y, size.X, 1), grey)
		box(raster.Box(r.Min.X, r.Max.Y-1, size.X, 1), grey)
		box(raster.Box(r.Min.X, r.Min.Y, 1, size.Y), grey)
		box(raster.Box(r.Max.X-1, r.Min.Y, 1, size.Y), grey)
	}
	room, dark := room{size: p.Size, taken: map[image.Point]bool{}}, raster.Colour{0, 0, 0, 0.7}
	var words []raster.Mark
	crowded := 0
	for _, t := range slices.SortedStableFunc(slices.Values(d.tags), func(a, b tag) int { return int(b.kind) - int(a.kind) }) {
		at := p.toPixels.Apply(t.at)
		if at = raster.Pt(math.Round(at.X), math.Round(at.Y)); at.X < 0 || at.Y < 0 || at.X > float64(p.Size.X) || at.Y > float64(p.Size.Y) {
			continue
		}
		box(raster.Rect{Min: at, Max: at}.Grown(3), dark)
		box(raster.Rect{Min: at, Max: at}.Grown(2), t.kind.colour())
		block := d.caption(t.text, 48, raster.Pt(0, 1))
		plate, found := room.claim(at, block.Bounds.Size().X+6)
		if !found {
			crowded++
			continue
		}
		words = append(words, raster.Mark{Style: &raster.Style{Colour: dark}, Place: plate.Place()})
		upright := raster.Affine{X: raster.Pt(1, 0), Y: raster.Pt(0, -1), Origin: plate.Min.Plus(raster.Pt(3, 0))}
		words = append(words, letters(block, &raster.Style{Colour: t.kind.colour()}, upright)...)
	}
	if crowded > 0 {
		d.notes.add(".", "there is no room to label "+diag.Count(crowded, "dot")+"; a larger --size or a closer --view shows more")
	}
	return append(marks, words...)
}

// A room keeps the plates of tags from covering one another, on a grid.
type room struct {
	size  image.Point
	taken map[image.Point]bool
}

// claim finds a free plate of that width, beside a point or a few lines below or above it.
func (r room) claim(at raster.Point, width float64) (raster.Rect, bool) {
	const cell, height = 4, 16
	left := max(min(int(at.X)+5, r.size.X-int(width)), 0) / cell
	for _, line := range [...]int{0, -1, 1, -2, 2, -3, 3} {
		top := (int(at.Y)+cell)/cell + line*height/cell
		cells := image.Rect(left, top, left+int(width)/cell+1, top+height/cell)
		if top >= 0 && cells.Max.Y*cell <= r.size.Y && r.take(cells) {
			return raster.Box(float64(left*cell), float64(top*cell), width, height), true
		}
	}
	return raster.Rect{}, false
}

func (r room) take(cells image.Rectangle) bool {
	var free []image.Point
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if r.taken[image.Pt(x, y)] {
				return false
			}
			free = append(free, image.Pt(x, y))
		}
	}
	for _, p := range free {
		r.taken[p] = true
	}
	return true
}
