package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file follows what a source renames. A merge would have to guess that, and the record knows it.

type rename struct {
	from, to string
	dropped  bool // The source no longer has this thing, which only makes way for one that takes its id.
}

// dropsFor moves aside what the source has dropped, where it gives that id to another of its things.
func (b *builder) dropsFor(renames []rename) (drops []rename) {
	blocking := map[string]bool{}
	for key, id := range b.last.IDs {
		own, inLevel := strings.CutPrefix(key, b.ids.scope)
		if isComponent := strings.Count(own, "#") > strings.Count(own, " #"); inLevel && !isComponent && b.now.IDs[key] == "" {
			blocking[id] = true
		}
	}
	for _, r := range renames {
		if blocking[r.to] {
			drops = append(drops, rename{from: r.to, to: b.ids.assign(wish{name: r.to + "_old"})[0], dropped: true})
		}
	}
	return drops
}

// holdEditedTilemaps keeps the edited files of renamed layers from going to a layer that takes the old name.
func (b *builder) holdEditedTilemaps(renames []rename) {
	for name, origin := range b.last.Files {
		if strings.HasSuffix(name, ".tilemap") &&
			slices.ContainsFunc(renames, func(r rename) bool { return strings.HasPrefix(name, b.stem+"_"+r.from) }) && b.isEdited(name) {
			b.held[name] = origin
		}
	}
}

// renameIn makes those of an output's renames whose old id a file has. They happen at once, so two things may swap ids.
func (j *job) renameIn(c *verb.Call, f *project.File, o *output) error {
	op, err := c.Table.Lookup("rename")
	if err != nil {
		return err
	}
	var failure error
	find := func(id string) document.Node {
		s, err := c.Request(f, new(verb.Subject)).Open()
		if err != nil {
			failure = cmp.Or(failure, err)
			return document.Node{}
		}
		t, _ := s.Family().Find(s, id) // What cannot be found is not there.
		return t.Node
	}
	move := func(from, to string) {
		if failure == nil {
			_, failure = c.Do(op, []value.Member{value.Field("file", value.Text(f.Path)), value.Field("target", value.Text(from)), value.Field("id", value.Text(to))})
		}
	}
	pending, made := map[string]bool{}, map[string]bool{} // by the old id, and by the new one
	for _, r := range o.renames {
		pending[r.from] = find(r.from).Exists()
		made[r.to] = !pending[r.from]
	}
	var parked []rename
	for _, r := range o.renames {
		if !pending[r.from] {
			continue
		}
		switch {
		case r.dropped && c == j.call: // What names the id means its new bearer. The merged file will replace this one.
			find(r.from).Set("id", r.to)
			failure = cmp.Or(failure, c.Flush())
		case pending[r.to]:
			spare := r.to + "_renamed"
			for find(spare).Exists() {
				spare += "_"
			}
			move(r.from, spare)
			parked = append(parked, rename{from: spare, to: r.to})
		case !find(r.to).Exists():
			move(r.from, r.to)
		case !made[r.from]: // Otherwise the user has made the same renames already.
			return f.Errorf("conflict: the source renames %q to %q, and the project has added another %[2]q; rename one of the two", r.from, r.to)
		}
		pending[r.from] = false
	}
	for _, r := range parked {
		move(r.from, r.to)
	}
	return cmp.Or(failure, c.Flush())
}

// renamed returns a version of an output with its renames made, and stages nothing.
func (j *job) renamed(o *output, content []byte) []byte {
	if len(o.renames) == 0 {
		return content
	}
	scratch, err := j.call.Scratch()
	if j.fail(err) {
		return nil
	}
	f := scratch.At(j.file(o.name).Path)
	if f.Write(content); j.fail(j.renameIn(verb.NewCall(j.call.Context, scratch, j.call.Table), f, o)) {
		return nil
	}
	content, err = f.Bytes()
	j.fail(err)
	return content
}

// renameUses has the rest of the project, and its Lua, follow an output's renames.
func (j *job) renameUses(o *output) error {
	if f := j.file(o.name); len(o.renames) > 0 && f.Exists() {
		return j.renameIn(j.call, f, o)
	}
	return nil
}
