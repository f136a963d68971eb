package raster

import (
	"image"
	"math"

	"github.com/refold/refold/internal/base/outline"
)

// Point is a place in the plane.
type Point = outline.Point

// Pt makes a Point.
func Pt(x, y float64) Point { return Point{X: x, Y: y} }

// Affine maps the plane: X and Y are where the unit steps go, and Origin where 0,0 does.
type Affine struct{ X, Y, Origin Point }

// Move returns a translation.
func Move(x, y float64) Affine { return Affine{Pt(1, 0), Pt(0, 1), Pt(x, y)} }

// Apply maps a point.
func (a Affine) Apply(p Point) Point { return a.direction(p).Plus(a.Origin) }

func (a Affine) direction(p Point) Point { return a.X.Times(p.X).Plus(a.Y.Times(p.Y)) }

// Times returns the map that is inner followed by a.
func (a Affine) Times(inner Affine) Affine {
	return Affine{a.direction(inner.X), a.direction(inner.Y), a.Apply(inner.Origin)}
}

// inverse fails for a map that flattens the plane.
func (a Affine) inverse() (Affine, bool) {
	area := a.X.Cross(a.Y)
	back := Affine{X: Pt(a.Y.Y/area, -a.X.Y/area), Y: Pt(-a.Y.X/area, a.X.X/area)}
	back.Origin = back.direction(a.Origin).Times(-1)
	return back, math.Abs(area) > 1e-18
}

// zoom is the mean factor by which lengths grow.
func (a Affine) zoom() float64 { return math.Sqrt(math.Abs(a.X.Cross(a.Y))) }

// Bounds returns the rectangle around a mapped rectangle.
func (a Affine) Bounds(r Rect) Rect {
	if r.Empty() {
		return r
	}
	return Nowhere().With(a.Apply(r.Min)).With(a.Apply(r.Max)).With(a.Apply(Pt(r.Min.X, r.Max.Y))).With(a.Apply(Pt(r.Max.X, r.Min.Y)))
}

// Rect is an upright rectangle, which may be as small as a point.
type Rect struct{ Min, Max Point }

// Box makes a Rect from its lowest corner and its size.
func Box(x, y, width, height float64) Rect { return Rect{Pt(x, y), Pt(x+width, y+height)} }

// Nowhere returns the rectangle that holds no point, from which unions start.
func Nowhere() Rect { return Rect{Pt(math.Inf(1), math.Inf(1)), Pt(math.Inf(-1), math.Inf(-1))} }

// Empty reports whether the rectangle holds no point.
func (r Rect) Empty() bool { return r.Min.X > r.Max.X || r.Min.Y > r.Max.Y }

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Minus(r.Min) }

// Centre returns the middle.
func (r Rect) Centre() Point { return r.Min.Plus(r.Max).Times(0.5) }

// With returns the rectangle grown to hold a point.
func (r Rect) With(p Point) Rect { return r.Union(Rect{p, p}) }

// Union returns the rectangle around both.
func (r Rect) Union(s Rect) Rect {
	return Rect{Pt(min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)), Pt(max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y))}
}

// Intersect returns what both hold.
func (r Rect) Intersect(s Rect) Rect {
	both := Rect{Pt(max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)), Pt(min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y))}
	if both.Empty() {
		return Nowhere()
	}
	return both
}

// Grown returns the rectangle with a margin on each side.
func (r Rect) Grown(margin float64) Rect {
	return Rect{r.Min.Minus(Pt(margin, margin)), r.Max.Plus(Pt(margin, margin))}
}

// Place returns the map of the unit square onto the rectangle.
func (r Rect) Place() Affine { return Affine{Pt(r.Max.X-r.Min.X, 0), Pt(0, r.Max.Y-r.Min.Y), r.Min} }

func rectOf(r image.Rectangle) Rect {
	return Box(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

// pixels returns those pixels of an area that the rectangle touches.
func (r Rect) pixels(area image.Rectangle) image.Rectangle {
	r = r.Intersect(rectOf(area))
	if !(r.Min.X <= r.Max.X && r.Min.Y <= r.Max.Y) { // also for what is not a number
		return image.Rectangle{}
	}
	return image.Rect(int(r.Min.X), int(r.Min.Y), int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y)))
}
