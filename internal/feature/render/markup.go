package render

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/feature/render/typeset"
	fonts "github.com/refold/refold/internal/kind/font"
)

// markup splits text by its markup and its style's, and returns each run's tint beside it.
// Only colours and sizes are drawn; a note names the other tags.
func (d *drawing) markup(t *Target, l lettering, base *font) (runs []typeset.Run, tints []raster.Colour) {
	outer, _ := fonts.Tags(fonts.Markup(base.style, l.style))
	for _, span := range fonts.Spans(l.Text.Text, d.project.Release()) {
		run, tint := typeset.Run{Text: span.Text, Font: base.Font}, raster.Colour{1, 1, 1, 1}
		for _, tag := range slices.Concat(outer, span.Tags) {
			if colour, ok := tagColour(tag.Value); ok && tag.Name == "color" {
				tint = colour
			} else if size, ok := tagSize(tag.Value, base.size); ok && tag.Name == "size" {
				run.Font = d.font(l.font, size).Font
			} else if !t.Hidden {
				d.notes.add(t.Address, fmt.Sprintf("its text is drawn without the effect of <%s>", tag.Name))
			}
		}
		runs, tints = append(runs, run), append(tints, tint)
	}
	return runs, tints
}

// tagColour reads #RRGGBB or #RRGGBBAA.
func tagColour(text string) (raster.Colour, bool) {
	digits, marked := strings.CutPrefix(text, "#")
	channels, err := hex.DecodeString(digits)
	colour := raster.Colour{1, 1, 1, 1}
	if !marked || err != nil || len(channels) != 3 && len(channels) != 4 {
		return colour, false
	}
	for i, channel := range channels {
		colour[i] = float64(channel) / 255
	}
	return colour, true
}

// tagSize reads 24, 24px, 120%, 2em or +4.
func tagSize(text string, base float64) (float64, bool) {
	digits := strings.TrimRight(text, "pxem%")
	size, err := strconv.ParseFloat(digits, 32)
	switch unit := text[len(digits):]; {
	case unit == "%":
		size *= base / 100
	case unit == "em":
		size *= base
	case strings.HasPrefix(digits, "+"), strings.HasPrefix(digits, "-"):
		size += base
	}
	return size, err == nil && size > 0 && inReach(size)
}
