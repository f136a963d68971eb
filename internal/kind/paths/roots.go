package paths

import (
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// Roots returns the files that a project starts from: game.project, each ext.properties, and those in
// the folders that they bundle or share as a library. Files is all of the project's, with any of a library's that count.
func Roots(p *project.Project, files []*project.File) []*project.File {
	roots := []*project.File{p.SettingsFile()}
	for _, f := range files {
		if declaresSettings(f) {
			roots = append(roots, f)
		}
	}
	folders := append(Folders(p.Settings()), AddedFolders(roots[1:]...)...)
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
