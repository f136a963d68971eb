package parts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/font"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// Family implements model.Family for one file type.
type Family struct {
	model.Plain
	parts []*part
}

// all returns the parts at both levels.
func (f Family) all() []*part {
	all := slices.Clone(f.parts)
	for _, p := range f.parts {
		all = append(all, p.children...)
	}
	return all
}

func (f Family) partOf(entry document.Node) *part {
	all := f.all()
	i := slices.IndexFunc(all, func(p *part) bool {
		return p.list == entry.Name() && slices.Contains(f.parts, p) == (ownerOf(p, entry).Name() == "")
	})
	return all[max(i, 0)]
}

func ownerOf(p *part, entry document.Node) document.Node {
	if p.within != "" {
		return entry.Parent().Parent()
	}
	return entry.Parent()
}

// Kinds implements model.Family.
func (f Family) Kinds(model.Scope) []string {
	var kinds []string
	for _, p := range f.all() {
		for _, kind := range p.kinds() {
			if !slices.Contains(kinds, kind) && kind != anyShape {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds
}

// Outline implements model.Family. A name that two parts share is given with its kind.
func (f Family) Outline(s model.Scope, _ bool) ([]model.Thing, error) {
	return outline(s, f.parts, s.Root, ""), nil
}

func outline(s model.Scope, parts []*part, owner document.Node, prefix string) []model.Thing {
	var things []model.Thing
	var kinds, names []string
	uses := map[string]int{}
	for _, p := range parts {
		entries := p.entries(owner)
		if p.implied && len(entries) == 1 {
			continue
		}
		for position, entry := range entries {
			name := p.name(s, entry)
			if name == "" || p.numbered && uses[name] > 0 {
				name = strconv.Itoa(position)
			}
			t := p.thing(s, entry, prefix+name)
			t.Facts, t.Children = model.Facts(entry, p.facts...), outline(s, p.children, entry, prefix+name+"/")
			things, kinds, names = append(things, t), append(kinds, p.kinds()[len(p.aliases)]), append(names, name)
			uses[name]++
		}
	}
	for i, name := range names {
		if t := &things[i]; uses[name] > 1 && t.Node.Has("action") {
			t.Address += "/" + t.Node.String("action")
		} else if uses[name] > 1 {
			t.Address = s.Prefix + prefix + kinds[i] + ":" + name
		}
	}
	return things
}

// Find implements model.Family.
func (f Family) Find(s model.Scope, address string) (model.Thing, error) {
	things := find(s, f.parts, s.Root, "", address)
	if len(things) <= 1 {
		return append(things, model.Thing{})[0], nil
	}
	var choices []string
	for _, t := range model.Flatten(outline(s, f.parts, s.Root, "")) {
		if slices.ContainsFunc(things, func(match model.Thing) bool { return match.Node == t.Node }) {
			choices = append(choices, t.Address)
		}
	}
	if len(slices.Compact(choices)) == 1 { // true duplicates, which an edit may be about to mend
		return things[0], nil
	}
	return model.Thing{}, things[1].Node.Errorf("%q names more than one thing; choose %s", address, diag.List(choices))
}

func find(s model.Scope, parts []*part, owner document.Node, prefix, address string) []model.Thing {
	var things []model.Thing
	for _, p := range parts {
		name := withoutKind(p, address)
		for _, entry := range p.find(s, owner, name) {
			things = append(things, p.thing(s, entry, prefix+address))
		}
	}
	for _, p := range parts {
		outer, inner, nested := strings.Cut(withoutKind(p, address), "/")
		if len(things) == 0 && nested && len(p.children) > 0 {
			for _, entry := range p.find(s, owner, outer) {
				things = append(things, find(s, p.children, entry, prefix+outer+"/", inner)...)
			}
		}
	}
	return things
}

func withoutKind(p *part, address string) string {
	if kind, name, ok := strings.Cut(address, ":"); ok && slices.Contains(p.kinds(), kind) {
		return name
	}
	return address
}

// Get implements model.Family.
func (f Family) Get(t model.Thing, path field.Path) (value.Value, error) {
	if path.Is(stageField) && t.Node.Is("Constant") {
		return value.Text(strings.TrimSuffix(t.Node.Name(), "_constants")), nil
	}
	return f.Plain.Get(t, path)
}

// Set implements model.Family.
func (f Family) Set(t model.Thing, a field.Assignment) error {
	if !t.IsFile() {
		if p := f.partOf(t.Node); p.key != "" && p.nameOf == nil && model.IsRename(t, a, p.key) && a.Value.Text != "" {
			return f.Rename(t, a.Value.Text)
		}
	}
	if err := f.Plain.Set(t, a); err != nil {
		return err
	}
	switch {
	case a.Path.Is("mesh_name"), a.Path.Is("mesh_scene"), a.Path.Is("mesh"):
		followMesh(t.Project(), t.Node)
	case t.Node.Is("Font") && (a.Path.Is("vector_font_mode") || a.Path.Is("font")):
		font.SuitMaterial(t.Node, t.Node)
	}
	return nil
}

// Unset implements model.Family.
func (f Family) Unset(t model.Thing, path field.Path) error {
	err := f.Plain.Unset(t, path)
	if err == nil && t.Node.Is("Font") && path.Is("vector_font_mode") {
		font.SuitMaterial(t.Node, t.Node)
	}
	return err
}

// Remove implements model.Family.
func (f Family) Remove(t model.Thing, _ bool) error {
	if err := t.Editable(); err != nil {
		return err
	}
	if p := f.partOf(t.Node); p.remove != nil {
		p.remove(t.Node)
	} else {
		t.Node.Remove()
	}
	return nil
}

// Rename implements model.Family.
func (f Family) Rename(t model.Thing, id string) error {
	if err := t.Editable(); err != nil {
		return err
	}
	p := f.partOf(t.Node)
	old := t.Node.String(p.key)
	switch {
	case p.nameOf != nil && p.rename != nil:
		return p.rename(t, id)
	case p.key == "":
		return model.Cannot(t, "renamed; it goes by its position")
	case old == id:
		return nil
	}
	if err := checkFree(p, ownerOf(p, t.Node), id); err != nil {
		return err
	}
	if t.Node.Is("TextStyle") && old == font.DefaultStyle { // what uses it keeps it, as every font has that style
		t.Node.Set(p.key, id)
		return nil
	}
	return t.SetKey(id)
}

func checkFree(p *part, owner document.Node, id string) error {
	if other := p.holder(owner).Find(p.list, id); other.Exists() && id != "" {
		return model.Taken(other, id)
	}
	return model.CheckID(owner, id, "")
}

// Move implements model.Family. Parts have an order, but no parents.
func (f Family) Move(t model.Thing, to model.Placement, _ bool) error {
	if err := t.Editable(); err != nil {
		return err
	}
	if to.Parent != "" {
		return model.Cannot(t, "given a parent; --before and --after reorder it")
	}
	return f.place(t.Scope, t.Node, to)
}

// place puts an entry next to the sibling that --before or --after names.
func (f Family) place(s model.Scope, entry document.Node, to model.Placement) error {
	name := strings.TrimPrefix(to.Before+to.After, s.Prefix)
	if name == "" {
		return nil
	}
	p := f.partOf(entry)
	siblings := p.find(s, ownerOf(p, entry), withoutKind(p, name))
	if len(siblings) == 0 {
		other, err := model.One(s, name)
		if err != nil {
			return err
		}
		siblings = append(siblings, other.Node)
	}
	if siblings[0] == entry {
		return nil
	}
	others := slices.DeleteFunc(p.entries(ownerOf(p, entry)), func(n document.Node) bool { return n == entry })
	position := slices.Index(others, siblings[0])
	if position < 0 {
		return siblings[0].Errorf("this is not in the same list, so nothing can go next to it")
	}
	if to.After != "" {
		position++
	}
	p.moveTo(entry, position)
	return nil
}

func (p *part) moveTo(entry document.Node, position int) {
	others := slices.DeleteFunc(p.entries(ownerOf(p, entry)), func(n document.Node) bool { return n == entry })
	if document.Reorder(slices.Insert(others, position, entry)); p.reordered != nil {
		p.reordered(entry)
	}
}
