package tiled

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// An element is a part of a file, in the shape that XML gives it. Files in JSON are brought into that shape too.
// A nil element is an absent one, which has nothing.
type element struct {
	Place
	name       string
	attributes []attribute
	children   []*element
	text       []byte
}

type attribute struct{ name, value string }

func (e *element) lookup(name string) (value string, has bool) {
	if e != nil {
		for _, a := range e.attributes {
			if a.name == name {
				return a.value, true
			}
		}
	}
	return "", false
}

func (e *element) get(name, otherwise string) string {
	if value, has := e.lookup(name); has {
		return value
	}
	return otherwise
}

func (e *element) flag(name string, otherwise bool) bool {
	value := e.get(name, strconv.FormatBool(otherwise))
	return value == "1" || value == "true"
}

func (e *element) all(name string) (found []*element) {
	if e != nil {
		for _, child := range e.children {
			if child.name == name {
				found = append(found, child)
			}
		}
	}
	return found
}

func (e *element) child(name string) *element {
	if e != nil {
		for _, child := range e.children {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

// A reader reads one map. It keeps the first error, and then gives harmless values.
type reader struct {
	load      func(path string) ([]byte, error)
	err       error
	sets      map[string]*TileSet
	templates map[string]*Object
	unpack    unpacker

	cells, elements, points int
}

func (r *reader) failAt(at Place, format string, args ...any) {
	if r.err == nil {
		r.err = &Error{at, fmt.Sprintf(format, args...)}
	}
}

// newElement counts an element against the limits.
func (r *reader) newElement(at Place, name string, depth int) *element {
	if r.elements++; r.elements > MaxElements {
		r.failAt(at, "the map has more than %d elements, the most that refold reads", MaxElements)
	} else if depth > MaxNesting {
		r.failAt(at, "things nest more than %d deep, the most that refold reads", MaxNesting)
	}
	return &element{Place: at, name: name}
}

// parse reads a file whose root should have that name. As in Tiled, the content tells XML from JSON.
func (r *reader) parse(path string, content []byte, wanted string) *element {
	start := Place{path, text.BOMLength(content)}
	if text.IsUTF16(content) {
		content, start.Offset = text.DecodeUnicode(content), 0
	}
	content = content[start.Offset:]
	if marker := bytes.Index(content, []byte("\n<<<<<<< ")); marker >= 0 {
		r.failAt(Place{path, start.Offset + marker + 1}, "a Git conflict marker: finish the merge first")
		return nil
	}
	var root *element
	switch trimmed := bytes.TrimSpace(content); {
	case len(trimmed) == 0:
		r.failAt(start, "the file is empty")
	case trimmed[0] == '<':
		root = r.parseXML(start, content)
	case trimmed[0] == '{':
		root = r.parseJSON(start, content, wanted)
	default:
		r.failAt(start, "this is not a file of Tiled: it is neither XML nor JSON")
	}
	if r.err == nil && root.name != wanted {
		r.failAt(root.Place, "this is a %.40q file, where a %s is needed", root.name, wanted)
	}
	if r.err != nil {
		return nil
	}
	return root
}

func (r *reader) number(e *element, name string, otherwise, least, most float64) float64 {
	spelled, has := e.lookup(name)
	if !has {
		return otherwise
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(spelled), 64)
	switch {
	case err != nil || math.IsNaN(n):
		r.failAt(e.Place, "%s is %.40q, which is not a number", name, spelled)
	case n < least || n > most:
		r.failAt(e.Place, "%s is %.40s, and must be from %.0f to %.0f", name, spelled, least, most)
	default:
		return n
	}
	return otherwise
}

func (r *reader) length(e *element, name string, otherwise float64) float64 {
	return r.number(e, name, otherwise, -MaxCoordinate, MaxCoordinate)
}

// whole returns the least that is allowed if the attribute is absent, or 0 if that is allowed.
func (r *reader) whole(e *element, name string, least, most int) int {
	n := r.number(e, name, float64(max(least, 0)), float64(least), float64(most))
	if n != math.Trunc(n) {
		r.failAt(e.Place, "%s is %v, which is not a whole number", name, n)
	}
	return int(n)
}

func (r *reader) require(e *element, names ...string) {
	for _, name := range names {
		if _, has := e.lookup(name); !has {
			r.failAt(e.Place, "the %s has no %s", e.name, name)
		}
	}
}

// ParseColour reads #RRGGBB or #AARRGGBB, with or without the #.
func ParseColour(spelled string) (c color.NRGBA, ok bool) {
	switch b, err := hex.DecodeString(strings.TrimPrefix(spelled, "#")); {
	case err == nil && len(b) == 3:
		return color.NRGBA{R: b[0], G: b[1], B: b[2], A: 255}, true
	case err == nil && len(b) == 4:
		return color.NRGBA{R: b[1], G: b[2], B: b[3], A: b[0]}, true
	}
	return c, false
}

func (r *reader) colour(e *element, name string) *color.NRGBA {
	spelled := e.get(name, "")
	if spelled == "" {
		return nil
	}
	c, ok := ParseColour(spelled)
	if !ok {
		r.failAt(e.Place, "%s is %.40q, which is not a colour such as #ff8800", name, spelled)
	}
	return &c
}

// locate returns where a path leads from the file that holds it.
func locate(e *element, spelled string) string {
	path := filepath.FromSlash(strings.ReplaceAll(spelled, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(e.Path), path)
}

// path is locate for a file that is to be read.
func (r *reader) path(e *element, name string) string {
	spelled := e.get(name, "")
	if slashed := strings.ReplaceAll(spelled, `\`, "/"); strings.HasPrefix(slashed, "//") || strings.Contains(slashed, "://") {
		r.failAt(e.Place, "%s is %q, which is on a network; only files on a disk are read", name, spelled)
	}
	return locate(e, spelled)
}
