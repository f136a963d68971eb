package model

import (
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
)

// This file is how the edits of every family keep the names in other places true.

// Definition returns the thing as the index knows it, and whether anything can name it.
func (t Thing) Definition() (index.Definition, bool) { return index.DefinitionAt(t.Owner, t.Node) }

// SetKey gives a thing a new id or name, and all that uses it too.
func (t Thing) SetKey(id string) error {
	d, named := t.Definition()
	if named {
		if err := t.Index.Rename(d, id); err != nil {
			return err
		}
	}
	if key := t.Node.Field().Key; t.Node.Has(key) {
		index.SetName(t.Owner, t.Node.Get(key), id)
	} else {
		t.Node.Set(key, id)
	}
	if !named {
		return nil
	}
	return NoteLuaStrings(t.Index, d)
}

// DropOverrides removes the overrides of an entry that is about to go, in every file.
func (s Scope) DropOverrides(entry document.Node) error {
	if d, named := index.DefinitionAt(s.Owner, entry); named {
		return s.Index.DropOverrides(d)
	}
	return nil
}

// NoteLuaStrings lists the Lua strings that have a thing's name as one of their parts.
// Whether they mean this thing cannot be known, so they are never changed.
func NoteLuaStrings(x *index.Index, d index.Definition) error {
	sites, err := x.Mentions(d.File, d.Name)
	for _, site := range sites {
		if !site.File.IsLua() {
			continue
		}
		for _, s := range script.Of(site.File).Strings() {
			parts := "/" + strings.NewReplacer("#", "/", ":", "/").Replace(s.Value) + "/"
			if strings.Contains(parts, "/"+d.Name+"/") {
				NoteLuaString(site.File.FindingAt(s.Span.Start).Place, site.File, s.Value)
			}
		}
	}
	return err
}
