package project

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/extension"
	"github.com/refold/refold/internal/store/snapshot"
)

// This file finds what extensions add to a project, whether they are in it or in a library.

// maxExtensionSource is the size above which a .proto file or a plugin's code is not read.
const maxExtensionSource = 1 << 20

type extensions struct {
	schemasOnce, ownOnce sync.Once
	schemas              *schema.Catalog
	own                  []string
}

// Schemas returns the types that the project's files can have. Extensions are read only once one of their types is asked for.
func (p *Project) Schemas() *schema.Catalog {
	if p == nil {
		return nil
	}
	p.extensions.schemasOnce.Do(func() { p.extensions.schemas = schema.Deferred(p.loadSchemas) })
	return p.extensions.schemas
}

// schemasAt returns the catalog for a file, and looks for its project only if that can matter.
func (w *Workspace) schemasAt(path string) *schema.Catalog {
	ending := schema.Extension(path)
	if ending != "go" && ending != "collection" && (!schema.IsOpen(ending) || filepath.Base(path)[0] == '.') {
		return nil
	}
	return w.projectOf(path).Schemas()
}

// loadSchemas gives the same catalog for the same sources, so that views can share their documents.
func (p *Project) loadSchemas() *schema.Catalog {
	sources := p.librarySources(extension.IsSource)
	for _, resource := range p.ownExtensionFiles() {
		if extension.IsSource(resource) {
			sources[resource] = p.workspace.At(p.Path(resource)).Source()
		}
	}
	byFolder, digest := map[string][]extension.File{}, sha256.New()
	for _, resource := range slices.Sorted(maps.Keys(sources)) {
		if content, err := sources[resource].Bytes(); err == nil && len(content) <= maxExtensionSource {
			top, _, _ := strings.Cut(resource[1:], "/")
			byFolder[top] = append(byFolder[top], extension.File{Path: resource, Content: content})
			fmt.Fprintf(digest, "%s\x00%s\x00", resource, content)
		}
	}
	if len(byFolder) == 0 {
		return nil
	}
	type key struct{ digest string }
	type loaded struct {
		catalog *schema.Catalog
		faults  []error
	}
	result := snapshot.Memo(p.SettingsFile().Source(), key{string(digest.Sum(nil))}, func() (l loaded) {
		for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
			catalog, faults := extension.Extend(l.catalog, folder, byFolder[folder])
			l = loaded{catalog, append(l.faults, faults...)}
		}
		return l
	})
	for _, fault := range result.faults {
		p.workspace.Notef("an extension's types cannot all be read: %v", fault)
	}
	return result.catalog
}

// DeclaresSettings reports whether the file at a project path adds keys to game.project.
func DeclaresSettings(resource string) bool {
	return path.Base(resource) == "ext.properties" || resource == "/game.properties"
}

// PropertyFiles returns the files that add keys to game.project. A later one counts before an earlier.
func (p *Project) PropertyFiles() (files []*File) {
	if p == nil {
		return nil
	}
	resources := slices.Concat(slices.Sorted(maps.Keys(p.librarySources(DeclaresSettings))), p.ownExtensionFiles())
	for _, resource := range resources {
		if f := p.Resolve(resource).File; f != nil && DeclaresSettings(resource) {
			files = append(files, f)
		}
	}
	return files
}

// ownExtensionFiles looks through listings alone, since making a File may need the types that are being loaded.
func (p *Project) ownExtensionFiles() []string {
	p.extensions.ownOnce.Do(func() {
		for folders := []string{""}; len(folders) > 0; folders = folders[1:] {
			l := p.workspace.list(p.Path(folders[0]))
			if _, isProject := l.Get(SettingsName); isProject && folders[0] != "" {
				continue
			}
			for _, name := range l.Names() {
				entry, _ := l.Get(name)
				switch resource := folders[0] + "/" + name; {
				case name[0] == '.', !entry.IsFolder && !extension.IsSource(resource) && !DeclaresSettings(resource), p.Ignored(resource):
				case !entry.IsFolder:
					p.extensions.own = append(p.extensions.own, resource)
				case !entry.IsLink || folders[0] == "": // an extension in development is often linked in
					folders = append(folders, resource)
				}
			}
		}
		slices.Reverse(p.extensions.own) // so that /game.properties comes after those in folders
	})
	return p.extensions.own
}

// librarySources returns some of the libraries' files, by their project paths.
func (p *Project) librarySources(wanted func(resource string) bool) map[string]*snapshot.Source {
	sources := map[string]*snapshot.Source{}
	for _, m := range slices.Backward(p.loadLibraries().mounts) {
		for resource, source := range m.files {
			if wanted(resource) {
				sources[resource] = source
			}
		}
	}
	return sources
}
