package luanames

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

// This file lists whole paths and ids, for each owner by itself. The index has them in parts, and with owners merged.

// eachReading visits the uses of some kinds, once for each owner of each script that runs them.
func eachReading(x *index.Index, p *project.Project, visit func(*reading), kinds ...script.Kind) {
	x.Renamings() // this has the index forget the ids from before a rename
	g := gameOf(x, p)
	for _, each := range g.habits().runs {
		owners := g.owners(each.path)
		if len(owners) == 0 {
			owners = []Owner{{}}
		}
		for _, f := range each.Files {
			for _, m := range mentionsIn(f) {
				reach := each.Reach(f, m.Function)
				for i := 0; i < len(owners) && reach != script.Never && slices.Contains(kinds, m.Kind); i++ {
					visit(&reading{game: g, mention: m, runner: runner{each, reach}, owner: &owners[i]})
				}
			}
		}
	}
	// Code that nothing is known to run still means something by an address with a socket.
	for _, path := range g.Paths() {
		if f := g.File(path); f != nil {
			for _, m := range mentionsIn(f) {
				if slices.Contains(kinds, m.Kind) && len(g.runnersOf(f, m.Function)) == 0 {
					visit(&reading{game: g, mention: m, runner: runner{run: &run{}}, owner: &Owner{}})
				}
			}
		}
	}
}

// spelled returns a reading for a name or, if a part of it is made at run time, for each candidate that it may be.
func (r *reading) spelled(kind index.Kind, name script.Text, candidates func() []string) (readings []index.Reading) {
	if path, known := name.Known(); known {
		return []index.Reading{{Path: path, Pieces: r.pieces(kind, name, path)}}
	} else if name.IsUnknown() {
		return nil
	}
	for _, path := range candidates() {
		if name.Matches(path) {
			readings = append(readings, index.Reading{Path: path, Pieces: r.pieces(kind, name, path)})
		}
	}
	return readings
}

// pieces returns the literals of a name, with their places in a path that it matches.
func (r *reading) pieces(kind index.Kind, name script.Text, path string) (pieces []index.Piece) {
	isUnknown := func(p script.Piece) bool { return p.Unknown }
	for i, piece := range name.Pieces {
		if piece.Literal.File == "" || piece.Value == "" {
			continue
		}
		start, f := -1, r.code.file(piece.Literal.File)
		if before, rest := name.Pieces[:i], name.Pieces[i:]; !slices.ContainsFunc(before, isUnknown) {
			start = len(script.Text{Pieces: before}.String())
		} else if !slices.ContainsFunc(rest, isUnknown) {
			start = len(path) - len(script.Text{Pieces: rest}.String())
		}
		literal := &index.Literal{Source: f.Source(), Whole: piece.Literal.Span, Part: text.Span{Start: piece.Offset, End: piece.Offset + len(piece.Value)}}
		u := index.Use{Kind: kind, Name: piece.Value, Site: index.Site{File: f}, Span: r.Read(piece.Literal.File).Locate(piece), Lua: literal}
		pieces = append(pieces, index.Piece{Use: u, Start: start})
	}
	return pieces
}

// Addresses returns the paths to objects in a project's Lua.
func Addresses(x *index.Index, p *project.Project) (addresses []scene.Address) {
	objects := map[index.Scope][]string{}
	add := func(r *reading, path script.Text, start index.Scope) {
		slash := ""
		if strings.HasPrefix(path.String(), "/") {
			slash = "/"
		}
		for _, spelled := range r.spelled(index.Object, path, func() (paths []string) {
			if objects[start] == nil {
				objects[start] = scene.ObjectPaths(start)
			}
			for _, object := range objects[start] {
				paths = append(paths, slash+object)
			}
			return paths
		}) {
			addresses = append(addresses, scene.Address{Reading: spelled, Start: start, Relative: slash == "", Owner: r.owner.Maker.Node, Alike: true})
		}
	}
	eachReading(x, p, func(r *reading) {
		if r.Kind == script.KindAddress {
			for _, start := range r.starts() {
				add(r, r.Address.Path, start.Scope)
			}
		} else if strings.HasPrefix(r.Name.String(), "/") {
			r.prototypes(r.Address, func(prototype index.Scope) *miss {
				add(r, r.Name, prototype)
				return abstain()
			})
		}
	}, script.KindAddress, script.KindFactoryObject)
	return addresses
}

// starts returns where the path of the use's address starts.
func (r *reading) starts() []scene.World {
	a := r.Address
	socket, socketKnown := a.Socket.Known()
	switch isAbsolute := strings.HasPrefix(a.Path.String(), "/"); {
	case a.Spawner != nil, !socketKnown, a.Path.IsEmpty(), a.AsIs && !isAbsolute:
		return nil
	case !isAbsolute:
		return []scene.World{{Scope: r.owner.Collection}}
	case socket == "":
		return []scene.World{r.owner.World}
	}
	return scene.WorldsNamed(r.x, r.owner.World, r.project, socket)
}

// NodeIDs returns the ids of nodes in a project's Lua.
func NodeIDs(x *index.Index, p *project.Project) (ids []gui.Asked) {
	eachReading(x, p, func(r *reading) {
		if v := r.view(); v != nil {
			for _, spelled := range r.spelled(index.Node, r.Name, v.ids) {
				ids = append(ids, gui.Asked{Reading: spelled, Scene: r.owner.Scene.File})
			}
		}
	}, script.KindNode)
	return ids
}
