package shape

import (
	"image"
	"math"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// Sprite is the picture that a sprite component shows, and where it stands in its object.
type Sprite struct {
	Source    *project.File
	Pixels    image.Image
	Placement Placement
}

// ReadSprite finds one frame of a sprite, counted from 0. Without an animation, it takes the default one.
func ReadSprite(t model.Thing, animation string, position int) (*Sprite, error) {
	if scene.IsObject(t.Node) || scene.ComponentType(t.Node) != "sprite" {
		return nil, notASprite(t)
	}
	inner, err := scene.Inside(t)
	if err != nil {
		return nil, err
	}
	frame, err := frameOf(inner, animation, position)
	if err != nil {
		return nil, err
	}
	whole, err := picture.Decode(frame.Image)
	if err != nil {
		return nil, err
	}
	pixels, _ := whole.SubImage(frame.Bounds).(*image.NRGBA)
	size := outline.Point{X: float64(frame.Bounds.Dx()), Y: float64(frame.Bounds.Dy())}
	if inner.Root.String("size_mode") == "SIZE_MODE_MANUAL" {
		manual := inner.Root.Vector("size")
		size = outline.Point{X: manual[0], Y: manual[1]}
		if borders := inner.Root.Vector("slice9"); borders != [4]float64{} && size.X > 0 && size.Y > 0 {
			if max(size.X, size.Y) > picture.MaxSide {
				return nil, inner.Root.Get("size").Errorf("a slice-9 sprite can be traced up to %d pixels a side", picture.MaxSide)
			}
			pixels = sliced(pixels, image.Pt(int(math.Ceil(size.X)), int(math.Ceil(size.Y))), borders)
		}
	}
	place := placement(frame, pixels.Rect.Size(), size, field.Transform(t.Node))
	if area := math.Abs(place.XAxis.Cross(place.YAxis)); !(area > 1e-9 && area < 1e18) {
		return nil, t.Node.Errorf("the sprite's size, scale or rotation leaves it no area to trace")
	}
	return &Sprite{frame.Image, pixels, place}, nil
}

func notASprite(t model.Thing) error {
	var sprites []string
	if inner, err := scene.Inside(t); err == nil && scene.IsObject(t.Node) {
		for _, component := range scene.Components(inner.Root) {
			if scene.ComponentType(component) == "sprite" {
				sprites = append(sprites, inner.Prefix+component.Key())
			}
		}
	}
	if len(sprites) > 0 {
		return t.Node.Errorf("this is an object; name its sprite: %s", diag.List(sprites))
	}
	return t.Node.Errorf("this is not a sprite; refold tree lists the targets")
}

func frameOf(sprite model.Scope, animation string, position int) (atlas.Frame, error) {
	texture := field.SpriteTexture(sprite.Root)
	if texture.Text() == "" {
		return atlas.Frame{}, sprite.Root.Errorf("the sprite has no texture; set texture= to an atlas or tile source")
	}
	_, source, err := sprite.Project().Load(texture.Text())
	if err != nil {
		return atlas.Frame{}, model.Locate(texture, err)
	}
	var asked document.Node
	if animation == "" {
		asked = sprite.Root.Get("default_animation")
		animation = asked.Text()
	}
	book, err := atlas.Frames(sprite.Project(), source, animation)
	if err != nil {
		return atlas.Frame{}, err
	}
	if position >= book.Length {
		return atlas.Frame{}, asked.Or(sprite.Root).Errorf("%q has %s, counted from 0, so no frame %d", animation, diag.Count(book.Length, "frame"), position)
	}
	return book.Frame(position)
}

// placement stretches a frame's pixels to the sprite's size, flips them, puts the pivot at the origin, and applies the transform.
func placement(frame atlas.Frame, pixels image.Point, size outline.Point, t geom.Transform) Placement {
	step := outline.Point{X: size.X / float64(pixels.X), Y: size.Y / float64(pixels.Y)}
	centre := outline.Point{X: (0.5 - frame.PivotX) * size.X, Y: (frame.PivotY - 0.5) * size.Y}
	if frame.FlipH {
		if step.X = -step.X; frame.Trimmed {
			centre.X = -centre.X
		}
	}
	if frame.FlipV {
		if step.Y = -step.Y; frame.Trimmed {
			centre.Y = -centre.Y
		}
	}
	flat := func(v geom.Vec3) outline.Point { return outline.Point{X: v[0], Y: v[1]} }
	origin := flat(t.Apply(geom.Vec3{centre.X, centre.Y}))
	t.Position = geom.Vec3{}
	return Placement{origin, flat(t.Apply(geom.Vec3{step.X})), flat(t.Apply(geom.Vec3{0, step.Y}))}
}

// sliced stretches the middle of an image to a size, and keeps its borders: left, top, right and bottom.
func sliced(from *image.NRGBA, size image.Point, borders [4]float64) *image.NRGBA {
	source := func(at, length, sourceLength int, first, last float64) int {
		middle := float64(at) + 0.5
		switch rest := float64(length) - middle; {
		case middle <= first:
		case rest <= last:
			middle = float64(sourceLength) - rest
		default:
			middle = first + (middle-first)*(float64(sourceLength)-first-last)/(float64(length)-first-last)
		}
		return min(max(int(middle), 0), sourceLength-1)
	}
	to := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		row := from.Rect.Min.Y + source(y, size.Y, from.Rect.Dy(), borders[1], borders[3])
		for x := range size.X {
			to.SetNRGBA(x, y, from.NRGBAAt(from.Rect.Min.X+source(x, size.X, from.Rect.Dx(), borders[0], borders[2]), row))
		}
	}
	return to
}
