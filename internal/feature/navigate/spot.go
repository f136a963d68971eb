// Package navigate says what stands at a place in a file: the name there, what it means, and where else it is used.
package navigate

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Place is a stretch of a file.
type Place struct {
	File *project.File
	text.Span
}

// Spot is a name or a path under a cursor.
type Spot struct {
	Place
	Name string
	// Things has what a name means, which for a script with several owners may be several things. A path has none.
	Things []index.Definition

	index *index.Index
	uses  []index.Use // none where the thing is defined
}

// At returns the name or path at an offset of a file, if there is one.
func At(x *index.Index, f *project.File, offset int) (Spot, bool) {
	site := index.Site{File: f}
	if f.Type != nil {
		doc, err := f.Parsed()
		if err != nil {
			return Spot{}, false
		}
		if site.Node = doc.NodeAt(offset); !site.Node.Exists() || !site.Node.IsQuoted() || site.Node.Opened().Exists() {
			return Spot{}, false
		}
	}
	s := Spot{Place: Place{File: f}, index: x}
	for _, u := range slices.Concat(x.Paths(site), x.Names(site)) {
		span := u.Range()
		if u.Name == "" || u.Implied || !span.Touches(offset) || s.uses != nil && (span != s.Span || s.IsPath()) {
			continue
		}
		s.Span, s.Name, s.uses = span, u.Name, append(s.uses, u)
		if d, answer := x.Resolve(u); answer == index.Found && !slices.ContainsFunc(s.Things, d.Is) {
			s.Things = append(s.Things, d)
		}
	}
	if s.uses != nil {
		return s, true
	}
	for _, d := range definitionsAt(x, site) {
		if place, _ := placeOf(d); place.Touches(offset) {
			s.Span, s.Name, s.Things = place.Span, d.Name, []index.Definition{d}
			return s, true
		}
	}
	return s, false
}

func definitionsAt(x *index.Index, at index.Site) []index.Definition {
	switch holder := at.Node.Parent(); {
	case at.File.IsLua():
		return x.Offered(index.Property, index.Scope{File: at.File}).Definitions
	case !at.Node.Exists():
	case holder.Is("Collection") && at.Node.Name() == "name":
		return []index.Definition{{Kind: index.Socket, Name: at.Node.Text(), File: at.File, Node: at.Node}}
	default:
		if d, defines := index.DefinitionAt(at.File, holder); defines {
			return []index.Definition{d}
		}
	}
	return nil
}

// IsPath reports whether the spot names a file.
func (s Spot) IsPath() bool { return len(s.uses) > 0 && s.uses[0].Kind == index.File }

// keyOf returns the field that names an entry of a list, or else the entry.
func keyOf(n document.Node) document.Node {
	if f := n.Field(); f != nil && f.Key != "" {
		return n.Get(f.Key).Or(n)
	}
	return n
}

// nameSpan returns where an entry's name stands or, if it has none, its field's.
func nameSpan(entry document.Node) text.Span {
	if key := keyOf(entry); !key.IsBlock() {
		return key.ValueSpan()
	}
	return entry.NameSpan()
}

// placeOf returns where a thing is given its name. The names of the whole project have no such place.
func placeOf(d index.Definition) (place Place, hasOne bool) {
	if d.Node.Exists() {
		return Place{d.File, nameSpan(d.Node)}, true
	}
	return Place{d.File, d.Span}, d.Span.End > 0
}

// Definitions returns where the spot's things are defined. For an action that is its bindings, and for a message its handlers.
func (s Spot) Definitions() (places []Place, err error) {
	if s.IsPath() {
		if target := s.uses[0].Target(); target != nil {
			places = append(places, Place{File: target})
		}
	}
	for _, d := range s.Things {
		place, hasOne := placeOf(d)
		if hasOne || d.File != nil && !d.File.IsSettings() {
			places = append(places, place)
			continue
		}
		uses, err := s.index.Uses(d)
		if err != nil {
			return nil, err
		}
		for _, u := range uses {
			if u.Node.Exists() && u.Role != "mask" || u.Kind == index.Message && u.Role == "message_id" {
				places = append(places, Place{u.File, u.Range()})
			}
		}
	}
	return inOrder(places), nil
}

// References returns every use of what the spot means and, if asked, the places that give it its name.
func (s Spot) References(withDefinitions bool) (places []Place, err error) {
	var uses []index.Use
	if p := s.File.Project(); s.IsPath() && p != nil {
		uses, err = s.index.PathsUnder(p, s.Name)
	}
	for i := 0; i < len(s.Things) && err == nil; i++ {
		var more []index.Use
		more, err = s.index.Uses(s.Things[i])
		uses = append(uses, more...)
		if place, hasOne := placeOf(s.Things[i]); hasOne && withDefinitions {
			places = append(places, place)
		}
	}
	for _, u := range uses {
		if !u.Implied {
			places = append(places, Place{u.File, u.Range()})
		}
	}
	return inOrder(places), err
}

func inOrder(places []Place) []Place {
	slices.SortFunc(places, func(a, b Place) int { return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), a.Start-b.Start) })
	return slices.Compact(places)
}

// Link is a path in a file, and the file that it leads to.
type Link struct {
	text.Span
	Target *project.File
}

// Links returns the paths in a file that lead to one.
func Links(x *index.Index, f *project.File) (links []Link) {
	for _, u := range x.PathsIn(f) {
		if target := u.Target(); target != nil && !u.Implied {
			links = append(links, Link{u.Range(), target})
		}
	}
	return links
}
