package refs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// Target returns the file that a reference leads to or into, also through a slip in letter case; nil if there is none.
func (r Reference) Target() *project.File {
	p := r.From.Project()
	found := p.Resolve(r.Resource)
	if found.Status == project.WrongCase {
		found = p.Resolve(found.Actual)
	}
	return cmp.Or(found.File, found.Model)
}

// Roots returns the files that a project starts from: game.project, and those in
// the folders that it bundles or shares as a library. Files is all of the project's.
func Roots(p *project.Project, files []*project.File) []*project.File {
	folders := Folders(p.Settings())
	roots := []*project.File{p.SettingsFile()}
	for i := 0; i < len(files) && len(folders) > 0; i++ {
		resource := files[i].Resource()
		if !isBlankForm(files[i]) && slices.ContainsFunc(folders, func(folder string) bool { return project.Under(folder, resource) }) {
			roots = append(roots, files[i])
		}
	}
	return roots
}

// Folders returns the project paths that a settings file bundles or shares whole.
func Folders(file *ini.File) (folders []string) {
	for _, listed := range settings.Paths(file) {
		if listed.Key.Kind == settings.PathList {
			folders = append(folders, listed.Resource)
		}
	}
	for _, name := range project.SplitList(file.Get("library", "include_dirs")) {
		folders = append(folders, path.Join("/", name))
	}
	return folders
}

// isBlankForm is true of what an extension gives the editor's New menu. Such files are shared, but never built.
func isBlankForm(f *project.File) bool {
	return strings.Contains(f.Resource(), "/editor/resources/templates/") ||
		f.Type != nil && f.Type.Library != "" && strings.HasSuffix(f.Resource(), "/template."+f.Type.Extension)
}

// Reach returns every file that the roots lead to, themselves included, in the order found.
func Reach(roots []*project.File, uses func(*project.File) []*project.File) (order []*project.File, reached map[*project.File]bool) {
	reached = map[*project.File]bool{}
	add := func(files []*project.File) {
		for _, f := range files {
			if !reached[f] {
				order, reached[f] = append(order, f), true
			}
		}
	}
	add(roots)
	for i := 0; i < len(order); i++ {
		add(uses(order[i]))
	}
	return order, reached
}
