package raster

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"github.com/refold/refold/internal/base/outline"
)

// Shape is closed rings of corners. A ring that runs against the one around it is a hole.
type Shape struct {
	Rings   []outline.Polygon
	Bounds  Rect
	corners int
}

// NewShape measures rings.
func NewShape(rings ...outline.Polygon) *Shape {
	s := &Shape{Rings: rings, Bounds: Nowhere()}
	for _, ring := range rings {
		s.corners += len(ring)
		for _, p := range ring {
			s.Bounds = s.Bounds.With(p)
		}
	}
	return s
}

// Square returns the unit square as a shape.
func Square() *Shape { return NewShape(outline.Polygon{Pt(0, 0), Pt(1, 0), Pt(1, 1), Pt(0, 1)}) }

// A stencil says how much of each pixel in an area is covered.
type stencil struct {
	image.Alpha
	rasterizer vector.Rasterizer
}

func (s *stencil) row(y int) []uint8 { return s.Pix[(y-s.Rect.Min.Y)*s.Stride:][:s.Stride] }

func (s *stencil) reset(area image.Rectangle) {
	size := area.Dx() * area.Dy()
	if size > cap(s.Pix) {
		s.Pix = make([]uint8, size)
	}
	s.Pix, s.Stride, s.Rect = s.Pix[:size], area.Dx(), area
	clear(s.Pix)
}

// fill covers the inside of a shape, and nothing else.
func (s *stencil) fill(shape *Shape, place Affine) {
	z := &s.rasterizer
	z.Reset(s.Rect.Dx(), s.Rect.Dy())
	z.DrawOp = draw.Src
	corner := rectOf(s.Rect).Min
	for _, ring := range shape.Rings {
		for i, p := range cropped(ring, place, rectOf(s.Rect)) {
			if x, y := float32(p.X-corner.X), float32(p.Y-corner.Y); i == 0 {
				z.MoveTo(x, y)
			} else {
				z.LineTo(x, y)
			}
		}
		z.ClosePath()
	}
	z.Draw(&s.Alpha, s.Rect, image.Opaque, image.Point{})
}

// trace also covers what lies within reach of a shape's edges, fading out over the last of that distance.
func (s *stencil) trace(shape *Shape, place Affine, reach, fade float64) {
	// Cropping makes edges of its own, which must be out of reach.
	window := rectOf(s.Rect).Grown(reach + 1)
	for _, ring := range shape.Rings {
		ring = cropped(ring, place, window)
		for i, from := range ring {
			// In short pieces, a slanted line visits few pixels that it does not cover.
			edge := ring[(i+1)%len(ring)].Minus(from)
			pieces := math.Ceil(edge.Length() / max(16, 4*reach))
			for n := 0.0; n < pieces; n++ {
				s.line(outline.Segment{From: from.Plus(edge.Times(n / pieces)), To: from.Plus(edge.Times((n + 1) / pieces))}, reach, fade)
			}
		}
	}
}

func (s *stencil) line(segment outline.Segment, reach, fade float64) {
	area := Nowhere().With(segment.From).With(segment.To).Grown(reach).pixels(s.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := s.row(y)[area.Min.X-s.Rect.Min.X:][:area.Dx()]
		for i, covered := range row {
			if covered < 255 {
				share := (reach - segment.Distance(Pt(float64(area.Min.X+i)+0.5, float64(y)+0.5))) / fade
				row[i] = max(covered, uint8(255*max(min(share, 1), 0)+0.5))
			}
		}
	}
}

// keep leaves covered only what the other stencil covers too or, if inverted, what it does not.
func (s *stencil) keep(other *stencil, inverted bool) {
	for i, share := range other.Pix {
		if inverted {
			share = 255 - share
		}
		s.Pix[i] = uint8(times(pixel(s.Pix[i]), pixel(share)))
	}
}

// cropped maps a ring and cuts it to a window, so that far corners cost nothing.
func cropped(ring outline.Polygon, place Affine, window Rect) outline.Polygon {
	mapped, bounds := make(outline.Polygon, len(ring)), Nowhere()
	for i, p := range ring {
		mapped[i] = place.Apply(p)
		bounds = bounds.With(mapped[i])
	}
	if window.Union(bounds) == window {
		return mapped
	}
	mapped = cut(cut(mapped, Pt(1, 0), window.Min), Pt(0, 1), window.Min)
	return cut(cut(mapped, Pt(-1, 0), window.Max), Pt(0, -1), window.Max)
}

// cut keeps the part of a ring on the inward side of a line.
func cut(ring outline.Polygon, inward, onLine Point) (kept outline.Polygon) {
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		depth, next := p.Minus(onLine).Dot(inward), q.Minus(onLine).Dot(inward)
		if depth >= 0 {
			kept = append(kept, p)
		}
		if (depth >= 0) != (next >= 0) {
			kept = append(kept, p.Plus(q.Minus(p).Times(depth/(depth-next))))
		}
	}
	return kept
}
