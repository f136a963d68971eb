package moved

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

// TestPathsFollowRandomMoves holds the answers to a plain list of files that each move rewrites.
func TestPathsFollowRandomMoves(t *testing.T) {
	root, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	pick := func(depth int) string {
		path := root
		for range depth {
			path = filepath.Join(path, string(rune('a'+random.IntN(3))))
		}
		return path
	}
	within := func(folder, path string) bool { return strings.HasPrefix(path+separator, folder+separator) }
	for range 300 {
		var m Paths
		now := map[string]string{} // by where each file was at first
		for range 5 {
			file := filepath.Join(pick(2), "file")
			now[file] = file
		}
		holds := func(folder string) (found bool) {
			for _, path := range now {
				found = found || within(folder, path)
			}
			return found
		}
		for range 30 {
			from, to := pick(1+random.IntN(3)), pick(1+random.IntN(3))
			if !holds(from) || holds(to) || within(from, to) {
				continue
			}
			m.Add(from, to)
			if m.Origin(from) != "" || m.Makes(from) || !m.Makes(filepath.Dir(to)) {
				t.Fatalf("%s is not vacated, or %s has no folder", from, to)
			}
			for first, path := range now {
				if within(from, path) {
					path = to + path[len(from):]
					now[first] = path
				}
				if m.Origin(path) != first || m.Destination(first) != path {
					t.Fatalf("%s is now %s, but the answers are %s and %s", first, path, m.Origin(path), m.Destination(first))
				}
			}
		}
	}
}
