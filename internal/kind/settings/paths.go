package settings

import (
	"path"
	"strings"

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

// Paths returns what the known keys name, their defaults included. An empty value names nothing.
func Paths(f *ini.File) (paths []Path) {
	for _, k := range keys() {
		if !k.HoldsPaths() {
			continue
		}
		entry, present := f.Lookup(k.Section, k.Name)
		if !present && k.Default != "" {
			paths = append(paths, Path{Key: k, Resource: k.Resource(k.Default), Implied: true})
		}
		at := 0
		for _, item := range k.split(entry.Value) {
			at += strings.Index(entry.Value[at:], item)
			start := entry.ValueSpan.Start + at
			paths = append(paths, Path{Key: k, Resource: k.Resource(item), Span: text.Span{Start: start, End: start + len(item)}})
			at += len(item)
		}
	}
	return paths
}

// Resource returns the project path that a value, or one item of a list, stands for.
func (k Key) Resource(stored string) string {
	switch {
	case k.Kind == PathList:
		return path.Join("/", stored)
	case k.Kind == CompiledPath && !strings.HasSuffix(stored, "."+k.Extensions[0]):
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
