package index

import (
	"slices"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file answers questions about whole files, without listing the project for each one.

// IncludeIgnored has PathsUnder, Uses and the lists of files also cover what .defignore keeps out of a game.
func (x *Index) IncludeIgnored(p *project.Project) error {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	t, err := x.tableOf(p.SettingsFile())
	if err != nil || t.hasIgnored {
		return err
	}
	t.hasIgnored = true
	for _, f := range p.IgnoredFiles() {
		if t.versions[f] == 0 {
			t.await(f)
		}
	}
	return nil
}

// FilesWith returns the project's files that have one of the extensions.
func (x *Index) FilesWith(p *project.Project, extensions ...string) (files []*project.File, err error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	t, err := x.tableOf(p.SettingsFile())
	if err != nil {
		return nil, err
	}
	for _, extension := range extensions {
		seen := map[*project.File]bool{}
		t.byExtension[extension] = slices.DeleteFunc(t.byExtension[extension], func(f *project.File) bool {
			repeated := seen[f]
			seen[f] = true
			return repeated || schema.Extension(f.Path) != extension || !f.Exists()
		})
		files = append(files, t.byExtension[extension]...)
	}
	return files, nil
}

// Unparsed returns the project's text-format files that cannot be read or do not parse. They may name more than is known.
func (x *Index) Unparsed(p *project.Project) ([]*project.File, error) {
	t, _, _, err := x.candidates(p.SettingsFile(), paths, "", "", 0)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(t.broken), func(f *project.File) bool {
		_, err := f.Root()
		return err == nil || f.Type == nil || !f.Exists()
	}), nil
}

// NamesIn returns what a file names other than files. Of a file that does not parse, it returns what could be read.
func (x *Index) NamesIn(f *project.File) (uses []Use) {
	if f.Type == nil {
		return x.Names(Site{File: f})
	}
	if doc, err := f.Parsed(); err == nil {
		eachText(doc.Root(), func(n document.Node) { uses = append(uses, x.Names(Site{f, n})...) })
	}
	return uses
}

// OpensScope reports whether the schema has names looked up in the file that a path leads to, as a sprite's animation is in its atlas.
func (u Use) OpensScope() bool {
	target := u.Target()
	for _, block := range []document.Node{u.Node.Parent(), u.Node.Parent().Parent()} {
		message := block.Message()
		for i := 0; message != nil && i < len(message.Fields); i++ {
			if slices.ContainsFunc(Scopes(u.File, block, &message.Fields[i]), func(s Scope) bool { return s.File == target }) {
				return true
			}
		}
	}
	return false
}
