package outline

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/testutil/corpus"
)

// drawn makes a mask from rows of # and ., each character a square of that many pixels.
func drawn(size int, picture string) *Mask {
	rows := strings.Fields(picture)
	m := NewMask(len(rows[0])*size, len(rows)*size)
	eachPixel(m, func(x, y int) {
		if rows[y/size][x/size] == '#' {
			m.Show(x, y)
		}
	})
	return m
}

func eachPixel(m *Mask, visit func(x, y int)) {
	for i := range m.Width * m.Height {
		visit(i%m.Width, i/m.Width)
	}
}

// randomMask draws and erases discs, strokes and noise.
func randomMask(t *rapid.T) *Mask {
	m := NewMask(rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 70).Draw(t, "height"))
	place := func() Point {
		return Point{float64(rapid.IntRange(0, m.Width-1).Draw(t, "x")), float64(rapid.IntRange(0, m.Height-1).Draw(t, "y"))}
	}
	for range rapid.IntRange(1, 8).Draw(t, "strokes") {
		stroke := Segment{place(), place()}
		radius := rapid.SampledFrom([]float64{0.5, 0.7, 1, 2, 5, 12, 30}).Draw(t, "radius")
		ink := rapid.SampledFrom([]uint8{visible, visible, empty}).Draw(t, "ink")
		density, noise := rapid.SampledFrom([]uint32{16, 16, 16, 14, 8, 2}).Draw(t, "density"), rapid.Uint32().Draw(t, "noise")
		eachPixel(m, func(x, y int) {
			if noise = noise*1664525 + 1013904223; noise>>28 < density && stroke.Distance(Point{float64(x), float64(y)}) <= radius {
				m.row(y)[x] = ink
			}
		})
	}
	last := place()
	m.Show(int(last.X), int(last.Y))
	return m
}

// winding counts how often the rings go round a point.
func winding(rings []Polygon, p Point) (count int) {
	for _, ring := range rings {
		for i, a := range ring {
			if b := ring.at(i + 1); a.Y <= p.Y && b.Y > p.Y && turn(a, b, p) > 0 {
				count++
			} else if a.Y > p.Y && b.Y <= p.Y && turn(a, b, p) < 0 {
				count--
			}
		}
	}
	return count
}

// edgePoints returns the ends and middles of the edges between a visible pixel and an empty one.
func edgePoints(m *Mask) (points []Point) {
	eachPixel(m, func(x, y int) {
		centre := m.Corner(image.Pt(x, y)).Plus(Point{0.5, -0.5})
		for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if m.Visible(x, y) && !m.Visible(x+step.X, y+step.Y) {
				out := Point{float64(step.X), -float64(step.Y)}.Times(0.5)
				middle, along := centre.Plus(out), Point{out.Y, out.X}
				points = append(points, middle, middle.Plus(along), middle.Minus(along))
			}
		}
	})
	return points
}

func requireConvex(t rapid.TB, polygon Polygon, corners int) {
	t.Helper()
	if len(polygon) < 3 || len(polygon) > corners {
		t.Fatalf("%d corners, want 3 to %d: %v", len(polygon), corners, polygon)
	}
	for i, corner := range polygon {
		if turn(polygon.at(i-1), corner, polygon.at(i+1)) <= 0 {
			t.Fatalf("does not turn left at %v: %v", corner, polygon)
		}
	}
}

// requireHullLaws returns by what fraction the polygon exceeds the true hull.
func requireHullLaws(t rapid.TB, m *Mask, corners int) float64 {
	t.Helper()
	polygon := Enclose(m.Hull(), corners)
	requireConvex(t, polygon, corners)
	for _, p := range edgePoints(m) {
		for i, corner := range polygon {
			if turn(corner, polygon.at(i+1), p) < -1e-9 {
				t.Fatalf("%v is outside %v", p, polygon)
			}
		}
	}
	return polygon.Area()/m.Hull().Area() - 1
}

func requireChainLaws(t rapid.TB, m *Mask, epsilon float64) []Segment {
	t.Helper()
	chain, err := m.Chain(epsilon)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range edgePoints(m) {
		if !slices.ContainsFunc(chain, func(s Segment) bool { return s.Distance(p) <= epsilon+1e-9 }) {
			t.Fatalf("%v is farther than %v from %v", p, epsilon, chain)
		}
	}
	if slices.ContainsFunc(chain, func(s Segment) bool { return s.From == s.To }) {
		t.Fatalf("a segment has no length: %v", chain)
	}
	return chain
}

func requirePieceLaws(t rapid.TB, m *Mask, epsilon float64, corners int) []Polygon {
	t.Helper()
	pieces, err := m.Pieces(epsilon, corners)
	if err != nil {
		t.Fatal(err)
	}
	rings, _ := m.Silhouette(epsilon)
	area := 0.0
	for _, piece := range pieces {
		requireConvex(t, piece, corners)
		area += piece.Area()
	}
	for _, ring := range rings {
		area -= ring.Area()
	}
	if area != 0 {
		t.Fatalf("the pieces have %v more area than the silhouette:\n%v\n%v", area, pieces, rings)
	}
	edges := edgePoints(m)
	eachPixel(m, func(x, y int) {
		p := m.Corner(image.Pt(x, y)).Plus(Point{0.5001237, -0.4993871}) // on no line between two corners
		covered := winding(pieces, p)
		if inside := winding(rings, p); covered != inside || covered > 1 {
			t.Fatalf("%v is in %d pieces and %d rings", p, covered, inside)
		}
		if (covered == 1) != m.Visible(x, y) && !slices.ContainsFunc(edges, func(e Point) bool { return e.Minus(p).Length() <= epsilon+min(epsilon, 1)*1.5 }) {
			t.Fatalf("%v is far from the edge, in %d pieces, and visible: %v", p, covered, m.Visible(x, y))
		}
	})
	return pieces
}

var epsilons = rapid.SampledFrom([]float64{0, 0.5, 0.8, 1, 2, 2, 3.5, 10, 100})

func TestHullHoldsEveryPixel(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) {
		// A triangle need be no more than twice a convex figure.
		if excess := requireHullLaws(t, randomMask(t), rapid.IntRange(3, 16).Draw(t, "corners")); excess > 1.02 {
			t.Fatalf("grew by %v", excess)
		}
	})
}

func TestChainFollowsEveryContour(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) { requireChainLaws(t, randomMask(t), epsilons.Draw(t, "epsilon")) })
}

func TestPiecesTileTheSilhouette(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) {
		requirePieceLaws(t, randomMask(t), epsilons.Draw(t, "epsilon"), rapid.SampledFrom([]int{16, 16, 8, 3}).Draw(t, "corners"))
	})
}

func TestPlainFiguresTakeTheFewestShapes(t *testing.T) {
	for _, c := range []struct {
		name             string
		mask             *Mask
		segments, pieces int
	}{
		{"pixel", drawn(1, "#"), 1, 1},
		{"touching pixels", drawn(1, "#. .#"), 1, 2},
		{"line", drawn(1, strings.Repeat("#", 200)), 1, 1},
		{"bar", drawn(1, strings.Repeat(strings.Repeat("#", 200)+" ", 3)), 4, 1},
		{"L", drawn(10, "#.. #.. ###"), 6, 2},
		{"U", drawn(10, "#.# #.# ###"), 8, 3},
		{"T", drawn(10, "### .#. .#."), 8, 2},
		{"plus", drawn(10, ".#. ### .#."), 12, 3},
		{"frame", drawn(10, "### #.# ###"), 8, 4},
		{"island in a hole", drawn(10, "##### #...# #.#.# #...# #####"), 12, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			requireHullLaws(t, c.mask, 3)
			if chain := requireChainLaws(t, c.mask, 2); len(chain) != c.segments {
				t.Errorf("want %d segments, got %v", c.segments, chain)
			}
			if pieces := requirePieceLaws(t, c.mask, 2, 16); len(pieces) > c.pieces {
				t.Errorf("want %d pieces at most, got %v", c.pieces, pieces)
			}
		})
	}
}

func TestAThinBarStaysLevel(t *testing.T) {
	chain, _ := drawn(1, strings.Repeat("#", 200)).Chain(2)
	if want := []Segment{{Point{-100, 0}, Point{100, 0}}}; !slices.Equal(chain, want) {
		t.Errorf("got %v, want %v", chain, want)
	}
}

func TestShrunkKeepsTheCentreOfMass(t *testing.T) {
	got := Polygon{{0, 0}, {6, 0}, {0, 6}}.Shrunk(0.5)
	if !slices.EqualFunc(got, Polygon{{1, 1}, {4, 1}, {1, 4}}, func(a, b Point) bool { return a.Minus(b).Length() < 1e-12 }) {
		t.Errorf("got %v", got)
	}
}

func TestDropSpecks(t *testing.T) {
	m := drawn(1, `
		####...#
		#.##....
		####.#..
		......#.
		##.....#`)
	m.DropSpecks(3)
	want := drawn(1, `
		####....
		####....
		####.#..
		......#.
		.......#`)
	if !slices.Equal(m.cells, want.cells) {
		t.Errorf("got %v", m.cells)
	}
}

func TestNoiseIsRefused(t *testing.T) {
	m := NewMask(1400, 1400)
	eachPixel(m, func(x, y int) {
		if x%4 == 0 && y%4 == 0 {
			m.Show(x, y)
		}
	})
	if _, err := m.Chain(2); err == nil {
		t.Error("a chain was made")
	}
	if _, err := m.Pieces(2, 16); err == nil {
		t.Error("pieces were made")
	}
}

// plainDouglasPeucker counts the segments that the textbook method makes of an open line.
func plainDouglasPeucker(line []Point, epsilon float64) int {
	chord, farthest, greatest := Segment{line[0], line[len(line)-1]}, 0, math.Inf(-1)
	for i, p := range line {
		if d := chord.Distance(p); d > greatest {
			farthest, greatest = i, d
		}
	}
	if greatest <= epsilon {
		return 1
	}
	return plainDouglasPeucker(line[:farthest+1], epsilon) + plainDouglasPeucker(line[farthest:], epsilon)
}
