// Package picture reads images: their size from the header alone, or their pixels.
package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

const pngSignature, jpegSignature = "\x89PNG\r\n\x1a\n", "\xff\xd8"

var errDamaged = errors.New("the image's header is damaged or cut short")

// Size returns the width and height of a PNG, JPEG or TGA file.
func Size(f *project.File) (image.Point, error) {
	reader, err := f.Reader()
	if err != nil {
		return image.Point{}, err
	}
	defer reader.Close()
	size, err := readSize(bufio.NewReader(reader), schema.Extension(f.Path))
	if err == nil && (size.X <= 0 || size.Y <= 0) {
		err = errDamaged
	}
	if err != nil {
		return image.Point{}, f.Errorf("%v", err)
	}
	return size, nil
}

// readSize goes by the contents, as Defold does. Only TGA, which has no signature, needs the extension.
func readSize(r *bufio.Reader, extension string) (image.Point, error) {
	const pngHeader, tgaHeader = 24, 18
	head, err := r.Peek(pngHeader)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return image.Point{}, err
	case bytes.HasPrefix(head, []byte(pngSignature)):
		if len(head) < pngHeader || string(head[12:16]) != "IHDR" {
			return image.Point{}, errDamaged
		}
		return image.Pt(int(int32(binary.BigEndian.Uint32(head[16:]))), int(int32(binary.BigEndian.Uint32(head[20:])))), nil
	case bytes.HasPrefix(head, []byte(jpegSignature)):
		return jpegSize(r)
	case bytes.HasPrefix(head, []byte("version https://git-lfs")):
		return image.Point{}, errors.New("this is a Git LFS pointer, not the image; run git lfs pull")
	case extension == "tga" && len(head) >= tgaHeader && head[1] <= 1:
		return image.Pt(int(binary.LittleEndian.Uint16(head[12:])), int(binary.LittleEndian.Uint16(head[14:]))), nil
	}
	return image.Point{}, errors.New("this is not a PNG, JPEG or TGA image")
}

// jpegSize skips to the frame header. Package image/jpeg would refuse the encodings that it cannot decode.
func jpegSize(r *bufio.Reader) (image.Point, error) {
	const startOfImage, startOfScan = 0xd8, 0xda
	for {
		// A marker, then a segment's length; in a frame header, precision, height and width follow.
		head, err := r.Peek(9)
		if err != nil || head[0] != 0xff || head[1] == startOfScan {
			return image.Point{}, errDamaged
		}
		skip := 2 + int(binary.BigEndian.Uint16(head[2:]))
		switch marker := head[1]; {
		case marker == 0xff: // padding
			skip = 1
		case marker == startOfImage:
			skip = 2
		case marker&0xf0 == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc:
			return image.Pt(int(binary.BigEndian.Uint16(head[7:])), int(binary.BigEndian.Uint16(head[5:]))), nil
		}
		if _, err := r.Discard(skip); err != nil {
			return image.Point{}, errDamaged
		}
	}
}
