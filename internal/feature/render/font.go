package render

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/refold/refold/internal/feature/render/typeset"
	fonts "github.com/refold/refold/internal/kind/font"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// builtInFontSize is the size of the fonts that ship with Defold.
const builtInFontSize = 14

// A font is a .font file with its glyphs.
type font struct {
	*typeset.Font
	style   document.Node // absent if the file cannot be read
	size    float64       // in pixels
	standIn string        // why the glyphs are not the font's own
}

type sizedFont struct {
	resource string
	size     float64
}

// font returns a font at a size, or for 0 at its own. It never fails: what cannot be read has a stand-in.
func (a *assets) font(resource string, size float64) *font {
	f, _ := a.fonts.get(sizedFont{resource, size}, func() (*font, error) {
		const like = "a font of the same proportions stands in for "
		plainSize := cmp.Or(size, builtInFontSize)
		if isBuiltIn(resource) {
			return &font{Font: typeset.Mono(plainSize), size: plainSize, standIn: like + resource}, nil
		}
		root, err := a.load(resource, "Font")
		if err != nil {
			return &font{Font: typeset.Plain(plainSize), size: plainSize, standIn: "another font stands in: " + err.Error()}, nil
		}
		f, source := &font{style: root, size: cmp.Or(size, root.Float("size"))}, root.String("font")
		if isBuiltIn(source) {
			f.Font, f.standIn = typeset.Mono(f.size), like+source
		} else if f.Font, err = a.glyphs(source, f.size); err != nil {
			f.Font, f.standIn = typeset.Plain(cmp.Or(f.size, builtInFontSize)), "another font stands in: "+err.Error()
		}
		f.Fractional = fonts.IsVector(root)
		if !root.Bool("all_chars") && !fonts.IsMadeAtRuntime(root, a.setting("font.runtime_generation") == "true") && !fonts.IsBMFont(root) {
			characters := root.String("characters")
			if characters == "" {
				characters = model.ASCII + root.String("extra_characters")
			}
			f.Includes = func(r rune) bool { return strings.ContainsRune(characters, r) }
		}
		return f, nil
	})
	return f
}

// fontOf returns the font of a text at the size that it is drawn: its own font_size for a vector font, and else the font's.
func (a *assets) fontOf(resource string, fontSize float64) *font {
	if root, err := a.load(resource, "Font"); err == nil && fonts.IsVector(root) && fontSize > 0 && inReach(fontSize) {
		return a.font(resource, fontSize)
	}
	return a.font(resource, 0)
}

func (a *assets) glyphs(resource string, size float64) (*typeset.Font, error) {
	f, err := a.project.Open(resource)
	if err != nil {
		return nil, err
	}
	content, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	if len(content) == 0 {
		return nil, fmt.Errorf("%s is empty", resource)
	}
	var glyphs *typeset.Font
	if schema.Extension(resource) == "fnt" {
		glyphs, err = typeset.ParseBitmap(content, func(name string) (*image.NRGBA, error) {
			// The build looks beside the font, whatever folder the name has.
			page, err := a.project.Open(path.Join(path.Dir(resource), path.Base(strings.ReplaceAll(name, `\`, "/"))))
			if err != nil {
				return nil, err
			}
			return a.image(page)
		})
	} else {
		glyphs, err = typeset.ParseOutlines(content, size)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read (%w)", resource, err)
	}
	return glyphs, nil
}
