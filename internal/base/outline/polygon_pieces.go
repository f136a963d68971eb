package outline

import (
	"errors"
	"math"
	"slices"
)

// Pieces cuts a polygon that runs either way into few convex ones of at most that many corners, three or more.
// Corners move to the nearest sixteenth of a unit, which keeps the arithmetic exact. Without an area there are no pieces.
func (p Polygon) Pieces(corners int) ([]Polygon, error) {
	const mostCorners = 1000
	if len(p) > mostCorners {
		return nil, errors.New("it has more than 1000 corners")
	}
	if len(p) < 3 {
		return nil, nil
	}
	low, high := p.Bounds()
	centre := Point{math.Round((low.X + high.X) / 2), math.Round((low.Y + high.Y) / 2)}
	ring := make(Polygon, len(p))
	for i, corner := range p {
		ring[i] = Point{float64(math.Round(corner.X*16) / 16), float64(math.Round(corner.Y*16) / 16)}.Minus(centre)
	}
	if ring = ring.withoutFlatCorners(); len(ring) < 3 {
		return nil, nil
	}
	if ring.touchesItself() {
		return nil, errors.New("its outline crosses or touches itself")
	}
	if ring.Area() < 0 {
		slices.Reverse(ring)
	}
	pieces := newPlan(&Mask{Width: int(high.X-low.X) + 4, Height: int(high.Y-low.Y) + 4}, []Polygon{ring}).pieces(corners)
	for i, piece := range pieces {
		pieces[i] = make(Polygon, len(piece))
		for k, corner := range piece {
			pieces[i][k] = corner.Plus(centre)
		}
	}
	return pieces, nil
}

func (p Polygon) withoutFlatCorners() Polygon {
	for i := 0; i < len(p) && len(p) > 2; i++ {
		if turn(p.at(i-1), p[i], p.at(i+1)) == 0 {
			p, i = slices.Delete(p, i, i+1), -1
		}
	}
	return p
}

func (p Polygon) touchesItself() bool {
	for i := range p {
		for k := range i {
			if p[i] == p[k] || (Segment{p[i], p.at(i + 1)}).meets(Segment{p[k], p.at(k + 1)}) {
				return true
			}
		}
	}
	return false
}
