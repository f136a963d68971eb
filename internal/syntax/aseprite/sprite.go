// Package aseprite reads .aseprite and .ase files, and flattens their frames as Aseprite shows them.
package aseprite

import (
	"fmt"
	"image"
	"image/color"
)

// The limits on a file. One that passes any of them is refused before the work is done.
const (
	MaxSide     = 16384     // the width or height of the canvas
	MaxFrames   = 4096      // frames in the file
	MaxPixels   = 1 << 28   // the pixels of all flattened frames together
	MaxUnpacked = 512 << 20 // bytes of cels and tiles after decompression
	MaxPainted  = 1 << 30   // the pixels painted, counting every layer of every frame
	MaxNesting  = 32        // groups within groups
)

// Sprite is a file that was read whole, so that every frame can be drawn.
type Sprite struct {
	Width, Height           int
	PixelWidth, PixelHeight int   // the shape of a pixel, usually 1 by 1
	Durations               []int // of each frame, in milliseconds
	Layers                  []Layer
	Tags                    []Tag
	Slices                  []string // their names
	UserData                []string // what carries text or properties, such as `tag "run"`
	ColourProfile           bool     // the colours are not meant as plain sRGB

	depth      int // bytes for a pixel
	clearIndex byte
	blendGroup bool // a group is flattened first, and has an opacity and a blend mode
	frames     []frame
}

// Layer is a layer or a group. The first is the lowest, and a group comes before what it holds.
type Layer struct {
	Name      string
	Group     bool
	Hidden    bool // itself, or through a group
	Reference bool // a picture to draw from, which is no part of the sprite

	background bool
	level      int
	parent     int // -1 outside any group
	mode       blendMode
	opacity    int
	tilemap    bool
	tileset    uint32
}

// Direction is the order in which a tag plays its frames.
type Direction int

// The directions, as the file numbers them.
const (
	Forward Direction = iota
	Reverse
	PingPong
	PingPongReverse
)

// Tag names a run of frames.
type Tag struct {
	Name      string
	From, To  int // counted from 0, and both included
	Direction Direction
	Repeat    int // 0 is forever; each way of a ping-pong counts as one
}

// Error is a fault in a file, with the byte at which it was found.
type Error struct {
	Offset int
	Cause  string
}

func (e *Error) Error() string { return fmt.Sprintf("byte %d: %s", e.Offset, e.Cause) }

type frame struct {
	cels    map[int]cel // by layer; layers that are not shown have none
	palette *palette
}

type palette [256]color.NRGBA

// A cel is what one layer holds in one frame.
type cel struct {
	at         image.Point
	opacity, z int
	*content   // which linked cels share
}

// A content is pixels, or a grid of tiles when it has a tile set.
type content struct {
	size                      image.Point // in pixels or in tiles
	data                      []byte
	tiles                     *tileset
	id, flipX, flipY, flipDia uint32 // the bits of a tile that mean each
}

type tileset struct {
	name     string
	size     image.Point
	count    int
	pixels   []byte // the tiles, one below the other
	external bool
	zeroUsed bool // tile 0 is a picture, and the empty tile has every bit set
}

func (c cel) bounds() image.Rectangle {
	size := c.size
	if c.tiles != nil {
		// A side is capped so that it cannot overflow; no canvas reaches that far.
		size.X = int(min(int64(size.X)*int64(c.tiles.size.X), 1<<20))
		size.Y = int(min(int64(size.Y)*int64(c.tiles.size.Y), 1<<20))
	}
	return image.Rectangle{c.at, c.at.Add(size)}
}

func (s *Sprite) canvas() image.Rectangle { return image.Rect(0, 0, s.Width, s.Height) }
