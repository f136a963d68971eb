package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

var errCutShort = errors.New("the image is cut short")

// Inspect says why an image cannot be decoded, as far as its headers and its last bytes show. It reads no pixels.
func Inspect(file *io.SectionReader) error {
	head := bytesAt(file, 0, 24)
	switch {
	case bytes.HasPrefix(head, []byte(pngSignature)):
		if size, err := readSize(bufio.NewReaderSize(bytes.NewReader(head), len(head)), "png"); err != nil || size.X <= 0 || size.Y <= 0 {
			return errDamaged
		}
		return pngEnd(file)
	case bytes.HasPrefix(head, []byte(jpegSignature)):
		return jpegEnd(file)
	case bytes.HasPrefix(head, []byte("GIF8")), bytes.HasPrefix(head, []byte("BM")): // Defold goes by the contents, and reads these too
		return nil
	case bytes.HasSuffix(head[:min(12, len(head))], []byte("WEBP")):
		return errors.New("this is a WebP image; save it as PNG or JPEG")
	}
	return errors.New("this is not a PNG or JPEG image")
}

// bytesAt returns as many of the bytes as the file has.
func bytesAt(file *io.SectionReader, offset, length int64) []byte {
	buffer := make([]byte, length)
	n, _ := file.ReadAt(buffer, offset)
	return buffer[:n]
}

func pngEnd(file *io.SectionReader) error {
	const frame = 12 // a chunk's length, name and checksum
	if bytes.HasPrefix(bytesAt(file, file.Size()-frame, frame), []byte("\x00\x00\x00\x00IEND")) {
		return nil
	}
	// Some tools put their own data behind the last chunk, so step from chunk to chunk.
	for at := int64(len(pngSignature)); at+frame <= file.Size(); {
		head := bytesAt(file, at, 8)
		if len(head) < 8 || head[4] < 'A' {
			break
		} else if string(head[4:]) == "IEND" {
			return nil
		}
		at += frame + int64(binary.BigEndian.Uint32(head))
	}
	return errCutShort
}

func jpegEnd(file *io.SectionReader) error {
	const endOfImage, startOfScan, longestTail = "\xff\xd9", 0xda, 64 << 10
	if string(bytesAt(file, file.Size()-2, 2)) == endOfImage {
		return nil
	}
	// The headers may hold a thumbnail, whose end is not the image's.
	scan := int64(len(jpegSignature))
	for head := bytesAt(file, scan, 4); len(head) < 2 || head[1] != startOfScan; head = bytesAt(file, scan, 4) {
		switch {
		case len(head) < 4 || head[0] != 0xff:
			return errDamaged
		case head[1] == 0xff: // padding
			scan++
		default:
			scan += 2 + int64(binary.BigEndian.Uint16(head[2:]))
		}
	}
	start := max(scan, file.Size()-longestTail)
	tail := bytesAt(file, start, file.Size()-start)
	for i := 0; i+1 < len(tail); i++ {
		// Cameras put long data behind the image. It shows by pairs that packed pixels never have.
		if next := tail[i+1]; tail[i] == 0xff && (next == endOfImage[1] || start > scan && next > 0 && next < 0xc0) {
			return nil
		}
	}
	return errCutShort
}
