package outline

import (
	"errors"
	"slices"
)

// ErrIntricate is the refusal of an outline that would take too many shapes.
var ErrIntricate = errors.New("the outline is too intricate")

// A sketch is a contour and the corners of it that a simpler ring keeps.
type sketch struct {
	contour Polygon
	kept    []int // rising positions in contour
}

// span returns the positions of the ends of a chord. The last one ends past the contour's length.
func (s *sketch) span(chord int) (from, to int) {
	if chord+1 < len(s.kept) {
		return s.kept[chord], s.kept[chord+1]
	}
	return s.kept[chord], s.kept[0] + len(s.contour)
}

func (s *sketch) chord(i int) Segment {
	from, to := s.span(i)
	return Segment{s.contour.at(from), s.contour.at(to)}
}

func (s *sketch) ring() Polygon {
	ring := make(Polygon, len(s.kept))
	for i, position := range s.kept {
		ring[i] = s.contour[position]
	}
	return ring
}

// farthest returns the corner between two positions that strays most from their chord, or -1.
// Among equals it takes the middle one, so that a regular staircase is halved and not peeled.
func (s *sketch) farthest(from, to int) (position int, distance float64) {
	chord, position := Segment{s.contour.at(from), s.contour.at(to)}, -1
	offCentre := func(i int) int { return max(2*i-from-to, from+to-2*i) }
	for i := from + 1; i < to; i++ {
		if d := chord.Distance(s.contour.at(i)); d > distance || d == distance && offCentre(i) < offCentre(position) {
			position, distance = i, d
		}
	}
	return position, distance
}

func (s *sketch) keep(positions ...int) {
	for _, position := range positions {
		s.kept = append(s.kept, position%len(s.contour))
	}
	slices.Sort(s.kept)
	s.kept = slices.Compact(s.kept)
}

// simplify is Douglas-Peucker on a ring: no corner of the contour is farther than epsilon from its chord.
func simplify(contour Polygon, epsilon float64) *sketch {
	s := &sketch{contour: contour}
	// Two corners far apart start it off. The distance is to a segment, so a thin spike is not lost.
	first, _ := s.farthest(0, len(contour))
	second, _ := s.farthest(first, first+len(contour))
	s.keep(first, second)
	var found []int
	pending := [][2]int{{s.kept[0], s.kept[1]}, {s.kept[1], s.kept[0] + len(contour)}}
	for len(pending) > 0 {
		span := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if middle, distance := s.farthest(span[0], span[1]); distance > epsilon {
			found, pending = append(found, middle), append(pending, [2]int{span[0], middle}, [2]int{middle, span[1]})
		}
	}
	s.keep(found...)
	s.dropNeedless(epsilon)
	return s
}

// dropNeedless removes the corners that were only steps on the way, such as the middle of a side.
func (s *sketch) dropNeedless(epsilon float64) {
	n, left := len(s.contour), len(s.kept)
	var needed []int
	for i, position := range s.kept {
		from, to := s.kept[len(s.kept)-1], position+n
		if len(needed) > 0 {
			from = needed[len(needed)-1] + n
		}
		if i+1 < len(s.kept) {
			to = s.kept[i+1] + n
		} else if len(needed) > 0 {
			to = needed[0] + 2*n
		}
		if _, distance := s.farthest(from, to); distance <= epsilon && left > 3 {
			left--
		} else {
			needed = append(needed, position)
		}
	}
	s.kept = needed
}

// MaxChainSegments is the most that Chain returns.
const MaxChainSegments = 100_000

// Chain returns segments along every contour. No point of a contour is farther than epsilon from them.
func (m *Mask) Chain(epsilon float64) ([]Segment, error) {
	var chain []Segment
	for contour := range m.contours(true) {
		s := simplify(contour, epsilon)
		if len(s.kept) == 2 {
			chain = append(chain, spine(s, epsilon))
		} else {
			for i := range s.kept {
				chain = append(chain, s.chord(i))
			}
		}
		if len(chain) > MaxChainSegments {
			return nil, ErrIntricate
		}
	}
	return chain, nil
}

// spine returns the one segment for a contour that is thinner than epsilon. A level bar gets
// its centre line, as its diagonal would be a slope.
func spine(s *sketch, epsilon float64) Segment {
	low, high := s.contour.Bounds()
	switch size, centre := high.Minus(low), low.Plus(high).Times(0.5); {
	case size.Y <= min(size.X, epsilon+1, 2*epsilon):
		return Segment{Point{low.X, centre.Y}, Point{high.X, centre.Y}}
	case size.X <= min(epsilon+1, 2*epsilon):
		return Segment{Point{centre.X, low.Y}, Point{centre.X, high.Y}}
	}
	return s.chord(0)
}
