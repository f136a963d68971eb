package shape

import (
	"math"
	"slices"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/outline"
)

// Placement carries an image's points to those of the object that shows it.
type Placement struct {
	Origin, XAxis, YAxis outline.Point
}

func (p Placement) apply(q outline.Point) outline.Point {
	moved := p.Origin.Plus(p.XAxis.Times(q.X)).Plus(p.YAxis.Times(q.Y))
	size := moved.Minus(p.Origin).Length()
	return outline.Point{X: geom.Tidy(moved.X, size), Y: geom.Tidy(moved.Y, size)}
}

// Placed returns the shape as the object sees it. A chain keeps its thickness.
func (s *Shape) Placed(p Placement) *Shape {
	placed := &Shape{Kind: s.Kind, Opaque: s.Opaque, Thickness: s.Thickness, Force: s.Force}
	for _, polygon := range s.Polygons {
		corners := make(outline.Polygon, len(polygon))
		for i, corner := range polygon {
			corners[i] = p.apply(corner)
		}
		if p.XAxis.Cross(p.YAxis) < 0 { // a mirror turns the winding round
			slices.Reverse(corners)
		}
		placed.Polygons = append(placed.Polygons, corners)
	}
	for _, segment := range s.Segments {
		placed.Segments = append(placed.Segments, outline.Segment{From: p.apply(segment.From), To: p.apply(segment.To)})
	}
	return placed
}

// Circle returns the circle of a sphere. It is found after placing, since an uneven scale would make an ellipse of it.
func (s *Shape) Circle() outline.Circle { return outline.SmallestCircle(s.Polygons[0]) }

// Bar is a box in the plane.
type Bar struct {
	Centre    outline.Point
	Half      outline.Point // along Direction, and across it
	Direction outline.Point // of length 1, and never to the left
}

// Bars returns the boxes of a box or a chain.
func (s *Shape) Bars() []Bar {
	if s.Kind == Box {
		corners := s.Polygons[0]
		along, across := corners[1].Minus(corners[0]), corners[3].Minus(corners[0])
		return []Bar{barAlong(corners[0].Plus(corners[2]).Times(0.5), along, math.Abs(along.Unit().Cross(across))/2)}
	}
	bars := make([]Bar, len(s.Segments))
	for i, segment := range s.Segments {
		bars[i] = barAlong(segment.From.Plus(segment.To).Times(0.5), segment.To.Minus(segment.From), s.Thickness)
	}
	return bars
}

func barAlong(centre, along outline.Point, halfWidth float64) Bar {
	if along.X < 0 || along.X == 0 && along.Y < 0 { // a half turn changes no box, so take the smaller angle
		along = along.Times(-1)
	}
	return Bar{centre, outline.Point{X: along.Length() / 2, Y: halfWidth}, along.Unit()}
}

// rotation uses square roots alone, which every processor rounds alike.
func (b Bar) rotation() geom.Quat {
	w := math.Sqrt((1 + b.Direction.X) / 2)
	return geom.Quat{0, 0, b.Direction.Y / (2 * w), w}
}

// Corners returns the bar as a polygon.
func (b Bar) Corners() outline.Polygon {
	along, across := b.Direction.Times(b.Half.X), outline.Point{X: -b.Direction.Y, Y: b.Direction.X}.Times(b.Half.Y)
	back, front := b.Centre.Minus(along), b.Centre.Plus(along)
	return outline.Polygon{back.Minus(across), front.Minus(across), front.Plus(across), back.Plus(across)}
}
