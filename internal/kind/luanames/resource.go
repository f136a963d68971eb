package luanames

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// resource reads the path of a file that is loaded while the game runs.
func (r *reading) resource() *miss {
	path, isBuilt := sourceOf(r.Name.String()) // sys.load_resource can load a built file too
	if !strings.HasPrefix(path, "/") || r.found != nil || r.Kind == script.KindBuiltResource && !isBuilt {
		return nil
	}
	var m *miss
	switch found := r.project.Resolve(path); {
	case found.Status == project.Missing || found.Status == project.WrongCase:
		explained := r.project.Explain(path, found)
		m = newMiss(BadResource, likely, r.Name, "%s", explained)
		if explained == diag.WithoutSuggestion(explained) && found.Status == project.Missing && r.Mode == script.Asked {
			return nil
		}
	case found.File == nil || isBuilt || r.Mode == script.Asked || found.File.InLibrary() || r.isShared():
		return nil
	case !slices.ContainsFunc(r.folders(), func(folder string) bool { return project.Under(folder, path) }):
		m = newMiss(BadResource, likely, r.Name, "%s is not in the game, as project.custom_resources does not cover it", path)
	default:
		return nil
	}
	m.plain = true
	if slices.ContainsFunc(r.habits().made, func(made *script.Use) bool { return made.Kind == r.Kind && made.Name.Matches(r.Name.String()) }) {
		return nil
	}
	return m
}

// sourceOf returns the file that a built path is made from, or "" if the path alone does not tell.
func sourceOf(path string) (source string, isBuilt bool) {
	switch extension := schema.Extension(path); {
	case strings.HasSuffix(path, ".a.texturesetc"):
		return strings.TrimSuffix(path, "a.texturesetc") + "atlas", true
	case hasWord("goc collectionc fontc materialc wavc oggc opusc render_targetc", extension):
		return strings.TrimSuffix(path, "c"), true
	case extension == "ttf", extension == "otf":
		return path, true
	case len(extension) > 4 && strings.HasSuffix(extension, "c"):
		return "", true
	}
	return path, false
}

// isShared reports whether the use is in a folder that the project gives to others as a library.
func (r *reading) isShared() bool { return r.shares(r.At.File) }

func (g *game) shares(path string) bool {
	return slices.ContainsFunc(project.SplitList(g.project.Settings().Get("library", "include_dirs")), func(folder string) bool {
		return project.Under("/"+strings.Trim(folder, "/"), path)
	})
}
