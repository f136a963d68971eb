package importer

import (
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/syntax/ldtk"
)

// This file converts the images and backgrounds of an LDtk project.

// background returns the sprites that show a level's picture: one, unless it repeats.
func (c *ldtkConverter) background(source *ldtk.Level) (sprites []sprite) {
	const mostCopies = 4096
	at, area := c.place(source.Place), source.BackgroundArea
	whole := func(n float64) int { return int(math.Round(n)) }
	crop := image.Rect(whole(area.Crop[0]), whole(area.Crop[1]), whole(area.Crop[0]+area.Crop[2]), whole(area.Crop[1]+area.Crop[3]))
	if crop.Empty() {
		c.omit(at, "the background image is cropped to less than a pixel, and is left out")
		return nil
	}
	bounds, step := image.Rect(0, 0, source.Width, source.Height), crop.Size()
	repeats := source.BackgroundFit == "Repeat"
	if repeats && int64(source.Width/step.X+2)*int64(source.Height/step.Y+2) > mostCopies {
		c.omit(at, "the background image is shown once, as it would take more than %d sprites to repeat it over the level", mostCopies)
		repeats = false
	}
	if !repeats {
		size := point{X: area.Crop[2] * area.Scale[0], Y: area.Crop[3] * area.Scale[1]}
		return []sprite{{image: c.picture(source.Background, crop, at), size: size, centre: size.Times(0.5).Plus(point{X: area.TopLeft[0], Y: area.TopLeft[1]})}}
	}
	// One copy lies at the pivot, and those at the level's edges are cut to fit.
	_, left := floorDivide(whole(source.BackgroundX*float64(source.Width-step.X)), step.X)
	_, top := floorDivide(whole(source.BackgroundY*float64(source.Height-step.Y)), step.Y)
	for y := top - step.Y; y < source.Height; y += step.Y {
		for x := left - step.X; x < source.Width; x += step.X {
			shift := image.Pt(x, y).Sub(crop.Min)
			if shown := crop.Add(shift).Intersect(bounds); !shown.Empty() {
				sprites = append(sprites, sprite{image: c.picture(source.Background, shown.Sub(shift), at), centre: pointOf(shown.Min.Add(shown.Max)).Times(0.5)})
			}
		}
	}
	return sprites
}

type ldtkPictureKey struct {
	path string
	part image.Rectangle
}

// picture returns an image, or a part of it.
func (c *ldtkConverter) picture(path string, part image.Rectangle, at place) *bitmap {
	key := ldtkPictureKey{path, part}
	if b := c.pictures[key]; b != nil {
		return b
	}
	b, err := c.bitmapAt(c.absolute(path))
	if err != nil {
		c.fail(c.errorAt(at, "the image cannot be used: %v", err))
		return &bitmap{pixels: c.newPixels(image.Point{})}
	}
	if b.at = at; !part.Empty() && part == c.bounds(b) {
		b = c.picture(path, image.Rectangle{}, at)
	} else if !part.Empty() {
		b.name = safeName(b.name, "image")
		b.name = strings.ToValidUTF8(b.name[:min(len(b.name), 32)], "") + "_" + strconv.Itoa(part.Min.X) + "_" + strconv.Itoa(part.Min.Y)
		b.part, b.origin = part, c.originOf(b.file, part.String())
	}
	c.pictures[key] = b
	return b
}
