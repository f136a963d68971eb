package render

import (
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/refold/refold/internal/feature/render/typeset"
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
	standIn string        // why the glyphs are not the font's own
}

// font never fails: what cannot be read has a stand-in.
func (a *assets) font(resource string) *font {
	f, _ := a.fonts.get(resource, func() (*font, error) {
		const like = "a font of the same proportions stands in for "
		if isBuiltIn(resource) {
			return &font{Font: typeset.Mono(builtInFontSize), standIn: like + resource}, nil
		}
		root, err := a.load(resource, "Font")
		if err != nil {
			return &font{Font: typeset.Plain(builtInFontSize), standIn: "another font stands in: " + err.Error()}, nil
		}
		f, source, size := &font{style: root}, root.String("font"), root.Float("size")
		if isBuiltIn(source) {
			f.Font, f.standIn = typeset.Mono(size), like+source
		} else if f.Font, err = a.glyphs(source, size); err != nil {
			f.Font, f.standIn = typeset.Plain(size), "another font stands in: "+err.Error()
		}
		madeAtRuntime := a.setting("font.runtime_generation") == "true" && root.String("output_format") == "TYPE_DISTANCE_FIELD"
		if !root.Bool("all_chars") && !madeAtRuntime && schema.Extension(source) != "fnt" {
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
