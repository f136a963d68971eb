// Package typeset reads fonts, and lays text out by the rules of Defold's engine.
package typeset

import (
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/feature/render/raster"
)

// Glyph is one character, with its origin on the baseline and y rising.
type Glyph struct {
	Advance float64
	Box     raster.Rect     // around its ink; empty for a space
	Shape   *raster.Shape   // for an outline font
	Texture *raster.Texture // for a bitmap font; it fills Box
}

// Font is glyphs of one size, which are read as they are needed.
type Font struct {
	Ascent, Descent float64
	// Includes, if set, limits the characters, as a Defold font does.
	Includes func(rune) bool
	// Fractional keeps advances exact, as a vector font does. Other fonts round them to whole pixels.
	Fractional bool

	glyphs map[rune]*Glyph
	read   func(rune) *Glyph
}

// Glyph returns a character's glyph, or nil if the font lacks it.
func (f *Font) Glyph(r rune) *Glyph {
	g, known := f.glyphs[r]
	if !known {
		if f.Includes == nil || f.Includes(r) {
			g = f.read(r)
		}
		if g != nil && !f.Fractional {
			g.Advance = math.Round(g.Advance)
		}
		f.glyphs[r] = g
	}
	return g
}

// Plain returns a built-in proportional font. It draws a box for a character that it lacks.
func Plain(size float64) *Font { return builtIn(goregular.TTF, size) }

// Mono returns a built-in font with the proportions of Bitstream Vera Sans Mono Bold, which Defold ships.
func Mono(size float64) *Font {
	f := builtIn(gomonobold.TTF, size)
	f.Ascent, f.Descent = wholePixels(size*1901/2048), wholePixels(size*483/2048)
	return f
}

func builtIn(content []byte, size float64) *Font {
	f, err := parseOutlines(content, size, true)
	if err != nil {
		panic(err) // the fonts are part of the program
	}
	return f
}

// ParseOutlines reads a TrueType or OpenType font. Size is pixels to the em.
func ParseOutlines(content []byte, size float64) (*Font, error) {
	return parseOutlines(content, size, false)
}

// wholePixels rounds as Java's font metrics do, which Defold's build tool uses.
func wholePixels(length float64) float64 { return math.Floor(length + 0.95) }

func parseOutlines(content []byte, size float64, boxForMissing bool) (*Font, error) {
	parsed, err := sfnt.Parse(content)
	if err != nil {
		return nil, err
	}
	// Asked for at this size, the numbers are the font's own units, which neither round nor overflow.
	var buffer sfnt.Buffer
	em := fixed.Int26_6(parsed.UnitsPerEm())
	unit := size / float64(em)
	metrics, err := parsed.Metrics(&buffer, em, font.HintingNone)
	if err != nil {
		return nil, err
	}
	read := func(r rune) *Glyph {
		index, err := parsed.GlyphIndex(&buffer, r)
		if err != nil || index == 0 && !boxForMissing {
			return nil
		}
		advance, err := parsed.GlyphAdvance(&buffer, index, em, font.HintingNone)
		if err != nil {
			return nil
		}
		segments, err := parsed.LoadGlyph(&buffer, index, em, nil)
		if err != nil {
			return nil
		}
		shape := flatten(segments, unit)
		return &Glyph{Advance: float64(advance) * unit, Box: shape.Bounds, Shape: shape}
	}
	ascent, descent := wholePixels(float64(metrics.Ascent)*unit), wholePixels(float64(metrics.Descent)*unit)
	return &Font{Ascent: ascent, Descent: descent, glyphs: map[rune]*Glyph{}, read: read}, nil
}

// flatten turns curves into corners.
func flatten(segments sfnt.Segments, unit float64) *raster.Shape {
	const steps = 6
	var rings []outline.Polygon
	for _, segment := range segments {
		if segment.Op == sfnt.SegmentOpMoveTo || rings == nil {
			rings = append(rings, nil)
		}
		ring := &rings[len(rings)-1]
		var controls [4]raster.Point
		for i, p := range segment.Args {
			controls[i+1] = raster.Pt(float64(p.X)*unit, -float64(p.Y)*unit)
		}
		if segment.Op == sfnt.SegmentOpMoveTo || segment.Op == sfnt.SegmentOpLineTo || len(*ring) == 0 {
			*ring = append(*ring, controls[1])
			continue
		}
		controls[0] = (*ring)[len(*ring)-1]
		degree := 2
		if segment.Op == sfnt.SegmentOpCubeTo {
			degree = 3
		}
		for step := 1.0; step <= steps; step++ {
			*ring = append(*ring, onCurve(controls, degree, step/steps))
		}
	}
	return raster.NewShape(rings...)
}

// onCurve is de Casteljau's construction.
func onCurve(controls [4]raster.Point, degree int, t float64) raster.Point {
	for ; degree > 0; degree-- {
		for i := range degree {
			controls[i] = controls[i].Times(1 - t).Plus(controls[i+1].Times(t))
		}
	}
	return controls[0]
}
