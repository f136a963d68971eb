package render

import (
	"errors"
	"fmt"
	"image"

	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/imported"
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
)

// A cache remembers failures too, which can cost as much as successes.
type cache[K comparable, V any] map[K]cached[V]

type cached[V any] struct {
	value V
	err   error
}

func (c *cache[K, V]) get(key K, load func() (V, error)) (V, error) {
	entry, known := (*c)[key]
	if !known {
		if entry.value, entry.err = load(); *c == nil {
			*c = cache[K, V]{}
		}
		(*c)[key] = entry
	}
	return entry.value, entry.err
}

// assets is what has been read for one picture, so that each file is worked on once.
type assets struct {
	project   *project.Project
	roots     cache[string, document.Node]
	images    cache[*project.File, *image.NRGBA]
	textures  cache[imagePart, *raster.Texture]
	frames    cache[[2]string, frame]
	materials cache[string, material]
	fonts     cache[sizedFont, *font]
	meshes    cache[meshKey, *gltf.Mesh]
	values    cache[string, string]
	scenes    cache[*project.File, []gui.Node]
	tileSets  cache[string, *tileSet]
	packed    cache[document.Node, []imported.PackedSprite]
	decoded   int // pixels
}

type imagePart struct {
	file *project.File
	part image.Rectangle
}

// A frame is one picture of an animation, with its pixels.
type frame struct {
	atlas.Frame
	texture *raster.Texture
}

// load returns the message of a file, which must be of one of these types.
func (a *assets) load(path string, messages ...string) (document.Node, error) {
	if path == "" {
		return document.Node{}, errors.New("its path is empty")
	}
	root, err := a.roots.get(path, func() (document.Node, error) {
		_, root, err := a.project.Load(path)
		return root, err
	})
	for _, message := range messages {
		if err != nil || root.Is(message) {
			return root, err
		}
	}
	return document.Node{}, fmt.Errorf("%s is not a type of file that refold can draw here", path)
}

// spend counts pixels that are about to be held in memory.
func (a *assets) spend(f *project.File, size image.Point) error {
	if pixels := int64(size.X) * int64(size.Y); pixels > int64(maxImagePixels-a.decoded) {
		return f.Errorf("the images of this picture take more than %d MiB of memory, the most that refold uses", maxImagePixels>>18)
	}
	a.decoded += size.X * size.Y
	return nil
}

func (a *assets) image(f *project.File) (*image.NRGBA, error) {
	return a.images.get(f, func() (*image.NRGBA, error) {
		size, err := picture.Size(f)
		if err == nil {
			err = a.spend(f, size)
		}
		if err != nil {
			return nil, err
		}
		return picture.Decode(f)
	})
}

func (a *assets) texture(f *project.File, part image.Rectangle) (*raster.Texture, error) {
	return a.textures.get(imagePart{f, part}, func() (*raster.Texture, error) {
		pixels, err := a.image(f)
		if err != nil {
			return nil, err
		}
		if part.Empty() || !part.In(pixels.Rect) {
			return nil, f.Errorf("the image is not the size that its header gives")
		}
		if err := a.spend(f, part.Size()); err != nil {
			return nil, err
		}
		return raster.NewTexture(pixels, part), nil
	})
}

// firstFrame returns the start of an animation in an atlas or tile source, or the whole of an image file.
func (a *assets) firstFrame(path, animation string) (frame, error) {
	return a.frames.get([2]string{path, animation}, func() (frame, error) {
		switch schema.Extension(path) {
		case "png", "jpg", "jpeg":
			return a.wholeImage(path)
		case "":
			return frame{}, errors.New("it names no atlas or tile source")
		}
		root, err := a.load(path, "Atlas", "TileSource", "TPAtlas")
		if err != nil {
			return frame{}, err
		} else if root.Is("TPAtlas") {
			return a.packedFrame(root, animation)
		}
		book, err := atlas.Frames(a.project, root, animation)
		if err != nil {
			return frame{}, err
		}
		var f frame
		if f.Frame, err = book.Frame(0); err == nil {
			f.texture, err = a.texture(f.Image, f.Bounds)
		}
		return f, err
	})
}

func (a *assets) wholeImage(path string) (f frame, err error) {
	f.PivotX, f.PivotY = 0.5, 0.5
	if f.Image, err = a.project.Open(path); err != nil {
		return f, err
	}
	if f.Bounds.Max, err = picture.Size(f.Image); err != nil {
		return f, err
	}
	f.texture, err = a.texture(f.Image, f.Bounds)
	return f, err
}
