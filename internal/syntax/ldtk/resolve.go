package ldtk

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// resolveLevel ties a level to the project's definitions, and refuses numbers that no level can have.
func (r *reader) resolveLevel(level *Level, in places) error {
	if min(level.Width, level.Height) < 1 || !near(level.Width, level.Height) {
		return fmt.Errorf("it is %dx%d; each side must be 1 to %d pixels", level.Width, level.Height, MaxSide)
	}
	if level.Layers == nil || slices.Contains(level.Layers, nil) {
		return errors.New(`its "layerInstances" are missing or null`)
	}
	if p := level.BackgroundArea; p != nil && !near(slices.Concat(p.Crop[:], p.Scale[:], p.TopLeft[:])...) || !near(level.BackgroundX, level.BackgroundY) {
		return tooFar("its background")
	}
	if err := decodeFields(level.Fields); err != nil {
		return err
	}
	for _, layer := range level.Layers {
		layer.Place = in.of(layer.ID, level.Place)
		r.at = layer.Place
		if err := r.resolveLayer(layer, in); err != nil {
			return fmt.Errorf("layer %q: %w", layer.Name, err)
		}
	}
	return nil
}

func (r *reader) resolveLayer(l *Layer, in places) error {
	if l.Definition = r.layers[l.DefinitionID]; l.Definition == nil {
		return fmt.Errorf("its definition, %d, is not in the project", l.DefinitionID)
	}
	switch {
	case !slices.Contains([]string{IntGrid, Entities, Tiles, AutoLayer}, l.Type):
		return fmt.Errorf("it is of the unknown type %q", l.Type)
	case l.Grid < 1 || l.Grid > MaxSide:
		return fmt.Errorf("its grid size is %d; it must be 1 to %d", l.Grid, MaxSide)
	case min(l.Columns, l.Rows) < 0 || max(l.Columns, l.Rows) > MaxSide/l.Grid+1:
		return fmt.Errorf("it has %dx%d cells of %d pixels; each side must be 0 to %d pixels", l.Columns, l.Rows, l.Grid, MaxSide)
	case !near(l.OffsetX, l.OffsetY) || !near(l.Definition.PivotX, l.Definition.PivotY):
		return tooFar("its offset")
	case l.Type == IntGrid && l.Values == nil:
		return errors.New(`it has no "intGridCsv"; save the project with LDtk 1.0 or later`)
	case l.Type == IntGrid && int64(len(l.Values)) != int64(l.Columns)*int64(l.Rows):
		return fmt.Errorf("it has %d values for %dx%d cells", len(l.Values), l.Columns, l.Rows)
	case slices.Contains(l.Entities, nil):
		return errors.New("an entity is null")
	}
	if err := r.resolveTiles(l); err != nil {
		return err
	}
	for _, e := range l.Entities {
		e.Place = in.of(e.ID, l.Place)
		r.at = e.Place
		if err := r.resolveEntity(e); err != nil {
			return fmt.Errorf("entity %s at %d,%d: %w", e.Class, e.At[0], e.At[1], err)
		}
	}
	return nil
}

func (r *reader) resolveTiles(l *Layer) (err error) {
	if len(l.GridTiles)+len(l.AutoTiles) == 0 {
		return nil
	}
	if l.TilesetID == nil {
		return errors.New("it has tiles, but no tile set")
	}
	for _, tiles := range [][]Tile{l.GridTiles, l.AutoTiles} {
		for _, t := range tiles {
			if !near(t.At[0], t.At[1], t.Source[0], t.Source[1]) {
				return tooFar(fmt.Sprintf("the tile at %d,%d", t.At[0], t.At[1]))
			}
		}
	}
	l.Tileset, err = r.tileset(*l.TilesetID)
	return err
}

func (r *reader) tileset(id int) (*Tileset, error) {
	t := r.tilesets[id]
	if t == nil {
		return nil, fmt.Errorf("its tile set, %d, is not in the project", id)
	}
	if t.Size < 1 || min(t.Spacing, t.Padding) < 0 || !near(t.Size, t.Spacing, t.Padding) {
		return nil, fmt.Errorf("tile set %q cannot have the size %d, spacing %d and padding %d", t.Name, t.Size, t.Spacing, t.Padding)
	}
	return t, nil
}

func (r *reader) resolveEntity(e *Entity) error {
	if e.Definition = r.entities[e.DefinitionID]; e.Definition == nil {
		return fmt.Errorf("its definition, %d, is not in the project", e.DefinitionID)
	}
	if !near(e.At[0], e.At[1], e.Width, e.Height) || !near(e.Pivot[:]...) {
		return tooFar("it")
	}
	if t := e.Tile; t != nil {
		if t.Old != nil {
			t.X, t.Y, t.Width, t.Height = t.Old[0], t.Old[1], t.Old[2], t.Old[3]
		}
		if !near(t.X, t.Y, t.Width, t.Height) {
			return tooFar("its tile")
		}
		t.Tileset = r.tilesets[t.TilesetID]
	}
	return decodeFields(e.Fields)
}

func decodeFields(fields []Field) error {
	for i := range fields {
		if err := fields[i].decode(); err != nil {
			return err
		}
	}
	return nil
}

func near[T int | int32 | float64](values ...T) bool {
	return !slices.ContainsFunc(values, func(v T) bool { return math.Abs(float64(v)) > MaxSide })
}

func tooFar(what string) error {
	return fmt.Errorf("%s reaches past the limit of %d pixels", what, MaxSide)
}
