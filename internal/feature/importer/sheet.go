package importer

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
)

// This file makes tile sources of tile sets. They depend on the set alone, so that levels can share them.

// maxSheetTiles is what the engine's cells can number.
const maxSheetTiles = 1<<16 - 1

type tileKey struct {
	set *tileSet
	id  int
}

// measure counts the columns and rows of a set that has one image.
func (j *job) measure(set *tileSet) {
	if set.image == nil || set.columns > 0 {
		return
	}
	room := j.bounds(set.image).Size().Add(image.Pt(set.spacing-set.margin, set.spacing-set.margin))
	set.columns, set.rows = max(room.X/(set.size.X+set.spacing), 0), max(room.Y/(set.size.Y+set.spacing), 0)
}

// tileSize returns the size of a tile's image, which is zero if the set has no such tile.
func (j *job) tileSize(set *tileSet, id int) image.Point {
	if j.measure(set); set.image != nil && id >= 0 && id < set.columns*set.rows {
		return set.size
	}
	if details := set.tiles[id]; set.image == nil && details != nil && details.image != nil {
		return j.bounds(details.image).Size()
	}
	return image.Point{}
}

// tileImage returns the image of a tile that the set has.
func (j *job) tileImage(set *tileSet, id int) *bitmap {
	if set.image == nil {
		return set.tiles[id].image
	}
	key := tileKey{set, id}
	if j.cut[key] == nil {
		cut := *set.image
		corner := j.bounds(set.image).Min.Add(image.Pt(set.margin+id%set.columns*(set.size.X+set.spacing), set.margin+id/set.columns*(set.size.Y+set.spacing)))
		cut.name, cut.origin = fmt.Sprintf("%.40s_%d", safeName(set.name, "tiles"), id), set.origin+"-"+strconv.Itoa(id)
		cut.part = image.Rectangle{Min: corner, Max: corner.Add(set.size)}
		j.cut[key] = &cut
	}
	return j.cut[key]
}

type sheetKey struct {
	set  *tileSet
	size image.Point
}

// A sheet is a tile source: all of a set that has one image, or the tiles of one size from a collection.
type sheet struct {
	sheetKey
	name, origin  string
	path          string
	ids           []int       // in the set, of each tile here
	numbers       map[int]int // the reverse
	columns, rows int
	margin        int // around each tile
	spacing       int
	imageSize     image.Point
}

func (s *sheet) corner(number int) image.Point {
	gap := 2*s.margin + s.spacing
	return image.Pt(s.margin+number%s.columns*(s.size.X+gap), s.margin+number/s.columns*(s.size.Y+gap))
}

func (j *job) sheetOf(set *tileSet, size image.Point) *sheet {
	key := sheetKey{set, size}
	if s := j.sheets[key]; s != nil {
		return s
	}
	s := &sheet{sheetKey: key, name: safeName(set.name, "tiles"), origin: set.origin, numbers: map[int]int{}}
	if j.sheets[key] = s; j.fail(j.listTiles(s)) {
		return s
	}
	given := fields{}.text("image", j.sheetImage(s)).numbers("tile_width", float64(size.X)).numbers("tile_height", float64(size.Y)).
		numbers("tile_margin", float64(s.margin)).numbers("tile_spacing", float64(s.spacing))
	d := j.draft("tilesource", "", given)
	j.addTileCollision(s, d)
	j.addTileAnimations(s, d)
	s.path = j.add(s.name+".tilesource", s.origin, d.bytes())
	return s
}

func (j *job) listTiles(s *sheet) error {
	set := s.set
	if set.image != nil {
		s.columns, s.rows = set.columns, set.rows
		for id := range min(s.columns*s.rows, maxSheetTiles+1) {
			s.ids = append(s.ids, id)
		}
	} else {
		s.ids = slices.DeleteFunc(slices.Sorted(maps.Keys(set.tiles)), func(id int) bool { return j.tileSize(set, id) != s.size })
		s.columns = min(len(s.ids), max(2048/s.size.X, 1))
		s.rows = (len(s.ids) + s.columns - 1) / max(s.columns, 1)
		suffix := fmt.Sprintf("_%dx%d", s.size.X, s.size.Y)
		s.name, s.origin = s.name+suffix, s.origin+suffix
	}
	if len(s.ids) > maxSheetTiles {
		return j.errorAt(set.at, "the tile set %q has more than %d tiles, the most that a tilemap can number", set.name, maxSheetTiles)
	}
	for number, id := range s.ids {
		s.numbers[id] = number
	}
	return nil
}

// sheetImage uses the set's own image if Defold would cut it into the same tiles. Otherwise it packs them anew.
func (j *job) sheetImage(s *sheet) string {
	if set := s.set; set.image != nil {
		// Defold's margin surrounds each tile, and so takes from the spacing.
		size, spacing := j.bounds(set.image).Size(), set.spacing-2*set.margin
		if spacing >= 0 && (size.X+spacing)/(s.size.X+set.spacing) == s.columns && (size.Y+spacing)/(s.size.Y+set.spacing) == s.rows {
			s.margin, s.spacing, s.imageSize = set.margin, spacing, size
			return j.imagePath(set.image)
		}
	}
	s.imageSize = image.Pt(s.columns*s.size.X, s.rows*s.size.Y)
	packed := j.newPixels(s.imageSize)
	for number, id := range s.ids {
		j.paint(packed, s.corner(number), j.tileImage(s.set, id))
	}
	return j.imagePath(&bitmap{name: s.name, origin: s.origin, pixels: packed})
}

// addTileAnimations adds those that a tile source can hold: even runs of neighbouring tiles.
func (j *job) addTileAnimations(s *sheet, d draft) {
	for _, id := range s.ids {
		frames := cmp.Or(s.set.tiles[id], new(tileDetails)).frames
		if len(frames) < 2 {
			continue
		}
		first := s.numbers[frames[0].tile]
		fps, repeats, isClose := timing(durations(frames))
		for i, f := range frames {
			number, has := s.numbers[f.tile]
			isClose = isClose && has && number == first+i && repeats[i] == 1
		}
		if isClose {
			d.add("animation", "tile_"+strconv.Itoa(s.numbers[id]), fields{}.numbers("start_tile", float64(first+1)).
				numbers("end_tile", float64(first+len(frames))).numbers("fps", float64(fps)).text("playback", "loop_forward"))
		}
	}
}
