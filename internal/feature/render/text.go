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
	font                  string
	face, outline, shadow raster.Colour
}

func (d *drawing) label(body document.Node, t *Target, at placement) {
	text := typeset.Text{
		Text: body.String("text"), Pivot: pivotOf(body.String("pivot")), Wrap: body.Bool("line_break"), Width: sizeOf(body).X,
		Leading: body.Float("leading"), Tracking: body.Float("tracking"),
	}
	l := lettering{text, body.String("font"), body.Vector("color"), body.Vector("outline"), body.Vector("shadow")}
	d.text(t, d.inWorld(t, at.origin[2]), at.flat(), l, *d.style(t, body.String("material"), body.String("blend_mode")))
}

// text draws all shadows, then all outlines, then all faces.
func (d *drawing) text(t *Target, at depth, place raster.Affine, l lettering, style raster.Style) {
	if l.Text.Text == "" || !d.proceedWith(len(l.Text.Text)) {
		return
	}
	f := d.font(l.font)
	block := f.Set(l.Text)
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
	layer := func(s raster.Style, colour raster.Colour, alpha float64, offset raster.Point) {
		s.Colour = colour
		if s.Colour[3] *= alpha; s.Colour[3] <= 0 || s.Grow+s.Fade > 0 && !d.proceedWith(len(block.Letters)) {
			return
		}
		for _, m := range letters(block, &s, place.Times(raster.Move(offset.X, offset.Y))) {
			d.add(t, at, m)
		}
	}
	if !f.style.Exists() {
		layer(style, l.face, 1, raster.Point{})
		return
	}
	style.Sharp = style.Sharp || !f.style.Bool("antialias")
	if len(block.Letters) > 0 && block.Letters[0].Shape != nil { // a bitmap font has its effects in its image
		edged := style
		edged.Grow = max(f.style.Float("outline_width"), 0)
		shadow, offset := edged, raster.Point{}
		shadow.Fade = f.style.Float("shadow_blur")
		if f.style.String("render_mode") == "MODE_MULTI_LAYER" {
			offset = raster.Pt(f.style.Float("shadow_x"), f.style.Float("shadow_y"))
		}
		layer(shadow, l.shadow, f.style.Float("shadow_alpha"), offset)
		if edged.Hollow = l.face[3]*f.style.Float("alpha") < 1; edged.Grow > 0 {
			layer(edged, l.outline, f.style.Float("outline_alpha"), raster.Point{})
		}
	}
	layer(style, l.face, f.style.Float("alpha"), raster.Point{})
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
