package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/font"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
)

var (
	missingGlyph = doubt("missing-glyph", "A label or text node has a character that its font lacks.",
		"The game shows ~ or nothing in its place. Add it to the font's characters, or set all_chars.")
	fntFormat = fault("fnt-format", "A .fnt file is binary or XML, or has no info or page line.",
		"Defold reads only the text form of BMFont. Choose that form when you export the font.")
	fntMaterial = doubt("fnt-material", "A font made from a .fnt file has a built-in material that is meant for other fonts.",
		"Its glyphs are coloured pictures, which only /builtins/fonts/font-fnt.material draws as they are.")
)

func (p *pass) bitmapFont(source []byte) {
	if _, err := font.BitmapCharacters(source); err != nil {
		f := p.file.FindingAt(0)
		f.Source = "" // it may be binary
		p.add(fntFormat, f, err.Error())
	}
}

func (p *pass) bitmapFontMaterial(root document.Node) {
	if name, isBuiltin := builtinName(root.String("material")); isBuiltin && font.IsBMFont(root) && name != "font-fnt.material" {
		p.report(fntMaterial, at(root, "material"), "a font from a .fnt file is drawn with /builtins/fonts/font-fnt.material, not %s", name)
	}
}

// glyphsOf returns a font's characters in order, or nil if it may have any.
func (p *pass) glyphsOf(resource string) []rune {
	f := p.project.Resolve(resource).File
	if f == nil {
		if resource == "/builtins/fonts/default.font" && !p.generatesGlyphs() {
			return []rune(model.ASCII)
		}
		return nil
	}
	return p.glyphs.get(f, func() []rune {
		_, root := p.project.Peek(resource)
		characters := p.characters(root)
		slices.Sort(characters)
		return characters
	})
}

func (p *pass) generatesGlyphs() bool {
	setting := p.project.Settings().Get("font", "runtime_generation")
	return setting == "1" || setting == "true"
}

func (p *pass) characters(root document.Node) []rune {
	switch {
	case !root.Is("Font") || !wellFormed(root):
	case font.IsBMFont(root):
		if f := p.project.Resolve(root.String("font")).File; f != nil {
			source, _ := f.Bytes() // what is wrong with it is reported there
			characters, _ := font.BitmapCharacters(source)
			return characters
		}
	case root.Bool("all_chars"), p.generatesGlyphs() && !root.Has("runtime"), font.IsMadeAtRuntime(root, false):
	case root.String("characters") == "":
		return []rune(model.ASCII + root.String("extra_characters"))
	default:
		return []rune(root.String("characters"))
	}
	return nil
}

func (p *pass) textGlyphs(place document.Node, text, resource string) {
	const lineBreaks, mostShown = "\n\r\u200b", 10
	if text == "" {
		return
	}
	glyphs := p.glyphsOf(resource)
	var lacking []string
	for _, r := range font.Visible(text, p.project.Release()) {
		if _, found := slices.BinarySearch(glyphs, r); found || glyphs == nil || strings.ContainsRune(lineBreaks, r) {
			continue
		}
		if quoted := strconv.Quote(string(r)); !slices.Contains(lacking, quoted) {
			lacking = append(lacking, quoted)
		}
		if len(lacking) > mostShown {
			lacking[mostShown] = "and more"
			break
		}
	}
	if len(lacking) > 0 {
		p.report(missingGlyph, place, "%s has no glyph for %s", resource, diag.List(lacking))
	}
}
