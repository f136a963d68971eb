package index

import (
	"slices"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file follows the edits that are staged.

// Effect is how far the staged edits of a file can matter.
type Effect uint8

// The effects, from the least.
const (
	Private Effect = iota // to no other file
	Adds                  // it has new things, and the old ones are as they were
	Alters                // something that other files may rely on has changed, or is gone
)

// EffectOf returns how far the staged edits of a file can matter.
func (x *Index) EffectOf(f *project.File) Effect { return x.effects[f] }

// edited learns of one changed field. Without a node, all of the file has changed.
func (x *Index) edited(f *project.File, n document.Node, cause project.Cause) {
	site := Site{f, n}
	if len(x.tables) > 0 && (!n.Exists() || n.IsQuoted()) {
		x.edits = append(x.edits, site)
	}
	if !n.Exists() {
		if cause == project.Replaced {
			x.effects[f], x.written[f] = Alters, map[string]bool{anyPath: true}
		}
		x.keepNewPaths(f)
		if f.Type == nil {
			x.luaMemo.Clear()
			x.isLuaEdited = true
		}
		if x.memo.Delete(f); f.Type != nil || f.IsLua() || f.IsSettings() || !f.Exists() {
			x.forget()
			x.endSurvey(n)
		}
		return
	}
	x.noteStem(n)
	isPath := false
	if n.IsQuoted() {
		eachText(n, func(field document.Node) {
			if len(x.Paths(Site{f, field})) > 0 {
				isPath, x.newPaths[f] = true, append(x.newPaths[f], field)
			}
		})
	}
	if !isPath && !n.IsShared() {
		return
	}
	x.effects[f] = max(x.effects[f], effectOf(n))
	x.endSurvey(n)
	switch {
	case n.Removed(): // what is left means what it did, or nothing
		x.memo.Clear()
	case isPath || !isKey(n):
		x.forget()
	}
}

// forget drops all that was worked out from more than one file.
func (x *Index) forget() {
	x.memo.Clear()
	x.loose = true
}

func effectOf(n document.Node) Effect {
	for ; n.IsNew(); n = n.Parent() {
		if f := n.Field(); f != nil && f.Defines != "" {
			return Adds
		}
	}
	return Alters
}

// anyPath stands for all the paths of a file that was written whole.
const anyPath = ""

// keepNewPaths turns the fields that were given a path into text, as their nodes are about to go stale.
func (x *Index) keepNewPaths(f *project.File) {
	for _, n := range x.newPaths[f] {
		if x.written[f] == nil {
			x.written[f] = map[string]bool{}
		}
		if n.Text() != "" && !n.Removed() {
			x.written[f][n.Text()] = true
		}
	}
	delete(x.newPaths, f)
}

// NewPaths returns the uses of the paths that edits have put into a file. Ask once the edits are rendered.
func (x *Index) NewPaths(f *project.File) []Use {
	written := x.written[f]
	if len(written) == 0 || !f.Exists() {
		return nil
	}
	return slices.DeleteFunc(x.PathsIn(f), func(u Use) bool { return !written[anyPath] && !written[u.Name] })
}
