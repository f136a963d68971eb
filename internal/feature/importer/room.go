package importer

import (
	"strconv"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// makeRoom raises the limits of game.project that a level, or a collection that holds one, would exceed.
func (j *job) makeRoom() error {
	var levels []*project.File
	for _, o := range j.outputs {
		if schema.Extension(o.name) == "collection" {
			levels = append(levels, j.file(o.name))
		}
	}
	holders, err := j.call.Index.Dependents(levels, func(u index.Use) bool { return schema.Extension(u.File.Path) == "collection" && !u.File.InLibrary() })
	if err != nil {
		return err
	}
	for _, f := range holders {
		for _, lack := range check.Shortages(j.call.Index, f) {
			j.raise(lack)
		}
	}
	// All the tiles count, as nothing says how much of a level the camera will show.
	if limit := check.TileLimit(j.call.ProjectAt(j.folder)); j.mostTiles > limit {
		j.raise(check.Shortage{Setting: "tilemap.max_tile_count", Things: "tiles", Limit: limit, Needed: j.mostTiles})
	}
	return j.err
}

// raise leaves a quarter to spare, for what the game adds to a level.
func (j *job) raise(lack check.Shortage) {
	const step = 16
	limit := (lack.Needed + lack.Needed/4 + step - 1) / step * step
	settings := j.project.SettingsFile()
	set, err := j.call.Table.Lookup("set")
	if j.fail(err) {
		return
	}
	_, err = j.call.Do(set, []value.Member{
		value.Field("file", value.Text(settings.Path)),
		value.Field("fields", value.Strings([]string{lack.Setting + "=" + strconv.Itoa(limit)})),
	})
	j.fail(err)
	j.call.Notef("%s: raised %s from %d to %d, to make room for %d %s", settings.Name, lack.Setting, lack.Limit, limit, lack.Needed, lack.Things)
}
