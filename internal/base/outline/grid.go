package outline

import (
	"iter"
	"math"
)

// A grid finds the segments that lie near another.
type grid struct {
	low     Point
	cell    float64 // the side of one
	columns int
	members [][]int
}

// newGrid makes a grid over a mask, sized for about that many segments.
func newGrid(m *Mask, segments int) *grid {
	width, height := float64(m.Width), float64(m.Height)
	cell := math.Ceil(math.Sqrt(width * height / float64(max(segments, 1))))
	columns, rows := int(width/cell)+1, int(height/cell)+1
	return &grid{Point{-width / 2, -height / 2}, cell, columns, make([][]int, columns*rows)}
}

// cells yields at least every cell that is within a margin of the segment, from its start.
func (g *grid) cells(s Segment, margin float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		from, along := s.From.Minus(g.low), s.To.Minus(s.From)
		margin += 0.01 // against rounding
		steps := max(int(along.Length()/g.cell), 1)
		rows, step := len(g.members)/g.columns, along.Times(1/float64(steps))
		for i := range steps {
			low, high := Polygon{from.Plus(step.Times(float64(i))), from.Plus(step.Times(float64(i + 1)))}.Bounds()
			for y := max(int((low.Y-margin)/g.cell), 0); y <= min(int((high.Y+margin)/g.cell), rows-1); y++ {
				for x := max(int((low.X-margin)/g.cell), 0); x <= min(int((high.X+margin)/g.cell), g.columns-1); x++ {
					if !yield(y*g.columns + x) {
						return
					}
				}
			}
		}
	}
}

func (g *grid) add(s Segment, id int) {
	for cell := range g.cells(s, 0) {
		if members := g.members[cell]; len(members) == 0 || members[len(members)-1] != id {
			g.members[cell] = append(members, id)
		}
	}
}

// anyNear reports whether the test holds for a segment near this one. It may be asked of one twice.
func (g *grid) anyNear(s Segment, margin float64, test func(id int) bool) bool {
	for cell := range g.cells(s, margin) {
		for _, id := range g.members[cell] {
			if test(id) {
				return true
			}
		}
	}
	return false
}
