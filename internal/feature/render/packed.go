package render

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"path"
	"strconv"

	"golang.org/x/image/vector"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/imported"
	"github.com/refold/refold/internal/schema/document"
)

// packedFrame returns the start of an animation, or a single image, of a .tpatlas.
func (a *assets) packedFrame(root document.Node, name string) (frame, error) {
	animation := root.Find("animations", name)
	if animation.Exists() {
		if !animation.Has("images") {
			return frame{}, animation.Errorf("the animation has no frames")
		}
		name = index.Patterned(root, animation.First("images").Text())
	}
	sprites, err := a.packedSprites(root)
	if err != nil {
		return frame{}, err
	}
	names := root.Keys("animations")
	for _, s := range sprites {
		if s.Name == name {
			return a.unpack(root, s, animation)
		}
		names = append(names, s.Name)
	}
	return frame{}, root.Errorf("no image or animation %q%s", name, diag.Suggest(name, names))
}

// packedSprites returns the images of a .tpatlas, by the names that it gives them.
func (a *assets) packedSprites(root document.Node) ([]imported.PackedSprite, error) {
	return a.packed.get(root, func() (renamed []imported.PackedSprite, err error) {
		info, err := a.project.Open(root.String("file"))
		if err != nil {
			return nil, err
		}
		for _, s := range imported.PackedSprites(info) {
			s.Name = index.Patterned(root, s.Name)
			renamed = append(renamed, s)
		}
		if len(renamed) == 0 {
			err = info.Errorf("it does not parse, or lists no images")
		}
		return renamed, err
	})
}

// unpack gives an image back its size and its direction from before it was packed.
func (a *assets) unpack(root document.Node, s imported.PackedSprite, animation document.Node) (f frame, err error) {
	if f.Image, err = a.project.Open(path.Join(path.Dir(root.String("file")), s.Page)); err != nil {
		return frame{}, err
	}
	page, err := a.image(f.Image)
	if err != nil {
		return frame{}, err
	}
	if s.Size.X < 1 || s.Size.Y < 1 || !s.Frame.In(page.Rect) {
		return frame{}, fmt.Errorf("%s gives %q no size, or a place outside %s", root.String("file"), s.Name, s.Page)
	}
	if err := a.spend(f.Image, s.Size); err != nil {
		return frame{}, err
	}
	whole := image.NewNRGBA(image.Rectangle{Max: s.Size})
	own := meshMask(s)
	for y := range s.Frame.Dy() {
		for x := range s.Frame.Dx() {
			to := image.Pt(x, y)
			if s.Rotated {
				to = image.Pt(y, s.Frame.Dx()-1-x)
			}
			if to = to.Add(s.Offset); own == nil || own.AlphaAt(to.X, to.Y).A >= 128 {
				whole.SetNRGBA(to.X, to.Y, page.NRGBAAt(s.Frame.Min.X+x, s.Frame.Min.Y+y))
			}
		}
	}
	f.texture, f.Trimmed = raster.NewTexture(whole, whole.Rect), true // The extension gives every image a mesh.
	f.PivotX, f.PivotY = s.Pivot.X/float64(s.Size.X), s.Pivot.Y/float64(s.Size.Y)
	f.FlipH, f.FlipV = animation.Bool("flip_horizontal"), animation.Bool("flip_vertical")
	return f, nil
}

// meshMask returns the pixels that an image's triangles cover, or nil if it has none.
// When images are packed as polygons, the rest of its rectangle may be its neighbours'.
func meshMask(s imported.PackedSprite) *image.Alpha {
	if len(s.Triangles) == 0 {
		return nil
	}
	inside := func(p raster.Point) (x, y float32) {
		return float32(min(max(p.X, 0), float64(s.Size.X))), float32(min(max(p.Y, 0), float64(s.Size.Y)))
	}
	pen := vector.NewRasterizer(s.Size.X, s.Size.Y)
	for _, t := range s.Triangles {
		if t.Area() < 0 { // Triangles that wind both ways would cancel out along a shared side.
			t = append(t[:0:0], t[2], t[1], t[0])
		}
		pen.MoveTo(inside(t[0]))
		pen.LineTo(inside(t[1]))
		pen.LineTo(inside(t[2]))
		pen.ClosePath()
	}
	mask := image.NewAlpha(pen.Bounds())
	pen.DrawOp = draw.Src
	pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

// packedSheet shows the images of a .tpatlas, and then the frames of its animations.
func (d *drawing) packedSheet(root document.Node) {
	d.isSheet = true
	sprites, err := d.packedSprites(root)
	if err != nil {
		d.marker(&Target{Address: "."}, "no image", "not drawn: "+err.Error())
		return
	}
	var exhibits []exhibit
	byName := map[string]exhibit{}
	for i := 0; i < len(sprites) && d.proceed(); i++ {
		e := exhibit{name: sprites[i].Name, kind: "image"}
		e.frame, e.fault = d.unpack(root, sprites[i], document.Node{})
		exhibits, byName[e.name] = append(exhibits, e), e
	}
	for animation := range root.Each("animations") {
		for i, name := range animation.Strings("images") {
			e, found := byName[index.Patterned(root, name)]
			if !found {
				e.fault = fmt.Errorf("%s has no image %q", root.String("file"), name)
			}
			e.name, e.kind = animation.Key()+"/"+strconv.Itoa(i), "frame"
			e.FlipH, e.FlipV = animation.Bool("flip_horizontal"), animation.Bool("flip_vertical")
			if d.proceed() {
				exhibits = append(exhibits, e)
			}
		}
	}
	d.sheet(exhibits, int(math.Ceil(math.Sqrt(1.5*float64(len(exhibits))))), 128)
}
