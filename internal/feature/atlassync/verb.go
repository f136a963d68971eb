// Package atlassync holds the verbs that make an atlas match folders of images, and move images between atlases.
package atlassync

import (
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns atlas sync and atlas move.
func Ops() []*verb.Op { return []*verb.Op{atlasSyncOp(), atlasMoveOp()} }

func atlasSyncOp() *verb.Op {
	return &verb.Op{
		Name: "atlas sync", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(atlasSync) },
		Summary: "Make an atlas match the images in folders or globs",
		Details: "New images are added in natural order, and the atlas is created if need be. What is there keeps its\n" +
			"settings and its place, also when its file has moved. Without --prune nothing is removed, and a note\n" +
			"lists what does not match. A second run changes nothing.",
		Examples: []string{"atlas sync main/main.atlas images", "atlas sync main/all.atlas 'images/**/*.png' --animations --prune"},
	}
}

type atlasSync struct {
	verb.Subject
	atlas.Options
	paths []string
}

func (o *atlasSync) Params() []verb.Param {
	return []verb.Param{
		o.FileParam(), verb.Texts("paths", &o.paths, "images, folders (at every depth) or globs with *, **, ?, [] and {}").At("PATH"),
		verb.Switch("animations", &o.Animations, "make run_1.png, run_2.png and so on the frames of an animation run"),
		verb.Switch("prune", &o.Prune, "remove images and frames that are not among the paths, and animations that this empties"),
	}
}

func (o *atlasSync) Run(c *verb.Call) (verb.Result, error) {
	f, err := c.File(o.File)
	switch {
	case err != nil:
		return nil, err
	case schema.Extension(f.Path) != "atlas" || c.IsFolder(f.Path):
		return nil, f.Errorf("this is not an .atlas file; the atlas comes first, then the images")
	case f.Project() == nil:
		return nil, f.Errorf("there is no %s above, so images have no project path", project.SettingsName)
	}
	images, err := atlas.Find(f.Project(), o.paths)
	if err != nil {
		return nil, err
	}
	if !f.Exists() {
		if err := model.Start(f.Create(), f.Type, "", nil); err != nil {
			return nil, err
		}
		c.Notef("%s is a new file", f.Name)
	}
	root, err := f.Root()
	if err != nil {
		return nil, err
	}
	return atlas.Sync(f.Project(), root, images, o.Options)
}
