package model

import (
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file is how the edits of every family keep the names in other places true.

// Definition returns the thing as the index knows it, and whether anything can name it.
func (t Thing) Definition() (index.Definition, bool) { return index.DefinitionAt(t.Owner, t.Node) }

// SetKey gives a thing a new id or name, and all that uses it too.
func (t Thing) SetKey(id string) error {
	if d, named := t.Definition(); named {
		if err := t.Index.Rename(d, id); err != nil {
			return err
		}
	}
	if key := t.Node.Field().Key; t.Node.Has(key) {
		index.SetName(t.Owner, t.Node.Get(key), id)
	} else {
		t.Node.Set(key, id)
	}
	return nil
}

// DropOverrides removes the overrides of an entry that is about to go, in every file.
func (s Scope) DropOverrides(entry document.Node) error {
	if d, named := index.DefinitionAt(s.Owner, entry); named {
		return s.Index.DropOverrides(d)
	}
	return nil
}

// Named returns what a target such as property:speed or action:jump means, in a file that is not in the text format.
func Named(x *index.Index, f *project.File, target string) (index.Definition, error) {
	word, name, _ := strings.Cut(target, ":")
	kind, in := index.Kind(word), index.Scope{File: f}
	d, answer, err := x.LookupNow(kind, in, name)
	if answer != index.Found && kind == index.Group {
		d, answer = x.Lookup(index.SoundGroup, in, name)
	}
	if answer == index.Found || err != nil {
		return d, err
	} else if offer := x.Offered(kind, in); name != "" && (offer.Complete || len(offer.Definitions) > 0) {
		return d, f.Errorf("has no %s %q%s", kind, name, diag.Suggest(name, offer.Names()))
	}
	return d, f.Errorf("no target %q; a script has targets such as property:speed, and %s such as action:jump, group:enemy and message:hit", target, project.SettingsName)
}
