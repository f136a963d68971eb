package field

import (
	"github.com/refold/refold/internal/document"
	"github.com/refold/refold/internal/value"
)

func textureShortcuts(table map[string][]Shortcut) {
	table["Sprite"] = append(table["Sprite"], Shortcut{
		Name: "texture", Stored: "textures", Example: "/main/main.atlas",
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
}

func firstTexture(v value.Value) Assignment {
	return Assignment{Path: Path{{Name: "textures", Pick: ByPosition}, {Name: "texture"}}, Value: v}
}

// SpriteTexture returns the field that names the atlas or tile source with the sprite's animations.
func SpriteTexture(sprite document.Node) document.Node {
	for texture := range sprite.Each("textures") {
		return texture.Get("texture")
	}
	return sprite.Get("tile_set")
}
