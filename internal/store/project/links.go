package project

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Link is a symbolic link, by project paths. To is empty if it leads out of the project.
type Link struct{ From, To string }

// Links returns the links in the folders that Files walks, sorted.
func (p *Project) Links() (links []Link) {
	w, root := p.workspace, realPath(p.Root, 0)
	var visit func(folder string)
	visit = func(folder string) {
		listed := w.list(p.Path(folder))
		for _, name := range listed.Names() {
			entry, _ := listed.Get(name)
			switch resource := folder + "/" + name; {
			case !entry.IsLink && !entry.IsFolder, p.Ignored(resource):
			case !entry.IsLink:
				visit(resource)
			default:
				link := Link{From: resource}
				if target, inside := Within(root, realPath(w.placeOnDisk(p.Path(resource)), 0)); inside {
					link.To = filepath.ToSlash(filepath.Clean("/" + target))
				}
				links = append(links, link)
			}
		}
	}
	visit("")
	slices.SortFunc(links, func(a, b Link) int { return strings.Compare(a.From, b.From) })
	return links
}

// IsLink reports whether a symbolic link is at an absolute path.
func (w *Workspace) IsLink(path string) bool {
	entry, _ := w.list(filepath.Dir(path)).Get(filepath.Base(path))
	return entry.IsLink
}

// ListFault says why a folder cannot be listed, or returns nil.
func (w *Workspace) ListFault(folder string) error {
	if fault, ok := errors.AsType[*fs.PathError](w.list(folder).Err); ok && !errors.Is(fault, fs.ErrNotExist) {
		return w.At(folder).Errorf("cannot be read: %v", fault.Err)
	}
	return nil
}
