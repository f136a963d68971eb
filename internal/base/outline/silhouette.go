package outline

import "math"

// MaxSilhouetteCorners is the most that a silhouette may have after it is simplified.
const MaxSilhouetteCorners = 10_000

// Silhouette returns the contours, simplified to within epsilon. Unlike a chain's, its rings
// neither cross nor collapse, and each hole stays in its island.
func (m *Mask) Silhouette(epsilon float64) ([]Polygon, error) {
	if epsilon >= 1 {
		m = m.bridged() // or a slanted line would be a row of separate pixels
	}
	var sketches []*sketch
	corners := 0
	for contour := range m.contours(false) {
		s := simplify(contour, epsilon)
		s.keepBulk()
		s.keepTouches(m)
		if sketches, corners = append(sketches, s), corners+len(s.kept); corners > MaxSilhouetteCorners {
			return nil, ErrIntricate
		}
	}
	for added := -1; added != 0; {
		added = untangle(m, sketches, corners)
		if corners += added; corners > MaxSilhouetteCorners {
			return nil, ErrIntricate
		}
	}
	rings := make([]Polygon, len(sketches))
	for i, s := range sketches {
		rings[i] = s.ring()
	}
	return rings, nil
}

// keepBulk restores corners of a thin or small ring until it has about its true area.
func (s *sketch) keepBulk() {
	for area := s.contour.Area(); math.Abs(s.ring().Area()-area) > math.Abs(area)/4; {
		var worst []int
		greatest := 0.0
		for chord := range s.kept {
			if position, distance := s.farthest(s.span(chord)); distance > greatest {
				worst, greatest = append(worst[:0], position), distance
			} else if distance == greatest && position >= 0 {
				worst = append(worst, position)
			}
		}
		s.keep(worst...)
	}
}

// keepTouches keeps the corners where two pixels touch, so that both rings there agree on them.
func (s *sketch) keepTouches(m *Mask) {
	var touches []int
	for i, corner := range s.contour {
		x, y := int(corner.X+float64(float64(m.Width)/2)), int(float64(float64(m.Height)/2)-corner.Y)
		if m.Visible(x, y) == m.Visible(x-1, y-1) && m.Visible(x-1, y) == m.Visible(x, y-1) {
			touches = append(touches, i)
		}
	}
	s.keep(touches...)
}

// untangle splits each chord that has no length, meets another or has passed over a corner.
// It returns how many there were.
func untangle(m *Mask, sketches []*sketch, corners int) (added int) {
	var chords []Segment
	near := newGrid(m, corners)
	for _, s := range sketches {
		for i := range s.kept {
			near.add(s.chord(i), len(chords))
			chords = append(chords, s.chord(i))
		}
	}
	id := 0
	for _, s := range sketches {
		var restored []int
		for i := range s.kept {
			from, to := s.span(i)
			chord := chords[id]
			middle, distance := s.farthest(from, to)
			clashes := func(other int) bool {
				corner := chords[other].From
				return other != id && (chord.meets(chords[other]) ||
					corner != chord.From && corner != chord.To && chord.Distance(corner) <= distance && s.passesOver(from, to, corner))
			}
			if middle >= 0 && (chord.From == chord.To || near.anyNear(chord, distance, clashes)) {
				restored = append(restored, middle)
			}
			id++
		}
		s.keep(restored...)
		added += len(restored)
	}
	return added
}

// passesOver reports whether a point lies between a stretch of the contour and its chord.
func (s *sketch) passesOver(from, to int, p Point) (inside bool) {
	a := s.contour.at(to)
	for i := from; i <= to; i++ {
		b := s.contour.at(i)
		if (a.Y > p.Y) != (b.Y > p.Y) && (turn(a, b, p) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}
