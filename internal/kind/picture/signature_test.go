package picture_test

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"github.com/refold/refold/internal/kind/picture"
)

func TestASignatureHoldsOnlyForItsOwnPicture(t *testing.T) {
	encode := func(width int) []byte {
		var out bytes.Buffer
		if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, width, 1))); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	plain, other := encode(1), encode(2)
	signed := picture.Sign(plain)
	if _, err := png.Decode(bytes.NewReader(signed)); err != nil || !picture.IsSigned(signed) {
		t.Errorf("the signed picture: %v, signed %v", err, picture.IsSigned(signed))
	}
	repainted := slices.Concat(other[:len(other)-12], signed[len(plain)-12:])
	for name, content := range map[string][]byte{"plain": plain, "repainted": repainted, "empty": nil} {
		if picture.IsSigned(content) {
			t.Errorf("the %s file counts as signed", name)
		}
	}
}
