package aseprite

import (
	"image/color"
	"math"
)

// Blending is done in bytes and rounds where Aseprite does, so that frames equal its exports.
// Products of floats are converted on purpose: that keeps a compiler from fusing them with a sum,
// which would give other pixels on other processors.

type blendMode int

// The modes, as the file numbers them.
const (
	normal blendMode = iota
	multiply
	screen
	overlay
	darken
	lighten
	colourDodge
	colourBurn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colour
	luminosity
	addition
	subtract
	divide

	// Until 2025, Aseprite confused equal channels when it set a saturation.
	// A file from such a release is drawn as its artist saw it.
	oldHue
	oldSaturation
)

// blend paints source over back. A mode counts for more the more opaque both are.
func (m blendMode) blend(back, source color.NRGBA, opacity int) color.NRGBA {
	alpha := times(int(source.A), opacity)
	plain := over(back, source, alpha)
	if m == normal || back.A == 0 {
		return plain
	}
	full := over(back, m.mix(back, source), alpha)
	return towards(towards(plain, full, int(back.A)), full, times(int(back.A), alpha))
}

// times multiplies two fractions of 255.
func times(a, b int) int {
	t := a*b + 128
	return (t>>8 + t) >> 8
}

// ratio divides a by b as fractions of 255, and gives at most 255.
func ratio(a, b int) int {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (a*255 + b/2) / b
}

// over paints the colour of source, with the given alpha, over back.
func over(back, source color.NRGBA, alpha int) color.NRGBA {
	switch {
	case alpha == 0:
		return back
	case back.A == 0 || alpha == 255:
		source.A = byte(alpha)
		return source
	}
	total := alpha + int(back.A) - times(int(back.A), alpha)
	channel := func(b, s byte) byte { return byte(int(b) + (int(s)-int(b))*alpha/total) }
	return color.NRGBA{channel(back.R, source.R), channel(back.G, source.G), channel(back.B, source.B), byte(total)}
}

// towards moves a colour part of the way to another of the same alpha.
func towards(from, to color.NRGBA, part int) color.NRGBA {
	channel := func(f, t byte) byte { return byte(int(f) + times(int(t)-int(f), part)) }
	return color.NRGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), from.A}
}

// mix returns what the mode makes of two opaque colours.
func (m blendMode) mix(back, source color.NRGBA) color.NRGBA {
	if m < hue || m > luminosity && m <= divide {
		channel := func(b, s byte) byte { return byte(m.mixChannel(int(b), int(s))) }
		return color.NRGBA{R: channel(back.R, source.R), G: channel(back.G, source.G), B: channel(back.B, source.B)}
	}
	b, s := shadeOf(back), shadeOf(source)
	switch m {
	case hue:
		s = s.withSaturation(b.saturation()).withLuminosity(b.luminosity())
	case saturation:
		s = b.withSaturation(s.saturation()).withLuminosity(b.luminosity())
	case oldHue:
		s = s.withOldSaturation(b.saturation()).withLuminosity(b.luminosity())
	case oldSaturation:
		s = b.withOldSaturation(s.saturation()).withLuminosity(b.luminosity())
	case colour:
		s = s.withLuminosity(b.luminosity())
	default:
		s = b.withLuminosity(s.luminosity())
	}
	return color.NRGBA{R: byte(int(255 * s[0])), G: byte(int(255 * s[1])), B: byte(int(255 * s[2]))}
}

func (m blendMode) mixChannel(b, s int) int {
	switch m {
	case multiply:
		return times(b, s)
	case screen:
		return b + s - times(b, s)
	case overlay:
		return hardLight.mixChannel(s, b)
	case darken:
		return min(b, s)
	case lighten:
		return max(b, s)
	case colourDodge:
		return ratio(b, 255-s)
	case colourBurn:
		return 255 - ratio(255-b, s)
	case hardLight:
		if s < 128 {
			return times(b, 2*s)
		}
		return screen.mixChannel(b, 2*s-255)
	case softLight:
		return int(float64(soften(float64(b)/255, float64(s)/255)*255) + 0.5)
	case difference:
		return max(b-s, s-b)
	case exclusion:
		return b + s - 2*times(b, s)
	case addition:
		return min(b+s, 255)
	case subtract:
		return max(b-s, 0)
	}
	return ratio(b, s)
}

func soften(b, s float64) float64 {
	if s <= 0.5 {
		return b - float64((1-2*s)*b*(1-b))
	}
	lit := math.Sqrt(b)
	if b <= 0.25 {
		lit = float64((float64((16*b-12)*b) + 4) * b)
	}
	return b + float64((2*s-1)*(lit-b))
}

// A shade is red, green and blue from 0 to 1.
type shade [3]float64

func shadeOf(c color.NRGBA) shade {
	return shade{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}
}

func (c shade) least() float64      { return min(c[0], c[1], c[2]) }
func (c shade) most() float64       { return max(c[0], c[1], c[2]) }
func (c shade) saturation() float64 { return c.most() - c.least() }

func (c shade) luminosity() float64 {
	return float64(0.3*c[0]) + float64(0.59*c[1]) + float64(0.11*c[2])
}

func (c shade) withLuminosity(wanted float64) shade {
	shift := wanted - c.luminosity()
	c = shade{c[0] + shift, c[1] + shift, c[2] + shift}
	l, least, most := c.luminosity(), c.least(), c.most()
	for i := range c {
		if least < 0 {
			c[i] = l + (c[i]-l)*l/(l-least)
		}
		if most > 1 {
			c[i] = l + (c[i]-l)*(1-l)/(most-l)
		}
	}
	return c
}

func (c shade) withSaturation(wanted float64) shade {
	least, spread := c.least(), c.saturation()
	if spread == 0 {
		return shade{}
	}
	for i := range c {
		c[i] = (c[i] - least) * wanted / spread
	}
	return c
}

// withOldSaturation can take one channel for both the least and the middle one, and then leaves another as it was.
func (c shade) withOldSaturation(wanted float64) shade {
	low, middle, high := 0, 1, 0
	for i, v := range c {
		if v <= c[low] {
			low = i
		}
		if v >= c[high] {
			high = i
		}
	}
	if falls := c[0] > c[1]; falls != (c[1] > c[2]) {
		middle = 0
		if falls && c[0] > c[2] || !falls && c[2] > c[0] {
			middle = 2
		}
	}
	if c[high] > c[low] {
		c[middle] = (c[middle] - c[low]) * wanted / (c[high] - c[low])
		c[high] = wanted
	} else {
		c[middle], c[high] = 0, 0
	}
	c[low] = 0
	return c
}
