package font

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// SuitMaterial changes the built-in material of a font or label when its font has become a vector font, or is one no more.
// A material of the user's own stays. Font is absent for a built-in one, which is a distance field.
func SuitMaterial(block, font document.Node) {
	stem := "/builtins/fonts/" + strings.ToLower(block.Message().Name)
	variant, builtIn := strings.CutPrefix(strings.TrimSuffix(block.String("material"), ".material"), stem)
	if !builtIn || !slices.Contains([]string{"", "-df", "-fnt", "-vector"}, variant) || IsVector(font) == (variant == "-vector") {
		return
	}
	switch {
	case IsVector(font):
		variant = "-vector"
	case IsBMFont(font):
		variant = "-fnt"
	case font.String("vector_font_mode") == "VECTOR_FONT_MODE_BITMAP", !font.Has("vector_font_mode") && font.String("output_format") == "TYPE_BITMAP":
		variant = ""
	default:
		variant = "-df"
	}
	block.Set("material", stem+variant+".material")
}

// LabelFamily is the family of labels, whose material follows their font.
type LabelFamily struct{ model.Plain }

// Set implements model.Family.
func (f LabelFamily) Set(t model.Thing, a field.Assignment) error {
	if err := f.Plain.Set(t, a); err != nil || !a.Path.Is("font") {
		return err
	}
	path := t.Node.String("font")
	if _, font := t.Project().Peek(path); font.Is("Font") || strings.HasPrefix(path, "/builtins/") {
		SuitMaterial(t.Node, font)
	}
	return nil
}
