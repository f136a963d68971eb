package project

import (
	"path/filepath"
	"slices"
)

// LibraryPaths returns the project paths of the files that the libraries add, sorted. Defold's built-in files are left out.
func (p *Project) LibraryPaths() (resources []string) {
	if p == nil {
		return nil
	}
	l := p.loadLibraries()
	for _, m := range l.mounts {
		resources = append(resources, m.order...)
	}
	var visit func(folder string)
	visit = func(folder string) {
		listed := p.workspace.list(filepath.Join(l.unpacked, filepath.FromSlash(folder)))
		for _, name := range listed.Names() {
			switch entry, _ := listed.Get(name); {
			case !entry.IsFolder:
				resources = append(resources, folder+"/"+name)
			case folder+"/"+name != "/builtins" && (!entry.IsLink || folder == ""): // a deeper link could lead in a circle
				visit(folder + "/" + name)
			}
		}
	}
	if l.unpacked != "" {
		visit("")
	}
	slices.Sort(resources)
	return slices.Compact(resources)
}
