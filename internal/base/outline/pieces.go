package outline

import (
	"cmp"
	"slices"
)

// Pieces cuts the silhouette into few convex polygons of at most that many corners, three or more.
// They cover it exactly and do not overlap.
//
// Every cut joins two corners, so all arithmetic is exact and holes need no special care. Cuts that
// mend two inward corners at once come first, and cuts that later ones made needless are taken back.
func (m *Mask) Pieces(epsilon float64, corners int) ([]Polygon, error) {
	rings, err := m.Silhouette(epsilon)
	if err != nil {
		return nil, err
	}
	return newPlan(m, rings).pieces(corners), nil
}

func (p *plan) pieces(corners int) (pieces []Polygon) {
	p.cutPairs()
	p.cutRest()
	p.dropNeedlessCuts()
	for _, face := range p.faces() {
		pieces = append(pieces, split(ConvexHull(face), corners)...)
	}
	return pieces
}

// A plan is a silhouette and the cuts made in it.
type plan struct {
	corners []corner
	walls   []Segment // sides and cuts
	cuts    [][2]int
	near    *grid
}

// A corner's spokes are the corners that it is joined to, counter-clockwise through the inside:
// the next one of its ring, those that cuts lead to, and the one before.
type corner struct {
	Point
	spokes []int
}

func newPlan(m *Mask, rings []Polygon) *plan {
	p := new(plan)
	for _, ring := range rings {
		first, n := len(p.corners), len(ring)
		for i, point := range ring {
			p.corners = append(p.corners, corner{point, []int{first + (i+1)%n, first + (i+n-1)%n}})
			p.walls = append(p.walls, Segment{point, ring.at(i + 1)})
		}
	}
	p.near = newGrid(m, len(p.walls))
	for i, wall := range p.walls {
		p.near.add(wall, i)
	}
	return p
}

func (p *plan) way(from, to int) Point { return p.corners[to].Minus(p.corners[from].Point) }

// opening returns the two spokes around a corner's gap.
func (p *plan) opening(c, gap int) (right, left Point) {
	spokes := p.corners[c].spokes
	return p.way(c, spokes[gap]), p.way(c, spokes[gap+1])
}

// dent returns the gap of a corner that is wider than a straight angle, or -1.
func (p *plan) dent(c int) int {
	for gap := range len(p.corners[c].spokes) - 1 {
		if right, left := p.opening(c, gap); right.Cross(left) < 0 {
			return gap
		}
	}
	return -1
}

// gapTowards returns the gap of a corner that a cut to another would lie in, or -1.
func (p *plan) gapTowards(c, other int) int {
	way := p.way(c, other)
	for gap := range len(p.corners[c].spokes) - 1 {
		right, left := p.opening(c, gap)
		pastRight, beforeLeft := right.Cross(way) > 0, way.Cross(left) > 0
		if pastRight && beforeLeft || right.Cross(left) < 0 && (pastRight || beforeLeft) {
			return gap
		}
	}
	return -1
}

// mends reports whether a cut to another corner would leave a corner's dent convex on both sides.
func (p *plan) mends(c, dent, other int) bool {
	if dent < 0 {
		return false
	}
	right, left := p.opening(c, dent)
	way := p.way(c, other)
	return right.Cross(way) >= 0 && way.Cross(left) >= 0 && way != Point{}
}

func (p *plan) canCut(a, b int) bool {
	cut := Segment{p.corners[a].Point, p.corners[b].Point}
	return p.gapTowards(a, b) >= 0 && p.gapTowards(b, a) >= 0 && !p.near.anyNear(cut, 0, func(wall int) bool { return cut.meets(p.walls[wall]) })
}

func (p *plan) cut(a, b int) {
	for _, end := range [][2]int{{a, b}, {b, a}} {
		c := &p.corners[end[0]]
		c.spokes = slices.Insert(c.spokes, p.gapTowards(end[0], end[1])+1, end[1])
	}
	wall := Segment{p.corners[a].Point, p.corners[b].Point}
	p.near.add(wall, len(p.walls))
	p.walls, p.cuts = append(p.walls, wall), append(p.cuts, [2]int{a, b})
}

// A choice is a cut that might be made. The lowest rank is best, and then the lowest cost.
type choice struct {
	from, to, rank int
	cost           float64
}

func (c choice) compare(d choice) int {
	return cmp.Or(cmp.Compare(c.rank, d.rank), cmp.Compare(c.cost, d.cost), cmp.Compare(c.from, d.from), cmp.Compare(c.to, d.to))
}

// cutPairs makes the cuts that mend a dent at each end, shortest first.
func (p *plan) cutPairs() {
	var dents []int
	for c := range p.corners {
		if p.dent(c) >= 0 {
			dents = append(dents, c)
		}
	}
	var choices []choice
	for i, a := range dents {
		for _, b := range dents[:i] {
			if p.mends(a, 0, b) && p.mends(b, 0, a) && p.canCut(a, b) {
				choices = append(choices, choice{from: a, to: b, cost: p.way(a, b).Length()})
			}
		}
	}
	slices.SortFunc(choices, choice.compare)
	for _, c := range choices {
		if p.dent(c.from) >= 0 && p.dent(c.to) >= 0 && p.canCut(c.from, c.to) {
			p.cut(c.from, c.to)
		}
	}
}

// cutRest mends the other dents. Some cut always exists in a dent, as any polygon has a triangulation.
func (p *plan) cutRest() {
	for c := range p.corners {
		for dent := p.dent(c); dent >= 0; dent = p.dent(c) {
			best := choice{to: -1}
			for other := range p.corners {
				if p.gapTowards(c, other) != dent {
					continue
				}
				if option := p.rate(c, dent, other); (best.to < 0 || option.compare(best) < 0) && p.canCut(c, other) {
					best = option
				}
			}
			if best.to < 0 {
				break
			}
			p.cut(c, best.to)
		}
	}
}

// rate prefers a cut that mends both its ends, then the dent alone, then only the far end. Short
// cuts are best; of those that mend nothing, the one nearest the dent's middle.
func (p *plan) rate(c, dent, other int) choice {
	way := p.way(c, other)
	option := choice{from: c, to: other, cost: way.Length()}
	here, there := p.mends(c, dent, other), p.mends(other, p.dent(other), c)
	if !here {
		right, left := p.opening(c, dent)
		option.rank, option.cost = 2, right.Unit().Plus(left.Unit()).Dot(way.Unit())
	}
	if !there {
		option.rank++
	}
	return option
}

func (p *plan) dropNeedlessCuts() {
	needed := func(c, other int) bool {
		spokes := p.corners[c].spokes
		i := 1 + slices.Index(spokes[1:], other)
		right, left := p.way(c, spokes[i-1]), p.way(c, spokes[i+1])
		return right.Cross(left) < 0
	}
	for _, cut := range p.cuts {
		if a, b := cut[0], cut[1]; !needed(a, b) && !needed(b, a) {
			p.corners[a].spokes = slices.DeleteFunc(p.corners[a].spokes, func(c int) bool { return c == b })
			p.corners[b].spokes = slices.DeleteFunc(p.corners[b].spokes, func(c int) bool { return c == a })
		}
	}
}

// faces walks round each region between the walls.
func (p *plan) faces() (faces []Polygon) {
	walked := map[[2]int]bool{}
	for start, c := range p.corners {
		for _, next := range c.spokes[:len(c.spokes)-1] {
			var face Polygon
			for from, to := start, next; !walked[[2]int{from, to}]; {
				walked[[2]int{from, to}] = true
				face = append(face, p.corners[from].Point)
				spokes := p.corners[to].spokes
				from, to = to, spokes[slices.Index(spokes[1:], from)]
			}
			if face != nil {
				faces = append(faces, face)
			}
		}
	}
	return faces
}

// split cuts a convex polygon into the fewest with at most that many corners each, about equal in number.
func split(polygon Polygon, corners int) (parts []Polygon) {
	triangles := len(polygon) - 2
	for count, start := (triangles+corners-3)/(corners-2), 1; count > 0; count-- {
		taken := triangles / count
		parts = append(parts, append(Polygon{polygon[0]}, polygon[start:start+taken+1]...))
		start, triangles = start+taken, triangles-taken
	}
	return parts
}
