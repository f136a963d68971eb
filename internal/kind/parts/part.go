// Package parts is the family of files whose things are entries of lists: atlases, tile
// sources, tilemaps, collision objects, particle effects, materials, models, fonts and input
// bindings. One table says what each list holds, and the verbs work from that.
package parts

import (
	"strconv"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// A part is one list of things.
type part struct {
	kind     string
	aliases  []string // other kinds that choose this part
	within   string   // the block between the owner and the list, if any
	list     string
	key      string // the field that names an entry; without one, entries go by position
	numbered bool   // a position finds an entry even when it has a name
	start    []string
	implied  bool // an only entry is summed up by its owner, so an outline leaves it out
	facts    []string
	children []*part

	// These replace the usual behaviour where they are set.
	kindOf func(entry document.Node) string
	nameOf func(s model.Scope, entry document.Node) string
	lookup func(s model.Scope, owner document.Node, name string) []document.Node
	add    func(s model.Scope, owner document.Node, name string, a *model.Addition) (document.Node, error)
	remove func(entry document.Node)
	rename func(t model.Thing, id string) error

	finish    func(entry document.Node) // runs when a new entry has its fields
	reordered func(entry document.Node)
}

func (p *part) holder(owner document.Node) document.Node {
	if p.within != "" {
		return owner.Get(p.within)
	}
	return owner
}

func (p *part) entries(owner document.Node) []document.Node { return p.holder(owner).List(p.list) }

func (p *part) kinds() []string { return append([]string{p.kind}, p.aliases...) }

// name returns how an entry is addressed under its owner, or "" if only its position will do.
func (p *part) name(s model.Scope, entry document.Node) string {
	switch {
	case p.nameOf != nil:
		return p.nameOf(s, entry)
	case p.key != "":
		return entry.String(p.key)
	}
	return ""
}

func (p *part) find(s model.Scope, owner document.Node, name string) []document.Node {
	if p.key != "" && name != "" {
		if entry := p.holder(owner).Find(p.list, name); entry.Exists() && p.nameOf == nil {
			return []document.Node{entry}
		}
	}
	if position, isPosition := parsePosition(name); isPosition && p.numbered {
		entries := p.entries(owner)
		return entries[min(position, len(entries)):min(position+1, len(entries))]
	}
	if p.lookup != nil {
		return p.lookup(s, owner, name)
	}
	return nil
}

func parsePosition(name string) (int, bool) {
	position, err := strconv.Atoi(name)
	return position, err == nil && strconv.Itoa(position) == name && position >= 0 && position < 1<<30
}

func (p *part) thing(s model.Scope, entry document.Node, address string) model.Thing {
	kind := p.kind
	if p.kindOf != nil {
		kind = p.kindOf(entry)
	}
	return s.Thing(kind, address, entry)
}

func (p *part) starting() []field.Assignment { return field.Literals(p.start...) }
