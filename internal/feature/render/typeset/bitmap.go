package typeset

import (
	"errors"
	"image"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/feature/render/raster"
)

// ParseBitmap reads the text form of a BMFont file. Page returns the image that the file names.
func ParseBitmap(content []byte, page func(name string) (*image.NRGBA, error)) (*Font, error) {
	type character struct {
		part         image.Rectangle
		box          raster.Rect
		advanceWidth int
	}
	f, characters := &Font{glyphs: map[rune]*Glyph{}}, map[rune]character{}
	base, file := 0, ""
	for line := range strings.Lines(string(content)) {
		number := func(key string) int {
			n, _ := strconv.ParseInt(attribute(line, key), 10, 32) // what is absent counts as 0
			return int(n)
		}
		switch tag, _, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case tag == "common":
			base = number("base")
		case tag == "page" && file == "":
			file = attribute(line, "file")
		case tag == "char":
			x, y, width, height := number("x"), number("y"), number("width"), number("height")
			ascent := base - number("yoffset")
			box := raster.Box(float64(number("xoffset")), float64(ascent-height), float64(width), float64(height))
			characters[rune(number("id"))] = character{image.Rect(x, y, x+width, y+height), box, number("xadvance")}
			f.Ascent, f.Descent = max(f.Ascent, box.Max.Y), max(f.Descent, -box.Min.Y)
		}
	}
	if file == "" || len(characters) == 0 {
		return nil, errors.New("this is not a BMFont in text form, with a page and characters")
	}
	sheet, err := page(file)
	if err != nil {
		return nil, err
	}
	f.read = func(r rune) *Glyph {
		c, known := characters[r]
		if !known {
			return nil
		}
		if c.part.Empty() || !c.part.In(sheet.Rect) {
			return &Glyph{Advance: float64(c.advanceWidth), Box: raster.Nowhere()}
		}
		return &Glyph{Advance: float64(c.advanceWidth), Box: c.box, Texture: raster.NewTexture(sheet, c.part)}
	}
	return f, nil
}

// attribute returns the value of key=value or key="a value" in a line.
func attribute(line, key string) string {
	_, rest, _ := strings.Cut(line, " "+key+"=")
	ends := " \t\r\n"
	if quoted, ok := strings.CutPrefix(rest, `"`); ok {
		rest, ends = quoted, `"`
	}
	if end := strings.IndexAny(rest, ends); end >= 0 {
		return rest[:end]
	}
	return rest
}
