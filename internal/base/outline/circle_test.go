package outline

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestNoSmallerCircleHoldsTheHull(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		m := NewMask(40, 30)
		for range 1 + random.IntN(8) {
			m.Show(random.IntN(40), random.IntN(30))
		}
		hull := m.Hull()
		reach := func(centre Point) (radius float64) {
			for _, p := range hull {
				radius = max(radius, p.Minus(centre).Length())
			}
			return radius
		}
		least := math.Inf(1)
		for i, p := range hull {
			for j, q := range hull[:i] {
				least = min(least, reach(circleAcross(p, q).Centre))
				for _, r := range hull[:j] {
					least = min(least, reach(circleThrough(p, q, r).Centre))
				}
			}
		}
		if got := SmallestCircle(hull); got.Radius < reach(got.Centre)-1e-8 || got.Radius > least+0.002 {
			t.Fatalf("%v: got %v, but the least radius is %v", hull, got, least)
		}
	}
	if got, want := SmallestCircle(Polygon{{1, 1}, {7, 1}, {4, 10}}), (Circle{Point{4, 5}, 5}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
