package move

import (
	"slices"

	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/parts"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A rename is an animation that changes its name with the image that it is named after.
type rename struct {
	atlas    *project.File
	from, to string
}

// renamedImages finds the animations that the plans rename, and refuses a name that its atlas already has.
func (m *mover) renamedImages(plans []plan) (renames []rename, err error) {
	for _, p := range plans {
		for _, v := range p.values {
			entry, root := v.node.Parent(), v.node.Document().Root()
			if entry.Is("AnimationSetEntry") && document.Stem(v.node.Text()) != document.Stem(v.text) {
				m.workspace.Notef("%s: the animation %q is named after its file, so models and scripts that play it may need %q",
					p.file.Name, document.Stem(v.node.Text()), document.Stem(v.text))
			}
			if !root.Is("Atlas") || entry.Parent() != root {
				continue
			}
			r := rename{p.file, atlas.ImageName(root, v.node.Text()), atlas.ImageName(root, v.text)}
			if r.from == r.to {
				continue
			}
			if names, _ := atlas.Animations(m.project, root); slices.Contains(names, r.to) {
				return nil, v.node.Errorf("the image would be named %q, and the atlas already has an image or animation of that name", r.to)
			}
			renames = append(renames, r)
		}
	}
	return slices.Compact(renames), nil
}

// followImages renames the animations wherever they are played, once the atlases have their new paths.
func followImages(renames []rename) error {
	for _, r := range renames {
		root, err := r.atlas.Root()
		if err != nil {
			return err
		}
		if names, _ := atlas.Animations(r.atlas.Project(), root); slices.Contains(names, r.from) {
			continue // a namesake stays, and may be the one that is meant
		}
		if err := parts.FollowAnimations(r.atlas, map[string]string{r.from: r.to}); err != nil {
			return err
		}
		if err := model.NoteLuaStrings(r.atlas, r.from); err != nil {
			return err
		}
		err = model.Users(r.atlas, r.atlas.Resource(), []string{"spinescene"}, func(f *project.File, scene document.Node) error {
			if scene.String("atlas") == r.atlas.Resource() {
				f.Workspace().Notef("%s: its skeleton may ask for the image %q, which is now %q", f.Name, r.from, r.to)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
