package picture_test

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/store/project"
)

func TestSize(t *testing.T) {
	var asPNG, asJPEG bytes.Buffer
	blank := image.NewGray(image.Rect(0, 0, 300, 7))
	if err := errors.Join(png.Encode(&asPNG, blank), jpeg.Encode(&asJPEG, blank, nil)); err != nil {
		t.Fatal(err)
	}
	thumbnail := "\xff\xd8\xff\xff\xe1\x00\x0b\xff\xc0\x00\x11\x08\x00\x01\x00\x01"
	for _, c := range []struct{ name, content, fault string }{
		{"a.png", asPNG.String(), ""},
		{"a.jpg", asJPEG.String(), ""},
		{"misnamed.png", asJPEG.String(), ""},
		{"thumbnail.jpg", thumbnail + asJPEG.String()[2:], ""},
		{"a.tga", "\x00\x00\x02" + strings.Repeat("\x00", 9) + "\x2c\x01\x07\x00\x20\x00", ""},
		{"short.png", asPNG.String()[:20], "cut short"},
		{"short.jpg", asJPEG.String()[:40], "cut short"},
		{"empty.png", "", "not a PNG"},
		{"pointer.png", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
	} {
		dir := t.TempDir()
		f := project.NewWorkspace(dir).At(filepath.Join(dir, c.name))
		f.Write([]byte(c.content))
		size, err := picture.Size(f)
		if c.fault == "" && (err != nil || size != image.Pt(300, 7)) || c.fault != "" && (err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%s: got %v, %v", c.name, size, err)
		}
	}
}
