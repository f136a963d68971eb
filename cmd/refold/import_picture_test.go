package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

// rockTiles draws the tile set of docs/examples/cave.tmx: rock, moss, a slope, a gem, two frames of a torch and a back wall.
func rockTiles() *image.NRGBA {
	const side, zoom = 16, 4
	rock := func(x, y int) color.NRGBA {
		if y%8 == 7 || (x+y/8*5)%8 == 7 {
			return color.NRGBA{70, 62, 84, 255}
		}
		shade := uint8((x*7 + y*13) % 5 * 4)
		return color.NRGBA{112 + shade, 102 + shade, 128 + shade, 255}
	}
	mossy := func(x, y, top int) color.NRGBA {
		if y < top {
			return color.NRGBA{}
		} else if y < top+2+x*5%3 {
			return color.NRGBA{92, 178, 96, 255}
		}
		return rock(x, y)
	}
	diamond := func(x, y, centre, reach int, inner, outer color.NRGBA) color.NRGBA {
		switch far := max(2*x-15, 15-2*x) + max(y-centre, centre-y)*3/2; {
		case far < reach/2:
			return inner
		case far < reach:
			return outer
		}
		return color.NRGBA{}
	}
	torch := func(x, y, reach int) color.NRGBA {
		if y > 8 && y < 15 && (x == 7 || x == 8) {
			return color.NRGBA{122, 78, 44, 255}
		}
		return diamond(x, y, 5, reach, color.NRGBA{255, 236, 140, 255}, color.NRGBA{250, 130, 40, 255})
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, 7*side*zoom, side*zoom))
	for row := range sheet.Rect.Dy() {
		for column := range sheet.Rect.Dx() {
			x, y := column/zoom%side, row/zoom
			gem := diamond(x, y, 8, 9, color.NRGBA{210, 250, 255, 255}, color.NRGBA{60, 190, 230, 255})
			sheet.SetNRGBA(column, row, []color.NRGBA{rock(x, y), mossy(x, y, 0), mossy(x, y, side-1-x), gem, torch(x, y, 7), torch(x, y, 6), rock(y, x)}[column/zoom/side])
		}
	}
	return sheet
}

// TestImportPicture holds the example's art to the program above, and the page's picture to the commands beside it.
func TestImportPicture(t *testing.T) {
	const art, shown, advice = "../../docs/examples/rock.png", "../../docs/images/cave.png", "is out of date; run: go test ./cmd/refold -run ImportPicture -update"
	if *update {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, rockTiles()); err != nil {
			t.Fatal(err)
		}
		corpus.Write(t, art, encoded.Bytes())
	}
	saved, err := png.Decode(bytes.NewReader(corpus.Read(t, art)))
	if pixels, ok := saved.(*image.NRGBA); err != nil || !ok || !bytes.Equal(pixels.Pix, rockTiles().Pix) {
		t.Errorf("%s %s", art, advice)
	}
	sh, page := exampleShell(t), string(corpus.Read(t, "../../docs/importing.md"))
	for _, command := range []string{
		"refold import ../docs/examples/cave.tmx -o levels",
		"refold render levels/cave.collection -o cave.png --view=0,0,960,384 --shapes",
	} {
		if output, status := sh.run(command); status != 0 || !strings.Contains(page, command) {
			t.Fatalf("the page lacks this, or it fails: %s\n%s", command, output)
		}
	}
	fresh := corpus.Read(t, filepath.Join(sh.runner.Dir, "cave.png"))
	if *update {
		corpus.Write(t, shown, fresh)
	}
	if !alike(decodePicture(t, fresh), decodePicture(t, corpus.Read(t, shown))) {
		t.Errorf("%s %s", shown, advice)
	}
}
