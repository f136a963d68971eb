package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/bmp"

	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// maxPixels bounds the images that one import decodes and makes, together.
const maxPixels = 1 << 28

// bitmapAt returns the image file at an absolute path. It is not read until it is needed.
func (j *job) bitmapAt(path string) (*bitmap, error) {
	f, err := j.open(path)
	if err != nil {
		return nil, err
	}
	return &bitmap{name: document.Stem(filepath.Base(path)), origin: j.originOf(f, ""), file: f}, nil
}

// newPixels returns a clear image, or a single pixel once the job has failed.
func (j *job) newPixels(size image.Point) *image.NRGBA {
	if max(size.X, size.Y) > picture.MaxSide {
		j.fail(j.errorAt(place{}, "it needs an image of %d x %d pixels; the most is %d a side", size.X, size.Y, picture.MaxSide))
	} else if j.pixelsMet += size.X * size.Y; j.pixelsMet > maxPixels {
		j.fail(j.errorAt(place{}, "its images have more than %d million pixels together, the most that refold imports", maxPixels/1_000_000))
	}
	if j.err != nil {
		size = image.Pt(1, 1)
	}
	return image.NewNRGBA(image.Rectangle{Max: size})
}

// copyPixels keeps the colour of pixels that are partly clear, which package draw would round.
func copyPixels(to *image.NRGBA, at image.Point, from *image.NRGBA, part image.Rectangle) {
	shift := at.Sub(part.Min)
	part = part.Intersect(from.Rect).Intersect(to.Rect.Sub(shift))
	for y := part.Min.Y; y < part.Max.Y; y++ {
		copy(to.Pix[to.PixOffset(part.Min.X+shift.X, y+shift.Y):][:4*part.Dx()], from.Pix[from.PixOffset(part.Min.X, y):])
	}
}

// readImage also reads the formats that level editors take and Defold does not.
func readImage(f *project.File) (image.Image, error) {
	var measure func(io.Reader) (image.Config, error)
	var decode func(io.Reader) (image.Image, error)
	switch strings.ToLower(schema.Extension(f.Path)) {
	case "gif":
		measure, decode = gif.DecodeConfig, gif.Decode
	case "bmp":
		measure, decode = bmp.DecodeConfig, bmp.Decode
	case "aseprite", "ase":
		return readAsepriteImage(f)
	default:
		return picture.Read(f)
	}
	content, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	if size, err := measure(bytes.NewReader(content)); err == nil && max(size.Width, size.Height) > picture.MaxSide {
		return nil, f.Errorf("the image is %d x %d pixels; the most is %d a side", size.Width, size.Height, picture.MaxSide)
	}
	pixels, err := decode(bytes.NewReader(content))
	if err != nil {
		return nil, f.Errorf("the image is damaged or cut short (%v)", err)
	}
	return pixels, nil
}

// whole returns all of a bitmap's image, before its part is cut out.
func (j *job) whole(b *bitmap) *image.NRGBA {
	if plain, ok := b.pixels.(*image.NRGBA); ok {
		return plain
	}
	if plain := j.decoded[b.file]; plain != nil {
		return plain
	}
	pixels := b.pixels
	if pixels == nil && j.err == nil {
		var err error
		if pixels, err = readImage(b.file); err != nil {
			j.fail(j.errorAt(b.at, "the image cannot be used: %v", err))
		}
	}
	if j.err != nil {
		return j.newPixels(image.Point{})
	}
	plain := j.newPixels(pixels.Bounds().Size())
	if same, ok := pixels.(*image.NRGBA); ok {
		copyPixels(plain, image.Point{}, same, same.Rect)
	} else {
		draw.Draw(plain, plain.Rect, pixels, pixels.Bounds().Min, draw.Src)
	}
	if b.pixels != nil {
		b.pixels = plain
	} else {
		j.decoded[b.file] = plain
	}
	return plain
}

func (j *job) bounds(b *bitmap) image.Rectangle {
	if b.part.Empty() {
		return j.whole(b).Rect
	}
	return b.part
}

// paint copies a bitmap into an image.
func (j *job) paint(to *image.NRGBA, at image.Point, b *bitmap) {
	part := j.bounds(b)
	copyPixels(to, at, j.whole(b), part)
	painted := image.Rectangle{Min: at, Max: at.Add(part.Size())}.Intersect(to.Rect)
	for y := painted.Min.Y; b.clear != nil && y < painted.Max.Y; y++ {
		for pixel := range slices.Chunk(to.Pix[to.PixOffset(painted.Min.X, y):][:4*painted.Dx()], 4) {
			if pixel[0] == b.clear.R && pixel[1] == b.clear.G && pixel[2] == b.clear.B && pixel[3] == 255 {
				clear(pixel)
			}
		}
	}
}

func (j *job) encodePNG(pixels image.Image) []byte {
	var out bytes.Buffer
	if j.err == nil {
		j.fail(png.Encode(&out, pixels))
	}
	return out.Bytes()
}

// imagePath returns the project path of a bitmap. A file of the project is used where it lies, and anything else is copied.
func (j *job) imagePath(b *bitmap) string {
	if path, known := j.images[b]; known {
		return path
	}
	name, bounds := "images/"+safeName(b.name, "image"), j.bounds(b)
	extension := ""
	if b.pixels == nil && b.clear == nil && bounds == j.whole(b).Rect {
		extension = schema.Extension(b.file.Path)
	}
	switch usable := []string{"png", "jpg", "jpeg"}; {
	case j.err != nil:
	case !slices.Contains(usable, strings.ToLower(extension)):
		pixels := j.newPixels(bounds.Size())
		j.paint(pixels, image.Point{}, b)
		j.images[b] = j.add(name+".png", b.origin, j.encodePNG(pixels))
	case slices.Contains(usable, extension) && j.pathInProject(b.file) != "":
		j.images[b] = j.pathInProject(b.file)
	default:
		content, err := b.file.Bytes()
		j.fail(err)
		j.images[b] = j.add(name+"."+strings.ToLower(extension), b.origin, content)
	}
	return j.images[b]
}

// pathInProject returns the path by which the game can name a file, or "".
func (j *job) pathInProject(f *project.File) string {
	resource := j.project.Resource(f.Path)
	if resource == "" {
		return ""
	}
	switch found := j.project.Resolve(resource); found.Status {
	case project.Found:
		return resource
	case project.WrongCase:
		return found.Actual
	default:
		return ""
	}
}

// material returns the path of a material that draws with a tint, or "" if the built-in one will do.
func (j *job) material(tint colour, fade float64) string {
	tint = cmp.Or(tint, white())
	tint[3] *= 1 - fade
	var bytes [4]byte
	for i, channel := range tint {
		bytes[i] = byte(channel*255 + 0.5)
		tint[i] = float64(int(channel*1000+0.5)) / 1000
	}
	if tint == white() {
		return ""
	}
	if j.materials[tint] == "" {
		// The sprite shaders serve tilemaps too, whose vertices are the same.
		name := fmt.Sprintf("tint_%x", bytes)
		d := j.draft("material", name, fields{}.text("tags", "tile").
			text("vertex_program", "/builtins/materials/sprite.vp").text("fragment_program", "/builtins/materials/sprite.fp"))
		d.add("constant", "view_proj", fields{}.text("type", "viewproj"))
		d.add("constant", "tint", fields{}.text("type", "user").numbers("value", tint[:]...))
		d.add("sampler", "texture_sampler", fields{}.text("filter_min", "FILTER_MODE_MIN_DEFAULT").text("filter_mag", "FILTER_MODE_MAG_DEFAULT"))
		content := d.bytes()
		j.materials[tint] = j.add(name+".material", checksum(content)[:12], content)
	}
	return j.materials[tint]
}
