package importer

import (
	"image"
	"math"
	"slices"

	"github.com/refold/refold/internal/base/outline"
)

type box struct{ low, high point }

func boxAround(points []point) box {
	low, high := outline.Polygon(points).Bounds()
	return box{low, high}
}

func (b box) overlaps(other box) bool {
	const hair = 1e-6
	return min(b.high.X, other.high.X)-max(b.low.X, other.low.X) > hair && min(b.high.Y, other.high.Y)-max(b.low.Y, other.low.Y) > hair
}

// stack returns how deep the pile is under each box, which lies on the earlier ones that it overlaps. Depths that
// follow from overlaps alone stay as they are when something is added elsewhere, and so cause no conflicts.
func (j *job) stack(boxes []box, at place) []int {
	const mostComparisons = 1 << 30
	depths := make([]int, len(boxes))
	var largest, total float64
	for _, b := range boxes {
		side := max(b.high.X-b.low.X, b.high.Y-b.low.Y)
		largest, total = max(largest, side), total+side
	}
	side := max(total/float64(len(boxes)), largest/16, 1)
	cellOf := func(n float64) int { return int(math.Floor(n / side)) }
	near, comparisons := map[image.Point][]int32{}, 0
	for i, b := range boxes {
		for y := cellOf(b.low.Y); float64(y)*side < b.high.Y; y++ {
			for x := cellOf(b.low.X); float64(x)*side < b.high.X; x++ {
				others := near[image.Pt(x, y)]
				if comparisons += len(others); comparisons > mostComparisons {
					j.fail(j.errorAt(at, "too many things overlap in this layer for refold to put them in order"))
					return depths
				}
				near[image.Pt(x, y)] = append(slices.DeleteFunc(others, func(k int32) bool {
					if b.overlaps(boxes[k]) {
						depths[i] = max(depths[i], depths[k]+1)
					}
					return b == boxes[k] // The later one stands for both.
				}), int32(i))
			}
		}
	}
	return depths
}

// stepFor returns a power of ten that fits that many times into the room.
func stepFor(count int, room float64) float64 {
	step := room / 100
	for float64(count)*step > room {
		step /= 10
	}
	return step
}
