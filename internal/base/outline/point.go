package outline

import "math"

// Point is a place or a direction in the plane. On pixel corners, its sums and products are exact.
type Point struct{ X, Y float64 }

// Plus returns the sum.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus returns the difference.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns the point scaled.
func (p Point) Times(factor float64) Point {
	return Point{float64(p.X * factor), float64(p.Y * factor)}
}

// Dot returns the scalar product.
func (p Point) Dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Y*q.Y) }

// Cross is positive when q points to the left of p.
func (p Point) Cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

// Length returns the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.Dot(p)) }

// Unit returns the direction with length 1.
func (p Point) Unit() Point { return Point{p.X / p.Length(), p.Y / p.Length()} }

// turn is positive when the way from a through b to c bends left.
func turn(a, b, c Point) float64 { return b.Minus(a).Cross(c.Minus(b)) }

// Segment is a straight line between two points.
type Segment struct{ From, To Point }

// Distance returns how far a point is from the nearest point of the segment.
func (s Segment) Distance(p Point) float64 {
	along, offset := s.To.Minus(s.From), p.Minus(s.From)
	switch reach := along.Dot(offset); {
	case reach <= 0:
		return offset.Length()
	case reach >= along.Dot(along):
		return p.Minus(s.To).Length()
	}
	return math.Abs(along.Cross(offset)) / along.Length()
}

// passes reports whether the point lies on the segment, between its ends.
func (s Segment) passes(p Point) bool {
	return turn(s.From, p, s.To) == 0 && p.Minus(s.From).Dot(s.To.Minus(p)) > 0
}

// meets reports whether two segments have more in common than one end.
func (s Segment) meets(t Segment) bool {
	return turn(s.From, s.To, t.From)*turn(s.From, s.To, t.To) < 0 && turn(t.From, t.To, s.From)*turn(t.From, t.To, s.To) < 0 ||
		s.passes(t.From) || s.passes(t.To) || t.passes(s.From) || t.passes(s.To) || s == t || s == Segment{t.To, t.From}
}

// Polygon is a closed ring of corners, with its inside on the left.
type Polygon []Point

// at counts round the ring, from -len(p) upwards.
func (p Polygon) at(i int) Point { return p[(i+len(p))%len(p)] }

// Area is positive for a ring that runs counter-clockwise.
func (p Polygon) Area() float64 {
	twice := 0.0
	for i := 2; i < len(p); i++ {
		twice += turn(p[0], p[i-1], p[i])
	}
	return twice / 2
}

// Bounds returns the lowest and the highest corner of the box around the polygon.
func (p Polygon) Bounds() (low, high Point) {
	low, high = p[0], p[0]
	for _, c := range p {
		low, high = Point{min(low.X, c.X), min(low.Y, c.Y)}, Point{max(high.X, c.X), max(high.Y, c.Y)}
	}
	return low, high
}

// Shrunk returns the polygon with each corner that fraction of the way nearer to its centre of mass.
func (p Polygon) Shrunk(fraction float64) Polygon {
	var centre Point
	for i := 2; i < len(p); i++ {
		centre = centre.Plus(p[0].Plus(p[i-1]).Plus(p[i]).Times(turn(p[0], p[i-1], p[i])))
	}
	centre = centre.Times(1 / (6 * p.Area()))
	shrunk := make(Polygon, len(p))
	for i, corner := range p {
		shrunk[i] = corner.Plus(centre.Minus(corner).Times(fraction))
	}
	return shrunk
}
