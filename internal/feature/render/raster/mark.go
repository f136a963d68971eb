// Package raster paints textured rectangles, shapes and lines on an opaque canvas.
// It knows nothing of Defold's files.
package raster

import "image"

// Colour is red, green, blue and alpha from 0 to 1. The colours are not multiplied by alpha.
type Colour [4]float64

// Blend is how a mark mixes with what is behind it.
type Blend uint8

// The ways to blend.
const (
	Over Blend = iota
	Add
	Multiply
	Screen
)

// Style is how marks are painted.
type Style struct {
	Colour Colour // tints a texture
	Blend  Blend
	Sharp  bool // take the nearest texel, and start a shape on a whole pixel
	Clip   *Clip

	// The rest is for shapes.
	Line   float64 // paint only the edges, this many pixels wide
	Grow   float64 // widen by this, in the shape's own units
	Fade   float64 // then fade out over this distance
	Hollow bool    // leave out the shape itself, and paint only what Grow adds
}

// Clip confines marks to a shape, or to what is outside it, within what its parent allows.
type Clip struct {
	Parent   *Clip
	Shape    *Shape
	Place    Affine
	Inverted bool
}

// Mark is one thing to paint.
type Mark struct {
	*Style
	Place Affine // from its own space to the world
	// Shape is nil for the unit square, which is painted with hard edges so that neighbours meet without a seam.
	Shape   *Shape
	Texture *Texture // nil for plain colour
	Source  Rect     // the texels at the unit square's corners 0,0 and 1,1
}

// Bounds returns the part of the world that the mark can show in.
func (m Mark) Bounds() Rect { return m.boundsIn(Move(0, 0)) }

func (m Mark) boundsIn(view Affine) Rect {
	place, own := view.Times(m.Place), Box(0, 0, 1, 1)
	if m.Shape != nil {
		own = m.Shape.Bounds
	}
	bounds := place.Bounds(own).Grown((m.Grow + m.Fade) * place.zoom())
	for clip := m.Clip; clip != nil; clip = clip.Parent {
		if !clip.Inverted {
			bounds = bounds.Intersect(view.Times(clip.Place).Bounds(clip.Shape.Bounds))
		}
	}
	return bounds
}

func (m Mark) area(view Affine, canvas image.Rectangle) image.Rectangle {
	return m.boundsIn(view).Grown(m.Line/2 + 1).pixels(canvas)
}

// Cost estimates the work of painting the mark, as a number of textured pixels.
func (m Mark) Cost(view Affine, size image.Point) float64 {
	const perCorner = 8
	area := m.area(view, image.Rectangle{Max: size})
	pixels := float64(area.Dx() * area.Dy())
	if pixels == 0 {
		return 0
	}
	cost := pixels
	if m.Shape != nil {
		reach := 2*(m.Grow+m.Fade)*view.Times(m.Place).zoom() + m.Line
		cost += float64(m.Shape.corners) * (perCorner + min(reach*reach, pixels))
	}
	for clip := m.Clip; clip != nil; clip = clip.Parent {
		cost += pixels/2 + float64(perCorner*clip.Shape.corners)
	}
	return cost
}
