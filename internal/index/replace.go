package index

import (
	"slices"

	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/snapshot"
)

// This file keeps the index of a view true while its files are typed in.

// A Follower is a value of LuaMemo that can take in one changed Lua file, and so need not be worked out again.
type Follower interface {
	// Follow reports whether what it knew of other files has changed too.
	Follow(*project.File) (spread bool)
}

// MemoWithoutLua is Memo for what is worked out from no Lua, and so outlasts a Replace of Lua.
func MemoWithoutLua[Key comparable, T any](x *Index, key Key, compute func() T) T {
	return Memo(x, nil, key, compute)
}

// Replace advances the index's view to a snapshot in which one text-format or Lua file has other contents.
// It reports whether the meaning of other Lua files' code may have changed with it. Nothing may use the index meanwhile.
func (x *Index) Replace(f *project.File, next *snapshot.Snapshot) (spread bool) {
	for _, t := range x.tables {
		if clear(t.meanings); t.versions[f] > 0 {
			x.withdraw(t, f)
		}
	}
	x.Workspace.Advance(next, f)
	x.survey = nil
	withoutLua, known := x.memo.Load((*project.File)(nil))
	if x.memo.Clear(); f.Type != nil {
		x.byStem.Clear()
		return false
	} else if known {
		x.memo.Store((*project.File)(nil), withoutLua)
	}
	x.uneditedLua.Clear()
	for key, value := range x.luaMemo.Range {
		if follower, follows := value.(Follower); follows {
			spread = follower.Follow(f) || spread
		} else {
			x.luaMemo.Delete(key)
		}
	}
	return spread
}

// withdraw takes a file's entries out of a table and lists it as unread. Entries that were only
// marked as stale would keep every version of the file in memory.
func (x *Index) withdraw(t *table, f *project.File) {
	for _, p := range []part{paths, words} {
		if clear(t.searched[p]); p == words && f.Type != nil || slices.Contains(t.unread[p], f) {
			continue
		}
		found := x.scan(f, p)
		for listed, list := range [2]map[string][]entry{paths: t.byPath, words: t.byWord} {
			slices.Sort(found.keys[listed])
			for _, key := range slices.Compact(found.keys[listed]) {
				if list[key] = slices.DeleteFunc(list[key], func(e entry) bool { return e.File == f }); len(list[key]) == 0 {
					delete(list, key)
				}
			}
		}
		t.unread[p] = append(t.unread[p], f)
	}
	clear(t.followed) // it counts entries
	t.knowsLibraries = false
	t.broken = slices.DeleteFunc(t.broken, func(other *project.File) bool { return other == f })
}
