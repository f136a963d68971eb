package index

import (
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file changes uses when their thing is renamed or removed.

// followers returns the fields that must change with a thing's name. Text that surely means this thing
// in one scope and surely another in a second cannot be right for both, so that is an error.
func (x *Index) followers(d Definition) ([]Use, error) {
	uses, err := x.UsesInFields(d)
	if err == nil {
		uses, err = Changeable(uses, "renamed")
	}
	var followers []Use
	for _, u := range uses {
		switch rivals := x.rivals(d, u); {
		case len(rivals) == 0:
			followers = append(followers, u)
		case u.Certainty == Certain:
			return nil, u.refusal("%q here also means the %s of %s, so it cannot follow a new name", u.Name, rivals[0].Kind, rivals[0].Scope.Resource())
		}
	}
	return followers, err
}

// Renamed returns the text of a use's field with another name in it.
func (u Use) Renamed(name string) string {
	old := u.Node.Text()
	return old[:u.Span.Start] + name + old[u.Span.End:]
}

// Rewrite stages other names in uses. Find them all first, since a new name breaks the paths that lead to the next.
func Rewrite(uses []Use, name func(Use) string) error {
	var sites []Site
	splices := map[Site][]text.Splice{}
	uses, err := respellLiterals(uses, name, func(site Site, splice text.Splice) {
		if splices[site] == nil {
			sites = append(sites, site)
		}
		splices[site] = append(splices[site], splice)
	})
	if err != nil {
		return err
	}
	for _, u := range uses {
		if splices[u.Site] == nil {
			sites = append(sites, u.Site)
		}
		splices[u.Site] = append(splices[u.Site], text.Splice{Start: u.Span.Start, End: u.Span.End, Text: []byte(name(u))})
	}
	for _, site := range sites {
		if err := site.splice(splices[site]); err != nil {
			return &diag.Finding{Place: diag.Place{File: site.File.Name}, Severity: diag.Error, Message: err.Error()}
		}
	}
	return nil
}

func (s Site) splice(splices []text.Splice) (err error) {
	old := []byte(s.Node.Text())
	if !s.Node.Exists() {
		if old, err = s.File.Bytes(); err != nil {
			return err
		}
	}
	changed, err := text.Apply(old, splices)
	switch entry := s.Node.Parent(); {
	case err != nil:
	case !s.Node.Exists():
		s.File.Write(changed)
	case isKey(s.Node) && entry.Field().In != nil && entry.Parent().Find(entry.Name(), string(changed)).Exists():
		// The list has that name already. The judge of the edit reports the entry that is left behind.
	default:
		SetName(s.File, s.Node, string(changed))
	}
	return err
}

// SetName changes a field that holds a name. A list that was sorted by it is sorted again, once, when the edits end.
func SetName(f *project.File, n document.Node, name string) {
	entry := n
	if isKey(n) {
		entry = n.Parent()
	}
	if entry.Field().Is(schema.Sorted) {
		project.Later[sorter](f.Workspace()).note(entry)
	}
	n.SetValue(name)
}

type list struct {
	block document.Node
	name  string
}

// A sorter has the lists that were in order before a name in them changed.
type sorter struct {
	lists []list
	seen  map[list]bool
}

func (s *sorter) note(entry document.Node) {
	l := list{entry.Parent(), entry.Name()}
	if s.seen[l] {
		return
	}
	if s.seen == nil {
		s.seen = map[list]bool{}
	}
	if s.seen[l] = true; slices.IsSorted(l.block.Keys(l.name)) {
		s.lists = append(s.lists, l)
	}
}

// Finish implements project.Finisher.
func (s *sorter) Finish() error {
	for _, l := range s.lists {
		if !l.block.Removed() {
			l.block.SortList(l.name)
		}
	}
	*s = sorter{}
	return nil
}

// DropOverrides removes the overrides of a thing that is about to go, and the entries that this leaves empty.
func (x *Index) DropOverrides(d Definition) error {
	uses, err := x.UsesInFields(d)
	for _, u := range uses {
		entry := u.Override
		for entry.Exists() && !entry.Removed() && !u.File.InLibrary() {
			holder, list := entry.Parent(), entry.Name()
			if entry.Remove(); holder.Field() == nil || holder.Field().Defines != "" || holder.Has(list) {
				break
			}
			entry = holder
		}
	}
	return err
}
