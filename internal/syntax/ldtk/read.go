package ldtk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/text"
)

// Error is a fault in a project.
type Error struct {
	Place
	Cause string
}

func (e *Error) Error() string { return e.Cause }

type projectFile struct {
	Version     string   `json:"jsonVersion"`
	Layout      string   `json:"worldLayout"`
	Levels      []*Level `json:"levels"`
	Worlds      []*World `json:"worlds"`
	Definitions struct {
		Layers   []LayerDefinition  `json:"layers"`
		Entities []EntityDefinition `json:"entities"`
		Tilesets []Tileset          `json:"tilesets"`
	} `json:"defs"`
}

type reader struct {
	open                          func(path string) ([]byte, error)
	layers                        map[int]*LayerDefinition
	entities                      map[int]*EntityDefinition
	tilesets                      map[int]*Tileset
	at                            Place // of what is being resolved
	bytes, objects, items, levels int
}

// Read reads a project. It calls open for each level that has a file of its own. A fault is an *Error.
func Read(source []byte, open func(path string) ([]byte, error)) (*Project, error) {
	r := reader{open: open}
	var file projectFile
	if err := r.decode("", source, &file); err != nil {
		return nil, err
	}
	if file.Version == "" {
		return nil, &Error{Cause: `this is not an LDtk project: it has no "jsonVersion"`}
	}
	r.layers = byID(file.Definitions.Layers, func(d *LayerDefinition) int { return d.ID })
	r.entities = byID(file.Definitions.Entities, func(d *EntityDefinition) int { return d.ID })
	r.tilesets = byID(file.Definitions.Tilesets, func(t *Tileset) int { return t.ID })
	in := placesIn("", source)
	for id, d := range r.layers {
		d.Place = in.ofNumber(id)
	}
	for id, d := range r.entities {
		d.Place = in.ofNumber(id)
	}
	for id, t := range r.tilesets {
		t.Place = in.ofNumber(id)
	}
	p := &Project{Worlds: file.Worlds}
	if len(file.Levels) > 0 {
		p.Worlds = append(p.Worlds, &World{Layout: file.Layout, Levels: file.Levels})
	}
	for _, world := range p.Worlds {
		if world == nil || slices.Contains(world.Levels, nil) {
			return nil, &Error{Cause: "a world or a level is null"}
		}
		if r.levels += len(world.Levels); r.levels > MaxLevels {
			return nil, &Error{Cause: fmt.Sprintf("the project has more than %d levels", MaxLevels)}
		}
		for _, level := range world.Levels {
			if err := r.level(level, in); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

func byID[T any](list []T, id func(*T) int) map[int]*T {
	found := make(map[int]*T, len(list))
	for i := range list {
		found[id(&list[i])] = &list[i]
	}
	return found
}

func (r *reader) level(level *Level, in places) error {
	level.Place = in.of(level.ID, Place{})
	if file := level.File; file != "" {
		source, err := r.open(file)
		if err != nil {
			return &Error{level.Place, fmt.Sprintf("level %q: %v", level.Name, err)}
		}
		level.Layers = nil
		if err := r.decode(file, source, level); err != nil {
			return err
		}
		in = placesIn(file, source)
		level.Place = in.of(level.ID, Place{File: file})
	}
	r.at = level.Place
	if err := r.resolveLevel(level, in); err != nil {
		return &Error{r.at, fmt.Sprintf("level %q: %v", level.Name, err)}
	}
	return nil
}

// decode reads one file. Brackets and commas are counted first, since they bound the memory that its values take.
func (r *reader) decode(file string, source []byte, into any) error {
	if r.bytes += len(source); r.bytes > MaxBytes {
		return &Error{Place: Place{File: file}, Cause: fmt.Sprintf("the project is over the limit of %d MiB", MaxBytes>>20)}
	}
	mark := text.BOMLength(source)
	source = text.DecodeUnicode(source)
	r.objects += bytes.Count(source, []byte("{"))
	r.items += bytes.Count(source, []byte(","))
	if r.objects > MaxObjects || r.items > MaxValues {
		return &Error{Place: Place{File: file}, Cause: fmt.Sprintf("the project is over the limit of %d JSON objects or %d values", MaxObjects, MaxValues)}
	}
	err := json.Unmarshal(source, into)
	if err == nil {
		return nil
	}
	fault, offset := &Error{Place: Place{File: file}, Cause: err.Error()}, int64(0)
	var syntax *json.SyntaxError
	var wrong *json.UnmarshalTypeError
	if errors.As(err, &syntax) {
		fault.Cause, offset = "the JSON is cut off or corrupt: "+syntax.Error(), syntax.Offset
	} else if errors.As(err, &wrong) && wrong.Field != "" {
		fault.Cause, offset = fmt.Sprintf("%s cannot be a JSON %s", wrong.Field, wrong.Value), wrong.Offset
	} else if wrong != nil {
		fault.Cause = "this is not an LDtk file: it holds a JSON " + wrong.Value
	}
	fault.Offset = mark + max(int(offset)-1, 0)
	return fault
}
