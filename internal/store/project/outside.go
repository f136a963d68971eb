package project

import (
	"github.com/refold/refold/internal/schema"
)

// This file is about the files that lie in a project without being part of its game.

// IsIgnored reports whether the file is one of its project's own, but left out of the game.
func (f *File) IsIgnored() bool { return !f.inLibrary && f.Project().Ignored(f.Resource()) }

// HoldsSettings reports whether the file is a game.project, or one that a build may lay over it.
func (f *File) HoldsSettings() bool { return f.IsSettings() || schema.Extension(f.Path) == "settings" }

// IgnoredFiles returns the files that .defignore covers, which someone may bring back into the game.
// It leaves out what tools make, what links lead to, and the folders that cannot be listed.
func (p *Project) IgnoredFiles() (files []*File) {
	w := p.workspace
	if !w.isFile(p.Path(IgnoreName)) {
		return nil
	}
	var visit func(folder string)
	visit = func(folder string) {
		l := w.list(p.Path(folder))
		if _, isProject := l.Get(SettingsName); isProject && folder != "" {
			return
		}
		for _, name := range l.Names() {
			entry, _ := l.Get(name)
			switch resource := folder + "/" + name; {
			case entry.IsLink, hiddenByEditor(resource), name[0] == '.' && isBookkeeping(name, entry.IsFolder):
			case entry.IsFolder:
				visit(resource)
			case p.Ignored(resource):
				files = append(files, w.At(below(p.Root, resource)))
			}
		}
	}
	visit("")
	return files
}
