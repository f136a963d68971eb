package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"io"
)

const (
	celRaw = iota
	celLinked
	celCompressed
	celTilemap
)

func (r *reader) cel(c *cursor, start int) {
	number := c.word()
	made := cel{at: image.Pt(c.short(), c.short()), opacity: int(c.byte())}
	kind := c.word()
	made.z = c.short()
	c.take(5)
	if number >= len(r.Layers) || r.Layers[number].Group {
		c.fail(start, "a cel belongs to layer %d, which is missing or is a group", number+1)
		return
	}
	l, now := r.Layers[number], len(r.frames)-1
	c.what = fmt.Sprintf("the cel of layer %q in frame %d", l.Name, now+1)
	r.owners = []string{c.what}
	if l.Hidden || l.Reference {
		return
	}
	switch kind {
	case celRaw, celCompressed:
		size := image.Pt(c.word(), c.word())
		length := int64(size.X) * int64(size.Y) * int64(r.depth)
		if kind == celRaw {
			made.content = &content{size: size, data: c.take(length)}
		} else {
			made.content = &content{size: size, data: r.unpack(c, c.rest(), length)}
		}
	case celLinked:
		other := c.word()
		if other < now {
			made.content = r.frames[other].cels[number].content
		}
		if made.content == nil {
			c.fail(start, "%s is linked to frame %d, which has no earlier cel of that layer", c.what, other+1)
		}
	case celTilemap:
		made.content = r.grid(c, start, l)
	default:
		c.fail(start, "%s is of the unknown type %d", c.what, kind)
	}
	if c.ok() {
		shown := made.bounds().Intersect(r.canvas())
		r.countPainted(c, start, int64(shown.Dx()*shown.Dy()))
		r.frames[now].cels[number] = made
	}
}

func (r *reader) grid(c *cursor, start int, l Layer) *content {
	g := &content{size: image.Pt(c.word(), c.word()), tiles: r.tilesets[l.tileset]}
	bits := c.word()
	g.id, g.flipX, g.flipY, g.flipDia = c.dword(), c.dword(), c.dword(), c.dword()
	c.take(10)
	switch {
	case !l.tilemap || g.tiles == nil:
		c.fail(start, "%s holds tiles, but the layer has no tile set", c.what)
	case g.tiles.external:
		c.fail(start, "%s uses the tile set %q, whose pictures lie in another file", c.what, g.tiles.name)
	case bits != 32:
		c.fail(start, "%s has %d bits for a tile; it must have 32", c.what, bits)
	}
	g.data = r.unpack(c, c.rest(), int64(g.size.X)*int64(g.size.Y)*4)
	return g
}

// tile returns the pixels and the flip bits of a cell. An empty cell, or one whose tile was deleted, has no pixels.
func (g *content) tile(column, row, depth int) (pixels []byte, flips uint32) {
	cell := binary.LittleEndian.Uint32(g.data[(row*g.size.X+column)*4:])
	id := cell & g.id
	if id == 0 && !g.tiles.zeroUsed || int64(id) >= int64(g.tiles.count) {
		return nil, 0
	}
	return g.tiles.pixels[int(id)*g.tiles.size.X*g.tiles.size.Y*depth:], cell
}

func (r *reader) tileset(c *cursor, start int) {
	const linked, included, zeroIsEmpty = 1, 2, 4
	id, flags, count := c.dword(), c.dword(), c.dword()
	t := &tileset{size: image.Pt(c.word(), c.word()), external: flags&included == 0, zeroUsed: flags&zeroIsEmpty == 0}
	c.take(16)
	t.name = c.text()
	c.what = fmt.Sprintf("tile set %q", t.name)
	r.owners = []string{c.what}
	if min(t.size.X, t.size.Y) == 0 || max(t.size.X, t.size.Y) > MaxSide {
		c.fail(start, "%s has tiles of %dx%d; each side must be 1 to %d pixels", c.what, t.size.X, t.size.Y, MaxSide)
		return
	}
	if flags&linked != 0 {
		c.take(8)
	}
	if !t.external && count > 0 {
		t.pixels = r.unpack(c, c.take(int64(c.dword())), int64(count)*int64(t.size.X*t.size.Y*r.depth))
		t.count = int(count)
	}
	r.tilesets[id] = t
}

// unpack decompresses the bytes that the cursor has just passed, which must give length bytes.
func (r *reader) unpack(c *cursor, packed []byte, length int64) []byte {
	start := c.at - len(packed)
	if r.countUnpacked(c, start, length); !c.ok() || length == 0 {
		return nil
	}
	// The buffer grows with what is really there, so a false size takes no memory.
	var out bytes.Buffer
	stream, err := zlib.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = out.ReadFrom(io.LimitReader(stream, length+1))
	}
	if err != nil {
		c.fail(start, "%s is corrupt: %v", c.what, err)
	} else if int64(out.Len()) != length {
		c.fail(start, "%s is corrupt: its data does not unpack to the %d bytes that its size needs", c.what, length)
	}
	return out.Bytes()
}

func (r *reader) countUnpacked(c *cursor, start int, length int64) {
	if r.unpacked += length; r.unpacked > MaxUnpacked {
		c.fail(start, "%s passes the limit of %d MiB of unpacked pixels", c.what, MaxUnpacked>>20)
	}
}

func (r *reader) countPainted(c *cursor, start int, pixels int64) {
	if r.painted += pixels; r.painted > MaxPainted {
		c.fail(start, "%s passes the limit of %d painted pixels, over all layers and frames", c.what, MaxPainted)
	}
}
