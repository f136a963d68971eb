package atlas

import (
	"image"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Frame is one picture of an animation.
type Frame struct {
	Image          *project.File
	Bounds         image.Rectangle // the pixels of the image that it shows
	PivotX, PivotY float64         // the sprite's origin, from 0,0 at the top left to 1,1 at the bottom right
	FlipH, FlipV   bool
	// Trimmed says that a flip mirrors the frame about its pivot. Otherwise it is mirrored inside its rectangle.
	Trimmed bool
}

// Flipbook is an animation of an atlas or tile source. Images are opened only when a frame is asked for.
type Flipbook struct {
	Animation document.Node // absent for a single image of an atlas
	Length    int
	project   *project.Project
	root      document.Node
	images    []document.Node
}

// Frames finds the animation or single image with that name in an atlas or tile source.
func Frames(p *project.Project, root document.Node, name string) (*Flipbook, error) {
	if !root.Is("Atlas") && !root.Is("TileSource") {
		return nil, root.Errorf("only the images of an atlas or a tile source can be read")
	}
	book := &Flipbook{Animation: root.Find("animations", name), project: p, root: root}
	switch {
	case book.Animation.Exists() && root.Is("TileSource"):
		sheet, err := tiles.ReadSheet(p, root)
		if err != nil {
			return nil, err
		}
		// An animation that ends before it starts runs on from the last tile to the first.
		if book.Length = book.Animation.Int("end_tile") - book.Animation.Int("start_tile") + 1; book.Length < 1 {
			book.Length = max(book.Length+sheet.Count(), 1)
		}
		return book, nil
	case book.Animation.Exists():
		if book.images = book.Animation.List("images"); len(book.images) == 0 {
			return nil, book.Animation.Errorf("the animation has no frames")
		}
	default:
		for entry := range root.Each("images") {
			if index.NameAfter(root, entry.String("image")) == name {
				book.images = []document.Node{entry}
				break
			}
		}
	}
	if book.Length = len(book.images); book.Length == 0 {
		names := index.Listed(index.Animation, index.Scope{Block: root}).Names()
		return nil, root.Errorf("no image or animation %q%s", name, diag.Suggest(name, names))
	}
	return book, nil
}

// Frame returns a frame by its position, from 0 to below Length.
func (b *Flipbook) Frame(position int) (Frame, error) {
	frame := Frame{PivotX: 0.5, PivotY: 0.5, FlipH: b.Animation.Bool("flip_horizontal"), FlipV: b.Animation.Bool("flip_vertical")}
	entry := b.root
	if b.images != nil {
		entry = b.images[position]
		frame.PivotX, frame.PivotY = entry.Float("pivot_x"), entry.Float("pivot_y")
	}
	frame.Trimmed = entry.Get("sprite_trim_mode").Number() != 0
	var err error
	if frame.Image, err = b.project.Open(entry.String("image")); err != nil {
		return frame, entry.Get("image").Or(entry).Errorf("%v", err)
	}
	if frame.Bounds.Max, err = picture.Size(frame.Image); err != nil || b.images != nil {
		return frame, err
	}
	sheet, tile := tiles.Cut(b.root, frame.Bounds.Max), b.Animation.Int("start_tile")-1
	if tile < 0 || tile >= sheet.Count() {
		return frame, b.Animation.Errorf("the animation starts at tile %d, but the image has tiles 1 to %d", tile+1, sheet.Count())
	}
	frame.Bounds = sheet.Bounds((tile + position) % sheet.Count())
	return frame, nil
}
