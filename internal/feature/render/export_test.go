package render

import "github.com/refold/refold/internal/feature/render/raster"

// ContentAlone returns the picture without its captions and markers, on a colour that content is unlikely to have.
func (p Picture) ContentAlone() *Picture {
	p.overlay, p.background = nil, raster.Colour{0.3, 0.7, 0.45, 1}
	return &p
}
