package align

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/testutil/corpus"
)

// patch applies hunks strictly: every count, line number and old line must be right.
func patch(r *rapid.T, before, hunks string) string {
	old, at := Split([]byte(before)), 0
	var made []string
	lines := Split([]byte(hunks))
	for len(lines) > 0 {
		var starts, counts [2]int
		for side, span := range strings.Fields(lines[0])[1:3] {
			counts[side] = 1
			_, _ = fmt.Sscanf(span[1:], "%d,%d", &starts[side], &counts[side]) // a count of 1 is left out
			starts[side] -= min(counts[side], 1)
		}
		made, at = append(made, old[at:starts[0]]...), starts[0]
		for lines = lines[1:]; len(lines) > 0 && lines[0][0] != '@'; lines = lines[1:] {
			sign, line := lines[0][0], lines[0][1:]
			if len(lines) > 1 && lines[1][0] == '\\' {
				line, lines = strings.TrimSuffix(line, "\n"), lines[1:]
			}
			if sign != '+' {
				if at++; old[at-1] != line {
					r.Fatalf("line %d is not %q in\n%s", at, line, hunks)
				}
			}
			if sign != '-' {
				made = append(made, line)
			}
		}
		if at != starts[0]+counts[0] || len(made) != starts[1]+counts[1] {
			r.Fatalf("wrong numbers in\n%s", hunks)
		}
	}
	return strings.Join(append(made, old[at:]...), "")
}

func TestUnifiedTurnsOneTextIntoTheOther(t *testing.T) {
	part := rapid.SampledFrom([]string{"a {\n", "}\n", "}\r\n", "id: 1\n", "id: 2", "\n", strings.Repeat("x\n", 5), strings.Repeat("y\nz\n", 15)})
	corpus.Check(t, func(r *rapid.T) {
		var before, after string
		for _, p := range rapid.SliceOf(part).Draw(r, "parts") {
			switch rapid.IntRange(0, 4).Draw(r, "side") {
			case 3:
				before += p
			case 4:
				after += p
			default:
				before, after = before+p, after+p
			}
		}
		if got := patch(r, before, Unified("", []byte(before), []byte(after))); got != after {
			r.Fatalf("got %q, want %q", got, after)
		}
	})
}

func TestUnifiedShowsOnlyTheChangedLinesHoweverManyTheyAre(t *testing.T) {
	for name, format := range map[string]string{
		"objects": "instances {\n  id: \"o%d\"\n  position {\n    x: %d.0\n  }\n}\n",
		"cells":   "  cell {\n    x: %d\n    y: 0\n    tile: %d\n  }\n",
		"plain":   "local v%d = f(\n  %d\n)\n",
	} {
		var before, after []byte
		for i := range 3000 {
			before, after = fmt.Appendf(before, format, i, i%7), fmt.Appendf(after, format, i, i%7+i%2)
		}
		got := Unified("", before, after)
		if removed, added := strings.Count(got, "\n-"), strings.Count(got, "\n+"); removed != 1500 || added != 1500 {
			t.Errorf("%s: %d lines removed and %d added", name, removed, added)
		}
	}
}
