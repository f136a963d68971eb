package document

import (
	"slices"
	"sort"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// addSorted adds to a list that the editor keeps sorted, in front of the first greater key.
func (n Node) addSorted(f *schema.Field, key string) Node {
	greater := func(entry Node) bool { return CompareKeys(f, entry.Key(), key) > 0 }
	spelled, ix := key, n.index()
	if f.Kind == schema.Block {
		spelled = ""
	}
	if ix == nil {
		return n.add(f, n.placeBeforeFirst(f, greater), spelled)
	}
	// A long list is searched by halves. The remembered order may be stale, so its answer is checked.
	i := sort.Search(len(ix.sorted), func(i int) bool { return greater(Node{n.l, ix.sorted[i]}) })
	after := pbtext.Root
	if i > 0 {
		previous := Node{n.l, ix.sorted[i-1]}
		if next := (Node{n.l, n.l.Next(previous.id)}); previous.Field() == f && !n.l.Removed(previous.id) && (next.Field() != f || greater(next)) {
			after = previous.id
		}
	}
	if after == pbtext.Root {
		after = n.placeBeforeFirst(f, greater)
	}
	entry := n.add(f, after, spelled)
	ix.sorted = slices.Insert(ix.sorted, i, entry.id)
	return entry
}
