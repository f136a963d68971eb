package picture

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/refold/refold/internal/project"
)

// MaxSide is the longest side of an image that is decoded, and the largest texture that graphics cards take.
const MaxSide = 16384

// Read decodes a PNG or JPEG file, in whatever form its pixels have. Its size is judged first, from the header.
func Read(f *project.File) (image.Image, error) {
	size, err := Size(f)
	if err != nil {
		return nil, err
	}
	if max(size.X, size.Y) > MaxSide {
		return nil, f.Errorf("the image is %d x %d pixels; the most is %d a side", size.X, size.Y, MaxSide)
	}
	content, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	var pixels image.Image
	switch {
	case bytes.HasPrefix(content, []byte(pngSignature)):
		pixels, err = png.Decode(bytes.NewReader(content))
	case bytes.HasPrefix(content, []byte(jpegSignature)):
		pixels, err = jpeg.Decode(bytes.NewReader(content))
	default:
		return nil, f.Errorf("the pixels of a TGA image cannot be read; save it as PNG")
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return nil, f.Errorf("the image is cut short")
	case err != nil:
		return nil, f.Errorf("the image is damaged or cut short (%v)", err)
	}
	return pixels, nil
}

// Decode is Read for callers that need one form of pixel.
func Decode(f *project.File) (*image.NRGBA, error) {
	pixels, err := Read(f)
	if err != nil {
		return nil, err
	}
	plain, ok := pixels.(*image.NRGBA)
	if !ok {
		plain = image.NewNRGBA(pixels.Bounds())
		draw.Draw(plain, plain.Rect, pixels, pixels.Bounds().Min, draw.Src)
	}
	return plain, nil
}
