package outline

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Circle is a disc in the plane.
type Circle struct {
	Centre Point
	Radius float64
}

func (c Circle) holds(p Point) bool { return p.Minus(c.Centre).Length() <= c.Radius*(1+1e-12) }

// SmallestCircle returns the smallest circle that holds the corners of a convex polygon.
// Its numbers have three decimals, and are rounded so that no corner is cut.
func SmallestCircle(hull Polygon) Circle {
	// Welzl's method takes linear time only on shuffled points. The seed is fixed, so the result is too.
	points := slices.Clone(hull)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	c := Circle{Centre: points[0]}
	for i, p := range points {
		if c.holds(p) {
			continue
		}
		c = Circle{Centre: p}
		for j, q := range points[:i] {
			if c.holds(q) {
				continue
			}
			c = circleAcross(p, q)
			for _, r := range points[:j] {
				if !c.holds(r) && turn(p, q, r) != 0 {
					c = circleThrough(p, q, r)
				}
			}
		}
	}
	c = Circle{Centre: Point{math.Round(c.Centre.X*1000) / 1000, math.Round(c.Centre.Y*1000) / 1000}}
	for _, p := range points {
		c.Radius = max(c.Radius, math.Ceil(float64(p.Minus(c.Centre).Length()*1000)-1e-6)/1000)
	}
	return c
}

func circleAcross(p, q Point) Circle { return Circle{p.Plus(q).Times(0.5), p.Minus(q).Length() / 2} }

func circleThrough(p, q, r Point) Circle {
	a, b := q.Minus(p), r.Minus(p)
	normal := b.Times(a.Dot(a)).Minus(a.Times(b.Dot(b)))
	offset := Point{normal.Y, -normal.X}.Times(1 / (2 * a.Cross(b)))
	return Circle{p.Plus(offset), offset.Length()}
}

// Polygon returns that many evenly spaced points of the circle.
func (c Circle) Polygon(corners int) Polygon {
	ring := make(Polygon, corners)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		ring[i] = c.Centre.Plus(Point{cos, sin}.Times(c.Radius))
	}
	return ring
}
