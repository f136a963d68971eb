package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/diff/tree"
)

// This file keeps the text of a large change short enough to read.

// valuesOf lists what an added thing or file holds, without the fields that its own line gives.
func valuesOf(at *tree.Place, except ...string) []string {
	const most = 60
	l := lister{sumsTiles: true}
	for _, name := range fieldsOf(at) {
		if !slices.Contains(except, name) {
			l.node(at.Into(at.Node.Get(name)))
		}
	}
	lines := strings.FieldsFunc(l.String(), func(r rune) bool { return r == '\n' })
	if len(lines) > most+1 {
		lines = append(lines[:most], "and "+diag.Count(len(lines)-most, "more value"))
	}
	return lines
}

// sum returns one region that holds all the others.
func sum(regions []*tree.Region) *tree.Region {
	all := *regions[0]
	for _, r := range regions[1:] {
		for axis := range all.From {
			all.From[axis], all.To[axis] = min(all.From[axis], r.From[axis]), max(all.To[axis], r.To[axis])
		}
		all.Painted, all.Replaced, all.Erased = all.Painted+r.Painted, all.Replaced+r.Replaced, all.Erased+r.Erased
	}
	return &all
}

// linesOf gives the text of a file's changes.
func linesOf(changes []Change) (lines []string) {
	const mostPatches, largestShown = 10, 5
	for len(changes) > 0 {
		first, count := changes[0], 1
		for first.Kind == Tiles && count < len(changes) && changes[count].Kind == Tiles && changes[count].Address == first.Address {
			count++
		}
		alike := changes[:count]
		if changes = changes[count:]; count <= mostPatches {
			for _, c := range alike {
				lines = append(lines, c.String())
				lines = append(lines, indented(c.values)...)
			}
			continue
		}
		patches := make([]*tree.Region, count)
		for i, c := range alike {
			patches[i] = c.Region
		}
		lines = append(lines, fmt.Sprintf("%s%s, in %d patches; the largest are", first.Address, describeTiles(sum(patches)), count))
		size := func(r *tree.Region) int { return r.Painted + r.Replaced + r.Erased }
		slices.SortStableFunc(patches, func(a, b *tree.Region) int { return cmp.Compare(size(b), size(a)) })
		for _, r := range patches[:largestShown] {
			lines = append(lines, "  "+describeTiles(r))
		}
	}
	return lines
}

func indented(lines []string) []string {
	deeper := make([]string, len(lines))
	for i, line := range lines {
		deeper[i] = "  " + line
	}
	return deeper
}

func describeTiles(r *tree.Region) string {
	var counts []string
	for i, count := range []int{r.Painted, r.Replaced, r.Erased} {
		if count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, []string{"painted", "replaced", "erased"}[i]))
		}
	}
	return "tiles " + r.Corners() + ": " + strings.Join(counts, ", ")
}
