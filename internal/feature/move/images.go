package move

import (
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A rename is an animation that changes its name with the image that it is named after.
type rename struct {
	image   index.Definition
	to      string
	players *index.Renaming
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
			image, _ := index.DefinitionAt(p.file, entry)
			r := rename{image: image, to: index.NameAfter(root, v.text)}
			if image.Name == r.to {
				continue
			}
			if _, taken := m.index.Entry(index.Animation, index.Scope{File: p.file, Block: root}, r.to); taken && p.file.IsIgnored() {
				m.workspace.Notef("%s: this ignored atlas now has the name %q twice", p.file.Name, r.to)
				continue
			} else if taken {
				return nil, v.node.Errorf("the image would be named %q, and the atlas already has an image or animation of that name", r.to)
			}
			if err := m.batch.Flush(); err != nil { // a script may get the name from a module that has moved
				return nil, err
			}
			if r.players, err = m.index.Plan(image, r.to); err != nil {
				return nil, err
			}
			renames = append(renames, r)
		}
	}
	return renames, nil
}

// followImages renames the animations wherever they are played, once the atlases have their new paths.
func (m *mover) followImages(renames []rename) error {
	followed := map[*project.File]bool{} // the atlases, as a move gives only one file a new name
	for _, r := range renames {
		// A namesake that stays may be the one that is meant.
		if _, stays := m.index.Entry(index.Animation, index.Scope{File: r.image.File, Block: r.image.Node.Parent()}, r.image.Name); stays || followed[r.image.File] {
			continue
		}
		if err := m.index.Follow(r.players); err != nil {
			return err
		}
		m.batch.renames, followed[r.image.File] = append(m.batch.renames, r), true
	}
	return m.index.WriteLua() // before the paths in the same scripts are
}

// noteSkeletons tells of the Spine scenes whose atlases have renamed images, as a skeleton names those in a file of its own.
func noteSkeletons(x *index.Index, renames []rename) error {
	scenes := map[*project.File][]index.Use{}
	for _, r := range renames {
		atlas := r.image.File
		if _, known := scenes[atlas]; !known {
			users, err := x.Referrers(atlas)
			if err != nil {
				return err
			}
			scenes[atlas] = slices.DeleteFunc(users, func(u index.Use) bool { return !u.Node.Parent().Is("SpineScene") })
		}
		for _, u := range scenes[atlas] {
			x.Workspace.Notef("%s: its skeleton may ask for the image %q, which is now %q", u.File.Name, r.image.Name, r.to)
		}
	}
	return nil
}
