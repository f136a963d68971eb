package index

import (
	"context"
	"slices"
	"sync"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Index is the names of one workspace. It reads a file only when a question needs it.
// Any number of goroutines may ask, as long as none edits the workspace.
type Index struct {
	Workspace *project.Workspace

	ctx     context.Context
	readers []Reader
	effects map[*project.File]Effect
	// newPaths has the fields that edits gave a path. Once a file is parsed afresh, the paths are in written.
	newPaths map[*project.File][]document.Node
	written  map[*project.File]map[string]bool
	memo     sync.Map // for each file, a *sync.Map of what Memo keeps
	luaMemo  sync.Map // what LuaMemo keeps
	// uneditedLua has what UneditedLuaMemo keeps, and isLuaEdited says that it is no longer true of this index.
	uneditedLua *sync.Map
	isLuaEdited bool
	byStem      sync.Map // for each block that names things after their files, its *stems

	luaMutex sync.Mutex // held while a value of LuaMemo is worked out

	mutex  sync.Mutex
	tables map[string]*table // by the root of a project, or the path of a file that is in none
	edits  []Site            // what the tables have yet to learn
	loose  bool              // an edit may have changed what other names mean

	manner    Manner
	renames   renames
	survey    *survey       // nil once an edit may have changed what Lua means
	renamed   document.Node // the thing of the last rename
	hasOldIDs bool          // memo may hold ids from before a rename
}

// New starts the index of a workspace in which nothing is staged yet.
func New(ctx context.Context, w *project.Workspace, readers ...Reader) *Index {
	x := &Index{Workspace: w, ctx: ctx, readers: readers, effects: map[*project.File]Effect{},
		newPaths: map[*project.File][]document.Node{}, written: map[*project.File]map[string]bool{}, tables: map[string]*table{}}
	x.renames.index, x.uneditedLua = x, new(sync.Map)
	w.Observe(x.edited)
	return x
}

// Before returns the index of the workspace as it was before any edit.
func (x *Index) Before() *Index {
	before := New(x.ctx, x.Workspace.Before(), x.readers...)
	if len(x.Workspace.Rearrangements()) == 0 { // a folder can move without the index hearing of the Lua in it
		before.uneditedLua = x.uneditedLua
	}
	return before
}

// Context returns the context that ends the index's searches.
func (x *Index) Context() context.Context { return x.ctx }

// isKey reports whether a field is the one that tells its entry from the others.
func isKey(n document.Node) bool {
	list := n.Parent().Field()
	return list != nil && list.Key == n.Name()
}

// Memo keeps what is worked out about a file, until an edit may have changed it. A rename keeps it,
// so it should hold nodes rather than their ids. Two goroutines may both work one value out.
func Memo[Key comparable, T any](x *Index, f *project.File, key Key, compute func() T) T {
	stored, known := x.memo.Load(f)
	if !known {
		stored, _ = x.memo.LoadOrStore(f, new(sync.Map))
	}
	values := stored.(*sync.Map)
	value, known := values.Load(key)
	if !known {
		value, _ = values.LoadOrStore(key, compute())
	}
	return value.(T)
}

// Paths returns the files that a site names. A field that is empty gives a use with no name.
func (x *Index) Paths(at Site) (uses []Use) {
	for _, r := range x.readers {
		uses = join(uses, r.Paths(at))
	}
	return uses
}

// PathsIn returns the files that a file names, in its own order. Empty paths are left out.
func (x *Index) PathsIn(f *project.File) []Use { return x.Paths(Site{File: f}) }

// Names returns what a site names other than files.
func (x *Index) Names(at Site) (uses []Use) {
	if at.Node.Exists() {
		switch relation, block := relationAt(at.Node); {
		case relation == nil || at.Node.Text() == "":
			return nil
		case len(relation.In) > 0:
			return related(at, relation, block)
		}
	}
	for _, r := range x.readers {
		uses = join(uses, r.Names(x, at))
	}
	return uses
}

// LooksAround reports whether a file's names can mean things in files that its paths do not lead to.
func (x *Index) LooksAround(f *project.File) bool {
	return slices.ContainsFunc(x.readers, func(r Reader) bool { return r.LooksAround(f) })
}

// join spares a copy in the usual case, in which one reader has something to say.
func join(a, b []Use) []Use {
	if len(a) == 0 {
		return b
	}
	return append(slices.Clip(a), b...)
}

// eachText visits the strings at or below a node.
func eachText(top document.Node, visit func(document.Node)) {
	top.Walk(func(n document.Node) bool {
		if n.IsQuoted() && !n.Opened().Exists() {
			visit(n)
		}
		return !n.Is("TileCell")
	})
}

// relationAt returns the field whose names= a string falls under, and the block that has that field.
// On a list of blocks, names= is about the key of each entry.
func relationAt(n document.Node) (*schema.Field, document.Node) {
	switch f := n.Field(); {
	case f == nil || !n.IsQuoted():
	case f.Names != "":
		return f, n.Parent()
	case isKey(n) && n.Parent().Field().Names != "":
		return n.Parent().Field(), n.Parent().Parent()
	}
	return nil, document.Node{}
}
