package align

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestRisingMarksALongestRun(t *testing.T) {
	if got, want := Rising([]int{4, 0, 1, 5, 2, 3}), []bool{false, true, true, false, true, true}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestPairsAreEqualLinesInOrder(t *testing.T) {
	lines := rapid.SliceOf(rapid.SampledFrom([]string{"a {", "b {", "}", "} a {", "id: 1", "id: 2", "x { }", "cell {"}))
	corpus.Check(t, func(r *rapid.T) {
		a, b := lines.Draw(r, "a"), lines.Draw(r, "b")
		for _, pairs := range [][]Pair{Common(a, b), Lines(a, b)} {
			last := Pair{-1, -1}
			for _, p := range pairs {
				if p.A <= last.A || p.B <= last.B || a[p.A] != b[p.B] {
					r.Fatalf("%v follows %v", p, last)
				}
				last = p
			}
		}
		if len(Lines(a, a)) != len(a) || len(Common(b, b)) != len(b) {
			r.Fatal("a text differs from itself")
		}
	})
}

func TestLinesPairOnlyWithinTheSameBlock(t *testing.T) {
	a := strings.Split("n {|id: 1|x: 1|}|n {|id: 2|x: 2|}", "|")
	b := strings.Split("n {|id: 2|x: 1|}", "|")
	if got, want := Lines(a, b), []Pair{{4, 0}, {5, 1}, {7, 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
