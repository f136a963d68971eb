package render

import (
	"image"
	"iter"
	"math"

	"github.com/refold/refold/internal/feature/render/raster"
)

// The longer side of a picture whose size is not given.
const (
	smallestFit     = 512 // small content is enlarged by a whole factor, up to this
	largestFit      = 2048
	largestSheetFit = 4096
)

// frame returns the picture's size, the map from the world to its pixels, and the part of the world that it covers.
func (d *drawing) frame(marks iter.Seq[raster.Mark]) (size image.Point, toPixels raster.Affine, view raster.Rect) {
	margin := 0.0
	if d.View != nil {
		view = *d.View
	} else {
		view, margin = d.content(marks), 16
	}
	extent := view.Size()
	var zoom float64
	if size = d.Size; size == (image.Point{}) {
		zoom = d.naturalZoom(max(extent.X, extent.Y), margin)
		size = image.Pt(max(int(math.Round(extent.X*zoom+2*margin)), 1), max(int(math.Round(extent.Y*zoom+2*margin)), 1))
	} else {
		margin = min(margin, float64(min(size.X, size.Y)/16))
		zoom = min((float64(size.X)-2*margin)/extent.X, (float64(size.Y)-2*margin)/extent.Y)
		if d.sharp && d.View == nil && zoom > 1 {
			zoom = math.Floor(zoom) // so that all texels come out the same size
		}
	}
	centre := view.Centre()
	origin := raster.Pt(float64(size.X)/2-centre.X*zoom, float64(size.Y)/2+centre.Y*zoom)
	if d.View == nil {
		origin = raster.Pt(math.Round(origin.X), math.Round(origin.Y))
	}
	view = raster.Box(-origin.X/zoom, (origin.Y-float64(size.Y))/zoom, float64(size.X)/zoom, float64(size.Y)/zoom)
	return size, raster.Affine{X: raster.Pt(zoom, 0), Y: raster.Pt(0, -zoom), Origin: origin}, view
}

func (d *drawing) naturalZoom(longest, margin float64) float64 {
	largest := largestFit - 2*margin
	if d.isSheet {
		largest = largestSheetFit - 2*margin
	}
	if longest > largest {
		return largest / longest
	}
	if d.isSheet && d.View == nil {
		return 1
	}
	return max(math.Floor(smallestFit/longest), 1)
}

// content returns the rectangle around the display and all that shows.
func (d *drawing) content(marks iter.Seq[raster.Mark]) raster.Rect {
	all := raster.Nowhere()
	for m := range marks {
		all = all.Union(m.Bounds())
	}
	nothingDrawn := all.Empty()
	for _, t := range d.tags {
		all = all.With(t.at)
	}
	if d.display != (image.Point{}) && (nothingDrawn || len(d.Only) == 0 && !d.isPart(all)) {
		return all.Union(d.screen())
	}
	if all.Empty() {
		all = raster.Rect{}
	}
	if size := all.Size(); nothingDrawn || min(size.X, size.Y) < 1e-3 {
		all = all.Grown(64)
	}
	return all
}

// isPart reports whether content is a small thing built around the origin, such as a player or a button,
// which is placed elsewhere and would be lost in a corner of the display.
func (d *drawing) isPart(content raster.Rect) bool {
	size, centre, display := content.Size(), content.Centre(), d.screen().Size()
	small, offScreen := size.X < display.X/4 && size.Y < display.Y/4, min(content.Min.X, content.Min.Y) < 0
	return small && offScreen && math.Abs(centre.X) <= size.X && math.Abs(centre.Y) <= size.Y
}

func (d *drawing) screen() raster.Rect {
	return raster.Box(0, 0, float64(d.display.X), float64(d.display.Y))
}
