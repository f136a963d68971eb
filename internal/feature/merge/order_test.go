package merge

import (
	"slices"
	"testing"

	"github.com/refold/refold/internal/feature/diff/tree"
)

func permutations(n int) [][]int {
	if n == 0 {
		return [][]int{{}}
	}
	var all [][]int
	for _, shorter := range permutations(n - 1) {
		for at := range n {
			all = append(all, slices.Insert(slices.Clone(shorter), at, n-1))
		}
	}
	return all
}

func TestEveryMergedOrderHasTheMovesOfBothSidesAndNoOthers(t *testing.T) {
	const size = 5
	merged := 0
	for _, mine := range permutations(size) {
		for _, other := range permutations(size) {
			entries := make([]places, size)
			for i := range entries {
				entries[i] = places{i, slices.Index(mine, i), slices.Index(other, i)}
			}
			order, disputed := mergeOrder(entries, ours)
			if disputed != tree.Absent {
				if !slices.Equal(order, mine) || slices.IsSorted(mine) || slices.IsSorted(other) || slices.Equal(mine, other) {
					t.Fatalf("%v and %v give %v and a dispute", mine, other, order)
				}
				continue
			}
			merged++
			for a := range size {
				for b := a + 1; b < size; b++ {
					turns := func(order []int) bool { return slices.Index(order, a) > slices.Index(order, b) }
					if len(order) != size || turns(order) != (turns(mine) || turns(other)) {
						t.Fatalf("%v and %v give %v, which is wrong for %d and %d", mine, other, order, a, b)
					}
				}
			}
		}
	}
	if trivial := 3*120 - 2; merged <= trivial {
		t.Errorf("only %d pairs of orders merge", merged)
	}
}
