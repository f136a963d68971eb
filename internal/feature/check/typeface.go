package check

import (
	"strings"

	"github.com/refold/refold/internal/kind/font"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

var (
	fontStyle = blocking("font-style", "A font's style has no name, or markup that it cannot have.",
		"Markup is opening tags only, as in <color=#ff6600><ul>, and the style named default takes none.")
	missingStyle = fault("missing-style", "A label or text node names a style that its font lacks.",
		"Add the style to the font with refold add FILE.font style NAME, or set style to one that it has, or to nothing.")
	vectorMaterial = fault("vector-material", "A material does not suit a vector font, or suits only a vector font.",
		"A vector font needs the samplers curve_texture and band_texture, as font-vector.material and label-vector.material in /builtins/fonts have. No other font can use them.")
)

func (p *pass) fontTypeface(root document.Node) {
	p.fontSize(root)
	p.fontStyles(root)
	p.textMaterial(root, font.IsVector(root))
}

// fontSize judges a font's size, which a vector font needs only for its effects, and a BMFont has in its own file.
func (p *pass) fontSize(root document.Node) {
	sizeIsOptional := !root.Message().Field("vector_font_mode").Lifetime.Lacks(p.project.Release())
	switch {
	case root.Int("size") > 0:
	case font.IsVector(root):
		if font.HasEffects(root) {
			p.report(fontValue, at(root, "size"), "size must be above 0, since the outline or shadow of a vector font is made at that size")
		}
	case !font.IsBMFont(root) || !sizeIsOptional && !root.Has("size"):
		p.report(fontValue, at(root, "size"), "size must be above 0")
	}
}

func (p *pass) fontStyles(root document.Node) {
	var named []document.Node
	for style := range root.Each("styles") {
		switch markup := style.String("markup"); {
		case !style.Has("name"): // a missing field
			continue
		case strings.TrimSpace(style.Key()) == "":
			p.report(fontStyle, at(style, "name"), "the style needs a name")
			continue
		case style.Key() == font.DefaultStyle && markup != "":
			p.report(fontStyle, at(style, "markup"), "the style named default comes from the font's own settings, and takes no markup")
		default:
			if _, ok := font.Tags(markup); !ok {
				p.report(fontStyle, at(style, "markup"), "markup holds opening tags only, as in <color=#ff6600><ul>, not %q", markup)
			}
		}
		named = append(named, style)
	}
	p.distinctStyles(named)
}

func (p *pass) distinctStyles(styles []document.Node) {
	first := map[string]document.Node{}
	for _, style := range styles {
		if other, taken := first[style.Key()]; taken {
			p.report(duplicateID, at(style, "name"), "the name %q is used twice", style.Key()).Related = related(at(other, "name"), "first used here")
		} else {
			first[style.Key()] = style
		}
	}
}

// textMaterial judges whether the material of a font or label suits the way that the font is drawn.
func (p *pass) textMaterial(block document.Node, isVector bool) {
	path := block.String("material")
	curves := strings.HasSuffix(path, "-vector.material")
	bands := curves
	if _, material := p.project.Peek(path); material.Is("Material") {
		curves, bands = material.Find("samplers", "curve_texture").Exists(), material.Find("samplers", "band_texture").Exists()
	} else if !strings.HasPrefix(path, "/builtins/") {
		return
	}
	switch {
	case isVector && (!curves || !bands):
		p.report(vectorMaterial, at(block, "material"), "a vector font needs a material with the samplers curve_texture and band_texture, such as /builtins/fonts/%s-vector.material",
			strings.ToLower(block.Message().Name))
	case !isVector && curves:
		p.report(vectorMaterial, at(block, "material"), "%s is for vector fonts, and the font is not one", path)
	}
}

// typeface returns the font at a path, and whether anything is known of it. A built-in font is plain, and has no message.
func (p *pass) typeface(path string) (root document.Node, known bool) {
	if _, root = p.project.Peek(path); root.Is("Font") {
		return root, true
	}
	return document.Node{}, strings.HasPrefix(path, "/builtins/") && schema.Extension(path) == "font"
}

func (p *pass) labelTypeface(label document.Node) {
	if root, known := p.typeface(label.String("font")); known {
		p.textMaterial(label, font.IsVector(root))
		p.textSize(label.Get("font_size"), label.String("font"))
	}
}

// nodeTypeface judges a text node, if the block that this file has for it gives its font size.
func (p *pass) nodeTypeface(n gui.Node, block document.Node) {
	if n.Kind() == "text" && n.Source("font_size") == block {
		p.textSize(block.Get("font_size"), n.Resource("font").String("font"))
	}
}

func (p *pass) textSize(size document.Node, path string) {
	if !size.Exists() || size.Number() > 0 {
		return
	}
	if root, _ := p.typeface(path); font.IsVector(root) {
		p.report(fontValue, size, "font_size must be above 0, since %s is a vector font", path)
	}
}
