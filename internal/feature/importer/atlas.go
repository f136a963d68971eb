package importer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/schema/document"
)

// An atlas holds all that the sprites of a level show.
type atlas struct {
	draft
	output *output
	names  *idSet
	images map[string]string // the name of each, by its path
	plays  map[tileKey]string
}

func (b *builder) openAtlas() *atlas {
	if b.atlas == nil {
		b.atlas = &atlas{b.draft("atlas", "", nil), b.reserve(b.stem + "_sprites.atlas"), b.newIDSet(""), map[string]string{}, map[tileKey]string{}}
	}
	return b.atlas
}

func (b *builder) finishAtlas() {
	if b.atlas != nil {
		b.fill(b.atlas.output, b.atlas.bytes())
	}
}

// still returns the name under which the atlas has an image.
func (b *builder) still(image *bitmap) string {
	a, path := b.openAtlas(), b.imagePath(image)
	if a.images[path] == "" {
		own := document.Stem(path)
		name := a.names.assign(wish{name: own})[0]
		if a.images[path] = name; name == own {
			a.add("image", "", fields{}.text("image", path))
		} else { // An image is named after its file, so a second one of that name needs an animation.
			a.add("animation", name, fields{}.text("playback", "none"))
			a.addUnder(name, "image", "", fields{}.text("image", path))
		}
	}
	return a.images[path]
}

// animation returns the name of what a sprite plays to show a tile.
func (b *builder) animation(set *tileSet, id int) string {
	a, key := b.openAtlas(), tileKey{set, id}
	if a.plays[key] != "" {
		return a.plays[key]
	}
	details := cmp.Or(set.tiles[id], new(tileDetails))
	frames := slices.DeleteFunc(slices.Clone(details.frames), func(f frame) bool { return b.tileSize(set, f.tile).X == 0 })
	if len(frames) < len(details.frames) {
		b.omit(details.at, "the animation has frames that its tile set lacks, and plays without them")
	}
	if len(frames) < 2 {
		a.plays[key] = b.still(b.tileImage(set, append(frames, frame{tile: id})[0].tile))
		return a.plays[key]
	}
	fps, repeats, isClose := timing(durations(frames))
	if !isClose {
		b.omit(details.at, "an animation has one whole rate, so the lengths of these frames are rounded to fit %d a second", fps)
	}
	name := a.names.assign(wish{name: safeName(set.name, "tiles") + "_" + strconv.Itoa(id) + "_loop"})[0]
	a.add("animation", name, fields{}.numbers("fps", float64(fps)).text("playback", "loop_forward"))
	for i, f := range frames {
		for range repeats[i] {
			if b.countPart(details.at) {
				a.addUnder(name, "image", "", fields{}.text("image", b.imagePath(b.tileImage(set, f.tile))))
			}
		}
	}
	a.plays[key] = name
	return name
}
