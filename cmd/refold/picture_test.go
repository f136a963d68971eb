package main

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

// TestReadmePicture holds the picture in the README to what the command beside it draws.
func TestReadmePicture(t *testing.T) {
	const command, shown = "refold render main/main.collection -o level.png --shapes --ids", "../../docs/images/example.png"
	if readme := string(corpus.Read(t, "../../README.md")); !strings.Contains(readme, command) || !strings.Contains(readme, "(docs/images/example.png)") {
		t.Fatalf("the README lacks the picture, or its command: %s", command)
	}
	sh := exampleShell(t)
	if output, status := sh.run(command); status != 0 {
		t.Fatal(output)
	}
	fresh := corpus.Read(t, filepath.Join(sh.runner.Dir, "level.png"))
	if *update {
		corpus.Write(t, shown, fresh)
	}
	if !alike(decodePicture(t, fresh), decodePicture(t, corpus.Read(t, shown))) {
		t.Error("docs/images/example.png is out of date; run: go test ./cmd/refold -run ReadmePicture -update")
	}
}

func decodePicture(t *testing.T, content []byte) *image.RGBA {
	decoded, err := png.Decode(bytes.NewReader(content))
	pixels, opaque := decoded.(*image.RGBA)
	if !opaque {
		t.Fatalf("not an opaque PNG: %v", err)
	}
	return pixels
}

// alike allows for the rounding of edges, which differs between processors.
func alike(a, b *image.RGBA) bool {
	if a.Rect != b.Rect {
		return false
	}
	for i := range a.Pix {
		if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 4 {
			return false
		}
	}
	return true
}
