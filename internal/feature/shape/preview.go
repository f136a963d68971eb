package shape

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"

	"github.com/refold/refold/internal/base/outline"
)

const (
	previewSide   = 512  // a smaller image is enlarged up to this, by a whole factor
	previewLimit  = 4096 // a larger one is reduced
	previewMargin = 12
)

var (
	backdrop = color.NRGBA{40, 42, 48, 255}
	checker  = [2]color.NRGBA{{66, 69, 77, 255}, {82, 85, 94, 255}}
	inks     = []color.NRGBA{{255, 64, 160, 255}, {64, 224, 255, 255}, {255, 224, 64, 255}, {128, 255, 96, 255}, {255, 144, 48, 255}, {176, 128, 255, 255}}
)

// Preview returns a PNG of the shape drawn over the image that it was traced from.
func (s *Shape) Preview(pixels image.Image) ([]byte, error) {
	polygons := s.Polygons
	switch s.Kind {
	case Sphere:
		polygons = []outline.Polygon{s.Circle().Polygon(96)}
	case Chain:
		for _, bar := range s.Bars() {
			polygons = append(polygons, bar.Corners())
		}
	}
	half := outline.Point{X: float64(pixels.Bounds().Dx()) / 2, Y: float64(pixels.Bounds().Dy()) / 2}
	reach := outline.Polygon{half, half.Times(-1)}
	for _, polygon := range polygons {
		reach = append(reach, polygon...)
	}
	low, high := reach.Bounds()
	longest := max(high.X-low.X, high.Y-low.Y)
	zoom := min(max(math.Floor(previewSide/longest), 1), previewLimit/longest)
	toCanvas := func(p outline.Point) outline.Point {
		return outline.Point{X: previewMargin + (p.X-low.X)*zoom, Y: previewMargin + (high.Y-p.Y)*zoom}
	}
	corner, far := toCanvas(outline.Point{X: -half.X, Y: half.Y}), toCanvas(outline.Point{X: half.X, Y: -half.Y})
	canvas := image.NewRGBA(image.Rect(0, 0, int((high.X-low.X)*zoom)+2*previewMargin, int((high.Y-low.Y)*zoom)+2*previewMargin))
	paintBackdrop(canvas, image.Rect(int(corner.X), int(corner.Y), int(far.X), int(far.Y)))
	from := pixels.Bounds().Min
	stretch := f64.Aff3{zoom, 0, corner.X - zoom*float64(from.X), 0, zoom, corner.Y - zoom*float64(from.Y)}
	draw.NearestNeighbor.Transform(canvas, stretch, pixels, pixels.Bounds(), draw.Over, nil)
	var pen vector.Rasterizer
	for i, polygon := range polygons {
		drawn := make(outline.Polygon, len(polygon))
		for j, p := range polygon {
			drawn[j] = toCanvas(p)
		}
		ink := inks[i%len(inks)]
		paint(canvas, &pen, drawn, color.NRGBA{ink.R, ink.G, ink.B, 56})
		for j, p := range drawn {
			q := drawn[(j+1)%len(drawn)]
			paint(canvas, &pen, barAlong(p.Plus(q).Times(0.5), q.Minus(p), 0.75).Corners(), ink)
		}
	}
	var out bytes.Buffer
	err := png.Encode(&out, canvas)
	return out.Bytes(), err
}

func paintBackdrop(canvas *image.RGBA, under image.Rectangle) {
	draw.Draw(canvas, canvas.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	const square = 16
	for y := under.Min.Y; y < under.Max.Y; y += square {
		for x := under.Min.X; x < under.Max.X; x += square {
			shade := image.NewUniform(checker[(x-under.Min.X+y-under.Min.Y)/square%2])
			draw.Draw(canvas, image.Rect(x, y, x+square, y+square).Intersect(under), shade, image.Point{}, draw.Src)
		}
	}
}

// paint fills a polygon. The pen is sized to it, since a pen costs what it covers.
func paint(canvas *image.RGBA, pen *vector.Rasterizer, polygon outline.Polygon, ink color.NRGBA) {
	low, high := polygon.Bounds()
	area := image.Rect(int(low.X), int(low.Y), int(high.X)+1, int(high.Y)+1).Intersect(canvas.Rect)
	if area.Empty() {
		return
	}
	pen.Reset(area.Dx(), area.Dy())
	for i, p := range polygon {
		if x, y := float32(p.X)-float32(area.Min.X), float32(p.Y)-float32(area.Min.Y); i == 0 {
			pen.MoveTo(x, y)
		} else {
			pen.LineTo(x, y)
		}
	}
	pen.ClosePath()
	pen.Draw(canvas, area, image.NewUniform(ink), image.Point{})
}
