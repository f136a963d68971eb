package paths

import (
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// declaresSettings looks at the name first, as a file's project path costs more.
func declaresSettings(f *project.File) bool {
	return schema.Extension(f.Path) == "properties" && project.DeclaresSettings(f.Resource())
}

// ofProperties finds the paths in the defaults of an ext.properties. They are only possible, as game.project may give others.
func ofProperties(f *project.File) (found []index.Use) {
	for _, p := range settings.DefaultPaths(f) {
		u := inText(f, p.Resource, p.Key.Field(), p.Span, index.Path{Form: index.Setting})
		u.Certainty = index.Possible
		found = append(found, u)
	}
	return inFileOrder(found)
}

// AddedFolders returns the project paths that the defaults of extensions bundle whole.
func AddedFolders(properties ...*project.File) (folders []string) {
	for _, f := range properties {
		for _, listed := range settings.DefaultPaths(f) {
			if listed.Key.Kind == settings.PathList {
				folders = append(folders, listed.Resource)
			}
		}
	}
	return folders
}
