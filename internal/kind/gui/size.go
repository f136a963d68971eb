package gui

import (
	"image"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

func (n Node) automatic() bool { return n.Source("size_mode").String("size_mode") == "SIZE_MODE_AUTO" }

// followsImage reports whether the node's size is that of its image, whatever its own field says.
func (n Node) followsImage() bool {
	return n.automatic() && n.Source("texture").String("texture") != ""
}

// imageSize returns the size of the first frame that the node shows, or zero if that cannot be told.
func (n Node) imageSize(p *project.Project) image.Point {
	_, animation := cutName("texture", n.Source("texture").String("texture"))
	path := n.Resource("texture").String("texture")
	if schema.TypeOf(path) != nil && animation != "" {
		_, root := p.Peek(path)
		if !root.Exists() {
			return image.Point{}
		}
		if root.Has("tile_width") {
			return image.Pt(root.Int("tile_width"), root.Int("tile_height"))
		}
		book, err := atlas.Frames(p, root, animation[1:])
		if err != nil {
			return image.Point{}
		}
		frame, _ := book.Frame(0) // its bounds are empty if it cannot be read
		return frame.Bounds.Size()
	}
	f, err := p.Open(path)
	if err != nil {
		return image.Point{}
	}
	size, _ := picture.Size(f) // zero for what is no image
	return size
}

// writeSizing is write for the size, size_mode or texture of a box or pie, which depend on one another.
// A node that is given a size stops following its image, and starts from the size that it had on screen.
func writeSizing(t model.Thing, layout string, before Node, a field.Assignment) error {
	name, followed := a.Path[0].Name, before.followsImage()
	former, wanted := before.Source("size").Vector("size"), before.only("size", "size_mode")
	var shown image.Point
	if followed && name != "texture" {
		if shown = before.imageSize(t.Project()); shown != (image.Point{}) {
			wanted.SetVector("size", float64(shown.X), float64(shown.Y))
		}
	}
	if err := t.Input.Set(wanted, a); err != nil {
		return err
	}
	size, changes := wanted.Vector("size"), []field.Assignment{a}
	switch resized := field.Assign("size", value.Text(field.Join(size[:3]))); {
	case name == "size" && before.automatic() && (followed || size != former):
		changes = []field.Assignment{resized, field.Assign("size_mode", value.Text("manual"))}
	case name == "size_mode" && followed && wanted.String("size_mode") != "SIZE_MODE_AUTO":
		changes = append(changes, resized)
	}
	if len(changes) > 1 && followed && shown == (image.Point{}) && (size[0] == 0 || size[1] == 0) {
		t.Notef("%s: the size of the image of %s is not known, so a side is now 0; give both, as in size=200,100", t.Owner.Name, before.ID)
	}
	for _, change := range changes {
		if err := write(t, layout, change); err != nil {
			return err
		}
	}
	// The editor saves no size that the image decides, except in older files, which have a w.
	if layout == "" && !before.Inherited() && !followed && before.followsImage() && !before.Base.Get("size").Has("w") {
		before.Base.Unset("size")
	}
	return nil
}
