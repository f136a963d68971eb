package render

import (
	"math"
	"slices"

	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/feature/render/raster"
)

// pie returns a pie node's shape in the unit square: out along its rim, and back along its hole.
func pie(n *node, width float64) *raster.Shape {
	const mostCorners = 256 // more look no rounder
	sweep, hole := n.number("pieFillAngle"), n.number("innerRadius")/width
	if !inReach(sweep, hole) {
		return raster.NewShape()
	}
	stop, step := min(math.Abs(sweep), 360), 360/float64(max(min(int(n.number("perimeterVertices")), mostCorners), 4))
	square := n.text("outerBounds") == "PIEBOUNDS_RECTANGLE"
	angles := []float64{stop}
	for i := 0.0; i*step < stop; i++ {
		angles = append(angles, i*step)
	}
	for corner := 45.0; square && corner < stop; corner += 90 {
		angles = append(angles, corner)
	}
	slices.Sort(angles)
	ring, centre := make(outline.Polygon, 2*len(angles)), raster.Pt(0.5, 0.5)
	for i, angle := range angles {
		sin, cos := math.Sincos(math.Copysign(angle, sweep) * math.Pi / 180)
		rim := 0.5
		if square {
			rim /= max(math.Abs(sin), math.Abs(cos))
		}
		ring[i], ring[len(ring)-1-i] = centre.Plus(raster.Pt(cos, sin).Times(rim)), centre.Plus(raster.Pt(cos, sin).Times(hole))
	}
	return raster.NewShape(ring)
}
