// Package outline turns the visible pixels of an image into polygons: contours,
// convex hulls and convex pieces. It knows nothing of Defold's files.
//
// Polygons lie on pixel corners, with the origin at the image's centre and y up.
// Products that are added are wrapped in float64(), as in package geom.
package outline

import (
	"image"
	"slices"
)

// Mask says which pixels of an image are visible. Its rows run from the top.
type Mask struct {
	Width, Height int
	cells         []uint8 // with an empty border of one, so that a neighbour always exists
}

const (
	empty uint8 = iota
	visible
)

// NewMask makes a mask with nothing visible.
func NewMask(width, height int) *Mask {
	return &Mask{width, height, make([]uint8, (width+2)*(height+2))}
}

// FromImage marks the pixels whose alpha, from 0 to 255, is at least the threshold.
func FromImage(picture image.Image, threshold uint8) *Mask {
	bounds := picture.Bounds()
	m := NewMask(bounds.Dx(), bounds.Dy())
	direct, isDirect := picture.(*image.NRGBA)
	for y := range m.Height {
		row := m.row(y)
		if isDirect {
			pixels := direct.Pix[direct.PixOffset(bounds.Min.X, bounds.Min.Y+y):]
			for x := range row {
				if pixels[4*x+3] >= threshold {
					row[x] = visible
				}
			}
			continue
		}
		alpha := alphaOf(picture)
		for x := range row {
			if alpha(bounds.Min.X+x, bounds.Min.Y+y) >= threshold {
				row[x] = visible
			}
		}
	}
	return m
}

func alphaOf(picture image.Image) func(x, y int) uint8 {
	switch p := picture.(type) {
	case *image.Gray, *image.Gray16, *image.YCbCr, *image.CMYK:
		return func(int, int) uint8 { return 255 }
	case image.RGBA64Image: // spares an allocation for each pixel
		return func(x, y int) uint8 { return uint8(p.RGBA64At(x, y).A >> 8) }
	}
	return func(x, y int) uint8 {
		_, _, _, a := picture.At(x, y).RGBA()
		return uint8(a >> 8)
	}
}

func (m *Mask) stride() int        { return m.Width + 2 }
func (m *Mask) index(x, y int) int { return (y+1)*m.stride() + x + 1 }
func (m *Mask) row(y int) []uint8  { return m.cells[m.index(0, y):][:m.Width] }

// Visible reports whether a pixel is visible. It may lie one step outside the image.
func (m *Mask) Visible(x, y int) bool { return m.cells[m.index(x, y)] == visible }

// Show makes a pixel visible.
func (m *Mask) Show(x, y int) { m.cells[m.index(x, y)] = visible }

// Empty reports whether no pixel is visible.
func (m *Mask) Empty() bool { return !slices.Contains(m.cells, visible) }

// Full reports whether every pixel is visible.
func (m *Mask) Full() bool {
	for y := range m.Height {
		if slices.Contains(m.row(y), empty) {
			return false
		}
	}
	return true
}

// extent returns the columns from a row's first visible pixel to just past its last.
func (m *Mask) extent(y int) (start, end int, found bool) {
	row := m.row(y)
	if start = slices.Index(row, visible); start < 0 {
		return 0, 0, false
	}
	for end = len(row); row[end-1] != visible; {
		end--
	}
	return start, end, true
}

// Bounds returns the smallest rectangle of pixels that holds the visible ones.
func (m *Mask) Bounds() (bounds image.Rectangle) {
	for y := range m.Height {
		if start, end, found := m.extent(y); found {
			bounds = bounds.Union(image.Rect(start, y, end, y+1))
		}
	}
	return bounds
}

// Corner returns where a pixel's top left corner lies.
func (m *Mask) Corner(pixel image.Point) Point {
	return Point{float64(2*pixel.X-m.Width) / 2, float64(m.Height-2*pixel.Y) / 2}
}

// DropSpecks erases each island, and fills each hole, of fewer pixels than area.
// Pixels that touch at a corner are one island, and so they close a hole.
func (m *Mask) DropSpecks(area int) {
	if area <= 1 {
		return
	}
	s := m.stride()
	m.flipSmall(visible, area, []int{-1, 1, -s, s, -s - 1, -s + 1, s - 1, s + 1})
	m.flipSmall(empty, area, []int{-1, 1, -s, s})
}

// flipSmall inverts the small regions of one value. The region of the border is the outside, and stays.
func (m *Mask) flipSmall(value uint8, area int, neighbours []int) {
	const seen = 2
	var region, front, next []int
	for start := range m.cells {
		if m.cells[start] != value {
			continue
		}
		m.cells[start] |= seen
		region, front = region[:0], append(front[:0], start)
		for len(front) > 0 {
			if len(region) < area {
				region = append(region, front...)
			}
			next = next[:0]
			for _, cell := range front {
				for _, step := range neighbours {
					if n := cell + step; n >= 0 && n < len(m.cells) && m.cells[n] == value {
						m.cells[n] |= seen
						next = append(next, n)
					}
				}
			}
			front, next = next, front
		}
		if len(region) < area && start != 0 {
			for _, cell := range region {
				m.cells[cell] ^= visible
			}
		}
	}
	for i := range m.cells {
		m.cells[i] &^= seen
	}
}

// bridged returns a copy in which pixels that touch only at a corner are joined by a third.
func (m *Mask) bridged() *Mask {
	joined := &Mask{m.Width, m.Height, slices.Clone(m.cells)}
	for y := 1; y < m.Height; y++ {
		above, row := m.row(y-1), m.row(y)
		for x := 1; x < m.Width; x++ {
			if row[x-1] != row[x] && above[x-1] == row[x] && above[x] == row[x-1] {
				joined.Show(x-1, y)
				joined.Show(x, y)
			}
		}
	}
	return joined
}
