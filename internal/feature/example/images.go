package example

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

// A shape colours the points that it covers; x and y are in quarter pixels from the image's centre, y up.
type shape struct {
	covers func(x, y int) bool
	colour color.NRGBA
}

func ellipse(cx, cy, rx, ry int, colour color.NRGBA) shape {
	return shape{func(x, y int) bool {
		dx, dy := (x-4*cx)*ry, (y-4*cy)*rx
		return dx*dx+dy*dy <= 16*rx*rx*ry*ry
	}, colour}
}

func rgb(r, g, b uint8) color.NRGBA { return color.NRGBA{r, g, b, 255} }

func player() image.Image {
	blue, dark, white := rgb(64, 148, 240), rgb(24, 44, 84), rgb(255, 255, 255)
	return draw(64,
		ellipse(-13, -25, 10, 6, dark), ellipse(13, -25, 10, 6, dark),
		ellipse(0, 2, 28, 28, dark), ellipse(0, 2, 25, 25, blue),
		ellipse(-6, 8, 7, 8, white), ellipse(11, 8, 7, 8, white), ellipse(-4, 7, 3, 4, dark), ellipse(13, 7, 3, 4, dark),
		ellipse(3, -8, 9, 6, dark), ellipse(3, -5, 11, 5, blue))
}

func coin() image.Image {
	rim := rgb(196, 132, 16)
	return draw(32, ellipse(0, 0, 15, 15, rim), ellipse(0, 0, 12, 12, rgb(252, 208, 56)), ellipse(0, 0, 3, 8, rim))
}

func ground() image.Image {
	stone := rgb(112, 76, 52)
	return draw(64,
		shape{func(_, _ int) bool { return true }, rgb(140, 98, 66)},
		ellipse(-16, -6, 6, 4, stone), ellipse(14, -20, 7, 4, stone),
		shape{func(_, y int) bool { return y > 4*16 }, rgb(92, 184, 84)})
}

// draw paints shapes over one another, with sixteen samples to a pixel for smooth edges.
func draw(size int, shapes ...shape) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	for pixel := range size * size {
		var sum [4]int
		for sample := range 16 {
			x, y := 4*(pixel%size)+sample%4-2*size, 2*size-4*(pixel/size)-sample/4
			var top color.NRGBA
			for _, s := range shapes {
				if s.covers(x, y) {
					top = s.colour
				}
			}
			for i, channel := range [4]uint8{top.R, top.G, top.B, top.A} {
				sum[i] += int(channel)
			}
		}
		for i, total := range sum {
			picture.Pix[4*pixel+i] = uint8(total / 16)
		}
	}
	return picture
}

func encode(picture image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // cannot fail on a buffer
	return out.Bytes()
}
