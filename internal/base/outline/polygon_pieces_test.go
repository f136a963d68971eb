package outline

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPiecesOfAPolygonAreConvexAndCoverIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		star := make(Polygon, 4+trial%40)
		for i := range star {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(star)))
			reach := 200 + float64(trial%3)*300*random.Float64()
			star[i] = Point{math.Round(5000 + cos*reach), math.Round(sin*reach) + 0.25}
		}
		want := star.Area()
		if trial%2 == 0 {
			slices.Reverse(star)
		}
		pieces, err := star.Pieces(16)
		area := 0.0
		for _, piece := range pieces {
			if area += piece.Area(); len(piece) > 16 || ConvexHull(slices.Clone(piece)).Area() != piece.Area() {
				t.Fatalf("%v is no piece for physics", piece)
			}
		}
		if err != nil || area != want {
			t.Fatalf("%v: the pieces cover %v of %v: %v", star, area, want, err)
		}
	}
	if _, err := (Polygon{{0, 0}, {9, 9}, {9, 0}, {0, 9}}).Pieces(16); err == nil {
		t.Error("a ring that crosses itself was cut")
	}
	if pieces, err := (Polygon{{0, 0}, {1, 1}, {1, 1}, {5, 5}}).Pieces(16); len(pieces) > 0 || err != nil {
		t.Errorf("a line gave %v, %v", pieces, err)
	}
}
