package render

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/feature/render/typeset"
	"github.com/refold/refold/internal/schema/document"
)

// lettering is what a label and a text node have in common.
type lettering struct {
	typeset.Text
	font, style           string
	fontSize              float64
	face, outline, shadow raster.Colour
}

func (d *drawing) label(body document.Node, t *Target, at placement) {
	text := typeset.Text{
		Text: body.String("text"), Pivot: pivotOf(body.String("pivot")), Wrap: body.Bool("line_break"), Width: sizeOf(body).X,
		Leading: body.Float("leading"), Tracking: body.Float("tracking"),
	}
	l := lettering{text, body.String("font"), body.String("style"), body.Float("font_size"), body.Vector("color"), body.Vector("outline"), body.Vector("shadow")}
	d.text(t, d.inWorld(t, at.origin[2]), at.flat(), l, *d.style(t, body.String("material"), body.String("blend_mode")))
}

// text draws all shadows, then all outlines, then all faces.
func (d *drawing) text(t *Target, at depth, place raster.Affine, l lettering, style raster.Style) {
	if l.Text.Text == "" || !d.proceedWith(len(l.Text.Text)) {
		return
	}
	f := d.fontOf(l.font, l.fontSize)
	runs, tints := d.markup(t, l, f)
	block := f.SetRuns(l.Text, runs)
	d.extend(t, place.Bounds(block.Bounds))
	if t.Hidden {
		return
	}
	if f.standIn != "" {
		d.notes.add(t.Address, f.standIn)
	}
	if slices.Sort(block.Missing); len(block.Missing) > 0 {
		missing := slices.Compact(block.Missing)
		d.notes.add(t.Address, fmt.Sprintf("%s lacks the characters %.20q", l.font, string(missing)))
	}
	layer := func(s raster.Style, colour raster.Colour, alpha float64, offset raster.Point, tints []raster.Colour) {
		s.Colour = colour
		if s.Colour[3] *= alpha; s.Colour[3] <= 0 || s.Grow+s.Fade > 0 && !d.proceedWith(len(block.Letters)) {
			return
		}
		styles := tinted(s, tints)
		for i, m := range letters(block, &s, place.Times(raster.Move(offset.X, offset.Y))) {
			if tints != nil {
				m.Style = &styles[block.Letters[i].Run]
			}
			d.add(t, at, m)
		}
	}
	if !f.style.Exists() {
		layer(style, l.face, 1, raster.Point{}, tints)
		return
	}
	style.Sharp = style.Sharp || !f.style.Bool("antialias")
	if len(block.Letters) > 0 && block.Letters[0].Shape != nil { // a bitmap font has its effects in its image
		// Effects are made at the font's own size, and grow with a vector font's text.
		edged, scale := style, f.size/max(f.style.Float("size"), 1)
		edged.Grow = max(f.style.Float("outline_width"), 0) * scale
		shadow, offset := edged, raster.Point{}
		shadow.Fade = f.style.Float("shadow_blur") * scale
		if f.style.String("render_mode") == "MODE_MULTI_LAYER" || f.Fractional {
			offset = raster.Pt(f.style.Float("shadow_x"), f.style.Float("shadow_y")).Times(scale)
		}
		layer(shadow, l.shadow, f.style.Float("shadow_alpha"), offset, nil)
		if edged.Hollow = l.face[3]*f.style.Float("alpha") < 1; edged.Grow > 0 {
			layer(edged, l.outline, f.style.Float("outline_alpha"), raster.Point{}, nil)
		}
	}
	layer(style, l.face, f.style.Float("alpha"), raster.Point{}, tints)
}

// tinted returns the style with its colour multiplied by each tint.
func tinted(style raster.Style, tints []raster.Colour) []raster.Style {
	styles := slices.Repeat([]raster.Style{style}, len(tints))
	for run, tint := range tints {
		for i := range tint {
			styles[run].Colour[i] *= tint[i]
		}
	}
	return styles
}

func letters(block typeset.Block, style *raster.Style, place raster.Affine) []raster.Mark {
	marks := make([]raster.Mark, len(block.Letters))
	for i, letter := range block.Letters {
		m := raster.Mark{Style: style, Place: place.Times(raster.Move(letter.At.X, letter.At.Y)), Shape: letter.Shape}
		if letter.Texture != nil {
			m.Place, m.Texture, m.Source = m.Place.Times(letter.Box.Place()), letter.Texture, letter.Texture.Whole()
		}
		marks[i] = m
	}
	return marks
}
