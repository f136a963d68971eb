package ops

import (
	"slices"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// A loss is something removed from a file that other files may still name.
type loss struct {
	mention    string // what such a file has in its text
	byOverride bool   // only overrides in collections name a script or an object
}

// lose records that a thing is about to be removed.
func (c *call) lose(t model.Thing) {
	switch n := t.Node; {
	case n.Parent() == t.Root && hasAnimations(t.Root):
		c.loseAnimations(t.File)
	case scene.IsScript(n):
		c.recordLoss(t.File, loss{n.Key(), true})
	case n.Parent().Is("Collection") && mayHoldScripts(n):
		c.recordLoss(t.File, loss{"instance_properties", true})
	}
}

// mayHoldScripts is false of an object that no other collection can override, which spares reading them all.
func mayHoldScripts(n document.Node) bool {
	return !n.Is("EmbeddedInstance") || n.Has("children") || slices.ContainsFunc(scene.Components(n.Data()), scene.IsScript)
}

// mayLose records a change to a field that decides which animations or tiles a file offers.
func (c *call) mayLose(t model.Thing, path field.Path) {
	deciding := []string{"image", "images", "animations", "rename_patterns", "file", "tile_width", "tile_height", "tile_margin", "tile_spacing"}
	if hasAnimations(t.Root) && (t.IsFile() || t.Node.Is("AtlasImage") && t.Node.Parent() == t.Root) && slices.Contains(deciding, path[0].Name) {
		c.loseAnimations(t.File)
	}
}

func hasAnimations(root document.Node) bool {
	return root.Is("Atlas") || root.Is("TileSource") || root.Is("TPAtlas")
}

// loseAnimations records that an atlas or tile source may offer less than it did.
func (c *call) loseAnimations(f *project.File) { c.recordLoss(f, loss{mention: f.Resource()}) }

func (c *call) recordLoss(f *project.File, l loss) {
	if f.Resource() == "" {
		return
	}
	if c.losses == nil {
		c.losses = map[*project.Project]map[loss]bool{}
	}
	if c.losses[f.Project()] == nil {
		c.losses[f.Project()] = map[loss]bool{}
	}
	c.losses[f.Project()][l] = true
}

// bereaved returns the files that may name something that was removed, each as a change that leaves it as it is.
func (c *call) bereaved(changes []project.Change) (users []project.Change) {
	for p, losses := range c.losses {
		files, _ := p.Files() // a folder that cannot be listed is for check to report
		for _, f := range files {
			if f.Type == nil || !mayName(f, losses) || slices.ContainsFunc(changes, func(change project.Change) bool { return change.File == f }) {
				continue
			}
			if content, err := f.Bytes(); err == nil {
				users = append(users, project.Change{File: f, Old: content, New: content})
			}
		}
	}
	return users
}

func mayName(f *project.File, losses map[loss]bool) bool {
	if !slices.Contains([]string{"collection", "go", "sprite", "particlefx", "gui", "tilemap"}, f.Type.Extension) {
		return false
	}
	overrides := f.Type.Extension == "collection" && f.Mentions("_properties")
	const mostSought = 50 // past this, searching a file for each costs more than checking it
	for l := range losses {
		if (overrides || !l.byOverride) && (len(losses) > mostSought || f.Mentions(l.mention)) {
			return true
		}
	}
	return false
}
