package tree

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

func (n *Node) Point() tiles.Point {
	key := []byte(n.Key)
	return tiles.Point{X: int32(binary.BigEndian.Uint32(key[4:])), Y: int32(binary.BigEndian.Uint32(key) ^ 1<<31)}
}

func readCell(src document.Node) *Node {
	cell := tiles.ReadCell(src)
	n := &Node{Name: "cell", Field: src.Field(), Src: src, Key: cellKey(cell.Point), Text: cell.Tile.String()}
	for child := range src.Children() {
		if child.Field() == nil {
			n.Text += " " + child.Name() + "=" + string(child.Meaning().AppendJSON(nil))
		}
	}
	return n.Seal()
}

// arrangeCells sorts cells. Of two in one place, the later counts.
func arrangeCells(cells []*Node) []*Node {
	byPlace := func(a, b *Node) int { return strings.Compare(a.Key, b.Key) }
	if !slices.IsSortedFunc(cells, byPlace) {
		slices.SortStableFunc(cells, byPlace)
	}
	kept := cells[:0]
	for i, cell := range cells {
		if i+1 == len(cells) || cells[i+1].Key != cell.Key {
			kept = append(kept, cell)
		}
	}
	return kept
}

// EachCell yields, for every place that has a tile in any of the layers, the cell of each.
func EachCell(base, ours, theirs *Node) iter.Seq[Trio] {
	return func(yield func(Trio) bool) {
		for rest := [3][]*Node{base.All(), ours.All(), theirs.All()}; ; {
			lowest := ""
			for _, cells := range rest {
				if len(cells) > 0 && (lowest == "" || cells[0].Key < lowest) {
					lowest = cells[0].Key
				}
			}
			var here Trio
			for v, cells := range rest {
				if len(cells) > 0 && cells[0].Key == lowest {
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

func (r *Region) Corners() string {
	from, to := tiles.Point{X: r.From[0], Y: r.From[1]}, tiles.Point{X: r.To[0], Y: r.To[1]}
	if from == to {
		return from.String()
	}
	return from.String() + " to " + to.String()
}

// A Repaint is a cell before and after; either may be absent.
type Repaint struct{ Before, After *Node }

func (r Repaint) point() tiles.Point {
	if r.After != nil {
		return r.After.Point()
	}
	return r.Before.Point()
}

// Regions groups changed cells that touch, by a side or a corner. With each comes the index of its first cell.
func Regions(changed []Repaint) iter.Seq2[int, *Region] {
	return func(yield func(int, *Region) bool) {
		left := make(map[tiles.Point]int32, len(changed))
		for i, c := range changed {
			left[c.point()] = int32(i)
		}
		var queue []Repaint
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

func (r *Region) include(c Repaint) tiles.Point {
	p := c.point()
	r.From, r.To = [2]int32{min(r.From[0], p.X), min(r.From[1], p.Y)}, [2]int32{max(r.To[0], p.X), max(r.To[1], p.Y)}
	switch {
	case c.Before == nil:
		r.Painted++
	case c.After == nil:
		r.Erased++
	default:
		r.Replaced++
	}
	return p
}
