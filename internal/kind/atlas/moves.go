package atlas

import (
	"maps"
	"path"
	"slices"

	"github.com/refold/refold/internal/schema/document"
)

// followMoves gives an entry that has lost its file the one new image of the same name, so that
// its settings last. Where names repeat, their folders' names must agree too.
func (s *syncer) followMoves() {
	lost, surviving := map[string][]document.Node{}, map[series]bool{}
	for _, entry := range s.entries() {
		image := entry.String("image")
		if reason := s.stray(image); image != "" && (reason == Missing || reason == Unmatched && s.Prune) {
			lost[image] = append(lost[image], entry)
		} else {
			surviving[s.frameOf(image).series] = true
		}
	}
	// Frames move as a series: a deleted run/3.png has not become jump/3.png.
	plausible := func(from, to string) bool {
		old, now := s.frameOf(from), s.frameOf(to)
		isFrame := slices.ContainsFunc(lost[from], func(entry document.Node) bool { return animationOf(entry).Exists() })
		return !isFrame || old.series == now.series || old.id() == now.id() && !surviving[old.series]
	}
	withFolder := func(image string) string { return path.Base(path.Dir(image)) + "/" + document.Stem(image) }
	for _, name := range []func(string) string{withFolder, document.Stem} {
		absent := s.absent()
		old, found := groupBy(slices.Collect(maps.Keys(lost)), name), groupBy(absent, name)
		for _, image := range absent {
			from := old[name(image)]
			if len(from) != 1 || len(found[name(image)]) != 1 || !plausible(from[0], image) {
				continue
			}
			for _, entry := range lost[from[0]] {
				entry.Set("image", image)
				moved := describe(entry)
				moved.From = from[0]
				s.report.Moved = append(s.report.Moved, moved)
			}
			delete(lost, from[0])
		}
	}
}
