package diff

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema/document"
)

// A cell is a value such as "12h". Its key is its place, in bytes that sort as the editor sorts cells.

func cellKey(p tiles.Point) string {
	var key [8]byte
	binary.BigEndian.PutUint32(key[:], uint32(p.Y)^1<<31)
	binary.BigEndian.PutUint32(key[4:], uint32(p.X))
	return string(key[:])
}

func (n *node) point() tiles.Point {
	key := []byte(n.key)
	return tiles.Point{X: int32(binary.BigEndian.Uint32(key[4:])), Y: int32(binary.BigEndian.Uint32(key) ^ 1<<31)}
}

func readCell(src document.Node) *node {
	cell := tiles.ReadCell(src)
	n := &node{name: "cell", field: src.Field(), src: src, key: cellKey(cell.Point), text: cell.Tile.String()}
	for child := range src.Children() {
		if child.Field() == nil {
			n.text += " " + child.Name() + "=" + string(child.Meaning().AppendJSON(nil))
		}
	}
	return n.seal()
}

// arrangeCells sorts cells. Of two in one place, the later counts.
func arrangeCells(cells []*node) []*node {
	byPlace := func(a, b *node) int { return strings.Compare(a.key, b.key) }
	if !slices.IsSortedFunc(cells, byPlace) {
		slices.SortStableFunc(cells, byPlace)
	}
	kept := cells[:0]
	for i, cell := range cells {
		if i+1 == len(cells) || cells[i+1].key != cell.key {
			kept = append(kept, cell)
		}
	}
	return kept
}

// eachPlace yields, for every place that has a tile in any of the layers, the cell of each.
func eachPlace(base, ours, theirs *node) iter.Seq[trio] {
	return func(yield func(trio) bool) {
		for rest := [3][]*node{base.all(), ours.all(), theirs.all()}; ; {
			lowest := ""
			for _, cells := range rest {
				if len(cells) > 0 && (lowest == "" || cells[0].key < lowest) {
					lowest = cells[0].key
				}
			}
			var here trio
			for v, cells := range rest {
				if len(cells) > 0 && cells[0].key == lowest {
					here[v], rest[v] = cells[0], cells[1:]
				}
			}
			if lowest == "" || !yield(here) {
				return
			}
		}
	}
}

// Region is a patch of changed cells, with its corners as tiles fill takes them.
type Region struct {
	From     [2]int32 `json:"from"`
	To       [2]int32 `json:"to"`
	Painted  int      `json:"painted"`
	Replaced int      `json:"replaced"`
	Erased   int      `json:"erased"`
}

func (r *Region) corners() string {
	from, to := tiles.Point{X: r.From[0], Y: r.From[1]}, tiles.Point{X: r.To[0], Y: r.To[1]}
	if from == to {
		return from.String()
	}
	return from.String() + " to " + to.String()
}

// A repaint is a cell before and after; either may be absent.
type repaint struct{ before, after *node }

func (r repaint) point() tiles.Point {
	if r.after != nil {
		return r.after.point()
	}
	return r.before.point()
}

// regions groups changed cells that touch, by a side or a corner. With each comes the index of its first cell.
func regions(changed []repaint) iter.Seq2[int, *Region] {
	return func(yield func(int, *Region) bool) {
		left := make(map[tiles.Point]int32, len(changed))
		for i, c := range changed {
			left[c.point()] = int32(i)
		}
		var queue []repaint
		for i, first := range changed {
			start := first.point()
			if _, waiting := left[start]; !waiting {
				continue
			}
			delete(left, start)
			r := &Region{From: [2]int32{start.X, start.Y}, To: [2]int32{start.X, start.Y}}
			queue = append(queue[:0], first)
			for at := 0; at < len(queue); at++ {
				p := r.include(queue[at])
				for k := range int32(9) {
					near := tiles.Point{X: p.X + k%3 - 1, Y: p.Y + k/3 - 1}
					if j, waiting := left[near]; waiting {
						delete(left, near)
						queue = append(queue, changed[j])
					}
				}
			}
			if !yield(i, r) {
				return
			}
		}
	}
}

func (r *Region) include(c repaint) tiles.Point {
	p := c.point()
	r.From, r.To = [2]int32{min(r.From[0], p.X), min(r.From[1], p.Y)}, [2]int32{max(r.To[0], p.X), max(r.To[1], p.Y)}
	switch {
	case c.before == nil:
		r.Painted++
	case c.after == nil:
		r.Erased++
	default:
		r.Replaced++
	}
	return p
}
