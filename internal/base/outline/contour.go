package outline

import (
	"image"
	"iter"
)

// contours yields the ring around each island and each hole, from the top down. Visible pixels
// are on its left. Pixels that touch at a corner share a ring if joinCorners is set.
func (m *Mask) contours(joinCorners bool) iter.Seq[Polygon] {
	return func(yield func(Polygon) bool) {
		traced := make([]bool, len(m.cells)) // by pixel: its left edge
		for y := range m.Height {
			before := empty
			for x, cell := range m.row(y) {
				if cell > before && !traced[m.index(x, y)] && !yield(m.trace(image.Pt(x, y), joinCorners, traced)) {
					return
				}
				before = cell
			}
		}
	}
}

// trace walks from corner to corner, starting down the left edge of a pixel.
func (m *Mask) trace(start image.Point, joinCorners bool, traced []bool) (ring Polygon) {
	const down = 0
	// Each heading is a left turn from the one before. Ahead and to the left of a corner lies
	// the pixel at leftAhead; the one to the right is that of the heading before.
	steps := [4]image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	leftAhead := [4]image.Point{{0, 0}, {0, -1}, {-1, -1}, {-1, 0}}
	for at, heading := start, down; ; {
		if heading == down {
			traced[m.index(at.X, at.Y)] = true
		}
		at = at.Add(steps[heading])
		l, r, next := at.Add(leftAhead[heading]), at.Add(leftAhead[(heading+3)%4]), heading
		switch left, right := m.Visible(l.X, l.Y), m.Visible(r.X, r.Y); {
		case right && (left || joinCorners):
			next = (heading + 3) % 4
		case !left:
			next = (heading + 1) % 4
		}
		if next != heading {
			ring = append(ring, m.Corner(at))
		}
		if heading = next; at == start && heading == down {
			return ring
		}
	}
}
