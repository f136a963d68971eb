// Package font is what a .font file means: how its glyphs are made, and which styles it has.
package font

import (
	"slices"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// DefaultStyle is the style that every font has.
const DefaultStyle = "default"

// IsBMFont reports whether a font's glyphs are the ready-made pictures of a .fnt file.
func IsBMFont(font document.Node) bool { return schema.Extension(font.String("font")) == "fnt" }

// IsVector reports whether a font is drawn from its curves, at the size that each text asks for.
func IsVector(font document.Node) bool {
	return font.String("vector_font_mode") == "VECTOR_FONT_MODE_VECTOR" && !IsBMFont(font)
}

// HasEffects reports whether a font has an outline or a shadow, which are made at the font's own size.
func HasEffects(font document.Node) bool {
	outline := font.Float("outline_alpha") > 0 && font.Float("outline_width") > 0
	cast := font.Float("shadow_blur") > 0 || font.Float("shadow_x") != 0 || font.Float("shadow_y") != 0
	return outline || font.Float("shadow_alpha") > 0 && cast
}

// IsMadeAtRuntime reports whether glyphs are made as the game runs, so that characters does not limit them.
// Setting is font.runtime_generation of game.project.
func IsMadeAtRuntime(font document.Node, setting bool) bool {
	switch {
	case IsBMFont(font):
		return false
	case font.Has("runtime"):
		return font.Bool("runtime")
	case font.Has("vector_font_mode"):
		return IsVector(font) || setting && font.String("vector_font_mode") == "VECTOR_FONT_MODE_SDF"
	}
	return setting && font.String("output_format") == "TYPE_DISTANCE_FIELD"
}

// impliedStyles are those of a font that lists none.
var impliedStyles = []struct{ name, markup string }{
	{DefaultStyle, ""}, {"link", "<color=#1972e5><ul>"}, {"link:hover", "<color=#4ca5ff>"}, {"link:active", "<color=#0c4cb2>"},
}

// Styles lists the names of a font's styles.
func Styles(font document.Node) []string {
	names := font.Keys("styles")
	if len(names) == 0 {
		for _, style := range impliedStyles {
			names = append(names, style.name)
		}
	} else if !slices.Contains(names, DefaultStyle) {
		return append([]string{DefaultStyle}, names...)
	}
	return names
}

// UnlistedStyles returns the styles that a font has without listing them.
func UnlistedStyles(font document.Node) []string {
	return slices.DeleteFunc(Styles(font), func(name string) bool { return font.Find("styles", name).Exists() })
}

// Markup returns the tags of a font's style.
func Markup(font document.Node, style string) string {
	for _, implied := range impliedStyles {
		if implied.name == style && !font.Has("styles") {
			return implied.markup
		}
	}
	return font.Find("styles", style).String("markup")
}

// ListImpliedStyles writes out the styles of a font that lists none.
func ListImpliedStyles(font document.Node) {
	if !font.Has("styles") {
		for _, style := range impliedStyles {
			font.AppendKeyed("styles", style.name).Set("markup", style.markup)
		}
	}
}
