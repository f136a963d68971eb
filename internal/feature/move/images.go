package move

import (
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
)

// A rename is an animation that changes its name with the image that it is named after.
type rename struct {
	image   index.Definition
	to      string
	players []index.Use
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
			if _, answer := m.index.Lookup(index.Animation, index.Scope{File: p.file, Block: root}, r.to); answer == index.Found {
				return nil, v.node.Errorf("the image would be named %q, and the atlas already has an image or animation of that name", r.to)
			}
			if r.players, err = m.index.Followers(image); err != nil {
				return nil, err
			}
			renames = append(renames, r)
		}
	}
	return renames, nil
}

// followImages renames the animations wherever they are played, once the atlases have their new paths.
func (m *mover) followImages(renames []rename) error {
	for _, r := range renames {
		atlas := index.Scope{File: r.image.File, Block: r.image.Node.Parent()}
		if _, answer := m.index.Lookup(index.Animation, atlas, r.image.Name); answer == index.Found {
			continue // a namesake stays, and may be the one that is meant
		}
		if err := index.Rewrite(r.players, func(index.Use) string { return r.to }); err != nil {
			return err
		}
		if err := model.NoteLuaStrings(m.index, r.image); err != nil {
			return err
		}
		users, err := m.index.Referrers(atlas.File)
		if err != nil {
			return err
		}
		for _, u := range users {
			if u.Node.Parent().Is("SpineScene") {
				m.workspace.Notef("%s: its skeleton may ask for the image %q, which is now %q", u.File.Name, r.image.Name, r.to)
			}
		}
	}
	return nil
}
