package typeset

import (
	"slices"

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
	At  raster.Point
	Run int // the run that it is from
}

// Block is text that has been set.
type Block struct {
	Letters []Letter // those that have ink
	Bounds  raster.Rect
	Missing []rune // characters that the font lacks, for which it shows ~ if it has that
}

// A line is glyphs at distances from its start.
type line struct {
	letters         []Letter
	pen, width      float64
	ascent, descent float64 // of its largest font
}

// add returns the line with a glyph more. The width ends at the last ink, or after a last space.
func (l line) add(g *Glyph, run int, tracking float64) line {
	if l.width = l.pen + g.Advance; !g.Box.Empty() {
		l.letters, l.width = append(l.letters, Letter{g, raster.Pt(l.pen, 0), run}), l.pen+g.Box.Max.X
	}
	l.pen += g.Advance + tracking
	return l
}

// Run is a stretch of text in one font.
type Run struct {
	Text string
	Font *Font
}

// A character is one of the text, with its run.
type character struct {
	rune
	run int
}

// Set lays text out. Like the engine, it does not kern, and never breaks a word.
func (f *Font) Set(t Text) Block { return f.SetRuns(t, []Run{{t.Text, f}}) }

// SetRuns is Set for text in several fonts, which stands in place of t.Text.
func (f *Font) SetRuns(t Text, runs []Run) Block {
	s := setter{Text: t, font: f, runs: runs}
	lines := s.lines()
	block := Block{Bounds: raster.Nowhere(), Missing: s.missing}
	var total float64
	for i, l := range lines {
		if height := l.ascent + l.descent; i < len(lines)-1 {
			total += height * t.Leading
		} else {
			total += height
		}
	}
	top := total * (1 - t.Pivot.Y)
	for _, l := range lines {
		start, height := raster.Pt(-l.width*t.Pivot.X, top-l.ascent), l.ascent+l.descent
		block.Bounds = block.Bounds.Union(raster.Box(start.X, start.Y-l.descent, l.width, height))
		for _, letter := range l.letters {
			letter.At = letter.At.Plus(start)
			block.Letters = append(block.Letters, letter)
		}
		top -= height * t.Leading
	}
	return block
}

// A setter breaks one text into lines.
type setter struct {
	Text
	font    *Font
	runs    []Run
	missing []rune
}

func (s *setter) lines() (lines []line) {
	var paragraph []character
	for i, run := range s.runs {
		for _, r := range run.Text {
			if r == '\n' {
				lines, paragraph = append(lines, s.wrap(paragraph)...), nil
			} else if r != '\r' {
				paragraph = append(paragraph, character{r, i})
			}
		}
	}
	if len(paragraph) > 0 {
		lines = append(lines, s.wrap(paragraph)...)
	}
	for i := range lines {
		if l := &lines[i]; l.ascent+l.descent == 0 {
			l.ascent, l.descent = s.font.Ascent, s.font.Descent
		}
	}
	return lines
}

func (s *setter) extend(l line, text []character) line {
	for _, c := range text {
		if c.rune == zeroWidthSpace {
			continue
		}
		f := s.runs[c.run].Font
		l.ascent, l.descent = max(l.ascent, f.Ascent), max(l.descent, f.Descent)
		g := f.Glyph(c.rune)
		if g == nil {
			s.missing, g = append(s.missing, c.rune), f.Glyph('~')
		}
		if g != nil {
			l = l.add(g, c.run, s.Tracking*(s.font.Ascent+s.font.Descent))
		}
	}
	return l
}

func (s *setter) wrap(paragraph []character) (lines []line) {
	if !s.Wrap {
		return []line{s.extend(line{}, paragraph)}
	}
	isBreak := func(c character) bool { return c.rune == ' ' || c.rune == zeroWidthSpace }
	var current line
	for first := true; ; first = false {
		start := slices.IndexFunc(paragraph, func(c character) bool { return !isBreak(c) })
		if start < 0 {
			return append(lines, current)
		}
		gap, word := paragraph[:start], paragraph[start:]
		if end := slices.IndexFunc(word, isBreak); end >= 0 {
			word = word[:end]
		}
		if longer := s.extend(s.extend(current, gap), word); first || longer.width <= s.Width {
			current = longer
		} else {
			lines, current = append(lines, current), s.extend(line{}, word)
		}
		paragraph = paragraph[start+len(word):]
	}
}
