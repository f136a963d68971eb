package aseprite

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
)

const (
	fileMagic  = 0xA5E0
	frameMagic = 0xF1FA

	chunkOldPalette    = 0x0004
	chunkOldestPalette = 0x0011
	chunkLayer         = 0x2004
	chunkCel           = 0x2005
	chunkProfile       = 0x2007
	chunkTags          = 0x2018
	chunkPalette       = 0x2019
	chunkUserData      = 0x2020
	chunkSlice         = 0x2022
	chunkTileset       = 0x2023
)

// A reader holds what is needed only while a file is read.
type reader struct {
	*Sprite
	layerOpacity      bool // older files store none
	newPalette        bool // a palette chunk of the newer kind was met, which makes the old ones void
	oldPalette        bool
	tilesets          map[uint32]*tileset
	groups            []int    // the groups around the next layer
	owners            []string // what the next user data chunks describe; the last stands for any more
	unpacked, painted int64
}

// Read reads a file. A fault is an *Error.
func Read(file []byte) (*Sprite, error) {
	var err error
	c := &cursor{file: file, end: len(file), what: "the file", err: &err}
	r := reader{Sprite: &Sprite{}, tilesets: map[uint32]*tileset{}}
	count, speed := r.header(c)
	for i := 0; i < count && c.ok(); i++ {
		r.frame(c.part(fmt.Sprintf("frame %d", i+1), 16), count, speed)
	}
	r.countGroups(c)
	r.keepOldModes()
	if err != nil {
		return nil, err
	}
	return r.Sprite, nil
}

func (r *reader) header(c *cursor) (frames, speed int) {
	c.take(4)
	if c.word() != fileMagic {
		c.fail(4, "this is not an Aseprite file: its magic number is missing")
	}
	frames, r.Width, r.Height = c.word(), c.word(), c.word()
	bits, flags := c.word(), c.dword()
	r.depth, r.layerOpacity, r.blendGroup = bits/8, flags&1 != 0, flags&2 != 0
	speed = c.word()
	c.take(8)
	r.clearIndex = c.byte()
	c.take(5)
	if r.PixelWidth, r.PixelHeight = int(c.byte()), int(c.byte()); r.PixelWidth == 0 || r.PixelHeight == 0 {
		r.PixelWidth, r.PixelHeight = 1, 1
	}
	c.take(92)
	switch {
	case frames == 0 || frames > MaxFrames:
		c.fail(6, "the file has %d frames; it must have 1 to %d", frames, MaxFrames)
	case min(r.Width, r.Height) == 0 || max(r.Width, r.Height) > MaxSide:
		c.fail(8, "the canvas is %dx%d; each side must be 1 to %d pixels", r.Width, r.Height, MaxSide)
	case int64(frames)*int64(r.Width*r.Height) > MaxPixels:
		c.fail(6, "%d frames of %dx%d are over the limit of %d pixels", frames, r.Width, r.Height, MaxPixels)
	case bits != 8 && bits != 16 && bits != 32:
		c.fail(12, "the colour depth is %d bits; it must be 8, 16 or 32", bits)
	}
	return frames, speed
}

func (r *reader) frame(c *cursor, frames, speed int) {
	if at := c.at; c.word() != frameMagic {
		c.fail(at, "%s is corrupt: its magic number is missing", c.what)
	}
	few, duration := uint32(c.word()), c.word()
	c.take(2)
	chunks := cmp.Or(c.dword(), few)
	// Aseprite shows no frame for less than a millisecond.
	r.Durations = append(r.Durations, cmp.Or(duration, speed, 1))
	next := frame{cels: map[int]cel{}, palette: &palette{}}
	if len(r.frames) > 0 {
		*next.palette = *r.frames[len(r.frames)-1].palette
	}
	r.frames = append(r.frames, next)
	for ; chunks > 0 && c.ok(); chunks-- {
		r.chunk(c.part("a chunk of "+c.what, 6), next.palette, frames)
	}
}

func (r *reader) chunk(c *cursor, colours *palette, frames int) {
	start := c.at - 4
	switch kind := c.word(); kind {
	case chunkOldPalette, chunkOldestPalette:
		if r.oldPalette = true; !r.newPalette {
			colours.readOld(c, kind == chunkOldestPalette)
		}
		r.owners = []string{"the sprite"}
	case chunkPalette:
		r.newPalette = true
		colours.read(c, start)
		r.owners = []string{"the sprite"}
	case chunkLayer:
		r.layer(c, start)
	case chunkCel:
		r.cel(c, start)
	case chunkTileset:
		r.tileset(c, start)
	case chunkTags:
		r.tags(c, frames)
	case chunkSlice:
		c.take(12)
		name := c.text()
		r.Slices, r.owners = append(r.Slices, name), []string{fmt.Sprintf("slice %q", name)}
	case chunkProfile:
		const embedded, fixedGamma = 2, 1
		profile, flags := c.word(), c.word()
		r.ColourProfile = profile == embedded || flags&fixedGamma != 0
	case chunkUserData:
		r.userData(c)
	}
}

func (r *reader) layer(c *cursor, start int) {
	const visible, background, reference = 1, 8, 64
	const group, tilemap = 1, 2
	flags, kind, level := c.word(), c.word(), c.word()
	c.take(4)
	l := Layer{
		Group: kind == group, Hidden: flags&visible == 0, Reference: flags&reference != 0,
		background: flags&background != 0, tilemap: kind == tilemap, level: level, parent: -1,
		mode: blendMode(c.word()), opacity: int(c.byte()),
	}
	c.take(3)
	l.Name = c.text()
	if l.tilemap {
		l.tileset = c.dword()
	}
	if l.background || l.Group && !r.blendGroup {
		l.mode, l.opacity = normal, 255
	} else if !r.layerOpacity {
		l.opacity = 255
	}
	switch {
	case kind > tilemap:
		c.fail(start, "layer %q is of the unknown type %d", l.Name, kind)
	case l.mode > divide:
		c.fail(start, "layer %q has the unknown blend mode %d", l.Name, l.mode)
	case level > MaxNesting:
		c.fail(start, "layer %q lies in more than %d groups", l.Name, MaxNesting)
	case len(r.Layers) > 0xFFFF:
		c.fail(start, "there are more layers than a cel can name")
	}
	// Aseprite has written levels that skip a step, and puts such a layer in the nearest group.
	r.groups = slices.DeleteFunc(r.groups, func(g int) bool { return r.Layers[g].level >= level })
	if len(r.groups) > 0 {
		l.parent = r.groups[len(r.groups)-1]
		l.Hidden = l.Hidden || r.Layers[l.parent].Hidden
	}
	if l.Group {
		r.groups = append(r.groups, len(r.Layers))
	}
	r.Layers, r.owners = append(r.Layers, l), []string{fmt.Sprintf("layer %q", l.Name)}
}

// keepOldModes gives a file from an old release that release's blending. A file states no version,
// but only releases before 1.3.5 wrote both kinds of palette.
func (r *reader) keepOldModes() {
	for i, l := range r.Layers {
		if r.oldPalette && r.newPalette && (l.mode == hue || l.mode == saturation) {
			r.Layers[i].mode += oldHue - hue
		}
	}
}

// countGroups holds groups that are flattened apart to the limits: each takes a canvas of its own.
func (r *reader) countGroups(c *cursor) {
	var deepest int64
	canvas := int64(r.Width * r.Height)
	for _, l := range r.Layers {
		if r.blendGroup && l.Group && !l.Hidden {
			deepest = max(deepest, int64(l.level)+1)
			r.countPainted(c, 0, canvas*int64(len(r.frames)))
		}
	}
	r.countUnpacked(c, 0, deepest*canvas*4)
}

func (r *reader) tags(c *cursor, frames int) {
	count := c.word()
	c.take(8)
	r.owners = nil
	for ; count > 0 && c.ok(); count-- {
		start := c.at
		t := Tag{From: c.word(), To: c.word(), Direction: Direction(c.byte()), Repeat: c.word()}
		c.take(10)
		t.Name = c.text()
		// A tag can outlive the last frames that it covered; Aseprite plays those that are left.
		t.To = min(t.To, frames-1)
		if t.From > t.To {
			c.fail(start, "tag %q starts at frame %d, after its last frame, %d", t.Name, t.From+1, t.To+1)
		} else if t.Direction > PingPongReverse {
			c.fail(start, "tag %q has the unknown direction %d", t.Name, t.Direction)
		}
		r.Tags, r.owners = append(r.Tags, t), append(r.owners, fmt.Sprintf("tag %q", t.Name))
	}
}

func (r *reader) userData(c *cursor) {
	const hasText, hasProperties = 1, 4
	if len(r.owners) == 0 {
		return
	}
	owner, flags := r.owners[0], c.dword()
	if len(r.owners) > 1 {
		r.owners = r.owners[1:]
	}
	said := len(r.UserData) > 0 && r.UserData[len(r.UserData)-1] == owner
	if (flags&hasText != 0 && c.text() != "" || flags&hasProperties != 0) && !said {
		r.UserData = append(r.UserData, owner)
	}
}

func (p *palette) read(c *cursor, start int) {
	c.take(4)
	first, last := c.dword(), c.dword()
	c.take(8)
	if first > last {
		c.fail(start, "the palette runs from colour %d back to colour %d", first, last)
	}
	for i := first; i <= last && c.ok(); i++ {
		named := c.word()&1 != 0
		colour := color.NRGBA{c.byte(), c.byte(), c.byte(), c.byte()}
		if named {
			c.text()
		}
		if i < uint32(len(p)) {
			p[i] = colour
		}
	}
}

func (p *palette) readOld(c *cursor, sixBits bool) {
	channel := func() byte {
		v := c.byte()
		if sixBits {
			return v<<2 | v>>4
		}
		return v
	}
	first := 0
	for packets := c.word(); packets > 0 && c.ok(); packets-- {
		first += int(c.byte())
		for i := range cmp.Or(int(c.byte()), 256) {
			if colour := (color.NRGBA{channel(), channel(), channel(), 255}); first+i < len(p) {
				p[first+i] = colour
			}
		}
	}
}
