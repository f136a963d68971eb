package typeset

import (
	"strings"

	"github.com/refold/refold/internal/feature/render/raster"
)

const zeroWidthSpace = '\u200b'

// Text is what to set, and how.
type Text struct {
	Text     string
	Pivot    raster.Point // the point of the text at the origin, from 0,0 at its bottom left to 1,1; it aligns lines too
	Wrap     bool
	Width    float64 // that lines wrap at
	Leading  float64 // the distance between lines, in line heights
	Tracking float64 // added between characters, in line heights
}

// Letter is a glyph in its place.
type Letter struct {
	*Glyph
	At raster.Point
}

// Block is text that has been set.
type Block struct {
	Letters []Letter // those that have ink
	Bounds  raster.Rect
	Missing []rune // characters that the font lacks, for which it shows ~ if it has that
}

// A line is glyphs at distances from its start.
type line struct {
	letters    []Letter
	pen, width float64
}

// add returns the line with a glyph more. The width ends at the last ink, or after a last space.
func (l line) add(g *Glyph, tracking float64) line {
	if l.width = l.pen + g.Advance; !g.Box.Empty() {
		l.letters, l.width = append(l.letters, Letter{g, raster.Pt(l.pen, 0)}), l.pen+g.Box.Max.X
	}
	l.pen += g.Advance + tracking
	return l
}

// Set lays text out. Like the engine, it does not kern, and never breaks a word.
func (f *Font) Set(t Text) Block {
	block := Block{Bounds: raster.Nowhere()}
	var lines []line
	for paragraph := range strings.Lines(t.Text) {
		lines = append(lines, f.wrap(strings.TrimRight(paragraph, "\r\n"), t, &block.Missing)...)
	}
	height := f.Ascent + f.Descent
	top := (height + float64(len(lines)-1)*height*t.Leading) * (1 - t.Pivot.Y)
	for i, l := range lines {
		start := raster.Pt(-l.width*t.Pivot.X, top-f.Ascent-float64(i)*height*t.Leading)
		block.Bounds = block.Bounds.Union(raster.Box(start.X, start.Y-f.Descent, l.width, height))
		for _, letter := range l.letters {
			block.Letters = append(block.Letters, Letter{letter.Glyph, letter.At.Plus(start)})
		}
	}
	return block
}

func (f *Font) wrap(paragraph string, t Text, missing *[]rune) (lines []line) {
	tracking := t.Tracking * (f.Ascent + f.Descent)
	extend := func(l line, text string) line {
		for _, r := range text {
			g := f.Glyph(r)
			if g == nil && r != zeroWidthSpace {
				*missing, g = append(*missing, r), f.Glyph('~')
			}
			if g != nil && r != zeroWidthSpace {
				l = l.add(g, tracking)
			}
		}
		return l
	}
	if !t.Wrap {
		return []line{extend(line{}, paragraph)}
	}
	const breaks = " " + string(zeroWidthSpace)
	var current line
	for first := true; ; first = false {
		rest := strings.TrimLeft(paragraph, breaks)
		if rest == "" {
			return append(lines, current)
		}
		gap, word := paragraph[:len(paragraph)-len(rest)], rest
		if end := strings.IndexAny(rest, breaks); end >= 0 {
			word = rest[:end]
		}
		if longer := extend(extend(current, gap), word); first || longer.width <= t.Width {
			current = longer
		} else {
			lines, current = append(lines, current), extend(line{}, word)
		}
		paragraph = rest[len(word):]
	}
}
