// Package moved follows paths through a series of moves, at a cost that does not grow with their number.
// All paths are clean and absolute.
package moved

import (
	"path/filepath"
	"strings"
)

const separator = string(filepath.Separator)

// Paths is the moves so far. The zero value has none.
type Paths struct {
	top      place
	byOrigin map[string]*place
}

// A place is a name, as the moves leave it, that some move started at, ended at or went through.
type place struct {
	name   string
	parent *place
	below  map[string]*place

	changed bool   // a move brought something here, or took it away
	origin  string // where that was at first; empty if nothing is here
	made    bool   // a move ended below it, so it is a folder
}

func names(path string) []string {
	return strings.Split(strings.TrimSuffix(path, separator), separator)
}

func (p *place) child(name string) *place {
	if p.below[name] == nil {
		p.adopt(name, &place{})
	}
	return p.below[name]
}

func (p *place) adopt(name string, child *place) {
	if p.below == nil {
		p.below = map[string]*place{}
	}
	p.below[name], child.name, child.parent = child, name, p
}

// Add records one more move. It names both paths as the earlier moves leave them.
func (m *Paths) Add(from, to string) {
	origin, thing := m.Origin(from), &m.top
	for _, name := range names(from) {
		thing = thing.child(name)
	}
	thing.parent.adopt(thing.name, &place{changed: true})
	thing.changed, thing.origin = true, origin

	folder := &m.top
	for _, name := range names(filepath.Dir(to)) {
		folder = folder.child(name)
		folder.made = true
	}
	folder.adopt(filepath.Base(to), thing)
	if m.byOrigin == nil {
		m.byOrigin = map[string]*place{}
	}
	m.byOrigin[origin] = thing
}

// Origin undoes the moves. It returns "" for a path that they vacated.
func (m *Paths) Origin(path string) string {
	if m.byOrigin == nil {
		return path
	}
	origin, at, end := path, &m.top, -len(separator)
	for name := range strings.SplitSeq(path, separator) {
		if at, end = at.below[name], end+len(separator)+len(name); at == nil {
			break
		}
		if at.changed && at.origin == "" {
			origin = ""
		} else if at.changed {
			origin = at.origin + path[end:]
		}
	}
	return origin
}

// Destination returns where the moves take what is at a path before them.
func (m *Paths) Destination(path string) string {
	for above := path; m.byOrigin != nil && filepath.Dir(above) != above; above = filepath.Dir(above) {
		if at := m.byOrigin[above]; at != nil {
			destination := at.name + path[len(above):]
			for at = at.parent; at != &m.top; at = at.parent {
				destination = at.name + separator + destination
			}
			return destination
		}
	}
	return path
}

// Makes reports whether the moves need a folder at a path, to put something in it.
func (m *Paths) Makes(path string) bool {
	at := &m.top
	for _, name := range names(path) {
		if at = at.below[name]; at == nil {
			return false
		}
	}
	return at.made
}
