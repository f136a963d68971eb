package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/font"
)

// This file makes game objects, with their sprites and labels.

const hiddenSprite = "a sprite or label cannot start hidden, so the hidden one here is left out"

// sizes returns the size of a sprite's image, which is zero if there is none, and the size that it is shown at.
func (b *builder) sizes(s *sprite) (own, shown point) {
	if s.image != nil {
		own = pointOf(b.bounds(s.image).Size())
	} else {
		own = pointOf(b.tileSize(s.set, s.tile))
	}
	return own, cmp.Or(s.size, own)
}

func (b *builder) cornersOf(s *sprite) []point {
	_, size := b.sizes(s)
	if s.rotate90 {
		size.X, size.Y = size.Y, size.X
	}
	return rectangle(s.centre, size)
}

// scaleOf returns what stretches and flips a sprite's image, which must exist.
func (b *builder) scaleOf(s *sprite) point {
	own, shown := b.sizes(s)
	scale := point{X: shown.X / own.X, Y: shown.Y / own.Y}
	if s.flipH {
		scale.X = -scale.X
	}
	if s.flipV {
		scale.Y = -scale.Y
	}
	return scale
}

func (p pose) rotation() float64 {
	if p.rotate90 {
		return 90
	}
	return 0
}

// boxOf returns the box around what an object shows.
func (b *builder) boxOf(o *object) box {
	size := o.size
	if o.label == nil && b.now.Prototypes[o.class] == "" {
		size = point{}
	}
	shown := shape{points: rectangle(point{}, size)}
	if o.sprite != nil {
		shown.points = b.cornersOf(o.sprite)
	}
	return boxAround(shown.moved(func(p point) point { return turned(p, o.rotation).Plus(o.position) }).points)
}

func upwards(p point) point { return point{X: p.X, Y: -p.Y} }

func (b *builder) addObject(f *floor, id string, o *object, z float64) {
	if b.fail(nil) {
		return
	}
	if o.class != "" {
		b.classes[o.class] = true
	}
	if path := b.now.Prototypes[o.class]; path != "" {
		b.addInstance(f, id, o, z, path)
		return
	}
	b.addGameObject(f.id, id, o.at, fields{}.placed(b.local(f, o.position), z, o.rotation, unscaled()))
	b.omitProperties(o)
	if hidden := f.hidden || o.hidden; hidden && (o.sprite != nil || o.label != nil) {
		b.omit(o.at, hiddenSprite)
	} else if o.sprite != nil {
		b.addSprite(f, id+"#sprite", o.sprite, upwards(o.sprite.centre), 0, o.at)
	} else if o.label != nil {
		b.addLabel(f, id+"#label", o)
	}
	b.addBodies(id, slices.Concat(o.shapes, b.shapesOfSprite(o.sprite)), o.at)
}

func (b *builder) shapesOfSprite(s *sprite) (shapes []shape) {
	if s == nil || s.set == nil || b.tileSize(s.set, s.tile).X == 0 {
		return nil
	}
	own, _ := b.sizes(s)
	scale := b.scaleOf(s)
	for _, shape := range s.set.shapesOf(s.tile) {
		shapes = append(shapes, shape.moved(func(p point) point {
			return turned(point{X: (p.X - own.X/2) * scale.X, Y: (p.Y - own.Y/2) * scale.Y}, s.rotation()).Plus(s.centre)
		}))
	}
	return shapes
}

func (b *builder) addSprite(f *floor, address string, s *sprite, position point, z float64, at place) {
	if own, _ := b.sizes(s); own.X == 0 {
		b.omit(at, "the tile set %q lacks the tile that this shows, so it has no sprite", s.set.name)
		return
	}
	if !b.countPart(at) {
		return
	}
	var name string
	if s.image != nil {
		name = b.still(s.image)
	} else {
		name = b.animation(s.set, s.tile)
	}
	given := b.look(f, s.fade).text("texture", b.resource(b.atlas.output.name)).text("default_animation", name)
	b.collection.add("sprite", address, given.placed(position, z, s.rotation(), b.scaleOf(s)))
}

func (b *builder) addLabel(f *floor, address string, o *object) {
	const builtInHeight = 14
	l, text := o.label, o.label.text
	if font.Visible(text, b.project.Release()) != text { // It would be read as markup.
		text = strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(text)
	}
	ink := l.colour
	for i, channel := range cmp.Or(f.tint, white()) {
		ink[i] = math.Round(ink[i]*channel*1000) / 1000
	}
	var pivot point
	if side := l.pivot; side != "center" {
		pivot.X = o.size.X / 2 * float64(strings.Count(side, "e")-strings.Count(side, "w"))
		pivot.Y = o.size.Y / 2 * float64(strings.Count(side, "n")-strings.Count(side, "s"))
	}
	scale := max(l.height, 1) / builtInHeight
	given := fields{}.text("text", text).numbers("color", ink[:]...).text("pivot", l.pivot).numbers("size", o.size.X/scale, o.size.Y/scale)
	if l.wraps {
		given = given.text("line_break", "true")
	}
	b.collection.add("label", address, given.placed(pivot, 0, 0, point{X: scale, Y: scale}))
}
