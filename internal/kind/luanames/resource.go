package luanames

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// resource reads the path of a file that is loaded while the game runs.
func (r *reading) resource() *miss {
	source, isBuilt := r.Name, r.Kind == script.KindBuiltResource
	// Other built files are not named after their sources alone. sys.load_resource can load a built file too.
	if extension := schema.Extension(source.String()); hasWord("goc collectionc fontc materialc wavc oggc opusc render_targetc", extension) {
		source, isBuilt = source.Slice(0, len(source.String())-1), true
	} else if isBuilt || len(extension) > 4 && strings.HasSuffix(extension, "c") {
		return nil
	}
	path := source.String()
	if !strings.HasPrefix(path, "/") {
		return nil
	}
	r.refer(index.File, source, index.Scope{})
	var m *miss
	switch found := r.project.Resolve(path); {
	case found.Status == project.Missing || found.Status == project.WrongCase:
		explained := r.project.Explain(path, found)
		m = newMiss(BadResource, likely, source, "%s", explained)
		if explained == diag.WithoutSuggestion(explained) && found.Status == project.Missing && r.Mode == script.Asked {
			return nil
		}
	case found.File == nil || isBuilt || r.Mode == script.Asked || found.File.InLibrary() || r.isShared():
		return nil
	case !slices.ContainsFunc(r.folders(), func(folder string) bool { return project.Under(folder, path) }):
		m = newMiss(BadResource, likely, source, "%s is not in the game, as project.custom_resources does not cover it", path)
	default:
		return nil
	}
	m.plain = true
	if slices.ContainsFunc(r.habits().made, func(made *script.Use) bool { return made.Kind == r.Kind && made.Name.Matches(r.Name.String()) }) {
		return nil
	}
	return m
}

// isShared reports whether the use is in a folder that the project gives to others as a library.
func (r *reading) isShared() bool { return r.shares(r.At.File) }

func (g *game) shares(path string) bool {
	return slices.ContainsFunc(project.SplitList(g.project.Settings().Get("library", "include_dirs")), func(folder string) bool {
		return project.Under("/"+strings.Trim(folder, "/"), path)
	})
}
