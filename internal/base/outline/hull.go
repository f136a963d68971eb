package outline

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Hull returns the smallest convex polygon that holds every visible pixel.
func (m *Mask) Hull() Polygon {
	var corners []Point
	for y := range m.Height {
		if start, end, found := m.extent(y); found {
			for _, corner := range []image.Point{{start, y}, {start, y + 1}, {end, y}, {end, y + 1}} {
				corners = append(corners, m.Corner(corner))
			}
		}
	}
	return ConvexHull(corners)
}

// ConvexHull returns the corners of the points' hull, counter-clockwise from the lowest on the left.
func ConvexHull(points []Point) Polygon {
	points = slices.Clone(points)
	slices.SortFunc(points, func(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	if points = slices.Compact(points); len(points) < 3 {
		return points
	}
	var hull Polygon
	for range 2 { // the lower side, then the upper
		floor := len(hull)
		for _, p := range points {
			for len(hull) >= floor+2 && turn(hull[len(hull)-2], hull[len(hull)-1], p) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

// A tangent is a line that touches a hull and has it on its left.
type tangent struct{ touch, direction Point }

func (t tangent) crossing(u tangent) Point {
	return t.touch.Plus(t.direction.Times(u.touch.Minus(t.touch).Cross(u.direction) / t.direction.Cross(u.direction)))
}

// sector is twice the area that a polygon sweeps about the origin between two tangents in a row.
// It is infinite when they open away from each other.
func sector(t, u tangent) float64 {
	if t.direction.Cross(u.direction) <= 0 {
		return math.Inf(1)
	}
	corner := t.crossing(u)
	return t.touch.Cross(corner) + corner.Cross(u.touch)
}

// Enclose returns a polygon of at most that many corners, three or more, that holds a convex hull
// and adds as little area as it can find. Its corners are float32 values.
func Enclose(hull Polygon, corners int) Polygon {
	if len(hull) <= corners {
		return hull
	}
	sides := bestTangents(thinned(tangents(hull)), corners)
	for range 4 {
		balance(sides, hull)
	}
	polygon := make(Polygon, len(sides))
	for i, side := range sides {
		polygon[i] = outerCorner(side, sides[(i+1)%len(sides)])
	}
	return ConvexHull(polygon)
}

// tangents returns the hull's sides in order, and slanted lines at its sharp corners,
// without which no three sides of a rectangle would make a triangle.
func tangents(hull Polygon) (lines []tangent) {
	for i, corner := range hull {
		in, out := corner.Minus(hull.at(i-1)), hull.at(i+1).Minus(corner)
		if in.Unit().Dot(out.Unit()) < 0.9 {
			lines = append(lines, tangent{corner, in.Plus(out)})
		}
		lines = append(lines, tangent{corner, out})
	}
	return lines
}

// thinned drops the lines that matter least, until trying every choice of the rest is cheap.
func thinned(lines []tangent) []tangent {
	const affordable = 56
	for n := len(lines); n > affordable; n-- {
		least, weakest := math.Inf(1), 0
		for i, line := range lines {
			before, after := lines[(i+n-1)%n], lines[(i+1)%n]
			if growth := sector(before, after) - sector(before, line) - sector(line, after); growth < least {
				least, weakest = growth, i
			}
		}
		lines = slices.Delete(lines, weakest, weakest+1)
	}
	return lines
}

// bestTangents picks the lines, count of them, that enclose the least area.
func bestTangents(lines []tangent, count int) (best []tangent) {
	n, least := len(lines), math.Inf(1)
	sectors := make([]float64, n*n)
	for i := range sectors {
		sectors[i] = sector(lines[i/n], lines[i%n])
	}
	type way struct {
		area float64
		from int
	}
	ways := make([]way, count*n) // by the number of lines taken, less one, and the last of them
	for first := range n - count + 1 {
		for i := range ways {
			ways[i].area = math.Inf(1)
		}
		ways[first].area = 0
		for taken := 1; taken < count; taken++ {
			for last := first + taken; last < n; last++ {
				to := &ways[taken*n+last]
				for from := first; from < last; from++ {
					if area := ways[(taken-1)*n+from].area + sectors[from*n+last]; area < to.area {
						*to = way{area, from}
					}
				}
			}
		}
		for last := first; last < n; last++ {
			if area := ways[(count-1)*n+last].area + sectors[last*n+first]; area < least {
				least, best = area, make([]tangent, count)
				for taken, at := count-1, last; taken >= 0; taken-- {
					best[taken], at = lines[at], ways[taken*n+at].from
				}
			}
		}
	}
	return best
}

// balance turns each side in turn to where it adds least: flush with a side of the hull, or
// touching one of the hull's corners at its own middle.
func balance(sides []tangent, hull Polygon) {
	for i := range sides {
		before, after := sides[(i+len(sides)-1)%len(sides)], sides[(i+1)%len(sides)]
		least := sector(before, sides[i]) + sector(sides[i], after)
		consider := func(side tangent) {
			// The margin keeps rounding from trading a level side for a slanted one as good.
			if area := sector(before, side) + sector(side, after); area < least-1e-3 {
				least, sides[i] = area, side
			}
		}
		for j, corner := range hull {
			in, out := corner.Minus(hull.at(j-1)), hull.at(j+1).Minus(corner)
			consider(tangent{corner, out})
			mirrored := tangent{corner.Times(2).Minus(before.touch), before.direction}
			if direction := mirrored.crossing(after).Minus(corner); in.Cross(direction) > 0 && direction.Cross(out) > 0 {
				consider(tangent{corner, direction})
			}
		}
	}
}

// outerCorner returns a point with three decimals near where two sides cross. It is inside of
// neither, also as a float32, so rounding cuts no pixel.
func outerCorner(in, out tangent) Point {
	corner, outwards := in.crossing(out), in.direction.Unit().Minus(out.direction.Unit()).Unit()
	outside := func(t tangent, p Point) bool { return t.direction.Cross(p.Minus(t.touch)) <= 0 }
	for reach := 0.0; reach < 1e6; reach = max(2*reach, 0.0005) {
		near := corner.Plus(outwards.Times(reach)).Times(1000)
		for _, x := range [...]float64{math.Round(near.X), math.Floor(near.X), math.Ceil(near.X)} {
			for _, y := range [...]float64{math.Round(near.Y), math.Floor(near.Y), math.Ceil(near.Y)} {
				if p := (Point{float64(float32(x / 1000)), float64(float32(y / 1000))}); outside(in, p) && outside(out, p) {
					return p
				}
			}
		}
	}
	return corner
}
