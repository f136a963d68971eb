package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

type countingReader struct {
	io.ReaderAt
	count int
}

func (r *countingReader) ReadAt(p []byte, offset int64) (int, error) {
	r.count += len(p)
	return r.ReaderAt.ReadAt(p, offset)
}

func inspect(content []byte) (bytesRead int, err error) {
	reader := &countingReader{ReaderAt: bytes.NewReader(content)}
	err = Inspect(io.NewSectionReader(reader, 0, int64(len(content))))
	return reader.count, err
}

func TestInspectTellsWholeImagesFromCutOnes(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, 512, 512))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var asPNG, asJPEG bytes.Buffer
	if png.Encode(&asPNG, noise) != nil || jpeg.Encode(&asJPEG, noise, nil) != nil {
		t.Fatal("cannot encode")
	}
	thumbnail := []byte("\xff\xd8\xff\xe1\x00\x07\xff\xd8\xff\xd9\x00")
	for name, whole := range map[string][]byte{"PNG": asPNG.Bytes(), "JPEG": asJPEG.Bytes(), "JPEG with a thumbnail": slices.Concat(thumbnail, asJPEG.Bytes()[2:])} {
		if read, err := inspect(whole); err != nil || read > 64 {
			t.Errorf("%s: %v after %d bytes", name, err, read)
		}
		for _, trailer := range [][]byte{{0}, []byte("made with a tool\n"), noise.Pix[:200_000]} {
			if _, err := inspect(slices.Concat(whole, trailer)); err != nil {
				t.Errorf("%s and %d more bytes: %v", name, len(trailer), err)
			}
		}
		for _, length := range []int{1, 2, 9, 20, 48, 1000, len(whole) / 2, len(whole) - 1} {
			if _, err := inspect(whole[:length]); err == nil {
				t.Errorf("%s passes with %d of its %d bytes", name, length, len(whole))
			}
		}
	}
}
