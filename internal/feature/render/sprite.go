package render

import (
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

func (d *drawing) sprite(body document.Node, t *Target, at placement) {
	path := field.SpriteTexture(body).Text()
	style := d.style(t, body.String("material"), body.String("blend_mode"))
	size, manual := sizeOf(body), body.String("size_mode") == "SIZE_MODE_MANUAL"
	f, err := d.firstFrame(path, body.String("default_animation"))
	if err != nil {
		if !manual {
			size = raster.Point{}
		}
		d.missingImage(t, at.flat().Times(boxAbout(raster.Pt(0.5, 0.5), size)), err)
		return
	}
	var borders [4]float64
	if manual {
		borders = body.Vector("slice9")
	} else {
		size = f.texture.Size()
	}
	box := at.flat().Times(boxAbout(f.pivot(f.Trimmed && borders == [4]float64{}), size))
	d.extend(t, box.Bounds(unitSquare()))
	d.sliced(t, d.inWorld(t, at.origin[2]), raster.Mark{Style: style, Place: box, Texture: f.texture, Source: f.source()}, size, borders)
}

func sizeOf(block document.Node) raster.Point {
	size := block.Vector("size")
	return raster.Pt(size[0], size[1])
}

// pivot returns the image's own pivot, from 0,0 at the bottom left. It follows the frame's flips if mirrored.
func (f frame) pivot(mirrored bool) raster.Point {
	pivot := raster.Pt(f.PivotX, 1-f.PivotY)
	if mirrored && f.FlipH {
		pivot.X = 1 - pivot.X
	}
	if mirrored && f.FlipV {
		pivot.Y = 1 - pivot.Y
	}
	return pivot
}

func (f frame) source() raster.Rect { return flipped(f.texture.Whole(), f.FlipH, f.FlipV) }

func flipped(source raster.Rect, horizontally, vertically bool) raster.Rect {
	if horizontally {
		source.Min.X, source.Max.X = source.Max.X, source.Min.X
	}
	if vertically {
		source.Min.Y, source.Max.Y = source.Max.Y, source.Min.Y
	}
	return source
}

// sliced adds a textured rectangle whose borders (left, top, right, bottom) keep their size.
func (d *drawing) sliced(t *Target, at depth, whole raster.Mark, size raster.Point, borders [4]float64) {
	left, top, right, bottom := borders[0], borders[1], borders[2], borders[3]
	if borders == [4]float64{} || whole.Texture == nil || size.X <= 0 || size.Y <= 0 {
		d.add(t, at, whole)
		return
	}
	xs, ys := [4]float64{0, left / size.X, 1 - right/size.X, 1}, [4]float64{0, bottom / size.Y, 1 - top/size.Y, 1}
	us, vs := cuts(whole.Source.Min.X, whole.Source.Max.X, left, right), cuts(whole.Source.Min.Y, whole.Source.Max.Y, top, bottom)
	for row := range 3 {
		for column := range 3 {
			if xs[column] == xs[column+1] || ys[row] == ys[row+1] {
				continue
			}
			slice := whole
			slice.Place = whole.Place.Times(raster.Rect{Min: raster.Pt(xs[column], ys[row]), Max: raster.Pt(xs[column+1], ys[row+1])}.Place())
			slice.Source = raster.Rect{Min: raster.Pt(us[column], vs[row]), Max: raster.Pt(us[column+1], vs[row+1])}
			d.add(t, at, slice)
		}
	}
}

// cuts returns the four edges of slices from one end of a texture to the other. Low is the border at texel 0.
func cuts(from, to, low, high float64) [4]float64 {
	if from > to {
		return [4]float64{from, from - high, to + low, to}
	}
	return [4]float64{from, from + low, to - high, to}
}

// missingImage puts a marker in an image's place, and outlines its box if it has a size of its own.
func (d *drawing) missingImage(t *Target, box raster.Affine, cause error) {
	d.marker(t, "no image", "its image is not drawn: "+cause.Error())
	if box.X.Cross(box.Y) != 0 {
		d.extend(t, box.Bounds(unitSquare()))
		d.add(t, depth{pass: outlinePass}, raster.Mark{Style: &raster.Style{Colour: markerTag.colour(), Line: 1}, Place: box, Shape: d.square})
	}
}
