package importer

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file keeps the record of an import true when files move.

// A Memory is the record of the imports into one folder, as a move needs it.
type Memory struct {
	File       *project.File
	prototypes []string
}

// Memories returns the records in a project. One that cannot be read gets a note instead.
func Memories(p *project.Project) (found []*Memory) {
	w := p.Workspace()
	var visit func(folder string)
	visit = func(folder string) {
		for _, name := range w.Entries(folder) {
			switch at := filepath.Join(folder, name); {
			case name == recordName:
				if r, err := readRecord(w.At(at)); err != nil {
					w.Notef("%v; its paths are not changed", err)
				} else {
					found = append(found, &Memory{w.At(at), r.prototypes()})
				}
			case w.IsFolder(at) && !w.IsLink(at) && !p.Ignored(p.Resource(at)) && !w.Exists(filepath.Join(at, project.SettingsName)):
				visit(at)
			}
		}
	}
	visit(p.Root)
	return found
}

func (r *record) prototypes() (all []string) {
	for _, source := range r.Sources {
		all = slices.AppendSeq(all, maps.Values(source.Prototypes))
	}
	return all
}

// Moved returns the record as it must be once what is at the project path from is at to, or nil if it stays as it is.
// Its files follow too, or the next import would take each new path for an edit, which can conflict with the source's.
// They do not follow an imported file that moves by itself: that is an edit, and the source still has the old name.
func (m *Memory) Moved(from, to string) ([]byte, error) {
	folder := path.Dir(m.File.Resource())
	takesFolder := project.Under(from, folder) || project.Under(to, folder) // Another program may have made the move.
	if !takesFolder && !slices.ContainsFunc(m.prototypes, func(prototype string) bool { return project.Under(from, prototype) }) {
		return nil, nil
	}
	follow := func(resource string) string {
		if project.Under(from, resource) && (takesFolder || slices.Contains(m.prototypes, resource)) {
			return to + resource[len(from):]
		}
		return resource
	}
	r, err := readRecord(m.File)
	if err != nil {
		return nil, err
	}
	for name, made := range r.Files {
		if err := made.repoint(m.File.Workspace().At(filepath.Join(filepath.Dir(m.File.Path), filepath.FromSlash(name))), follow); err != nil {
			return nil, m.File.Errorf("%v", err)
		}
	}
	for _, source := range r.Sources {
		for class, prototype := range source.Prototypes {
			source.Prototypes[class] = follow(prototype)
		}
	}
	m.prototypes = r.prototypes()
	return r.contentFor(m.File)
}

// repoint changes the paths in the recorded version of a file.
func (m *fileRecord) repoint(f *project.File, follow func(resource string) string) error {
	if m.Text == nil || f.Type == nil {
		return nil
	}
	content, err := m.text()
	if err != nil {
		return err
	}
	doc := document.Parse(f.Name, f.Type, content)
	doc.Root().Walk(func(n document.Node) bool {
		if u, isPath := paths.OfNode(f, n); isPath && follow(u.Name) != u.Name {
			n.SetValue(follow(u.Name))
		}
		return !n.Is("TileLayer")
	})
	if !doc.Edited() {
		return nil
	}
	if content, err = doc.Bytes(); err != nil {
		return err
	}
	m.SHA256 = checksum(content)
	m.Text, err = compress(content)
	return err
}
