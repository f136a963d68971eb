package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestManyPatchesOfTilesAreSummedUp(t *testing.T) {
	cells := "cell { x: 40 y: 1 tile: 1 } "
	for i := range 21 {
		cells += fmt.Sprintf("cell { x: %d y: 0 tile: 1 } ", 2*i)
	}
	before, after := `layers { id: "a" z: 0 }`, `layers { id: "a" z: 0 `+cells+`} layers { id: "b" z: 1 `+cells+"}"
	changes := changesOf(t, "a.tilemap", []byte(before), []byte(after))
	want := []string{
		"a  tiles 0,0 to 40,1: 22 painted, in 21 patches; the largest are", "  tiles 40,0 to 40,1: 2 painted",
		"  tiles 0,0: 1 painted", "  tiles 2,0: 1 painted", "  tiles 4,0: 1 painted", "  tiles 6,0: 1 painted",
		"b  added layer", "  b  z: 1.0", "  b  tiles 0,0 to 40,1: 22 painted",
	}
	if got := linesOf(changes); !slices.Equal(got, want) || len(changes) != 22 {
		t.Errorf("got %d changes, and\n%s", len(changes), strings.Join(got, "\n"))
	}
}

func TestTheValuesOfALargeAdditionAreCut(t *testing.T) {
	var images string
	for i := range 100 {
		images += fmt.Sprintf(`images { image: "/%d.png" } `, i)
	}
	got := linesOf(changesOf(t, "a.atlas", nil, []byte(`animations { id: "run" `+images+"}")))
	if len(got) != 62 || got[0] != "run  added animation" || got[61] != "  and 140 more values" {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
