package importer

import (
	"errors"
	"image"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ldtk"
)

// This file describes each level of an LDtk project as a level.

type ldtkConverter struct {
	*job
	levels    []*ldtk.Level
	files     map[string]*project.File // of levels, by the path that the project gives
	pictures  map[ldtkPictureKey]*bitmap
	sets      map[*ldtk.Tileset]*tileSet
	valueSets map[ldtkValuesKey]*tileSet
	groups    map[string]bool // the collision groups that were handed out
}

func convertLDtk(j *job) error {
	content, err := j.source.Bytes()
	if err != nil {
		return err
	}
	c := &ldtkConverter{
		job: j, files: map[string]*project.File{"": j.source}, pictures: map[ldtkPictureKey]*bitmap{},
		sets: map[*ldtk.Tileset]*tileSet{}, valueSets: map[ldtkValuesKey]*tileSet{}, groups: map[string]bool{},
	}
	p, err := ldtk.Read(content, func(path string) ([]byte, error) {
		f, err := j.open(c.absolute(path))
		if err != nil {
			return nil, err
		}
		c.files[path] = f
		return f.Bytes()
	})
	if fault, ok := errors.AsType[*ldtk.Error](err); ok {
		return j.errorAt(c.place(fault.Place), "%s", fault.Cause)
	} else if err != nil {
		return err
	}
	for _, world := range p.Worlds {
		c.levels = append(c.levels, world.Levels...)
	}
	if len(c.levels) == 0 {
		return j.errorAt(place{}, "the project has no levels")
	}
	names := c.nameLevels(p)
	for _, world := range p.Worlds {
		for _, source := range world.Levels {
			if len(world.Levels) > 1 && !strings.HasPrefix(world.Layout, "Linear") {
				c.omit(c.place(source.Place), "where a level lies in its world is left out: each collection has its bottom left corner at 0,0")
			}
			if l := c.level(source, names[source]); !j.fail(nil) {
				j.addLevel(l)
			}
		}
	}
	return nil
}

func (c *ldtkConverter) place(at ldtk.Place) place { return place{c.files[at.File], at.Offset} }

func (c *ldtkConverter) absolute(path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.source.Path), path)
}

// nameLevels gives each level a file name of its own. Where two worlds use one name, the world's comes first.
func (c *ldtkConverter) nameLevels(p *ldtk.Project) map[*ldtk.Level]string {
	uses, taken, names := map[string]int{}, map[string]bool{}, map[*ldtk.Level]string{}
	for _, l := range c.levels {
		uses[strings.ToLower(safeName(l.Name, "level"))]++
	}
	for _, world := range p.Worlds {
		for _, l := range world.Levels {
			stem := safeName(l.Name, "level")
			if uses[strings.ToLower(stem)] > 1 && world.Name != "" {
				stem = safeName(world.Name+"_"+stem, "level")
			}
			name := stem
			for n := 2; taken[strings.ToLower(name)] || name != safeName(l.Name, "level") && uses[strings.ToLower(name)] > 0; n++ {
				name = numbered(stem, n)
			}
			if names[l], taken[strings.ToLower(name)] = name, true; name != l.Name {
				c.omit(c.place(l.Place), "the level %q becomes %s.collection, as its own name is taken or unfit for a file", l.Name, name)
			}
			c.rememberName(l, name)
		}
	}
	return names
}

// rememberName tells of a level whose name has changed, which LDtk does unasked when it numbers levels.
func (c *ldtkConverter) rememberName(l *ldtk.Level, name string) {
	if l.ID == "" {
		return
	}
	key := "level " + l.ID
	if old := c.last.IDs[key]; old != "" && old != name {
		c.omit(c.place(l.Place), "the level %s is now called %s; what was done to it in Defold stays in %[1]s.collection", old, name)
	}
	c.now.IDs[key] = name
}

func (c *ldtkConverter) level(source *ldtk.Level, name string) *level {
	l, at := &level{name: name, height: source.Height}, c.place(source.Place)
	if source.Colour != "" {
		c.omit(at, "the background colour %s is left out: Defold has one for the whole game, under [render] in game.project", source.Colour)
	}
	var stated []string
	for _, f := range source.Fields {
		if len(f.Values) > 0 {
			stated = append(stated, f.Name)
		}
	}
	if len(stated) > 0 {
		c.omit(at, "the fields of a level are left out (%s)", diag.List(stated))
	}
	if source.Background != "" && source.BackgroundArea != nil {
		l.layers = append(l.layers, &layer{key: "background", name: "background", at: at, sprites: c.background(source)})
	}
	for i := len(source.Layers) - 1; i >= 0 && c.err == nil; i-- {
		l.layers = append(l.layers, c.layers(source.Layers[i], source.Height)...)
	}
	return l
}

// layers returns a layer, after one for its values if it is an IntGrid that shows tiles in their place.
func (c *ldtkConverter) layers(source *ldtk.Layer, height int) []*layer {
	l := &layer{
		key: "layer " + strconv.Itoa(source.DefinitionID), name: source.Name, at: c.place(source.Place), hidden: source.Hidden(),
		offset: pointOf(image.Pt(source.OffsetX, source.OffsetY)), tint: colour{1, 1, 1, ldtk.Opacity(source.Opacity)},
		grid: image.Pt(source.Grid, source.Grid),
	}
	if d := source.Definition; d.ParallaxX != 0 || d.ParallaxY != 0 {
		c.omit(l.at, "parallax, and the scale that goes with it, is left out: it takes a script that moves the layer's game object")
	}
	values := *l
	l.tiles = c.tiles(source)
	for _, e := range source.Entities {
		l.objects = append(l.objects, c.entity(e, l, height))
	}
	switch {
	case source.Type != ldtk.IntGrid:
	case source.TilesetID == nil:
		l.tiles = c.valueTiles(source)
	default:
		values.key, values.name, values.hidden, values.tint = l.key+" values", l.name+"_values", true, colour{}
		values.tiles = c.valueTiles(source)
		return []*layer{&values, l}
	}
	return []*layer{l}
}

// background returns the sprites that show a level's picture: one, unless it repeats.
func (c *ldtkConverter) background(source *ldtk.Level) (sprites []sprite) {
	const mostCopies = 4096
	at, area := c.place(source.Place), source.BackgroundArea
	whole := func(n float64) int { return int(math.Round(n)) }
	crop := image.Rect(whole(area.Crop[0]), whole(area.Crop[1]), whole(area.Crop[0]+area.Crop[2]), whole(area.Crop[1]+area.Crop[3]))
	if crop.Empty() {
		c.omit(at, "the background image is cropped to less than a pixel, and is left out")
		return nil
	}
	bounds, step := image.Rect(0, 0, source.Width, source.Height), crop.Size()
	repeats := source.BackgroundFit == "Repeat"
	if repeats && int64(source.Width/step.X+2)*int64(source.Height/step.Y+2) > mostCopies {
		c.omit(at, "the background image is shown once, as it would take more than %d sprites to repeat it over the level", mostCopies)
		repeats = false
	}
	if !repeats {
		size := point{X: area.Crop[2] * area.Scale[0], Y: area.Crop[3] * area.Scale[1]}
		return []sprite{{image: c.picture(source.Background, crop, at), size: size, centre: size.Times(0.5).Plus(point{X: area.TopLeft[0], Y: area.TopLeft[1]})}}
	}
	// One copy lies at the pivot, and those at the level's edges are cut to fit.
	_, left := floorDivide(whole(source.BackgroundX*float64(source.Width-step.X)), step.X)
	_, top := floorDivide(whole(source.BackgroundY*float64(source.Height-step.Y)), step.Y)
	for y := top - step.Y; y < source.Height; y += step.Y {
		for x := left - step.X; x < source.Width; x += step.X {
			shift := image.Pt(x, y).Sub(crop.Min)
			if shown := crop.Add(shift).Intersect(bounds); !shown.Empty() {
				sprites = append(sprites, sprite{image: c.picture(source.Background, shown.Sub(shift), at), centre: pointOf(shown.Min.Add(shown.Max)).Times(0.5)})
			}
		}
	}
	return sprites
}

type ldtkPictureKey struct {
	path string
	part image.Rectangle
}

// picture returns an image, or a part of it.
func (c *ldtkConverter) picture(path string, part image.Rectangle, at place) *bitmap {
	key := ldtkPictureKey{path, part}
	if b := c.pictures[key]; b != nil {
		return b
	}
	b, err := c.bitmapAt(c.absolute(path))
	if err != nil {
		c.fail(c.errorAt(at, "the image cannot be used: %v", err))
		return &bitmap{pixels: c.newPixels(image.Point{})}
	}
	if b.at = at; !part.Empty() && part == c.bounds(b) {
		b = c.picture(path, image.Rectangle{}, at)
	} else if !part.Empty() {
		b.name = safeName(b.name, "image")
		b.name = strings.ToValidUTF8(b.name[:min(len(b.name), 32)], "") + "_" + strconv.Itoa(part.Min.X) + "_" + strconv.Itoa(part.Min.Y)
		b.part, b.origin = part, c.originOf(b.file, part.String())
	}
	c.pictures[key] = b
	return b
}

// group returns a collision group, or reports false once the engine would have no room for it.
func (c *ldtkConverter) group(name string, at place) (string, bool) {
	const most = 15 // Defold has 16, and the game needs one for what collides with the level.
	if name = safeName(name, defaultGroup); !c.groups[name] && len(c.groups) == most {
		c.omit(at, "%s does not collide, as Defold has only 16 collision groups and the import has used %d", name, most)
		return "", false
	}
	c.groups[name] = true
	return name, true
}
