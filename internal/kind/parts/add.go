package parts

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
)

// Add implements model.Family.
func (f Family) Add(s model.Scope, a model.Addition) (model.Thing, error) {
	if !slices.Contains(f.Kinds(s), a.Kind) {
		return model.Thing{}, model.UnknownKind(s, a.Kind, f.Kinds(s))
	}
	if a.Address == "." {
		a.Address = ""
	}
	p, owner, name, err := f.destination(s, &a)
	if err != nil {
		return model.Thing{}, err
	}
	position, atPosition := parsePosition(name)
	if atPosition = atPosition && p.numbered; atPosition {
		if count := len(p.entries(owner)); position > count {
			return model.Thing{}, owner.Errorf("position %d is past the end; the next free one is %d", position, count)
		}
		name = ""
	}
	entry, err := p.create(s, owner, name, &a)
	if err != nil {
		return model.Thing{}, err
	}
	t := p.thing(s, entry, a.Address)
	if err := s.Input.SetAll(entry, append(p.starting(), a.Fields...)); err != nil {
		return t, model.Locate(entry, err)
	}
	nameOnlyMesh(s.Project(), entry)
	if p.finish != nil {
		p.finish(entry)
	}
	if atPosition {
		p.moveTo(entry, position)
	}
	return t, f.place(s, entry, a.Placement)
}

func (p *part) create(s model.Scope, owner document.Node, name string, a *model.Addition) (document.Node, error) {
	switch {
	case p.add != nil:
		return p.add(s, owner, name, a)
	case p.key != "":
		if err := checkFree(p, owner, name); err != nil {
			return document.Node{}, err
		}
		return owner.AppendKeyed(p.list, name), nil
	case name != "":
		return document.Node{}, owner.Errorf("%s has no name, only a position: give its owner, or . for the file itself", model.Article(p.kind))
	}
	return owner.Append(p.list), nil
}

// destination works out which list a new thing goes in, and its name there.
func (f Family) destination(s model.Scope, a *model.Addition) (p *part, owner document.Node, name string, err error) {
	takes := func(p *part) bool { return slices.Contains(p.kinds(), a.Kind) }
	top := slices.IndexFunc(f.parts, takes)
	for _, outer := range f.parts {
		i := slices.IndexFunc(outer.children, takes)
		if i < 0 {
			continue
		}
		inner := outer.children[i]
		ownerName, rest, nested := strings.Cut(a.Address, "/")
		if a.Parent != "" {
			ownerName, rest, nested = a.Parent, a.Address, true
		}
		// A folder may be named like an animation; a file that exists is meant as it stands.
		if a.Parent == "" && top >= 0 && s.Owner.Workspace().Exists(s.Owner.Workspace().Abs(a.Address)) && nested && rest != "" {
			break
		}
		if owners := outer.find(s, s.Root, ownerName); len(owners) > 0 && (nested || inner.numbered) {
			return inner, owners[0], rest, nil
		}
		_, position := parsePosition(ownerName)
		if top < 0 || a.Parent != "" || inner.add == nil && ownerName != "" && !position {
			return nil, owner, "", s.Root.Errorf("%s goes in %s, as in NAME/%s, and there is none named %q%s", model.Article(a.Kind), model.Article(outer.kind),
				map[bool]string{true: "0", false: "ID"}[inner.numbered], ownerName, diag.Suggest(ownerName, s.Root.Keys(outer.list)))
		}
	}
	if a.Parent != "" {
		return nil, owner, "", s.Root.Errorf("%s has no parent", model.Article(a.Kind))
	}
	if p = f.parts[top]; s.Root.Is("Material") && a.Kind == "constant" {
		if p, err = f.stage(a); err != nil {
			return nil, owner, "", err
		}
	}
	return p, s.Root, withoutKind(p, a.Address), nil
}

// Copy implements model.Family.
func (f Family) Copy(t model.Thing, to model.Scope, id string) (model.Thing, error) {
	p, owner := f.partOf(t.Node), to.Root
	if to.File == t.File {
		to, owner, id = t.Scope, ownerOf(p, t.Node), strings.TrimPrefix(id, t.Prefix)
	} else if to.Root.Message() != t.Root.Message() {
		return model.Thing{}, to.File.Errorf("%s can only be copied into %s", model.Article(t.Kind), model.Article(t.Type.Extension+" file"))
	}
	if outer, inner, nested := strings.Cut(id, "/"); !slices.Contains(f.parts, p) && (nested || owner == to.Root) {
		other, err := model.One(to, outer)
		if err != nil {
			return model.Thing{}, err
		}
		if owner, id = other.Node, inner; other.Node.Message() != t.Node.Parent().Message() {
			return model.Thing{}, other.Node.Errorf("this cannot hold %s", model.Article(t.Kind))
		}
	}
	entry, err := copyEntry(t, p, owner, withoutKind(p, id))
	if err == nil && p.finish != nil {
		p.finish(entry)
	}
	return p.thing(to, entry, id), err
}

func copyEntry(t model.Thing, p *part, owner document.Node, id string) (entry document.Node, err error) {
	if _, isPosition := parsePosition(id); p.numbered && (isPosition || id == ".") || p.key == "" || t.Node.Is("AtlasImage") {
		id = ""
	} else if err := checkFree(p, owner, id); err != nil {
		return entry, err
	}
	except := []string{"index", "count"}
	switch {
	case t.Node.Is("Shape"):
		entry = physics.Add(owner, t.Node.String("shape_type"), physics.Numbers(t.Node))
		except = append(except, p.key)
	case id != "" && p.nameOf == nil:
		entry = owner.AppendKeyed(p.list, id)
		except = append(except, p.key)
	default:
		entry = owner.Append(p.list)
	}
	if entry.CopyFrom(t.Node, except...); id != "" {
		err = t.Input.Set(entry, field.Assign(p.key, value.Text(id)))
	}
	return entry, err
}
