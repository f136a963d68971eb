package importer

import (
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// This file follows what a source renames. A merge would have to guess that, and the record knows it.

type rename struct{ from, to string }

// renameIn makes each of an output's renames that is possible in a file: it has the old id, and not the new one.
func (j *job) renameIn(c *verb.Call, f *project.File, o *output) error {
	op, err := c.Table.Lookup("rename")
	if err != nil {
		return err
	}
	for _, r := range o.renames {
		s, err := c.Request(f, new(verb.Subject)).Open()
		if err != nil {
			return err
		}
		has := func(id string) bool {
			t, _ := s.Family().Find(s, id) // What cannot be found is not there.
			return t.Node.Exists()
		}
		if !has(r.from) || has(r.to) {
			continue
		}
		if _, err := c.Do(op, []value.Member{value.Field("file", value.Text(f.Path)), value.Field("target", value.Text(r.from)), value.Field("id", value.Text(r.to))}); err != nil {
			return err
		}
	}
	return c.Flush()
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
