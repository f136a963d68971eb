package settings

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/syntax/ini"
)

// Path is one file or folder that game.project names.
type Path struct {
	Key      Key
	Resource string    // as a project path, without a compiled file's "c"
	Span     text.Span // the whole of its spelling; empty when Implied
	Implied  bool      // the key is absent, and this is its default
}

var pathKeys = sync.OnceValue(func() (holding []Key) {
	for _, k := range keys() {
		if k.HoldsPaths() {
			holding = append(holding, k)
		}
	}
	return holding
})

// Paths returns what Defold's keys name, their defaults included, and what the file gives to those of extensions.
// An empty value names nothing.
func (t Table) Paths(f *ini.File) (paths []Path) {
	paths = make([]Path, 0, len(pathKeys())/2)
	for _, k := range pathKeys() {
		entry, present := f.Lookup(k.Section, k.Name)
		if !present && k.Default != "" {
			paths = append(paths, Path{Key: k, Resource: k.Resource(k.Default), Implied: true})
		}
		paths = append(paths, k.pathsIn(entry)...)
	}
	for _, entry := range f.Entries() {
		if !strings.HasPrefix(entry.Value, "/") { // no extension need be read for it
			continue
		}
		if k, _ := t.Lookup(entry.Section, entry.Key); k.DeclaredIn != "" && k.HoldsPaths() {
			paths = append(paths, k.pathsIn(entry)...)
		}
	}
	return paths
}

// Paths is Table.Paths for Defold's own keys.
func Paths(f *ini.File) []Path { return Table{}.Paths(f) }

func (k Key) pathsIn(entry ini.Entry) (paths []Path) {
	at := 0
	for _, item := range k.split(entry.Value) {
		at += strings.Index(entry.Value[at:], item)
		start := entry.ValueSpan.Start + at
		paths = append(paths, Path{Key: k, Resource: k.Resource(item), Span: text.Span{Start: start, End: start + len(item)}})
		at += len(item)
	}
	return paths
}

// takes reports whether a path has one of the key's extensions.
func (k Key) takes(resource string) bool {
	return slices.Contains(k.Extensions, strings.TrimPrefix(path.Ext(resource), "."))
}

// Resource returns the project path that a value, or one item of a list, stands for.
func (k Key) Resource(stored string) string {
	switch {
	case k.Kind == PathList:
		return path.Join("/", stored)
	case k.Kind == CompiledPath && !k.takes(stored):
		return strings.TrimSuffix(stored, "c")
	}
	return stored
}

// Stored returns a project path as the key spells it.
func (k Key) Stored(resource string) string {
	if k.Kind == CompiledPath && resource != "" {
		return resource + "c"
	}
	return resource
}

// split returns the items of a value, leaving out empty ones.
func (k Key) split(stored string) (items []string) {
	spaced := k.Kind == Numbered || k.Field() == "library.include_dirs"
	for item := range strings.FieldsFuncSeq(stored, func(r rune) bool { return k.IsList() && r == ',' || spaced && r == ' ' }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
