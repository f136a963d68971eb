package usage

import (
	"cmp"
	"path"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// Unused is what nothing in a game reaches.
type Unused struct {
	Files   []string `json:"files"`
	Entries []Entry  `json:"entries"`
}

// Entry is an image or animation of an atlas, or a font or texture of a GUI scene, in a file that is itself in use.
type Entry struct {
	diag.Place
	Kind   string `json:"kind"`
	Target string `json:"target"`
}

// Find returns the unused assets among some of a project's files.
func Find(x *index.Index, p *project.Project, among []*project.File) (Unused, error) {
	files, err := p.Files()
	if err != nil {
		return Unused{}, err
	}
	s, err := newSurvey(x, files)
	if err != nil {
		return Unused{}, err
	}
	roots := slices.Concat(paths.Roots(p, slices.Concat(files, p.PropertyFiles())), readSettingsAndData(files, paths.AddedFolders(p.PropertyFiles()...), s.said))
	for _, f := range files {
		if schema.Extension(f.Path) == "editor_script" || s.said.file(f.Resource()) || p.Config().Keeps(f.Resource()) {
			roots = append(roots, f)
		}
	}
	order, reached := index.Reach(roots, s.usedFiles)
	if err := s.markNames(order); err != nil {
		return Unused{}, err
	}
	// What the project shares as a library is there for other projects to use.
	shared := project.SplitList(p.Settings().Get("library", "include_dirs"))
	isShared := func(f *project.File) bool {
		return slices.ContainsFunc(shared, func(name string) bool { return project.Under(path.Join("/", name), f.Resource()) })
	}
	unused := Unused{}
	for _, f := range among {
		if !reached[f] && isAsset(f) {
			unused.Files = append(unused.Files, f.Name)
		} else if reached[f] && !p.Config().Keeps(f.Resource()) && !isShared(f) {
			unused.Entries = append(unused.Entries, s.unusedIn(f)...)
		}
	}
	return unused, nil
}

// listedKinds returns the kinds of thing in a file that cost a game memory when nothing uses them.
func listedKinds(f *project.File) []index.Kind {
	switch schema.Extension(f.Path) {
	case "atlas":
		return []index.Kind{index.Animation}
	case "gui":
		return []index.Kind{fontKind, textureKind}
	}
	return nil
}

// unusedIn lists the definitions of a file that have no use, and that no string may mean.
func (s *survey) unusedIn(f *project.File) (entries []Entry) {
	for _, kind := range listedKinds(f) {
		for _, d := range index.Listed(kind, index.ScopeAt(f.Project(), f.Resource())).Definitions {
			if s.isUsed(d) || s.said.name(d.Name) || d.Kind == fontKind && s.startsNewText(d) {
				continue
			}
			entry := Entry{d.Node.Finding().Place, string(kind), d.Name}
			if d.Node.Is("AtlasImage") {
				entry.Kind = "image"
			}
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return entries
}

// isAsset leaves out what the build never reaches by a reference: documents, tools and native extensions.
func isAsset(f *project.File) bool {
	kinds := []string{"png", "jpg", "jpeg", "tga", "wav", "ogg", "opus", "ttf", "otf", "fnt", "glb", "dae", "buffer", "spinejson", "riv"}
	if !paths.MayHave(f) && !slices.Contains(kinds, schema.Extension(f.Path)) || f.IsGoSource() {
		return false
	}
	for folder := path.Dir(f.Resource()); folder != "/"; folder = path.Dir(folder) {
		if f.Workspace().Exists(f.Project().Path(folder + "/ext.manifest")) {
			return false
		}
	}
	return true
}
