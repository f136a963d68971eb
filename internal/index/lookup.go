package index

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file answers what a name means in a scope.

// Answer is what became of looking a name up.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota // the scope, or part of it, cannot be read
	Found
	Missing
)

// DefinitionAt returns the definition that an entry of a list makes, if it makes one.
func DefinitionAt(f *project.File, entry document.Node) (Definition, bool) {
	list := entry.Field()
	if list == nil || list.Defines == "" {
		return Definition{}, false
	}
	name := entry.Key()
	if isNamedAfterFile(list) {
		name = NameAfter(entry.Parent(), name)
	}
	return Definition{Kind: Kind(list.Defines), Name: name, File: f, Node: entry}, true
}

// Resolve returns what a use means.
func (x *Index) Resolve(u Use) (Definition, Answer) { return x.Lookup(u.Kind, u.Scope, u.Name) }

// Entry is Lookup among the entries of the scope's own lists alone, and costs the same however long they are.
func (x *Index) Entry(kind Kind, in Scope, name string) (Definition, bool) {
	for list := range definingLists(kind, in.Block) {
		var entry document.Node
		if isNamedAfterFile(list) {
			entry = x.findByStem(in.Block, list, name)
		} else {
			entry = in.Block.Find(list.Name, name)
		}
		if entry.Exists() {
			return Definition{Kind: kind, Name: name, File: in.File, Node: entry}, true
		}
	}
	return Definition{}, false
}

// Lookup returns what a name means in a scope. Of two things with one name, it is the first.
func (x *Index) Lookup(kind Kind, in Scope, name string) (Definition, Answer) {
	if d, listed := x.Entry(kind, in, name); listed {
		return d, Found
	}
	rest := x.rest(kind, in)
	if i, found := rest.byName[name]; found {
		return rest.Definitions[i], Found
	} else if rest.Complete {
		return Definition{}, Missing
	}
	return Definition{}, Unknown
}

// Offered returns the names of one kind that are visible in a scope, duplicates included.
func (x *Index) Offered(kind Kind, in Scope) Offer {
	rest := x.rest(kind, in)
	return Offer{append(Listed(kind, in).Definitions, rest.Definitions...), rest.Complete}
}

// Listed returns only the names that are entries of the scope's own lists, which takes no other file.
func Listed(kind Kind, in Scope) (offer Offer) {
	for list := range definingLists(kind, in.Block) {
		for entry := range in.Block.Each(list.Name) {
			if d, _ := DefinitionAt(in.File, entry); d.Name != "" {
				offer.Definitions = append(offer.Definitions, d)
			}
		}
	}
	return offer
}

// Names returns the names of an offer, each once.
func (o Offer) Names() []string {
	var names []string
	seen := make(map[string]bool, len(o.Definitions))
	for _, d := range o.Definitions {
		if !seen[d.Name] {
			names, seen[d.Name] = append(names, d.Name), true
		}
	}
	return names
}

// OfferOf returns a complete offer of names that have no place of their own, such as those of a built-in file.
func OfferOf(kind Kind, in Scope, names ...string) Offer {
	offer := Offer{Definitions: slices.Grow([]Definition(nil), len(names)), Complete: true}
	for _, name := range names {
		offer.Definitions = append(offer.Definitions, Definition{Kind: kind, Name: name, File: in.File})
	}
	return offer
}

func definingLists(kind Kind, block document.Node) func(yield func(*schema.Field) bool) {
	return func(yield func(*schema.Field) bool) {
		message := block.Message()
		for i := 0; message != nil && i < len(message.Fields); i++ {
			if f := &message.Fields[i]; f.Defines == string(kind) && !yield(f) {
				return
			}
		}
	}
}

// remainder is what a scope has besides the entries of its lists, and whether the two make up all of it.
type remainder struct {
	Offer
	byName map[string]int
}

func (x *Index) rest(kind Kind, in Scope) remainder {
	type key struct {
		kind Kind
		in   Scope
	}
	if in == (Scope{}) {
		return remainder{}
	}
	return Memo(x, in.File, key{kind, in}, func() (rest remainder) {
		for range definingLists(kind, in.Block) {
			rest.Complete = true
		}
		for _, r := range x.readers {
			if offer, knows := r.Definitions(x, kind, in); knows {
				rest.Offer = offer
			}
		}
		rest.Complete = rest.Complete && listsAreSound(kind, in.Block)
		rest.byName = make(map[string]int, len(rest.Definitions))
		for i, d := range slices.Backward(rest.Definitions) {
			rest.byName[d.Name] = i
		}
		return rest
	})
}

// listsAreSound reports whether a block is free of the slips that would hide a name, and so cause findings elsewhere.
func listsAreSound(kind Kind, block document.Node) bool {
	for child := range block.Children() {
		switch f := child.Field(); {
		case f == nil:
			if block.Message() != nil && diag.NearMiss(child.Name(), block.Message().FieldNames()) != "" {
				return false
			}
		case f.Defines == string(kind) && f.Key != "" && child.IsBlock():
			key := child.Get(f.Key)
			if key.Exists() && !key.IsQuoted() || !key.Exists() && f.Message().Field(f.Key).Is(schema.Required) {
				return false
			}
		case f.Is(schema.Shared) && child.Problem() != "":
			return false
		}
	}
	return true
}

// Scopes returns where the names of a block's field are looked up, by the in= of the schema.
// There are several when that leads through a list, as for a sprite with two textures.
func Scopes(f *project.File, block document.Node, relation *schema.Field) (scopes []Scope) {
	for _, path := range relation.In {
		switch path {
		case ".":
			return []Scope{{File: f, Block: block}}
		case "/":
			return []Scope{{File: f, Block: block.Document().Root()}}
		}
		holders := []document.Node{block}
		if list, name, inList := strings.Cut(path, "."); inList {
			holders, path = block.List(list), name
		}
		for _, holder := range holders {
			if resource := holder.String(path); resource != "" {
				scopes = append(scopes, ScopeAt(f.Project(), resource))
			}
		}
		if len(scopes) > 0 {
			break
		}
	}
	return scopes
}

// related returns the uses that the schema alone describes. Only the first scope must have the name.
func related(at Site, relation *schema.Field, block document.Node) (uses []Use) {
	for i, scope := range Scopes(at.File, block, relation) {
		u := Whole(at, Kind(relation.Names), scope)
		if relation.Is(schema.Structural) {
			u.Certainty = Passive
		} else if i > 0 {
			u.Certainty = Possible
		}
		uses = append(uses, u)
	}
	return uses
}
