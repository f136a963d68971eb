package aseprite

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestCorpusFramesEqualAsepritesExports(t *testing.T) {
	files, _ := filepath.Glob(corpus.Path(t, "corpus", "imports", "aseprite", "*", "*.ase*"))
	compared := 0
	for _, file := range files {
		sprite, err := Read(corpus.Read(t, file))
		if err != nil {
			t.Errorf("%s: %v", file, err)
			continue
		}
		stem := strings.TrimSuffix(file, filepath.Ext(file))
		for i := range sprite.Durations {
			got := sprite.Frame(i)
			reference, err := os.ReadFile(fmt.Sprintf("%s_%02d.png", stem, i+1))
			if err != nil && i == 0 {
				reference, err = os.ReadFile(stem + ".png")
			}
			if err != nil {
				continue
			}
			want, err := png.Decode(bytes.NewReader(reference))
			if err != nil || want.Bounds() != got.Rect {
				t.Fatalf("%s: the reference is unreadable or of another size: %v", file, err)
			}
			compared++
			wrong := 0
			for y := range sprite.Height {
				for x := range sprite.Width {
					g, w := got.NRGBAAt(x, y), color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)
					if g != w && (g.A != 0 || w.A != 0) {
						if wrong++; wrong == 1 {
							t.Logf("%s: %d,%d is %v, want %v", filepath.Base(file), x, y, g, w)
						}
					}
				}
			}
			if wrong > 0 {
				t.Errorf("%s, frame %d: %d of %d pixels differ", filepath.Base(file), i+1, wrong, sprite.Width*sprite.Height)
			}
		}
	}
	if compared < 15 {
		t.Errorf("only %d pictures were compared", compared)
	}
}
