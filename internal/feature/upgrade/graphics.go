package upgrade

import (
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/schema/document"
)

// This file migrates fonts, materials and texture profiles.

func font(n document.Node) {
	given, extra := n.String("characters"), n.String("extra_characters")
	if !utf8.ValidString(given) || !utf8.ValidString(extra) {
		return
	}
	characters := []rune(given)
	for r := ' '; given == "" && r <= '~'; r++ {
		characters = append(characters, r)
	}
	seen := map[rune]bool{}
	for _, r := range characters {
		seen[r] = true
	}
	for _, r := range extra {
		if !seen[r] {
			characters, seen[r] = append(characters, r), true
		}
	}
	n.Set("characters", string(characters))
	drop(n, "extra_characters")
}

func material(n document.Node) {
	for _, name := range n.Strings("textures") {
		if !n.Find("samplers", name).Exists() {
			sampler := n.AppendKeyed("samplers", name)
			sampler.Set("wrap_u", "WRAP_MODE_CLAMP_TO_EDGE")
			sampler.Set("wrap_v", "WRAP_MODE_CLAMP_TO_EDGE")
			sampler.Set("filter_min", "FILTER_MODE_MIN_LINEAR")
			sampler.Set("filter_mag", "FILTER_MODE_MAG_LINEAR")
		}
	}
	drop(n, "textures")
	for declared := range n.Each("attributes") {
		attribute(declared)
	}
}

func attribute(n document.Node) {
	shape := map[int]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 9: "MAT3", 16: "MAT4"}[n.Int("element_count")]
	if shape == "VEC4" && strings.HasSuffix(n.String("semantic_type"), "_MATRIX") {
		shape = "MAT2"
	}
	if n.Get("vector_type").IsDefault() {
		if shape == "" {
			return
		}
		n.Set("vector_type", "VECTOR_TYPE_"+shape)
	}
	drop(n, "element_count")
}

func constant(n document.Node) {
	if kind := n.Get("type"); kind.Exists() && understood(kind) && !strings.HasPrefix(kind.Text(), "CONSTANT_TYPE_USER") {
		drop(n, "value")
	}
}

var presetsByLevel = map[string]struct{ basis, astc string }{
	"FAST":   {"BASISU_LOW", "ASTC_QUALITY_10"},
	"NORMAL": {"BASISU_MEDIUM", "ASTC_QUALITY_60"},
	"HIGH":   {"BASISU_HIGH", "ASTC_QUALITY_98"},
	"BEST":   {"BASISU_HIGHEST", "ASTC_QUALITY_100"},
}

func textureFormat(n document.Node) {
	presets, known := presetsByLevel[n.String("compression_level")]
	named, hasPreset := n.String("compressor") != "", n.String("compressor_preset") != ""
	if named != hasPreset || !known || !understood(n.Get("compression_type")) {
		return
	}
	if !named {
		compressor, preset := "Uncompressed", "UNCOMPRESSED"
		switch n.String("compression_type") {
		case "COMPRESSION_TYPE_WEBP_LOSSY", "COMPRESSION_TYPE_BASIS_UASTC", "COMPRESSION_TYPE_BASIS_ETC1S":
			compressor, preset = "BasisU", presets.basis
		case "COMPRESSION_TYPE_ASTC":
			compressor, preset = "ASTC", presets.astc
		}
		n.Set("compressor", compressor)
		n.Set("compressor_preset", preset)
	}
	drop(n, "compression_level", "compression_type")
}
