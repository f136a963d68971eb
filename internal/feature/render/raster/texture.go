package raster

import (
	"image"
	"math"
)

// A pixel is red, green, blue and alpha from the low byte up, with the colours multiplied by alpha.
type pixel uint32

const (
	white    pixel = 0xffffffff
	evenBits pixel = 0x00ff00ff
)

// mix goes from p to q as share goes from 0 to 256, two channels to a multiplication.
func (p pixel) mix(q, share pixel) pixel {
	rest := 256 - share
	return (p&evenBits*rest+q&evenBits*share)>>8&evenBits | (p>>8&evenBits*rest+q>>8&evenBits*share)&^evenBits
}

// Texture is pixels ready for sampling. Its edges repeat outwards, as an atlas's extruded borders do.
type Texture struct {
	width, height int
	pixels        []pixel
	half          *Texture // made when the texture is first shrunk
}

// NewTexture copies a part of an image, which must not be empty.
func NewTexture(source *image.NRGBA, part image.Rectangle) *Texture {
	t := &Texture{width: part.Dx(), height: part.Dy(), pixels: make([]pixel, 0, part.Dx()*part.Dy())}
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for row := source.Pix[source.PixOffset(part.Min.X, y):][:4*t.width]; len(row) >= 4; row = row[4:] {
			alpha := pixel(row[3])
			t.pixels = append(t.pixels, times(pixel(row[0]), alpha)|times(pixel(row[1]), alpha)<<8|times(pixel(row[2]), alpha)<<16|alpha<<24)
		}
	}
	return t
}

// times multiplies two fractions of 255.
func times(a, b pixel) pixel { return (a*b + 127) / 255 }

// Size returns the width and height.
func (t *Texture) Size() Point { return Pt(float64(t.width), float64(t.height)) }

// Whole returns the Source that shows all of the texture upright where y rises.
func (t *Texture) Whole() Rect { return Rect{Pt(0, float64(t.height)), Pt(float64(t.width), 0)} }

func (t *Texture) at(x, y int) pixel {
	return t.pixels[max(min(y, t.height-1), 0)*t.width+max(min(x, t.width-1), 0)]
}

func (t *Texture) halved() *Texture {
	if t.half == nil {
		t.half = &Texture{width: (t.width + 1) / 2, height: (t.height + 1) / 2}
		for y := 0; y < t.height; y += 2 {
			for x := 0; x < t.width; x += 2 {
				t.half.pixels = append(t.half.pixels, t.at(x, y).mix(t.at(x+1, y), 128).mix(t.at(x, y+1).mix(t.at(x+1, y+1), 128), 128))
			}
		}
	}
	return t.half
}

// A sampler gives the colour of a texture for each pixel of the canvas.
type sampler struct {
	*Texture
	toTexel Affine
	sharp   bool
}

// newSampler picks the copy of the texture whose texels are nearest to the canvas's pixels in size.
func newSampler(t *Texture, toTexel Affine, sharp bool) sampler {
	for min(toTexel.X.Length(), toTexel.Y.Length()) >= 2 && t.width*t.height > 1 {
		t, toTexel = t.halved(), Box(0, 0, 0.5, 0.5).Place().Times(toTexel)
	}
	return sampler{t, toTexel, sharp}
}

// fill samples the pixels of a row from x onwards.
func (s sampler) fill(row []pixel, x, y int) {
	const one = 1 << 32
	fixed := func(f float64) int64 { return int64(math.Round(f * one)) }
	start := s.toTexel.Apply(Pt(float64(x)+0.5, float64(y)+0.5))
	// The nudge sends every centre that lies between two texels the same way.
	u, v, du, dv := fixed(start.X)+one>>16, fixed(start.Y)+one>>16, fixed(s.toTexel.X.X), fixed(s.toTexel.X.Y)
	if s.sharp {
		for i := range row {
			row[i] = s.at(int(u>>32), int(v>>32))
			u, v = u+du, v+dv
		}
		return
	}
	u, v = u-one/2, v-one/2
	for i := range row {
		column, line, across, down := int(u>>32), int(v>>32), pixel(u>>24&255), pixel(v>>24&255)
		above, below := s.at(column, line).mix(s.at(column+1, line), across), s.at(column, line+1).mix(s.at(column+1, line+1), across)
		row[i] = above.mix(below, down)
		u, v = u+du, v+dv
	}
}
