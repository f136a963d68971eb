package importer

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/kind/tiles"
)

const defaultGroup = "default"

func groupOf(s shape) string { return safeName(s.group, defaultGroup) }

func (set *tileSet) shapesOf(id int) []shape {
	if details := set.tiles[id]; details != nil {
		return details.shapes
	}
	return nil
}

// addTileCollision paints the tiles' shapes into an image, which is the only way to give a tile source any.
func (j *job) addTileCollision(s *sheet, d draft) {
	if j.err != nil || !slices.ContainsFunc(s.ids, func(id int) bool { return len(s.set.shapesOf(id)) > 0 }) {
		return
	}
	painted := j.newPixels(s.imageSize)
	groups := map[int]string{}
	for number, id := range s.ids {
		if j.fail(nil) {
			return
		}
		shapes := s.set.shapesOf(id)
		if len(shapes) == 0 {
			continue
		}
		at, group := s.set.tiles[id].at, groupOf(shapes[0])
		groups[number] = group
		if slices.ContainsFunc(shapes, func(other shape) bool { return groupOf(other) != group }) {
			j.omit(at, "a tile has one collision group, so all its shapes are in that of the first")
		}
		j.paintHull(painted, image.Rectangle{Max: s.size}.Add(s.corner(number)), shapes, at)
	}
	d.Root.Unset("collision_groups")
	tiles.MeasureHulls(d.Root, painted)
	tiles.SetGroups(d.Root, groups)
	d.Root.Set("collision", j.imagePath(&bitmap{name: s.name + "_collision", origin: s.origin + "-collision", pixels: painted}))
}

// paintHull paints the convex hull of a tile's shapes, and lists where that is not what the source has.
func (j *job) paintHull(to *image.NRGBA, box image.Rectangle, shapes []shape, at place) {
	const slack = 0.5 // pixels
	var polygons []outline.Polygon
	for _, s := range shapes {
		polygons = append(polygons, s.polygons()...)
	}
	if len(polygons) == 0 {
		return
	}
	corners := slices.Concat(polygons...)
	if low, high := corners.Bounds(); min(low.X, low.Y) < -slack || high.X > float64(box.Dx())+slack || high.Y > float64(box.Dy())+slack {
		j.omit(at, "a tile collides only within its own cell, so what its shapes have outside that is cut off")
		for _, polygon := range polygons {
			for i, p := range polygon {
				polygon[i] = point{X: min(max(p.X, 0), float64(box.Dx())), Y: min(max(p.Y, 0), float64(box.Dy()))}
			}
		}
		corners = slices.Concat(polygons...)
	}
	exact, hull := coverage(box.Size(), polygons...), coverage(box.Size(), outline.ConvexHull(corners))
	added, most := 0, slices.Max(hull.Pix)
	for i, alpha := range hull.Pix {
		if alpha > 0 && alpha >= most/2 { // A line may be too thin to cover half of any pixel.
			to.SetNRGBA(box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx(), color.NRGBA{R: 255, G: 255, B: 255, A: 255})
		}
		added += int(alpha) - int(exact.Pix[i])
	}
	if added > len(hull.Pix)*255/50 {
		j.omit(at, "a tile collides as one convex shape, so the dents and gaps in its shapes are filled")
	}
}

func coverage(size image.Point, polygons ...outline.Polygon) *image.Alpha {
	r, covered := vector.NewRasterizer(size.X, size.Y), image.NewAlpha(image.Rectangle{Max: size})
	for _, polygon := range polygons {
		if len(polygon) < 3 {
			continue
		}
		if polygon.Area() < 0 { // Rings that run in opposite ways would cancel where they overlap.
			polygon = slices.Clone(polygon)
			slices.Reverse(polygon)
		}
		r.MoveTo(float32(polygon[0].X), float32(polygon[0].Y))
		for _, p := range polygon[1:] {
			r.LineTo(float32(p.X), float32(p.Y))
		}
		r.ClosePath()
	}
	r.Draw(covered, covered.Rect, image.Opaque, image.Point{})
	return covered
}

// polygons returns the area of a shape: a thin box for each stretch of a line, and sixteen corners for an ellipse.
func (s shape) polygons() (polygons []outline.Polygon) {
	const lineWidth, ellipseCorners = 2, 16
	switch {
	case s.open:
		for i := 1; i < len(s.points); i++ {
			from, to := s.points[i-1], s.points[i]
			if along := to.Minus(from); along.Length() > 0.01 {
				side := point{X: -along.Y, Y: along.X}.Unit().Times(lineWidth / 2)
				polygons = append(polygons, outline.Polygon{from.Minus(side), to.Minus(side), to.Plus(side), from.Plus(side)})
			}
		}
	case s.round:
		centre, across, down := s.points[0].Plus(s.points[2]).Times(0.5), s.points[1].Minus(s.points[0]), s.points[3].Minus(s.points[0])
		ring := make(outline.Polygon, ellipseCorners)
		for i := range ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / ellipseCorners)
			ring[i] = centre.Plus(across.Times(cos / 2)).Plus(down.Times(sin / 2))
		}
		polygons = append(polygons, ring)
	case len(s.points) > 2:
		polygons = append(polygons, slices.Clone(s.points))
	}
	return polygons
}
