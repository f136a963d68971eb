package ldtk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/text"
)

// Error is a fault in a project. A fault of JSON has a line; the cause of any other names its level and layer.
type Error struct {
	File         string // the level file, or empty for the project file
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	place := ""
	if e.File != "" {
		place = e.File + ": "
	}
	if e.Line > 0 {
		place += fmt.Sprintf("line %d, column %d: ", e.Line, e.Column)
	}
	return place + e.Cause
}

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
			if err := r.level(level); err != nil {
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

func (r *reader) level(level *Level) error {
	if file := level.File; file != "" {
		source, err := r.open(file)
		if err != nil {
			return &Error{Cause: fmt.Sprintf("level %q: %v", level.Name, err)}
		}
		level.Layers = nil
		if err := r.decode(file, source, level); err != nil {
			return err
		}
		level.File = file
	}
	if err := r.resolveLevel(level); err != nil {
		return &Error{File: level.File, Cause: fmt.Sprintf("level %q: %v", level.Name, err)}
	}
	return nil
}

// decode reads one file. Brackets and commas are counted first, since they bound the memory that its values take.
func (r *reader) decode(file string, source []byte, into any) error {
	if r.bytes += len(source); r.bytes > MaxBytes {
		return &Error{File: file, Cause: fmt.Sprintf("the project is over the limit of %d MiB", MaxBytes>>20)}
	}
	source = text.DecodeUnicode(source)
	r.objects += bytes.Count(source, []byte("{"))
	r.items += bytes.Count(source, []byte(","))
	if r.objects > MaxObjects || r.items > MaxValues {
		return &Error{File: file, Cause: fmt.Sprintf("the project is over the limit of %d JSON objects or %d values", MaxObjects, MaxValues)}
	}
	err := json.Unmarshal(source, into)
	if err == nil {
		return nil
	}
	fault, offset := &Error{File: file, Cause: err.Error()}, int64(0)
	var syntax *json.SyntaxError
	var wrong *json.UnmarshalTypeError
	if errors.As(err, &syntax) {
		fault.Cause, offset = "the JSON is cut off or corrupt: "+syntax.Error(), syntax.Offset
	} else if errors.As(err, &wrong) && wrong.Field != "" {
		fault.Cause, offset = fmt.Sprintf("%s cannot be a JSON %s", wrong.Field, wrong.Value), wrong.Offset
	} else if wrong != nil {
		fault.Cause = "this is not an LDtk file: it holds a JSON " + wrong.Value
	}
	fault.Line, fault.Column = text.NewLines(source).Position(int(offset) - 1)
	return fault
}
