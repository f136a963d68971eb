package importer

import (
	"slices"
	"strconv"
)

// This file makes a collection of a level: a game object for each layer, with the layer's objects as its children.

// Limits on one level.
const (
	maxTiles   = 1 << 22
	maxObjects = 25_000 // With room to spare, that is within what every release of the engine can have.
	maxParts   = 100_000
)

// A builder makes the files of one level.
type builder struct {
	*job
	level      *level
	stem       string // what its files' names start with
	collection draft
	ids        *idSet
	objectIDs  map[string]string // by key
	atlas      *atlas
	hulls      map[string]string // the paths of convex shapes, by their text

	objects, parts, tiles int
}

// A floor is a layer while it is built.
type floor struct {
	*layer
	id     string
	anchor point   // the position of its game object
	room   float64 // how much z it has
	ids    *idSet  // of the components of its game object
}

// addLevel makes NAME.collection and all that it needs.
func (j *job) addLevel(l *level) {
	b := &builder{job: j, level: l, stem: safeName(l.name, "level"), objectIDs: map[string]string{}, hulls: map[string]string{}}
	b.collection, b.ids = j.draft("collection", b.stem, nil), j.newIDSet(l.name+"/")
	b.ids.retireLast()
	var wishes []wish
	for _, layer := range l.layers { // Objects come first, as scripts name them.
		for _, o := range layer.objects {
			wishes = append(wishes, wish{o.key, b.nameFor(o)})
		}
	}
	for _, layer := range l.layers {
		wishes = append(wishes, wish{layer.key, safeName(layer.name, "layer")})
	}
	ids := b.ids.assign(wishes...)
	var renames []rename
	for i, w := range wishes {
		b.objectIDs[w.key] = ids[i]
		if old := j.last.IDs[b.ids.scope+w.key]; old != "" && old != ids[i] {
			renames = append(renames, rename{from: old, to: ids[i]})
		}
	}
	b.holdEditedTilemaps(renames)
	layerIDs, layerWishes, step := ids[len(ids)-len(l.layers):], wishes[len(ids)-len(l.layers):], stepFor(len(l.layers), 1)
	for i, layer := range l.layers {
		if j.fail(nil) {
			return
		}
		layer.key = layerWishes[i].key
		b.addLayer(&floor{layer: layer, id: layerIDs[i], room: step}, float64(i)*step, ids[:len(layer.objects)])
		ids = ids[len(layer.objects):]
	}
	b.finishAtlas()
	j.put(l.name+".collection", b.collection.bytes())
	j.outputs[len(j.outputs)-1].renames = append(b.dropsFor(renames), renames...)
	j.mostTiles = max(j.mostTiles, b.tiles)
}

func (b *builder) nameFor(o *object) string {
	fallback := "object"
	if s := o.sprite; s != nil && s.image != nil {
		fallback = safeName(s.image.name, fallback)
	} else if s != nil && s.set.image == nil && b.tileSize(s.set, s.tile).X > 0 {
		fallback = safeName(b.tileImage(s.set, s.tile).name, fallback)
	} else if s != nil {
		fallback = "tile" + strconv.Itoa(s.tile)
	}
	return safeName(o.name, safeName(o.class, fallback))
}

// local returns a point of a layer as its game object's children and components have it.
func (b *builder) local(f *floor, p point) point {
	return point{X: p.X + f.offset.X, Y: float64(b.level.height) - p.Y - f.offset.Y}.Minus(f.anchor)
}

func (b *builder) addLayer(f *floor, z float64, objectIDs []string) {
	// A layer of objects stays at the origin, so that their positions are those in the world.
	if len(f.tiles) > 0 {
		f.anchor = point{X: f.offset.X, Y: float64(b.level.height%f.grid.Y) - f.offset.Y}
	}
	f.ids = b.newIDSet(b.level.name + "/" + f.key + "#")
	b.addGameObject("", f.id, f.at, fields{}.placed(f.anchor, z, 0, unscaled()))

	grids, loose, under := b.sortTiles(f)
	boxes := make([]box, 0, len(f.sprites)+len(f.objects))
	for _, s := range f.sprites {
		boxes = append(boxes, boxAround(b.cornersOf(&s)))
	}
	for _, o := range f.objects {
		boxes = append(boxes, b.boxOf(o))
	}
	depths := b.stack(boxes, f.at)
	step := stepFor(under+slices.Max(append(depths, 0))+1, f.room)

	b.addTilemaps(f, grids, step)
	for _, t := range loose {
		b.addObject(f, b.ids.assign(wish{name: t.name})[0], t.object, float64(t.depth)*step)
	}
	for i, s := range f.sprites {
		if f.hidden {
			b.omit(f.at, hiddenSprite)
			break
		}
		b.addSprite(f, f.id+"#"+f.ids.assign(wish{name: "sprite"})[0], &s, b.local(f, s.centre), float64(under+depths[i])*step, f.at)
	}
	for i, o := range f.objects {
		b.addObject(f, objectIDs[i], o, float64(under+depths[len(f.sprites)+i])*step)
	}
}

func (b *builder) addGameObject(parent, id string, at place, given fields) {
	if b.objects++; b.objects > maxObjects {
		b.fail(b.errorAt(at, "the level needs more than %d game objects, the most that refold imports", maxObjects))
	}
	b.collection.addUnder(parent, "object", id, given)
}

// countPart bounds the components and shapes, which a few templates and tiles could multiply.
func (b *builder) countPart(at place) bool {
	if b.parts++; b.parts > maxParts {
		b.fail(b.errorAt(at, "the level needs more than %d sprites and collision shapes, the most that refold imports", maxParts))
	}
	return b.err == nil
}

// look returns the fields that tint and blend what a layer draws.
func (b *builder) look(f *floor, fade float64) (given fields) {
	if material := b.material(f.tint, fade); material != "" {
		given = given.text("material", material)
	}
	if f.blend != "" {
		given = given.text("blend_mode", f.blend)
	}
	return given
}
