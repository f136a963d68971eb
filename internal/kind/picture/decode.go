package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/refold/refold/internal/store/project"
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
	if err := judgeClaim(size, content); err != nil {
		return nil, f.Errorf("%v", err)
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

// judgeClaim comes before a decoder, which takes the memory that a header asks for before it reads a pixel.
func judgeClaim(size image.Point, content []byte) error {
	const deflateRatio, pixelsInJPEGBit, maxDecoded = 1032, 16 * 16, 1 << 30
	pixels, bits := int64(size.X)*int64(size.Y), 8*int64(len(content))
	fits := pixels <= bits*pixelsInJPEGBit
	if bytes.HasPrefix(content, []byte(pngSignature)) && len(content) > 25 {
		depth, channels := int64(content[24]), max(1, map[byte]int64{2: 3, 4: 2, 6: 4}[content[25]])
		if fits = pixels*depth*channels <= bits*deflateRatio; fits && depth == 16 && 8*pixels > maxDecoded {
			return fmt.Errorf("its %d x %d pixels of 16 bits a channel take over 1 GiB, the most that refold decodes", size.X, size.Y)
		}
	} else if !bytes.HasPrefix(content, []byte(jpegSignature)) {
		return nil
	}
	if !fits {
		return fmt.Errorf("the image is cut short: %d bytes cannot hold %d x %d pixels", len(content), size.X, size.Y)
	}
	return nil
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
