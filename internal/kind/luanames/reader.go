// Package luanames works out what the names in Lua mean, for each object or scene that runs the code.
// It tells the index of them, and says which mean nothing.
package luanames

import (
	"maps"
	"slices"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// Reader tells the index of the names in Lua, and of those that belong to a whole project.
type Reader struct{ index.Silent }

func isGameLua(f *project.File) bool {
	return f.IsLua() && schema.Extension(f.Path) != "editor_script"
}

// LooksAround implements index.Reader.
func (Reader) LooksAround(f *project.File) bool { return isGameLua(f) }

// Spellings implements index.Reader.
func (Reader) Spellings(f *project.File) []string {
	if !f.IsLua() {
		return nil
	}
	return script.Of(f).Spellings()
}

// Names implements index.Reader. A name belongs to the file that spells it, whichever script's code uses it.
func (Reader) Names(x *index.Index, at index.Site) []index.Use {
	if at.Node.Exists() {
		switch kind := index.Kind(at.Node.Field().Names); kind {
		case index.Action, index.Group, index.SoundGroup:
			u := index.Whole(at, kind, index.ProjectScope(at.File.Project()))
			u.Certainty = index.Passive
			return []index.Use{u}
		}
		return nil
	}
	g, f := open(x, at.File)
	if f == nil {
		return nil
	}
	return once(&g.names, f.Path, func() []index.Use { return g.namesIn(at.File, f) })
}

func (g *game) namesIn(file *project.File, f *script.File) []index.Use {
	found := &findings{file: file, path: f.Path, parsed: &f.Parsed, position: map[useKey]int{}}
	mentions := g.mentionsOf(f)
	if len(g.runnersOf(f, 0)) == 0 {
		mentions = append(slices.Clip(mentions), mentionsIn(f)...)
	}
	for _, m := range mentions {
		r := reading{game: g, mention: m, found: found, runner: runner{run: &run{}}, owner: &Owner{}}
		runners := g.runnersOf(m.file, m.Function)
		if len(runners) == 0 { // the names of the whole project need no owner
			r.read()
		}
		for _, r.runner = range runners {
			owners := g.owners(r.runner.path)
			if len(owners) == 0 {
				owners = []Owner{{}}
			}
			for i := range owners {
				r.owner = &owners[i]
				r.read()
			}
		}
	}
	for _, field := range f.SelfFields {
		if declared, _ := f.Declaration(field.Name.String()); declared != nil {
			found.add(index.Use{Kind: index.Property, Scope: index.Scope{File: file}, Role: "self", Certainty: index.Possible}, field.Name,
				index.Literal{Caller: file, Call: field.Name.Pieces[0].Literal.Span, Script: file})
		}
	}
	slices.SortStableFunc(found.uses, func(a, b index.Use) int { return a.Span.Start - b.Span.Start })
	return found.uses
}

// findings gathers the uses that one file spells, each once however many owners read it alike.
type findings struct {
	file     *project.File
	path     string
	parsed   *script.Parsed
	uses     []index.Use
	position map[useKey]int
}

type useKey struct {
	kind  index.Kind
	name  string
	scope index.Scope
	span  text.Span
}

// spelling returns the piece that stands for a name: the last one that comes from a literal.
func spelling(name script.Text) (script.Piece, bool) {
	for _, piece := range slices.Backward(name.Pieces) {
		if piece.Literal.File != "" && piece.Value != "" {
			return piece, true
		}
	}
	return script.Piece{}, false
}

func (f *findings) add(u index.Use, name script.Text, literal index.Literal) {
	piece, spelled := spelling(name)
	if !spelled || piece.Literal.File != f.path {
		return
	}
	u.Name, u.File, u.Span = name.String(), f.file, f.parsed.Locate(piece)
	key := useKey{u.Kind, u.Name, u.Scope, u.Span}
	i, listed := f.position[key]
	if listed && f.uses[i].Certainty <= u.Certainty {
		return
	}
	literal.Source, literal.Whole, literal.Joined = f.file.Source(), piece.Literal.Span, piece.Value != u.Name
	literal.Part = text.Span{Start: piece.Offset, End: piece.Offset + len(piece.Value)}
	if u.Lua = new(literal); listed {
		f.uses[i] = u
	} else {
		f.position[key], f.uses = len(f.uses), append(f.uses, u)
	}
}

// Definitions implements index.Reader.
func (Reader) Definitions(x *index.Index, kind index.Kind, in index.Scope) (index.Offer, bool) {
	switch {
	case in.File == nil:
	case kind == index.Property && in.File.IsLua():
		return properties(in.File), true
	case in.File.IsSettings() && in.File.Project() != nil:
		return gameOf(x, in.File.Project()).offer(kind, in)
	}
	return index.Offer{}, false
}

func properties(f *project.File) index.Offer {
	parsed := script.Of(f)
	offer := index.Offer{Complete: len(parsed.Syntax().Errors) == 0}
	for _, property := range parsed.Properties() {
		if name, known := property.Name.Known(); known {
			offer.Definitions = append(offer.Definitions, index.Definition{Kind: index.Property, Name: name, File: f, Span: parsed.Locate(property.Name.Pieces[0])})
		}
	}
	return offer
}

func (g *game) offer(kind index.Kind, in index.Scope) (offer index.Offer, knows bool) {
	switch kind {
	case index.Action:
		names, complete := g.actions()
		offer = index.OfferOf(kind, in, names...)
		offer.Complete = complete
	case index.Group, index.SoundGroup:
		offer = index.OfferOf(kind, in, slices.Sorted(maps.Keys(g.census().groups[kind]))...)
		offer.Complete = g.census().complete
	case index.Message:
		names := slices.AppendSeq(slices.Collect(maps.Keys(g.habits().sent)), maps.Keys(g.habits().handled))
		slices.Sort(names)
		offer = index.OfferOf(kind, in, slices.Compact(names)...)
		offer.Complete = false
	case index.Socket:
		worlds := g.census().worlds
		for _, name := range slices.Sorted(maps.Keys(worlds)) {
			offer.Definitions = append(offer.Definitions, index.Definition{Kind: kind, Name: name, File: worlds[name][0].File, Node: worlds[name][0].Block.Get("name")})
		}
		offer.Complete = g.census().complete
	default:
		return offer, false
	}
	return offer, true
}
