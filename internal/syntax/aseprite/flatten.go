package aseprite

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// Frame returns a frame, counted from 0, with its visible layers flattened. Frames can be drawn at the same time.
func (s *Sprite) Frame(number int) *image.NRGBA {
	p := painter{s, s.frames[number], s.stacks(s.frames[number])}
	canvas := image.NewNRGBA(s.canvas())
	// The clear index shows its colour where there is a background.
	if s.depth == 1 && slices.ContainsFunc(s.Layers, func(l Layer) bool { return l.background && !l.Hidden }) {
		c := p.palette[s.clearIndex]
		for i := 0; i < len(canvas.Pix); i += 4 {
			store(canvas.Pix[i:], c)
		}
	}
	p.stack(canvas, -1)
	return canvas
}

// stacks returns the layers in the order of painting, for the canvas (-1) and for each group that is flattened apart.
func (s *Sprite) stacks(f frame) map[int][]int {
	stacks := map[int][]int{}
	place := make([]int, len(s.Layers))
	for i, l := range s.Layers {
		group := -1
		if s.blendGroup {
			group = l.parent
		}
		// Hidden layers count too when a z-index moves a cel.
		place[i] = len(stacks[group]) + f.cels[i].z
		if l.background {
			place[i] = -1 << 20
		}
		stacks[group] = append(stacks[group], i)
	}
	for _, stack := range stacks {
		slices.SortStableFunc(stack, func(a, b int) int {
			if place[a] != place[b] {
				return cmp.Compare(place[a], place[b])
			}
			return cmp.Compare(f.cels[a].z, f.cels[b].z)
		})
	}
	return stacks
}

type painter struct {
	*Sprite
	frame
	order map[int][]int
}

func (p painter) stack(canvas *image.NRGBA, group int) {
	for _, number := range p.order[group] {
		l := p.Layers[number]
		if c, ok := p.cels[number]; ok {
			p.cel(canvas, c, l.mode, times(c.opacity, l.opacity))
		} else if l.Group && p.blendGroup && !l.Hidden {
			apart := image.NewNRGBA(canvas.Rect)
			p.stack(apart, number)
			for i := 0; i < len(canvas.Pix); i += 4 {
				paint(canvas.Pix[i:], load(apart.Pix[i:]), l.mode, l.opacity)
			}
		}
	}
}

func (p painter) cel(canvas *image.NRGBA, c cel, mode blendMode, opacity int) {
	shown := c.bounds().Intersect(canvas.Rect)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			paint(canvas.Pix[canvas.PixOffset(x, y):], p.colourAt(c.content, x-c.at.X, y-c.at.Y), mode, opacity)
		}
	}
}

func (p painter) colourAt(c *content, x, y int) color.NRGBA {
	if c.tiles == nil {
		return p.colour(c.data[(y*c.size.X+x)*p.depth:])
	}
	size := c.tiles.size
	pixels, flips := c.tile(x/size.X, y/size.Y, p.depth)
	x, y = x%size.X, y%size.Y
	if flips&c.flipX != 0 {
		x = size.X - 1 - x
	}
	if flips&c.flipY != 0 {
		y = size.Y - 1 - y
	}
	if flips&c.flipDia != 0 {
		x, y = y, x
	}
	if pixels == nil || x >= size.X || y >= size.Y {
		return color.NRGBA{}
	}
	return p.colour(pixels[(y*size.X+x)*p.depth:])
}

func (p painter) colour(pixel []byte) color.NRGBA {
	switch {
	case p.depth == 4:
		return load(pixel)
	case p.depth == 2:
		return color.NRGBA{pixel[0], pixel[0], pixel[0], pixel[1]}
	case pixel[0] == p.clearIndex:
		return color.NRGBA{}
	}
	return p.palette[pixel[0]]
}

func paint(pixel []byte, source color.NRGBA, mode blendMode, opacity int) {
	if source.A != 0 {
		store(pixel, mode.blend(load(pixel), source, opacity))
	}
}

func load(pixel []byte) color.NRGBA { return color.NRGBA{pixel[0], pixel[1], pixel[2], pixel[3]} }

func store(pixel []byte, c color.NRGBA) { pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A }
