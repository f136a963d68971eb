package check

import (
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

var tooManyTiles = doubt("max-tile-count", "A tilemap shows more tiles at once than tilemap.max_tile_count.",
	"The engine leaves the rest out. It draws whole blocks of 32 x 32 cells, so any camera can see four of them, in every visible layer. "+
		"Raise the setting in game.project; the other tilemaps on the screen count too.")

// TileLimit returns how many tiles the engine draws of one collection.
func TileLimit(p *project.Project) int { return limitOf(p, "tilemap", "max_tile_count") }

func (p *pass) tileRoom(root document.Node) {
	if p.project == nil {
		return
	}
	var visible []document.Node
	total, limit := 0, TileLimit(p.project)
	for layer := range root.Each("layers") {
		if layer.Bool("is_visible") {
			visible, total = append(visible, layer), total+layer.Count("cell")
		}
	}
	if total <= limit {
		return
	}
	if seen := mostSeen(visible, total); seen > limit {
		p.reportShortage(tooManyTiles, at(root, "tile_set"), Shortage{"tilemap.max_tile_count", "tiles", limit, seen}, "the tilemap shows more %s at once than %s, %d")
	}
}

// mostSeen returns the most tiles in four blocks that meet at a corner. The blocks start at the lowest row and column.
func mostSeen(layers []document.Node, total int) (most int) {
	const side = 32
	places := make([]tiles.Point, 0, total)
	for _, layer := range layers {
		for _, cell := range tiles.Cells(layer) {
			places = append(places, cell.Point)
		}
	}
	if len(places) == 0 {
		return 0
	}
	low := places[0]
	for _, p := range places {
		low = tiles.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
	}
	blocks, corners := map[[2]uint32]int{}, map[[2]uint32]int{}
	for _, p := range places {
		blocks[[2]uint32{uint32(p.X-low.X) / side, uint32(p.Y-low.Y) / side}]++
	}
	for block, count := range blocks {
		for i := range uint32(4) {
			corner := [2]uint32{block[0] + i%2, block[1] + i/2}
			corners[corner] += count
			most = max(most, corners[corner])
		}
	}
	return most
}
