package check

import (
	"slices"
	"strconv"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/tiles"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

var (
	tileSize = blocking("tile-size", "A tile source's tile width or height is 0.",
		"The image cannot be cut into tiles.")
	tileRange = fault("tile-range", "A tile number is outside the tile source, or it has no tiles.",
		"Cells count tiles from 0 and animations from 1. How many there are follows from the image's size, the margin and the spacing.")
	hullGroup = doubt("hull-group", "A tile is in a collision group that its tile source does not list.",
		"It is likely a typo, or a group that was removed by hand, and no mask will match it. Add the group to collision_groups, or correct its name.")
	fontValue = blocking("font-value", "A font's size is 0, or an alpha or outline width is negative.",
		"The editor refuses to build the font.")
	soundValue = doubt("sound-value", "A sound's gain, pan, speed or loop count is out of range.",
		"Gain is 0 or more, pan -1 to 1, speed 0.1 to 5 and the loop count 0 to 127. The engine clamps or misplays the rest.")
)

// wellFormed reports whether a file is free of the slips that would hide part of it, and so cause findings elsewhere.
func wellFormed(root document.Node) bool {
	sound := root.Exists()
	root.Walk(func(n document.Node) bool {
		if n != root && n.Parent().Message() != nil {
			sound = sound && n.Problem() == "" && (n.Field() != nil || diag.NearMiss(n.Name(), n.Parent().Message().FieldNames()) == "")
		}
		if f := n.Field(); f != nil && f.Key != "" && n.IsBlock() && f.Message().Field(f.Key).Is(schema.Required) {
			sound = sound && n.Has(f.Key)
		}
		return sound
	})
	return sound
}

func (p *pass) sprite(sprite document.Node) {
	textures := []string{sprite.String("tile_set")}
	for texture := range sprite.Each("textures") {
		textures = append(textures, texture.String("texture"))
	}
	p.drawing(sprite, textures...)
	p.chosenAnimation(sprite, "default_animation")
}

func (p *pass) label(label document.Node) {
	p.labelTypeface(label)
	p.drawing(label)
	p.textGlyphs(label.Get("text"), label.String("text"), label.String("font"))
}

func (p *pass) emitter(emitter document.Node) {
	p.drawing(emitter, emitter.String("tile_source"))
	p.chosenAnimation(emitter, "animation")
}

func (p *pass) atlas(root document.Node) {
	first := map[string]document.Node{}
	for entry := range root.Children() {
		place := entry.Get("id").Or(entry.Get("image"))
		name := place.Text()
		if entry.Is("AtlasImage") {
			name = index.NameAfter(root, name)
		}
		switch {
		case !place.IsQuoted() || place.Text() == "" && entry.Is("AtlasImage"):
		case name == "":
			p.report(emptyID, place, "the id is empty")
		case first[name].Exists():
			p.report(duplicateID, place, "the id %q is used twice among the images and animations", name).Related = related(first[name], "first used here")
		default:
			first[name] = place
		}
	}
}

// tileCount returns 0 when the number is unknown.
func (p *pass) tileCount(source document.Node) int {
	if sheet, err := tiles.ReadSheet(p.project, source); err == nil && source.Is("TileSource") {
		return sheet.Count()
	}
	return 0
}

func (p *pass) tileSource(root document.Node) {
	for _, name := range []string{"tile_width", "tile_height"} {
		if root.Int(name) <= 0 {
			p.report(tileSize, at(root, name), "%s must be above 0", name)
		}
	}
	if root.String("collision") != "" {
		p.groups = append(p.groups, root.Strings("collision_groups")...)
		p.hullGroups(root)
	}
	animations := root.List("animations")
	p.ids(animations, "id")
	sheet, _ := tiles.ReadSheet(p.project, root) // an image that cannot be read leaves it empty
	count := sheet.Count()
	if size := sheet.TileSize; count == 0 && size.X > 0 && size.Y > 0 && sheet.ImageSize.X > 0 {
		culprit := "tile_height"
		if sheet.Columns == 0 {
			culprit = "tile_width"
		}
		p.report(tileRange, at(root, culprit), "no tile of %d x %d, with its margin, fits in the image of %d x %d", size.X, size.Y, sheet.ImageSize.X, sheet.ImageSize.Y)
	}
	for _, animation := range animations {
		for _, name := range []string{"start_tile", "end_tile"} {
			if tile := animation.Get(name); tile.Exists() && tile.Problem() == "" && (tile.Number() < 1 || count > 0 && int(tile.Number()) > count) {
				p.report(tileRange, tile, "%s is %s, but the tiles count from 1%s", name, tile.Text(), upTo(count))
				break
			}
		}
	}
}

func (p *pass) hullGroups(source document.Node) {
	listed, reported := source.Strings("collision_groups"), map[string]bool{"": true}
	for hull := range source.Each("convex_hulls") {
		if group := hull.String("collision_group"); !reported[group] && !slices.Contains(listed, group) {
			reported[group] = true // many tiles may be in a group that was removed
			p.report(hullGroup, at(hull, "collision_group"), "the tile source has no collision group %q%s", group, p.hint(func() string { return diag.Suggest(group, listed) }))
		}
	}
}

func upTo(last int) string {
	if last <= 0 {
		return ""
	}
	return " to " + strconv.Itoa(last)
}

func (p *pass) tilemap(root document.Node) {
	p.tileRoom(root)
	f, source := p.project.Peek(root.String("tile_set"))
	if f == nil {
		return
	}
	count := p.sheets.get(f, func() int { return p.tileCount(source) })
	for layer := range root.Each("layers") {
		var first document.Node
		outside := 0
		for cell := range layer.Each("cell") {
			if count > 0 && cell.Int("tile") >= count {
				first, outside = first.Or(cell), outside+1
			}
		}
		if outside > 0 {
			finding := p.report(tileRange, at(first, "tile"), "tile %d is outside %s, whose tiles count from 0 to %d", first.Int("tile"), f.Resource(), count-1)
			if outside > 1 {
				finding.Message += "; this layer has " + strconv.Itoa(outside) + " such cells"
			}
		}
	}
}

func (p *pass) font(font document.Node) {
	p.fontTypeface(font)
	p.bitmapFontMaterial(font)
	for _, name := range []string{"alpha", "outline_alpha", "outline_width", "shadow_alpha"} {
		if font.Float(name) < 0 {
			p.report(fontValue, at(font, name), "%s must not be negative", name)
		}
	}
}

func (p *pass) sound(sound document.Node) {
	if sound.Float("gain") < 0 {
		p.report(soundValue, at(sound, "gain"), "gain is %s, below 0", sound.String("gain"))
	}
	for _, limit := range []struct {
		name      string
		low, high float32
	}{{"pan", -1, 1}, {"speed", 0.1, 5}, {"loopcount", 0, 127}} {
		if number := float32(sound.Float(limit.name)); number < limit.low || number > limit.high {
			p.report(soundValue, at(sound, limit.name), "%s is %s, outside %v to %v", limit.name, sound.String(limit.name), limit.low, limit.high)
		}
	}
}
