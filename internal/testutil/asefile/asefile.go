// Package asefile writes Aseprite files for tests.
package asefile

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"slices"
)

// File is a sprite. Its depth is 32 bits unless another is given.
type File struct {
	Width, Height, Depth int
	BlendGroups          bool
	ClearIndex           byte
	Frames               []Frame
}

// Frame is a duration in milliseconds, and chunks.
type Frame struct {
	Duration int
	Chunks   [][]byte
}

// NewFrame makes a frame.
func NewFrame(duration int, chunks ...[]byte) Frame { return Frame{duration, chunks} }

// Bytes returns the file.
func (f File) Bytes() []byte {
	flags := 1
	if f.BlendGroups {
		flags |= 2
	}
	out := slices.Concat(words(0xA5E0, len(f.Frames), f.Width, f.Height, cmp.Or(f.Depth, 32), flags, 0, 100),
		make([]byte, 8), []byte{f.ClearIndex}, make([]byte, 99))
	for _, frame := range f.Frames {
		n := len(frame.Chunks)
		out = append(out, sized(words(0xF1FA, n, frame.Duration, 0, n, 0), slices.Concat(frame.Chunks...))...)
	}
	return sized(out)
}

// Layer is a layer, a group, or with Tilemap a layer that uses tile set 0. An Opacity of 0 is stored as 255.
type Layer struct {
	Name                                          string
	Group, Tilemap, Hidden, Background, Reference bool
	Level, Mode                                   int
	Opacity                                       byte
}

// Chunk returns the layer's chunk.
func (l Layer) Chunk() []byte {
	flags := bit(!l.Hidden, 1) | bit(l.Background, 8) | bit(l.Reference, 64)
	return Chunk(0x2004, words(flags, bit(l.Group, 1)|bit(l.Tilemap, 2), l.Level, 0, 0, l.Mode),
		[]byte{cmp.Or(l.Opacity, 255), 0, 0, 0}, text(l.Name), make([]byte, bit(l.Tilemap, 4)))
}

// Cel places something on a layer. An Opacity of 0 is stored as 255.
type Cel struct {
	Layer, X, Y, Z int
	Opacity        byte
}

func (c Cel) chunk(kind int, data ...[]byte) []byte {
	return Chunk(0x2005, words(c.Layer, c.X, c.Y), []byte{cmp.Or(c.Opacity, 255)}, words(kind, c.Z), make([]byte, 5), slices.Concat(data...))
}

// Pixels returns the chunk of a compressed cel.
func (c Cel) Pixels(width, height int, pixels ...byte) []byte {
	return c.chunk(2, words(width, height), pack(pixels))
}

// Raw returns the chunk of a cel that is not compressed.
func (c Cel) Raw(width, height int, pixels ...byte) []byte {
	return c.chunk(0, words(width, height), pixels)
}

// Link returns the chunk of a cel that shows what its layer holds in an earlier frame.
func (c Cel) Link(frame int) []byte { return c.chunk(1, words(frame)) }

// The flips of a tile.
const (
	FlipX        = 1 << 31
	FlipY        = 1 << 30
	FlipDiagonal = 1 << 29
)

// Tiles returns the chunk of a cel of tiles.
func (c Cel) Tiles(width, height int, tiles ...uint32) []byte {
	return c.chunk(3, words(width, height, 32), dwords(FlipDiagonal-1, FlipX, FlipY, FlipDiagonal), make([]byte, 10), pack(dwords(tiles...)))
}

// Tileset returns the chunk of tile set 0. The pixels start with the empty tile.
func Tileset(count, width, height int, pixels ...byte) []byte {
	packed := pack(pixels)
	return Chunk(0x2023, dwords(0, 6, uint32(count)), words(width, height, 1), make([]byte, 14), text("tiles"), dwords(uint32(len(packed))), packed)
}

// Tag is a run of frames, counted from 0.
type Tag struct {
	Name                        string
	From, To, Direction, Repeat int
}

// Tags returns the chunk of tags.
func Tags(tags ...Tag) []byte {
	data := words(len(tags), 0, 0, 0, 0)
	for _, t := range tags {
		data = slices.Concat(data, words(t.From, t.To), []byte{byte(t.Direction)}, words(t.Repeat), make([]byte, 10), text(t.Name))
	}
	return Chunk(0x2018, data)
}

// Palette returns a chunk that sets colours from the first on, at four bytes each.
func Palette(first int, colours ...byte) []byte {
	end := uint32(first + len(colours)/4)
	data := dwords(end, uint32(first), end-1, 0, 0)
	for colour := range slices.Chunk(colours, 4) {
		data = slices.Concat(data, words(0), colour)
	}
	return Chunk(0x2019, data)
}

// Slice returns the chunk of a slice with no keys.
func Slice(name string) []byte { return Chunk(0x2022, dwords(0, 0, 0), text(name)) }

// UserData returns a chunk that attaches a note to what came before it.
func UserData(note string) []byte { return Chunk(0x2020, dwords(1), text(note)) }

// Chunk returns a chunk of any kind.
func Chunk(kind int, data ...[]byte) []byte { return sized(words(kind), slices.Concat(data...)) }

func sized(parts ...[]byte) []byte {
	data := slices.Concat(parts...)
	return append(dwords(uint32(len(data)+4)), data...)
}

func text(s string) []byte { return append(words(len(s)), s...) }

func words(values ...int) (out []byte) {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint16(out, uint16(v))
	}
	return out
}

func dwords(values ...uint32) (out []byte) {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, v)
	}
	return out
}

func bit(set bool, value int) int {
	if set {
		return value
	}
	return 0
}

func pack(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data) // A buffer takes every write.
	_ = w.Close()
	return out.Bytes()
}
