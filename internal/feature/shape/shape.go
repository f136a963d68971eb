// Package shape makes collision shapes from the visible pixels of an image, and writes them as Defold's files.
package shape

import (
	"errors"
	"fmt"
	"image"

	"github.com/refold/refold/internal/base/outline"
)

// Kind is a way to cover an image.
type Kind string

// The kinds.
const (
	Box    Kind = "box"
	Sphere Kind = "sphere"
	Hull   Kind = "hull"
	Chain  Kind = "chain"
	Solid  Kind = "solid"
)

// IsPolygons reports whether the kind goes in convex shape files, and not in a collision object itself.
func (k Kind) IsPolygons() bool { return k == Hull || k == Solid }

// Options says how an image is traced.
type Options struct {
	Kind           Kind
	AlphaThreshold int // from 1 to 255
	MinArea        int
	Trim           bool    // for a box
	MaxPoints      int     // for a hull or a piece
	Inset          float64 // for a hull, in percent
	Epsilon        float64
	Thickness      float64 // half that of a chain
	Force          bool    // replace what an earlier run did not write
}

// Shape is what covers an image: convex polygons, one rectangle or circle, or bars along segments.
type Shape struct {
	Kind Kind
	// Opaque says that the image hid nothing, so that the shape is only its rectangle.
	Opaque    bool
	Polygons  []outline.Polygon // counter-clockwise; for a box, its corners from the lower left; for a sphere, the hull that it holds
	Segments  []outline.Segment
	Thickness float64
	Force     bool
}

// Trace finds the shape of an image. Its origin is the image's centre, and y is up.
func Trace(pixels image.Image, o Options) (*Shape, error) {
	mask := outline.FromImage(pixels, uint8(o.AlphaThreshold))
	if mask.Empty() {
		if o.AlphaThreshold > 1 {
			return nil, fmt.Errorf("no pixel has an alpha of %d or more; lower --alpha-threshold", o.AlphaThreshold)
		}
		return nil, errors.New("the image is fully transparent, so it has no shape")
	}
	s := &Shape{Kind: o.Kind, Opaque: mask.Full(), Thickness: o.Thickness, Force: o.Force}
	if o.MinArea > 1 {
		if mask.DropSpecks(o.MinArea); mask.Empty() {
			return nil, fmt.Errorf("every visible part has fewer than %d pixels; lower --min-area", o.MinArea)
		}
	}
	var err error
	switch o.Kind {
	case Box:
		bounds := image.Rect(0, 0, mask.Width, mask.Height)
		if o.Trim {
			bounds = mask.Bounds()
		}
		high, low := mask.Corner(image.Pt(bounds.Max.X, bounds.Min.Y)), mask.Corner(image.Pt(bounds.Min.X, bounds.Max.Y))
		s.Polygons = []outline.Polygon{{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}}
	case Sphere:
		s.Polygons = []outline.Polygon{mask.Hull()}
	case Hull:
		hull := outline.Enclose(mask.Hull(), o.MaxPoints)
		if o.Inset > 0 {
			hull = hull.Shrunk(o.Inset / 100)
		}
		s.Polygons = []outline.Polygon{hull}
	case Chain:
		s.Segments, err = mask.Chain(o.Epsilon)
	case Solid:
		s.Polygons, err = mask.Pieces(o.Epsilon, o.MaxPoints)
	}
	if errors.Is(err, outline.ErrIntricate) {
		err = fmt.Errorf("%w; raise --epsilon or --min-area", err)
	}
	return s, err
}
