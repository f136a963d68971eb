package tiles

import (
	"cmp"
	"image"

	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Sheet is how a tile source cuts its image.
type Sheet struct {
	Columns, Rows   int
	TileSize        image.Point
	ImageSize       image.Point
	margin, spacing int
}

// ImagePath returns the image that a tile source is cut from: its own or, without one, its collision image.
func ImagePath(source document.Node) string {
	return cmp.Or(source.String("image"), source.String("collision"))
}

// ReadSheet measures a tile source from the header of its image.
func ReadSheet(p *project.Project, source document.Node) (Sheet, error) {
	f, err := p.Open(ImagePath(source))
	if err != nil {
		return Sheet{}, err
	}
	size, err := picture.Size(f)
	return Cut(source, size), err
}

// Cut lays a tile source over an image of that size. With no positive tile size, it has no tiles.
func Cut(source document.Node, size image.Point) Sheet {
	s := Sheet{
		TileSize: image.Pt(source.Int("tile_width"), source.Int("tile_height")), ImageSize: size,
		margin: max(source.Int("tile_margin"), 0), spacing: max(source.Int("tile_spacing"), 0),
	}
	if s.TileSize.X > 0 && s.TileSize.Y > 0 {
		s.Columns, s.Rows = (size.X+s.spacing)/s.step().X, (size.Y+s.spacing)/s.step().Y
	}
	return s
}

// step is the distance between tiles. Each has the margin on all sides; spacing is only between them.
func (s Sheet) step() image.Point {
	gap := 2*s.margin + s.spacing
	return s.TileSize.Add(image.Pt(gap, gap))
}

// Count returns the number of tiles.
func (s Sheet) Count() int { return s.Columns * s.Rows }

// Bounds returns the pixels of a tile, counted from 0. It is empty for a tile that the sheet lacks.
func (s Sheet) Bounds(tile int) image.Rectangle {
	if tile < 0 || tile >= s.Count() {
		return image.Rectangle{}
	}
	corner := image.Pt(s.margin+tile%s.Columns*s.step().X, s.margin+tile/s.Columns*s.step().Y)
	return image.Rectangle{Min: corner, Max: corner.Add(s.TileSize)}
}
