package importer

import (
	"errors"
	"image"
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
