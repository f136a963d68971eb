package paths

import (
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema"
)

// This file is about the paths that files have in a built game, such as /main/hero.goc.

// builtEndings has the types whose built path is not their own with a "c" added.
var builtEndings = []struct {
	ending  string
	sources []string
}{
	{".a.texturesetc", []string{"atlas", "tpatlas"}},
	{".t.texturesetc", []string{"tilesource", "tileset"}},
	{".texturec", []string{"png", "jpg", "jpeg", "cubemap"}},
	{".tilemapc", []string{"tilemap", "tilegrid"}},
	{".ambient_light.lightc", []string{"ambient_light"}},
	{".directional_light.lightc", []string{"directional_light"}},
	{".point_light.lightc", []string{"point_light"}},
	{".spot_light.lightc", []string{"spot_light"}},
}

// Built returns the path that a file has in the built game.
func Built(resource string) string {
	for _, built := range builtEndings {
		if slices.Contains(built.sources, schema.Extension(resource)) {
			return strings.TrimSuffix(resource, path.Ext(resource)) + built.ending
		}
	}
	return resource + "c"
}

// Sources returns the files that a built path can come from; none, if the text is no such path.
func Sources(built string) (resources []string) {
	if !strings.HasPrefix(built, "/") || !strings.HasSuffix(built, "c") || len(path.Ext(built)) < len(".goc") {
		return nil
	}
	for _, known := range builtEndings {
		if stem, ends := strings.CutSuffix(built, known.ending); ends {
			for _, extension := range known.sources {
				resources = append(resources, stem+"."+extension)
			}
			return resources
		}
	}
	if source := strings.TrimSuffix(built, "c"); Built(source) == built {
		return []string{source}
	}
	return nil
}
