package field

import (
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
)

func textureShortcuts(table map[string][]Shortcut) {
	table["Sprite"] = append(table["Sprite"], Shortcut{
		Name: "texture", Takes: "SpriteTexture.texture", Stored: "textures", Example: "/main/main.atlas",
		Help: "The atlas or tile source of the first sampler.",
		get:  func(sprite document.Node) value.Value { return value.Text(SpriteTexture(sprite).Text()) },
		set: func(in Input, sprite document.Node, v value.Value) error {
			if !sprite.Has("textures") && sprite.String("tile_set") != "" { // an older file keeps its own style
				return in.Set(sprite, Assign("tile_set", v))
			}
			return in.Set(sprite, firstTexture(v))
		},
		unset: func(sprite document.Node) {
			sprite.Unset("tile_set")
			sprite.Unset("textures")
		},
	})
	table["AtlasImage"] = append(table["AtlasImage"], Shortcut{
		Name: "pivot", Example: "0.5,1", Help: "pivot_x and pivot_y together.",
		get: func(image document.Node) value.Value { return Vector(image.Float("pivot_x"), image.Float("pivot_y")) },
		set: func(_ Input, image document.Node, v value.Value) error {
			pivot, err := Patch("pivot", []float64{image.Float("pivot_x"), image.Float("pivot_y")}, v, 32)
			if err == nil {
				image.SetFloat("pivot_x", pivot[0])
				image.SetFloat("pivot_y", pivot[1])
			}
			return err
		},
	})
}

func firstTexture(v value.Value) Assignment {
	return Assignment{Path: Path{{Name: "textures", Pick: ByPosition}, {Name: "texture"}}, Value: v}
}

// SpriteTexture returns the field that names the atlas or tile source with the sprite's animations.
func SpriteTexture(sprite document.Node) document.Node {
	return sprite.First("textures").Get("texture").Or(sprite.Get("tile_set"))
}
