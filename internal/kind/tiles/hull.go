package tiles

import (
	"image"
	"math"
	"slices"

	"github.com/refold/refold/internal/schema/document"
)

// A tile source has one entry in convex_hulls for each tile. The editor and the build trace the shapes from the collision
// image and take only the group from an entry. The editor also saves how many corners it found, so those are counted here too.

// MeasureHulls gives a tile source an entry for each tile of its collision image. Those that it has keep their groups.
func MeasureHulls(source document.Node, collision *image.NRGBA) {
	sheet, hulls, first := Cut(source, collision.Rect.Size()), source.List("convex_hulls"), 0
	for tile := range sheet.Count() {
		if tile == len(hulls) {
			hulls = append(hulls, source.Append("convex_hulls"))
			hulls[tile].Set("collision_group", "")
		}
		count := countCorners(rim(collision, sheet.Bounds(tile)), sheet.TileSize)
		hulls[tile].SetInt("index", first)
		hulls[tile].SetInt("count", count)
		first += count
	}
	for _, hull := range hulls[sheet.Count():] {
		hull.Remove()
	}
}

// SetGroups gives measured tiles their collision groups, and lists the groups that are new. An empty one is none.
func SetGroups(source document.Node, groups map[int]string) {
	for tile, hull := range source.List("convex_hulls") {
		if group, given := groups[tile]; given {
			if hull.Set("collision_group", group); group != "" && !source.Find("collision_groups", group).Exists() {
				source.AppendValue("collision_groups", group)
			}
		}
	}
}

// IsBlank reports whether a part of a collision image is wholly transparent, so that it gives no shape.
func IsBlank(collision *image.NRGBA, tile image.Rectangle) bool {
	return len(rim(collision, tile)) == 0
}

// rim returns the first and last visible pixel of each row of a tile, from its bottom left corner.
func rim(collision *image.NRGBA, tile image.Rectangle) (pixels []image.Point) {
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		left, right := tile.Min.X, tile.Max.X-1
		for left <= right && collision.NRGBAAt(left, y).A == 0 {
			left++
		}
		for left < right && collision.NRGBAAt(right, y).A == 0 {
			right--
		}
		if left <= right {
			pixels = append(pixels, image.Pt(left-tile.Min.X, tile.Max.Y-1-y), image.Pt(right-tile.Min.X, tile.Max.Y-1-y))
		}
	}
	return pixels
}

// countCorners drops the corners of a fence that no pixel needs. One that then reaches outside the tile gives way to a box.
func countCorners(pixels []image.Point, size image.Point) int {
	if len(pixels) == 0 {
		return 0
	}
	corners := fence(pixels, size)
	for before := math.MaxInt; len(corners) < before && (before == math.MaxInt || len(corners) > 3); {
		before = len(corners)
		for i := 0; i < len(corners); i++ {
			if fewer := slices.Concat(corners[:i], corners[i+1:]); encloses(fewer, pixels) {
				corners, i = fewer, i-1
			}
		}
	}
	if slices.ContainsFunc(corners, func(p image.Point) bool { return p.X < 0 || p.Y < 0 || p.X > size.X || p.Y > size.Y }) {
		return 4
	}
	return len(corners)
}

// fence returns the distinct whole points at which sixteen lines meet that touch the pixels from evenly spaced directions.
func fence(pixels []image.Point, size image.Point) (corners []image.Point) {
	const sides = 16
	centreX, centreY := float64(size.X-1)/2, float64(size.Y-1)/2
	line := func(side int) (cos, sin, reach float64) {
		sin, cos = math.Sincos(2 * math.Pi * float64(side%sides) / sides)
		reach = math.Inf(-1)
		for _, p := range pixels {
			reach = max(reach, float64((float64(p.X)-centreX)*cos)+float64((float64(p.Y)-centreY)*sin))
		}
		return cos, sin, reach
	}
	cross := func(a, b, c, d float64) float64 { return float64(a*b) - float64(c*d) }
	for side := range sides {
		cos, sin, reach := line(side)
		nextCos, nextSin, nextReach := line(side + 1)
		turn := cross(cos, nextSin, sin, nextCos)
		x, y := centreX+cross(reach, nextSin, nextReach, sin)/turn, centreY+cross(cos, nextReach, nextCos, reach)/turn
		if corner := image.Pt(int(math.Floor(x+0.5)), int(math.Floor(y+0.5))); !slices.Contains(corners, corner) {
			corners = append(corners, corner)
		}
	}
	return corners
}

// encloses reports whether no pixel lies outside an edge of a counter-clockwise polygon.
func encloses(corners, pixels []image.Point) bool {
	const slack = 0.01 // pixels
	for i, from := range corners {
		edge := corners[(i+1)%len(corners)].Sub(from)
		least := -slack * math.Hypot(float64(edge.X), float64(edge.Y))
		for _, p := range pixels {
			if float64(edge.X*(p.Y-from.Y)-edge.Y*(p.X-from.X)) < least {
				return false
			}
		}
	}
	return true
}
