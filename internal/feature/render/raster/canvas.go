package raster

import (
	"encoding/binary"
	"image"
	"math"
)

// band is how many rows of a mark are worked on at once, which bounds the memory of stencils.
const band = 256

// Canvas is an opaque picture. Its pixels have y pointing down.
type Canvas struct {
	*image.RGBA
	colours        []pixel // one row of a mark
	covered, other stencil
}

// NewCanvas makes a canvas of one colour.
func NewCanvas(size image.Point, background Colour) *Canvas {
	c := &Canvas{RGBA: image.NewRGBA(image.Rectangle{Max: size}), colours: make([]pixel, size.X)}
	background[3] = 1
	binary.LittleEndian.PutUint32(c.Pix, uint32(background.pixel()))
	for done := 4; done < len(c.Pix); done *= 2 {
		copy(c.Pix[done:], c.Pix[:done])
	}
	return c
}

func (c Colour) pixel() (p pixel) {
	unit := func(f float64) float64 {
		if f > 0 {
			return min(f, 1)
		}
		return 0 // also for what is not a number
	}
	alpha := 255 * unit(c[3])
	for i, channel := range [4]float64{c[0], c[1], c[2], 1} {
		p |= pixel(math.Round(unit(channel)*alpha)) << (8 * i)
	}
	return p
}

// Paint adds a mark, seen through a map from the world to pixels.
func (c *Canvas) Paint(m Mark, view Affine) {
	area, place, tint := m.area(view, c.Rect), view.Times(m.Place), m.Colour.pixel()
	if m.Sharp && m.Shape != nil && m.Texture == nil {
		place.Origin = Pt(math.Round(place.Origin.X), math.Round(place.Origin.Y))
	}
	back, solid := place.inverse()
	if area.Empty() || tint == 0 || !solid && m.Line == 0 {
		return
	}
	var texture sampler
	if m.Texture != nil {
		texture = newSampler(m.Texture, m.Source.Place().Times(back), m.Sharp)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		var shares []uint8
		if m.Shape != nil || m.Clip != nil {
			if (y-area.Min.Y)%band == 0 {
				c.cover(m, place, view, image.Rect(area.Min.X, y, area.Max.X, min(y+band, area.Max.Y)))
			}
			shares = c.covered.row(y)
		}
		from, to := area.Min.X, area.Max.X
		if m.Shape == nil {
			if from, to = spanOfSquare(back, y, from, to); from >= to {
				continue
			}
		}
		colours := c.colours[:to-from]
		if m.Texture == nil {
			for i := range colours {
				colours[i] = tint
			}
		} else {
			texture.fill(colours, from, y)
			tinted(colours, tint)
		}
		if shares != nil {
			for i, share := range shares[from-area.Min.X:][:len(colours)] {
				colours[i] = pixel(0).mix(colours[i], pixel(share)+pixel(share>>7))
			}
		}
		blend(c.Pix[c.PixOffset(from, y):], colours, m.Blend)
	}
}

// cover works out how much of each pixel in an area the mark's shape and clips let through.
func (c *Canvas) cover(m Mark, place, view Affine, area image.Rectangle) {
	c.covered.reset(area)
	c.other.reset(area)
	switch {
	case m.Shape == nil:
		for i := range c.covered.Pix {
			c.covered.Pix[i] = 255
		}
	case m.Line > 0:
		c.covered.trace(m.Shape, place, m.Line/2+0.5, 1)
	default:
		c.covered.fill(m.Shape, place)
		if m.Hollow {
			copy(c.other.Pix, c.covered.Pix)
		}
		if zoom := place.zoom(); m.Grow+m.Fade > 0 {
			c.covered.trace(m.Shape, place, (m.Grow+m.Fade)*zoom+0.5, m.Fade*zoom+1)
		}
		if m.Hollow {
			c.covered.keep(&c.other, true)
		}
	}
	for clip := m.Clip; clip != nil; clip = clip.Parent {
		c.other.fill(clip.Shape, view.Times(clip.Place))
		c.covered.keep(&c.other, clip.Inverted)
	}
}

// spanOfSquare narrows a row to the pixels whose centres map into the unit square.
func spanOfSquare(back Affine, y, from, to int) (int, int) {
	// Centres are nudged, so that one on an edge that two squares share falls in exactly one of them.
	start := back.Apply(Pt(0.5+1.0/4096, float64(y)+0.5+1.0/8192))
	low, high := float64(from), float64(to)
	for _, axis := range [2][2]float64{{start.X, back.X.X}, {start.Y, back.X.Y}} {
		if at, step := axis[0], axis[1]; step != 0 {
			enter, leave := -at/step, (1-at)/step
			low, high = max(low, min(enter, leave)), min(high, max(enter, leave))
		} else if at < 0 || at >= 1 {
			return 0, 0
		}
	}
	if low >= high {
		return 0, 0
	}
	return int(math.Ceil(low)), int(math.Ceil(high))
}

func tinted(colours []pixel, tint pixel) {
	if tint == white {
		return
	}
	for i, p := range colours {
		colours[i] = times(p&255, tint&255) | times(p>>8&255, tint>>8&255)<<8 | times(p>>16&255, tint>>16&255)<<16 | times(p>>24, tint>>24)<<24
	}
}

func blend(row []uint8, colours []pixel, mode Blend) {
	for i, p := range colours {
		alpha, behind := p>>24, row[4*i:4*i+4]
		if p == 0 {
			continue
		} else if alpha == 255 && mode == Over {
			binary.LittleEndian.PutUint32(behind, uint32(p))
			continue
		}
		for channel := range 3 {
			front, back := p>>(8*channel)&255, pixel(behind[channel])
			switch mode {
			case Over:
				back = times(back, 255-alpha)
			case Multiply:
				front, back = times(front, back), times(back, 255-alpha)
			case Screen:
				front = times(front, 255-back)
			case Add:
			}
			behind[channel] = uint8(min(front+back, 255))
		}
	}
}
