package importer

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/kind/tiles"
)

// This file makes tilemaps of a layer's tiles, and sprites of those that no tilemap can show.

const (
	maxAnimatedTiles = 512 // in a layer; with more, they stay in the tilemap, which does not play them
	maxPile          = 256 // tiles on one another
	// Tiles off the layer's grid get a tilemap of their own if they are many, and are not piled high.
	fewestOffGrid, highestOffGrid = 16, 16
)

// A gridKey is what the tiles of one tilemap have in common.
type gridKey struct {
	set   *tileSet
	size  image.Point // of a tile's image
	shift image.Point // of the cells, from the layer's game object
	fade  float32
}

// A grid is the tiles of a layer that one tilemap can hold.
type grid struct {
	gridKey
	members []int32 // indexes of the layer's tiles
	depths  []int   // of all the layer's tiles; nil if none lies on another
}

// A looseTile is one that a sprite shows.
type looseTile struct {
	*object
	depth int
}

func (k gridKey) cell() image.Point { return cmp.Or(k.set.drawn, k.size) }

func floorDivide(n, divisor int) (quotient, remainder int) {
	remainder = (n%divisor + divisor) % divisor
	return (n - remainder) / divisor, remainder
}

// locate returns the cell of a tile in a grid of that size, and how far the grid must be shifted to meet it.
func (b *builder) locate(f *floor, t *tile, size image.Point) (cell, shift image.Point) {
	cell.X, shift.X = floorDivide(int(t.left), size.X)
	cell.Y, shift.Y = floorDivide(b.level.height-b.level.height%f.grid.Y-int(t.bottom), size.Y)
	return cell, shift
}

// drawnSize returns the size of the box that a tile fills.
func (b *builder) drawnSize(t *tile) point {
	size := pointOf(cmp.Or(t.set.drawn, b.tileSize(t.set, int(t.id))))
	if t.rotate90 {
		return point{X: size.Y, Y: size.X}
	}
	return size
}

func (b *builder) boxOfTile(t *tile) box {
	size, corner := b.drawnSize(t), point{X: float64(t.left), Y: float64(t.bottom)}.Plus(t.set.offset)
	return box{corner.Minus(point{Y: size.Y}), corner.Plus(point{X: size.X})}
}

// isAnimated also holds for an animation of one frame that shows another tile.
func (t *tile) isAnimated() bool {
	details := t.set.tiles[int(t.id)]
	return details != nil && (len(details.frames) > 1 || len(details.frames) == 1 && details.frames[0].tile != int(t.id))
}

// sortTiles shares a layer's tiles out among tilemaps and sprites. It also returns the height of the highest pile.
func (b *builder) sortTiles(f *floor) (grids []*grid, loose []looseTile, height int) {
	if len(f.tiles) == 0 {
		return nil, nil, 0
	}
	if len(f.tiles) > maxTiles {
		b.fail(b.errorAt(f.at, "the layer has more than %d tiles, the most that refold imports", maxTiles))
		return nil, nil, 0
	}
	animated := 0
	f.tiles = slices.DeleteFunc(f.tiles, func(t tile) bool {
		lacking := b.tileSize(t.set, int(t.id)).X == 0
		if lacking {
			b.omit(f.at, "the layer has tiles that the tile set %q lacks; they are left out", t.set.name)
		} else if t.isAnimated() {
			animated++
		}
		return lacking
	})
	if animated > maxAnimatedTiles {
		b.omit(f.at, "the layer's animated tiles stand still: a tilemap plays none, and over %d are too many for sprites", maxAnimatedTiles)
	}
	grids, apart := b.groupTiles(f, animated > 0 && animated <= maxAnimatedTiles && !f.hidden)
	depths := b.pileTiles(f)
	grids = slices.DeleteFunc(grids, func(g *grid) bool {
		g.depths = depths
		highest := 0
		for _, i := range g.members {
			highest = max(highest, depthOf(depths, i))
		}
		if g.cell() == f.grid && g.shift == (image.Point{}) || len(g.members) >= fewestOffGrid && highest < highestOffGrid {
			if highest >= maxPile {
				b.fail(b.errorAt(f.at, "more than %d tiles lie on one another, the most that refold imports", maxPile))
			}
			return false
		}
		apart = append(apart, g.members...)
		return true
	})
	slices.Sort(apart)
	for _, i := range apart[:min(len(apart), maxObjects)] { // That many are refused later.
		loose = append(loose, looseTile{b.objectOfTile(f, &f.tiles[i]), depthOf(depths, i)})
	}
	return grids, loose, slices.Max(append(depths, 0)) + 1
}

func depthOf(depths []int, tile int32) int {
	if depths == nil {
		return 0
	}
	return depths[tile]
}

// groupTiles returns the grids that a layer's tiles lie on, and the tiles that need a sprite in any case.
func (b *builder) groupTiles(f *floor, animate bool) (grids []*grid, apart []int32) {
	byKey, last := map[gridKey]*grid{}, new(grid)
	for i := range f.tiles {
		t := &f.tiles[i]
		key := gridKey{set: t.set, size: b.tileSize(t.set, int(t.id)), fade: t.fade}
		if cell := key.cell(); t.rotate90 && cell.X != cell.Y || animate && t.isAnimated() {
			apart = append(apart, int32(i))
			continue
		}
		if _, key.shift = b.locate(f, t, key.cell()); key != last.gridKey {
			if last = byKey[key]; last == nil {
				last = &grid{gridKey: key}
				grids, byKey[key] = append(grids, last), last
			}
		}
		last.members = append(last.members, int32(i))
	}
	return grids, apart
}

// pileTiles returns how many tiles lie under each, or nil if each has a cell of the layer's grid to itself.
func (b *builder) pileTiles(f *floor) []int {
	cells, regular := make([]int64, len(f.tiles)), true
	for i := 0; i < len(f.tiles) && regular; i++ {
		t := &f.tiles[i]
		cells[i] = int64(t.bottom)<<32 + int64(t.left)
		regular = b.drawnSize(t) == pointOf(f.grid) && int(t.left)%f.grid.X == 0 && int(t.bottom)%f.grid.Y == 0 && t.set.offset == f.tiles[0].set.offset
	}
	if slices.Sort(cells); regular && len(slices.Compact(cells)) == len(f.tiles) {
		return nil
	}
	boxes := make([]box, len(f.tiles))
	for i := range f.tiles {
		boxes[i] = b.boxOfTile(&f.tiles[i])
	}
	return b.stack(boxes, f.at)
}

func (b *builder) objectOfTile(f *floor, t *tile) *object {
	cell, _ := b.locate(f, t, f.grid)
	around := b.boxOfTile(t)
	return &object{
		name: fmt.Sprintf("%s_%d_%d", f.id, cell.X, cell.Y), at: f.at, position: around.low.Plus(around.high).Times(0.5),
		sprite: &sprite{set: t.set, tile: int(t.id), size: pointOf(t.set.drawn), fade: float64(t.fade), pose: t.pose},
	}
}

func (b *builder) addTilemaps(f *floor, grids []*grid, step float64) {
	wishes := make([]wish, len(grids))
	for i, g := range grids {
		wishes[i] = wish{fmt.Sprintf("%s %dx%d %d,%d %g", g.set.name, g.size.X, g.size.Y, g.shift.X, g.shift.Y, g.fade), "tilemap"}
	}
	for i, id := range f.ids.assign(wishes...) {
		g, suffix := grids[i], id[len("tilemap"):]
		collides := slices.ContainsFunc(g.members, func(i int32) bool { return len(g.set.shapesOf(int(f.tiles[i].id))) > 0 })
		// The engine lets no hidden layer collide, so one that should is left visible, and is not drawn.
		visible := !f.hidden || collides
		content := b.tilemapText(f, g, visible, step)
		file := b.reserveFor(f.ids.scope+id, b.stem+"_"+f.id+suffix+".tilemap")
		if old := b.last.IDs[b.ids.scope+f.key]; old != "" && old != f.id {
			file.renames = []rename{{from: old, to: f.id}}
		}
		path := b.fill(file, content)
		if !f.hidden {
			if b.tiles += len(g.members); b.tiles > maxTiles {
				b.fail(b.errorAt(f.at, "the level has more than %d tiles, the most that refold imports", maxTiles))
			}
		}
		owner := f.id
		position := pointOf(g.shift).Plus(point{X: g.set.offset.X, Y: -g.set.offset.Y})
		scale := point{X: float64(g.cell().X) / float64(g.size.X), Y: float64(g.cell().Y) / float64(g.size.Y)}
		if position != (point{}) || scale != unscaled() { // A body follows its game object, and not the component.
			owner = b.ids.assign(wish{name: f.id + "_" + id})[0]
			b.addGameObject(f.id, owner, f.at, fields{}.placed(position, 0, 0, scale))
		}
		if !f.hidden || !collides {
			b.collection.add("component", owner+"#"+id, fields{}.text("component", path))
		}
		if collides {
			b.collection.add("collisionobject", owner+"#"+f.ids.assign(wish{name: "collision" + suffix})[0], fields{}.text("type", "static").text("collision_shape", path))
		}
	}
}

func (b *builder) tilemapText(f *floor, g *grid, visible bool, step float64) []byte {
	s := b.sheetOf(g.set, g.size)
	piles := make([][]tiles.Cell, 1)
	for _, i := range g.members {
		t, depth := &f.tiles[i], depthOf(g.depths, i)
		for len(piles) <= depth {
			piles = append(piles, nil)
		}
		cell, _ := b.locate(f, t, g.cell())
		number := int(t.id)
		if g.set.image == nil {
			number = s.numbers[number]
		}
		piles[depth] = append(piles[depth], tiles.Cell{
			Point: tiles.Point{X: int32(cell.X), Y: int32(cell.Y)},
			Tile:  tiles.Tile{Number: uint32(number), Present: true, FlipH: t.flipH, FlipV: t.flipV, Rotate90: t.rotate90},
		})
	}
	d := b.draft("tilemap", "", b.look(f, float64(g.fade)).text("tile_set", s.path))
	d.Root.First("layers").Remove()
	for depth, cells := range piles {
		if len(cells) > 0 {
			d.add("layer", numbered(f.id, depth+1), fields{}.numbers("z", float64(depth)*step).text("is_visible", strconv.FormatBool(visible)))
		}
	}
	content, err := tiles.WithCells(d.bytes(), d.Type, slices.DeleteFunc(piles, func(cells []tiles.Cell) bool { return len(cells) == 0 }))
	b.fail(err)
	return content
}
